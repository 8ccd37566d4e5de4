"""What sets the races and the classes apart."""

from msgspec import Struct, field

from axefang.game.model.character import Character
from axefang.game.model.terms import Apply, Class, Race

STR, DEX, INT, WIS, CON = ABILITIES = Apply.STR, Apply.DEX, Apply.INT, Apply.WIS, Apply.CON


class RaceTraits(Struct, frozen=True):
    summary: str
    classes: tuple[Class, ...] = tuple(Class)
    modifiers: dict[Apply, int] = field(default_factory=dict)
    ranges: dict[Apply, tuple[int, int]] = field(default_factory=dict)  # rolled in place of 9-16
    infravision: bool = False
    resists_charms: int = 0  # percent, against sleep and charm
    hardy: bool = False  # saves against spells by 1 for each 3 of constitution
    thievery: int = 0  # percent added to a thief's skills
    regenerates: bool = False
    eats_anything: bool = False
    gist: str = ""  # the summary, for a narrow screen


class ClassTraits(Struct, frozen=True):
    summary: str
    prime: Apply  # gets the best roll
    hp_per_level: tuple[int, int]
    best_thac0: int  # at level 25; everyone starts from 20
    caster: bool = False


_ROGUES = (Class.THIEF, Class.ASSASSIN)
_NO_WIZARDS = tuple(each for each in Class if each not in (Class.NECROMANCER, Class.MAGIC_USER))
_ORCISH = (Class.CLERIC, *_ROGUES, Class.WARRIOR)
_BRUTES = (Class.WARRIOR, Class.BARBARIAN)

RACES = {
    Race.HUMAN: RaceTraits(
        "No gifts, no failings, and every guild is open.", gist="Any guild will do."
    ),
    Race.ELF: RaceTraits(
        "Clever and slight. Sees in the dark; hard to charm.",
        modifiers={INT: 2, STR: -2},
        infravision=True,
        resists_charms=90,
        gist="Clever and slight.",
    ),
    Race.HALF_ELF: RaceTraits(
        "An elf's eyes on a sturdier frame.",
        modifiers={INT: 1, STR: -1},
        infravision=True,
        resists_charms=30,
        gist="Sees in the dark.",
    ),
    Race.DWARF: RaceTraits(
        "Strong and tough. Shrugs off magic; no wizardry.",
        _NO_WIZARDS,
        {STR: 1, CON: 2},
        hardy=True,
        gist="Tough; resists magic.",
    ),
    Race.ORC: RaceTraits(
        "Very strong, very tough, born wicked.",
        _ORCISH,
        {STR: 2, CON: 2, INT: -2},
        gist="Strong, tough, wicked.",
    ),
    Race.HALF_ORC: RaceTraits(
        "Hardy, and welcome in more guilds than an orc.",
        (*_ORCISH, Class.MONK, Class.BARBARIAN),
        {STR: 1, CON: 1, INT: -1},
        gist="Hardy; more guilds.",
    ),
    Race.DROW: RaceTraits(
        "An elf of the deep places, drawn to the darker trades.",
        (Class.NECROMANCER, *_ROGUES, Class.WARRIOR),
        {INT: 2, STR: -2},
        infravision=True,
        gist="A darker sort of elf.",
    ),
    Race.GNOME: RaceTraits(
        "Small, frail and very nimble. A born thief.",
        (Class.CLERIC, *_ROGUES, Class.MONK),
        {DEX: 4, STR: -2, CON: -2},
        thievery=10,
        gist="Frail; a born thief.",
    ),
    Race.GIANT: RaceTraits(
        "Enormously strong, and no scholar.",
        _BRUTES,
        ranges={STR: (19, 21), INT: (6, 10)},
        gist="Huge, and no scholar.",
    ),
    Race.TROLL: RaceTraits(
        "Mighty and dim. Wounds close as you watch.",
        _BRUTES,
        ranges={STR: (18, 20), INT: (3, 5)},
        regenerates=True,
        gist="Dim; heals fast.",
    ),
    Race.OGRE: RaceTraits(
        "The strongest of all. Eats anything.",
        (Class.BARBARIAN,),
        ranges={STR: (20, 25), INT: (4, 4)},
        eats_anything=True,
        gist="The strongest of all.",
    ),
}

CLASSES = {
    Class.NECROMANCER: ClassTraits("Dark magic, and the dead for servants.", INT, (5, 8), 11, True),
    Class.MAGIC_USER: ClassTraits("Frail, with the deadliest spells.", INT, (5, 8), 12, True),
    Class.CLERIC: ClassTraits("Heals, wards, and holds up in a fight.", WIS, (6, 11), 6, True),
    Class.THIEF: ClassTraits("Locks, pockets and a knife from behind.", DEX, (7, 12), 6),
    Class.ASSASSIN: ClassTraits("Ends fights before they start.", DEX, (7, 12), 4),
    Class.MONK: ClassTraits("Needs no weapon, and is hard to hit.", DEX, (8, 13), 3),
    Class.WARRIOR: ClassTraits("Hits hard and often. The easiest start.", STR, (10, 15), 0),
    Class.KNIGHT: ClassTraits("Shield, honour and a little holy help.", STR, (10, 15), 1),
    Class.BARBARIAN: ClassTraits("The most hit points, and a temper.", CON, (12, 17), 2),
}


def gifts_of(character: Character) -> RaceTraits:
    """The traits of its race. A mob has none, like a human."""
    return RACES[character.player.race if character.player else Race.HUMAN]
