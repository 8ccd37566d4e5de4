"""The backup that the first call of each day makes."""

import time
from contextlib import closing
from pathlib import Path

from axefang.files.disk import remove_file
from axefang.share.hub import Hub
from axefang.share.locks import Lock


def back_up_if_due(hub: Hub) -> Path | None:
    """Today's backup, of the game as last saved. It makes no transaction, so any thread may."""
    folder, kept = hub.game.backups, hub.settings.daily_backups
    out = folder / time.strftime("daily-%Y-%m-%d.zip")
    if not kept or out.exists():
        return None
    from axefang.sysop.backup import archive_files  # one node a day need load it

    with closing(Lock(hub.data.locks / "BACKUP")) as turn:
        if not turn.acquire(wait=False) or out.exists():
            return None
        archive_files(hub, out)
        earlier = sorted(set(folder.glob("daily-????-??-??.zip")) - {out}, reverse=True)
        earlier.sort(key=lambda path: path > out)  # those of a clock that ran ahead go first
        for path in earlier[kept - 1 :]:
            remove_file(path)
    return out
