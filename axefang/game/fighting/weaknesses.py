"""The kinds of damage that a mob takes more or less of."""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.messages import act, hint
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Attack, DamageKind
from axefang.text import Role

_WEAK_TIMES = 1.3
_RESISTS_TIMES = 0.7
_DERIVED_FROM_LEVEL = 3

_EDGE, _POINT, _BLUNT, _FIRE, _FROST, _LIGHTNING, _HOLY, _SHADOW = DamageKind

ATTACK_KINDS = {
    **dict.fromkeys((Attack.SLASH, Attack.CLAW, Attack.WHIP), _EDGE),
    **dict.fromkeys((Attack.PIERCE, Attack.BITE, Attack.STING), _POINT),
    **dict.fromkeys((Attack.HIT, Attack.BLUDGEON, Attack.CRUSH), _BLUNT),
}


class _Words(NamedTuple):
    noun: str
    weak: str
    resists: str


# fmt: off
_WORDS = {
    _EDGE: _Words("the edge", "{target:he} would part easily under an edge.",
        "An edge would only skid off {target:him}."),
    _POINT: _Words("the point", "There are gaps in {target:him} that a point would find.",
        "A point would find little in {target:him} that matters."),
    _BLUNT: _Words("blunt force", "Something blunt would crack {target:him}.",
        "Anything blunt would bounce."),
    _FIRE: _Words("fire", "{target:he} would take fire nicely.",
        "Fire would only warm {target:him}."),
    _FROST: _Words("frost", "{target:he} would not last a frost.",
        "{target:he} has wintered in worse than your frost."),
    _LIGHTNING: _Words("lightning", "{target:he} would draw lightning.",
        "Lightning would go round {target:him}."),
    _HOLY: _Words("holy force", "{target:he} could not face anything holy.",
        "Nothing holy has a quarrel with {target:him}."),
    _SHADOW: _Words("shadow", "{target:he} has plenty of life for shadow to take.",
        "Shadow would get nothing out of {target:him}."),
}
# fmt: on


def _behaves(*names: str) -> Callable[[MobProto], bool]:
    return lambda proto: any(name in proto.behaviours for name in names)


def _attacks(*attacks: Attack) -> Callable[[MobProto], bool]:
    return lambda proto: proto.attack in attacks


# The first row that fits gives the weakness and the resistance.
_DERIVED: tuple[tuple[Callable[[MobProto], bool], DamageKind, DamageKind | None], ...] = (
    (_behaves("fire_breath"), _FROST, _FIRE),
    (_behaves("frost_breath"), _FIRE, _FROST),
    (_behaves("lightning_breath"), _POINT, _LIGHTNING),
    (_behaves("drain_life", "necromancer"), _HOLY, _SHADOW),
    (_behaves("priest", "healer"), _SHADOW, _HOLY),
    (_behaves("regenerate"), _FIRE, _POINT),
    (_behaves("mage"), _EDGE, _LIGHTNING),
    (lambda proto: proto.ac <= 85 - 6 * proto.level, _BLUNT, _EDGE),
    (lambda proto: proto.alignment <= -600, _HOLY, None),
    (lambda proto: proto.alignment >= 600, _SHADOW, None),
    (_attacks(Attack.CRUSH), _POINT, _BLUNT),
    (_attacks(Attack.WHIP), _EDGE, _BLUNT),
    (_attacks(Attack.STING), _FROST, _POINT),
    (_attacks(Attack.CLAW), _FIRE, _FROST),
    (_attacks(Attack.BITE), _BLUNT, None),
    (_attacks(Attack.SLASH, Attack.PIERCE), _LIGHTNING, None),
    (_attacks(Attack.BLUDGEON), _POINT, None),
)
_NONE: frozenset[DamageKind] = frozenset()


def weak_and_resists(proto: MobProto) -> tuple[frozenset[DamageKind], frozenset[DamageKind]]:
    """A kind that a builder lists in both fields is in neither."""
    if proto.weak or proto.resists:
        return proto.weak - proto.resists, proto.resists - proto.weak
    for fits, weak, resists in _DERIVED if proto.level >= _DERIVED_FROM_LEVEL else ():
        if fits(proto):
            return frozenset({weak}), frozenset({resists}) if resists else _NONE
    return _NONE, _NONE


def clues(mob: Character) -> list[str]:
    """Templates of `{target}`, for `sizeup`."""
    if mob.player or not is_modern():
        return []
    weak, resists = weak_and_resists(mob.proto)
    found = [words.weak for kind, words in _WORDS.items() if kind in weak]
    return found + [words.resists for kind, words in _WORDS.items() if kind in resists]


@hooks.harming.listen
def _weigh_kind(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if victim.master.player or damage.kind not in _WORDS or not is_modern():
        return
    kind = DamageKind(damage.kind)
    weak, resists = weak_and_resists(victim.proto)
    if kind not in weak and kind not in resists:
        return
    damage.amount *= _WEAK_TIMES if kind in weak else _RESISTS_TIMES
    if not (attacker and attacker.player) or damage.amount >= victim.hp:
        return
    if (mark := f"{kind} shown to {attacker.id}") not in victim.live.marks:
        victim.live.marks[mark] = 1
        verb, role = (
            ("{suffer} badly from", Role.GOOD) if kind in weak else ("{make} light of", Role.DIM)
        )
        template = "{actor} " + verb + " {noun}."
        act(template, actor=victim, noun=_WORDS[kind].noun, to=[attacker], role=role)
        hint(attacker, "weakness", "To learn what hurts a foe most, type: sizeup <foe>")
