"""The first town's one seat: won by duel, and kept by beating a written claimant each week.

Who holds it follows from the stored record and the date, however long nobody has called.
"""

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import Refusal, hint, send, tell
from axefang.game.duels.ladder import Standing
from axefang.game.duels.rivals import RIVALS, Rival
from axefang.game.duels.tickets import TERMS, Ticket, on_settled
from axefang.game.gods.bans import ban_on
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.events import Message
from axefang.game.model.extras import Extra
from axefang.game.model.level_stats import purse
from axefang.game.model.restraints import on_mute
from axefang.game.model.world import world
from axefang.game.players.identity import identity, number_in, on_delete, on_rename, owner_id
from axefang.game.post import news
from axefang.game.post.notes import printable
from axefang.game.post.parcels import playing, report
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.text import Role, counted, styled

SEAT = "seat"  # the terms of its duels
TITLE = "Reeve"
LOWEST_LEVEL = 5
_TERM_DAYS = 7
_CLAIM_DAY = 3  # of a term, from which the claimant can be met
_STIPEND_PURSES = 3
_LONGEST_PROCLAMATION = 140

_HEARD = "proclamation heard"  # a mark, so that it is cried once a call


class Seat(Struct, frozen=True, kw_only=True):
    holder: str  # an identity
    name: str
    level: int
    owner: str = ""  # empty for a written holder
    since: int  # the day on which this term began
    paid_day: int = 0
    proclamation: str = ""

    @property
    def days_left(self) -> int:
        return min(_TERM_DAYS, self.since + _TERM_DAYS - today())

    @property
    def claimant(self) -> Rival | None:
        """Whom a player must beat to keep it."""
        return _match_for(self.level) if self.owner and today() - self.since >= _CLAIM_DAY else None

    @property
    def stipend(self) -> int:
        return _STIPEND_PURSES * purse(self.level)


class _Tried(Struct, frozen=True):
    day: int = 0


_TRIED = Extra("seat challenge", _Tried)
_SEATS = ArchiveTable("seat", Seat)


def is_open() -> bool:
    """Tools that run the rules for other ends, such as a playtest, load no rivals."""
    return world().settings.seat and world().settings.duels and bool(RIVALS)


def current_seat() -> Seat:
    """It writes nothing. A written holder gives way each term to the next weaker one."""
    if (seat := _SEATS.get(SEAT)) is None:
        return _seated(_claimants()[0], today())
    if seat.owner and ban_on(seat.name):
        return _seated(_match_for(seat.level), today())
    terms = max(0, today() - seat.since) // _TERM_DAYS
    if not terms:
        return seat
    place = _claimants().index(_match_for(seat.level)) - terms + bool(seat.owner)
    return _seated(_claimants()[max(0, place)], seat.since + terms * _TERM_DAYS)


def is_reeve(character: Character) -> bool:
    return is_open() and current_seat().holder == identity(character)


def _claimants() -> list[Rival]:
    fit = (each for each in RIVALS.values() if each.level >= LOWEST_LEVEL)
    return sorted(fit, key=lambda each: each.level)


def _match_for(level: int) -> Rival:
    """The strongest who is not above that level, or else the weakest."""
    claimants = _claimants()
    return next((each for each in reversed(claimants) if each.level <= level), claimants[0])


def _seated(rival: Rival, since: int) -> Seat:
    return Seat(holder=rival.identity, name=rival.name, level=rival.level, since=since)


def _settled() -> Seat:
    """The current seat, with any change since the last look stored and announced."""
    old, seat = _SEATS.get(SEAT), current_seat()
    if seat.since > today() + 1:  # the clock has been put back
        seat = replace(seat, since=today())
    if old and old != seat:
        _SEATS.put(SEAT, seat)
        if old.owner and old.holder != seat.holder:
            report(old.holder, SEAT, f"You did not defend the seat, and {seat.name} has it.")
            news.record(f"{seat.name} found the {TITLE}'s seat empty, and sat in it.")
    return seat


def opponent_for(challenger: Character) -> str:
    """The name of whoever must be beaten: the holder, or for the holder the claimant."""
    seat = _settled()
    if challenger.is_god:
        raise Refusal("The gods have seats of their own.")
    if challenger.level < LOWEST_LEVEL:
        raise Refusal(f"The seat is for level {LOWEST_LEVEL} and over.")
    if not is_new_day(_TRIED.get(challenger).day):
        raise Refusal("You have fought for the seat today. The clerk has gone home.")
    if seat.holder != identity(challenger):
        if seat.owner == owner_id(challenger):
            raise Refusal("The seat cannot pass within one household.")
        return seat.name
    if seat.claimant is None:
        raise Refusal("You are sitting in it, and nobody has lodged a claim yet.")
    return seat.claimant.name


