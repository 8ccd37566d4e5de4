"""A duel's two transactions in the shared world: taking the ticket, and settling it once."""

from collections.abc import Callable

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal, act, onlookers
from axefang.game.core.placement import pause
from axefang.game.duels import ladder, records
from axefang.game.duels.ladder import Standing
from axefang.game.duels.rivals import Rival, body_of
from axefang.game.duels.setup import WON, setup_for
from axefang.game.gods.bans import bans_in_force
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.level_stats import purse
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete
from axefang.game.players.login import snapshot
from axefang.game.post.parcels import Happening, _keep_for_next_call, owe, playing, report
from axefang.game.private.runner import Run, new_run
from axefang.game.rooms.pathfinding import is_town

DUELS_A_DAY = 3
LEVELS_DOWN = 3
_MOST_REVENGES = 5
STAKE_PURSES = 5  # the cap on each side's stake, in the gold of mobs of the lower level
_STAKE_SHARE = 10  # and it is at most one part in this many of what either carries

LADDER = "ladder"

_SHIELDED = "{} is shielded until their next call, or for three days."


class Ticket(Struct, kw_only=True):
    attacker: str  # identities
    defender: str
    attacker_name: str
    defender_name: str
    seed: int  # tells it from the attacker's other duels
    terms: str = LADDER
    stake: int = 0  # held from each side
    is_friendly: bool = False  # practice: nothing may be won
    is_rated: bool = False
    is_revenge: bool = False
    is_ignored: bool = False


# Another package's duels, by name. Each function gets the attacker and the defender's standing in
# the ticket's transaction, and may raise `Refusal`. Only the limit on defences applies.
TERMS: dict[str, Callable[[Character, Standing], None]] = {}
# Called once for each ticket, with whether the attacker won. Either side may be away.
on_settled: list[Callable[[Ticket, bool], None]] = []


class _Rations(Struct):
    day: int = 0
    used: dict[str, int] = {}  # by owner


_TICKETS = ArchiveTable("duel tickets", Ticket)
_RATIONS = ArchiveTable("duel rations", _Rations)


def require_duels(actor: Character) -> None:
    if not world().settings.duels:
        raise Refusal("There is no duelling on this board.")
    if actor.level < ladder.LOWEST_LEVEL:
        raise Refusal(f"Duels are for level {ladder.LOWEST_LEVEL} and over.")


def standing_today(actor: Character) -> Standing:
    standing = ladder.current_standing(actor)
    if is_new_day(standing.day):
        standing.day, standing.met, standing.used = today(), [], 0
    return standing


def objection_to_duel(mine: Standing, theirs: Standing) -> str | None:
    """On the ladder, between two owners."""
    is_revenge = theirs.who in mine.revenges
    if theirs.recent_defences >= ladder.MOST_DEFENCES or (theirs.is_shielded and not is_revenge):
        return _SHIELDED.format(theirs.name)
    if is_revenge:
        return None
    if theirs.level < mine.level - LEVELS_DOWN:
        return (
            f"{theirs.name} is more than {LEVELS_DOWN} levels below you. It would be talked about."
        )
    if theirs.who in mine.met:
        return f"You have fought {theirs.name} today already."
    if mine.used >= DUELS_A_DAY:
        return f"You have had your {DUELS_A_DAY} duels for today."
    return None


