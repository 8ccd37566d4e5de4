"""Each duellist's standing, and two indexes of them: by rating and by level."""

from typing import NamedTuple

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import has_come
from axefang.game.core.messages import hint
from axefang.game.duels.rivals import RIVALS, Rival
from axefang.game.gods.bans import ban_on
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_rename, owner_id

LOWEST_LEVEL = 3
FIRST_RATING = 1000
MOST_DEFENCES = 3  # between two calls
SHIELD_SECONDS = 3 * 24 * 3600

_K_FACTOR = 32
_MOST_PASSED = 5
_HIGHEST_RATING = 9999


class Standing(Struct, omit_defaults=True, kw_only=True):
    who: str
    name: str
    level: int
    guild: str
    owner: str = ""
    rating: int = FIRST_RATING
    wins: int = 0
    losses: int = 0
    day: int = 0  # the real day of `met` and `used`
    met: list[str] = []
    used: int = 0
    defences: int = 0  # since its last call
    beaten: bool = False  # in one of those
    shield_ends: float = 0  # when both lapse, if it has not called
    revenges: dict[str, str] = {}  # the names of those whom it may fight free, by identity

    @property
    def is_written(self) -> bool:
        return not self.owner

    @property
    def recent_defences(self) -> int:
        return 0 if has_come(self.shield_ends, SHIELD_SECONDS) else self.defences

    @property
    def is_shielded(self) -> bool:
        return self.recent_defences >= (1 if self.beaten else MOST_DEFENCES)


class _Keys(NamedTuple):
    rating: str | None
    level: str


_STANDINGS = ArchiveTable("duel standings", Standing)
_BY_RATING = ArchiveTable("duel ratings", str)
_BY_LEVEL = ArchiveTable("duel levels", str)


def standing_of(who: str) -> Standing | None:
    """By identity."""
    rival = next((each for each in RIVALS.values() if each.identity == who), None)
    return written_standing(rival) if rival else _STANDINGS.get(who)


def written_standing(rival: Rival) -> Standing:
    return Standing(
        who=rival.identity,
        name=rival.name,
        level=rival.level,
        guild=rival.guild.label,
        rating=rival.rating,
    )


def current_standing(character: Character) -> Standing:
    """Its stored one, or a first, brought up to date but not stored."""
    assert character.player
    who = identity(character)
    standing = _STANDINGS.get(who) or Standing(who=who, name="", level=0, guild="")
    standing.name, standing.level = character.name, character.level
    standing.guild, standing.owner = character.player.class_.label, owner_id(character)
    return standing


def keep(standing: Standing) -> None:
    if standing.is_written or (old := _STANDINGS.get(standing.who)) == standing:
        return
    keys = _keys(standing)
    if old is None or _keys(old) != keys:
        remove_standing(standing.who)
        _BY_LEVEL.put(keys.level, standing.who)
        if keys.rating:
            _BY_RATING.put(keys.rating, standing.who)
    _STANDINGS.put(standing.who, standing)


def remove_standing(who: str) -> None:
    if old := _STANDINGS.get(who):
        keys = _keys(old)
        _STANDINGS.remove(who)
        _BY_LEVEL.remove(keys.level)
        if keys.rating:
            _BY_RATING.remove(keys.rating)


def _keys(standing: Standing) -> _Keys:
    """Only those who have fought are ranked."""
    rating = f"{_HIGHEST_RATING - standing.rating:04}/{standing.who}"
    has_fought = standing.wins or standing.losses
    return _Keys(rating if has_fought else None, f"{standing.level:02}/{standing.who}")


def points_for(winner: Standing, loser: Standing) -> int:
    """Elo's rule. A sure win pays nothing."""
    expected = 1 / (1 + 10 ** ((loser.rating - winner.rating) / 400))
    return min(round(_K_FACTOR * (1 - expected)), loser.rating, _HIGHEST_RATING - winner.rating)


def top(count: int) -> list[Standing]:
    """The best players, with the written rivals among them."""
    players = _listed(_BY_RATING.range(limit=count))
    written = [written_standing(each) for each in RIVALS.values()]
    lowest = players[-1].rating if len(players) == count else 0
    written = [each for each in written if each.rating >= lowest]
    return sorted(players + written, key=lambda each: -each.rating)


def of_level(level: int, count: int) -> list[Standing]:
    """The newest characters first."""
    return _listed(_BY_LEVEL.range(prefix=f"{level:02}/", limit=count, reverse=True))


def passed_by(winner: Standing, points: int) -> list[Standing]:
    """The nearest few whom a gain of these points has just put behind it."""
    start, stop = (f"{_HIGHEST_RATING - winner.rating + n + 1:04}" for n in (0, points))
    return _listed(_BY_RATING.range(start=start, stop=stop, limit=_MOST_PASSED))


def _listed(index: dict[str, str]) -> list[Standing]:
    standings = filter(None, map(_STANDINGS.get, index.values()))
    return [each for each in standings if not ban_on(each.name)]


def _enrol(player: Character, has_called: bool = False) -> None:
    if player.is_god:
        remove_standing(identity(player))
    elif player.player and player.level >= LOWEST_LEVEL and world().settings.duels:
        standing = current_standing(player)
        if has_called:
            standing.defences, standing.beaten, standing.shield_ends = 0, False, 0
        keep(standing)
        if not has_called:  # at a login, the digest suggests a duel
            hint(player, "duel", "You are now worth duelling. In any town, type: duel")


@hooks.levelled.listen
def _note_new_level(player: Character) -> None:
    _enrol(player)


@hooks.entered.listen
def _lower_shield(player: Character) -> None:
    _enrol(player, has_called=True)


@on_rename.listen
def _rename(character: Character, old_name: str) -> None:
    if _STANDINGS.get(identity(character)):
        keep(current_standing(character))
