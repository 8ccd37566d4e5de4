"""Players' reports and the chat log, from the shell."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from axefang.files.game_dir import GameDir
from axefang.files.log import CHAT_LOG
from axefang.game.core.messages import Refusal
from axefang.game.moderation.reports import all_reports, close_report, open_reports
from axefang.game.parsing.durations import moment
from axefang.share.errors import ShareError
from axefang.share.hub import Hub


def list_reports(hub: Hub, closed_too: bool = False) -> list[dict[str, Any]]:
    """Oldest first."""
    with hub.reading():
        return [
            {
                "number": each.number,
                "kind": each.kind,
                "when": moment(each.at),
                "by": each.by,
                "about": each.about or None,
                "about_deleted": each.is_about_deleted,
                "room": each.room,
                "words": each.words,
                "lines": [{"when": moment(line.at), "text": line.text} for line in each.lines],
                "closed": each.closed and moment(each.closed),
            }
            for each in (all_reports() if closed_too else open_reports())
        ]


def close_reports(hub: Hub, numbers: Sequence[int] | None) -> list[int]:
    """None stands for all that are open. One wrong number closes nothing."""
    try:
        with hub.transaction():
            wanted = [each.number for each in open_reports()] if numbers is None else numbers
            return [close_report(number).number for number in dict.fromkeys(wanted)]
    except Refusal as refusal:
        raise ShareError(f"{refusal} For the list: axefang reports") from None


def read_chat(game: GameDir, name: str = "", seconds: float | None = None) -> list[dict[str, str]]:
    """Oldest first: all of the chat log, or one character's part, or that of the last seconds."""
    path, lines = game.logs / CHAT_LOG, []
    for part in (path.with_suffix(".old"), path):
        with suppress(FileNotFoundError):
            lines += part.read_text("utf-8", "replace").splitlines()
    since = "" if seconds is None else moment(time.time() - seconds)
    rows = []
    for line in lines:
        when, (speaker, _, words) = line[:19], line[20:].partition(": ")
        if when >= since and name.strip().casefold() in ("", speaker.casefold()):
            rows.append({"when": when, "name": speaker, "words": words})
    return rows
