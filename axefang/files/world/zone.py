"""ZONE.MUD: what loads where."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from axefang.files.errors import _printable
from axefang.files.validation import Mistake
from axefang.files.world.source import DEEPEST_LOAD, KINDS, WorldSource
from axefang.game.model.prototypes import Library, Load, ObjLoad
from axefang.game.model.terms import ItemType, Slot

KeyOf = Callable[[int], str | None]

_FORMS = {"M": "M <mob> <room>", "O": "O <object> <room>", "G": "G", "E": "E <slot>", "P": "P"}
_COMMAND = re.compile(r"[A-Z](?![^\W\d])")
_NUMBER = re.compile(r"\s*([0-9]{1,9})(?!\w|[.,]\d)")
_LOADING = re.compile(r"^(\s*[MO]\s*)([0-9]{1,9})(\s+)([0-9]{1,9})(?!\w)", re.IGNORECASE)
_GUIDE = """\
# What loads where. Changes count from the next time that the game is empty.
#
#   M <mob> <room>      load a mob
#   O <object> <room>   load an object
#   G                   give the last object to the last mob
#   E <slot>            the same, and the mob wears it
#   P                   put the last object into the container loaded before
#                       it; that container is then the last object again
#   $                   the end of the file
#
# Whatever follows a command on its line is a comment. The slots are:
#
"""


@dataclass(eq=False)
class Thing:
    """A mob or an object. Without a key, its line was bad and what it holds is lost with it."""

    key: str = ""
    is_mob: bool = False
    room: int = 0
    line: int = 0
    slot: Slot | None = None
    held: bool = False
    moved_at: int = 0  # the line of its G, E or P
    depth: int = 0  # of the containers around its innermost object
    contents: list["Thing"] = field(default_factory=list)

    def lines(self) -> list[int]:
        inner = [line for each in self.contents for line in (*each.lines(), each.moved_at)]
        return [self.line, *inner]

    def as_object(self) -> ObjLoad:
        return ObjLoad(self.key, self.slot, self.objects())

    def objects(self) -> tuple[ObjLoad, ...]:
        return tuple(each.as_object() for each in self.contents if each.key)


@dataclass
class ZoneReader:
    room_key: KeyOf
    mob_key: KeyOf
    object_key: KeyOf
    is_container: Callable[[str], bool]

    def read(self, text: str, name: object) -> tuple[list[Load], list[str]]:
        """All that can be loaded, and a line about each thing that cannot."""
        placed, problems = self.read_placed(text, name)
        return [load for load, _ in placed], problems

    def read_placed(
        self, text: str, name: object
    ) -> tuple[list[tuple[Load, list[int]]], list[str]]:
        """As `read`, with the numbers of the lines that make each load."""
        self._things: list[Thing] = []
        self._objects: list[Thing] = []
        self._mob: Thing | None = None
        problems = []
        lines = [line.strip() for line in text.rstrip().split("\n")]
        for number, line in enumerate(lines, 1):
            if line.startswith("$"):
                break
            try:
                if line and not line.startswith("#"):
                    self._obey(line.upper(), number)
            except Mistake as mistake:
                problems.append((number, str(mistake)))
        else:
            problems.append((len(lines), "The file has no $ to end it. Add one after this line."))
        loads = []
        for thing in self._things:
            if not thing.key or thing.held:
                continue
            if not (room := self.room_key(thing.room)):
                problems.append((thing.line, f"There is no room {thing.room}. Name another."))
            elif thing.is_mob:
                loads.append((Load(room, thing.key, thing.objects()), thing.lines()))
            else:
                loads.append((Load(room, "", (thing.as_object(),)), thing.lines()))
        return loads, [f"{name}, line {number}: {fault}" for number, fault in sorted(problems)]

    def _obey(self, line: str, number: int) -> None:
        command = line[0] if _COMMAND.match(line) else ""
        if command in ("M", "O"):
            self._load(line, Thing(is_mob=command == "M", line=number))
        elif command in ("G", "E"):
            self._give(line, number)
        elif command == "P":
            self._put(number)
        else:
            if re.match(r"\S+\s+\d+\s+\d", line):  # a mistyped M or O: keep its gear off others
                self._mob = Thing()
                self._objects.append(Thing())
            raise Mistake(
                "This is no command. Start it with M, O, G, E or P, or with # to skip it."
            )

    def _load(self, line: str, thing: Thing) -> None:
        self._things.append(thing)
        if thing.is_mob:
            self._mob = thing
        else:
            self._objects.append(thing)
        number, thing.room = _numbers(line)
        noun, key_of = ("mob", self.mob_key) if thing.is_mob else ("object", self.object_key)
        thing.key = key_of(number) or ""
        if not thing.key:
            raise Mistake(f"There is no {noun} {number}. Name another.")

    def _give(self, line: str, at: int) -> None:
        thing = self._loose_object()
        if self._mob is None:
            raise Mistake("There is no mob to take it. Put an M line before this one.")
        thing.held, thing.moved_at = True, at
        self._mob.contents.append(thing)
        for number in _numbers(line):
            if number >= len(Slot):
                raise Mistake(f"There is no slot {number}. Choose from 0 to {len(Slot) - 1}.")
            slot = Slot.numbered(number)
            if any(each.slot is slot for each in self._mob.contents):
                raise Mistake(f"The mob already uses slot {number}. Choose another, or G.")
            thing.slot = slot

    def _put(self, at: int) -> None:
        thing = self._loose_object()
        box = self._objects[-2] if len(self._objects) > 1 else None
        if box is None or (box.key and not self.is_container(box.key)):
            raise Mistake("There is no container to take it. Load one just before the object.")
        if thing.depth >= DEEPEST_LOAD:
            raise Mistake(f"Containers go only {DEEPEST_LOAD} deep. Remove this line.")
        box.depth = max(box.depth, thing.depth + 1)
        thing.held, thing.moved_at = True, at
        box.contents.append(self._objects.pop())

    def _loose_object(self) -> Thing:
        if not self._objects or self._objects[-1].held:
            raise Mistake("There is no object to move. Put an O line before this one.")
        return self._objects[-1]


def _numbers(line: str) -> list[int]:
    form = _FORMS[line[0]]
    numbers, position = [], 1
    for _ in range(form.count("<")):
        if not (found := _NUMBER.match(line, position)):
            raise Mistake(f"A number is missing. Write it as {form}.")
        numbers.append(int(found[1]))
        position = found.end()
    return numbers


def zone_text(world: WorldSource) -> str:
    slots = [f"{slot.number:4} {slot.label:13}" for slot in Slot]
    lines = [_GUIDE.rstrip()]
    lines += ["#" + "".join(slots[start : start + 4]) for start in range(0, len(slots), 4)]
    lines += _area_lines(world, world.loads)
    return "".join(f"{line.rstrip()}\n" for line in [*lines, "", "$"])


def reader_of(world: WorldSource) -> ZoneReader:
    rooms, mobs, objects = (
        {each.number: key for key, each in world.section(name).items()}
        for name in ("rooms", "mobs", "objects")
    )
    return ZoneReader(
        rooms.get, mobs.get, objects.get, lambda key: world.objects[key].type is ItemType.CONTAINER
    )


def tally(loads: Iterable[Load]) -> Counter[Load]:
    """For comparing loads: the order of a mob's equipment is ignored."""
    return Counter(map(_dressed_in_order, loads))


