"""Ending a season: a backup, and then one transaction, so that a kill leaves all or nothing."""

import logging
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from axefang.game.careers import seasons
from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.terms import GOD_LEVEL
from axefang.game.model.world import world
from axefang.game.moderation.signups import waiting
from axefang.game.players.identity import identity
from axefang.game.players.login import leave
from axefang.game.post.honours import Honour, honour_facts
from axefang.game.post.parcels import report, waiting_for
from axefang.share.damage import log_out
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.locks import Lock
from axefang.sysop.backup import back_up, unused_name
from axefang.text import Role

log = logging.getLogger(__name__)

# The live entities that belong to the running nodes, and not to the season.
_KEPT_ENTITIES = ("counter", "duty", "parsed", "realm")


@dataclass
class Ending:
    season: int
    honours: list[Honour]
    mortals: list[str]
    records: dict[str, int]  # how many go from each table
    playing: int
    backup: Path | None = None


def describe_seasons(hub: Hub) -> dict[str, Any]:
    with hub.reading():
        day = seasons.last_day()
        return {
            "season": seasons.this_season().number,
            "season_ends": hub.settings.season_ends,
            "last_day": day and str(day),
            "past": honour_facts()["seasons"],
        }


def plan_ending(hub: Hub) -> Ending:
    hooks.load_rules()
    with hub.reading():
        return _ending(_mortals(hub), _records_to_clear(hub))


def end_season(hub: Hub, number: int) -> Ending:
    """Whoever is playing is logged out. `number` keeps two who try at once from ending two."""
    hooks.load_rules()
    with closing(Lock(hub.data.locks / "SEASON")) as turn, turn:
        with hub.reading():
            if seasons.this_season().number != number:
                raise ShareError(f"Season {number} has just ended. Nothing more is changed.")
        backup = back_up(hub, unused_name(hub.game.backups, f"season-{number}"))
        if backup.stem.endswith("-damaged"):
            backup.unlink()  # or each call that finds the season due would leave another
            raise ShareError("The game is damaged, so the season goes on. Run axefang check.")
        with hub.transaction():
            for player in realm().players:
                tell(player, "The season is over. Call again to begin the next.", role=Role.WARNING)
                log_out(player, leave)
        with hub.transaction(save=True):
            ending = _start_afresh(hub)
        hub.scribe.finish_writes()
    log.info("Season %d has ended. What it held is in %s", number, backup)
    ending.backup = backup
    return ending


def end_if_due(hub: Hub) -> None:
    with hub.reading():
        number, is_due = seasons.this_season().number, seasons.is_due()
    if is_due:
        end_season(hub, number)


def _start_afresh(hub: Hub) -> Ending:
    if realm().present:
        raise ShareError("A caller has just logged in, so the season goes on. Run this again.")
    mortals, records = _mortals(hub), _records_to_clear(hub)
    ending = _ending(mortals, records)
    addressees = [who for who in map(identity, mortals) if waiting_for(who).parcels]
    for table, key in records:
        world().archive.write(table, key, None)
    for each in mortals:
        hub.roster.store(seasons.reset_character(each))
    seasons.begin_next(ending.honours, mortals)
    for who in addressees:  # whose letters still say what was enclosed
        report(who, "mail", "Your parcels went with the season.")
    # Floors and shops hold the old season's goods too.
    marks = ", ".join("?" * len(_KEPT_ENTITIES))
    hub.database.run(f"DELETE FROM entities WHERE id NOT IN ({marks})", _KEPT_ENTITIES)
    for problem in hub.workshop.reload_zones():
        log.warning("%s", problem)
    hooks.woke(realm())
    return ending


def _mortals(hub: Hub) -> list[Character]:
    entries = [each for each in hub.roster.entries() if each.level < GOD_LEVEL]
    characters = (hub.roster.load(each).saved.character for each in entries)
    return [each for each in characters if not each.is_god]


def _records_to_clear(hub: Hub) -> list[tuple[str, str]]:
    keys = sorted(hub.archive_keys())
    return [each for each in keys if each[0].partition("/")[0] not in seasons.KEPT_TABLES]


def _ending(mortals: list[Character], records: list[tuple[str, str]]) -> Ending:
    unapproved = {each.name for each in waiting()}
    return Ending(
        seasons.this_season().number,
        seasons.honours_among([each for each in mortals if each.name not in unapproved]),
        [each.name for each in mortals],
        dict(Counter(table.partition("/")[0] for table, _ in records)),
        len(realm().present),
    )
