"""Sizing up a mob, fighting it, and getting over it."""

from axefang.game.autoplay import _can_cast, _is_ready
from axefang.game.characters.proficiency import knows
from axefang.game.items.capacity import is_corpse
from axefang.game.magic.book import SPELLS
from axefang.game.magic.servants import Raise, servant_limit
from axefang.game.model.character import Bond, Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Act, Affect, Position, Slot
from axefang.game.specials.named import GUARDED_FROM_LEVEL
from axefang.playtest._bot import Bot, Setback

_WARDS = ("armor", "minor shield", "tough skin", "bless", "stone skin", "bone armor")
_RAISINGS = sorted(
    ((each.work.peak, name) for name, each in SPELLS.items() if isinstance(each.work, Raise)),
    reverse=True,
)
_WIMPY_SHARE = 0.25
_LONGEST_FIGHT = 600  # seconds
_LONGEST_REST = 900
_NAMED_RISK, _NAMED_SECONDS = 0.4, 70  # as measured at its own level, with hirelings
_FADING = 0.93  # of what earlier fights count for


def _threat(proto: MobProto) -> float:
    """In proportion to the harm that it does before it dies."""
    dice = proto.damage
    blow = dice.count * (dice.sides + 1) / 2 + dice.plus + proto.damroll
    knack = 1.5 if Act.SPEC in proto.acts else 1
    return _toughness(proto) * max(1, blow) * knack


def _toughness(proto: MobProto) -> int:
    return max(1, proto.hp) * (2 if Affect.SANCTUARY in proto.affects else 1)


def _is_guarded(proto: MobProto) -> bool:
    return proto.level >= GUARDED_FROM_LEVEL and is_named(proto) and is_modern()


class Fighter(Bot):
    flees = True
    # What fights have cost lately, as sums that fade.
    _threat, _harm, _toughness, _seconds = 100.0, 16.0, 40.0, 40.0

    def risk(self, proto: MobProto) -> float:
        """The share of its hit points that the bot expects such a mob to cost."""
        if _is_guarded(proto):
            return float(_NAMED_RISK * 1.5 ** (proto.level - self.me.level))
        return self._gap(proto) * _threat(proto) * self._harm / self._threat / self.me.max_hp

    def _gap(self, proto: MobProto) -> float:
        return float(1.06 ** (proto.level - self.me.level))

    def seconds_to_kill(self, proto: MobProto) -> float:
        if _is_guarded(proto):
            return _NAMED_SECONDS
        return _toughness(proto) * self._seconds / self._toughness

    def attack(self, mob: Character) -> None:
        proto, hurt, began, health = mob.proto, self.hurt, self.played, mob.health / 100
        try:
            if not self.me.foe:
                self.act_on_mob(self.autoplayer.opening(self.me, mob), mob)
                if mob.exists and not self.me.foe:  # a refusal or a miscast
                    self.act_on_mob("kill", mob)
            self.defend()
        finally:
            if not _is_guarded(proto):
                done = max(0.1, health - (mob.health / 100 if mob.exists else 0))
                self._threat = _FADING * self._threat + done * self._gap(proto) * _threat(proto)
                self._harm = _FADING * self._harm + self.hurt - hurt
                self._toughness = _FADING * self._toughness + done * _toughness(proto)
                self._seconds = _FADING * self._seconds + self.played - began

    def defend(self) -> bool:
        """See the fight out, and return whether there was one. `wimpy` does most of the fleeing."""
        me, began, fought = self.me, self.played, False
        while me.foe or me.hp <= 0 or me.effect("blind"):
            fought = True
            self.get_ready()
            if self.played - began > 2 * _LONGEST_FIGHT:
                raise Setback(f"cannot end a fight in {me.room_key}")
            if not me.foe:
                if me.hp <= 0 or me.effect("blind"):
                    self.wait_a_round()
            elif self.flees and (me.hp < self.player.wimpy or self.played - began > _LONGEST_FIGHT):
                self.do("flee")
            elif not ((line := self.autoplayer.next_move(me)) and self.do(line)):
                self.wait_a_round()
        return fought

    def raise_servant(self) -> None:
        me = self.me
        spell = next((name for _, name in _RAISINGS if _can_cast(me, name)), None)
        raised = sum(each.live.bond is Bond.RAISED for each in me.followers)
        if spell and raised < servant_limit(me.level) and any(map(is_corpse, me.room.items)):
            self.do(f"cast '{spell}' corpse")

    def ward(self) -> None:
        me = self.me
        for ward in _WARDS:
            if _can_cast(me, ward) and not me.effect(ward):
                self.do(f"cast '{ward}'")
        if knows(me, "envenom") and not me.effect("envenom") and me.worn(Slot.WIELDED):
            self.do("envenom")

    def prepare(self, risk: float) -> None:
        """Be fit for a fight that may cost this share of the hit points."""
        me = self.me
        if self.flees and (wimpy := int(me.max_hp * _WIMPY_SHARE)) > self.player.wimpy:
            self.do(f"wimpy {wimpy}")
        self.ward()
        for skill in ("bandage", "meditate"):
            if me.health < 75 and _is_ready(me, skill):
                self.do(skill)
        drained = me.base_mana > 100 and me.mana < me.max_mana * min(0.9, 0.3 + risk)
        if me.health < min(90, 45 + 100 * risk) or drained:
            self.recover()

    def recover(self) -> None:
        me, began = self.me, self.played
        while me.health < 90 or me.mana < 0.9 * me.max_mana or me.moves < 0.9 * me.max_moves:
            if self.played - began > _LONGEST_REST:
                raise Setback(f"cannot get any rest in {me.room_key}")
            if not self.defend():
                if me.position is not Position.SLEEPING:
                    self.do("sleep")
                self.wait_a_round()
        self.get_up()

    def get_up(self) -> None:
        began = self.played
        while self.me.position.below(Position.FIGHTING):
            if self.played - began > _LONGEST_REST:
                raise Setback(f"cannot get up in {self.me.room_key}")
            self.do("stand")
