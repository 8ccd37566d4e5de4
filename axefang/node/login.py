"""From the title screen to a character in the world."""

import gc
import logging
import time

from axefang.files.errors import FileError
from axefang.files.passwords import password_matches
from axefang.files.rivals import load_rivals
from axefang.files.socials import load_socials
from axefang.game.core.hooks import load_rules
from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.bans import is_shut_out, require_welcome, require_welcome_from
from axefang.game.guide.prompting import is_guided
from axefang.game.guide.whats_new import has_missed_changes, whats_new
from axefang.game.model.character import Character
from axefang.game.model.quest_index import catalogue
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.moderation.signups import require_approved
from axefang.game.players.creation import KNOWS_WHATS_NEW, objection_to_name, proper
from axefang.game.players.identity import note_call
from axefang.game.players.login import enter, take_over
from axefang.game.players.owners import Owner
from axefang.node.character_list import ListedCharacter, listing, owner_of, regulars_of
from axefang.node.display import apply_choices
from axefang.node.moderation import tell_of_work
from axefang.node.newcomer import _bannable_alias, _require_admissible, create_character
from axefang.node.opening import fit_opening
from axefang.node.screens.art import show_file, show_title
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.share.roster import Entry
from axefang.term.dialog import Ask, Choice, Dialog, Say, Wait, ask, confirm
from axefang.text import Role, Span, styled

log = logging.getLogger(__name__)

TRIES = 3
READER = "reader"

_ROOM_FOR_DETAIL = 80  # columns
_READER_VIEW = {"view": READER}
_FOR_NEWCOMERS = b"New here? Type HELP NEWBIE. "  # in the stock MOTD, which every game has copied
_CHAT_IS_LOGGED = "The sysop keeps a log of all talk here, including tells and mail."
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
    visit.call.when_sent = _load_rules_and_tables  # while the caller reads the title
    misses, wants_reader = 0, False
    while misses < TRIES:
        typed = (yield Ask(Span("Name: ", Role.PROMPT), limit=40, hotkeys=hotkeys)).strip()
        pick = picks.get(typed)
        name, vouched = (pick.name, _is_still_vouched(visit, pick)) if pick else (typed, False)
        try:
            if entry := visit.hub.roster.find(name):
                if not (vouched or (yield from _knows_password(visit, entry, typed in hotkeys))):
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
            needs_start = yield from _enter_briefed(visit, name, vouched, wants_reader)
        except (Refusal, FileError) as problem:
            yield Say(Span(_for_caller(problem), Role.WARNING))
            continue
        yield Say()
        yield from show_file(visit.hub.game.motd, b"" if needs_start else _FOR_NEWCOMERS)
        return True
    yield Say("That makes three. If the password is lost, ask the sysop for a new one.")
    return False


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


def _knows_password(visit: Visit, entry: Entry, by_hotkey: bool) -> Dialog[bool]:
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
    right = password_matches(password, password_hash)
    with hub.transaction():
        hub.roster.note_guess(entry, right)
    if not right:
        log.warning("Wrong password for %r from %r", entry.name, visit.caller.name)
        yield Say(Span("That is not the password.", Role.WARNING))
    return right


def _wait_in_full(seconds: float) -> Dialog[None]:
    """A plain `Wait` ends early once the caller's input has closed."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        yield Wait(left)


def _enter_briefed(visit: Visit, name: str, vouched: bool, wants_reader: bool) -> Dialog[bool]:
    """What is new is read outside the world, where nothing can attack."""
    is_briefed = False
    while not isinstance(
        outcome := _enter_world(visit, name, vouched, wants_reader, is_briefed), bool
    ):
        yield Say()
        yield from lay_out(outcome, visit.call.display)
        yield from ask(Span("Press Enter to play. ", Role.PROMPT), choices=[Choice("", "Play")])
        is_briefed = True
    return outcome


def _enter_world(
    visit: Visit, name: str, vouched: bool, wants_reader: bool, is_briefed: bool
) -> bool | TableView:
    """Returns whether it is a newcomer with no guide, or without entering, what it has missed.

    The character is read only now: another node may have played it since the name was typed.
    """
    hub, node = visit.hub, visit.seat.node
    _warm_up(hub)
    with hub.transaction():
        visit.seat.clear_dead_nodes()
    with hub.transaction():
        if player := realm().player(name):
            _claim(visit, player, vouched)
            take_over(player, node)
            on_file = None
        elif entry := hub.roster.find(name):
            loaded = hub.roster.load(entry)
            _claim(visit, loaded.saved.character, vouched)
            on_file = loaded.saved.character
            assert on_file.player
            if is_briefed or not has_missed_changes(on_file):
                on_file.player.hints_seen.add(KNOWS_WHATS_NEW)
            elif not loaded.notices:  # those of a repair are given once, so they come first
                return whats_new(on_file, visit.call.display.cols >= _ROOM_FOR_DETAIL)
            player = _admit(loaded.saved, node)
            for notice in loaded.notices:
                tell(player, notice, role=Role.WARNING)
        else:
            raise Refusal("That character is no more.")
        if hub.settings.chat_log:
            tell(player, _CHAT_IS_LOGGED, role=Role.WARNING)
        tell_of_work(visit, player)
        needs_start = player.level == 1 and not is_guided(player)
        left = visit.call.seconds_left
        player.live.call_ends = None if left is None else time.time() + left
        assert player.player
        choices = player.player.display
        if wants_reader or (visit.call.display.reader and "view" not in choices):
            choices |= _READER_VIEW
    apply_choices(visit, choices)
    if on_file:
        with hub.transaction():  # only now is the size of its screen known
            hub.mailbox.events[:] = fit_opening(on_file, hub.mailbox.events, visit.call.display)
    visit.begin_playing(player)
    log.info("Node %d plays %r", node, player.name)
    return needs_start


def _load_rules_and_tables() -> None:
    load_rules()
    load_socials()
    load_rivals()


def _warm_up(hub: Hub) -> None:
    """Load what play always needs now, so that it is not loaded under the world lock."""
    _load_rules_and_tables()
    with hub.reading():
        hub.workshop.read_ahead()
        catalogue()
    gc.freeze()  # these objects live until exit, so the collector can skip them


def _claim(visit: Visit, character: Character, vouched: bool) -> None:
    note_call(character, visit.caller.address)
    require_welcome(character, _bannable_alias(visit))
    require_approved(character)
    owner = Owner("", "") if visit.is_in_doubt else owner_of(visit)
    if not vouched:
        owner.adopt(character)
    elif not owner.is_vouched_for(character):  # it has changed since it was listed
        raise Refusal(f"{character.name} now needs a password. Type the name.")


def _admit(saved: SavedCharacter, node: int) -> Character:
    if shut_out := is_shut_out(saved.character):
        saved.character.room_key = world().library.landmarks.start
    player = enter(saved, node)
    if shut_out:
        tell(player, "The gods have closed the place where you left off.", role=Role.WARNING)
    return player
