from itertools import product

import pytest

from axefang.files.game_dir import GameDir
from axefang.game.model.archive import ArchiveTable
from axefang.share.lifecycle import opened

LOTS = ArchiveTable("lots", int)
FIRST = dict.fromkeys(["", "a", "a%", "a1", "a2", "a3", "a龍", "a\U0010ffffz", "b", "B", "é"], 1)
CHANGES = {"a": None, "a%": None, "é": None, "never": None, "a2": 2, "a25": 2}
FINAL = {key: value for key, value in (FIRST | CHANGES).items() if value}


def write(records):
    LOTS.part("other").put("a0", 9)
    for key, value in records.items():
        LOTS.put(key, value) if value else LOTS.remove(key)


def check_ranges():
    prefixes = ["", "a", "a%", "a\U0010ffff", "\ud7ff"]
    choices = prefixes, ["", "a2"], [None, "", "a3"], [None, 0, 2], [False, True]
    for prefix, start, stop, limit, reverse in product(*choices):
        keys = [key for key in sorted(FINAL, reverse=reverse) if key.startswith(prefix)]
        keys = [key for key in keys if start <= key and (stop is None or key < stop)][:limit]
        found = LOTS.range(prefix=prefix, start=start, stop=stop, limit=limit, reverse=reverse)
        assert list(found.items()) == [(key, FINAL[key]) for key in keys]


def test_ranges_in_memory(town):
    write(FIRST)
    write(CHANGES)
    check_ranges()
    with pytest.raises(ValueError, match="negative"):
        LOTS.range(limit=-1)


def test_ranges_on_file_with_and_without_pending_writes(tmp_path):
    with opened(GameDir(tmp_path)) as hub:
        with hub.transaction():
            write(FIRST)
        hub.scribe.finish_writes()
        with hub.transaction():
            write(CHANGES)
            check_ranges()
        hub.scribe.finish_writes()
        with hub.reading():
            check_ranges()
