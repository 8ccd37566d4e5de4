"""Screen files: 16 rows of tiles, then a title, then perhaps a move limit."""

import re
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from axefang.decoding import decoded
from axefang.wanderer.board import HEIGHT, WIDTH
from axefang.wanderer.tiles import PLAYER

_MAX_BYTES = 16_384
_TITLE_ROW, _LIMIT_ROW = HEIGHT + 1, HEIGHT + 2
_FILE_NAME = re.compile(r"screen\.([1-9][0-9]*)", re.IGNORECASE)


class ScreenError(Exception):
    """What is wrong with a screen, and where. Rows and columns count from 1, as in an editor."""

    def __init__(self, name: str, row: int, column: int, problem: str) -> None:
        super().__init__(f"{_printable(name)}: row {row}, column {column}: {problem}")
        self.row, self.column = row, column


@dataclass(frozen=True)
class Screen:
    name: str
    rows: tuple[str, ...]  # as written, padded to the full width
    title: str  # empty if it has none
    move_limit: int | None


def stock_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    data = package / "data" if (package / "data").is_dir() else package.parent / "data"
    return data / "wanderer"


def screens_in(folder: Path) -> dict[int, Path]:
    """The files named screen.N in any letter case, by rising N."""
    found = {
        int(match[1]): path
        for path in sorted(folder.iterdir())
        if (match := _FILE_NAME.fullmatch(path.name)) and path.is_file()
    }
    return dict(sorted(found.items()))


def load_screen(path: Path) -> Screen:
    with path.open("rb") as file:
        return parse_screen(file.read(_MAX_BYTES + 1), path.name)


def parse_screen(data: bytes, name: str) -> Screen:
    lines = _lines(data[:_MAX_BYTES])
    rows = tuple(_row(line, row, name) for row, line in enumerate(lines[:HEIGHT], 1))
    if len(rows) < HEIGHT:
        problem = f"a screen has {HEIGHT} rows, and this one ends after {len(rows)}"
        raise ScreenError(name, len(rows) + 1, 1, problem)
    if len(data) > _MAX_BYTES:
        problem = f"the file goes on past {_MAX_BYTES} bytes, which is too long for a screen"
        raise ScreenError(name, len(lines), len(lines[-1]) + 1, problem)
    if PLAYER not in "".join(rows):
        raise ScreenError(name, HEIGHT, WIDTH, f"the board ends without a player ({PLAYER})")
    title, limit = [*lines[HEIGHT:], "", ""][:2]
    return Screen(name, rows, _title(title), _move_limit(limit, name))


def _lines(data: bytes) -> list[str]:
    """Not `str.splitlines`, which also splits at a form feed and other control characters."""
    return [line.removesuffix("\n") for line in StringIO(decoded(data), newline=None)]


def _row(line: str, row: int, name: str) -> str:
    for column, tile in enumerate(line.rstrip(" "), 1):
        if column > WIDTH:
            raise ScreenError(name, row, column, f"the row is longer than {WIDTH} characters")
        if not tile.isprintable():
            raise ScreenError(name, row, column, f"{tile!a} is not a printable character")
    return line[:WIDTH].ljust(WIDTH)


def _title(line: str) -> str:
    if line.startswith("#"):
        return ""
    return _printable(line).strip()


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _move_limit(line: str, name: str) -> int | None:
    if not line.strip():
        return None
    if not (number := re.match(r"\s*[-+]?[0-9]{1,9}(?![0-9])", line)):
        problem = f"after the title on row {_TITLE_ROW} comes a move limit of 1 to 9 digits"
        raise ScreenError(name, _LIMIT_ROW, len(line) - len(line.lstrip()) + 1, problem)
    return limit if (limit := int(number[0])) > 0 else None
