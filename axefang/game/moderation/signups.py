"""Who may make a new character, and the characters that wait for the sysop's approval."""

from fnmatch import fnmatchcase

from msgspec import Struct

from axefang.game.core.clock import DAY_SECONDS, has_come
from axefang.game.core.messages import Refusal, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.game.players.identity import LAST_CALL, household, on_delete, on_rename
from axefang.text import Role, counted

_MOST_WAITING = 200


class Applicant(Struct):
    name: str
    at: float
    user: str = ""
    address: str = ""


_WAITING = ArchiveTable("waiting", Applicant)  # by folded name
_RECENT = ArchiveTable("signups", list[float])  # for each address, the last day's


def require_allowed_name(name: str) -> None:
    patterns = (each.strip().casefold() for each in world().settings.refused_names)
    if any(fnmatchcase(name.casefold(), pattern) for pattern in patterns):
        raise Refusal("That name is not allowed here. Choose another name.")


def require_open(address: str) -> None:
    settings = world().settings
    if settings.signups == "closed":
        raise Refusal("Nobody here has that name, and the sysop is taking no new characters.")
    if settings.signups == "approved" and len(waiting()) >= _MOST_WAITING:
        raise Refusal("Sorry, too many new characters are waiting for the sysop. Try another day.")
    if address and 0 < (most := settings.signups_per_address) <= len(_recent(household(address))):
        raise Refusal(
            f"Sorry, one address may make {counted(most, 'character')} a day. Try again tomorrow."
        )


def count_signup(address: str) -> None:
    if address and world().settings.signups_per_address:
        for key, times in _RECENT.all().items():
            if not _within_a_day(times):
                _RECENT.remove(key)
        _RECENT.put(household(address), [*_recent(household(address)), world().now])


def _recent(key: str) -> list[float]:
    return _within_a_day(_RECENT.get(key) or [])


def _within_a_day(times: list[float]) -> list[float]:
    return [at for at in times if not has_come(at + DAY_SECONDS, 2 * DAY_SECONDS)]


def hold(character: Character) -> None:
    """Keep a new character out until it is approved."""
    assert character.player
    name, address = character.name, LAST_CALL.get(character).address
    _WAITING.put(name.casefold(), Applicant(name, world().now, character.player.owner, address))
    for each in realm().players:
        if rank_of(each) is Rank.SYSOP:
            tell(each, f"{name} is new, and waits to be let in: approve {name}", role=Role.TELL)


def waiting() -> list[Applicant]:
    """Oldest first. Nobody waits while signups are open."""
    if world().settings.signups == "open":
        return []
    return sorted(_WAITING.all().values(), key=lambda each: each.at)


def approve(name: str) -> str:
    """Returns the name as the game writes it."""
    if (applicant := _WAITING.get(name.casefold())) is None:
        raise Refusal(f"No character called {name} is waiting for approval.")
    _WAITING.remove(name.casefold())
    return applicant.name


def require_approved(character: Character) -> None:
    if _WAITING.get(character.name.casefold()) is None:
        return
    if world().settings.signups != "open" and not character.is_god:
        raise Refusal(
            f"{character.name} is saved, and is waiting for the sysop, who welcomes each new"
            " character by hand. There is nothing more that you need do. Please call again later,"
            " with the same name and password."
        )
    approve(character.name)


@on_rename.listen
def _rename_applicant(character: Character, old_name: str) -> None:
    if applicant := _WAITING.get(old_name.casefold()):
        _WAITING.remove(old_name.casefold())
        applicant.name = character.name
        _WAITING.put(character.name.casefold(), applicant)


@on_delete.listen
def _forget_applicant(character: Character) -> None:
    _WAITING.remove(character.name.casefold())
