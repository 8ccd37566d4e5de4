"""Commands that name two things, or gold: `put all.potion bag`, `give 10 coins to bob`."""

from collections.abc import Sequence

from axefang.game.args import Args
from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.senses import Thing

_LINKS = {"from", "in", "into", "inside", "to"}
_GOLD = {"gold", "coin", "coins"}


def named(actor: Character, words: Sequence[str], among: Sequence[Thing]) -> list[Thing]:
    """What all of the words fit, with none left over."""
    args = Args(actor, " ".join(words))
    found = args.find(among)
    return [] if args else found


def split_at_link(words: list[str]) -> tuple[list[str], list[str]] | None:
    for place, word in enumerate(words[1:-1], 1):
        if word.casefold() in _LINKS:
            return words[:place], words[place + 1 :]
    return None


def split(
    actor: Character, words: list[str], among: Sequence[Thing]
) -> tuple[list[str], list[Thing]]:
    """The leading words, and what the last ones name. If they name nothing, all words lead."""
    linked = split_at_link(words)
    cuts = [linked] if linked else [(words[:at], words[at:]) for at in range(1, len(words))]
    for head, tail in cuts:
        if found := named(actor, tail, among):
            return head, found
    return words, []


def chosen(actor: Character, words: list[str], among: Sequence[Item], missing: str) -> list[Item]:
    """As `Args.items`, but `all potion` means the potions and not everything."""
    if len(words) > 1 and words[0].casefold() in ("all", "everything"):
        words = [f"all.{words[1]}", *words[2:]]
    return Args(actor, " ".join(words)).items(among, missing)


def amount_named(actor: Character, words: list[str]) -> int | None:
    """The number in `50 gold`."""
    args = Args(actor, " ".join(words))
    amount = args.number()
    if amount is None or not _mean_gold(args.words):
        return None
    if not amount:
        raise Refusal("That is no gold at all.")
    return amount


def gold_offered(actor: Character, words: list[str]) -> int | None:
    """How much of the actor's own gold the words name, if they name gold."""
    all_of_it = words[0].casefold() == "all" and _mean_gold(words[1:])
    amount = actor.gold if all_of_it else amount_named(actor, words)
    if amount is not None and not 0 < amount <= actor.gold:
        raise Refusal("You don't have that much gold.")
    if amount is None and _mean_gold(words) and not named(actor, words, actor.inventory):
        raise Refusal("Say how much, as in: 50 gold")
    return amount


def _mean_gold(words: list[str]) -> bool:
    return bool(words) and all(word.casefold() in _GOLD for word in words)


def why_not_carried(actor: Character, words: list[str]) -> str:
    worn = named(actor, words, list(actor.equipment.values()))
    return "You are using that. First try: remove" if worn else "You have nothing like that."
