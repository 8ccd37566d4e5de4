import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from axefang.files import access
from axefang.files.closure import Closure, read_closure, write_closure
from axefang.files.databases import uri_of
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.log import CHAT_LOG, append_line
from tests.support.systems import posix_only


@posix_only("mount table")
@pytest.mark.parametrize("kind", ["virtiofs", "drvfs", "fuse.grpcfuse", "fuse.osxfs", "fakeowner"])
def test_a_virtual_machines_share_is_no_local_disk(tmp_path, monkeypatch, kind):
    (tmp_path / "mounts").write_text(f"a / overlay rw\nb {tmp_path}/share {kind} rw\n")
    monkeypatch.setattr(access, "MOUNT_TABLE", tmp_path / "mounts")
    access.refuse_network_disk(GameDir(tmp_path / "game"))
    with pytest.raises(FileError, match=kind):
        access.refuse_network_disk(GameDir(tmp_path / "share" / "game"))


def test_a_windows_path_names_no_host():
    assert uri_of(PureWindowsPath(r"\\nas\bbs\A.DB"), "rw") == "file:////nas/bbs/A.DB?mode=rw"
    assert uri_of(PureWindowsPath(r"C:\my bbs\A.DB"), "ro") == "file:///C:/my%20bbs/A.DB?mode=ro"


@posix_only("path that starts with two slashes and is local")
def test_sqlite_opens_a_path_shaped_like_unc_whatever_its_letters(tmp_path):
    name = "50% #1? é.db"
    with closing(sqlite3.connect(uri_of(PureWindowsPath(f"/{tmp_path}/{name}"), "rwc"), uri=True)):
        assert (tmp_path / name).exists()


@posix_only("named pipes")
def test_a_pipe_in_place_of_a_log_does_not_hang_the_node(game, caplog):
    game.logs.mkdir(parents=True)
    os.mkfifo(game.logs / CHAT_LOG)
    append_line(game, CHAT_LOG, "Ann: say hello")
    assert "cannot be written (it is a pipe): Ann: say hello" in caplog.text


@pytest.mark.parametrize("harm", [b"\xff", b'"'])
def test_a_damaged_notice_of_closure_leaves_the_game_open(game, harm):
    write_closure(game, Closure(0, None, "new disk"))
    path = game.data / "LOCKS" / "CLOSED"
    path.write_bytes(path.read_bytes().replace(b"w", harm))
    assert read_closure(game) is None and not path.exists()
