import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from axefang.files.game_dir import GameDir
from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.sysop.backup import game_files, restore
from axefang.sysop.daily import back_up_if_due
from tests.support.systems import WINDOWS


def contents(game):
    return {path.relative_to(game.root): path.read_bytes() for path in game_files(game)}


@pytest.fixture
def archive(shell, tmp_path):
    return Path(shell("backup", tmp_path / "kept.zip", "--json")["archive"])


def test_a_backup_during_play_restores_into_an_empty_folder(game, shell, play, tmp_path):
    (game.root / "DOOR.SYS").write_text("a caller's private details")
    with opened(game) as hub:
        play(hub)
        with hub.transaction():
            realm().player("Hilda").gold = 4321
        archive = Path(shell("backup", "--json")["archive"])
        assert "Nodes are running" in shell("restore", archive, status=1)
    assert archive.parent == game.root / "BACKUPS"
    assert WINDOWS or not archive.stat().st_mode & stat.S_IRWXO
    names = " ".join(zipfile.ZipFile(archive).namelist())
    assert not any(word in names for word in ("MULTI", "LOCKS", "LOGS", "BACKUPS", "DOOR.SYS"))
    shell("restore", archive, folder=tmp_path / "new")
    assert shell("players", "show", "Hilda", "--json", folder=tmp_path / "new")["gold"] == 4321


def test_restoring_can_be_undone(game, shell, archive):
    before = contents(game)
    shell("players", "delete", "Hilda", "--yes")
    after = contents(game)
    undo = shell("restore", archive, "--json")["backup"]
    assert contents(game) == before
    shell("restore", undo)
    assert contents(game) == after


def test_a_game_too_damaged_to_open_is_restored(game, shell, archive):
    game.mob_file.write_bytes(b"junk")
    assert "MOB.MUD" in shell("who", status=1)
    shell("restore", archive)
    assert shell("check", "--json")["problems"] == []
    assert list(game.data.glob("MULTI.DAT.before-restore-*"))


@pytest.mark.parametrize(
    "name", ["../x", "/x", "ZONES/../../x", "ZONES/..\\..\\x", "DATA/MULTI.DAT", "ZONES/CON", "x"]
)
def test_an_archive_with_a_strange_path_is_refused(game, shell, archive, name):
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr(name, "x")
    assert "no part of a game" in shell("restore", archive, status=1)
    assert not (game.root / "BACKUPS").exists()


def test_a_broken_archive_is_refused(game, shell, archive, spoil, tmp_path):
    before = contents(game)
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    spoil(archive, 200)
    for path in (archive, tmp_path / "empty.zip", tmp_path / "absent.zip", game.motd):
        assert "Nothing is changed" in shell("restore", path, status=1)
    assert "no zip file" in shell("backup", game.pc_file, status=1)
    assert contents(game) == before


def test_one_backup_is_made_a_day_and_a_few_are_kept(game, shell, tmp_path):
    by_hand = Path(shell("backup", "--json")["archive"])
    old = [by_hand.with_name(f"daily-1999-01-0{day}.zip") for day in (1, 2, 3)]
    for path in old:
        shutil.copy(by_hand, path)
    game.settings.write_text("daily_backups = 0")
    with opened(game) as hub:
        assert back_up_if_due(hub) is None
    game.settings.write_text("daily_backups = 2")
    with opened(game) as hub:
        today = back_up_if_due(hub)
        assert back_up_if_due(hub) is None
    assert set(by_hand.parent.iterdir()) == {by_hand, old[2], today}
    restore(other := GameDir(tmp_path / "other"), today)
    assert contents(other) == contents(game)


def test_this_folder_is_still_the_game_when_its_rooms_are_gone(game, shell, archive, monkeypatch):
    game.room_file.unlink()
    monkeypatch.chdir(game.root)
    assert "WORLD.MUD: is missing" in shell("check", status=1, folder=None)
    shell("restore", archive, folder=None)
    assert game.exists


def test_a_restore_names_the_bans_and_settings_that_it_takes_back(shell):
    name = Path(shell("backup", "--json")["archive"]).name
    shell("players", "ban", "Hilda")
    shell("settings", "signups", "approved")
    bans, settings = shell("restore", name, "--json")["notes"]
    assert bans.endswith("lifted: hilda") and settings.endswith("again: signups")
    assert shell("restore", name, "--json")["notes"] == []


def test_a_refused_restore_names_the_node_of_a_caller_who_has_not_logged_in(game, shell, archive):
    with opened(game) as hub:
        assert "Another axefang command" in shell("restore", archive, status=1)
        with seated(hub, 12):
            assert "In use: node 12." in shell("restore", archive, status=1)
