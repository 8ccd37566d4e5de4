"""A backup's zip file: written atomically, and verified when read."""

import os
import re
import secrets
import sys
import time
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote

from axefang.files.disk import (
    LARGEST_FILE,
    is_device,
    move_file,
    size_of,
    sync_folder,
    write_file,
)
from axefang.files.errors import Damaged, FileError
from axefang.sysop._backup_files import LARGEST_GAME, Contents, belongs

_DATES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)  # the first and last that zip can hold
_HEADING = re.compile(rb"Axe & Fang backup of (\d{1,9}) files")  # zip has no check on its list
_FULL_NAME = b"Full name: "
_DRAFT_SECONDS = 86400  # after which a draft is surely that of a backup that was killed


def write_zip(contents: Contents, places: Iterable[Path], replace: bool = False) -> Path:
    """Write to the first free name. The file gets that name only after it has been verified."""
    places = iter(places)
    out = next(places)
    target = Path(os.path.realpath(out))  # a sysop's symbolic link stays one
    draft = target.with_name(f".backup.{secrets.token_hex(4)}.tmp")
    _remove_old_drafts(draft.parent)
    try:
        write_file(draft, _packed(contents))
        _read_back(draft, contents, out)
        if replace:
            _keep_access(target, draft)
            move_file(draft, target)
        else:
            while not _take_name(draft, out):
                out = next(places)
    except OSError as error:
        error.filename = str(out)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(target.parent)
    return out


def read_zip(path: Path) -> Contents:
    """Raises Damaged."""
    try:
        if size_of(path) > 2 * LARGEST_GAME:
            raise Damaged("holds more than any game does")
        with zipfile.ZipFile(path) as archive:
            heading = _HEADING.fullmatch(archive.comment)
            members = {
                _name_of(each, bool(heading)): each
                for each in archive.infolist()
                if not each.is_dir()
            }
            if heading and len(members) < int(heading[1]):
                raise zipfile.BadZipFile(f"it lists {len(members)} of its {int(heading[1])} files")
            sizes = [each.file_size for each in members.values()]
            if sum(sizes) > LARGEST_GAME or max(sizes, default=0) > LARGEST_FILE:
                raise Damaged("holds more than any game does")
            return {name: _unpacked(archive, each) for name, each in members.items()}
    except FileNotFoundError:
        raise Damaged("there is no such file") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        IndexError,
        RuntimeError,
        ValueError,
    ) as error:
        raise Damaged(f"is not a whole zip file ({error})") from None


def is_portable(name: str) -> bool:
    """Whether every system can have a file of that name."""
    return not any(
        re.search(r'[\0-\x1f\\:*?"<>|\ud800-\udfff]|[. ]$', part)
        or is_device(part.split(".")[0].rstrip())
        for part in name.split("/")
    )


def _packed(contents: Contents) -> bytes:
    packed, now = BytesIO(), sorted([*_DATES, time.localtime()[:6]])[1]
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = b"Axe & Fang backup of %d files" % len(contents)
        for name, data in contents.items():
            member = zipfile.ZipInfo(re.sub(r"[?\\\ud800-\udfff]", _escaped, name), now)
            member.external_attr = 0o600 << 16
            if not is_portable(name):
                member.comment = _FULL_NAME + quote(name, errors="surrogatepass").encode()
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _escaped(letter: re.Match[str]) -> str:
    """Zip's names can hold no backslash, and no byte that is not UTF-8."""
    return f"?{ord(letter[0]) & 0xFF:02X}"


def _name_of(member: zipfile.ZipInfo, headed: bool) -> str:
    """It stays inside the game directory. With a heading, odd names are all given in full."""
    name, separator = member.filename, r"[/\\]"
    if full := member.comment.startswith(_FULL_NAME):
        name = unquote(member.comment.removeprefix(_FULL_NAME).decode(), errors="surrogatepass")
        separator = "/"
    inside = "\0" not in name and not {"", ".", ".."} & set(re.split(separator, name))
    if not (inside and belongs(name) and (full or not headed or is_portable(name))):
        raise Damaged(f"holds {name!r}, which is no part of a game")
    return name


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpack at most the stated size, which may be false. zipfile cannot limit other methods."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("it is not packed with deflate")
    if member.header_offset < 0:
        raise zipfile.BadZipFile("its start is missing")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _read_back(draft: Path, contents: Contents, out: Path) -> None:
    try:
        if read_zip(draft) != contents:
            raise Damaged("differs from what was written")
    except Damaged as damage:
        raise FileError(
            f"{out}: is not saved, because read back it {damage}. Back up to another disk."
        ) from None


def _keep_access(old: Path, new: Path) -> None:
    """A replaced backup keeps its owner and mode, but is never open to every user."""
    if sys.platform != "win32" and old.exists():
        status = old.stat()
        with suppress(PermissionError):
            os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
        with suppress(PermissionError):
            new.chmod(status.st_mode & 0o770)


def _take_name(draft: Path, out: Path) -> bool:
    """Of two backups in one second, only one can make the link."""
    try:
        os.link(draft, out)
    except OSError:  # or FAT, which has no links
        if os.path.lexists(out):
            return False
        move_file(draft, out)
    return True


def _remove_old_drafts(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob(".*backup.????????.tmp*"):
            if time.time() - path.stat().st_mtime > _DRAFT_SECONDS:
                path.unlink()
