"""A foe far below a player's level dies in a few blows."""

from axefang.game.core import hooks
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern, is_named

_LEAST_GAP = 6  # levels, at which a hit takes at least a third of its hit points
_ONE_BLOW_GAP = 10

_LEAST_SHARE = 1 / 3
_SURE = 20  # to hit
_OVERKILL = 6  # so that it does not lie stunned for a round


def _share(attacker: Character | None, victim: Character) -> float:
    """The least part of the victim's hit points that a hit takes."""
    if not (attacker and attacker.player) or attacker.is_god or victim.master.player:
        return 0
    gap = attacker.level - victim.level
    if gap < _LEAST_GAP or not is_modern() or is_named(victim.proto):
        return 0
    return min(
        1, _LEAST_SHARE + (1 - _LEAST_SHARE) * (gap - _LEAST_GAP) / (_ONE_BLOW_GAP - _LEAST_GAP)
    )


@hooks.swinging.listen
def _aim_surely(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    if _share(attacker, victim):
        blow.to_hit += _SURE


@hooks.harming.listen_at("outclassed")
def _overwhelm(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if share := _share(attacker, victim):
        damage.amount = max(damage.amount, share * victim.max_hp + 0.5)
        if damage.amount >= victim.hp - 0.5:
            damage.amount = max(damage.amount, victim.hp + _OVERKILL)
