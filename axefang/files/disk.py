"""File reading and writing that survives power cuts and accepts Notepad and DOS text."""

import os
import re
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from axefang.decoding import decoded
from axefang.files.errors import FileError

T = TypeVar("T")

MEGABYTE = 2**20
LARGEST_FILE = 128 * MEGABYTE
LARGEST_TEXT = 16 * MEGABYTE
LINE_END = r"(?<!\r)\r*\n|\r"  # looks behind, or a run of returns would take quadratic time

_FILE_MODE, _FOLDER_MODE = 0o660, 0o770
PRIVATE_MODE = 0o600
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def is_device(stem: str) -> bool:
    """Windows takes these names for devices, whatever their extension."""
    return _DEVICE.fullmatch(stem) is not None


def locate(folder: Path, *names: str) -> Path:
    """The path as the disk spells it, or as given where it does not exist yet."""
    for name in names:
        path = folder / name
        if not path.exists() and folder.is_dir():
            # Names, not paths, which are slow to make: a folder of players may hold thousands.
            names_there, wanted = os.listdir(folder), name.lower()  # noqa: PTH208
            path = folder / min([e for e in names_there if e.lower() == wanted], default=name)
        folder = path
    return folder


def stamp(*paths: Path) -> str:
    """Changes when any of the files does, without reading them."""
    marks = []
    for path in paths:
        with suppress(FileNotFoundError):
            status = path.stat()
            marks.append(f"{path.name}:{status.st_size}:{status.st_mtime_ns}")
    return " ".join(marks)


def size_of(path: Path) -> int:
    """Call this before opening: a pipe would block, and a device may never end."""
    status = _patiently(path.stat)
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise FileError(f"{path}: is a pipe or a device. Put an ordinary file there.")
    return status.st_size


def read_bytes(path: Path, offset: int = 0, length: int = -1, most: int = LARGEST_FILE) -> bytes:
    size_of(path)
    with _patiently(lambda: path.open("rb")) as file:
        size = file.seek(0, os.SEEK_END)  # of this very file, which may since have been replaced
        left = size - file.seek(min(offset, size))
        length = left if length < 0 else min(length, left)
        _refuse_over(path, length, most)
        return file.read(length)


def _refuse_over(path: Path, size: int, most: int = LARGEST_FILE) -> None:
    if size > most:
        limit = f"{most // MEGABYTE} MB" if most >= MEGABYTE else f"{most // 1024} KB"
        raise FileError(f"{path}: is over {limit}. Shorten it, or restore it from a backup.")


def read_text(path: Path) -> str:
    """The text with plain newlines, however it was saved."""
    text = decoded(read_bytes(path, most=LARGEST_TEXT)).replace("\ufeff", "")
    return re.sub(LINE_END, "\n", text)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(_FOLDER_MODE, exist_ok=True)
        hand_over(folder)
        sync_folder(folder.parent)


def make_file(path: Path) -> None:
    """An empty file, unless one is there. SQLite would make one that the group cannot write."""
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _FILE_MODE))
        hand_over(path)


def hand_over(path: Path) -> None:
    """Give something new its folder's group and, if root made it, its folder's owner."""
    if sys.platform == "win32":  # there, it inherits its folder's rights
        return
    folder = path.parent.stat()
    if not folder.st_mode & stat.S_ISVTX:  # a sticky folder, like /tmp, is shared
        with suppress(OSError):  # not a member of that group, or a disk with no owners
            os.lchown(path, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
    with suppress(OSError):
        if stat.S_ISDIR(mode := path.lstat().st_mode):  # for files that others make in it
            path.chmod(stat.S_IMODE(mode) | stat.S_ISGID)


def write_file(path: Path, data: bytes, mode: int | None = None) -> None:
    """Replace the file whole or not at all. It is on the disk when this returns."""
    path = path.resolve()  # a sysop's symbolic link stays one
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    make_folder(path.parent)
    try:
        write_draft(path, draft, data, _FILE_MODE if mode is None else mode)
        if mode is not None:
            draft.chmod(mode)
        move_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def write_draft(path: Path, draft: Path, data: bytes, mode: int = _FILE_MODE) -> None:
    """A file that is ready to be renamed to `path`."""
    make_folder(draft.parent)
    draft.unlink(missing_ok=True)
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        hand_over(draft)
        _copy_access(path, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Overwrite part of a file, durably. A gap before the offset fills with zeros."""
    with _patiently(lambda: path.open("r+b")) as file:
        file.seek(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def move_file(path: Path, place: Path) -> Path:
    return _patiently(lambda: path.replace(place))


def remove_file(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    if sys.platform == "win32":  # it cannot open a folder, and journals its entries itself
        return
    with suppress(PermissionError):  # a parent that we may enter but not read
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_access(old: Path, new: Path) -> None:
    """So that a save by root or by another of the group does not lock the BBS out."""
    if sys.platform == "win32" or not old.exists():
        return
    status = old.stat()
    with suppress(PermissionError):
        os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
    with suppress(PermissionError):  # FAT has no modes
        new.chmod(stat.S_IMODE(status.st_mode))


def _patiently(act: Callable[[], T]) -> T:
    """Retry, since Windows refuses while another node or a virus scanner has the file open."""
    if sys.platform == "win32":
        for _ in range(40):
            with suppress(PermissionError):
                return act()
            time.sleep(0.05)
    return act()
