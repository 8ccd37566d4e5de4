"""Chooses the character set from the drop file, the terminal and the caller."""

import math

from axefang.term.display import Display

ANSWER_SECONDS = 0.4

_UTF8_COLUMNS = (2, 3)  # where the cursor is after the test: some fonts draw it double width
_LAST_COLUMN = 4


class EncodingChooser:
    """The caller's choice comes first, then the terminal's answer, then the drop file."""

    def __init__(self, display: Display) -> None:
        self.awaited_until = -math.inf  # A later answer counts too, but nothing waits for it.
        self._display = display
        self._found = display.encoding
        self._chosen: str | None = None
        self._is_asked = False

    def choose(self, encoding: str | None) -> None:
        self._chosen = encoding
        self._display.encoding = encoding or self._found

    def find(self, encoding: str) -> None:
        self._found = encoding
        self.choose(self._chosen)

    def asked(self, now: float) -> None:
        self._is_asked, self.awaited_until = True, now + ANSWER_SECONDS

    def takes_report(self, column: int) -> bool:
        """Whether a cursor report is the answer. One of the screen's size is much further right."""
        if not self._is_asked or column > _LAST_COLUMN:
            return False
        self._is_asked, self.awaited_until = False, -math.inf
        if column in _UTF8_COLUMNS:
            self.find("utf-8")
        return True
