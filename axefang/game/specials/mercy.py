"""No player dies of wounds without a warning, and time to act on it."""

from axefang.game.characters.cooldowns import is_running
from axefang.game.core import hooks
from axefang.game.core.clock import after
from axefang.game.core.messages import tell
from axefang.game.fighting.death import LINE_DROPPED
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.world import world
from axefang.game.specials.answers import LONG_ROUNDS, rounds_of_warning
from axefang.text import Role, Span

_DANGER = 25  # per cent of health
_RECOVERED = 50
_STANDS_ROUNDS = 20  # for which a warning holds, or healing would make a player immortal
SPARRING = "sparring"  # the mark of a player whose fight cannot kill

_SPARED, _STANDS = "spared", "warning stands"  # cooldowns
_WARNED = "warned of death"  # a mark


@hooks.engaged.listen
def _forget_warning(fighter: Character) -> None:
    if fighter.health >= _DANGER and not is_running(fighter, _SPARED, LONG_ROUNDS):
        fighter.live.marks.pop(_WARNED, None)


@hooks.harming.listen_at("mercy")
def _spare(player: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    marks = player.live.marks
    if not player.player or LINE_DROPPED in marks or SPARRING in marks or not is_modern():
        return
    if player.health >= _RECOVERED and not is_running(player, _STANDS, _STANDS_ROUNDS):
        marks.pop(_WARNED, None)
    if _WARNED not in marks and 100 * (player.hp - damage.amount) < _DANGER * player.max_hp:
        marks[_WARNED] = 1
        player.cooldowns[_SPARED] = after(rounds_of_warning(player) - 0.5)
        player.cooldowns[_STANDS] = after(_STANDS_ROUNDS)
        world().deferred.append(lambda: _tell_of_danger(player))
    if is_running(player, _SPARED, LONG_ROUNDS):
        damage.amount = min(damage.amount, player.hp - 1)


def _tell_of_danger(player: Character) -> None:
    advice = (" Heal, or type: ", Span("flee", Role.COMMAND)) if player.foe else ()
    tell(player, "Much more of this will kill you.", *advice, role=Role.WARNING)


@hooks.slain.listen
def _start_over(victim: Character, killer: Character) -> None:
    victim.live.marks.pop(_WARNED, None)
