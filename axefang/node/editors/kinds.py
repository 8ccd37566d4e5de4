"""The kinds of thing that gods build: how each is found, given a key and stored."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from secrets import token_hex
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from axefang.files.fields import Fields
from axefang.files.world._added import added_file
from axefang.files.world._keys import key_stem, short_name, unused
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import is_area_key
from axefang.files.world.zone_edits import newest_text, with_load, without_load
from axefang.game.core.messages import Refusal
from axefang.game.gods.zones import loads_in, retire
from axefang.game.model.prototypes import AreaProto, Load, MobProto, ObjProto, QuestProto, RoomProto
from axefang.game.model.room import Room
from axefang.node.editors.prompts import Unfit, whole
from axefang.node.gods.names import proto_called
from axefang.share.hub import Hub

R = TypeVar("R", bound=msgspec.Struct)
P = TypeVar("P", RoomProto, MobProto, ObjProto)

BUILT = "built"  # began every key that an editor made, up to 2.1.0


class Kind(ABC, Generic[R]):
    def __init__(self, noun: str, model: type[R]) -> None:
        self.noun = noun
        self.model = model

    def made_of(self, fields: Fields) -> R:
        try:
            return msgspec.convert(fields, self.model, str_keys=True)
        except msgspec.ValidationError as error:
            raise Unfit(f"That {self.noun} cannot be kept: {error}.") from error

    @abstractmethod
    def load(self, library: DiskLibrary, key: str) -> R | None: ...

    @abstractmethod
    def store(self, hub: Hub, key: str, record: R) -> None: ...

    @abstractmethod
    def blank(self, area: str) -> R: ...

    @abstractmethod
    def christened(self, hub: Hub, area: str, record: R) -> tuple[str, R]:
        """Return a new record's key, and the record. Call it in the saving transaction."""

    @abstractmethod
    def title(self, record: R) -> str: ...


def _is_taken(library: DiskLibrary, key: str) -> bool:
    """By a record of any kind, as sharing renames a key for all kinds at once."""
    tables = library.rooms, library.mobs, library.objects
    return any(it.number_of(key) is not None for it in tables) or bool(QUESTS.load(library, key))


class Records(Kind[P]):
    def load(self, library: DiskLibrary, key: str) -> P | None:
        record: P | None = library.table_of(self.model).by_key(key)
        return record

    def store(self, hub: Hub, key: str, record: P) -> None:
        table = hub.library.table_of(self.model)
        if isinstance(record, RoomProto) and _was_removed(hub, record.area):
            raise Unfit(f"The area {record.area} has been removed. Give the room another.")
        mends = record.number < len(table) and table.key_of(record.number) is None
        hub.workshop.save(record)
        if mends:  # exits to this number were read as closed off
            hub.workshop.reread()

    def blank(self, area: str) -> P:
        fields = {"key": "", "number": -1, "name": f"NEW {self.noun.upper()}", "area": area}
        return self.made_of(fields)

    def christened(self, hub: Hub, area: str, record: P) -> tuple[str, P]:
        table = hub.library.table_of(self.model)
        number = len(table) if record.number < 0 else record.number
        key = unused(key_stem(area, record.name, self.noun), partial(_is_taken, hub.library))
        return key, replace(record, key=key, number=number)

    def title(self, record: P) -> str:
        return f"{self.noun} {record.number if record.number >= 0 else '(new)'}, {record.name}"

    def named(
        self, library: DiskLibrary, word: str, area: str = "", suits: Callable[[P], bool] = bool
    ) -> P:
        """By number, key or name. Of namesakes, one that suits and is in `area` comes first."""
        try:
            number = whole(word)
            words = word if number is None else str(number)
            return proto_called(library, self.model, words, area, suits)
        except Refusal as refusal:
            raise Unfit(str(refusal)) from None

    def called(self, library: DiskLibrary, key: str) -> str:
        record = self.load(library, key)
        return f"{record.number} ({record.name})" if record else key and f"{key} (missing)"


