"""The line being typed: its text and cursor, and what each key does to them."""

from collections.abc import Callable, Sequence

from axefang.term.keys import Name


class LineEditor:
    def __init__(self, limit: int, history: Sequence[str] = ()) -> None:
        self.text = ""
        self.cursor = 0
        self.limit = limit
        # The history, then the new line. Edits to a recalled line last until Enter.
        self._lines = [*history, ""]
        self._index = len(history)

    def press(self, key: str) -> None:
        if len(key) == 1:
            self._insert(key)
        elif key in _ACTIONS:
            _ACTIONS[key](self)

    def _insert(self, char: str) -> None:
        if len(self.text) < self.limit:
            self.text = self.text[: self.cursor] + char + self.text[self.cursor :]
            self.cursor += 1

    def _move(self, position: int) -> None:
        self.cursor = max(0, min(position, len(self.text)))

    def _erase_to(self, position: int) -> None:
        start, end = sorted((max(0, position), self.cursor))
        self.text, self.cursor = self.text[:start] + self.text[end:], start

    def _word_start(self) -> int:
        return self.text[: self.cursor].rstrip(" ").rfind(" ") + 1

    def _recall(self, step: int) -> None:
        if 0 <= self._index + step < len(self._lines):
            self._lines[self._index] = self.text
            self._index += step
            self.text = self._lines[self._index][: self.limit]
            self.cursor = len(self.text)


_ACTIONS: dict[str, Callable[[LineEditor], None]] = {
    Name.LEFT: lambda line: line._move(line.cursor - 1),
    Name.RIGHT: lambda line: line._move(line.cursor + 1),
    Name.HOME: lambda line: line._move(0),
    Name.END: lambda line: line._move(len(line.text)),
    Name.BACKSPACE: lambda line: line._erase_to(line.cursor - 1),
    Name.DELETE: lambda line: line._erase_to(line.cursor + 1),
    Name.UP: lambda line: line._recall(-1),
    Name.DOWN: lambda line: line._recall(1),
    Name.TAB: lambda line: line._insert(" "),
    "ctrl-a": lambda line: line._move(0),
    "ctrl-e": lambda line: line._move(len(line.text)),
    "ctrl-k": lambda line: line._erase_to(len(line.text)),
    "ctrl-n": lambda line: line._recall(1),
    "ctrl-p": lambda line: line._recall(-1),
    "ctrl-u": lambda line: line._erase_to(0),
    "ctrl-w": lambda line: line._erase_to(line._word_start()),
}
