"""A backup that says "saved" restores the whole game, and one that cannot says so."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from axefang.files import layouts
from axefang.files.errors import FileError
from axefang.files.framing import HEADER_SIZE, seal
from axefang.files.game_dir import GameDir
from axefang.files.post import PostFile
from axefang.files.world.build import start_game
from axefang.files.world.source import parse_world
from axefang.files.world.stock import Base
from axefang.game.core.placement import create_item
from axefang.game.model.room import realm
from axefang.game.model.terms import Class, Race
from axefang.game.services.hirelings import enlist
from axefang.share.lifecycle import opened
from axefang.sysop import _backup_files, _backup_zip, backup
from axefang.sysop.backup import back_up, game_files, restore
from axefang.sysop.daily import back_up_if_due
from axefang.sysop.players import add_player
from axefang.wanderer.scores import Scores
from tests.support.systems import posix_only

WORLD = {
    "world.toml": 'areas = ["inn"]\nstart = "inn:bar"\nmorgue = "inn:bar"\n',
    "inn.toml": """
[area]
name = "The Inn"
entry = "bar"
[rooms.bar]
name = "The Bar"
description = "Bare boards."
[mobs.hob]
name = "hob"
level = 3
wage = 10
[objects.hatchet]
name = "a hatchet"
wear = ["take"]
""",
}


@pytest.fixture(scope="module")
def small_game(tmp_path_factory):
    game, world = GameDir(tmp_path_factory.mktemp("small")), parse_world(WORLD, Path())
    start_game(game, world, Base(1, world, {}))
    with opened(game) as hub:
        add_player(hub, "Hilda", Race.HUMAN, Class.WARRIOR, 1, "sesame")
    for number in range(20):
        PostFile(game).write("padding", str(number), b'"%900s"' % b"")
    return game


@pytest.fixture
def game(small_game, tmp_path):
    return GameDir(shutil.copytree(small_game.root, tmp_path / "game"))


@pytest.fixture
def archive(shell, tmp_path):
    return Path(shell("backup", tmp_path / "kept.zip", "--json")["archive"])


def contents(game):
    return {path.relative_to(game.root): path.read_bytes() for path in game_files(game)}


def keep(game, *names):
    for name in names:
        (game.root / name).parent.mkdir(parents=True, exist_ok=True)
        (game.root / name).write_text(ascii(name))


def restored(shell, archive, tmp_path):
    shell("restore", archive, folder=tmp_path / "new")
    return GameDir(tmp_path / "new")


def left_out(report):
    usual = ("LOGS/", "BULLETINS/")
    return {e["path"]: e["reason"] for e in report["left_out"] if e["path"] not in usual}


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def as_2_1_0_packs(game, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in contents(game).items():
            file.writestr(name.as_posix(), data)
    return path


ODD = ["com1.cfg", "DOCS/aux.txt", "DOCS/a:b", "DOCS/a\\..\\b", "DOCS/...", "DOCS/two\nlines"]


@posix_only("such names")
def test_files_of_any_name_and_date_come_back(game, shell, tmp_path):
    names = [*ODD, "DOCS/caf\udce9", "DOCS/caf%E9", "DOCS/café", "\udcff.cfg", "DOCS/" + "n" * 250]
    names += ["SCREENS/TITLE.ANS", "SCREENS/title.ans", "SCREENS/a/x", "SCREENS/A/x", "motd"]
    keep(game, *names)
    os.utime(game.root / "com1.cfg", (0, 0))
    report = shell("backup", "--json")
    assert left_out(report) == {}
    new = restored(shell, report["archive"], tmp_path)
    assert [(new.root / name).read_text() for name in names] == list(map(ascii, names))
    assert contents(new) == contents(game)


@pytest.mark.parametrize("year", [1970, 2200])
def test_a_backup_is_made_whatever_the_clock_says(game, shell, tmp_path, monkeypatch, year):
    monkeypatch.setattr(time, "localtime", lambda *_: time.struct_time((year, *[1] * 7, 0)))
    assert restored(shell, shell("backup", "--json")["archive"], tmp_path).exists


@posix_only("such names")
def test_a_backup_by_2_1_0_restores_and_leaves_the_screens(game, shell, tmp_path):
    keep(game, "com1.cfg", "DOCS/aux.txt", "DOCS/a:b")
    old = as_2_1_0_packs(game, tmp_path / "old.zip")
    assert contents(restored(shell, old, tmp_path)) == contents(game)
    keep(game, "SCREENS/TITLE.ANS")
    shell("restore", old)
    assert (game.root / "SCREENS/TITLE.ANS").exists()


def test_a_name_that_windows_cannot_have_costs_only_that_file(game, shell, archive, monkeypatch):
    files = backup._read_archive(archive) | {"com1.cfg": b"x", "DOCS/c:d": b"y"}
    _backup_zip.write_zip(files, [archive], replace=True)
    monkeypatch.setattr("axefang.sysop._restoring.sys", type("sys", (), {"platform": "win32"}))
    notes = shell("restore", archive, "--json")["notes"]
    assert [each.split()[0] for each in notes] == ["DOCS/c:d", "com1.cfg"]
    assert game.exists


@posix_only("pipes or links")
def test_what_is_left_out_is_named(game, shell, tmp_path, monkeypatch):
    keep(game, "DOOR.SYS", "mine/a", "DOCS/pack.zip", "caf\udce9\x1b", "../art/TITLE.ANS")
    os.mkfifo(game.root / "DOCS/pipe")
    links = {"DOCS/up": "..", "DOCS/gone": "nowhere", "DOCS/self": "self", "DOCS/d": "../DATA"}
    for name, target in (links | {"SCREENS": "../art", "DOCS/live": "../DATA/MULTI.DAT"}).items():
        (game.root / name).symlink_to(target)
    with (game.root / "DOCS/huge").open("wb") as file:
        file.truncate(2**27 + 1)
    (game.root / "DOCS/large").write_bytes(bytes(2**20))
    monkeypatch.setattr(_backup_files, "LARGEST_GAME", 2**20)
    report = shell("backup", "--json")
    assert left_out(report) == {
        **dict.fromkeys(["DOOR.SYS", "mine/", "caf\udce9\x1b"], "no part of the game"),
        **dict.fromkeys(["DOCS/up/", "DOCS/d/", "DOCS/live"], "a link back into the game"),
        **dict.fromkeys(["DOCS/gone", "DOCS/self"], "a link that leads nowhere"),
        "DOCS/pack.zip": "an archive or a spare file",
        "DOCS/pipe": "a pipe or a device",
        "DOCS/huge": "over 128 MB",
        "DOCS/large": "too much for a backup of 1 GB",
    }
    assert "DOOR.SYS, caf??, mine/: no part of the game" in shell("backup")
    assert (restored(shell, report["archive"], tmp_path).root / "SCREENS/TITLE.ANS").is_file()


@posix_only("pipes or links")
def test_a_restore_destroys_nothing_that_it_has_not_backed_up(game, shell, archive, tmp_path):
    before = contents(game)
    keep(game, "../bbs/rules.txt")
    (game.root / "DOCS/bbs").symlink_to(tmp_path / "bbs")
    game.motd.unlink()
    os.mkfifo(tmp_path / "pipe")
    game.motd.symlink_to(tmp_path / "pipe")
    game.help.unlink()
    keep(game, "HELP/mine")
    assert len(shell("restore", archive, "--json")["notes"]) == 2
    assert contents(game).items() > before.items()
    assert (tmp_path / "pipe").is_fifo()
    assert (tmp_path / "bbs/rules.txt").exists()
    assert list(game.root.glob("HELP.before-restore-*/mine"))


@posix_only("pipes")
@pytest.mark.parametrize("name", ["DATA/POST.DB", "ZONES/ZONE.MUD", "PLAYER/H/HILDA.0.sheet"])
def test_a_pipe_is_never_waited_for(game, shell, archive, tmp_path, name):
    (game.root / name).unlink()
    os.mkfifo(game.root / name)
    assert "no zip file" in shell("backup", game.root / name, status=1)
    assert f"{name}: is left out: a pipe" in shell("backup", status=1)
    assert "pipe" in shell("export", tmp_path / "out", status=1)
    shell("restore", archive)
    shell("backup")


def test_a_name_that_ends_in_a_slash_is_a_folder(shell, tmp_path):
    for _ in range(2):
        shell("backup", f"{tmp_path}/nightly/")
    assert len(list(tmp_path.glob("nightly/*.zip"))) == 2
    shell("backup", tmp_path / "file")
    assert "is no folder" in shell("backup", f"{tmp_path}/file/", status=1)


def test_two_backups_that_choose_one_name_are_both_kept(game, shell, monkeypatch):
    read_back = _backup_zip._read_back

    def meanwhile(draft, files, out):
        out.write_text("the other one")
        read_back(draft, files, out)

    monkeypatch.setattr(_backup_zip, "_read_back", meanwhile)
    shell("backup")
    assert sorted(map(zipfile.is_zipfile, game.backups.iterdir())) == [False, True]


def test_an_archive_that_reads_back_wrong_replaces_nothing(shell, archive, monkeypatch):
    good = archive.read_bytes()
    monkeypatch.setattr(_backup_zip, "write_file", lambda path, data: path.write_bytes(data[9:]))
    assert "is not saved" in shell("backup", archive, status=1)
    assert archive.read_bytes() == good
    assert not list(archive.parent.glob("*.tmp"))


def test_an_archive_that_has_lost_a_file_is_refused(shell, archive, tmp_path):
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(tmp_path / "less.zip", "w") as new:
        new.comment = old.comment
        for name in set(old.namelist()) - {"DATA/POST.DB"}:
            new.writestr(name, old.read(name))
    assert "not a whole zip" in shell("restore", tmp_path / "less.zip", status=1)


def test_wanderers_scores_are_held_where_sqlite_cannot_serialize(
    game, shell, tmp_path, monkeypatch
):
    class Plain(sqlite3.Connection):
        serialize = None

    Scores(game.data).reach("Hilda", 7)
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Plain))
    new = restored(shell, shell("backup", "--json")["archive"], tmp_path)
    assert Scores(new.data).reached("Hilda") == 7


def test_what_a_hireling_carries_is_held(game, shell, play, tmp_path):
    with opened(game) as hub:
        play(hub)
        with hub.transaction(save=True):
            hilda = realm().player("Hilda")
            hilda.gold = 1
            enlist(hub.library.mob("inn:hob"), hilda)
        with hub.transaction():
            [hob] = realm().player("Hilda").followers
            create_item("inn:hatchet", hob)
            hob.gold = 1000
        new = restored(shell, back_up(hub), tmp_path)
    for each in (game, new):
        with opened(each) as hub, hub.reading():
            saved = hub.roster.load(hub.roster.find("Hilda")).saved
        assert (saved.character.gold, [item.key for item in saved.items]) == (1001, ["inn:hatchet"])


@pytest.mark.parametrize(
    "name",
    [
        *("DATA/POST.DB", "PLAYER/PC.MUD", "PLAYER/H/HILDA.0.sheet", "ZONES/STOCK.GZ"),
        *("MOBS/MOB.MUD", "TEXT/ROOMS/ROOMS.MUD", "ZONES/inn.toml"),
    ],
)
def test_a_damaged_game_is_saved_as_such_and_replaces_no_backup(game, shell, archive, name):
    good = archive.read_bytes()
    halve(game.root / name)
    if name.endswith("toml"):
        (game.root / name).write_text("[area")
    report = shell("backup", archive, "--json", status=1)
    assert report["damage"]
    assert archive.read_bytes() == good
    assert report["archive"].endswith("kept-damaged.zip")
    assert name in zipfile.ZipFile(report["archive"]).namelist()


def test_damage_is_told_until_it_is_mended(game, shell, archive):
    halve(game.data / "POST.DB")
    assert "POST.DB: It is damaged" in shell("backup", archive, status=1)
    PostFile(game).write("padding", "new", b"{}")  # which starts a sound, empty POST.DB
    assert "mail and bans that were lost" in shell("backup", status=1)
    assert "holds damage" in shell("restore", archive.with_stem("kept-damaged"))
    assert "damage" not in shell("restore", archive).replace(str(archive.parent), "")
    shell("backup")


def test_a_post_file_that_is_emptied_or_gone_is_damage(game, shell):
    (game.data / "POST.BAN").touch()
    (game.data / "POST.DB").write_bytes(b"")
    assert "POST.DB: is empty" in shell("backup", status=1)
    (game.data / "POST.DB").unlink()
    assert "POST.DB: It is missing" in shell("backup", status=1)


def test_a_garbled_paper_is_damage(game, shell):
    PostFile(game).write("padding", "0", b"{")
    assert "cannot be read" in shell("backup", status=1)


def daily(game, monkeypatch, day):
    with monkeypatch.context() as patch, opened(game) as hub:
        strftime = time.strftime
        patch.setattr(time, "strftime", lambda form, *when: strftime(form.replace("%Y-%m-%d", day)))
        assert back_up_if_due(hub)
        assert back_up_if_due(hub) is None
    return sorted(path.stem.removeprefix("daily-") for path in game.backups.iterdir())


def test_a_damaged_game_pushes_no_good_daily_backup_out(game, monkeypatch):
    game.settings.write_text("daily_backups = 2")
    for day in range(1, 6):
        if day == 3:
            halve(game.data / "POST.DB")
        kept = daily(game, monkeypatch, f"2001-01-0{day}")
    assert kept == ["2001-01-01", "2001-01-02", "2001-01-04-damaged", "2001-01-05-damaged"]


def test_a_daily_backup_dated_by_a_wrong_clock_goes_first(game, monkeypatch):
    game.settings.write_text("daily_backups = 2")
    for day in ("2002-01-01", "2001-01-01", "2001-01-02"):
        kept = daily(game, monkeypatch, day)
    assert kept == ["2001-01-01", "2001-01-02"]


@pytest.mark.parametrize("name", ["MOBS/MOB.MUD", "PLAYER/H/HILDA.0", "POST.DB", "MULTI.DAT"])
def test_a_game_of_a_newer_format_is_replaced_only_on_request(game, shell, archive, name):
    if "/" in name:
        header = layouts.HEADER.build({"kind": "MOBS", "version": 2, "record_size": 0})
        (game.root / name).write_bytes(seal(header) + (game.root / name).read_bytes()[HEADER_SIZE:])
    else:
        with closing(sqlite3.connect(game.data / name)) as database:
            database.execute("PRAGMA user_version = 99")
    before = contents(game)
    for answer in ("n\n", ""):
        assert "--yes" in shell("restore", archive, input=answer, status=1)
    assert contents(game) == before
    assert not game.backups.exists()
    shell("restore", archive, *["--yes"] * ("/" in name), input="y\n" * ("/" not in name))
    shell("who")


def test_a_stale_journal_is_not_played_into_what_is_restored(game, shell, archive, tmp_path):
    before = PostFile(game).read("drafts")
    with closing(sqlite3.connect(game.data / "POST.DB")) as database:
        database.execute("UPDATE papers SET data = x'01' || data")
        database.commit()
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE papers SET data = zeroblob(9000)")
        journal = (game.data / "POST.DB-journal").read_bytes()
    (game.data / "POST.DB-journal").write_bytes(journal)
    shell("restore", archive)
    assert PostFile(game).read("drafts") == before


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_restore_stopped_at_any_step_loses_nothing(game, shell, archive, monkeypatch, fault):
    new = contents(game)
    shell("players", "promote", "Hilda")
    old, refusals = contents(game), 0
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    for steps in count():
        copy = GameDir(shutil.copytree(game.root, game.root.with_name(f"copy{steps}")))
        left = count(steps, -1)

        def fsync(descriptor, left=left):
            if next(left) <= 0:
                raise fault

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            try:
                restore(copy, archive)
                break
            except (KeyboardInterrupt, OSError, FileError):
                pass
        if copy.exists:
            asleep = (copy.data / "WORLD.CRC").exists()
            assert (contents(copy), asleep) in ((old, True), (new, False))
            continue
        refusals += 1
        with pytest.raises(FileError, match="Restore"), opened(copy):
            pass
        restore(copy, next(copy.backups.glob("*.zip")))
        assert contents(copy) == old
    assert refusals >= 3  # Windows syncs no folders, so it has few steps
    assert contents(copy) == new


def read_only(game, *words):
    """Runs a command that sees the game and the temporary folders mounted read-only."""
    script = """
        for each in "$1" "$TMPDIR"; do mount --bind -o ro "$each" "$each" || exit 77; done
        cd "$1" && shift && exec "$@"
    """
    (temporary := game.root.with_name("temporary")).mkdir(exist_ok=True)
    command = [sys.executable, "-m", "axefang", *map(str, words)]
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("this user cannot make mounts of its own")
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "sh", game.root, *command],
        env=os.environ | {"TMPDIR": str(temporary)},
        capture_output=True,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip("this user cannot make mounts of its own")
    return done.returncode, done.stdout + done.stderr


@posix_only("mounts")
def test_a_game_on_a_read_only_disk_is_backed_up_and_exported(game, shell, play, tmp_path):
    out = tmp_path / "out"
    shell("export", out)
    (out / "inn.toml").write_text("# my work")
    with opened(game) as hub:
        play(hub)
        with hub.transaction():
            realm().player("Hilda").gold = 4321  # which only MULTI.DAT holds
        assert read_only(game, "backup", tmp_path / "b.zip")[0] == 0
    assert "axefang backup FOLDER/" in read_only(game, "backup")[1]
    assert read_only(game, "export", out)[0] == 0
    assert "The Bar" in (out / "inn.toml").read_text()
    assert [path.read_text() for path in out.glob(".backups/*/inn.toml")] == ["# my work"]
    new = restored(shell, tmp_path / "b.zip", tmp_path)
    assert shell("players", "show", "Hilda", "--json", folder=new.root)["gold"] == 4321
    assert new.settings.read_bytes() == game.settings.read_bytes()


def test_a_game_on_a_full_disk_is_backed_up_to_another(game, shell, tmp_path, monkeypatch):
    def full(game):
        raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(backup, "opened", full)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "no such folder"))
    shell("backup", f"{tmp_path}/other/")
    [made] = (tmp_path / "other").iterdir()
    assert contents(restored(shell, made, tmp_path)) == contents(game)
    assert not list(tmp_path.glob(".*"))
