"""Bans, and keeping mortals out of closed areas."""

from ipaddress import ip_address, ip_network

from msgspec import Struct

from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.authority import require_authority
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.restraints import is_over
from axefang.game.model.room import Room, realm
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.durations import until_words
from axefang.game.parsing.interpreter import Rank, command, rank_of
from axefang.game.players.identity import LAST_CALL, household, on_rename
from axefang.game.players.login import leave
from axefang.text import Role


class Ban(Struct, kw_only=True):
    name: str  # empty for a ban on an address alone
    by: str
    when: float
    alias: str = ""  # folded; set if the BBS user is banned too
    reason: str = ""
    address: str = ""  # an address or a range, from which nobody may play
    no_signups_from: str = ""  # one from which no new character may be made
    until: float | None = None

    @property
    def key(self) -> str:
        return self.name.casefold() or f"address {self.address}"

    @property
    def notice(self) -> str:
        return f"You are banned from this game{until_words(self.until)}" + (
            f": {self.reason}" if self.reason else "."
        )

    def covers(self, character: Character, caller: str = "") -> bool:
        """A sysop is banned only by name, never through another character's alias or address."""
        if character.name.casefold() == self.name.casefold():
            return True
        call = LAST_CALL.get(character)
        is_there = call.is_latest and _lies_in(call.address, self.address)
        if not self.name:
            return is_there
        owner = character.player.owner if character.player else ""
        is_caught = is_there or self.bars(owner) or self.bars(caller)
        return rank_of(character) < Rank.SYSOP and is_caught

    def bars(self, alias: str) -> bool:
        return bool(self.alias) and self.alias in (alias, alias.casefold())


BANS = ArchiveTable("bans", Ban)


def _lies_in(address: str, network: str) -> bool:
    return bool(address and network) and ip_address(address) in ip_network(network)


def bans_in_force() -> list[Ban]:
    return [ban for ban in BANS.all().values() if not is_over(ban.until)]


def ban_on(name: str) -> Ban | None:
    ban = BANS.get(name.casefold())
    return None if ban is None or is_over(ban.until) else ban


def ban_for(
    outlaw: Character,
    by: str,
    reason: str,
    seconds: float | None = None,
    with_alias: bool = False,
    with_address: bool = False,
) -> Ban:
    """Any ban stops new characters from the last address, or it would last only seconds."""
    assert outlaw.player
    alias, last = outlaw.player.owner, LAST_CALL.get(outlaw).address
    if with_alias and not alias:
        raise Refusal(f"No BBS alias is on record for {outlaw.name}. Ban the name alone.")
    if with_address and not last:
        raise Refusal(f"No address is on record for {outlaw.name}. Ban the name alone.")
    home = last and household(last)
    return Ban(
        name=outlaw.name,
        by=by,
        when=world().now,
        alias=alias if with_alias else "",
        reason=reason,
        address=home if with_address else "",
        no_signups_from=home,
        until=None if seconds is None else world().now + seconds,
    )


def enforce(ban: Ban) -> None:
    """Everyone whom it covers is saved and logged out. It replaces an earlier ban of its key."""
    for key, old in BANS.all().items():
        if is_over(old.until):
            BANS.remove(key)
    BANS.put(ban.key, ban)
    for player in filter(ban.covers, realm().players):
        tell(player, ban.notice, role=Role.WARNING)
        leave(player)


def impose_ban(
    god: Character,
    outlaw: Character,
    with_alias: bool,
    reason: str,
    seconds: float | None = None,
) -> None:
    """The target may be offline."""
    assert god.player
    if outlaw.name == god.name:
        raise Refusal("You cannot do that to yourself.")
    require_authority(god, outlaw)
    ban = ban_for(outlaw, god.name, reason, seconds, with_alias)
    if with_alias and ban.alias == god.player.owner:
        raise Refusal(f"{outlaw.name} was made under your own alias. Try: ban {outlaw.name}")
    also = f", and so is the caller {ban.alias}." if ban.alias else "."
    tell(god, f"{outlaw.name} is banned{until_words(ban.until)}{also}")
    if ban.no_signups_from:
        tell(god, "No new character can be made from that address meanwhile.")
    enforce(ban)


@command("unban", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="unb", speech=False)
def unban(actor: Character, args: Args) -> None:
    """unban <player>: lift the ban on a character, and on its BBS alias and address."""
    name = args.word()
    if (ban := ban_on(name)) is None:
        raise Refusal(f"{name} is not banned. For the list, type: ban")
    BANS.remove(ban.key)
    tell(actor, f"{ban.name} is no longer banned.")


def require_welcome_from(address: str) -> None:
    """Before the caller gives a name."""
    for ban in bans_in_force() if address else []:
        if not ban.name and _lies_in(address, ban.address):
            raise Refusal(ban.notice)


def require_welcome(character: Character, caller: str) -> None:
    """The character's `LAST_CALL` must be that of this call."""
    for ban in bans_in_force():
        if ban.covers(character, caller):
            raise Refusal(ban.notice)


def require_welcome_as_newcomer(caller: str, address: str = "") -> None:
    bans = bans_in_force()
    for ban in bans:
        if ban.bars(caller) or _lies_in(address, ban.address):
            raise Refusal(ban.notice)
    for ban in bans:
        if _lies_in(address, ban.no_signups_from):  # this may be a neighbour, so give no reason
            until = until_words(ban.until)
            raise Refusal(f"Sorry, no new character can be made from your address{until}.")


def is_shut_out(character: Character) -> bool:
    """Whether a character on file is a mortal who left off in an area that is now closed."""
    if character.is_god or character.room_key == world().library.landmarks.start:
        return False
    return Room.at(character.room_key).area_proto.closed


@on_rename.listen
def _move_ban(character: Character, old_name: str) -> None:
    if ban := BANS.get(old_name.casefold()):
        BANS.remove(ban.key)
        ban.name = character.name
        BANS.put(ban.key, ban)
