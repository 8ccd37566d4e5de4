"""Searching and listing the whole world, without taking the world lock."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from axefang.files.world.library import DiskLibrary
from axefang.game.core.messages import Refusal
from axefang.game.gods.lookup import NOUNS, area_named, pick
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto, ObjLoad, ObjProto, Proto, RoomProto
from axefang.game.model.room import Area, Plan
from axefang.game.model.triggers import home_area
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import Rank, perform, split_command
from axefang.node.dialogs import dialog
from axefang.node.gods.access import god_of
from axefang.node.gods.names import find_called, proto_called
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog
from axefang.text import counted

MOST_ROOMS_SHOWN = 3

_RANGE = re.compile(r"([0-9]{1,9})(?:[- ]+([0-9]{1,9}))?")
_NAME_WIDTH = 30


@dialog("seek")
def seek(visit: Visit, line: str) -> Dialog[None]:
    command, text = split_command(line)
    with visit.hub.reading() as world:
        god = god_of(visit, Rank.GOD)
        args, here = Args(god, text), god.room.proto.area
        areas = map(Area.named, world.library.area_keys)
        mob = pick(args, [each for area in areas for each in area.people if not each.player])
    room_may_be_meant = command == "goto" and (mob is None or args)
    if room_may_be_meant and (room := find_called(visit.hub.library, RoomProto, text, here)):
        with visit.hub.transaction():
            perform(god_of(visit, Rank.GOD), f"goto {room.key}")
        return
    if mob is None:
        raise Refusal(f"Nothing in the world answers to {text}. Try: find <words>")
    with visit.hub.transaction():
        if Character.find(mob.id) is None:
            raise Refusal("It was there a moment ago, but is gone.")
        perform(god_of(visit, Rank.GOD), " ".join([command, f"#{mob.id}", *args.words]))
    yield from ()


@dialog("seek record")
def _seek_record(visit: Visit, request: str) -> Dialog[None]:
    noun, command, words = request.split("|", 2)
    with visit.hub.reading():
        here = god_of(visit, Rank.GOD).room.proto.area
        kind: Any = next(kind for kind, each in NOUNS.items() if each == noun)
        proto = proto_called(visit.hub.library, kind, words, here)
    with visit.hub.transaction():
        perform(god_of(visit, Rank.GOD), f"{command} {proto.key}")
    yield from ()


@dialog("find")
def find(visit: Visit, words: str) -> Dialog[None]:
    with visit.hub.reading():
        god_of(visit, Rank.GOD)
        library = visit.hub.library
        places = _places(library)
        rows = [
            (
                f"{noun} {proto.number}",
                proto.name[:_NAME_WIDTH],
                proto.key,
                _few(places[kind, proto.key]),
            )
            for kind, noun in NOUNS.items()
            for proto in library.table_of(kind)
            if answers_to(f"{proto.name} {proto.key} {getattr(proto, 'keywords', '')}", [words])
        ]
    if not rows:
        raise Refusal(f"No room, mob or object answers to {words}.")
    view = table("Found", rows, ["Record", "Name", "Key", "Loads in"], counted(len(rows), "record"))
    yield from lay_out(view, visit.call.display)


def _places(library: DiskLibrary) -> dict[tuple[type[Proto], str], set[int]]:
    """The numbers of the rooms that each mob and object loads in."""
    places: dict[tuple[type[Proto], str], set[int]] = defaultdict(set)
    for area in library.area_keys:
        for load in Plan.of(area).loads.values():
            if (room := library.rooms.number_of(load.room)) is not None:
                places[MobProto, load.mob].add(room)
                for key in _keys(load.objects):
                    places[ObjProto, key].add(room)
    return places


def _keys(loads: Iterable[ObjLoad]) -> Iterator[str]:
    for load in loads:
        yield load.key
        yield from _keys(load.contents)


def _few(numbers: set[int]) -> str:
    shown = " ".join(map(str, sorted(numbers)[:MOST_ROOMS_SHOWN]))
    more = len(numbers) - MOST_ROOMS_SHOWN
    return f"{shown} +{more}" if more > 0 else shown


def _list(kind: type[Proto], visit: Visit, text: str) -> Dialog[None]:
    noun = NOUNS[kind]
    with visit.hub.reading():
        scope, belongs = _scope(god_of(visit, Rank.GOD), text)
        protos = [each for each in visit.hub.library.table_of(kind) if belongs(each)]
    if not protos:
        raise Refusal(f"There are no {noun}s {scope}. Try: {noun}s all")
    rows = [(each.number, each.name[:_NAME_WIDTH], each.key, _sort_of(each)) for each in protos]
    title = f"{noun.capitalize()}s {scope}"
    view = table(title, rows, ["No.", "Name", "Key", "Kind"], counted(len(rows), noun))
    yield from lay_out(view, visit.call.display)


def _scope(god: Character, text: str) -> tuple[str, Callable[[Proto], bool]]:
    if text.casefold() == "all":
        return "in the world", lambda _: True
    if found := _RANGE.fullmatch(text):
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        return f"from {first} to {last}", lambda proto: first <= proto.number <= last
    area = area_named(god, text)
    return f"in {area.proto.name}", lambda proto: home_area(proto) == area.key


def _sort_of(proto: Proto) -> str:
    if isinstance(proto, MobProto):
        return f"level {proto.level}"
    return proto.sector.label if isinstance(proto, RoomProto) else proto.type.label


for _kind, _noun in NOUNS.items():
    dialog(f"{_noun}s")(partial(_list, _kind))
