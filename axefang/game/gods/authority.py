"""Who may act on whom, and the audit log of gods' commands."""

from axefang.game.core.messages import Refusal, send
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.restraints import Decree, is_under
from axefang.game.parsing.interpreter import Command, Rank, privileged, rank_of


def has_authority(god: Character, subject: Character) -> bool:
    """Only an older sysop, whose rank was not granted, has authority over a sysop.

    A grant does not count, or granting an old character would put it above the first god.
    """
    if subject is god or not subject.player or rank_of(subject) < Rank.SYSOP:
        return True
    if not god.player or rank_of(god) < Rank.SYSOP or is_under(god, Decree.GRANTED):
        return False
    mine, theirs = ((it.created, it.number) for it in (god.player, subject.player))
    return is_under(subject, Decree.GRANTED) or mine < theirs  # a number may be a reused one


def require_authority(god: Character, subject: Character) -> None:
    if not has_authority(god, subject):
        raise Refusal(f"{subject.name} has the sysop's rank, and is beyond your power.")


def audit(god: Character, deed: str) -> None:
    room = god.room
    send(god, Open("audit", f"{god.name} in {room.proto.number} ({room.key}): {deed}"))


@privileged.listen
def _audit_command(god: Character, entry: Command, text: str) -> None:
    audit(god, f"{entry.name} {text}".rstrip())
