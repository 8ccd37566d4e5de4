"""Bans, mutes, kicks, renames and approvals, from the shell. Each works during play."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ipaddress import ip_network
from typing import Any

from axefang.game.core.hooks import load_rules
from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.bans import BANS, Ban, ban_for, ban_on, bans_in_force, enforce
from axefang.game.model.restraints import MUTE, Decree, Mute, is_under, lay
from axefang.game.model.room import realm
from axefang.game.model.world import world
from axefang.game.moderation import signups
from axefang.game.moderation.renaming import rename, require_never_used
from axefang.game.parsing.durations import moment, until_words
from axefang.game.players.creation import objection_to_mortal_name, objection_to_name, proper
from axefang.game.players.login import leave, snapshot
from axefang.game.post.notes import printable
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.sysop._addresses import networks_in
from axefang.sysop.players import _changing, entry_for
from axefang.text import Role

log = logging.getLogger(__name__)

_LONGEST_REASON = 200
_SYSOP = "the sysop"


@contextmanager
def _with_rules() -> Iterator[None]:
    """Logging out and renaming run every feature's listeners, and a rule may refuse."""
    load_rules()
    try:
        yield
    except Refusal as refusal:
        raise ShareError(str(refusal)) from None


def ban_player(
    hub: Hub,
    name: str,
    reason: str = "",
    seconds: float | None = None,
    user: bool = False,
    address: bool = False,
) -> Ban:
    with _with_rules(), hub.transaction():
        character = hub.roster.load(entry_for(hub, name)).saved.character
        enforce(ban := ban_for(character, _SYSOP, _tidied(reason), seconds, user, address))
    log.info("The sysop bans %r%s: %r", ban.name, until_words(ban.until), ban.reason)
    return ban


def unban_player(hub: Hub, name: str) -> str:
    """A ban outlasts its character, so the name need not be on the roster."""
    with hub.transaction():
        if not ((ban := ban_on(name.strip())) and ban.name):
            raise ShareError(f"{name!r} is not banned. For the list: axefang bans")
        BANS.remove(ban.key)
    log.info("The sysop unbans %r", ban.name)
    return ban.name


def ban_address(hub: Hub, typed: str, reason: str = "", seconds: float | None = None) -> list[Ban]:
    """A range from one address to another may take several bans."""
    with _with_rules(), hub.transaction() as now:
        until, reason = None if seconds is None else now.now + seconds, _tidied(reason)
        bans = [
            Ban(name="", by=_SYSOP, when=now.now, reason=reason, address=each, until=until)
            for each in networks_in(typed)
        ]
        for ban in bans:
            enforce(ban)
    log.info("The sysop bans the address %r%s: %r", typed, until_words(until), reason)
    return bans


def lift_address(hub: Hub, typed: str) -> list[str]:
    """Also frees it from characters' bans, which otherwise stand. Returns what was lifted."""
    networks, lifted = networks_in(typed), set()
    with hub.transaction():
        bans = bans_in_force()
        for ban in bans:
            if (network := ban.address or ban.no_signups_from) not in networks:
                continue
            lifted.add(network)
            if ban.name:
                ban.address = ban.no_signups_from = ""
                BANS.put(ban.key, ban)
            else:
                BANS.remove(ban.key)
    if not lifted:
        wanted = ip_network(networks[0])
        near = [it.address for it in bans if it.address and ip_network(it.address).overlaps(wanted)]
        cure = f"Lift the whole of {near[0]}." if near else "For the list: axefang bans"
        raise ShareError(f"There is no ban on exactly {typed!r}. {cure}")
    log.info("The sysop lifts the ban on the address %r", typed)
    return sorted(lifted)


