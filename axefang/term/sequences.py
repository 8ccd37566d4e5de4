"""What terminals send for the keys that are no character, by blessed's names for them."""

import io
import os

from blessed import Terminal
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences


def _terminal() -> Terminal:
    """NO_COLOR is the host's wish, not the caller's, but blessed then forgets a key."""
    hidden = {name: os.environ.pop(name) for name in ("NO_COLOR",) if name in os.environ}
    try:
        return Terminal("ansi-bbs", io.StringIO(), force_styling=True)
    finally:
        os.environ.update(hidden)


_CODES = get_keyboard_codes()
SEQUENCES = {each: _CODES[code] for each, code in get_keyboard_sequences(_terminal()).items()}
# An xterm that was left in application mode sends these.
SEQUENCES |= {f"\x1bO{final}": SEQUENCES[f"\x1b[{final}"] for final in "ABCDHF"}