def take_ticket(
    actor: Character, foe: Character | SavedCharacter | Rival, terms: str = LADDER
) -> tuple[Ticket, Run]:
    """The foe is in play, on file or written. The actor waits, paused, until `resume`."""
    _forfeit(identity(actor))
    _require_fair(actor, foe, terms)
    if isinstance(foe, Rival):
        defender, theirs, body = None, ladder.written_standing(foe), body_of(foe)
    else:
        defender = foe if isinstance(foe, Character) else foe.character
        theirs = ladder.current_standing(defender)
        body = snapshot(foe) if isinstance(foe, Character) else foe
    mine = standing_today(actor)
    run = new_run(setup_for(actor, body, foe if isinstance(foe, Rival) else None))
    ticket = Ticket(
        attacker=mine.who,
        defender=theirs.who,
        attacker_name=mine.name,
        defender_name=theirs.name,
        seed=run.seed,
        terms=terms,
        is_friendly=actor.is_god or mine.owner == theirs.owner,
        is_ignored=defender is not None and not heeds(defender, actor),
    )
    if terms != LADDER:
        if theirs.recent_defences >= ladder.MOST_DEFENCES:
            raise Refusal(_SHIELDED.format(theirs.name))
        TERMS[terms](actor, theirs)
        _count_defence(theirs)
    elif not ticket.is_friendly:
        _use_ration(ticket, mine, theirs)
        if defender and ticket.is_rated and not ticket.is_ignored:
            ticket.stake = _hold_stakes(actor, defender)
        if ticket.stake and isinstance(foe, SavedCharacter):
            world().departed.append(foe)  # which writes it back in this transaction
    if not ticket.is_friendly:
        ladder.keep(mine)
        ladder.keep(theirs)
    _TICKETS.put(mine.who, ticket)
    assert actor.player
    actor.player.hints_seen.add("duel")
    act("{actor} {step} over the rope, into the ring.", actor=actor, to=onlookers(actor))
    pause(actor)
    return ticket, run


def require_ready(actor: Character) -> None:
    require_duels(actor)
    if not is_town(actor.room.area_proto):
        raise Refusal("Duels are fought in a town, where there is someone to keep the score.")
    if actor.foe or actor.position is not Position.STANDING:
        raise Refusal("You must be on your feet, and out of any fight.")


def _require_fair(actor: Character, foe: Character | SavedCharacter | Rival, terms: str) -> None:
    """It changes nothing, so it can also be asked before there is a ticket."""
    require_ready(actor)
    if isinstance(foe, Rival):
        theirs = ladder.written_standing(foe)
    else:
        _require_eligible(actor, defender := foe if isinstance(foe, Character) else foe.character)
        theirs = ladder.current_standing(defender)
    mine = standing_today(actor)
    is_on_ladder = terms == LADDER and not actor.is_god and mine.owner != theirs.owner
    if is_on_ladder and (objection := objection_to_duel(mine, theirs)):
        raise Refusal(objection)


def _require_eligible(actor: Character, defender: Character) -> None:
    if defender.is_god:
        raise Refusal("The gods do not duel. They have people for that.")
    if defender.level < ladder.LOWEST_LEVEL:
        raise Refusal(
            f"{defender.name} is under level {ladder.LOWEST_LEVEL}, and cannot be duelled."
        )
    if any(ban.covers(defender) for ban in bans_in_force()):
        raise Refusal(f"{defender.name} has been struck from the lists.")


def _use_ration(ticket: Ticket, mine: Standing, theirs: Standing) -> None:
    ticket.is_revenge = mine.revenges.pop(theirs.who, None) is not None
    if not (ticket.is_revenge or _use_owners_ration(mine.owner)):
        ticket.is_friendly = True
        return
    ticket.is_rated = theirs.level >= mine.level - LEVELS_DOWN
    mine.used += not ticket.is_revenge
    mine.met.append(theirs.who)
    _count_defence(theirs)


def _use_owners_ration(owner: str) -> bool:
    """All of an owner's characters share one day's stakes, so that alts bring no more of them."""
    rations = _RATIONS.get("today") or _Rations()
    if is_new_day(rations.day):
        rations = _Rations(today())
    if (used := rations.used.get(owner, 0)) >= DUELS_A_DAY:
        return False
    rations.used[owner] = used + 1
    _RATIONS.put("today", rations)
    return True


def _count_defence(theirs: Standing) -> None:
    """As the duel starts, so that duels at the same time cannot pass the limit together."""
    theirs.beaten &= theirs.recent_defences > 0
    theirs.defences = theirs.recent_defences + 1
    theirs.shield_ends = world().now + ladder.SHIELD_SECONDS


