"""Shows rows a screenful at a time, without ever eating a command."""

from collections import deque
from collections.abc import Iterable

from axefang.term.entry import Entry
from axefang.term.keys import Name
from axefang.term.screen import Screen
from axefang.term.typeahead import TypeAhead
from axefang.text import Role, Span

MORE = Span("-- More (Enter, or q to stop) --", Role.PROMPT)
_GO_ON = {Name.ENTER, " ", Name.DOWN, Name.PGDOWN}
_STOP = {"q", "Q", Name.ESCAPE, "ctrl-c"}


class Pager:
    def __init__(self, rows: Iterable[str], screen: Screen, keys: TypeAhead) -> None:
        self._rows = deque(rows)
        self._screen = screen
        self._keys = keys
        self._write(len(self._rows) if keys.lines else screen.text_rows)

    def advance(self) -> bool:
        """Act on the queued keys, and return whether paging is over."""
        while self._rows and (key := self._keys.peek()) is not None:
            if key in _GO_ON:
                self._keys.pop()
                self._screen.erase_entry()
                self._write(self._screen.text_rows)
            elif len(key) == 1 or key in _STOP:
                self._stop(key)
            else:
                self._keys.pop()
        if self._rows:
            self._screen.show_entry(Entry(MORE, least_room=0))
        return not self._rows

    def finish(self) -> None:
        self._write(len(self._rows))

    def _write(self, count: int) -> None:
        self._screen.write([self._rows.popleft() for _ in range(min(count, len(self._rows)))])

    def _stop(self, key: str) -> None:
        """Keys that start a command stay queued, even the q of "quit"."""
        following = self._keys.peek(1)
        if key in _STOP and following in (None, Name.ENTER):
            self._keys.pop()
            if following is not None:  # A client that sends whole lines adds this Enter.
                self._keys.pop()
        self._rows.clear()
        self._screen.erase_entry()
