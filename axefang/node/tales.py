"""Playing the day's tale, and watching another's run of it."""

from contextlib import suppress

from axefang.files.tales import tale_parts
from axefang.game.core.clock import today
from axefang.game.core.messages import Refusal, act, onlookers, send, tell
from axefang.game.core.placement import resume
from axefang.game.model.character import Character
from axefang.game.private.runner import HERO_NODE, resumed
from axefang.game.tales import tries
from axefang.game.tales.plot import plot_for
from axefang.game.tales.runs import scene_for
from axefang.game.tales.scene import Tale
from axefang.game.tales.tables import day_view, verdict
from axefang.node import private
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, confirm
from axefang.text import Role, Span

_LESSON = (
    "Everyone plays the same tale today, as the same lent hero. Nothing of yours is at risk.",
    "Walk on, and press 1, 2 or 3 in each room. An embellished foe pays more, and hits harder.",
    "Wounds last: type swig to heal. In a fight, kick and then lunge, and read each move:",
    "  1 brace: wide, whole, nowhere",
    "  2 sidestep: straight, spot, overhead",
    "  3 interrupt: begins, slowly, breath",
)
_LESSONS = 3  # days of a streak, for which it is shown
_SPEED = 6  # of a replay, so that one takes about a minute


@dialog("tale")
def _play(visit: Visit, _: str) -> Dialog[None]:
    parts = tale_parts()
    with visit.hub.reading():
        is_first = tries.try_today(visit.actor) is None
        is_new = tries.streak_of(tries.owner_of(visit.actor)) < _LESSONS
    if is_first:
        yield from (Say(Span(line, Role.HINT)) for line in _LESSON if is_new)
        question = "This try counts, and takes five to eight minutes. Ready? (Y/n) "
        if not (yield from confirm(Span(question, Role.PROMPT), True)):
            return
    with visit.hub.transaction(save=True):
        actor = visit.actor
        assert actor.player
        ticket, aliases = tries.take_ticket(actor), dict(actor.player.aliases)
    tale = scene_for(parts, ticket.run)
    played = resumed(ticket.run, tale, aliases, bare=True)
    try:
        if not ticket.sitting:
            yield Say(Span("You have had today's try, so this is practice.", Role.HINT))
        elif ticket.sitting > 1:
            yield Say(Span("Your place was kept. It will not be a second time.", Role.HINT))
        if ticket.run.steps and not tale.is_fighting:
            played.enter("look")
            with played.showing():
                tale.recap()
        with suppress(private.Departed):
            yield from private.play(visit, played, "tale")
    finally:
        with visit.hub.transaction(save=True):
            tries.settle_try(ticket, played.run, tale.score)
            with suppress(Refusal):
                _come_back(visit.actor, ticket, tale)


def _come_back(actor: Character, ticket: tries.Ticket, tale: Tale) -> None:
    resume(actor)
    act("{actor} {get} up from the stool.", actor=actor, to=onlookers(actor))
    practice = "" if ticket.sitting else ", in practice"
    tell(actor, f"You scored {tale.score:,}{practice}. {verdict(tale.score)}", role=Role.VALUE)
    if ticket.sitting:
        send(actor, day_view(tale.plot.day, tries.owner_of(actor)))
    if ticket.sitting and tale.plot.day == today():
        _look_ahead(actor)


def _look_ahead(actor: Character) -> None:
    tell(actor, f"Tomorrow: {plot_for(tale_parts(), today() + 1).place.title}.")
    owner = tries.owner_of(actor)
    others = (it for who, it in tries.tries_on(today()).items() if who != owner)
    if best := next((each for each in others if each.is_over), None):
        line = Span(f"tale watch {best.name.casefold()}", Role.COMMAND)
        tell(actor, f"To see how {best.name} did it: ", line, role=Role.HINT)


@dialog("tale watch")
def _watch(visit: Visit, argument: str) -> Dialog[None]:
    parts, (day, _, name) = tale_parts(), argument.partition(" ")
    with visit.hub.reading():
        held, run = tries.run_by(name, int(day))
        summary = f"{held.name} scored {held.score:,}."
        if not run.is_replayable:
            raise Refusal(f"{summary} It was under release {run.release}, and cannot be shown.")
    with private.watching(visit):
        yield Say(Span(f"As {held.name} told it.", Role.VALUE))
        yield from private.watch(visit, run, scene_for(parts, run), HERO_NODE, _SPEED)
        yield Say(Span(summary, Role.VALUE))
