"""Reading and writing that survives power cuts, Notepad and DOS."""

import codecs
import os
import re
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

_FILE_MODE, _FOLDER_MODE = 0o660, 0o770
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def is_device(stem: str) -> bool:
    """Windows takes these names for devices, whatever their extension."""
    return _DEVICE.fullmatch(stem) is not None


def locate(folder: Path, *names: str) -> Path:
    """The path as the disk spells it, or as given where it does not exist yet."""
    for name in names:
        path = folder / name
        if not path.exists() and folder.is_dir():
            twins = (each for each in folder.iterdir() if each.name.lower() == name.lower())
            path = min(twins, default=path)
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


def read_bytes(path: Path, offset: int = 0, length: int = -1) -> bytes:
    with path.open("rb") as file:
        file.seek(offset)
        return file.read(length)


def read_text(path: Path) -> str:
    """The text with plain newlines, however it was saved."""
    text = _decode(path.read_bytes()).replace("\ufeff", "")
    return re.sub(r"\r*\n|\r", "\n", text)


def _decode(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, errors="ignore").partition("\x1a")[0]
    data = data.removeprefix(codecs.BOM_UTF8).partition(b"\x1a")[0].rstrip(b"\0")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp437")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if re.match(rb"([^\0]\0){4}", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[^\0]){4}", data) else None


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(_FOLDER_MODE, exist_ok=True)
        sync_folder(folder.parent)


def write_file(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all. It is on the disk when this returns."""
    path = path.resolve()  # a sysop's symbolic link stays one
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, _FILE_MODE)) as file:
            _copy_access(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Overwrite part of a file, durably. A gap before the offset fills with zeros."""
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def remove_file(path: Path) -> None:
    path.unlink(missing_ok=True)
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


def _replace(draft: Path, path: Path) -> None:
    if sys.platform == "win32":  # it refuses while a reader or a virus scanner has the file open
        for _ in range(40):
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(0.05)
    draft.replace(path)
