from axefang.game.commands.conversation import converse
from axefang.game.core import hooks
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.core.placement import destroy, move
from axefang.game.fighting import traps
from axefang.game.items.capacity import (
    containers_near,
    objection_to_handling,
    objection_to_littering,
    objection_to_parting_with,
    objection_to_reaching_into,
    objection_to_stowing,
)
from axefang.game.items.encumbrance import (
    item_limit,
    objection_to_carrying,
    weight_carried,
    weight_limit,
)
from axefang.game.items.money import LARGEST_HEAP, add_coins, heap_in, pocket
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType, Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.parsing.phrases import (
    chosen,
    gold_offered,
    named,
    split,
    split_at_link,
    why_not_carried,
)
from axefang.game.parsing.suggestions import for_item
from axefang.game.players.art import show_art
from axefang.game.quests.contest_kinds import deliver
from axefang.game.quests.givers import expects
from axefang.game.rooms.looking import listed, tagged
from axefang.text import Role, Span, Text, capitalized, counted, styled

_GIVES = "{actor} {give} {item} to {target}."


@command("drop", short="dro", speech=False, mobs=True, orders=True, hints="discard")
def drop(actor: Character, args: Args) -> None:
    """drop <item>: put something down. What lies on the floor is swept away within a day.

    For example: drop all, drop all.bread, drop 2 bread, drop 50 gold.
    """
    _set_down(actor, args.rest().split(), actor.room)


@command("put", short="p", speech=False, mobs=True, orders=True)
def put(actor: Character, args: Args) -> None:
    """put <item> <container>: stow something, as in: put all.potion bag, put 50 gold in chest."""
    if len(args.words) < 2:
        raise args.misuse
    words, containers = split(actor, args.words, containers_near(actor))
    if not containers:
        raise Refusal("You see no such container here.")
    if objection := objection_to_reaching_into(actor, containers[0]):
        raise Refusal(objection)
    _set_down(actor, words, containers[0])


@command("give", short="gi", speech=False, mobs=True, orders=True)
def give(actor: Character, args: Args) -> None:
    """give <item> <someone>: hand something over, as in: give sword bob, give 10 gold to bob."""
    if len(args.words) < 2:
        raise args.misuse
    words, receiver = _gift_and_receiver(actor, args.words)
    amount = gold_offered(actor, words)
    gifts = [] if amount else _carried(actor, words)
    if any(expects(receiver, actor, item) for item in gifts):
        converse(actor, receiver)  # takes the quest's items, if the player has them all
        return
    if not heeds(receiver, actor):
        raise _no_gifts(receiver)
    if amount and _is_welcome(actor, receiver, hooks.Deed("paid", target=receiver, amount=amount)):
        amount = min(amount, actor.gold)
        actor.gold -= amount
        receiver.gold += amount
        act(_GIVES, actor=actor, item=counted(amount, "gold coin"), target=receiver, role=Role.GOLD)
    for item in gifts:
        if item.holder is actor and receiver.exists and receiver.room is actor.room:
            _hand(actor, item, receiver)


def _hand(actor: Character, item: Item, receiver: Character) -> None:
    if receiver.is_protected and not receiver.proto.triggers:
        raise _no_gifts(receiver)
    if deliver(actor, receiver, item):
        return
    if objection := objection_to_parting_with(item) or objection_to_handling(receiver, item):
        tell(actor, objection)
    elif not receiver.is_protected and (objection := objection_to_carrying(receiver, item)):
        act(objection, actor=receiver, item=item, to=[actor])
    elif _is_welcome(actor, receiver, hooks.Deed("given", item, receiver)):
        act(_GIVES, actor=actor, item=item, target=receiver)
        if item.type is ItemType.MONEY:
            pocket(receiver, item)
        else:
            move(item, receiver)
            hooks.obtained(receiver, item)


def _is_welcome(actor: Character, receiver: Character, gift: hooks.Deed) -> bool:
    """A mob that the game needs takes only what its triggers ask for."""
    hooks.attempt(actor, gift)
    if receiver.is_protected and not gift.answered:
        raise _no_gifts(receiver)
    return not gift.blocked


def _no_gifts(receiver: Character) -> Refusal:
    return Refusal(f"{capitalized(receiver.name)} accepts no gifts.")


@command("junk", in_full=True, short="j", speech=False)
def junk(actor: Character, args: Args) -> None:
    """junk <item>: destroy rubbish that you carry. There is no getting it back."""
    words = args.rest().casefold().split()
    sweeping = any(word.strip(",") in ("all", "everything") for word in words)
    if sweeping and not named(actor, [word for word in words[1:] if word != "of"], actor.inventory):
        raise Refusal("One kind of thing at a time, as in: junk all.torch")
    for item in _carried(actor, words):
        if objection := objection_to_parting_with(item):
            tell(actor, objection)
        elif item.item_ids:
            tell(actor, f"{capitalized(item.name)} has things in it. Empty it first, with: loot")
        else:
            act("{actor} {junk} {item}.", actor=actor, item=item)
            destroy(item)


