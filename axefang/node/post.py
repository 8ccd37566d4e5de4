"""Writing letters and notices, and the mail commands that need the roster."""

from axefang.files.errors import FileError
from axefang.game.core.messages import Refusal, send
from axefang.game.core.speech import log_chat
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.post.boards import pin, require_space
from axefang.game.post.enclosures import send_parcel
from axefang.game.post.fame import fame_views
from axefang.game.post.honours import honour_views
from axefang.game.post.mail import deliver, require_deliverable
from axefang.game.post.news import book
from axefang.game.post.notes import MOST_LINES, address_of, fits
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, ask, confirm
from axefang.text import Role, Span

_ENDINGS = (".", "/s", "@")  # what other editors have taught callers to finish with


@dialog("mail")
def write_letter(visit: Visit, argument: str) -> Dialog[None]:
    name, _, words = argument.partition(" ")
    yield from _send_letter(visit, name.rstrip(",:"), "", words)


@dialog("mail reply")
def answer_letter(visit: Visit, argument: str) -> Dialog[None]:
    name, address, *words = argument.split(" ")
    yield from _send_letter(visit, name, address, " ".join(words))


@dialog("parcel")
def write_parcel(visit: Visit, argument: str) -> Dialog[None]:
    name, _, order = argument.partition(" ")
    with visit.hub.transaction():
        send_parcel(visit.actor, _receiver(visit, name.rstrip(",:"), ""), order)
    yield from ()


@dialog("post")
def write_notice(visit: Visit, board: str) -> Dialog[None]:
    with visit.hub.reading():
        require_space(visit.actor, board)
    lines = yield from _compose(visit, f"A notice for the {board} board.", "Pin it up?")
    with visit.hub.transaction():
        pin(visit.actor, board, lines)
        log_chat(visit.actor, f"post {board} {' / '.join(lines)}")


@dialog("fame")
def show_fame(visit: Visit, _: str) -> Dialog[None]:
    with visit.hub.transaction():
        for view in fame_views(visit.hub.roster.fame(), book()) + honour_views(seasons=1):
            send(visit.actor, view)
    yield from ()


def _send_letter(visit: Visit, name: str, address: str, words: str) -> Dialog[None]:
    lines = [words]
    if not words:
        with visit.hub.transaction():
            receiver = _receiver(visit, name, address)
            require_deliverable(visit.actor, receiver)
            name, address = receiver.name, address_of(receiver)
        lines = yield from _compose(visit, f"A letter to {name}.", "Send it?")
    with visit.hub.transaction():
        deliver(visit.actor, _receiver(visit, name, address), lines)


def _receiver(visit: Visit, name: str, address: str) -> Character:
    """An address matches only its original character, never a later one of that name."""
    entry = visit.hub.roster.find(name)
    if address and not (entry and entry.address == address):
        raise Refusal(f"The {name} you mean is no more.")
    if not entry:
        raise Refusal("There is no character of that name. A letter needs the name in full.")
    try:
        return realm().player(name) or visit.hub.roster.load(entry).saved.character
    except FileError:
        raise Refusal(f"The post cannot reach {entry.name}. Tell the sysop.") from None


def _compose(visit: Visit, what: str, question: str) -> Dialog[list[str]]:
    if _is_fighting(visit):
        raise Refusal("Not in the middle of a fight!")
    yield Say(Span(f"{what} Up to {MOST_LINES} lines; an empty one ends it.", Role.HINT))
    lines: list[str] = []
    # Lines past the limit are still read here, or the rest of a paste would run as commands.
    while line := (yield from ask(Span(f"{len(lines) + 1:>2}> ", Role.PROMPT))):
        if line.casefold() in _ENDINGS:
            break
        if fits([*lines, line]):
            lines.append(line)
        else:
            yield Say(Span("There is no room for that line. An empty one ends it.", Role.WARNING))
        if _is_fighting(visit):
            yield Say(Span("You are under attack! Press Enter to stop writing.", Role.WARNING))
    if lines and (yield from confirm(Span(f"{question} [Y/n] ", Role.PROMPT), default=True)):
        return lines
    raise Refusal("You think better of it.")


def _is_fighting(visit: Visit) -> bool:
    with visit.hub.reading():
        return visit.actor.foe is not None
