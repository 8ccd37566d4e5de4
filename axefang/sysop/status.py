"""The state of a game at a glance, its logs and its backups."""

import re
import time
from contextlib import suppress
from typing import Any

from axefang.files.closure import read_closure, spoken
from axefang.files.game_dir import GameDir
from axefang.files.world.stock import is_upgrade_due
from axefang.game.careers import seasons
from axefang.game.parsing.durations import moment
from axefang.share.hub import Hub
from axefang.sysop.evidence import list_reports
from axefang.sysop.moderation import list_waiting
from axefang.sysop.problems import UPGRADE_DUE
from axefang.sysop.running import current_boost
from axefang.sysop.who import who_plays
from axefang.text import capitalized, counted

_ENTRY = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:,\d+ \[\d+\] ([A-Z]+))? (.*)")


def game_status(hub: Hub) -> dict[str, Any]:
    closure, boost = read_closure(hub.game), current_boost(hub)
    whole = (each for each in list_backups(hub.game) if not each["damaged"])
    with hub.reading():
        season = seasons.notice()
    return {
        "closure": closure and closure.notice(time.time()),
        "playing": len(who_plays(hub)),
        "reports": len(list_reports(hub)),
        "waiting": len(list_waiting(hub)),
        "boost": boost and boost["text"],
        "season": season or None,
        "backup_age_seconds": next((each["age_seconds"] for each in whole), None),
        "upgrade_due": is_upgrade_due(hub.game),
    }


def status_lines(status: dict[str, Any]) -> list[str]:
    age, waiting = status["backup_age_seconds"], status["waiting"]
    lines = [
        status["closure"] or "The game is open.",
        f"{status['playing']} playing, {counted(status['reports'], 'open report')}"
        + (f", {counted(waiting, 'new character')} to approve." if waiting else "."),
        "BACKUPS has no backup." if age is None else f"The last backup is {spoken(age)} old.",
    ]
    if status["boost"]:
        lines.append(f"{capitalized(status['boost'])}.")
    if season := status.get("season"):
        lines.append(season)
    if areas := status.get("areas"):
        lines.append(f"{counted(areas, 'area')} to review: axefang areas")
    if status.get("upgrade_due"):
        lines.append(UPGRADE_DUE)
    return lines


def list_backups(game: GameDir) -> list[dict[str, Any]]:
    """Those in BACKUPS, newest first."""
    found = []
    for path in game.backups.glob("*.zip"):
        with suppress(FileNotFoundError):  # a node may be rotating the daily ones
            found.append((path, path.stat()))
    return [
        {
            "name": path.name,
            "archive": str(path),
            "when": moment(stat.st_mtime),
            "age_seconds": max(0, int(time.time() - stat.st_mtime)),
            "bytes": stat.st_size,
            "damaged": "-damaged" in path.stem,
        }
        for path, stat in sorted(found, key=lambda each: -each[1].st_mtime)
    ]


def read_log(
    game: GameDir, gods: bool = False, seconds: float | None = None
) -> list[dict[str, str]]:
    """Oldest first. A traceback is part of its entry's text."""
    path, rows = game.logs / ("gods.log" if gods else "axefang.log"), list[dict[str, str]]()
    for part in (path.with_suffix(".old"), path):
        if not part.is_file():
            continue
        for line in filter(None, part.read_text("utf-8", "replace").split("\n")):
            if entry := _ENTRY.match(line):
                rows.append({"when": entry[1], "level": entry[2] or "INFO", "text": entry[3]})
            elif rows:
                rows[-1]["text"] += f"\n{line}"
    since = "" if seconds is None else moment(time.time() - seconds)
    return [row for row in rows if row["when"] >= since]
