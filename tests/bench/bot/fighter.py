"""Sizing up a mob, fighting it, and getting over it."""

from functools import cache

from axefang.game.characters.proficiency import knows
from axefang.game.core.senses import sees
from axefang.game.items.capacity import is_corpse
from axefang.game.magic.book import SPELLS
from axefang.game.magic.servants import Raise, servant_limit
from axefang.game.magic.spell import Aim
from axefang.game.magic.templates import Harm, Heal
from axefang.game.model.terms import Act, Affect, Position, RoomFlag, Slot
from axefang.game.skills.table import TIMINGS, seconds_to_wait
from tests.bench.bot.seat import Seat, Setback

OPENERS = ("assassinate", "backstab")
BLOWS = ("berserk", "rally", "palm", "trip", "smite", "flurry", "stun", "cleave", "circle")
BLOWS += ("bash", "kick")
WARDS = ("armor", "minor shield", "tough skin", "bless", "stone skin", "bone armor")
WIMPY_SHARE = 0.25
LONGEST_FIGHT = 600  # seconds


def threat(proto):
    """In proportion to the harm that it does before it dies."""
    dice = proto.damage
    blow = dice.count * (dice.sides + 1) / 2 + dice.plus + proto.damroll
    knack = 1.5 if Act.SPEC in proto.acts else 1
    return toughness(proto) * blow * knack


def toughness(proto):
    return proto.hp * (2 if Affect.SANCTUARY in proto.affects else 1)


@cache
def spells_of(class_, level, kind):
    """The strongest first."""
    known = [
        spell
        for spell in SPELLS.values()
        if type(spell.work) is kind and spell.levels.get(class_, 99) <= level
    ]
    if kind is Raise:
        return sorted(known, key=lambda spell: -spell.work.peak)
    if kind is Harm:
        known = [spell for spell in known if spell.aim is Aim.FOE and not spell.work.spares]
    return sorted(
        known,
        key=lambda spell: -spell.work.mean(level) * (1 + getattr(spell.work, "drains", 0) / 150),
    )


class Fighter(Seat):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        # What fights have cost lately, as sums that fade.
        self._threat, self._harm, self._toughness, self._seconds = 100, 16, 40, 40

    def risk(self, proto):
        """The share of its hit points that the bot expects such a mob to cost."""
        gap = 1.06 ** (proto.level - self.me.level)
        return gap * threat(proto) * self._harm / self._threat / self.me.max_hp

    def seconds_to_kill(self, proto):
        return toughness(proto) * self._seconds / self._toughness

    def attack(self, mob):
        proto, hurt, began, health = mob.proto, self.hurt, self.played, mob.health / 100
        if not self.me.foe:
            armed = self.me.worn(Slot.WIELDED) and mob.health >= 75 and not mob.foe
            opener = next(filter(self._is_ready, OPENERS), None) if armed else None
            spell = self._spell(Harm)
            if not self.act_on_mob(opener or (f"cast '{spell}'" if spell else "kill"), mob):
                self.act_on_mob("kill", mob)
            if mob.exists and not self.me.foe:  # a miscast
                self.act_on_mob("kill", mob)
        try:
            self.defend()
        finally:
            done = max(0.1, health - (mob.health / 100 if mob.exists else 0))
            gap = 1.06 ** (proto.level - self.me.level)
            self._threat = 0.93 * self._threat + done * gap * threat(proto)
            self._harm = 0.93 * self._harm + self.hurt - hurt
            self._toughness = 0.93 * self._toughness + done * toughness(proto)
            self._seconds = 0.93 * self._seconds + self.played - began

    def defend(self):
        """See the fight out. The character's wimpy setting does most of the fleeing."""
        me, began, fought = self.me, self.played, False
        while me.foe or me.hp <= 0 or me.effect("blind"):
            fought = True
            self.get_ready()
            if not me.foe:
                self.wait_a_round()
            elif me.hp < me.player.wimpy or self.played - began > LONGEST_FIGHT:
                self.do("flee")
            elif not ((line := self._best_move()) and self.do(line)):
                self.wait_a_round()
        return fought

    def _best_move(self):
        me = self.me
        if me.health < 45 and me.foe.health > 15:
            if self._is_ready("lay on hands"):
                return "lay on hands"
            if self._can_cast("sanctuary") and not me.has(Affect.SANCTUARY):
                return "cast sanctuary"
            if spell := self._spell(Heal):
                return f"cast '{spell}'"
        if not sees(me, me.foe):
            return None
        blows = (each for each in BLOWS if each != "bash" or self._can_bash())
        if blow := next(filter(self._is_ready, blows), None):
            return blow
        return (spell := self._spell(Harm)) and f"cast '{spell}'"

    def _can_bash(self):
        return self.me.worn(Slot.SHIELD) or knows(self.me, "berserk")

    def _is_ready(self, skill):
        return knows(self.me, skill) and not seconds_to_wait(
            self.me, skill, TIMINGS[skill].cooldown
        )

    def _can_cast(self, name):
        me = self.me
        return (
            knows(me, name) and me.mana >= SPELLS[name].mana and not me.room.has(RoomFlag.NO_MAGIC)
        )

    def _spell(self, kind):
        names = (spell.name for spell in spells_of(self.me.player.class_, self.me.level, kind))
        return next(filter(self._can_cast, names), None)

    def raise_servant(self):
        me = self.me
        wanted = len(me.followers) < servant_limit(me.level) and (spell := self._spell(Raise))
        if wanted and any(map(is_corpse, me.room.items)):
            self.do(f"cast '{spell}' corpse")

    def prepare(self, risk):
        """Be fit for a fight that may cost this share of the hit points."""
        me = self.me
        if me.player.wimpy != (wimpy := int(me.max_hp * WIMPY_SHARE)) and wimpy > me.player.wimpy:
            self.do(f"wimpy {wimpy}")
        for ward in WARDS:
            if self._can_cast(ward) and not me.effect(ward):
                self.do(f"cast '{ward}'")
        if knows(me, "envenom") and not me.effect("envenom") and me.worn(Slot.WIELDED):
            self.do("envenom")
        needed = min(90, 45 + 100 * risk)
        for skill in ("bandage", "meditate"):
            if me.health < 75 and self._is_ready(skill):
                self.do(skill)
        drained = me.base_mana > 100 and me.mana < me.max_mana * min(0.9, 0.3 + risk)
        if me.health < needed or drained:
            self.recover()

    def recover(self):
        me, began = self.me, self.played
        while min(me.hp / me.max_hp, me.mana / me.max_mana, me.moves / me.max_moves) < 0.9:
            if self.defend():
                continue
            if self.played - began > 900:
                raise Setback("cannot get any rest")
            if me.position is not Position.SLEEPING:
                self.do("sleep")
            self.wait_a_round()
        self.get_up()

    def get_up(self):
        while self.me.position.below(Position.FIGHTING):
            self.do("stand")
