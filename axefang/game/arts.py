"""The table of spells and skills, from which practice and help are drawn."""

from dataclasses import dataclass
from typing import Literal

from axefang.game.model.character import Character
from axefang.game.model.terms import Class
from axefang.game.world import chance


@dataclass(frozen=True)
class Art:
    name: str  # in lower case, with spaces: "pick lock"
    kind: Literal["spell", "skill"]
    levels: dict[Class, int]  # who can learn it, and from which level
    help: str


ARTS: dict[str, Art] = {}


def teach(art: Art) -> None:
    if art.name in ARTS:
        raise ValueError(f"two arts are named {art.name}")
    ARTS[art.name] = art


def knows(character: Character, name: str) -> bool:
    if character.is_god or not character.player:
        return character.is_god
    art = ARTS.get(name)
    return art is not None and character.level >= art.levels.get(character.player.class_, 99)


def proficiency(character: Character, name: str) -> int:
    """Percent. A mob made to use an art does so as well as its level allows."""
    if not character.player:
        return min(90, 40 + 2 * character.level)
    return max(40, character.skill(name)) if knows(character, name) else 0


def attempt(character: Character, name: str, modifier: int = 0) -> bool:
    percent = proficiency(character, name)
    return percent > 0 and chance(percent + modifier)
