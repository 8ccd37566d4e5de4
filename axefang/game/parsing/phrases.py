"""Commands that name two things, or gold: `put all.potion bag`, `give 10 coins to bob`."""

from collections.abc import Sequence

from axefang.game.core.messages import Refusal
from axefang.game.core.senses import Thing
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Wear
from axefang.game.parsing.args import Args
from axefang.game.parsing.counting import count_in

_LINKS = {"from", "in", "into", "inside", "to", "on", "onto", "off"}
_AFTERTHOUGHTS = {"", "please", "here", "now", "too", "of", "at", "with", "for", *_LINKS}
_PARTICLES = {"back", "over", "away", "down"}  # as in `give it back to bob`
_GOLD = {"gold", "coin", "coins", "money"}


def named(actor: Character, words: Sequence[str], among: Sequence[Thing]) -> list[Thing]:
    """The things that match all of the words."""
    return Args(actor, " ".join(words)).named_by_all(among)


def split_at_link(words: list[str]) -> tuple[list[str], list[str]] | None:
    for place, word in enumerate(words[1:-1], 1):
        if word.casefold() in _LINKS:
            head, tail = words[:place], words[place + 1 :]
            if len(head) > 1 and head[-1].casefold() in _PARTICLES:
                head.pop()
            return head, tail[1:] if tail[0].casefold() == "of" else tail
    return None


def split(
    actor: Character, words: list[str], among: Sequence[Thing]
) -> tuple[list[str], list[Thing]]:
    """Split into leading words and the things that the last words name, which may be none."""
    linked = split_at_link(words)
    cuts = [linked] if linked else [(words[:at], words[at:]) for at in range(1, len(words))]
    for head, tail in cuts:
        if len(head) == 1 and head[0].isdecimal():
            continue  # `get 2 bread` takes nothing from the bread bin
        if found := named(actor, tail, among):
            return head, found
    return words, []


def chosen(
    actor: Character, words: list[str], among: Sequence[Item], missing: str, loosely: bool = False
) -> list[Item]:
    """As `Args.items`, or a list: `2 bread, cap and sword`.

    Unless taken `loosely`, every word must fit, so that `sell long sword` never sells a long bow.
    """
    found: dict[int, Item] = {}
    args = Args(actor, " ".join(words).replace(",", " and "))
    while True:
        left = [item for item in among if item.id not in found]
        found |= {item.id: item for item in args.items(left, missing)}
        if args.peek() in _AFTERTHOUGHTS or (loosely and args.peek() != "and"):
            return list(found.values())
        if not args.skip("and"):
            raise Refusal(missing)
        args.skip("and")
        if not args:
            return list(found.values())


def amount_named(actor: Character, words: list[str]) -> int | None:
    """The number in `50 gold`."""
    args = Args(actor, " ".join(words))
    args.skip("a", "my", "the")
    amount = args.number()
    if amount is None and args:
        amount = count_in(args.word())
    if amount is None or not _mean_gold(args.words):
        return None
    if not amount:
        raise Refusal("That is no gold at all.")
    return amount


def gold_offered(actor: Character, words: list[str]) -> int | None:
    """How much of the actor's own gold the words name, if they name gold."""
    first, *others = [word for word in words if word.casefold() not in ("my", "of")] or [""]
    all_of_it = first.casefold() == "all" and _mean_gold(others)
    amount = actor.gold if all_of_it else amount_named(actor, words)
    if amount is not None and not 0 < amount <= actor.gold:
        raise Refusal("You don't have that much gold.")
    if amount is None and _mean_gold(words) and not named(actor, words, actor.inventory):
        raise Refusal("Say how much, as in: 50 gold")
    return amount


def _mean_gold(words: list[str]) -> bool:
    return bool(words) and all(word.casefold() in _GOLD for word in words)


def why_not_carried(actor: Character, words: list[str]) -> str:
    if named(actor, words, list(actor.equipment.values())):
        return "You are using that. First try: remove"
    if named(actor, words, [item for item in actor.room.items if Wear.TAKE in item.proto.wear]):
        return "You have nothing like that. To pick it up, try: get"
    return "You have nothing like that."