@command("inventory", position=Position.SLEEPING, short="i", speech=False, motionless=True)
def inventory(actor: Character, args: Args) -> None:
    """inventory: list what you carry, and how much more you could."""
    rows = [[line] for line in listed(actor, actor.inventory)] or [[styled("Nothing.")]]
    load = (
        f", {len(actor.item_ids)} of {item_limit(actor)} items,"
        f" {weight_carried(actor):,} of {weight_limit(actor)} pounds"
    )
    footer = styled(Span(counted(actor.gold, "gold coin"), Role.GOLD), Span(load, Role.DIM))
    show_art(actor, "inventory")
    items = actor.inventory
    firsts: dict[Text, Item] = {}  # Alike items share a row.
    for item in items:
        firsts.setdefault(tagged(actor, item), item)
    commands = [for_item(actor, item, items, carried=True) for item in firsts.values()]
    send(actor, TableView("You are carrying", rows, footer=footer, commands=commands))


def _carried(actor: Character, words: list[str]) -> list[Item]:
    try:
        return chosen(actor, words, actor.inventory, "")
    except Refusal as refusal:  # only now is it worth searching the floor and the body for why
        raise Refusal(str(refusal) or why_not_carried(actor, words)) from None


def _gift_and_receiver(actor: Character, words: list[str]) -> tuple[list[str], Character]:
    linked = split_at_link(words)
    readings = [linked] if linked else [(words[:at], words[at:]) for at in range(1, len(words))]
    readings += [(words[at:], words[:at]) for at in range(1, len(words))]  # give bob the dagger
    found = [(gift, who) for gift, name in readings if (who := _receiver(actor, name, gift))]
    if not found:
        raise Refusal("You see nobody like that here.")
    gift, receiver = min(found, key=lambda reading: not _is_a_gift(actor, reading[0]))
    if receiver is actor:
        raise Refusal("You already have it.")
    return gift, receiver


def _receiver(actor: Character, name: list[str], gift: list[str]) -> Character | None:
    """Of several matches, one whose quest wants the item, or else the best that takes gifts."""
    args, items = Args(actor, " ".join(name)), named(actor, gift, actor.inventory)

    def doubt(each: Character) -> tuple[bool, ...]:
        awaited = any(expects(each, actor, item) for item in items)
        takes_none = each.is_protected and not each.proto.triggers
        return not awaited, takes_none, *args.strangeness(each)

    if args.peek_all() in (["me"], ["myself"]):
        return actor
    others = [each for each in actor.room.people if each is not actor]
    found = args.find(others, doubt) or args.find([actor])
    return found[0] if found and not args else None


def _is_a_gift(actor: Character, words: list[str]) -> bool:
    return words[0].isdecimal() or bool(named(actor, words, actor.inventory))


def _set_down(actor: Character, words: list[str], place: Room | Item) -> None:
    container = place if isinstance(place, Item) else None
    template = "{actor} {put} {item} in {place}." if container else "{actor} {drop} {item}."
    if amount := gold_offered(actor, words):
        if amount > LARGEST_HEAP:
            raise Refusal("No heap will stand that high.")
        if not heap_in(place) and (objection := _objection_to_placing(None, place)):
            raise Refusal(objection)
        if hooks.attempt(actor, hooks.Deed("paid", container=container, amount=amount)).blocked:
            return
        amount = min(amount, actor.gold)
        actor.gold -= amount
        add_coins(amount, place)
        gold = counted(amount, "gold coin")
        act(template, actor=actor, item=gold, place=container or "", role=Role.GOLD)
        return
    items = _carried(actor, words)
    for item in [item for item in items if item is not container] or items:
        if item.holder is not actor or (place is not actor.room and not container):
            continue  # by a trigger on the one before
        if objection := objection_to_parting_with(item) or _objection_to_placing(item, place):
            tell(actor, objection)
            continue
        deed = hooks.Deed("given" if container else "drop", item, container=container)
        if hooks.attempt(actor, deed).blocked:
            continue
        act(template, actor=actor, item=item, place=container or "")
        move(item, place)
        traps.make_safe(item)


def _objection_to_placing(item: Item | None, place: Room | Item) -> str | None:
    if isinstance(place, Room):
        return objection_to_littering(place)
    return objection_to_stowing(item, place)
