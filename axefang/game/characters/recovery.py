"""What each tick does to a character: healing, hunger, thirst, poison and enchanted sleep."""

from axefang.game.core import hooks
from axefang.game.core.clock import (
    HOUR_ROUNDS,
    STIR_ROUNDS,
    after,
    game_hours,
    hour_seconds,
    seconds_left,
)
from axefang.game.core.messages import act, hint, tell
from axefang.game.model.character import Bond, Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Affect, Position
from axefang.game.model.traits import gifts_of
from axefang.game.model.world import world
from axefang.text import Role

POISON_HARM = 2
NAG_HOURS = 8

# The share of hit points, mana or moves that one tick restores.
_RATES = {
    Position.SLEEPING: 0.11,
    Position.RESTING: 0.075,
    Position.SITTING: 0.05,
    Position.STANDING: 0.025,
    Position.FIGHTING: 0.0125,
}
# The same under modern rules, for players and their hirelings out of a fight.
_QUICK_RATES = {
    Position.SLEEPING: 0.40,
    Position.RESTING: 0.34,
    Position.SITTING: 0.25,
    Position.STANDING: 0.15,
}
_NEEDS = (
    ("food", "hungry", "Hunger slows healing. Buy food at a pub, then type: eat <food>"),
    ("drink", "thirsty", "Thirst slows healing. At a well, or with a full flask, type: drink"),
)


@hooks.tick.listen_at("recovery")
def _recover(body: Character, ticks: int) -> None:
    rate = _rate(body)
    healing = 2 * rate if gifts_of(body).regenerates else 0 if body.foe else rate
    body.hp = _refilled(body.hp, body.max_hp, healing, ticks)
    body.mana = _refilled(body.mana, body.max_mana, rate, ticks)
    body.moves = _refilled(body.moves, body.max_moves, 2 * rate, ticks)


def _rate(body: Character) -> float:
    if body.position.below(Position.SLEEPING):
        return 0
    rate = _RATES[Position.FIGHTING if body.foe else body.position]
    if _recovers_quickly(body):
        rate = _QUICK_RATES.get(body.position, rate)
    if body.player and not body.is_god and min(body.player.food, body.player.drink) <= 0:
        rate /= 2
    return rate / 4 if body.has(Affect.POISON) else rate


def _recovers_quickly(body: Character) -> bool:
    """Not while a servant or its master fights on, or standing by would be a way to heal."""
    if not (body.player or body.live.bond is Bond.HIRED) or body.foe or not is_modern():
        return False
    return not any(each.foe and each.master is body.master for each in body.room.people)


@hooks.entered.listen_at("recovery")
def _recover_while_away(player: Character) -> None:
    """At the standing rate, so that logging out is never quicker than resting."""
    assert player.player
    if not (player.player.last_played and is_modern()):
        return
    away = max(0, world().now - player.player.last_played)
    ticks = int(away / (STIR_ROUNDS * world().settings.round_seconds))
    share = _QUICK_RATES[Position.STANDING] * ticks
    for body in (player, *player.followers):
        body.hp = min(body.max_hp, body.hp + int(share * body.max_hp))
        body.mana = min(body.max_mana, body.mana + int(share * body.max_mana))
        body.moves = min(body.max_moves, body.moves + int(2 * share * body.max_moves))


def _refilled(pool: int, most: int, rate: float, ticks: int) -> int:
    """Counting from the start of time lets fractions of a point add up, with nothing stored."""
    beat = int(world().now / (STIR_ROUNDS * world().settings.round_seconds) + 1e-4)
    return min(most, pool + int(most * rate * beat) - int(most * rate * (beat - ticks)))


@hooks.hour.listen
def _grow_hungry(body: Character) -> None:
    if not (player := body.player) or body.is_god:
        return
    for need, feeling, advice in _NEEDS:
        before = getattr(player, need)
        setattr(player, need, max(0, before - 1))
        if before == 1 or (before <= 0 and game_hours() % NAG_HOURS == 0):
            tell(body, f"You are {feeling}.", role=Role.WARNING)
        if before <= 1:
            hint(body, feeling, advice)
    if player.drunk == 1:
        tell(body, "You are sober again.")
    player.drunk = max(0, player.drunk - 1)


@hooks.hour.listen_at("poison")
def _suffer_poison(body: Character) -> None:
    # Not through `wound`: it cannot kill, and no protection reduces it.
    if body.has(Affect.POISON) and not body.is_god and body.hp > 1:
        body.hp = max(1, body.hp - POISON_HARM)
        act("{actor} {shiver} with poison.", actor=body, role=Role.HURT)


@hooks.tick.listen_at("sleep")
def _drowse(body: Character, ticks: int) -> None:
    marks = body.live.marks
    if body.has(Affect.SLEEP) and not body.is_god:
        marks["lulled"] = 1
        if body.awake and not body.foe and not seconds_left(body, "roused", hour_seconds()):
            act("{actor} {sink} into an enchanted sleep.", actor=body, role=Role.MAGIC)
            body.position = Position.SLEEPING
    elif marks.pop("lulled", 0) and not body.player and body.position is Position.SLEEPING:
        body.position = body.proto.position


def rouse(sleeper: Character) -> bool:
    """Whether it can be woken. A player put to sleep by gear gets an hour to take it off."""
    if not sleeper.has(Affect.SLEEP) or sleeper.is_god:
        return True
    if not sleeper.player or any(Affect.SLEEP in each.affects for each in sleeper.effects):
        return False
    sleeper.cooldowns["roused"] = after(HOUR_ROUNDS)
    for item in sleeper.equipment.values():
        if Affect.SLEEP in item.proto.affects:
            tell(sleeper, f"You will not stay awake long unless you remove {item.name}.")
    return True
