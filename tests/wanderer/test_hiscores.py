import subprocess
import sys

import pytest

from axefang.wanderer.scores import FILE_NAME, Entry, Scores, ScoresError

WRITER = """
import itertools, pathlib, sys, time
from axefang.wanderer.scores import Entry, Scores
for score in itertools.count(1):
    Scores(pathlib.Path(sys.argv[1])).record(Entry(score, score, sys.argv[2], "testing"))
    print(score, flush=True)
    time.sleep(0.001)
"""


def test_each_player_has_one_entry_the_best_and_the_older_wins_a_tie(tmp_path):
    scores = Scores(tmp_path)
    for entry in (
        Entry(50, 1, "Ann", "first"),
        Entry(50, 1, "Bob", "first", assisted=True),
        Entry(50, 1, "Bob", "unaided"),
        Entry(50, 1, "ANN", "second"),
        Entry(50, 2, "'); DROP TABLE scores;--", "farther"),
        *(Entry(number, 1, f"Extra {number}", "extra") for number in range(20)),
    ):
        scores.record(entry)
    assert len(scores.top()) == 15
    assert [(each.name, each.cause) for each in scores.top()[:3]] == [
        ("'); DROP TABLE scor", "farther"),
        ("Ann", "first"),
        ("Bob", "unaided"),
    ]


def test_rival_writers_that_are_killed_lose_nothing_that_they_recorded(tmp_path):
    writers = {
        name: subprocess.Popen(
            [sys.executable, "-c", WRITER, tmp_path, name], stdout=subprocess.PIPE
        )
        for name in "ABCD"
    }
    recorded = {}
    try:
        for name, writer in writers.items():
            lines = [writer.stdout.readline() for _ in range(10)]
            writer.kill()
            recorded[name] = int([*lines, *writer.stdout][-1])
    finally:
        for writer in writers.values():
            writer.kill()
            writer.communicate()
    kept = {entry.name: entry.score for entry in Scores(tmp_path).top()}
    assert all(kept[name] - score in (0, 1) for name, score in recorded.items())


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 20)
    with pytest.raises(ScoresError, match=f"{FILE_NAME}.*move it away"):
        Scores(tmp_path).record(Entry(1, 1, "Ann", "testing"))
    assert (tmp_path / FILE_NAME).read_text() == "not a database" * 20
