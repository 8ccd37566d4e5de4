"""Finds the drop file, and works out which format it is in."""

import string
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from axefang.door.caller import Caller
from axefang.door.errors import DoorError
from axefang.door.formats import FORMATS, Fields, Format, Misfit
from axefang.door.textfile import entries, is_comment, locate, modified, read_lines

_SAME_CALL = 5  # seconds within which a host has written all its files for one call
_LONGEST = 200  # lines; no format has a third as many


class NoDropFile(DoorError):
    """Nothing is there, so the fault lies with whatever gave the path."""


def read_drop_file(path: Path, kind: int = 0, node: int | None = None) -> Caller:
    """Read a drop file, or the one in a folder. `kind` is the config's type number."""
    path = _find(locate(path), kind, node)
    lines = read_lines(path, "Let the door's user read the BBS's node folder.")
    lines = [line.strip() for line in lines[:_LONGEST]]
    while lines and (not lines[-1] or is_comment(lines[-1])):  # or a remark could be a field
        lines.pop()
    fields = Fields(path.name, lines)
    if known := FORMATS.get(kind) or format_named(path):
        try:
            return _read(known, fields)
        except Misfit as misfit:
            cure = "Make the config's second value 0, or have" if kind else "Have"
            raise DoorError(
                f"{path}, {misfit}. {cure} the BBS write a whole {known.name} there."
            ) from None
    for candidate in FORMATS.values():
        with suppress(Misfit):
            return _read(candidate, fields)
    raise DoorError(f"{path}, line 1: not a drop file. Have the BBS write {_any_of(0)}.")


def format_named(path: Path) -> Format | None:
    return next((each for each in FORMATS.values() if each.names(path.name)), None)


def _any_of(kind: int) -> str:
    *others, last = [each.name for number, each in FORMATS.items() if kind in (0, number)]
    return f"{', '.join(others)} or {last}" if others else last


def _find(path: Path, kind: int, node: int | None) -> Path:
    cure = "Give the path where the BBS writes its drop file."
    try:
        if path.is_file():
            return path
        if path.name.lower() == "dorinfox.def":
            path, kind = path.parent, 1
        if not path.is_dir():
            raise NoDropFile(f"{path}: no such drop file. {cure}")
    except OSError as error:
        raise NoDropFile(f"{path}: cannot be read ({error.strerror}). {cure}") from error
    files = sorted(entries(path), key=modified, reverse=True)
    found = [
        file
        for number, each in FORMATS.items()
        for file in files
        if kind in (0, number) and each.names(file.name) and _may_serve(file, node)
    ]
    if not found:
        raise NoDropFile(f"{path}: no {_any_of(kind)} in this folder. {cure}")
    # An older file is some earlier caller's.
    newest = max(map(modified, found))
    return min(found, key=lambda file: (modified(file) < newest - _SAME_CALL, _shared(file, node)))


def _may_serve(file: Path, node: int | None) -> bool:
    """False for a DORINFO that is named for another node."""
    if node is None or not FORMATS[1].names(file.name):
        return True
    counts = (string.digits + string.ascii_lowercase, " 1234567890" + string.ascii_lowercase)
    marks = {"", "1", str(node), f"{node:x}", *(count[node : node + 1] for count in counts)}
    return file.stem.lower().removeprefix("dorinfo") in marks


def _shared(file: Path, node: int | None) -> bool:
    """True for a DORINFO that any node might have written."""
    return node != 1 and file.stem.lower() in ("dorinfo", "dorinfo1")


def _read(form: Format, fields: Fields) -> Caller:
    try:
        return form.read(fields)
    except Misfit:
        for attempts in _tidied(fields.lines, dense=form is FORMATS[4]):
            readings = set()
            for lines in attempts:
                with suppress(Misfit):
                    readings.add(form.read(Fields(fields.file_name, lines)))
            if len(readings) == 1:
                return readings.pop()
        raise


def _tidied(lines: list[str], dense: bool) -> Iterator[list[list[str]]]:
    """Ways to undo an editor's comments and blank lines, the safest first.

    A blank line can be an empty field, so where there are several ways, they must agree.
    """
    lines = [line for line in lines if not is_comment(line)]
    start = next((index for index, line in enumerate(lines) if line), 0)
    lines = lines[start:]
    yield [lines]
    if not any(lines[1::2]):
        yield [lines[::2]]
    yield [lines[:index] + lines[index + 1 :] for index, line in enumerate(lines) if not line]
    if dense:
        yield [[line for line in lines if line]]
