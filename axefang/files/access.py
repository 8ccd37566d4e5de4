"""Whether this user, on this disk, can keep a game."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir

OVERRIDE = "AXEFANG_ALLOW_NETWORK_DISK"
MOUNT_TABLE = Path("/proc/self/mounts")

_REMOTE = re.compile(
    r"(fuse\.)?(nfs\d?|cifs|smb\w*|sshfs|9p|afs|ceph(-fuse)?|coda|davfs|gcsfuse|glusterfs"
    r"|gvfsd-fuse|lustre|ncpfs|prl_fs|rclone|s3fs|vboxsf|vmhgfs(-fuse)?"
    r"|virtiofs|drvfs|v9fs|grpcfuse|osxfs|fakeowner|selfowner)"  # WSL's and Docker Desktop's
)

if sys.platform == "win32":
    import ctypes

    _DRIVE_REMOTE = 4

    def this_user() -> str:
        return os.environ.get("USERNAME", "unknown")

    def _network_kind(folder: Path) -> str | None:
        drive = folder.drive.removeprefix("\\\\?\\")
        if not drive.endswith(":"):
            return "a UNC path"
        kind = ctypes.WinDLL("kernel32").GetDriveTypeW(f"{drive}\\")
        return "a mapped drive" if kind == _DRIVE_REMOTE else None

else:
    import pwd

    def this_user() -> str:
        with suppress(KeyError):
            return pwd.getpwuid(os.geteuid()).pw_name
        return str(os.geteuid())

    def _network_kind(folder: Path) -> str | None:
        try:
            rows = [line.split() for line in MOUNT_TABLE.read_bytes().splitlines()]
        except OSError:
            return None
        # Of two mounts on one point, the later hides the earlier.
        kinds = {_unescaped(row[1]): os.fsdecode(row[2]) for row in rows if len(row) > 2}
        kind = next((kinds[each] for each in (folder, *folder.parents) if each in kinds), "")
        return kind if _REMOTE.fullmatch(kind) else None

    def _unescaped(point: bytes) -> Path:
        spelt = re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), point)
        return Path(os.fsdecode(spelt))


def nearest(path: Path) -> Path:
    """The path, or the first folder above it that this user can see."""
    return next((each for each in (path, *path.parents) if os.access(each, os.F_OK)), path)


def refuse_network_disk(game: GameDir) -> None:
    if os.environ.get(OVERRIDE) != "1" and (kind := _network_kind(game.data.resolve())):
        raise FileError(
            f"{game.root}: is on a network file system ({kind}), where locks are unsafe and"
            " characters can be lost. Move the game to a local disk."
            f" If only this machine ever opens it, you can set {OVERRIDE}=1."
        )


def refuse_unwritable(game: GameDir) -> None:
    _require_writable(game.root)  # first, as the others are found by looking into it
    for folder in (game.data, game.players):
        _require_writable(folder)


def _require_writable(path: Path) -> None:
    folder = nearest(path)
    if folder.is_dir() and not os.access(folder, os.W_OK | os.X_OK):
        raise FileError(
            f"{folder}: cannot be written by user {this_user()}."
            " Give the game directory to that user or its group, on a writable disk."
        )
