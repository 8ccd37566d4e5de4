"""A tale's two transactions in the shared world, and what they keep: tries, runs and streaks."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct

from axefang.game.characters.rates import gold_rate
from axefang.game.characters.tallies import add_tally
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import Refusal, act, onlookers
from axefang.game.core.placement import pause
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.level_stats import purse
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename, owner_id
from axefang.game.post.parcels import owe, playing
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.game.private.runner import Run
from axefang.game.rooms.pathfinding import is_town
from axefang.game.services.fast_travel import objection_to_recall
from axefang.game.specials.answers import LONG_ROUNDS, rounds_of_warning
from axefang.game.tales.runs import new_tale_run
from axefang.game.tales.scene import WON

_SITTINGS = 2  # so a hang-up keeps the place once
_KEPT_DAYS = 14
_STREAK_GAP = 2  # days from one try to the next, which forgives a missed one
POINTS_A_PURSE, MOST_PURSES = 400, 5  # the prize, in the gold of mobs of the player's level
_SUGGESTED_FROM_LEVEL = 2


class Try(Struct, kw_only=True):
    """An owner's first of a day."""

    who: str
    name: str
    sittings: int = 1
    score: int = 0
    steps: int = 0
    won: bool = False
    is_over: bool = False


class _Streak(Struct):
    day: int = 0  # of the latest try
    length: int = 0


class Ticket(NamedTuple):
    key: str
    sitting: int  # 0 for practice
    run: Run
    purse: int


_TRIES = ArchiveTable("tale tries", Try)  # by date and owner
_RUNS = ArchiveTable("tale runs", Run)  # likewise
_STREAKS = ArchiveTable("tale streaks", _Streak)  # by owner


def _key(day: int, owner: str = "") -> str:
    return f"{date.fromordinal(day)} {owner}"


def tries_on(day: int) -> dict[str, Try]:
    """By owner, the best first. Of equal scores, the quicker is the better."""
    found = _TRIES.range(prefix=_key(day)).items()
    ranked = sorted(found, key=lambda each: (-each[1].score, each[1].steps))
    return {key.removeprefix(_key(day)): each for key, each in ranked}


def owner_of(character: Character) -> str:
    """Without a BBS user, the owner at its latest try within a week, since addresses change."""
    assert character.player
    if not character.player.owner:
        for key, each in _TRIES.range(start=_key(today() - 6), reverse=True).items():
            if each.who == identity(character):
                return key.partition(" ")[2]
    return owner_id(character)


def try_today(character: Character) -> Try | None:
    return _TRIES.get(_key(today(), owner_of(character)))


def streak_of(owner: str) -> int:
    streak = _STREAKS.get(owner) or _Streak()
    return streak.length if today() - streak.day <= _STREAK_GAP else 0


def run_by(name: str, day: int) -> tuple[Try, Run]:
    for owner, each in tries_on(day).items():
        if each.name.casefold() == name.casefold():
            if not each.is_over and day == today():
                raise Refusal(f"{each.name} has not finished yet.")
            if run := _RUNS.get(_key(day, owner)):
                return each, run
    raise Refusal(f"There is no run by that name for {date.fromordinal(day)}.")


def require_tales() -> None:
    if not world().settings.tales:
        raise Refusal("No tales are told on this board.")


def require_ready(actor: Character) -> None:
    require_tales()
    if not is_town(actor.room.area_proto):
        way = "" if objection_to_recall(actor) else " Try: recall"
        raise Refusal(f"Tales are told in a town, where there is someone to doubt them.{way}")
    if actor.foe or actor.position.below(Position.RESTING):
        raise Refusal("You must be awake, and out of any fight.")


def take_ticket(actor: Character) -> Ticket:
    """The actor waits, paused, until `resume`."""
    require_ready(actor)
    owner, held = owner_of(actor), try_today(actor)
    key = _key(today(), owner)
    run = new_tale_run(today(), rounds_of_warning(actor) == LONG_ROUNDS)
    if held is None:
        _prune()
        held = Try(who=identity(actor), name=actor.name)
        _extend_streak(owner)
    elif not held.is_over:
        other = playing(held.who)
        if other and other is not actor and other.live.paused_at is not None:
            raise Refusal(f"{held.name} is in the middle of your try.")
        kept = _RUNS.get(key) or run
        held.is_over = held.sittings >= _SITTINGS or not kept.is_replayable
        if not held.is_over:
            held.who, held.name, held.sittings = identity(actor), actor.name, held.sittings + 1
            run = kept
    _TRIES.put(key, held)
    act("{actor} {pull} up a stool, to hear the day's tale.", actor=actor, to=onlookers(actor))
    pause(actor)
    prize = 0 if actor.is_god else round(purse(actor.level) * gold_rate())
    return Ticket(key, 0 if held.is_over else held.sittings, run, prize)


def settle_try(ticket: Ticket, run: Run, score: int) -> None:
    """An unfinished run keeps its place the first time, and otherwise stands at its score."""
    held = _TRIES.get(ticket.key)
    if not held or held.is_over or held.sittings != ticket.sitting:
        return
    held.score, held.steps, held.won = score, run.steps, run.outcome == WON
    held.is_over = bool(run.outcome) or held.sittings >= _SITTINGS
    _TRIES.put(ticket.key, held)
    _RUNS.put(ticket.key, run)
    gold = min(MOST_PURSES * ticket.purse, ticket.purse * score // POINTS_A_PURSE)
    if held.is_over and gold:
        owe(held.who, gold)
    if held.is_over and (player := playing(held.who)):
        add_tally(player, "tales won" if held.won else "tales lost")


def _extend_streak(owner: str) -> None:
    streak = _STREAKS.get(owner) or _Streak()
    if is_new_day(streak.day):
        _STREAKS.put(owner, _Streak(today(), streak_of(owner) + 1))


def _prune() -> None:
    """Also what a wrong clock left in the future."""
    first, end = _key(today() - _KEPT_DAYS + 1), _key(today() + _KEPT_DAYS)
    for key in _TRIES.range(stop=first) | _TRIES.range(start=end):
        _TRIES.remove(key)
        _RUNS.remove(key)
    for owner, streak in _STREAKS.all().items():
        if today() - streak.day > _KEPT_DAYS:
            _STREAKS.remove(owner)


@suggests
def _suggest_tale(character: Character) -> Suggestion | None:
    if not world().settings.tales or character.level < _SUGGESTED_FROM_LEVEL:
        return None
    if held := try_today(character):
        is_kept = not held.is_over and held.sittings < _SITTINGS
        return (
            Suggestion("tale", "Finish today's tale. Your place is kept.", 5) if is_kept else None
        )
    if (best := next(iter(tries_on(today()).values()), None)) and best.score:
        return Suggestion("tale", f"Beat {best.name}'s {best.score:,} in today's tale.", 2)
    return Suggestion("tale", "Play the day's tall tale, in any town.")


def _rename(character: Character, name: str) -> None:
    for key, each in _TRIES.all().items():
        if each.who == identity(character):
            each.name = name
            _TRIES.put(key, each)


# A deleted character's try stays used, or its owner could have another.
@on_delete.listen
def _forget(character: Character) -> None:
    _rename(character, "somebody")


@on_rename.listen
def _follow_rename(character: Character, old_name: str) -> None:
    _rename(character, character.name)