class Areas(Kind[AreaProto]):
    """An area apart from its quests, which are edited and undone by themselves."""

    def load(self, library: DiskLibrary, key: str) -> AreaProto | None:
        area = library.area(key) if key in library.area_keys else None
        return replace(area, quests={}) if area else None

    def store(self, hub: Hub, key: str, record: AreaProto) -> None:
        if _was_removed(hub, key):
            raise Unfit(f"The area {key} has been removed.")
        quests = _readable(hub, key).quests if key in hub.library.area_keys else {}
        hub.workshop.save_area(replace(record, quests=quests))

    def blank(self, area: str) -> AreaProto:
        return AreaProto(key="", name="NEW AREA", closed=True)

    def christened(self, hub: Hub, area: str, record: AreaProto) -> tuple[str, AreaProto]:
        def is_taken(key: str) -> bool:
            if not is_area_key(key) or key in hub.library.area_keys:
                return True
            return hub.game.area_file(key).exists() or _was_removed(hub, key)

        key = unused(short_name(record.name, self.noun), is_taken)
        return key, replace(record, key=key, id=token_hex(8))

    def title(self, record: AreaProto) -> str:
        return f"area {record.name}"


class Quests(Kind[QuestProto]):
    def load(self, library: DiskLibrary, key: str) -> QuestProto | None:
        area_key, _, name = key.partition(":")
        area = library.area(area_key)
        return area.quests.get(name) if area else None

    def store(self, hub: Hub, key: str, record: QuestProto) -> None:
        area_key, _, name = key.partition(":")
        area = _readable(hub, area_key)
        quests = area.quests | {name: record}
        if record == self.blank(area_key):  # it has no record number to reserve, so it is deleted
            del quests[name]
        hub.workshop.save_area(replace(area, quests=quests))

    def blank(self, area: str) -> QuestProto:
        return QuestProto(name="NEW QUEST", giver="", offer="", thanks="")

    def christened(self, hub: Hub, area: str, record: QuestProto) -> tuple[str, QuestProto]:
        stem = f"{area}:{short_name(record.name, self.noun)}"
        return unused(stem, partial(_is_taken, hub.library)), record

    def title(self, record: QuestProto) -> str:
        return f"quest {record.name}"

    def all(self, library: DiskLibrary) -> dict[str, QuestProto]:
        areas = library.areas()
        return {f"{area.key}:{name}": it for area in areas for name, it in area.quests.items()}


class RoomLoads(msgspec.Struct, frozen=True):
    loads: tuple[Load, ...] = ()

    @classmethod
    def of(cls, loads: Iterable[Load]) -> "RoomLoads":
        """In a fixed order, so that the same loads compare equal however the file lists them."""
        return cls(tuple(sorted(loads, key=msgspec.json.encode)))


class _Loads(Kind[RoomLoads]):
    """The zone file's entries for one room, under that room's key."""

    def load(self, library: DiskLibrary, key: str) -> RoomLoads:
        return RoomLoads.of(each for each in library.loads()[0] if each.room == key)

    def store(self, hub: Hub, key: str, record: RoomLoads) -> None:
        library, room = hub.library, Room.at(key)
        old, new = Counter(self.load(library, key).loads), Counter(record.loads)
        text = newest_text(library, hub.game.zone_file)
        for load in (old - new).elements():
            text = without_load(text, load, 0, library)
        for load in (new - old).elements():
            text = with_load(text, load, library)
        for line, load in reversed(loads_in(room).items()):
            if old[load] > new[load]:
                old[load] -= 1
                retire(line, room)
        hub.workshop.save_text(hub.game.zone_file.name, text)
        hub.workshop.reload_zones()

    def blank(self, area: str) -> RoomLoads:
        return RoomLoads()

    def christened(self, hub: Hub, area: str, record: RoomLoads) -> tuple[str, RoomLoads]:
        return record.loads[0].room, record

    def title(self, record: RoomLoads) -> str:
        return "what the room loads"


def _was_removed(hub: Hub, area: str) -> bool:
    return area not in hub.library.area_keys and added_file(hub.game, area).exists()


def _readable(hub: Hub, key: str) -> AreaProto:
    if (area := hub.library.area(key)) is None:
        raise Unfit(f"The file of the area {key} cannot be read, so it is left as it is.")
    return area


ROOMS = Records("room", RoomProto)
MOBS = Records("mob", MobProto)
OBJECTS = Records("obj", ObjProto)
AREAS = Areas("area", AreaProto)
QUESTS = Quests("quest", QuestProto)
LOADS = _Loads("loads", RoomLoads)
KINDS: dict[str, Kind[Any]] = {
    "room": ROOMS,
    "mob": MOBS,
    "obj": OBJECTS,
    "area": AREAS,
    "quest": QUESTS,
    "loads": LOADS,
}
