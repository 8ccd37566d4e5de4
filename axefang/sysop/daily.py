"""What the first call of a day does: the backup, and the end of a season."""

import time
from contextlib import closing
from pathlib import Path

from axefang.files.disk import remove_file
from axefang.share.hub import Hub
from axefang.share.locks import Lock

_DAY = "daily-????-??-??"


def back_up_if_due(hub: Hub) -> Path | None:
    """Today's backup, of the game as last saved. It makes no transaction, so any thread may."""
    folder, kept = hub.game.backups, hub.settings.daily_backups
    today = time.strftime("daily-%Y-%m-%d")

    def is_made() -> bool:
        return any((folder / f"{today}{mark}.zip").exists() for mark in ("", "-damaged"))

    if not kept or is_made():
        return None
    from axefang.sysop.backup import archive_files  # one node a day need load it

    with closing(Lock(hub.data.locks / "BACKUP")) as turn:
        if not turn.acquire(wait=False) or is_made():
            return None
        out = archive_files(hub, folder / f"{today}.zip")
        # Damaged games' backups rotate separately. Those dated by a wrong clock are deleted first.
        alike = set(folder.glob(out.name.replace(today, _DAY))) - {out}
        earlier = sorted(alike, key=lambda path: (path < out, path), reverse=True)
        for path in earlier[kept - 1 :]:
            remove_file(path)
    return out


def end_season_if_due(hub: Hub) -> None:
    if hub.settings.season_ends:
        from axefang.sysop.seasons import end_if_due  # it would delay every title screen

        end_if_due(hub)
