"""A named foe is too much talked about to fall to blows alone: it takes openings."""

from axefang.game.characters.cooldowns import is_running
from axefang.game.characters.effects import cure
from axefang.game.core import hooks
from axefang.game.core.clock import after, next_beat
from axefang.game.core.messages import act, hint
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Affect, Position
from axefang.game.model.world import world
from axefang.game.specials.size import grow, growth_of

GUARDED_FROM_LEVEL = 5
ALLOWANCE = 0.02  # of its hit points, that a player's side can take off in a round unhindered
BEYOND = 0.2  # the share that gets through of what is over the allowance
_OPENING_ALLOWANCE = 3  # times the usual
_OPENING_DAMAGE = 1.5
_PER_LEVEL = 1.15  # for each level that the player has over it
_PER_LEVEL_BELOW = 1.25  # and against the player, for each that it has over the player
OUTGROWN = 7  # levels, at which a foe has no guard and makes no special moves
_RECOVERY = 0.1  # of its hit points, for each tick at peace

PHASE = "phase"  # marks
SLOWED = "slowed to"  # per cent of the usual pace, for a player who has the longer warning
STAMINA = "stamina"  # per cent of the usual length of a fight with it
_SPENT, _ROUND, _OPEN = "guard spent", "guard round", "open"


def is_guarded(mob: Character) -> bool:
    is_wild = not mob.player and not mob.live.bond
    return is_wild and mob.level >= GUARDED_FROM_LEVEL and is_named(mob.proto) and is_modern()


def advantage(player: Character, mob: Character) -> float:
    lead = min(OUTGROWN, player.power - mob.level)
    if lead <= -OUTGROWN:
        return 0  # or a healer would wear it down in the end
    return float((_PER_LEVEL if lead > 0 else _PER_LEVEL_BELOW) ** lead)


def stamina(mob: Character) -> float:
    """What divides all harm to it, counter-blows included."""
    return mob.live.marks.get(STAMINA, 100) / 100


def lay_open(mob: Character) -> None:
    """For the next round, it takes more harm."""
    mob.cooldowns[_OPEN] = after(1.5)


@hooks.harming.listen
def _through_an_opening(mob: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if damage.kind != "counter" and is_running(mob, _OPEN, 2):
        damage.amount *= _OPENING_DAMAGE


@hooks.harming.listen_at("named")
def _guard(mob: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    player = attacker.master if attacker else None
    if not (player and player.player and is_guarded(mob)) or damage.kind == "counter":
        return
    if player.is_god or player.power - mob.level >= OUTGROWN:
        return
    marks, beat = mob.live.marks, round(next_beat() / world().settings.round_seconds)
    if marks.get(_ROUND) != beat:
        marks[_ROUND], marks[_SPENT] = beat, 0
    sides = max(1, sum(1 for each in mob.room.people if each.player and each.foe is mob))
    allowance = ALLOWANCE * mob.max_hp * advantage(player, mob) * sides
    allowance *= _OPENING_ALLOWANCE if is_running(mob, _OPEN, 2) else 1
    within = max(0, min(damage.amount, allowance - marks[_SPENT]))
    marks[_SPENT] += round(damage.amount)
    if within < damage.amount:
        hint(player, "named foe", "Blows alone do little to a foe with a name. Answer its moves.")
    beyond = (damage.amount - within) * BEYOND * min(1, advantage(player, mob))
    damage.amount = _rounded((within + beyond) * marks.get(SLOWED, 100) / 100 / stamina(mob))


def _rounded(amount: float) -> int:
    """By chance, so that many small blows do not each count as a whole point."""
    return int(amount + world().dice.random())


@hooks.fight_turn.listen_at("effects")
def _shake_off(mob: Character) -> None:
    numbing = [each for each in (Affect.SLEEP, Affect.PARALYSIS) if mob.has(each)]
    if numbing and is_guarded(mob) and all([cure(mob, each) for each in numbing]):  # noqa: C419
        mob.position = Position.STANDING
        act("{actor} {shake} it off. Worse has been said of {actor:him}.", actor=mob)


@hooks.tick.listen
def _recover(mob: Character, ticks: int) -> None:
    """Or it could be worn down by fleeing from each move."""
    marks = mob.live.marks
    if mob.player or mob.foe or (mob.hp >= mob.max_hp and PHASE not in marks):
        return
    if is_named(mob.proto) and is_modern() and not mob.live.bond:
        mob.hp = min(mob.max_hp, mob.hp + max(1, round(_RECOVERY * mob.max_hp * ticks)))
        if mob.hp >= mob.max_hp:
            marks.pop(PHASE, None)
            grow(mob, -growth_of(mob))
