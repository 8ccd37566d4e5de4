"""Simulated players: what each would type next in a fight. The caller types it and keeps time."""

from functools import cache
from random import Random
from typing import NamedTuple

from axefang.game.characters.proficiency import knows
from axefang.game.core.senses import sees
from axefang.game.magic.book import SPELLS
from axefang.game.magic.spell import Aim, Spell
from axefang.game.magic.templates import Harm, Heal
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Affect, Class, RoomFlag, Slot
from axefang.game.model.traits import CLASSES
from axefang.game.model.world import world
from axefang.game.skills.table import TIMINGS, seconds_to_wait, usable_attacks
from axefang.game.specials.cues import answer_shown_by
from axefang.game.specials.size import GROWN

_OPENERS = ("assassinate", "backstab")
_ROUSING = ("berserk", "rally")
_CURES = ("lay on hands", "inhale", "bulwark")
_BUTTONS = ("flurry", "smite", "circle", "cleave", "kick", "bash")  # the best first
_CUE = ". Now: "  # and then the skill or spell that finishes a combination
_PROMPTS = ("2 sidestep", "Quickly, press")  # one is in the line that follows a warning
_HURT, _NEARLY_DEAD = 45, 15  # per cent


class Style(NamedTuple):
    name: str
    attacks: bool = True
    answer_seconds: float | None = None  # None: it never answers, heals or changes its attack
    miss_share: float = 0.2
    long_warning: bool = False


IDLE = Style("idle", attacks=False)
ONE_BUTTON = Style("one-button")
ATTENTIVE = Style("attentive", answer_seconds=4)
SLOW = Style("slow", answer_seconds=8, long_warning=True)


class Autoplayer:
    """It learns of a special move, and of growth, only from the text passed to `read`."""

    def __init__(self, style: Style, dice: Random) -> None:
        self.style = style
        self.reply_due: float | None = None
        self._dice = dice
        self._reply = ""
        self._last_read = self._finisher = ""
        self._measures_at: float | None = None

    def read(self, text: str) -> None:
        """Take in one message as the player sees it."""
        if self.style.answer_seconds is None:
            return
        before, self._last_read = self._last_read, text
        if GROWN in text:
            self._measures_at = world().now + self.style.answer_seconds
        elif _CUE in text:
            self._finisher = text.rpartition(_CUE)[2]
        elif any(each in text for each in _PROMPTS) and (answer := answer_shown_by(before)):
            if self._dice.random() < self.style.miss_share:
                answer = self._dice.choice([each for each in Answer if each is not answer])
            self._reply, self.reply_due = answer, world().now + self.style.answer_seconds

    def reply(self) -> str:
        """The answer to type at `reply_due`. No delay holds it up."""
        self.reply_due = None
        return self._reply

    def opening(self, me: Character, mob: Character) -> str:
        """The command that starts a fight, to be followed by the mob's name."""
        if self.style.answer_seconds is not None:
            unaware = me.worn(Slot.WIELDED) and mob.health >= 75 and not mob.foe
            if unaware and (opener := _first_ready(me, _OPENERS)):
                return opener
        return (self.style.attacks and _casting(me, Harm)) or "kill"

    def next_move(self, me: Character) -> str | None:
        """What to type in a fight, once the last command's delay is over. None is to wait."""
        if not (self.style.attacks and me.foe) or self.reply_due:
            return None
        if self.style.answer_seconds is None:
            button = next((each for each in _BUTTONS if knows(me, each)), "")
            return _casting(me, Harm) or _first_ready(me, (button,))
        if self._measures_at and self._measures_at <= world().now:
            self._measures_at = None
            return "measure"
        if me.health < _HURT and me.foe.health > _NEARLY_DEAD and (cure := _healing(me)):
            return cure
        if not sees(me, me.foe):
            return None
        finisher, self._finisher = self._finisher, ""
        if _is_ready(me, finisher):
            return finisher
        # One with a cooldown is the stronger, and the others can fill the gaps.
        attacks = sorted(usable_attacks(me), key=lambda each: not TIMINGS[each].cooldown)
        spell = _casting(me, Harm)
        if spell and me.player and CLASSES[me.player.class_].caster:
            return spell
        return _first_ready(me, (*_ROUSING, *attacks)) or spell


def _healing(me: Character) -> str | None:
    if cure := _first_ready(me, _CURES):
        return cure
    if _can_cast(me, "sanctuary") and not me.has(Affect.SANCTUARY):
        return "cast sanctuary"
    return _casting(me, Heal)


def _is_ready(me: Character, skill: str) -> bool:
    if skill == "bash" and not (me.worn(Slot.SHIELD) or knows(me, "berserk")):
        return False
    is_known = skill in TIMINGS and knows(me, skill)
    return is_known and not seconds_to_wait(me, skill, TIMINGS[skill].cooldown)


def _first_ready(me: Character, skills: tuple[str, ...]) -> str | None:
    return next((each for each in skills if _is_ready(me, each)), None)


def _can_cast(me: Character, name: str) -> bool:
    return knows(me, name) and me.mana >= SPELLS[name].mana and not me.room.has(RoomFlag.NO_MAGIC)


def _casting(me: Character, kind: type[Harm | Heal]) -> str | None:
    """The command for the strongest such spell that the mana allows."""
    assert me.player
    spells = _strongest_first(me.player.class_, me.level, kind is Heal)
    return next((f"cast '{each.name}'" for each in spells if _can_cast(me, each.name)), None)


@cache
def _strongest_first(class_: Class, level: int, heals: bool) -> list[Spell]:
    def strength(spell: Spell) -> float:
        work = spell.work
        if type(work) is Harm and not heals and spell.aim is Aim.FOE and not work.spares:
            return work.mean(level) * (1 + work.drains / 150)
        return work.mean(level) if isinstance(work, Heal) and heals else 0

    known = (each for each in SPELLS.values() if each.levels.get(class_, level + 1) <= level)
    return sorted(filter(strength, known), key=strength, reverse=True)
