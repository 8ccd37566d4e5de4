"""A live player or mob. It stores base stats, and the effective stats are derived from them."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from axefang.game.model.events import Status
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Abilities, Goal, MobProto
from axefang.game.model.quest_index import catalogue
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
from axefang.game.model.world import Entity, world

if TYPE_CHECKING:
    from axefang.game.model.room import Room

_NO_PROTO = MobProto(key="", number=-1, name="a player")
_AWAKE = frozenset(each for each in Position if Position.SLEEPING.below(each))
_ABILITY_FIELDS = {
    Apply.STR: "strength",
    Apply.DEX: "dexterity",
    Apply.INT: "intelligence",
    Apply.WIS: "wisdom",
    Apply.CON: "constitution",
}


class Effect(Struct, omit_defaults=True, kw_only=True):
    """A spell, a poison or the like, while it lasts."""

    name: str
    until: float  # extended at login by the time spent away
    applies: dict[Apply, int] = {}
    affects: frozenset[Affect] = frozenset()
    fades: str = ""  # what its bearer reads when it ends
    power: int = 0  # a strength, read by the rule that owns the effect


class Bond(StrEnum):
    """Why a mob serves its leader."""

    HIRED = auto()
    RAISED = auto()
    CLONED = auto()
    CHARMED = auto()


class Boosts(Struct, omit_defaults=True):
    """The sum of what is worn and in effect. Always rebuilt whole, so it cannot drift."""

    applies: dict[Apply, int] = {}
    affects: set[Affect] = set()
    affixes: dict[str, float] = {}  # those of worn gear, each with the wearer's share of it


class Bounty(Struct):
    goal: Goal
    exp: int
    gold: int
    reached: int = 0


class Player(Struct, omit_defaults=True, kw_only=True):
    """What a caller's character has and a mob lacks. All of it is saved."""

    number: int  # the record in PC.MUD
    password: str  # a salted hash
    race: Race
    class_: Class
    owner: str = ""  # the folded BBS alias of whoever made the character
    owner_key: str = ""  # that caller's user number on the BBS
    posted: list[int] = []  # when its latest letters and notices were sent
    sysop: bool = False
    created: int = 0
    last_played: int = 0
    seconds_played: int = 0
    starting_age: int = 17
    skills: dict[str, int] = {}  # percent learned
    practices: int = 0
    food: int = 100  # game hours until hunger
    drink: int = 100
    drunk: int = 0
    bank: int = 0
    wimpy: int = 0  # flees below this many hit points
    fights_players: bool = False
    title: str = ""
    aliases: dict[str, str] = {}
    ignoring: set[str] = set()  # folded names
    hints_seen: set[str] = set()
    billed_day: int = 0  # the last real day whose rent has fallen due
    rested_day: int = 0
    rested_exp: int = 0  # how much more bonus experience a night at an inn has left to give
    debt: int = 0
    hirelings: dict[str, int] = {}  # each one's key, and the real day for which it is paid
    hireling_pools: dict[str, tuple[int, int]] = {}  # between calls: each one's hit points and mana
    quests: dict[str, list[int]] = {}  # each open one, and how far each goal has come
    quests_done: set[str] = set()
    bounties: list[Bounty] = []
    bounty_day: int = 0  # the real day on which they were drawn
    known_areas: set[str] = set()
    vaults: int = 0  # how many of the Wanderer's it has escaped from; they open in turn
    guide_off: bool = False
    guide_tried: set[str] = set()  # the commands that the guide has seen used
    restraints: set[str] = set()  # set by gods, such as "frozen"
    display: dict[str, str] = {}  # the choices made with the `display` command
    tallies: dict[str, int] = {}  # such as kills and deaths
    explored: dict[str, str] = {}  # for each area, the digests that `exploration` keeps
    last_shown: str = ""  # the key of the room that was last described
    extras: dict[str, Any] = {}  # for all new state: declare an `Extra`, not another field


