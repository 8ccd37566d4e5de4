"""Converts mobs. Their stats come from their levels, as those of a god's mobs do."""

from collections.abc import Collection, Iterable
from statistics import median

from axefang.files.diku._area import Area
from axefang.files.diku._records import Mob
from axefang.files.diku._text import noun_of, prose
from axefang.game.model.level_stats import Build, mob_figures
from axefang.game.model.prototypes import MobProto
from axefang.game.model.terms import Act, Affect, Attack, Position, Sex, Shop

BEHAVIOURS = {
    "spec_cast_mage": "mage",
    "spec_cast_judge": "mage",
    "spec_cast_psionicist": "mage",
    "spec_cast_cleric": "priest",
    "spec_cast_adept": "healer",
    "spec_cast_undead": "necromancer",
    "spec_cast_ghost": "drain_life",
    "spec_poison": "poison_bite",
    "spec_thief": "thief",
    "spec_nasty": "stunning_blow",
    "spec_guard": "guard",
    "spec_executioner": "guard",
    "spec_patrolman": "guard",
    "spec_janitor": "janitor",
    **{f"spec_breath_{it}": "sweep" for it in ("any", "acid", "fire", "frost", "gas", "lightning")},
}
_CASTERS = {"mage": "mage", "cleric": "priest"}
_SHOPS = {
    Shop.PUB: {"food", "drink"},
    Shop.BLACKSMITH: {"weapon", "armor", "clothing"},
    Shop.MAGIC: {"scroll", "wand", "staff", "potion", "pill", "treasure"},
    Shop.BOATMAN: {"boat"},
}
_ATTACKS = {
    Attack.SLASH: "slice cleave chop",
    Attack.PIERCE: "stab thrust peck peckb charge",
    Attack.BLUDGEON: "pound beating smash thwack punch slap",
    Attack.CLAW: "scratch",
    Attack.BITE: "chomp acbite flbite frbite shbite",
}
_ACTS = (Act.SENTINEL, Act.SCAVENGER, Act.AGGRESSIVE, Act.WIMPY, Act.STAY_ZONE)
_FEWEST_FOR_A_NAMED_FOE = 6  # kinds of mob


def attack_named(word: str, otherwise: Attack) -> Attack:
    fitting = (each for each in Attack if word in (each, *_ATTACKS.get(each, "").split()))
    return next(fitting, otherwise)


def shop_for(types: Collection[str]) -> Shop:
    """The trade that covers most of them."""
    covered = {shop: sum(each in trade for each in types) for shop, trade in _SHOPS.items()}
    best = max(covered, key=covered.__getitem__)
    return best if 3 * covered[best] >= 2 * len(types) > 0 else Shop.GENERAL


def is_harmless(mob: Mob) -> bool:
    return not mob.flags.isdisjoint({"protected", "teacher", "healer"})


def named_foe(foes: Iterable[tuple[Mob, int]]) -> Mob | None:
    """Given each with its number of loads: the one that stands alone above the others."""
    ranked = sorted(foes, key=lambda each: (-each[0].level, -each[0].hp))
    if len(ranked) < _FEWEST_FOR_A_NAMED_FOE:
        return None
    (first, count), (second, _) = ranked[:2]
    is_above = (first.level, first.hp) > (second.level, second.hp)
    is_above &= first.level > median(mob.level for mob, _ in ranked)
    return first if count == 1 and is_above else None


def convert_mob(
    area: Area, mob: Mob, shop: Shop | None, behaviour: str, is_named: bool, is_penniless: bool
) -> MobProto:
    level, dialect = area.level(mob.level), area.dialect
    # Sanctuary would double its life for no more reward.
    build = Build.NAMED if is_named else Build.TOUGH if "sanctuary" in mob.affects else Build.USUAL
    shop = shop or (Shop.HEALER if "healer" in mob.flags else None)
    behaviour = behaviour or next((it for flag, it in _CASTERS.items() if flag in mob.flags), "")
    acts = {Act.ISNPC, *(each for each in _ACTS if each in mob.flags)}
    acts |= {Act.SPEC} if behaviour else set()
    if shop or is_harmless(mob):
        acts -= {Act.AGGRESSIVE, Act.SCAVENGER}
    figures = mob_figures(level, build)
    figures["gold"] *= not is_penniless
    return MobProto(
        key=area.key_of(mob),
        number=mob.vnum,
        name=noun_of(mob.name, dialect, "someone"),
        keywords=area.text(mob.keywords).lower(),
        presence=area.text(mob.presence),
        description=prose(mob.description, dialect),
        level=level,
        sex=next((each for each in Sex if each == mob.sex), Sex.NEUTER),
        alignment=max(-1000, min(1000, mob.alignment)),
        acts=frozenset(acts),
        affects=frozenset(map(Affect, mob.affects - {"sanctuary", "blind"})),
        position=Position.STANDING if shop else Position(mob.position),
        attack=attack_named(mob.attack, Attack.HIT),
        shop=shop,
        behaviour=behaviour,
        protected=is_harmless(mob) and not shop,
        **figures,
    )
