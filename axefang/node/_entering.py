"""Puts a character into the world, once the caller has the right to it."""

import gc
import logging
import time
from importlib import import_module

from axefang.files.rivals import load_rivals
from axefang.files.socials import load_socials
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.core.hooks import load_rules
from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.bans import is_shut_out, require_welcome
from axefang.game.guide.prompting import is_guided
from axefang.game.guide.whats_new import has_missed_changes, whats_new
from axefang.game.model.character import Character
from axefang.game.model.quest_index import catalogue
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.moderation.signups import require_approved
from axefang.game.players.creation import KNOWS_WHATS_NEW
from axefang.game.players.identity import note_call
from axefang.game.players.login import enter, take_over
from axefang.game.players.owners import Owner
from axefang.node.character_list import owner_of
from axefang.node.display import _READER_VIEW, apply_choices
from axefang.node.moderation import tell_of_work
from axefang.node.newcomer import _bannable_alias
from axefang.node.opening import fit_opening
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.term.dialog import Choice, Dialog, Say, ask
from axefang.text import Role, Span

log = logging.getLogger(__name__)

_ROOM_FOR_DETAIL = 80  # columns
_HABIT_SECONDS = 1.5
_CHAT_IS_LOGGED = "The sysop keeps a log of all talk here, including tells and mail."


def enter_briefed(visit: Visit, name: str, vouched: bool, wants_reader: bool) -> Dialog[bool]:
    """What is new is read outside the world, where nothing can attack."""
    is_briefed = False
    while not isinstance(
        outcome := _enter_world(visit, name, vouched, wants_reader, is_briefed), bool
    ):
        yield Say()
        yield from lay_out(outcome, visit.call.display)
        shown_at = time.monotonic()
        yield from _wait_for_enter()
        # A number needs no Enter, but many callers add one out of habit.
        if vouched and time.monotonic() < shown_at + _HABIT_SECONDS:
            yield from _wait_for_enter()
        is_briefed = True
    return outcome


def _wait_for_enter() -> Dialog[None]:
    yield from ask(Span("Press Enter to play. ", Role.PROMPT), choices=[Choice("", "Play")])


def _enter_world(
    visit: Visit, name: str, vouched: bool, wants_reader: bool, is_briefed: bool
) -> bool | TableView:
    """Returns whether it is a newcomer with no guide, or without entering, what it has missed.

    The character is read only now: another node may have played it since the name was typed.
    """
    hub, node = visit.hub, visit.seat.node
    warm_up(hub)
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
        needs_start = player.level == 1 and not (is_guided(player) or tally_of(player, REBIRTHS))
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


def load_tables() -> None:
    load_socials()
    load_rivals()


def warm_up(hub: Hub) -> None:
    """Load what play always needs now, so that it is not loaded under the world lock."""
    load_rules()
    load_tables()
    import_module("axefang.node.play")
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