class Live(Struct, omit_defaults=True):
    """What lasts only while a character is in the world. None of it is saved."""

    node: int | None = None
    area: str = ""  # the area that lists it, even if its room has since changed areas
    foe_id: int | None = None
    busy_until: float = 0
    leader_id: int | None = None
    follower_ids: list[int] = []
    in_party: bool = False  # shares with its leader
    bond: Bond | None = None
    made_up: MobProto | None = None  # the prototype of a mob that no builder wrote
    yields_exp: bool = True
    shaken_off: set[Affect] = set()  # what a mob was loaded with and has lost
    grudges: set[str] = set()  # folded names
    corpse_ids: list[int] = []  # a player's corpses, which come and go with the player
    held_ids: list[int] = []  # what the inn holds against a debt
    reply_to: str = ""
    paused_at: float | None = None
    since: float = 0  # when it came into the world
    call_ends: float | None = None
    marks: dict[str, int] = {}  # temporary state of single rules; a due time goes in `cooldowns`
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
    effects: list[Effect] = []
    cooldowns: dict[str, float] = {}  # when each can be used again
    item_ids: list[int] = []
    worn_ids: dict[Slot, int] = {}
    live: Live = field(default_factory=Live)

    @property
    def proto(self) -> MobProto:
        """A mob's prototype. A player, or a mob that has lost its own, gets the defaults."""
        if self.player:
            return _NO_PROTO
        found = self.live.made_up or world().library.mob(self.key)
        return found or MobProto(key=self.key, number=-1, name=self.name)

    @property
    def keywords(self) -> str:
        return self.name if self.player else f"{self.name} {self.proto.keywords}"

    @property
    def is_god(self) -> bool:
        return self.player is not None and self.level >= GOD_LEVEL

    @property
    def is_protected(self) -> bool:
        """Whether the game needs it, so that it cannot be killed, robbed, charmed or summoned."""
        proto = self.proto
        for_hire = proto.wage and not self.live.bond
        if proto.protected or proto.shop or proto.guild or proto.banker or for_hire:
            return True
        return bool(self.key) and not self.live.bond and self.key in catalogue().patrons

    @property
    def power(self) -> int:
        """The level at which it fights, saves and casts. It grants no access or god rank."""
        return max(1, min(max(self.level, GOD_LEVEL - 1), self.level + self.bonus(Apply.LEVEL)))

    @property
    def seeming_sex(self) -> Sex:
        shift = self.bonus(Apply.SEX)
        return Sex.numbered((self.sex.number + shift) % len(Sex)) if shift else self.sex

    @property
    def is_good(self) -> bool:
        return self.alignment >= 350

    @property
    def is_evil(self) -> bool:
        return self.alignment <= -350

    @property
    def leader(self) -> "Character | None":
        return Character.find(self.live.leader_id)

    @property
    def followers(self) -> list["Character"]:
        return [each for id in self.live.follower_ids if (each := Character.find(id))]

    @property
    def master(self) -> "Character":
        """Who is responsible for its actions: the one it is bound to, or itself."""
        return (self.leader if self.live.bond else None) or self

    def effect(self, name: str) -> Effect | None:
        return next((each for each in self.effects if each.name == name), None)

    @property
    def room(self) -> "Room":
        return world().entities[f"room:{self.room_key}"]  # type: ignore[return-value]

    @property
    def inventory(self) -> list[Item]:
        return Item.get_all(self.item_ids)

    @property
    def _corpses(self) -> list[Item]:
        return [each for id in self.live.corpse_ids if (each := Item.find(id))]

    @property
    def equipment(self) -> dict[Slot, Item]:
        if not (worn := self.worn_ids):
            return {}
        return {slot: Item.get(worn[slot]) for slot in Slot.in_order() if slot in worn}

    @property
    def belongings(self) -> list[Item]:
        return [*self.equipment.values(), *self.inventory]

    def worn(self, slot: Slot) -> Item | None:
        return Item.find(self.worn_ids.get(slot))

    @property
    def foe(self) -> "Character | None":
        return None if self.live.foe_id is None else Character.find(self.live.foe_id)

    @property
    def awake(self) -> bool:
        return self.position in _AWAKE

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
