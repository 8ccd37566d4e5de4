"""Fighting a duel, watching one again, and the ladder."""

from contextlib import suppress

from axefang.files.errors import FileError
from axefang.files.rivals import load_rivals
from axefang.game.core.messages import Refusal, act, onlookers, send, tell
from axefang.game.core.placement import resume
from axefang.game.duels import lists, records, tickets
from axefang.game.duels.ring import COPY_NODE, Ring
from axefang.game.duels.rivals import Rival, rival_named
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.players.identity import identity
from axefang.game.private.runner import HERO_NODE, PrivateWorld
from axefang.node import private
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, confirm
from axefang.text import Role, Span

_LESSON = (
    "Blows go on by themselves, and your skills and spells work. Read each move, and press:",
    "  1 brace: wide, whole, nowhere",
    "  2 sidestep: straight, spot, overhead",
    "  3 interrupt: begins, slowly, breath",
    "At an opening, pick a stroke. The guard that meets it repeats, so watch it:",
    "  1 swipe catches a sidestep",
    "  2 thrust catches an interrupt",
    "  3 heave catches a brace",
)
_LESSONS = 3  # duels before which it is shown


@dialog("ladder")
def _show_ladder(visit: Visit, _: str) -> Dialog[None]:
    load_rivals()
    with visit.hub.reading():
        view = lists.ladder_view(visit.actor)
    visit.hub.mailbox.events.insert(0, view)
    yield from ()


@dialog("duel")
def _challenge(visit: Visit, name: str) -> Dialog[None]:
    load_rivals()
    if name:
        yield from fight(visit, name)
    else:
        with visit.hub.transaction():
            send(visit.actor, lists.fights_view(visit.actor))


def fight(visit: Visit, name: str, terms: str = tickets.LADDER) -> Dialog[None]:
    """A whole duel. Other `terms` are those of `tickets.TERMS`."""
    load_rivals()
    with visit.hub.reading():
        tickets._require_fair(visit.actor, _foe_named(visit, name), terms)  # before the lesson
        fought = sum(each.is_attacker for each in records.records_of(identity(visit.actor)))
    if fought < _LESSONS:
        yield from (Say(Span(line, Role.HINT)) for line in _LESSON)
    if not fought and not (yield from confirm(Span("Ready? (Y/n) ", Role.PROMPT), True)):
        return
    with visit.hub.transaction():
        actor = visit.actor
        assert actor.player
        ticket, run = tickets.take_ticket(actor, _foe_named(visit, name), terms)
        aliases = dict(actor.player.aliases)
    try:
        yield Say(Span(_stakes(ticket), Role.GOLD))
        with suppress(private.Departed):
            yield from private.play(visit, PrivateWorld(run, Ring(run.setup), aliases))
    finally:
        with visit.hub.transaction():
            result = tickets.settle_duel(ticket, run)
            with suppress(Refusal):
                resume(actor := visit.actor)
                tell(actor, result, role=Role.VALUE)
                act("{actor} {climb} out of the ring.", actor=actor, to=onlookers(actor))


def _stakes(ticket: tickets.Ticket) -> str:
    if ticket.stake:
        return f"The Scorer holds {ticket.stake:,} gold from each side."
    if ticket.is_friendly:
        return "This one is for practice: nothing is won or lost."
    return "There is no purse." if ticket.terms == tickets.LADDER else f"For the {ticket.terms}."


def _foe_named(visit: Visit, name: str) -> Character | SavedCharacter | Rival:
    """A player's name comes first: a written rival can still be had by its whole name."""
    if name.casefold() in ("me", "self", "myself"):
        return visit.actor
    if entry := visit.hub.roster.find(name):
        try:
            return realm().player(entry.name) or visit.hub.roster.load(entry).saved
        except FileError:
            raise Refusal(f"The Scorer cannot find {entry.name}. Tell the sysop.") from None
    if rival := rival_named(name):
        return rival
    raise Refusal("There is nobody of that name. Give it in full, or for a list type: duel")


@dialog("duel watch")
def _watch(visit: Visit, number: str) -> Dialog[None]:
    with visit.hub.reading():
        kept = records.records_of(identity(visit.actor))
        if not 1 <= int(number) <= len(kept):
            raise Refusal("The Scorer has no such duel of yours. Try: duel log")
        record = kept[int(number) - 1]
        summary, run = records.summary(record.result, record.is_attacker), record.result.run
        if run is None:
            raise Refusal(f"{summary} The challenger's line dropped, and the slate is blank.")
        if not run.is_replayable:
            raise Refusal(
                f"{summary} It was fought under release {run.release}, and cannot be shown."
            )
    with private.watching(visit):
        node = HERO_NODE if record.is_attacker else COPY_NODE
        yield from private.watch(visit, run, Ring(run.setup), node)
        yield Say(summary if run.outcome else f"The challenger left early. {summary}")
