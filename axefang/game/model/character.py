"""A live player or mob. It stores base figures; the figures in force are derived from them."""

from typing import TYPE_CHECKING, cast

from msgspec import Struct, field

from axefang.game.events import Status
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Abilities, MobProto
from axefang.game.model.terms import (
    GOD_LEVEL,
    Act,
    Affect,
    Apply,
    Class,
    Position,
    Race,
    Sex,
    Slot,
)
from axefang.game.world import Entity, world

if TYPE_CHECKING:
    from axefang.game.model.room import Room

_ABILITY_FIELDS = {
    Apply.STR: "strength",
    Apply.DEX: "dexterity",
    Apply.INT: "intelligence",
    Apply.WIS: "wisdom",
    Apply.CON: "constitution",
}


class Boosts(Struct, omit_defaults=True):
    """The sum of what is worn. Always rebuilt whole, so it cannot drift."""

    applies: dict[Apply, int] = {}
    affects: set[Affect] = set()


class Player(Struct, omit_defaults=True, kw_only=True):
    """What a caller's character has and a mob lacks. All of it is saved."""

    number: int  # the record in PC.MUD
    password: str  # a salted hash
    race: Race
    class_: Class
    owner: str = ""  # the folded BBS alias of whoever made the character
    sysop: bool = False
    created: int = 0
    last_played: int = 0
    skills: dict[str, int] = {}  # percent learned


class Live(Struct, omit_defaults=True):
    """What lasts only while a character is in the world. None of it is saved."""

    node: int | None = None
    area: str = ""  # the one that lists it, even if its room is since given to another
    foe_id: int | None = None
    status: Status | None = None  # the last one sent
    boosts: Boosts = field(default_factory=Boosts)


class Character(Entity, kw_only=True):
    id: int
    name: str
    key: str = ""  # a mob's prototype
    player: Player | None = None
    room_key: str = ""
    sex: Sex = Sex.NEUTER
    level: int = 1
    exp: int = 0
    gold: int = 0
    alignment: int = 0
    abilities: Abilities = Abilities()
    hp: int = 1
    mana: int = 0
    moves: int = 0
    base_hp: int = 1
    base_mana: int = 0
    base_moves: int = 0
    position: Position = Position.STANDING
    item_ids: list[int] = []
    worn_ids: dict[Slot, int] = {}
    live: Live = field(default_factory=Live)

    @property
    def proto(self) -> MobProto:
        """A mob's prototype. A player, or a mob that has lost its own, gets the defaults."""
        found = world().library.mob(self.key) if self.key else None
        return found or MobProto(key=self.key, number=-1, name=self.name)

    @property
    def keywords(self) -> str:
        return self.name if self.player else f"{self.name} {self.proto.keywords}"

    @property
    def is_god(self) -> bool:
        return self.player is not None and self.level >= GOD_LEVEL

    @property
    def room(self) -> "Room":
        return cast("Room", world().find(f"room:{self.room_key}"))

    @property
    def inventory(self) -> list[Item]:
        return [Item.get(id) for id in self.item_ids]

    @property
    def equipment(self) -> dict[Slot, Item]:
        return {slot: Item.get(self.worn_ids[slot]) for slot in Slot if slot in self.worn_ids}

    @property
    def belongings(self) -> list[Item]:
        return [*self.equipment.values(), *self.inventory]

    def worn(self, slot: Slot) -> Item | None:
        return Item.find(self.worn_ids.get(slot))

    @property
    def foe(self) -> "Character | None":
        return Character.find(self.live.foe_id)

    @property
    def awake(self) -> bool:
        return Position.SLEEPING.below(self.position)

    def acts(self, act: Act) -> bool:
        return self.player is None and act in self.proto.acts

    def has(self, affect: Affect) -> bool:
        return affect in self.live.boosts.affects

    def bonus(self, apply: Apply) -> int:
        return self.live.boosts.applies.get(apply, 0)

    def ability(self, which: Apply) -> int:
        base: int = getattr(self.abilities, _ABILITY_FIELDS[which])
        return max(3, min(25, base + self.bonus(which)))

    def skill(self, name: str) -> int:
        if self.is_god:
            return 99
        return self.player.skills.get(name, 0) if self.player else 0

    @property
    def max_hp(self) -> int:
        return max(1, self.base_hp + self.bonus(Apply.HIT))

    @property
    def max_mana(self) -> int:
        return max(0, self.base_mana + self.bonus(Apply.MANA))

    @property
    def max_moves(self) -> int:
        return max(1, self.base_moves + self.bonus(Apply.MOVE))

    @property
    def health(self) -> int:
        """Hit points as a percentage."""
        return max(0, min(100, 100 * self.hp // self.max_hp))
