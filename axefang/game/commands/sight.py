"""The look and examine commands."""

from collections.abc import Callable

from axefang.game.commands.surroundings import sighted_toward
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.core.senses import can_see, sees
from axefang.game.items.appraisal import particulars, shortfall
from axefang.game.items.liquids import is_dry, is_fountain, liquid_in
from axefang.game.items.locks import Latch, is_shut, latch_of, may_open
from axefang.game.items.slots import PLACES
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Exit
from axefang.game.model.terms import Direction, ItemType
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to, direction_named
from axefang.game.parsing.interpreter import command
from axefang.game.rooms.doors import Door, doors_of
from axefang.game.rooms.looking import (
    answers_in_full,
    condition,
    exits_seen,
    listed,
    require_sight,
    room_details,
    show_room,
    tagged,
    titled,
)
from axefang.text import Role, capitalized, counted, styled

Sight = Character | Item | Door | Direction | str  # a string is the text of a detail


@command("look", short="l", speech=False, mobs=True, motionless=True, frozen=True)
def look(actor: Character, args: Args) -> None:
    """look [thing]: see the room, or look closely at someone, something or a direction.

    Whatever a description points at is worth a look. To see what a bag holds: look in bag
    """
    args.skip("at", "around")
    if not args:
        show_room(actor)
        hooks.looked(actor)
    elif args.skip("in", "into", "inside"):
        sight = _sight_named(actor, args)
        if not isinstance(sight, Item):
            _show(actor, sight)
        elif not _look_inside(actor, sight):
            raise Refusal("It has no inside to speak of.")
    else:
        _show(actor, _sight_named(actor, args))


@command("examine", "x", short="exa", speech=False, motionless=True)
def examine(actor: Character, args: Args) -> None:
    """examine <thing>: look at something, and learn its figures: damage, armour, weight, worth."""
    sight = _sight_named(actor, args)
    _show(actor, sight)
    if isinstance(sight, Item) and can_see(actor):
        rows = [
            [styled(label, role=Role.LABEL), styled(fact)] for label, fact in particulars(sight)
        ]
        send(actor, TableView(capitalized(sight.name), rows))
        if warning := shortfall(actor, sight):
            tell(actor, warning, role=Role.WARNING)


def show_equipment(viewer: Character, wearer: Character, title: str) -> None:
    rows = [
        [styled(place.label, role=Role.LABEL), tagged(viewer, item)]
        for slot, place in PLACES.items()
        if (item := wearer.worn(slot))
    ]
    send(viewer, TableView(title, rows or [[styled("Nothing.")]]))


def _sight_named(actor: Character, args: Args) -> Sight:
    """Whole words beat prefixes. Ties go in this order: people, items, details, doors."""
    if len(args.words) > 1:
        args.skip("the", "a", "an", "my", "to")
    if not args:
        raise args.misuse
    if (way := direction_named(args.peek())) and args.peek() in (way, way[0]):
        return way
    if args.skip("me", "self", "myself"):
        return actor
    words = list(args.words)
    others_first = sorted(actor.room.people, key=lambda each: each is actor)
    things: list[Character | Item] = [*others_first, *actor.belongings, *actor.room.items]

    def doubt(thing: Character | Item) -> tuple[bool, ...]:
        if isinstance(thing, Item):
            return (True,)
        return False, thing is actor, thing.master is not actor, thing.player is not None

    found = args.find(things, doubt)  # type: ignore[type-var]
    if found and answers_in_full(found[0].keywords, words):
        return found[0]
    sight = _scenery(actor, words, answers_in_full) or next(iter(found), None)
    if sight := sight or _scenery(actor, words, answers_to):
        return sight
    require_sight(actor)
    if not answers_in_full(actor.room.proto.description, words):
        raise Refusal("You see nothing like that here.")
    beyond = (exit.way for exit in exits_seen(actor) if answers_in_full(exit.leads_to, words))
    return next(beyond, "A closer look adds nothing.")


def _scenery(
    actor: Character, words: list[str], fits: Callable[[str, list[str]], bool]
) -> str | Door | None:
    if not can_see(actor):
        return None
    room = actor.room
    items = [item for item in (*actor.belongings, *room.items) if sees(actor, item)]
    for details in (room_details(actor), *(item.proto.details for item in items)):
        for keywords, description in details.items():
            if fits(keywords, words):
                return description
    named = (door for door in doors_of(room) if door.latch or door.noun != "door")
    doors = (door for door in named if not door.concealed)
    return next((door for door in doors if fits(f"{door.noun} door", words)), None)


def _show(actor: Character, sight: Sight) -> None:
    match sight:
        case Character():
            _look_over(actor, sight)
        case Item():
            _look_at(actor, sight)
        case Door():
            _look_toward(actor, sight.way)
        case Direction():
            _look_toward(actor, sight)
        case _:
            tell(actor, sight)


def _look_toward(actor: Character, way: Direction) -> None:
    seen = {exit.way: exit.leads_to for exit in exits_seen(actor)}
    exit = actor.room.proto.exits.get(way, Exit())
    view = exit.description if can_see(actor) else ""
    if view and not exit.to:
        tell(actor, view)
        return
    if way not in seen:
        raise Refusal("There is no way there.")
    tell(actor, f"{capitalized(way)}: {seen[way]}.")
    if view:
        tell(actor, view)
    for line in sighted_toward(actor, way):
        tell(actor, "   ", line)


def _look_over(actor: Character, other: Character) -> None:
    if player := other.player:
        kind = "god" if other.is_god else player.class_.label
        who = f"{titled(other, actor)}: a level {other.level} {player.race.label} {kind}."
        tell(actor, tagged(actor, other, who))
    elif other.proto.description:
        tell(actor, other.proto.description)
    act("{actor} {are} {state}.", actor=other, state=condition(other.health), to=[actor])
    if other.worn_ids:
        show_equipment(actor, other, f"{capitalized(other.name)} is using")


def _look_at(actor: Character, item: Item) -> None:
    proto = item.proto
    if not can_see(actor):
        tell(actor, f"It feels like {item.name}.")
    else:
        tell(actor, proto.description or f"It is {item.name}.")
        if proto.writing:
            tell(actor, "It reads:")
        for line in proto.writing.splitlines():
            tell(actor, line, role=Role.SPEECH)
    _look_inside(actor, item)


def _look_inside(actor: Character, item: Item) -> bool:
    """Show the contents. Returns whether the item can hold anything."""
    if item.type is ItemType.LIQUID_CONTAINER:
        tell(actor, _level_in(item))
    elif item.type is not ItemType.CONTAINER:
        return False
    elif not may_open(actor, item):
        tell(actor, f"It opens only to {item.proto.owner}.")
    elif is_shut(item):
        tell(actor, "It is locked." if Latch.LOCKED in latch_of(item) else "It is closed.")
    else:
        rows = [
            [line] for line in listed(actor, (each for each in item.items if sees(actor, each)))
        ]
        send(actor, TableView("Inside", rows or [[styled("Nothing.")]]))
    return True


def _level_in(vessel: Item) -> str:
    liquid = liquid_in(vessel).name
    if is_fountain(vessel):
        return f"It holds more {liquid} than you could drink."
    if is_dry(vessel):
        return "It is empty."
    drinks = counted(vessel.value("drinks"), "drink")
    return f"It holds {drinks} of {liquid}, out of {vessel.value('capacity')}."
