"""A mob in a player's likeness: its name, and the manner of its class. It has none of the gear."""

from msgspec import Struct

from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.terms import Act, Attack, Class, Race, Sex
from axefang.game.players.identity import identity
from axefang.game.services.hirelings import scaled

_BASE_LEVEL = 10  # at which the stats below hold, as for the hirelings of Tooth
_WAGE = 250
_MANA_A_LEVEL = 10


class _Manner(Struct, frozen=True):
    trade: str
    behaviours: tuple[str, ...]
    attack: Attack
    hp: int


_MANNERS = {
    Class.NECROMANCER: _Manner("drains and hexes", ("necromancer",), Attack.HIT, 90),
    Class.MAGIC_USER: _Manner("casts at your foes", ("mage",), Attack.HIT, 80),
    Class.CLERIC: _Manner("heals and smites", ("priest",), Attack.BLUDGEON, 100),
    Class.THIEF: _Manner("strikes from behind", ("skirmisher",), Attack.PIERCE, 110),
    Class.ASSASSIN: _Manner("finds the gaps", ("skirmisher", "sunder"), Attack.PIERCE, 90),
    Class.MONK: _Manner("stuns", ("stunning_blow",), Attack.HIT, 130),
    Class.WARRIOR: _Manner("takes blows for you", ("bodyguard",), Attack.SLASH, 160),
    Class.KNIGHT: _Manner("guards and mends", ("bodyguard", "medic"), Attack.SLASH, 120),
    Class.BARBARIAN: _Manner("flies into a fury", ("enrage", "sweep"), Attack.SLASH, 170),
}


class Likeness(Struct, frozen=True):
    """Stored data. It is enough to make a copy without reading the character's files."""

    who: str  # the identity
    name: str
    race: Race
    class_: Class
    sex: Sex

    @property
    def key(self) -> str:
        return f"likeness:{self.who}"

    @property
    def trade(self) -> str:
        return _MANNERS[self.class_].trade

    @property
    def proto(self) -> MobProto:
        """As a hireling stands in a tavern, before it is scaled."""
        manner = _MANNERS[self.class_]
        return MobProto(
            key=self.key,
            number=-1,
            name=f"the likeness of {self.name}",
            description=f"It is {self.name} as people tell it: {self.race.label},"
            f" {self.class_.label}, and about an inch taller. The gear is only described.",
            level=_BASE_LEVEL,
            sex=self.sex,
            acts=frozenset({Act.ISNPC, Act.SPEC}),
            behaviour=manner.behaviours,
            attack=manner.attack,
            hp=manner.hp,
            mana=_MANA_A_LEVEL * _BASE_LEVEL,
            wage=_WAGE,
            named=False,
        )

    def at_level(self, level: int) -> MobProto:
        """For `create_mob`. It has a hireling's stats, and yields no gold or experience."""
        return scaled(self.proto, level)


def likeness_of(character: Character) -> Likeness:
    player = character.player
    assert player
    return Likeness(identity(character), character.name, player.race, player.class_, character.sex)
