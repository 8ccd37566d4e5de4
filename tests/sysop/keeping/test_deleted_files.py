import shutil
import time
from datetime import date, timedelta

import pytest

from axefang.files.players import PlayerFiles
from axefang.game.model.terms import Class, Race
from axefang.share.lifecycle import opened
from axefang.sysop import players


def add(game, *names):
    with opened(game) as hub:
        for name in names:
            players.add_player(hub, name, Race.HUMAN, Class.WARRIOR, 1, "sesame")
        return [hub.roster.find(name).number for name in names]


@pytest.fixture
def delete(game, monkeypatch):
    def some_days_ago(name, days):
        then = time.mktime((date.today() - timedelta(days)).timetuple()) + 43200
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: then)
            with opened(game) as hub:
                return players.delete_player(hub, name)

    return some_days_ago


def test_a_new_game_keeps_the_files_for_30_days_and_then_reuses_the_number(game, shell, delete):
    add(game, "Ann", "Bob")
    expired, kept = delete("Hilda", 31), delete("Ann", 30)
    assert add(game, "Cy") == [3]
    assert "for at least 30 days" in shell("players", "delete", "bob", "--yes")
    assert not expired.exists() and (kept / "ANN.1").exists()
    size = game.pc_file.stat().st_size
    assert add(game, "Dee") == [0] and game.pc_file.stat().st_size == size
    assert add(game, "Eve") == [4]
    assert PlayerFiles(game).read(0).saved.character.name == "Dee"
    shell("check")


def test_two_newcomers_not_yet_on_file_get_different_numbers(game, delete):
    shutil.rmtree(delete("Hilda", 0))
    assert add(game, "Ann", "Bob") == [0, 1]


def test_files_from_before_the_setting_and_the_sysop_s_own_stay(game, delete):
    add(game, "Ann", "Bob")
    game.settings.write_text("")
    undated = delete("Hilda", 400)
    game.settings.write_text("deleted_days = 1")
    dated = delete("Ann", 400)
    (dated / "why.txt").write_text("She asked.")
    delete("Bob", 0)
    assert (undated / "HILDA.0").exists() and list(dated.iterdir()) == [dated / "why.txt"]
    assert add(game, "Cy") == [1]


def test_without_the_setting_nothing_is_removed_or_reused(game, delete):
    add(game, "Ann")
    dated = delete("Hilda", 400)
    game.settings.write_text("")
    for path in delete("Ann", 0).glob("ANN.*"):
        path.unlink()
    assert (dated / "HILDA.0").exists() and add(game, "Bob") == [2]


def test_files_that_are_moved_back_keep_their_number(game, delete):
    for path in list(delete("Hilda", 0).iterdir()):
        path.rename(game.players / "H" / path.name)
    assert add(game, "Ann") == [1]


def test_an_expired_file_that_cannot_be_removed_does_not_fail_the_deletion(game, delete, caplog):
    add(game, "Ann")
    (delete("Hilda", 31) / "HILDA.0.odd").mkdir()
    assert (delete("Ann", 0) / "ANN.1").exists() and "Expired files stay" in caplog.text