def _take_try(challenger: Character, foe: Standing) -> None:
    if not is_open() or opponent_for(challenger) != foe.name:
        raise Refusal("The seat has changed hands. See: seat")
    _TRIED.set(challenger, _Tried(today()))


def _award(ticket: Ticket, won: bool) -> None:
    winner = playing(ticket.attacker)
    if not (ticket.terms == SEAT and won and winner and is_open()):
        return
    old = _settled()
    if old.holder == ticket.attacker:
        _SEATS.put(SEAT, replace(old, since=today()))
        news.record(f"{winner.name} kept the {TITLE}'s seat against {ticket.defender_name}.")
        tell(winner, f"The seat is yours for another {_TERM_DAYS} days.", role=Role.GOOD)
    elif old.holder != ticket.defender:
        tell(winner, f"While you fought, {old.name} sat down. See: seat", role=Role.WARNING)
    else:
        # No stipend until tomorrow, or passing the seat round would pay it many times.
        seat = Seat(holder=ticket.attacker, name=winner.name, level=winner.level, since=today())
        _SEATS.put(SEAT, replace(seat, owner=owner_id(winner), paid_day=today()))
        if old.owner:
            report(old.holder, SEAT, f"{winner.name} has taken the seat from you.")
        news.record(f"{winner.name} unseated {old.name}, and is {TITLE}. The chair was measured.")
        words = f"You are {TITLE}. The chair is nineteen inches wide. Try: proclaim <words>"
        tell(winner, words, role=Role.GOOD)


def proclaim(actor: Character, words: str) -> None:
    """No words withdraw it, which a god may do too."""
    seat = _settled()
    if seat.holder != identity(actor) and not (actor.is_god and not words):
        raise Refusal(f"Only the {TITLE} may, and that is {seat.name}. See: seat")
    if len(words := printable(words)) > _LONGEST_PROCLAMATION:
        raise Refusal(f"The crier has breath for {_LONGEST_PROCLAMATION} letters.")
    _SEATS.put(SEAT, replace(seat, proclamation=words))


def show_proclamation(listener: Character, seat: Seat) -> None:
    assert listener.player
    is_ignored = seat.name.casefold() in listener.player.ignoring
    if seat.proclamation and not is_ignored:
        words = f"By order of {seat.name}, {TITLE}: '{seat.proclamation}'"
        send(listener, Message(styled(words, role=Role.SHOUT), number_in(seat.holder)))


@hooks.looked.listen
def _cry(player: Character) -> None:
    if player.player and player.room_key == world().library.landmarks.start and is_open():
        player.live.marks[_HEARD] = 1
        show_proclamation(player, current_seat())


@hooks.arrived.listen
def _cry_once(player: Character) -> None:
    if _HEARD not in player.live.marks:
        _cry(player)


@hooks.entered.listen
def _attend_seat(player: Character) -> None:
    if not is_open():
        return
    seat = _settled()
    if seat.holder == identity(player) and not player.is_god and is_new_day(seat.paid_day):
        seat = replace(seat, paid_day=today(), level=player.level, owner=owner_id(player))
        _SEATS.put(SEAT, seat)
        player.gold += seat.stipend
        tell(player, f"You draw the {TITLE}'s stipend, {seat.stipend:,} gold.", role=Role.GOLD)
    if seat.proclamation:
        _cry_once(player)


@hooks.leaving.listen
def _check_holder(player: Character) -> None:
    if player.is_god:
        _vacate(player)


@hooks.levelled.listen
def _mention_seat(player: Character) -> None:
    if player.is_god:
        _vacate(player)
    elif player.level == LOWEST_LEVEL + 2 and is_open():
        hint(player, SEAT, "The town has one seat, with a stipend, for whoever wins it. Try: seat")


@suggests
def _suggest_seat(character: Character) -> Suggestion | None:
    if character.level < LOWEST_LEVEL or not is_open():
        return None
    seat = current_seat()
    is_holder = seat.holder == identity(character)
    if is_holder and seat.claimant:
        days = counted(seat.days_left, "day")
        return Suggestion(SEAT, f"Beat {seat.claimant.name} within {days}, or lose the seat.", 9)
    if not is_holder and character.level >= seat.level and seat.owner != owner_id(character):
        return Suggestion(SEAT, f"Take the {TITLE}'s seat from {seat.name}.")
    return None


@on_delete.listen
def _vacate(character: Character) -> None:
    if (seat := _SEATS.get(SEAT)) and seat.holder == identity(character):
        _SEATS.remove(SEAT)


def _withdraw_proclamation(character: Character) -> None:
    if (seat := _SEATS.get(SEAT)) and seat.holder == identity(character):
        _SEATS.put(SEAT, replace(seat, proclamation=""))


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    if (seat := _SEATS.get(SEAT)) and seat.holder == identity(character):
        _SEATS.put(SEAT, replace(seat, name=character.name))


TERMS[SEAT] = _take_try
on_settled.append(_award)
on_mute.append(_withdraw_proclamation)
