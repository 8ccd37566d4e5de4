"""The properties that rolled gear can have. Items store the keys, so a key never changes."""

from typing import NamedTuple

from axefang.game.model.character import Character
from axefang.game.model.gear import Gear
from axefang.game.model.terms import Apply, Wear

_WEAPON = frozenset({Wear.WIELD})
_HAND = _WEAPON | {Wear.HANDS, Wear.FINGER}
_ARMOUR = frozenset(Wear) - {Wear.TAKE, Wear.WIELD, Wear.THROW, Wear.HOLD}
_TRUNK = frozenset({Wear.BODY, Wear.ABOUT, Wear.SHIELD, Wear.WAIST, Wear.ARMS})
_LEGS = frozenset({Wear.LEGS, Wear.FEET})
_CHARM = frozenset({Wear.HEAD, Wear.NECK, Wear.FINGER, Wear.WRIST, Wear.HOLD})


class Affix(NamedTuple):
    adjective: str  # names an item if it is the first affix
    epithet: str  # follows "of" if it is the second
    fits: frozenset[Wear]
    applies: dict[Apply, tuple[int, int]] = {}  # at level 1, and at level 25
    percent: int = 0  # the strength of its rule in a fight
    effect: str = ""  # that rule in words, with {} for the percentage


def _stat(adjective: str, epithet: str, fits: frozenset[Wear], **by: tuple[int, int]) -> Affix:
    return Affix(adjective, epithet, fits, {Apply(name): span for name, span in by.items()})


def _rule(adjective: str, epithet: str, fits: frozenset[Wear], percent: int, effect: str) -> Affix:
    return Affix(adjective, epithet, fits, {}, percent, effect)


AFFIXES = {
    "accuracy": _stat("accurate", "the Assessor", _HAND, hitroll=(1, 3)),
    "damage": _stat("overstated", "Some Repute", _WEAPON, damroll=(1, 5)),
    "edge": _stat("pointed", "Few Words", _HAND, hitroll=(1, 1), damroll=(0, 2)),
    "wildness": _stat("sweeping", "Wild Claims", _WEAPON, damroll=(2, 7), hitroll=(-1, -2)),
    "health": _stat("hearty", "Second Helpings", _ARMOUR, hit=(3, 22)),
    "bulk": _stat("padded", "the Long Version", _TRUNK, hit=(5, 36), move=(-5, -15)),
    "armour": _stat("watertight", "the Sound Alibi", _ARMOUR, armor=(-3, -10)),
    "mana": _stat("plausible", "the Straight Face", _CHARM | _WEAPON, mana=(8, 40)),
    "moves": _stat("far-fetched", "the Long Way Round", _LEGS, move=(15, 50)),
    "strength": _stat("forceful", "Agnes's Arm", _TRUNK | _WEAPON, str=(1, 2)),
    "dexterity": _stat("glib", "the Quick Excuse", _LEGS | _HAND, dex=(1, 2)),
    "intellect": _stat("knowing", "the Footnote", _CHARM, int=(1, 2), mana=(4, 16)),
    "wisdom": _stat("proverbial", "Hindsight", _CHARM, wis=(1, 2), hit=(1, 8)),
    "constitution": _stat("long-winded", "the Old Soldier", _TRUNK, con=(1, 2), hit=(2, 12)),
    "spell_save": _stat("sceptical", "Reasonable Doubt", _CHARM | _TRUNK, saving_spell=(-2, -4)),
    "breath_save": _stat("draughtproof", "Hot Air", _TRUNK, saving_breath=(-2, -4), armor=(-1, -4)),
    "hold_save": _stat("restless", "Prior Engagements", _LEGS, saving_para=(-2, -4), move=(5, 20)),
    "underdog": _rule("impudent", "Tall Orders", _HAND, 15, "+{}% damage to higher levels"),
    "opener": _rule("abrupt", "the First Word", _WEAPON, 50, "+{}% damage to the unhurt"),
    "finisher": _rule("conclusive", "the Last Word", _HAND, 30, "+{}% damage to the badly hurt"),
    "cornered": _rule("indignant", "High Dudgeon", _HAND, 30, "+{}% damage when badly hurt"),
    "double": _rule("twice-told", "Repetition", _WEAPON, 10, "{}% of blows count double"),
    "leech": _rule("borrowing", "the Neighbour", _WEAPON, 6, "heals {}% of damage dealt"),
    "venom": _rule("slanderous", "Nether Sallow", _WEAPON, 10, "{}% of wounds poison"),
    "evasion": _rule("evasive", "No Comment", _LEGS, 6, "{}% of blows miss you"),
    "steady": _rule("unimpressed", "Old News", _TRUNK, 20, "-{}% from announced moves"),
    "stubborn": _rule("stubborn", "Flat Denial", _ARMOUR, 20, "-{}% damage taken when badly hurt"),
    "flanked": _rule("wary", "the Eavesdropper", _ARMOUR, 25, "-{}% from all but your own foe"),
    "vindicated": _rule("smug", "Being Right", _CHARM | _TRUNK, 4, "a right answer heals {}%"),
    "inspired": _rule("quick-witted", "the Ready Reply", _CHARM, 6, "a right answer: +{}% mana"),
    "retort": _rule("cutting", "the Retort", _HAND, 2, "a right answer takes {}% off the foe"),
    "relish": _rule("gloating", "the Happy Ending", _CHARM | _WEAPON, 5, "a kill heals {}%"),
    "gold": _rule("inflated", "Rounding Up", _CHARM, 15, "+{}% gold from kills"),
    "luck": _rule("unlikely", "the Cousin's Friend", _CHARM, 25, "+{}% chance of gear"),
}


def affixes_of(gear: Gear) -> list[Affix]:
    """Those that this release knows."""
    return [AFFIXES[key] for key in gear.affixes if key in AFFIXES]


def effects_of(gear: Gear) -> list[str]:
    return [affix.effect.format(affix.percent) for affix in affixes_of(gear) if affix.effect]


def affix_percent(wearer: Character, key: str) -> float:
    """0 without the affix. Two copies do not add up."""
    return AFFIXES[key].percent * wearer.live.boosts.affixes.get(key, 0)