def _dressed_in_order(load: Load) -> Load:
    gear = sorted(load.objects, key=lambda each: each.slot.number if each.slot else len(Slot))
    return Load(load.room, load.mob, tuple(gear))


def amended(
    text: str, world: WorldSource, drop: Counter[Load], add: Counter[Load], why: str
) -> str:
    """Nothing is erased: dropped loads become comments, and new ones go before the $."""
    lines, drop = text.split("\n"), drop.copy()
    for load, numbers in reversed(reader_of(world).read_placed(text, "")[0]):
        if drop[load := _dressed_in_order(load)] > 0:
            drop[load] -= 1
            for number in numbers:
                lines[number - 1] = f"# {why}: {lines[number - 1]}"
    if add:
        if (end := end_of(lines)) == len(lines):
            lines += ["$", ""]
        lines[end:end] = [*map(str.rstrip, _area_lines(world, add.elements())), ""]
    return "\n".join(lines)


def renumbered(text: str, old: WorldSource, new: WorldSource) -> str:
    moves = {
        name: {
            each.number: new.section(name)[key].number for key, each in old.section(name).items()
        }
        for name in KINDS
    }

    def moved(digits: str, section: str) -> str:
        number = moves[section].get(int(digits), int(digits))
        return digits if number == int(digits) else str(number)

    def respell(line: re.Match[str]) -> str:
        section = "mobs" if "M" in line[1].upper() else "objects"
        return line[1] + moved(line[2], section) + line[3] + moved(line[4], "rooms")

    lines = text.split("\n")
    end = end_of(lines)
    return "\n".join([*(_LOADING.sub(respell, line) for line in lines[:end]), *lines[end:]])


def end_of(lines: list[str]) -> int:
    return next((at for at, line in enumerate(lines) if line.strip().startswith("$")), len(lines))


def _area_lines(world: WorldSource, loads: Iterable[Load]) -> Iterator[str]:
    places = {key: place for place, key in enumerate(world.areas)}

    def order(load: Load) -> tuple[int, int]:
        room = world.rooms[load.room]
        return places.get(room.area, len(places)), room.number

    for name, within in groupby(sorted(loads, key=order), lambda load: world.rooms[load.room].area):
        rule, area = "#" + "-" * 70, world.area(name)
        yield from ["", rule, _comment(area.name if area else name), rule]
        for key, here in groupby(within, lambda load: load.room):
            room = world.rooms[key]
            yield from ["", _comment(f"Room {room.number}: {room.name}")]
            for load in here:
                yield from load_lines(world, load, room.number)


def load_lines(world: Library, load: Load, room: int, remark: str = "") -> Iterator[str]:
    if mob := world.mob(load.mob):
        yield _comment(mob.name + remark, f"M {mob.number} {room}")
    for each in load.objects:
        yield from _object_lines(world, each, room)
        if mob:
            yield _comment(each.slot.label, f"E {each.slot.number}") if each.slot else "G"


def _object_lines(world: Library, load: ObjLoad, room: int) -> Iterator[str]:
    obj = world.obj(load.key)
    assert obj
    yield _comment(obj.name, f"O {obj.number} {room}")
    for each in load.contents:
        yield from _object_lines(world, each, room)
        yield _comment(f"into {obj.name}", "P")


def _comment(text: str, command: str = "") -> str:
    return f"{command:15} # {_printable(text)}".lstrip()