def _hold_stakes(*sides: Character) -> int:
    stake = min(min(STAKE_PURSES * purse(it.level), it.gold // _STAKE_SHARE) for it in sides)
    for each in sides:
        each.gold -= stake
    return stake


def settle_duel(ticket: Ticket, run: Run | None) -> str:
    """A run that is missing or unfinished is a loss. Returns the attacker's result, in words."""
    if _TICKETS.get(ticket.attacker) != ticket:
        return "That duel has been entered as a loss."
    _TICKETS.remove(ticket.attacker)
    won = run is not None and run.outcome == WON
    points = 0 if ticket.is_friendly else _rate(ticket, won)
    winner, loser = (ticket.attacker, ticket.defender)[:: 1 if won else -1]
    if ticket.stake and (payee := next(filter(ladder.standing_of, (winner, loser)), None)):
        _pay(payee, 2 * ticket.stake)  # to the loser, if the winner has been deleted
    result = records.Result(
        ticket.attacker_name, ticket.defender_name, won, points, ticket.stake, world().now, run
    )
    records.add(ticket.attacker, result, is_attacker=True)
    if not (ticket.is_friendly or (run and run.outcome)):  # the attacker is not there to read it
        words = f"You left a duel. {records.summary(result, is_attacker=True)}"
        _keep_for_next_call(ticket.attacker, Happening("duel log", words))
    theirs = ladder.standing_of(ticket.defender)
    if theirs and not (theirs.is_written or ticket.is_friendly):
        records.add(ticket.defender, result, is_attacker=False)
        if not ticket.is_ignored:
            records.notify(ticket.defender, result, ticket.attacker in theirs.revenges)
    for listener in on_settled:
        listener(ticket, won)
    mine = ladder.standing_of(ticket.attacker)
    rating = f" You stand at {mine.rating}." if mine and ticket.is_rated else ""
    return records.summary(result, is_attacker=True) + rating


def _pay(who: str, gold: int) -> None:
    """The result names the purse, so one who is here needs no word from the carrier."""
    if player := playing(who):
        player.gold += gold
    else:
        owe(who, gold)


def _rate(ticket: Ticket, won: bool) -> int:
    mine, theirs = ladder.standing_of(ticket.attacker), ladder.standing_of(ticket.defender)
    if not (mine and theirs and ticket.terms == LADDER):
        return 0
    winner, loser = (mine, theirs) if won else (theirs, mine)
    points = ladder.points_for(winner, loser) if ticket.is_rated else 0
    winner.rating, winner.wins = winner.rating + points, winner.wins + ticket.is_rated
    loser.rating, loser.losses = loser.rating - points, loser.losses + ticket.is_rated
    theirs.beaten |= won and theirs.defences > 0
    if not ticket.is_revenge:
        revenges = theirs.revenges | {mine.who: mine.name}
        theirs.revenges = dict(list(revenges.items())[-_MOST_REVENGES:])
    ladder.keep(mine)
    ladder.keep(theirs)
    for other in [] if winner.is_written else ladder.passed_by(winner, points):
        if other.who != loser.who and other.owner != winner.owner:
            report(other.who, "ladder", f"{winner.name} passed you on the ladder.")
    return points


def _forfeit(who: str) -> None:
    if ticket := _TICKETS.get(who):
        settle_duel(ticket, None)


@hooks.leaving.listen
def _forfeit_on_leaving(player: Character) -> None:
    _forfeit(identity(player))


@hooks.entered.listen
def _forfeit_abandoned(player: Character) -> None:
    """Tickets outlast their calls after a power cut, or in a backup."""
    for who in _TICKETS.all():
        if who == identity(player) or not playing(who):
            _forfeit(who)


@on_delete.listen
def _forget(character: Character) -> None:
    _forfeit(who := identity(character))
    ladder.remove_standing(who)
    records.discard(who)
