"""Making a new character."""

import re
import unicodedata
from random import Random

from msgspec import Struct

from axefang.game.characters.experience import EXPERIENCE, GOD_POOL, gain_level
from axefang.game.items.slots import slots_for
from axefang.game.model.character import Character, Player
from axefang.game.model.prototypes import Abilities
from axefang.game.model.ruleset import is_modern
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Sex, Slot
from axefang.game.model.traits import ABILITIES, CLASSES, RACES
from axefang.game.model.world import between, world
from axefang.game.players.autoloot import AUTOLOOT, Autoloot

STARTING_GOLD = 30  # less than a few minutes' work, so not worth making a character for
SHORTEST_NAME, LONGEST_NAME = 2, 16
SHORTEST_PASSWORD = 4
KNOWS_WHATS_NEW = "new in 2.2"  # in `hints_seen`, which outlasts rebirth and seasons

# Words that commands give a meaning of their own, or that would pass for the game's voice.
_RESERVED = frozenset(
    "all everything me self myself you someone something the an my some to at in into inside "  # noqa: SIM905
    "from on onto with new quit help reader".split()
)

# Signs, digits and Cyrillic and Greek letters, and the letters of "sysop" and "god" they pass for.
_LOOK_ALIKES = str.maketrans(
    "$5\u0455\u0443\u00a50q\u00f8\u043e\u03bf\u03c3\u0440\u03c169\u0501",
    "sssyyooooooppggd",
)
_AUTHORITY = re.compile(r".*s+y+s+o+p.*|(the|im|iam)?g+od+(s|ess)?")


class Choices(Struct, frozen=True):
    """All that a caller decides."""

    name: str
    race: Race
    class_: Class
    sex: Sex
    abilities: Abilities


def objection_to_name(name: str) -> str | None:
    if not (name.isascii() and name.isalpha() and SHORTEST_NAME <= len(name) <= LONGEST_NAME):
        return f"A name is one word of {SHORTEST_NAME} to {LONGEST_NAME} letters, A to Z."
    if name.casefold() in _RESERVED:
        return "That word already means something here. Choose another name."
    return None


def objection_to_mortal_name(name: str) -> str | None:
    """Only a god may be called Sysop or God, however it is spelled."""
    bare = unicodedata.normalize("NFKD", name).casefold()
    readings = (re.sub("[^a-z]", "", each) for each in (bare, bare.translate(_LOOK_ALIKES)))
    if any(map(_AUTHORITY.fullmatch, readings)):
        return f"No mortal may be called {name}: it would pass for the management."
    return None


def objection_to_password(password: str) -> str | None:
    if len(password) < SHORTEST_PASSWORD:
        return f"A password needs at least {SHORTEST_PASSWORD} characters."
    return None


def proper(name: str) -> str:
    """McTavish keeps its capitals; ann and ANN become Ann."""
    return name.capitalize() if name.isupper() or name[:1].islower() else name


def roll_abilities(race: Race, class_: Class, dice: Random) -> Abilities:
    traits = RACES[race]
    rolls = sorted(max(dice.randint(9, 16), dice.randint(9, 16)) for _ in ABILITIES)
    best = rolls.pop()
    dice.shuffle(rolls)
    rolls.insert(ABILITIES.index(CLASSES[class_].prime), best)
    return Abilities(
        *(
            dice.randint(*traits.ranges[ability])
            if ability in traits.ranges
            else rolled + traits.modifiers.get(ability, 0)
            for ability, rolled in zip(ABILITIES, rolls, strict=True)
        )
    )


def new_character(
    choices: Choices, number: int, password_hash: str, owner: str = "", level: int = 1
) -> SavedCharacter:
    traits = CLASSES[choices.class_]
    character = Character(
        id=0,
        name=choices.name,
        player=Player(
            number=number,
            password=password_hash,
            race=choices.race,
            class_=choices.class_,
            owner=owner,
            practices=3,
            starting_age=between(16, 19),
            sysop=level == GOD_LEVEL,
            created=int(world().now),
            hints_seen={KNOWS_WHATS_NEW},
        ),
        room_key=world().library.landmarks.start,
        sex=choices.sex,
        exp=EXPERIENCE[level],
        gold=STARTING_GOLD,
        alignment=-1000 if choices.race is Race.ORC else 0,
        abilities=choices.abilities,
        base_hp=14 + between(*traits.hp_per_level),
        base_mana=150 if traits.caster else 50,
        base_moves=120,
    )
    while character.level < level:
        gain_level(character)
    if level == GOD_LEVEL:
        character.base_hp = character.base_mana = character.base_moves = GOD_POOL
    character.hp, character.mana = character.base_hp, character.base_mana
    character.moves = character.base_moves
    AUTOLOOT.set(character, Autoloot(is_modern() and level < GOD_LEVEL))
    return SavedCharacter(character, _starting_gear())


def _starting_gear() -> list[SavedItem]:
    gear: list[SavedItem] = []
    for key in world().library.landmarks.starting_gear:
        if proto := world().library.obj(key):
            taken = {item.slot for item in gear} | {Slot.HELD}
            slot = next((slot for slot in slots_for(proto) if slot not in taken), None)
            gear.append(SavedItem(key, slot))
    return gear
