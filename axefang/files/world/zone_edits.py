"""Adds and removes entries of the zone file, preserving the sysop's own lines."""

import re
from pathlib import Path

from axefang.files.disk import LINE_END, read_text
from axefang.files.errors import FileError
from axefang.files.world.library import DiskLibrary
from axefang.files.world.zone import end_of, load_lines
from axefang.game.model.prototypes import Load

REMOVED = "# removed: "


def newest_text(library: DiskLibrary, path: Path) -> str:
    """With the line endings that the file has on disk, which `read_text` normalises."""
    text = library.text_of(path)
    if text != read_text(path):  # a pending edit already has them
        return text
    ends = iter(re.findall(LINE_END.encode(), path.read_bytes().replace(b"\0", b"")))
    return re.sub("\n", lambda _: "\r\n" if b"\r" in next(ends, b"") else "\n", text)


def with_load(text: str, load: Load, library: DiskLibrary) -> str:
    """The entry goes last, where it cannot come between another's lines."""
    lines = _lines(text)
    end = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    last = end_of(lines)
    before, after = "".join(lines[:last]), "".join(lines[last:]) or f"${end}"
    if before and not before.endswith("\n"):
        before += end
    if (room := library.room(load.room)) is None:
        raise FileError("This room has no record, so nothing can load in it.")
    entry = load_lines(library, load, room.number, f", in {room.name}")
    return before + "".join(line + end for line in entry) + after


def without_load(text: str, load: Load, skipping: int, library: DiskLibrary) -> str:
    """Turn an entry's lines into comments. Of equal entries, the first `skipping` are skipped."""
    reader = library._zone_reader()
    entries, _ = reader.read_placed(text, "")
    equal = [place for place, (each, _) in enumerate(entries) if each == load]
    if len(equal) <= skipping:
        raise FileError("The zone file no longer has that entry. Try: zone reload")
    _, numbers = entries.pop(equal[skipping])
    lines = enumerate(_lines(text), 1)
    edited = "".join(REMOVED + line if number in numbers else line for number, line in lines)
    if reader.read(edited, "")[0] != [each for each, _ in entries]:
        raise FileError(f"Others depend on line {min(numbers)} of the zone file. Edit it by hand.")
    return edited


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)
