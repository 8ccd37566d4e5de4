"""The written characters who stand on every ladder. `files/rivals.py` reads them in."""

from random import Random

from msgspec import Struct

from axefang.game.characters.proficiency import curriculum
from axefang.game.duels.tactics import TACTICS, Tactics
from axefang.game.model.level_stats import armor_value, weapon_dice
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.prototypes import Abilities, Level, Special
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import Attack, Class, ItemType, Race, Sex, Slot
from axefang.game.model.world import World, world
from axefang.game.players.creation import Choices, new_character

_PREFIX = "rival "  # of their identities
_ARMORED = (Slot.BODY, Slot.HEAD, Slot.LEGS, Slot.FEET, Slot.HANDS, Slot.ARMS, Slot.SHIELD)


class Rival(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    about: str
    level: Level
    guild: Class
    sex: Sex
    rating: int  # it never changes, which anchors everyone else's
    weapon: str = ""
    attack: Attack = Attack.HIT
    tactics: Tactics
    move: Special  # one of its own, in place of the stock move with that answer
    winning: str
    losing: str

    @property
    def identity(self) -> str:
        return _PREFIX + self.name.casefold()


RIVALS: dict[str, Rival] = {}  # by the folded name


def rival_named(words: str) -> Rival | None:
    """Each has two names or more, so no player can have the whole. Any one of them will do."""
    words = " ".join(words.casefold().split())
    return RIVALS.get(words) or next(
        (it for key, it in RIVALS.items() if words in key.split()), None
    )


def body_of(rival: Rival) -> SavedCharacter:
    """With the usual gear and training for its level, and the same at every duel."""
    shared, dice = world(), Random(rival.name)
    with World(MemoryStore(), MemoryArchive(), shared.library, shared.settings, 0, dice).bound():
        choices = Choices(rival.name, Race.HUMAN, rival.guild, rival.sex, Abilities())
        character = new_character(choices, 0, "", level=rival.level).character
    assert character.player
    learned = min(90, 55 + 2 * rival.level)
    character.player.skills = {art.name: learned for art in curriculum(rival.guild)}
    TACTICS.set(character, rival.tactics)
    armor = {"name": "plain armour", "type": ItemType.ARMOR}
    armor_values = {"values": (armor_value(rival.level), 0, 0, 0)}
    items = [SavedItem("", slot, armor | armor_values) for slot in _ARMORED[: rival.level - 1]]
    if rival.weapon:
        blow = weapon_dice(rival.level)
        values = (0, blow.count, blow.sides, rival.attack.number)
        weapon = {"name": rival.weapon, "type": ItemType.WEAPON, "values": values}
        items.append(SavedItem("", Slot.WIELDED, weapon | {"wear": ["take", "wield"]}))
    return SavedCharacter(character, items)
