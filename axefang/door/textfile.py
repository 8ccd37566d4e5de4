"""Finds and reads small text files as DOS, Notepad and Unix save them."""

import re
from contextlib import suppress
from pathlib import Path

from axefang.decoding import decoded
from axefang.door.errors import DoorError, printable

_LARGEST = 64 * 1024
_COMMENT = re.compile(r";|#(?!\d)")  # "#1 BBS" is a name


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def locate(path: Path) -> Path:
    """The path as the disk spells it, whatever its slashes and letter case."""
    if _exists(path):
        return path
    found = Path()
    for part in Path(str(path).replace("\\", "/")).parts:
        if _exists(found / part):
            found /= part
        else:
            twins = (each for each in entries(found) if each.name.casefold() == part.casefold())
            found = max(twins, key=modified, default=found / part)
    return found


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


def read_lines(path: Path, cure: str) -> list[str]:
    """The file's lines, empty ones too, without control characters or trailing blanks."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):  # opening a pipe would block
            raise DoorError(f"{path}: is a pipe or a device, not a file. {cure}")
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise DoorError(f"{path}: cannot be read ({error.strerror}). {cure}") from error
    if len(data) > _LARGEST:
        raise DoorError(f"{path}: is over {_LARGEST // 1024} KB. {cure}")
    text = decoded(data)
    lines = text.split("\n" if "\n" in text.rstrip() else "\r")
    return [printable(line.replace("\t", " ")).replace("\ufeff", "").rstrip() for line in lines]
