"""Plays the zones' resets once, and gives the loads and door states that result."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from axefang.files.diku._area import Area
from axefang.files.diku._names import is_merc, way_numbered
from axefang.files.diku._records import Attachment, Dialect, Kind, Record, Reset
from axefang.files.world.source import DEEPEST_LOAD
from axefang.game.model.prototypes import Load, ObjLoad
from axefang.game.model.terms import Slot

MOST_IN_A_ROOM = 500  # mobs and objects, worn and contained ones included

_NUMBERS_NEEDED = {"M": 3, "O": 3, "G": 1, "E": 3, "P": 3, "D": 3}
_MISSING = "loads of what was not imported"


@dataclass
class Thing:
    key: str
    slot: Slot | None = None
    depth: int = 0
    contents: list["Thing"] = field(default_factory=list)

    def load(self) -> ObjLoad:
        return ObjLoad(self.key, self.slot, tuple(each.load() for each in self.contents))

    def all_keys(self) -> list[str]:
        return [self.key, *(key for each in self.contents for key in each.all_keys())]


@dataclass
class Spawn:
    """A mob with its things, or one thing on the floor."""

    room: str
    mob: str = ""
    things: list[Thing] = field(default_factory=list)

    def load(self) -> Load:
        return Load(self.room, self.mob, tuple(each.load() for each in self.things))


class _Skipped(Exception):
    """With the topic and the reason."""


class Resets:
    def __init__(self) -> None:
        self.spawns: list[Spawn] = []
        self.doors: dict[tuple[str, int], int] = {}  # 0 open, 1 closed, 2 locked
        self.attached: dict[Record, list[Attachment]] = defaultdict(list)
        self._counts: Counter[str] = Counter()  # of each mob, and of all things in each room
        self._placed: set[tuple[str, str]] = set()
        self._boxes: dict[str, tuple[Spawn, Thing]] = {}
        self._wearer: Spawn | None = None
        self._last: dict[Kind, Record | None] = {}

    def play(self, area: Area) -> None:
        self._wearer, self._last, self._boxes = None, {}, {}
        for reset in area.zone.resets:
            try:
                self._play(area, reset)
            except _Skipped as skipped:
                area.lost(
                    skipped.args[0], f"{reset.place}: a reset is left out: {skipped.args[1]}."
                )

    def _play(self, area: Area, reset: Reset) -> None:
        letter, numbers = reset.letter, reset.numbers
        if letter == "M":
            self._wearer = self._last[Kind.MOB] = None
        if len(numbers) < _NUMBERS_NEEDED.get(letter, 0):
            raise _Skipped("faulty resets", "it has too few numbers")
        match letter:
            case "M":
                self._mob(area, *numbers[:3])
            case "O":
                self._floor(area, numbers[0], numbers[2])
            case "G" | "E":
                self._gear(area, numbers[0], numbers[2] if letter == "E" else -1)
            case "P":
                self._contents(area, numbers)
            case "D":
                way = way_numbered(numbers[1], area.dialect)
                self.doors[_key(area, Kind.ROOM, numbers[0]), way] = numbers[2]
            case "T" if area.dialect is Dialect.TBA and len(numbers) >= 3:
                self._attach(area, *numbers[:3])
            case "R" if not is_merc(area.dialect):
                pass  # it clears the way for a fresh copy, which our respawn does not need
            case _:
                raise _Skipped("resets that have no equal here", f"it has the letter {letter}")

    def _mob(self, area: Area, vnum: int, limit: int, room: int) -> None:
        spawn = Spawn(_key(area, Kind.ROOM, room), _key(area, Kind.MOB, vnum))
        if 0 < limit <= self._counts[spawn.mob]:
            return
        self._count_in(spawn.room)
        self._counts[spawn.mob] += 1
        self._wearer, self._last[Kind.MOB] = spawn, area.record(Kind.MOB, vnum)
        self.spawns.append(spawn)

    def _floor(self, area: Area, vnum: int, room: int) -> None:
        spawn, thing = Spawn(_key(area, Kind.ROOM, room)), self._thing(area, vnum)
        if (spawn.room, thing.key) not in self._placed or not is_merc(area.dialect):
            self._placed.add((spawn.room, thing.key))
            self._put(spawn, spawn.things, thing)
            self.spawns.append(spawn)

    def _gear(self, area: Area, vnum: int, slot: int) -> None:
        if wearer := self._wearer:
            thing = self._thing(area, vnum)
            if 0 <= slot < len(Slot) and all(
                it.slot != Slot.numbered(slot) for it in wearer.things
            ):
                thing.slot = Slot.numbered(slot)
            self._put(wearer, wearer.things, thing)

    def _attach(self, area: Area, kind: int, script: int, room: int) -> None:
        owners = {0: self._last.get(Kind.MOB), 1: self._last.get(Kind.OBJECT)}
        owner = owners.get(kind, area.record(Kind.ROOM, room))
        if owner and Attachment(script) not in self.attached[owner]:
            self.attached[owner].append(Attachment(script))

    def _thing(self, area: Area, vnum: int) -> Thing:
        self._last[Kind.OBJECT] = area.record(Kind.OBJECT, vnum)
        return Thing(_key(area, Kind.OBJECT, vnum))

    def _contents(self, area: Area, numbers: tuple[int, ...]) -> None:
        spawn, box = self._boxes.get(_key(area, Kind.OBJECT, numbers[2]), (None, None))
        if not (spawn and box) or area.record(Kind.OBJECT, numbers[2]).type != "container":
            raise _Skipped("faulty resets", f"no container {numbers[2]} is loaded before it")
        if box.depth >= DEEPEST_LOAD:
            raise _Skipped("faulty resets", f"containers nest {DEEPEST_LOAD} deep at most")
        count = numbers[3] if area.dialect is Dialect.ROM and len(numbers) > 3 else 1
        for _ in range(max(1, count)):
            thing = self._thing(area, numbers[0])
            thing.depth = box.depth + 1
            self._put(spawn, box.contents, thing)

    def _put(self, spawn: Spawn, holder: list[Thing], thing: Thing) -> None:
        self._count_in(spawn.room)
        holder.append(thing)
        self._boxes[thing.key] = spawn, thing

    def _count_in(self, room: str) -> None:
        if self._counts[room] >= MOST_IN_A_ROOM:
            raise _Skipped("faulty resets", f"a room takes {MOST_IN_A_ROOM} things at most")
        self._counts[room] += 1


def _key(area: Area, kind: Kind, vnum: int) -> str:
    if key := area.key(kind, vnum):
        return key
    raise _Skipped(_MISSING, f"there is no {kind} {vnum}")
