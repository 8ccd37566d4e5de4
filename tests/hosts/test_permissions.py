"""Who can read and write a game, tried with real processes under other user ids."""

import os
import shutil
import stat
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from axefang.files import access
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir, stock_data
from tests.support.board import AXEFANG, Board, eventually

BBS, OTHER, DOORS = 61001, 61002, 61000

# Others may be unable to read this Python or this checkout, so all is loaded before root goes.
_AS_USER = """
import chardet, encodings.cp437, encodings.idna, os, pkgutil, sys
import axefang
for module in pkgutil.walk_packages(axefang.__path__, "axefang."):
    if module.name != "axefang.__main__":
        __import__(module.name)
home, user, *groups = sys.argv[1].split(":")
axefang.files.game_dir.__file__ = home + "/installed/files/game_dir.py"
os.setgroups(list(map(int, groups)))
os.setgid(int(user))
os.setuid(int(user))
axefang.cli.main(sys.argv[2:])
"""
_WITH_MOUNTS = """
import pathlib, sys, axefang.cli, axefang.files.access
axefang.files.access.MOUNT_TABLE = pathlib.Path(sys.argv[1])
axefang.cli.main(sys.argv[2:])
"""


@pytest.fixture
def shared():
    """A board that other users can reach, which pytest's own folders are not."""
    if os.geteuid() != 0:
        pytest.skip("only root can start processes as other users")
    with TemporaryDirectory() as home, closing(Board(Path(home))) as board:
        shutil.copytree(stock_data(), board.folder / "installed" / "data")
        for node in (1, 2):
            board.door32(node, alias=f"Caller {node}")
        for path in everything(board.folder):
            path.chmod(0o755)
        yield board


def everything(folder):
    return [folder, *folder.rglob("*")]


def give(game, user, group):
    """With no setgid bit, as after a plain copy."""
    for path in everything(game.root):
        os.chown(path, user, group)
        path.chmod(0o770 if path.is_dir() else 0o660)


def run_as(board, ids, *arguments):
    who = ":".join(map(str, (board.folder, *ids)))
    return board.piped([sys.executable, "-c", _AS_USER, who, *map(str, arguments)], cwd="/")


def call_as(board, ids, node):
    return run_as(board, ids, board.config, node)


def test_all_that_root_makes_is_the_folders_owners_and_hidden_from_others(shared):
    game = shared.game
    shared.remove_game()
    game.root.mkdir()
    give(game, BBS, 0)
    shared.run("init", game.root)
    god = shared.piped([*AXEFANG, "local", "--dir", game.root], umask=0).create("Odin")
    god.do("goto 10", "Exits")
    ann = call_as(shared, [BBS], 1).create("Ann")
    eventually(lambda: list(game.backups.glob("daily*.zip")))
    shared.run("backup", "--dir", game.root)
    during = {path.name: path.stat() for path in game.data.glob("MULTI.DAT*")}
    ann.quit()
    god.quit()
    made = during | {str(path.relative_to(game.root)): path.stat() for path in game.root.rglob("*")}
    assert {"MULTI.DAT-wal", "MULTI.DAT-shm", "DATA/POST.DB", "BULLETINS/NEWS.ANS"} <= set(made)
    assert [name for name, status in made.items() if status.st_uid != BBS] == []
    assert made["BULLETINS/NEWS.HTML"].st_mode & 0o777 == 0o664
    private = {name: status for name, status in made.items() if "BULLETINS" not in name}
    assert [name for name, status in private.items() if status.st_mode & 0o667 != 0o660] == []
    assert "ERROR" not in shared.log


def test_only_the_bulletins_of_a_played_game_are_open_to_the_world(board):
    board.remove_game()
    board.pipes(1, umask=0).create("Ann").quit()
    board.run("backup", "--dir", board.game.root)
    assert (board.game.root / "BULLETINS" / "SCORES.ANS").exists()
    assert len(list(board.game.backups.iterdir())) == 2
    public = {each for each in everything(board.game.root) if each.stat().st_mode & stat.S_IRWXO}
    assert public == set(everything(board.game.root / "BULLETINS"))


