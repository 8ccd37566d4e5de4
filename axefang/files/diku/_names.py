"""What each dialect's numbers mean. A dash stands for one that has no place here."""

from axefang.files.diku._records import Dialect

Names = tuple[str, ...]


def _names(words: str) -> Names:
    return tuple(words.split())


def name_at(names: Names, number: int, otherwise: str = "") -> str:
    return names[number] if 0 <= number < len(names) and names[number] != "-" else otherwise


def names_in(names: Names, bits: int) -> set[str]:
    return {name for bit, name in enumerate(names) if bits >> bit & 1} - {"-"}


def is_circle(dialect: Dialect) -> bool:
    return dialect in (Dialect.CIRCLE, Dialect.TBA)


def is_merc(dialect: Dialect) -> bool:
    return dialect is not Dialect.DIKU and not is_circle(dialect)


def way_numbered(number: int, dialect: Dialect) -> int:
    """tba has northwest before northeast."""
    return {6: 7, 7: 6}.get(number, number) if is_circle(dialect) else number


def _table(usual: str, **others: str) -> dict[Dialect, Names]:
    """tba has Circle's list unless it is given its own."""
    others = {"tba": others.get("circle", usual)} | others
    return {dialect: _names(others.get(dialect, usual)) for dialect in Dialect}


_LAND = "inside city field forest hills mountain shallow_water deep_water"
SECTORS = _table(
    f"{_LAND} underwater air desert",
    circle=f"{_LAND} air underwater",
    smaug=f"{_LAND} underwater air desert - underwater inside mountain swamp",
)
ROOM_FLAGS = _table(
    "dark - no_mob indoors - - - - - private safe private",
    diku="dark death no_mob indoors - - - no_magic tunnel private",
    circle="dark death no_mob indoors safe - - no_magic tunnel private",
    smaug="dark death no_mob indoors - - - no_magic tunnel private safe private",
)
SMAUG_EXITS = _names("door closed locked hidden - pickproof - - hidden - - hidden")
_ACTS = "- sentinel scavenger - - aggressive stay_zone wimpy"
ACTS = _table(
    f"{_ACTS} pet teacher teacher",
    diku=_ACTS,
    circle=_ACTS,
    tba=f"{_ACTS} - - - - - - - - - - protected",
    rom=f"{_ACTS} pet teacher teacher - - - - - cleric mage - - - - - - - - healer teacher",
    smaug=f"{_ACTS} pet teacher teacher protected {'- ' * 14} protected",
)
_SENSES = "blind invisible - detect_invisible - sense_life - sanctuary"
AFFECTS = _table(
    f"{_SENSES} - - - - - - - sneak hide",
    diku=f"{_SENSES} - - - - - - - - - - - sneak hide",
    circle=f"{_SENSES} - - - - - - - - - - sneak hide",
    tba=f"- {_SENSES} - - - - - - - - - - sneak hide",
)
_TYPES = (
    "- light scroll wand staff weapon - - treasure armor potion clothing other trash - container"
    " note drink key food money pen boat"
)
TYPES = _table(
    f"{_TYPES} - - fountain pill",
    diku=_TYPES,
    circle=f"{_TYPES} fountain",
    rom=f"{_TYPES} - - fountain pill - note portal treasure - treasure treasure",
    smaug=f"{_TYPES} - - fountain pill {'- ' * 8} note {'- ' * 9} note portal note",
)
ROM_TYPES = {"gem": "treasure", "jewelry": "treasure", "warp_stone": "treasure", "map": "note"}
_ITEM_FLAGS = "glow hum - - evil invisible magic nodrop bless anti_good anti_evil anti_neutral"
ITEM_FLAGS = _table(
    f"{_ITEM_FLAGS} noremove", diku=_ITEM_FLAGS, circle=_ITEM_FLAGS.replace(" evil ", " - ")
)
WEAR = _names("take finger neck body head legs feet hands arms shield about waist wrist wield hold")
APPLIES = _names(
    "- str dex int wis con - - - - - - mana hit move - - armor hitroll damroll saving_para"
    " saving_rod saving_petri saving_breath saving_spell"
)
POSITIONS = _names("- - - - sleeping resting sitting")
SEXES = _names("neuter male female")
ATTACKS = _table(
    "hit slash pierce slash whip claw crush bludgeon crush claw bite pierce",
    diku="- - whip slash - - crush bludgeon - - - pierce",
    circle="hit sting whip slash bite bludgeon crush bludgeon claw crush whip pierce crush hit"
    " pierce",
)
_SPELLS = (
    "- armor teleport bless blind burning_hands call_lightning charm_person chill_touch -"
    " colour_spray control_weather create_food create_water cure_blind cure_critic cure_light curse"
    " detect_evil detect_invisibility detect_magic detect_poison dispel_evil earthquake"
    " enchant_weapon energy_drain fireball harm heal invisibility lightning_bolt locate_object"
    " magic_missile poison protection_from_evil remove_curse sanctuary shocking_grasp sleep"
    " strength summon - word_of_recall remove_poison sense_life"
)
SPELLS = _table(
    f"{_SPELLS} {'- ' * 8} identify - - - light - dispel_magic - cure_serious - - - flame_strike"
    " stone_skin minor_shield weaken - acid_blast - - - pass_door - - infravision - - - refresh",
    diku=f"{_SPELLS} {'- ' * 8} identify",
    circle=f"{_SPELLS} animate_dead - - party_heal - infravision water_walk identify",
)
CIRCLE_IDENTIFY = 201
SPELL_SYNONYMS = {
    "blindness": "blind",
    "cure blindness": "cure blind",
    "cure critical": "cure critic",
    "cure poison": "remove poison",
    "continual light": "light",
    "detect hidden": "sense life",
    "detect invis": "detect invisibility",
    "flamestrike": "flame strike",
    "giant strength": "strength",
    "invis": "invisibility",
    "protection": "protection from evil",
    "protection evil": "protection from evil",
    "shield": "minor shield",
}
