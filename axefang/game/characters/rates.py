"""The sysop's rates of experience and gold: the settings, times a boost while one lasts."""

import time

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.world import Entity, world
from axefang.text import Role

_TOLD = "told of boost"  # a player's mark


class Boost(Struct, frozen=True):
    exp: float = 1
    gold: float = 1
    starts: float = 0
    ends: float = 0

    def __str__(self) -> str:
        rates = {"experience": self.exp, "gold": self.gold}
        what = " and ".join(_times(rate, noun) for noun, rate in rates.items() if rate != 1)
        start = f" from {_when(self.starts)}" if world().now < self.starts else ""
        return f"{what}{start} until {_when(self.ends)}"


class _LiveBoost(Entity, kw_only=True):
    """A copy of the archive's record, since every blow reads it. Each login renews it."""

    id: str
    boost: Boost = Boost()


_SAVED = ArchiveTable("boost", Boost)


def _times(rate: float, noun: str) -> str:
    return {2.0: f"double {noun}", 3.0: f"triple {noun}"}.get(rate, f"{rate:g} times the {noun}")


def _when(moment: float) -> str:
    return time.strftime("%a %d %b, %H:%M", time.localtime(moment))


def planned_boost() -> Boost | None:
    """One that runs now, or is yet to start."""
    boost = _SAVED.get("boost")
    return boost if boost and world().now < boost.ends else None


def set_boost(boost: Boost) -> None:
    _SAVED.put("boost", boost)
    for player in realm().players:
        _announce_boost(player)
        _note_change(player)


def _running() -> Boost | None:
    live = _LiveBoost.find("boost")
    return live.boost if live and live.boost.starts <= world().now < live.boost.ends else None


def exp_rate() -> float:
    return world().settings.exp_rate * (boost.exp if (boost := _running()) else 1)


def gold_rate() -> float:
    return world().settings.gold_rate * (boost.gold if (boost := _running()) else 1)


@hooks.entered.listen
def _announce_boost(player: Character) -> None:
    if (boost := planned_boost()) or _LiveBoost.find("boost"):
        _LiveBoost.sole("boost").boost = boost or Boost()
    if boost:
        tell(player, f"By order of the sysop: {boost}.", role=Role.GOOD)
    if _running():
        player.live.marks[_TOLD] = 1


@hooks.hour.listen
def _note_change(player: Character) -> None:
    if not player.player:
        return
    if (boost := _running()) and _TOLD not in player.live.marks:
        player.live.marks[_TOLD] = 1
        tell(player, f"From now: {boost}.", role=Role.GOOD)
    elif not boost and player.live.marks.pop(_TOLD, 0):
        tell(player, "Experience and gold are back to their usual rates.", role=Role.HINT)
