"""The table of spells and skills, from which practice and help are drawn."""

from typing import Literal

from msgspec import Struct

from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL, Apply, Class
from axefang.game.model.traits import gifts_of
from axefang.game.model.world import chance
from axefang.text import Role

ACTIVE_FLOOR, PASSIVE_FLOOR = 60, 30  # percent, when a spell or skill is first gained
MASTERY = 95
_WORTH_A_PRACTICE = 10  # smaller gains are left to come with use
_LEARNS_FROM_FAILURE = 10  # percent of the time
_IS_COPY = "is a copy"  # a mark: what it learns ends with its private world


class Art(Struct, frozen=True):
    name: str  # in lower case, with spaces: "pick lock"
    kind: Literal["spell", "skill"]
    levels: dict[Class, int]  # who can learn it, and from which level
    help: str
    passive: bool = False  # works without being typed
    thievish: bool = False  # a race's thievery adds to it
    sideline: bool = False  # wins no fights, so `practice all` comes to it last
    attack: bool = False  # typed in the middle of a fight, it harms the foe
    modern: bool = False  # classic rules lack it


ARTS: dict[str, Art] = {}


def teach(art: Art) -> None:
    if art.name in ARTS:
        raise ValueError(f"two arts are named {art.name}")
    ARTS[art.name] = art


def all_arts(modern: bool) -> list[Art]:
    return [art for art in ARTS.values() if modern or not art.modern]


def curriculum(class_: Class, modern: bool = False) -> list[Art]:
    """All that a class can learn, in the order in which it comes."""
    arts = [art for art in all_arts(modern) if class_ in art.levels]
    return sorted(arts, key=lambda art: (art.levels[class_], art.name))


def knows(character: Character, name: str) -> bool:
    art = ARTS.get(name)
    if art and art.modern and not is_modern():
        return False
    if character.is_god or not character.player:
        return character.is_god
    return art is not None and character.level >= art.levels.get(character.player.class_, GOD_LEVEL)


def learned(character: Character, name: str) -> int:
    """The percent that practice and use have reached, before racial bonuses."""
    if name not in ARTS or not knows(character, name):
        return character.skill(name) if character.is_god else 0
    return max(PASSIVE_FLOOR if ARTS[name].passive else ACTIVE_FLOOR, character.skill(name))


def proficiency(character: Character, name: str) -> int:
    """Percent. A mob's proficiency in a spell or skill follows from its level."""
    if not character.player:
        return min(90, 40 + 2 * character.level)
    percent = learned(character, name)
    if percent and name in ARTS and ARTS[name].thievish:
        return max(percent, min(99, percent + gifts_of(character).thievery))
    return percent


def attempt(character: Character, name: str, modifier: int = 0) -> bool:
    """Roll for a spell or skill. A failure may improve it."""
    if not (percent := proficiency(character, name)):
        return False
    if chance(percent + modifier):
        return True
    if character.player and chance(_LEARNS_FROM_FAILURE) and improve(character, name, 1):
        _remark_on_progress(character, name)
    return False


def lesson(character: Character) -> int:
    """What one practice adds."""
    return max(20, 7 + 3 * character.ability(Apply.INT) // 2)


def worth_practising(character: Character) -> list[Art]:
    """The spells and skills that a practice would raise enough. None without practices."""
    if not (character.player and character.player.practices):
        return []
    taught = curriculum(character.player.class_, is_modern())
    known = (art for art in taught if knows(character, art.name))
    return [art for art in known if learned(character, art.name) <= MASTERY - _WORTH_A_PRACTICE]


def _master_near(pupil: Character, class_: Class) -> Character | None:
    return next((each for each in pupil.room.people if each.proto.guild is class_), None)


def improve(character: Character, name: str, points: int) -> bool:
    """Returns whether there was anything left to learn."""
    percent = learned(character, name)
    if not character.player or percent >= MASTERY:
        return False
    character.player.skills[name] = min(MASTERY, percent + points)
    return True


def _remark_on_progress(character: Character, name: str) -> None:
    if (percent := proficiency(character, name)) % 5 == 0 and _IS_COPY not in character.live.marks:
        tell(character, f"Your mistakes have brought {name} up to {percent}%.", role=Role.GOOD)
