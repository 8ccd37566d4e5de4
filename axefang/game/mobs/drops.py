"""What a slain mob leaves besides its belongings, rolled from its level and its worth."""

from axefang.game.characters.experience import yields_exp
from axefang.game.core import hooks
from axefang.game.core.placement import create_item
from axefang.game.items.affixes import affix_percent
from axefang.game.items.money import create_curio
from axefang.game.items.rolling import roll_item
from axefang.game.magic.healing import SPELLS
from axefang.game.model.character import Character
from axefang.game.model.gear import Rarity
from axefang.game.model.level_stats import MOB_EXP, purse
from axefang.game.model.ruleset import is_exaggerated, is_modern, is_named, own_purse
from axefang.game.model.terms import ItemType, Wear
from axefang.game.model.world import between, chance, world

# For a mob of the usual worth for its level. Each is tried only if the one before gave nothing.
_GEAR_PERCENT = 18
_POTION_PERCENT = 6
CURIO_PERCENT = 85
_CURIO_SHARE = 0.2  # of the usual purse
_MOST_WORTH = 2  # the cap on how much likelier a strong mob makes gear

_CURIOS = (
    *("a brass button", "a silver toothpick", "a foreign penny", "half a medal", "a gilt hinge"),
    *("a short ounce weight", "a pewter thimble", "somebody's gold tooth", "a glass pearl"),
)
_POTIONS = (  # the least level, the name and the spell
    (16, "a well-attested tonic", "cure critic"),
    (8, "a recommended tonic", "cure serious"),
    (1, "a hopeful tonic", "cure light"),
)


@hooks.slain.listen
def _drop_loot(mob: Character, killer: Character) -> None:
    if not (is_modern() and killer.player and yields_exp(mob) and mob.exp > 0):
        return
    level = min(mob.level, len(MOB_EXP))
    worth = min(_MOST_WORTH, mob.exp / MOB_EXP[level - 1])
    mob.gold += int(own_purse(mob) * affix_percent(killer, "gold") / 100)
    if is_named(mob.proto):
        roll_item(level + 1, mob, Rarity.FAMOUS)
    elif is_exaggerated(mob):
        roll_item(level + 1, mob, Rarity.NOTABLE)
    elif chance(_GEAR_PERCENT * worth * (1 + affix_percent(killer, "luck") / 100)):
        roll_item(level + between(-1, 1), mob)
    elif chance(_POTION_PERCENT * worth):
        _create_potion(level, mob)
    elif not mob.belongings and chance(CURIO_PERCENT):
        value = purse(level) * worth * _CURIO_SHARE * between(50, 150) / 100
        create_curio(world().dice.choice(_CURIOS), max(1, round(value)), mob)


def _create_potion(level: int, mob: Character) -> None:
    least, name, spell = next(row for row in _POTIONS if level >= row[0])
    number = next(each.number for each in SPELLS if each.name == spell)
    create_item(
        "",
        mob,
        name=name,
        keywords="potion",
        description="The label lists forty complaints. It is good for cuts.",
        type=ItemType.POTION,
        wear=[Wear.TAKE],
        values=(least + 4, number, 0, 0),
        weight=1,
        cost=purse(least),
    )
