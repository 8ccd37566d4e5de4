"""What a spell is, and one casting of it."""

from collections.abc import Callable
from enum import Enum

from msgspec import Struct

from axefang.game.characters.parties import party_here, party_of
from axefang.game.core.messages import Part, act
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import may_harm
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Apply, Class
from axefang.text import Role

LAST_OF_1995 = 44
SPELL_NAMES: dict[int, str] = {}  # filled by `book`, which is the place to import it from

Target = Character | Item | str


class Aim(Enum):
    """What a spell is cast at, as its help puts it."""

    FOE = "your foe, or someone that you name"
    FOES = "every enemy in the room"
    SELF = "yourself"
    FRIEND = "yourself, or a friend that you name"
    PARTY = "those of your party who are in the room"
    ANYONE = "yourself, or someone that you name"
    FRIEND_OR_ITEM = "yourself, a friend, or something that you carry"
    ITEM = "something that you carry"
    CORPSE = "a monster's corpse in the room"
    WORDS = "what you name after the spell"


class Spell(Struct, frozen=True):
    number: int  # what scrolls, potions, wands and staffs store, so it never changes
    name: str
    mana: int
    aim: Aim
    work: Callable[["Cast"], None]  # once for each target; it may refuse before changing anything
    mage: int = 0  # the level at which each class learns it, or 0 for never
    cleric: int = 0
    necromancer: int = 0
    knight: int = 0

    @property
    def levels(self) -> dict[Class, int]:
        levels = {
            Class.NECROMANCER: self.necromancer,
            Class.MAGIC_USER: self.mage,
            Class.CLERIC: self.cleric,
            Class.KNIGHT: self.knight,
        }
        if self.number <= LAST_OF_1995:
            levels[Class.NECROMANCER] = min(filter(None, (self.mage, self.cleric)))
        return {class_: level for class_, level in levels.items() if level}


class Cast(Struct, frozen=True):
    spell: Spell
    level: int
    caster: Character
    target: Target
    device: Item | None = None  # the scroll, potion, wand or staff that it came from
    save: Apply | None = None  # in place of the spell's own saving throw

    @property
    def subject(self) -> Character:
        assert isinstance(self.target, Character)
        return self.target

    @property
    def item(self) -> Item:
        assert isinstance(self.target, Item)
        return self.target

    @property
    def words(self) -> str:
        assert isinstance(self.target, str)
        return self.target

    def is_by(self, class_: Class) -> bool:
        """Whether one of this class casts it, unaided."""
        player = self.caster.player
        return self.device is None and player is not None and player.class_ is class_

    def is_saved(self, against: Apply = Apply.SAVING_SPELL) -> bool:
        if self.target is self.caster:
            return False
        return combat.saves(self.subject, self.save or against, self.level // 3)

    def show(self, template: str, **parts: Part) -> None:
        act(template, actor=self.caster, target=self.target, to=None, role=Role.MAGIC, **parts)

    def provoke(self) -> None:
        if self.target is not self.caster and self.subject.room is self.caster.room:
            combat.engage(self.caster, self.subject)


def friends_of(caster: Character) -> list[Character]:
    return party_here(caster)


def enemies_of(caster: Character) -> list[Character]:
    """Monsters and players are enemies at sight. Two of one kind must already be fighting."""
    party = party_of(caster)
    return [
        each
        for each in caster.room.people
        if each not in party
        and not each.is_god
        and may_harm(caster, each)
        and (
            bool(each.master.player) != bool(caster.master.player)
            or each is caster.foe
            or each.foe in party
        )
    ]
