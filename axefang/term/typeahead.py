"""Keys that were typed before anything asked for them, within bounds."""

from collections import deque
from collections.abc import Iterable

from axefang.term.keys import Name

MOST_LINES = 200
MOST_KEYS_IN_A_LINE = 4096
# The silence that shows a paste to be over, after a whole line and in the middle of one.
QUIET_SECONDS = 0.5
QUIET_SECONDS_MID_LINE = 5.0


class TypeAhead:
    """Once full, it drops the rest of the paste, so that what is played has no holes."""

    def __init__(self) -> None:
        self._keys: deque[str] = deque()
        self.lines = 0
        self._unfinished = 0
        self._dropping = False
        self._dropped_mid_line = False
        self._dropped_at = 0.0

    def __len__(self) -> int:
        return len(self._keys)

    def extend(self, keys: Iterable[str], now: float) -> bool:
        """Queue the keys, and return whether this started the dropping of a paste."""
        if self._dropping and self._paste_is_over(now):
            self._dropping = False
        was_dropping = self._dropping
        for key in keys:
            if self._dropping or self.lines >= MOST_LINES:
                self._dropping, self._dropped_at = True, now
                self._dropped_mid_line = key != Name.ENTER
            elif key == Name.ENTER:
                self._keys.append(key)
                self.lines += 1
                self._unfinished = 0
            elif self._unfinished < MOST_KEYS_IN_A_LINE:
                self._keys.append(key)
                self._unfinished += 1
        return self._dropping and not was_dropping

    def peek(self, index: int = 0) -> str | None:
        return self._keys[index] if index < len(self._keys) else None

    def pop(self) -> str:
        key = self._keys.popleft()
        if key == Name.ENTER:
            self.lines -= 1
        elif not self.lines:
            self._unfinished -= 1
        return key

    def _paste_is_over(self, now: float) -> bool:
        quiet = now - self._dropped_at
        if self._dropped_mid_line:
            return quiet >= QUIET_SECONDS_MID_LINE
        return quiet >= QUIET_SECONDS or not self._keys
