"""The changing part of a room and of an area, and who is in the world."""

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import AreaProto, Exit, Load, RoomProto
from axefang.game.model.terms import WAYS, Direction, ExitFlag, RoomFlag
from axefang.game.model.world import Entity, world


class Room(Entity, kw_only=True):
    id: str
    people_ids: list[int] = []
    item_ids: list[int] = []
    doors: dict[Direction, frozenset[ExitFlag]] = {}  # only those that someone has touched
    links: dict[Direction, str] = {}  # where triggers have led exits, or "" for nowhere
    refits: dict[Direction, Exit] = {}  # the doors and descriptions that triggers have given them

    @classmethod
    def at(cls, key: str) -> "Room":
        return cls.sole(f"room:{key}")

    @property
    def key(self) -> str:
        return self.id.removeprefix("room:")

    @property
    def proto(self) -> RoomProto:
        """A room whose record is lost still has a way out."""
        library = world().library
        proto = library.room(self.id.removeprefix("room:"))
        if proto and (self.links or self.refits):
            leads = {way: exit.to for way, exit in proto.exits.items()} | self.links
            exits = dict.fromkeys(self.links, Exit()) | proto.exits | self.refits
            exits = {way: replace(exit, to=leads.get(way, "")) for way, exit in exits.items()}
            return replace(proto, exits=exits)
        return proto or RoomProto(
            key=self.key,
            number=-1,
            name="A Forgotten Place",
            area=self.key.partition(":")[0],
            description="Grey mist hides whatever stood here. It thins out below you.",
            lit=True,
            exits={Direction.DOWN: Exit(to=library.landmarks.start)},
        )

    @property
    def name(self) -> str:
        return self.proto.name

    @property
    def area(self) -> "Area":
        return Area.named(self.proto.area)

    @property
    def area_proto(self) -> AreaProto:
        """As `area.proto`, without reading the area's lists, which are long in a crowd."""
        return _area_proto(self.proto.area)

    @property
    def people(self) -> list[Character]:
        return Character.get_all(self.people_ids)

    @property
    def items(self) -> list[Item]:
        return Item.get_all(self.item_ids)

    @property
    def exits(self) -> dict[Direction, Exit]:
        exits = self.proto.exits
        return {way: exits[way] for way in WAYS if way in exits and exits[way].to}

    def has(self, flag: RoomFlag) -> bool:
        return flag in self.proto.flags

    def door(self, way: Direction) -> frozenset[ExitFlag]:
        return self.doors.get(way, self.proto.exits[way].flags)

    def is_closed(self, way: Direction) -> bool:
        """Old worlds have contradictory flags: OPEN beats CLOSED, and UNLOCKED beats LOCKED."""
        flags = self.door(way)
        locked = ExitFlag.LOCKED in flags and ExitFlag.UNLOCKED not in flags
        return ExitFlag.OPEN not in flags and (locked or ExitFlag.CLOSED in flags)

    def beyond(self, way: Direction) -> "Room":
        if not (key := self.proto.exits[way].to):
            raise KeyError(way)
        return Room.at(key)


class Area(Entity, kw_only=True):
    """The unit of simulation. Its lists spare a pulse from searching the area's rooms."""

    id: str
    people_ids: list[int] = []
    fighter_ids: list[int] = []
    used_rooms: set[str] = set()  # with something on the floor, or a door that was touched
    spawned: dict[str, int] = {}  # each line of the plan, and the mob or item that it made
    round_due: float = 0
    stir_due: float = 0
    hour_due: float = 0
    respawn_due: float = 0
    wait_due: float = 0  # of the first trigger that is waiting, if any is
    # A crowded area's pulse takes several transactions. These have yet to get their turn in it.
    round_ids: list[int] = []
    stirs_owed: list[tuple[int, int]] = []  # each id with its number of stirs
    hour_ids: list[int] = []
    broke_off_at: float = 0

    @classmethod
    def named(cls, key: str) -> "Area":
        return cls.sole(f"area:{key}")

    @property
    def key(self) -> str:
        return self.id.removeprefix("area:")

    @property
    def proto(self) -> AreaProto:
        return _area_proto(self.key)

    @property
    def people(self) -> list[Character]:
        return Character.get_all(self.people_ids)


def _area_proto(key: str) -> AreaProto:
    return world().library.area(key) or AreaProto(key=key, name=key)


class Plan(Entity, kw_only=True):
    """What the zone file loads into one area."""

    id: str
    loads: dict[str, Load] = {}

    @classmethod
    def of(cls, area_key: str) -> "Plan":
        return cls.sole(f"plan:{area_key}")


class Presence(Struct, array_like=True):
    id: int
    node: int
    area: str
    _number: int | None = None  # the player's, so that finding one need not read them all


class Realm(Entity, kw_only=True):
    id: str
    present: dict[str, Presence] = {}  # by folded name

    @property
    def players(self) -> list[Character]:
        return [Character.get(presence.id) for presence in self.present.values()]

    @property
    def busy_areas(self) -> set[str]:
        return {presence.area for presence in self.present.values()}

    def player(self, name: str) -> Character | None:
        presence = self.present.get(name.casefold())
        return Character.get(presence.id) if presence else None


def realm() -> Realm:
    return Realm.sole("realm")