def test_two_users_of_one_group_share_a_game_at_once_and_in_turn(shared):
    first, second = (BBS, DOORS), (OTHER, DOORS)
    shared.settings(daily_backups=1)
    give(shared.game, 0, DOORS)
    ann = call_as(shared, first, 1).create("Ann")
    bob = call_as(shared, second, 2).create("Bob")
    bob.do("say hello", "You say")
    ann.expect("hello")
    ann.do("get dagger", "You take")
    assert run_as(shared, second, "backup", "--dir", shared.game.root).finish() == 0
    bob.quit()
    ann.kill()
    ann = call_as(shared, second, 1).log_in("Ann")
    ann.do("inventory", "a dagger")
    ann.quit()
    call_as(shared, first, 2).log_in("Bob").quit()
    states = {each: each.stat() for each in everything(shared.game.root)}
    assert {each.st_gid for each in states.values()} == {DOORS}
    private = {path: each for path, each in states.items() if "BULLETINS" not in path.parts}
    assert [path for path, each in private.items() if each.st_mode & 0o667 != 0o660] == []
    assert "Node 1 ends: QUIT" in shared.log and "ERROR" not in shared.log


def test_wanderers_scores_are_the_folders_owners_too(shared):
    give(shared.game, BBS, 0)
    wanderer = Path(sys.executable).with_name("wanderer")
    root = shared.piped([wanderer, shared.config, "1"])
    root.hang_up()
    root.process.wait(40)
    assert (shared.game.data / "WANDERER.DB").stat().st_uid == BBS


@pytest.mark.parametrize("mode", [0o755, 0o700])
def test_a_directory_that_cannot_be_written_gets_one_line_that_names_the_user(shared, mode):
    shared.game.root.chmod(mode)
    sysop = run_as(shared, [OTHER], "who", "--dir", shared.game.root)
    caller = call_as(shared, [OTHER], 1)
    assert sysop.finish() == caller.finish() == 1
    assert sysop.raw.count(b"\n") == 1
    for each in (sysop, caller):
        words = " ".join(each.raw.decode().split())
        assert "cannot be written" in words and f"by user {OTHER}" in words


def test_a_network_disk_is_refused_by_the_door_and_the_doctor_unless_allowed(board):
    mounts = board.folder / "mounts"
    mounts.write_text(f"/dev/sda1 / ext4 rw 0 0\nnas:/bbs {board.folder} nfs4 rw 0 0\n")
    board.door32(1)

    def start(*words, **popen):
        command = [sys.executable, "-c", _WITH_MOUNTS, mounts, *words, board.config, "1"]
        return board.piped(command, **popen)

    door, doctor = start("door"), start("doctor")
    assert door.finish() == doctor.finish() == 1
    for words in (board.log, doctor.raw.decode()):
        assert "(nfs4), where locks are unsafe" in words
    assert not (board.game.data / "LOCKS").exists()
    start("door", env=os.environ | {access.OVERRIDE: "1"}).expect("Name:")


@pytest.mark.parametrize("kind", ["nfs", "cifs", "smb3", "fuse.sshfs", "9p", "vboxsf"])
def test_the_nearest_mount_decides(tmp_path, monkeypatch, kind):
    share = rf"{tmp_path}/my\040share"
    table = f"a / ext4 rw\nb {share} autofs rw\nc {share} {kind} rw\nd {share}/disk xfs rw\n"
    (tmp_path / "mounts").write_text(table)
    (tmp_path / "link").symlink_to("my share")
    monkeypatch.setattr(access, "MOUNT_TABLE", tmp_path / "mounts")
    for local in ("my share/disk/axe", "my shares"):
        access.refuse_network_disk(GameDir(tmp_path / local))
    for remote in ("my share/axe", "link"):
        with pytest.raises(FileError, match=kind):
            access.refuse_network_disk(GameDir(tmp_path / remote))
