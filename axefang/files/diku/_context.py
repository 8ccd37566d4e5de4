"""What the translation of a script may ask of the conversion, and what it may answer."""

from typing import NamedTuple, Protocol

from axefang.files.diku._records import Dialect, Kind, Record, Script
from axefang.game.model.terms import Direction


class LeftOut(NamedTuple):
    reason: str  # the end of "left out: ...", such as "it uses a loop"


class Context(Protocol):
    @property
    def dialect(self) -> Dialect: ...

    def key(self, kind: Kind, vnum: int) -> str | None:
        """The full key, or None if neither this import nor an earlier one has the record."""

    def record(self, kind: Kind, vnum: int) -> Record | None:
        """Only those of this import."""

    def script(self, vnum: int) -> Script | None: ...

    def level(self, level: int) -> int:
        """One of the source's levels on our scale."""

    def direction(self, room: int, number: int) -> Direction | None:
        """Where a room's exit went, since diagonals are folded into free directions."""

    def text(self, text: str) -> str:
        """One line, without colour codes or control characters."""
