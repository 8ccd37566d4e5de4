"""The last lines that each player has sent to this caller. They are kept only in memory."""

import time
from collections import defaultdict, deque
from collections.abc import Iterable

from axefang.game.model.events import Event, Message
from axefang.text import Text, plain

LINES_KEPT = 20  # for each speaker, so that nobody else's talk can push them out


class Heard:
    def __init__(self) -> None:
        # By character number.
        self._lines = defaultdict[int, deque[tuple[float, Text]]](lambda: deque(maxlen=LINES_KEPT))

    def note(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Message) and event.speaker is not None:
                self._lines[event.speaker].append((time.time(), event.text))

    def lines_from(self, speaker: int) -> list[tuple[float, str]]:
        return [(at, plain(text).strip()) for at, text in self._lines.get(speaker, ())]

    def last_unseen(self) -> int | None:
        """The latest speaker who was shown as "Someone"."""
        unseen = [
            (at, speaker)
            for speaker in self._lines
            for at, line in self.lines_from(speaker)
            if line.removeprefix("Emote:").lstrip("* ").startswith("Someone")
        ]
        return max(unseen)[1] if unseen else None
