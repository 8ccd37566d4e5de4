"""The other boards that may send their callers."""

import hashlib
import hmac
import re
from collections.abc import Iterable

from axefang.files.validation import Mistake

_STRONG_SECRET = 32  # characters

_ENTRY = re.compile(r"([A-Za-z][A-Za-z0-9_-]{0,15}):([!-~]{1,128})")


class Boards:
    def __init__(self, entries: Iterable[str]) -> None:
        """An error names the entry by its position, since its text may be a secret."""
        self._tags: dict[bytes, str] = {}
        for number, entry in enumerate(entries, 1):
            if not (parts := _ENTRY.fullmatch(entry)):
                raise Mistake(
                    f'Write entry {number} as "TAG:secret". A tag is up to 16 letters and digits,'
                    " a letter first. A secret is up to 128 ASCII characters, with no space.",
                    "boards",
                )
            tag, digest = parts[1].upper(), _digest(parts[2].encode())
            if digest in self._tags or tag in self._tags.values():
                raise Mistake(f"Give entry {number} a tag and a secret of its own.", "boards")
            self._tags[digest] = tag

    def tag_for(self, secret: bytes) -> str | None:
        offered = _digest(secret)
        tags = [tag for known, tag in self._tags.items() if hmac.compare_digest(known, offered)]
        return tags[0] if tags else None

    def is_beyond_guessing(self, secret: bytes) -> bool:
        """Whether it is a board's secret, and long enough that guesses need no rate limit."""
        return len(secret) >= _STRONG_SECRET and self.tag_for(secret) is not None


def _digest(secret: bytes) -> bytes:
    """Digests have equal length, so a comparison's timing reveals nothing."""
    return hashlib.sha256(secret).digest()
