"""Spells that make followers: raised, cloned and charmed."""

from msgspec import Struct

from axefang.game.characters import effects, parties
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint
from axefang.game.core.placement import destroy, move
from axefang.game.items.capacity import is_corpse
from axefang.game.magic.hexes import overpowers
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.model.character import Bond, Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice, MobProto
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Affect, Apply, Attack
from axefang.game.rooms.respawn import create_mob

SERVICE = "service"  # the effect that counts a servant's time, and the mark of one that was made
_BRIEF = "brief service"  # the mark of a servant that takes up no place
MADE_HOURS = 40
CHARM_HOURS = 12


def is_remains(item: Item) -> bool:
    """Whether it is a monster's corpse. A player's has an owner."""
    return is_corpse(item) and not item.proto.owner


def use_up(corpse: Item, caster: Character) -> None:
    for item in corpse.items:
        move(item, caster.room)
        act("{item} falls to the ground.", actor=caster, item=item)
    destroy(corpse)


def servant_limit(level: int) -> int:
    return min(3, 1 + level // 10)


def _require_vacancy(caster: Character) -> None:
    if not caster.player:
        raise Refusal("Nothing will serve you.")
    lasting = [each for each in caster.followers if _BRIEF not in each.live.marks]
    serving = sum(each.live.bond not in (None, Bond.HIRED) for each in lasting)
    if serving >= servant_limit(caster.power):
        raise Refusal("You have all the servants that you can control.")


def _enlist(mob: Character, master: Character, bond: Bond) -> None:
    parties.bind(mob, master, bond)
    if bond is Bond.CHARMED:
        effects.bestow(mob, SERVICE, CHARM_HOURS, affects=[Affect.CHARM])
    else:
        mob.live.marks[SERVICE] = 1
        effects.bestow(mob, SERVICE, MADE_HOURS)
    hint(master, "servants", "A servant follows you and fights for you. Try: party")


def _make(cast: Cast, bond: Bond, name: str, description: str, level: int, attack: Attack) -> None:
    _enlist(_create(cast.caster, bond, name, description, level, attack), cast.caster, bond)


def conjure(master: Character, name: str, description: str, level: int, hours: float) -> None:
    """A servant for a short while, over and above the limit."""
    mob = _create(master, Bond.RAISED, name, description, level, Attack.HIT)
    _enlist(mob, master, Bond.RAISED)
    mob.live.marks[_BRIEF] = 1
    effects.bestow(mob, SERVICE, hours)


def _create(
    master: Character, bond: Bond, name: str, description: str, level: int, attack: Attack
) -> Character:
    """It is weaker than a wild mob of its level, so that three do not outshine their master."""
    level = max(1, level)
    proto = MobProto(
        key=f"magic:{bond}",
        number=-1,
        name=name[:60],
        description=description,
        level=level,
        hp=6 + 9 * level,
        mana=0,
        moves=200,
        ac=100 - 5 * level,
        thac0=20 - level,
        damage=Dice(1, 3 + level // 2, level // 4),
        attack=attack,
        exp=0,
    )
    return create_mob(proto, master.room)


@hooks.tick.listen_at("followers")
def _end_service(mob: Character, ticks: int) -> None:
    if SERVICE in mob.live.marks and not mob.effect(SERVICE):
        parties.release(mob)


class Raise(Struct, frozen=True):
    name: str
    description: str
    peak: int  # its highest level
    attack: Attack

    def __call__(self, cast: Cast) -> None:
        _require_vacancy(cast.caster)
        cast.show("{actor} {tell} {target} that it is not dead. Up gets {name}.", name=self.name)
        use_up(cast.item, cast.caster)
        level = min(self.peak, min(cast.level, cast.caster.power) * 4 // 5)
        _make(cast, Bond.RAISED, self.name, self.description, level, self.attack)

    def __str__(self) -> str:
        return (
            f"Raises {self.name} to fight for you for {MADE_HOURS} game hours, at four fifths of"
            f" your level up to {self.peak}. You control one servant, and one more from each of"
            " levels 10 and 20."
        )


def clone(cast: Cast) -> None:
    """Makes a servant in someone's likeness, of at most two thirds of your level.
    It has no gear or gold, and is worth no experience. Objects cannot be cloned."""
    model = cast.subject
    if model.is_protected:
        raise Refusal("There can be only one of those.")
    _require_vacancy(cast.caster)
    cast.show("{actor} {describe} {target} so exactly that there are two.")
    level = min(model.level, min(cast.level, cast.caster.power) * 2 // 3)
    likeness = "The likeness is good from the front."
    _make(cast, Bond.CLONED, f"a clone of {model.name}", likeness, level, model.proto.attack)


def charm_person(cast: Cast) -> None:
    """Makes a monster below your level your servant for 12 game hours, unless it saves.
    It is worth no experience afterwards."""
    victim = cast.subject
    if victim.player or victim.live.bond or (is_named(victim.proto) and is_modern()):
        raise Refusal("That mind is already made up.")
    _require_vacancy(cast.caster)
    reach = min(0, cast.caster.power - cast.level) - 1  # no wand lifts you above your own level
    if overpowers(cast, Apply.SAVING_SPELL, reach, of_the_mind=True):
        cast.show("{target} {remember} being {actor:'s} oldest friend.")
        _enlist(victim, cast.caster, Bond.CHARMED)


# fmt: off
SPELLS = (
    Spell(75, "animate dead", 25, Aim.CORPSE, necromancer=2, work=Raise(
        "a skeleton", "Most of the bones are in the right order.", 7, Attack.BLUDGEON)),
    Spell(93, "raise ghoul", 35, Aim.CORPSE, necromancer=11, work=Raise(
        "a ghoul", "It looks at everyone as a butcher would.", 13, Attack.BITE)),
    Spell(89, "raise wight", 45, Aim.CORPSE, necromancer=20, work=Raise(
        "a wight", "It stands very straight, and frost forms on its boots.", 19, Attack.CLAW)),
    Spell(9, "clone", 40, Aim.ANYONE, clone, mage=15),
    Spell(7, "charm person", 25, Aim.FOE, charm_person, mage=14),
)
# fmt: on
