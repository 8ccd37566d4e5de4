"""buildroom, with its exit dialog, and dig."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from axefang.files.validation import Mistake
from axefang.files.world.toml_reader import door_fields
from axefang.game.commands.building import Draft
from axefang.game.model.prototypes import Exit, RoomProto
from axefang.game.model.terms import Direction, DoorNoun, ExitFlag, RoomFlag, Sector
from axefang.game.parsing.interpreter import Rank
from axefang.node.dialogs import dialog
from axefang.node.editors import fields, loads, triggers
from axefang.node.editors.kinds import ROOMS
from axefang.node.editors.menu import (
    Editor,
    EditSession,
    Field,
    glimpse,
    number_shown,
    row,
    run,
    yes_no,
)
from axefang.node.editors.opening import area_names, choose_record
from axefang.node.editors.prompts import (
    AMOUNT,
    LIST_ROWS,
    NAME_LIMIT,
    Unfit,
    agree,
    answer,
    ask_choice,
    ask_flags,
    chosen,
    listing,
    names_of,
    shouted,
    terms,
    titled_keys,
    whole,
)
from axefang.node.editors.references import ask_lock
from axefang.node.editors.saving import Save, saving
from axefang.node.gods.names import proto_called
from axefang.node.visit import Visit
from axefang.term.dialog import Choice, Dialog, Say
from axefang.text import Role, Span, Words

_NOUNS = {noun.number: (noun.label, noun) for noun in DoorNoun}
_SHUT = {ExitFlag.CLOSED, ExitFlag.LOCKED}
# Turning a flag on turns off those that would overrule it, or that it would overrule.
_CONTRARIES = {
    ExitFlag.OPEN: _SHUT,
    ExitFlag.CLOSED: {ExitFlag.OPEN},
    ExitFlag.LOCKED: {ExitFlag.OPEN, ExitFlag.UNLOCKED},
    ExitFlag.UNLOCKED: {ExitFlag.LOCKED},
}


def _with_exit(room: RoomProto, way: Direction, exit: Exit) -> RoomProto:
    exits = room.exits | {way: exit}
    return replace(room, exits={way: exit for way, exit in exits.items() if exit != Exit()})


def _alter(session: EditSession[RoomProto], way: Direction, **changes: object) -> Exit:
    exit = replace(session.record.exits.get(way, Exit()), **changes)
    session.set(exits=_with_exit(session.record, way, exit).exits)
    return exit


def _which_exit() -> Dialog[Direction | None]:
    for way in Direction:
        yield Say(f"{way.number} - {way.title()}")
    offered = [Choice(str(way.number), way.title()) for way in Direction]
    parse = partial(chosen, terms(Direction))
    return (yield from answer("Edit which exit", parse, None, offered=offered))


def _exits(session: EditSession[RoomProto]) -> Dialog[None]:
    def destination(line: str) -> str:
        return "" if whole(line) == 0 else session.named(ROOMS, line).key

    if (way := (yield from _which_exit())) is None:
        return
    exit = session.record.exits.get(way, Exit())
    yield Say(f"To room = {ROOMS.called(session.library, exit.to) or '0 (none)'}")
    if (yield from agree("New Room")):
        to = yield from answer(
            "Room, by name or number (0 shuts the exit off)", destination, exit.to
        )
        exit = _alter(session, way, to=to)
    yield Say(f"Key : {exit.lock}")
    if (yield from agree("New key")):
        exit = _alter(session, way, lock=(yield from ask_lock(session, exit.lock)))
    yield Say(f"Keyword : {exit.door_word}")
    if (yield from agree("New keyword")):
        if len((page := listing(_NOUNS, session.cols)).lines) <= LIST_ROWS:
            yield page
        prompt = f"New keyword: a number, or any word [{exit.door_word}]"
        noun, word = yield from answer(prompt, _door_word, (exit.noun, exit.word))
        exit = _alter(session, way, noun=noun, word=word)
    flags = yield from ask_flags(exit.flags, terms(ExitFlag), session.cols)
    for flag in ExitFlag:
        if flag in flags - exit.flags:
            flags -= _CONTRARIES.get(flag, set())
    if ExitFlag.ISDOOR not in flags and (flags & _SHUT or exit.door_word != "door"):
        yield Say(Span("ISDOOR is on, as this exit needs it.", Role.HINT))
        flags |= {ExitFlag.ISDOOR}
    yield from _offer_way_back(session, way, _alter(session, way, flags=flags))


def _door_word(line: str) -> tuple[DoorNoun, str]:
    """The start of one listed noun stands for it, unless it is in quotes."""
    begun = [noun for noun in DoorNoun if noun.label.startswith(line.lower())]
    if len(begun) == 1 or whole(line) is not None:
        return chosen(_NOUNS, line), ""
    try:
        written = door_fields(line.strip('"'))
    except Mistake as mistake:
        raise Unfit(mistake.message) from None
    return DoorNoun(written["noun"]), written["word"]


def _describe_exit(session: EditSession[RoomProto]) -> Dialog[None]:
    if way := (yield from _which_exit()):
        now = session.record.exits.get(way, Exit()).description
        _alter(session, way, description=(yield from fields.ask_text(session, f"Look {way}", now)))


def _offer_way_back(session: EditSession[RoomProto], way: Direction, exit: Exit) -> Dialog[None]:
    key, there = session.record.key, session.library.room(exit.to)
    wanted = False
    if there and there.key != key:
        back = there.exits.get(way.opposite, Exit())
        if not back.to:
            wanted = yield from agree(f"Make the way back, {way.opposite} from there", default=True)
        elif back.to != key:
            yield Say(f"This is one way: {way.opposite} from there leads elsewhere.")
        elif _mirrored(exit, key, back) != back:
            wanted = yield from agree("Make the door's other side the same", default=True)
    if wanted != (way in session.draft.ways_back):
        session.draft.ways_back ^= {way}
        session.file()


def _mirrored(exit: Exit, to: str, back: Exit) -> Exit:
    return replace(exit, to=to, hidden=back.hidden, description=back.description)


def _finish(save: Save, draft: Draft, key: str, room: RoomProto) -> None:
    _make_ways_back(save, draft, key, room)
    loads.save_loads(save, draft, key)


def _make_ways_back(save: Save, draft: Draft, key: str, room: RoomProto) -> None:
    for way in sorted(draft.ways_back & room.exits.keys()):
        if there := save.hub.library.room(room.exits[way].to):
            back = there.exits.get(way.opposite, Exit())
            if back.to not in ("", key):
                save.warn(
                    f"Room {there.number} has gained an exit {way.opposite}. Yours replaces it."
                )
            back = _mirrored(room.exits[way], key, back)
            save.put(ROOMS, there.key, _with_exit(there, way.opposite, back))


def _hidden(session: EditSession[RoomProto]) -> Dialog[None]:
    exits = session.record.exits
    doors = [way for way in Direction if way in exits]
    if not doors:
        yield Say("This room has no exit to hide. 6 makes one.")
        return
    yield Say(Span("A hidden exit is not listed until it is found or opened.", Role.HINT))
    now = frozenset(way for way in doors if exits[way].hidden)
    for way in now ^ (yield from ask_flags(now, terms(doors), session.cols)):
        _alter(session, way, hidden=way not in now)


def _area(session: EditSession[RoomProto]) -> Dialog[None]:
    choices = titled_keys(area_names(session.library))
    area = yield from ask_choice("Area", session.record.area, choices, session.cols)
    session.draft.area = area
    session.set(area=area)


def _window(session: EditSession[RoomProto]) -> Iterator[Words]:
    room = session.record
    yield row(("Name :", room.name))
    yield row(("Num :", number_shown(session)), ("Key :", room.key or "(new)"))
    yield row(("Zone :", room.zone), ("Area :", room.area))
    yield row(("Light :", yes_no(room.lit)))
    yield row(("Sector :", shouted(room.sector)))
    yield row(("Room Flags :", names_of(room.flags)))
    yield row(("Description :", glimpse(room.description)))
    yield row(("Details :", glimpse(", ".join(room.details))), ("Triggers :", len(room.triggers)))
    if session.draft.loads is not None:
        yield row(("Loads :", glimpse("; ".join(loads.summary(session, session.draft.loads)))))
    for way in Direction:
        if exit := room.exits.get(way):
            notes = [
                ROOMS.called(session.library, exit.to) or "shut off",
                exit.flags and f"{exit.door_word} {names_of(exit.flags)}",
                exit.lock and f"key {exit.lock}",
                exit.hidden and "hidden",
                exit.description and "described",
                way in session.draft.ways_back and "and back",
            ]
            yield row((f"{way.title()} :", ", ".join(str(note) for note in notes if note)))


EDITOR = Editor(
    kind=ROOMS,
    choose=choose_record,
    window=_window,
    save_key="7",
    abort_key="8",
    finish=_finish,
    fields=(
        fields.title("1"),
        fields.choice("2", "Sector", "sector", terms(Sector)),
        fields.flags("3", "Flags", "flags", terms(RoomFlag)),
        fields.switch("4", "Light", "lit", "Is it always lit"),
        fields.number("5", "Zone", "zone", *AMOUNT),
        Field("6", "Exits", _exits),
        fields.text("9", "Room Description", "description"),
        Field("A", "Area", _area),
        fields.details("D"),
        Field("H", "Hidden Doors", _hidden),
        Field("E", "Exit Description", _describe_exit),
        Field("L", "Loads", loads.edit_loads),
        triggers.field("T"),
    ),
)


@dialog("buildroom")
def build_room(visit: Visit, argument: str) -> Dialog[None]:
    return run(EDITOR, visit, argument)


@dialog("dig")
def dig(visit: Visit, argument: str) -> Dialog[None]:
    word, _, name = argument.partition(" ")
    if name.startswith("to "):  # a search by name reads every room, so it comes before the lock
        with visit.hub.reading():
            here = visit.actor.room.proto.area
            name = str(proto_called(visit.hub.library, RoomProto, name[3:], here).number)
    yield from saving(visit, lambda save: _dig(save, Direction(word), name), Rank.SYSOP)


def _dig(save: Save, way: Direction, name: str) -> str:
    here = save.god.room.proto
    if here.number < 0:
        raise Unfit("The record of this room is lost, so nothing can be joined to it.")
    there = (
        _new_room(save, here, name) if whole(name) is None else ROOMS.named(save.hub.library, name)
    )
    if there.key == here.key:
        raise Unfit("That is the room in which you stand.")
    for room, side, other in ((there, way.opposite, here), (here, way, there)):
        exit = room.exits.get(side, Exit())
        if exit.to not in ("", other.key):
            raise Unfit(f"Room {room.number} already has an exit {side}. buildroom can change it.")
        save.put(ROOMS, room.key, _with_exit(room, side, replace(exit, to=other.key)))
    return f"{ROOMS.title(there)}, dug {way} from room {here.number}"


def _new_room(save: Save, here: RoomProto, name: str) -> RoomProto:
    if len(name) > NAME_LIMIT:
        raise Unfit(f"A room's name has {NAME_LIMIT} characters at most.")
    blank = ROOMS.blank(here.area)
    flags = here.flags & {RoomFlag.DARK, RoomFlag.INDOORS}
    room = replace(
        blank,
        name=name or blank.name,
        zone=here.zone,
        sector=here.sector,
        lit=here.lit,
        flags=flags,
    )
    return ROOMS.christened(save.hub, here.area, room)[1]
