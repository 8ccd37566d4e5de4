"""Bans, and keeping mortals out of closed areas."""

from msgspec import Struct

from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.authority import require_authority
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import Room, realm
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command, rank_of
from axefang.game.players.login import leave
from axefang.text import Role


class Ban(Struct, kw_only=True):
    name: str
    by: str
    when: float
    alias: str = ""  # folded; set if the BBS user is banned too
    reason: str = ""

    @property
    def notice(self) -> str:
        return "You are banned from this game" + (f": {self.reason}" if self.reason else ".")

    def covers(self, character: Character, caller: str = "") -> bool:
        """A sysop is banned only by name, never through another character's alias."""
        if character.name.casefold() == self.name.casefold():
            return True
        owner = character.player.owner if character.player else ""
        return rank_of(character) < Rank.SYSOP and (self.bars(owner) or self.bars(caller))

    def bars(self, alias: str) -> bool:
        return bool(self.alias) and self.alias in (alias, alias.casefold())


BANS = ArchiveTable("bans", Ban)


def impose_ban(god: Character, outlaw: Character, with_alias: bool, reason: str) -> None:
    """The target may be offline. Everyone whom the ban covers is saved and logged out."""
    assert god.player
    assert outlaw.player
    if outlaw.name == god.name:
        raise Refusal("You cannot do that to yourself.")
    require_authority(god, outlaw)
    alias = outlaw.player.owner if with_alias else ""
    if with_alias and not alias:
        raise Refusal(f"No BBS alias is on record for {outlaw.name}. Try: ban {outlaw.name}")
    if with_alias and alias == god.player.owner:
        raise Refusal(f"{outlaw.name} was made under your own alias. Try: ban {outlaw.name}")
    ban = Ban(name=outlaw.name, by=god.name, when=world().now, alias=alias, reason=reason)
    BANS.put(outlaw.name.casefold(), ban)
    tell(god, f"{outlaw.name} is banned" + (f", and so is the caller {alias}." if alias else "."))
    for player in filter(ban.covers, realm().players):
        tell(player, ban.notice, role=Role.WARNING)
        leave(player)


@command("unban", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="unb", speech=False)
def unban(actor: Character, args: Args) -> None:
    """unban <player>: lift the ban on a character, and on its BBS alias."""
    name = args.word()
    if (ban := BANS.get(name.casefold())) is None:
        raise Refusal(f"{name} is not banned. For the list, type: ban")
    BANS.remove(name.casefold())
    tell(actor, f"{ban.name} is no longer banned.")


def require_welcome(character: Character, caller: str) -> None:
    for ban in BANS.all().values():
        if ban.covers(character, caller):
            raise Refusal(ban.notice)


def require_welcome_as_newcomer(caller: str) -> None:
    for ban in BANS.all().values():
        if ban.bars(caller):
            raise Refusal(ban.notice)


def is_shut_out(character: Character) -> bool:
    """Whether a character on file is a mortal who left off in an area that is now closed."""
    if character.is_god or character.room_key == world().library.landmarks.start:
        return False
    return Room.at(character.room_key).area.proto.closed
