"""From the title screen to a character in the world."""

import logging
import time

from axefang.files.errors import FileError
from axefang.files.passwords import password_matches
from axefang.game.arrival import enter, take_over
from axefang.game.creation import objection_to_name, proper
from axefang.game.gods.admission import is_shut_out, require_welcome, require_welcome_as_newcomer
from axefang.game.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.world import world
from axefang.node.newcomer import create_character
from axefang.node.screens.art import show_file, show_title
from axefang.node.visit import Visit
from axefang.share.roster import Entry
from axefang.term.dialog import Dialog, Say, Wait, ask, confirm
from axefang.text import Role, Span

log = logging.getLogger(__name__)

TRIES = 3


def log_in(visit: Visit) -> Dialog[bool]:
    """Whether the caller is now playing."""
    yield from show_title(visit)
    misses = 0
    while misses < TRIES:
        name = yield from ask(Span("Name: ", Role.PROMPT), limit=40)
        try:
            if entry := visit.hub.roster.find(name):
                if not (yield from _knows_password(visit, entry)):
                    misses += 1
                    continue
            elif name.casefold() == "quit":
                return False
            elif not (name and (yield from _is_created(visit, proper(name)))):
                continue
            _enter_world(visit, name)
        except (Refusal, FileError) as problem:
            yield Say(Span(str(problem), Role.WARNING))
            continue
        yield Say()
        yield from show_file(visit.hub.game.motd)
        return True
    yield Say("That makes three. If the password is lost, ask the sysop for a new one.")
    return False


def _is_created(visit: Visit, name: str) -> Dialog[bool]:
    if problem := objection_to_name(name):
        raise Refusal(problem)
    with visit.hub.reading():
        require_welcome_as_newcomer(_bannable_alias(visit))
    question = f"Nobody here is called {name}. Make a new character? [Y/n] "
    if wanted := (yield from confirm(Span(question, Role.PROMPT), default=True)):
        yield from create_character(visit, name)
    return wanted


def _knows_password(visit: Visit, entry: Entry) -> Dialog[bool]:
    hub = visit.hub
    password = yield from ask(Span("Password: ", Role.PROMPT), secret=True)
    if penalty := entry.penalty(time.time()):
        yield Say("There have been many wrong guesses at this name. One moment...")
        yield from _serve(penalty)
    yield Wait(0)
    with hub.transaction():
        password_hash = hub.roster.password_hash(entry)
    right = password_matches(password, password_hash)
    with hub.transaction():
        hub.roster.note_guess(entry, right)
    if not right:
        log.warning("Wrong password for %r from %r", entry.name, visit.caller.name)
        yield Say(Span("That is not the password.", Role.WARNING))
    return right


def _serve(seconds: float) -> Dialog[None]:
    """A wait is cut short once the caller's input has ended, but this one must not be."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        yield Wait(left)


def _enter_world(visit: Visit, name: str) -> None:
    """The character is read only now: another node may have played it since the name was typed."""
    hub, node = visit.hub, visit.seat.node
    with hub.transaction():
        visit.seat.clear_dead_nodes()
    with hub.transaction():
        if player := realm().player(name):
            require_welcome(player, _bannable_alias(visit))
            take_over(player, node)
        elif entry := hub.roster.find(name):
            loaded = hub.roster.load(entry)
            require_welcome(loaded.saved.character, _bannable_alias(visit))
            player = _admit(loaded.saved, node)
            for notice in loaded.notices:
                tell(player, notice, role=Role.WARNING)
        else:
            raise Refusal("That character is no more.")
        left = visit.call.seconds_left
        player.live.call_ends = None if left is None else time.time() + left
    visit.begin_playing(player)
    log.info("Node %d plays %r", node, player.name)


def _bannable_alias(visit: Visit) -> str:
    return "" if visit.by_sysop else visit.caller.name


def _admit(saved: SavedCharacter, node: int) -> Character:
    if shut_out := is_shut_out(saved.character):
        saved.character.room_key = world().library.landmarks.start
    player = enter(saved, node)
    if shut_out:
        tell(player, "The gods have closed the place where you left off.", role=Role.WARNING)
    return player
