"""`check` and `doctor` read every file of the game, and bans outlive POST.DB."""

import json
import os
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.files.post import PostFile
from axefang.game.gods.bans import BANS, Ban
from axefang.share.lifecycle import opened
from axefang.wanderer.scores import Entry, Scores
from tests.support.systems import posix_only


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def on_disk(game):
    return {path: path.stat().st_mtime_ns for path in [game.root, *game.root.rglob("*")]}


@pytest.fixture
def doctor(game, shell, tmp_path):
    config = tmp_path / "node.cfg"
    config.write_text("door32.sys\n0\nBoard\nSysop\n0\n0\n0\n0\ndir = game\n")

    def run():
        before = on_disk(game)
        report = CliRunner().invoke(main, ["doctor", str(config), "1", "--local", "--json"])
        assert on_disk(game) == before
        return ["{where}: {message}".format(**p) for p in json.loads(report.stdout)["problems"]]

    return run


def ban(game, name):
    with opened(game) as hub, hub.transaction():
        BANS.put(name, Ban(name=name, by="God", when=0))


def banned(game):
    with opened(game) as hub, hub.reading():
        return list(BANS.all())


def test_both_name_each_damaged_file_in_one_run(game, shell, doctor):
    ban(game, "hilda")
    Scores(game.data).record(Entry(10, 1, "Hilda", "a boulder"))
    shell("backup", game.backups / "last.zip")
    assert doctor() == []
    names = [
        *("DATA/POST.DB", "DATA/POST.BAN", "DATA/WANDERER.DB", "DATA/WORLD.SAV", "ZONES/STOCK.GZ"),
        *("PLAYER/H/HILDA.0.sheet.old", "PLAYER/H/HILDA.0.record", "BACKUPS/last.zip"),
    ]
    for name in names:
        halve(game.root / name)
    (game.root / "SCREENS").mkdir()
    (game.root / "SCREENS" / "TITLE.ANS").write_bytes(bytes(70_000))
    area = game.area_file("tooth")
    area.write_text(area.read_text().replace("[area]", "[area]\ncolour = 1\nclosed = no"))
    names += ["SCREENS/TITLE.ANS", "ZONES/tooth.toml, line", "ZONES/tooth.toml: area.colour"]
    for told in ("\n".join(doctor()), shell("check", status=1)):
        assert [name for name in names if name not in told.replace(os.sep, "/")] == []


def test_wrong_settings_do_not_hide_other_damage(game, shell, spoil):
    game.settings.write_text("rent = 1\nserve_nodes = 0")
    spoil(game.mob_file, 30)
    told = shell("check", status=1)
    assert all(words in told for words in ("toml, line 1", "toml, line 2", "MOB.MUD, mob 0"))


@posix_only("named pipes among its files")
@pytest.mark.parametrize("name", ["DATA/POST.DB", "DATA/WANDERER.DB", "MOTD", "DOCS/HELP_TAB"])
def test_a_pipe_is_named_and_not_opened(game, doctor, name):
    (game.root / name).unlink(missing_ok=True)
    os.mkfifo(game.root / name)
    assert any(f"{name}: is a pipe" in line for line in doctor())


def test_a_spoilt_paper_in_a_sound_database_is_found(game, doctor):
    ban(game, "hilda")
    with closing(sqlite3.connect(PostFile(game).path)) as database, database:
        database.execute("UPDATE papers SET data = x'7bff' WHERE shelf = 'bans'")
    [line] = doctor()
    assert "a paper in 'bans' cannot be read" in line
    assert banned(game) == ["hilda"]


@pytest.mark.parametrize("harm", [halve, os.remove, lambda path: path.write_bytes(b"")])
def test_bans_outlive_the_post_file_and_can_still_be_lifted(game, doctor, harm):
    ban(game, "hilda")
    harm(PostFile(game).path)
    assert "POST.DB" in doctor()[0]
    assert banned(game) == ["hilda"]
    ban(game, "osric")
    assert banned(game) == ["hilda", "osric"]
    with opened(game) as hub, hub.transaction():
        BANS.remove("hilda")
    assert banned(game) == ["osric"]
    assert any("set aside" in line for line in doctor()) == (harm is halve)


def test_bans_of_an_older_release_are_copied_at_the_next_write(game):
    ban(game, "hilda")
    post = PostFile(game)
    post.bans_path.unlink()
    post.write("notes", "a", b"1")
    halve(post.path)
    assert banned(game) == ["hilda"]