def list_bans(hub: Hub) -> list[dict[str, Any]]:
    with hub.reading():
        return [
            {
                "name": ban.name or None,
                "user": ban.alias or None,
                "address": ban.address or None,
                "no_signups_from": ban.no_signups_from or None,
                "by": ban.by,
                "when": moment(ban.when),
                "until": ban.until and moment(ban.until),
                "reason": ban.reason,
            }
            for ban in sorted(bans_in_force(), key=lambda ban: ban.when)
        ]


def mute_player(
    hub: Hub, name: str, reason: str = "", seconds: float | None = None
) -> tuple[str, Mute]:
    load_rules()
    with _changing(hub, name, f"a mute: {reason!r}") as (character, _):
        mute = Mute(None if seconds is None else world().now + seconds, _tidied(reason))
        lay(character, Decree.MUTED)
        MUTE.set(character, mute)
        notice = f"The sysop has muted you{until_words(mute.until)}{_because(mute.reason)}"
        tell(character, notice, role=Role.WARNING)
    return character.name, mute


def unmute_player(hub: Hub, name: str) -> str:
    with _changing(hub, name, "their voice back") as (character, _):
        if not is_under(character, Decree.MUTED):
            raise ShareError(f"{character.name} is not muted.")
        lay(character, Decree.MUTED, False)
        tell(character, "You have your voice back.", role=Role.GOOD)
    return character.name


def kick_player(hub: Hub, name: str, reason: str = "") -> str:
    """The character is saved with all that it has, and may call again at once."""
    with _with_rules(), hub.transaction():
        entry = entry_for(hub, name)
        if (player := realm().player(entry.name)) is None:
            raise ShareError(f"{entry.name} is not playing. To keep them out: axefang players ban")
        tell(player, f"The sysop has ended your call{_because(_tidied(reason))}", role=Role.WARNING)
        leave(player)
    log.info("The sysop kicks %r: %r", entry.name, reason)
    return entry.name


def rename_player(hub: Hub, name: str, new_name: str) -> tuple[str, str]:
    """Returns both names as the game writes them."""
    if problem := objection_to_name(new := proper(new_name.strip())):
        raise ShareError(problem)
    with _with_rules(), hub.transaction(save=True):
        entry = entry_for(hub, name)
        if (other := hub.roster.find(new)) and (other.number != entry.number or other.name == new):
            raise ShareError(f"There is already a character called {other.name}.")
        if not other and ban_on(new):
            raise ShareError(f"The name {new} is banned. First: axefang players unban {new}")
        require_never_used(new, by_other_than=entry.name)
        saved, playing = hub.roster.load(entry).saved, realm().player(entry.name)
        if not saved.character.is_god and (problem := objection_to_mortal_name(new)):
            raise ShareError(problem)
        rename(playing or saved.character, new, None if playing else saved.items)
        hub.roster.store_renamed(entry, snapshot(playing) if playing else saved)
        if playing:
            notice = f"The sysop has renamed you {new}. Your password is the same."
            tell(playing, notice, role=Role.WARNING)
    log.info("The sysop renames %r as %r", entry.name, new)
    return entry.name, new


def list_waiting(hub: Hub) -> list[dict[str, Any]]:
    with hub.reading():
        return [
            {
                "name": each.name,
                "since": moment(each.at),
                "user": each.user or None,
                "address": each.address or None,
            }
            for each in signups.waiting()
        ]


def approve_players(hub: Hub, names: Sequence[str] | None) -> list[str]:
    """None stands for all who wait. One wrong name approves nobody."""
    with _with_rules(), hub.transaction():
        wanted = [each.name for each in signups.waiting()] if names is None else names
        folded = dict.fromkeys(name.strip(" ,").casefold() for name in wanted)
        approved = [signups.approve(proper(name)) for name in folded]
    log.info("The sysop approves %r", approved)
    return approved


def _tidied(reason: str) -> str:
    if len(reason := printable(reason)) > _LONGEST_REASON:
        raise ShareError(f"A reason has {_LONGEST_REASON} characters at most.")
    return reason


def _because(reason: str) -> str:
    return f": {reason}" if reason else "."
