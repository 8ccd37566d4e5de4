"""From the title screen to a character in the world."""

import logging
import time
from collections.abc import Callable, Iterator

from axefang._importing import import_quickly
from axefang.files.errors import FileError
from axefang.files.passwords import password_matches
from axefang.game.core._rule_modules import rule_modules
from axefang.game.core.messages import Refusal
from axefang.game.gods.bans import require_welcome_from
from axefang.game.players.creation import objection_to_name, proper
from axefang.node.character_list import ListedCharacter, listing, regulars_of
from axefang.node.display import _READER_VIEW, apply_choices
from axefang.node.newcomer import _require_admissible, create_character
from axefang.node.screens.art import show_file, show_title
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.share.roster import Entry
from axefang.term.dialog import Ask, Dialog, Say, Wait, ask, confirm
from axefang.text import Role, Span, styled

log = logging.getLogger(__name__)

TRIES = 3
READER = "reader"

_FOR_NEWCOMERS = b"New here? Type HELP NEWBIE. "  # in the stock MOTD, which every game has copied
_UNREADABLE = "That character's record cannot be read. Please tell the sysop, whose log says why."


def log_in(visit: Visit) -> Dialog[bool]:
    """Whether the caller is now playing.

    Only a pick from the list can skip the password. A typed name always asks for it, so that a
    password typed ahead out of habit is never run as a command.
    """
    try:
        with visit.hub.reading():
            require_welcome_from(visit.caller.address)
    except Refusal as ban:
        log.info("Refused %s, which is banned", visit.caller.address)
        yield Say(Span(str(ban), Role.WARNING))
        return False
    regulars = regulars_of(visit)
    picks = {each.key: each for each in regulars}
    hotkeys = {key: key for key in picks if not visit.hub.roster.has_name_starting(key)}
    yield from _greet(visit, regulars)
    visit.call.between_keys = _loading()
    misses, wants_reader = 0, False
    while misses < TRIES:
        typed = (yield Ask(Span("Name: ", Role.PROMPT), limit=40, hotkeys=hotkeys)).strip()
        from axefang.node._entering import enter_briefed, warm_up  # not before the first screen

        pick = picks.get(typed)
        name, vouched = (pick.name, _is_still_vouched(visit, pick)) if pick else (typed, False)
        try:
            if entry := visit.hub.roster.find(name):
                asking = _knows_password(visit, entry, typed in hotkeys, meanwhile=warm_up)
                if not (vouched or (yield from asking)):
                    misses += 1
                    continue
            elif name.casefold() == "quit":
                return False
            elif name.casefold() == READER:
                wants_reader = True
                apply_choices(visit, _READER_VIEW)
                yield Say("Screen-reader mode is on, and will be kept with your character.")
                continue
            elif picks and name.isdecimal():
                raise Refusal("That number is not on the list.")
            elif not (name and (yield from _is_created(visit, proper(name)))):
                continue
            needs_start = yield from enter_briefed(visit, name, vouched, wants_reader)
        except (Refusal, FileError) as problem:
            yield Say(Span(_for_caller(problem), Role.WARNING))
            continue
        yield Say()
        yield from show_file(visit.hub.game.motd, b"" if needs_start else _FOR_NEWCOMERS)
        return True
    yield Say("That makes three. If the password is lost, ask the sysop for a new one.")
    return False


def _loading() -> Iterator[object]:
    """A module at a time, so that keys are echoed meanwhile. Logging in loads what is left."""
    yield from map(import_quickly, [*rule_modules(), "axefang.node.play"])
    from axefang.node._entering import load_tables

    load_tables()


def _is_still_vouched(visit: Visit, pick: ListedCharacter) -> bool:
    with visit.hub.reading():
        return pick.vouched and not visit.is_in_doubt


def _for_caller(problem: Refusal | FileError) -> str:
    if isinstance(problem, Refusal):
        return str(problem)
    log.error("%s", problem)
    return _UNREADABLE


def _greet(visit: Visit, regulars: list[ListedCharacter]) -> Dialog[None]:
    latest = next(iter(regulars), None)
    choices = {"charset": latest.charset} if latest else {}
    if visit.caller.reader or (latest and latest.reader):
        choices |= _READER_VIEW
    if choices:
        apply_choices(visit, choices)
    yield from show_title(visit)
    if not visit.call.display.reader:
        yield Say(styled("For a screen reader, type: ", Span(READER, Role.COMMAND), role=Role.HINT))
    for line in listing(regulars, visit.call.display):
        yield Say(line)


def _is_created(visit: Visit, name: str) -> Dialog[bool]:
    if problem := objection_to_name(name):
        raise Refusal(problem)
    with visit.hub.reading():
        _require_admissible(visit, name)
    question = f"Nobody here is called {name}. Make a new character? [Y/n] "
    if wanted := (yield from confirm(Span(question, Role.PROMPT), default=True)):
        yield from create_character(visit, name)
    return wanted


def _knows_password(
    visit: Visit, entry: Entry, by_hotkey: bool, meanwhile: Callable[[Hub], None]
) -> Dialog[bool]:
    from concurrent.futures import ThreadPoolExecutor  # not before the first screen

    hub, prompt = visit.hub, Span("Password: ", Role.PROMPT)
    password = yield from ask(prompt, secret=True)
    if by_hotkey and not password:  # an Enter after the number, out of habit
        password = yield from ask(prompt, secret=True)
    if penalty := entry.penalty(time.time()):
        yield Say("There have been many wrong guesses at this name. One moment...")
        yield from _wait_in_full(penalty)
    yield Wait(0)
    with hub.transaction():
        password_hash = hub.roster.password_hash(entry)
    with ThreadPoolExecutor(1) as pool:  # the hash is slow, and leaves the interpreter free
        hashing = pool.submit(password_matches, password, password_hash)
        meanwhile(hub)
    right = hashing.result()
    with hub.transaction():
        hub.roster.note_guess(entry, right)
    if not right:
        whom = visit.caller.name or visit.caller.address
        log.warning("Wrong password for %r from %r", entry.name, whom)
        yield Say(Span("That is not the password.", Role.WARNING))
    return right


def _wait_in_full(seconds: float) -> Dialog[None]:
    """A plain `Wait` ends early once the caller's input has closed."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        yield Wait(left)
