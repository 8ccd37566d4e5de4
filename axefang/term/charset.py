"""Makes any text harmless, and showable in the line's encoding."""

import codecs
import re
import unicodedata
from functools import lru_cache

# Follows each double-width character until it is encoded, so that len() counts columns.
FILLER = "\0"

_LOOKALIKES = {
    "-": "─━‐‑‒–—―−¬⌐",  # noqa: RUF001
    "=": "═≡",
    "|": "│┃║",
    "#": "█▓▄▀▌▐",
    ":": "▒",
    ".": "░·∙",
    "*": "■•☼★♦♥♠♣",
    "'": "‘’",  # noqa: RUF001
    '"': "“”„",
    "<": "«◄←≤",
    ">": "»►→≥",
    "^": "▲↑",
    "v": "▼↓√",
    "x": "×",
    "/": "÷",
    "~": "≈",
    "!": "¡",
    "o": "°ø",
    "O": "Ø",
    "c": "¢",
    "L": "£Ł",
    "l": "ł",
    "Y": "¥",
    "ss": "ß",
    "ae": "æ",
    "AE": "Æ",
    "oe": "œ",
    "OE": "Œ",
}
_ASCII = {char: stand_in for stand_in, chars in _LOOKALIKES.items() for char in chars}

# Controls, direction overrides and the like.
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Accents and vowel signs, which are drawn on the letter before them.
_MARKS = {"Mn", "Me"}
_MOST_MARKS = 3  # on one letter; a heap of them spills into other rows

# Inside a modem's +++, and the |04 and @X0F that hosts expand.
_TRIGGER = re.compile(r"(?<=\+\+)(?=\+)|(?<=\|)(?=[0-9A-Z])|(?<=@)(?=[Xx0-9])")
_UNSEEN_GAP = " \b"
# Python's own codec looks up each character in a dict, which is several times slower.
_CP437 = codecs.charmap_build(bytes(range(256)).decode("cp437"))


def showable(text: str, encoding: str) -> str:
    """Return encodable text with no control but newline, which takes len() columns at most.

    It takes fewer only where a letter has marks, whose widths terminals disagree on.
    """
    if text.isascii() and text.isprintable():
        return text
    parts, room = [], 0
    for char in unicodedata.normalize("NFC", text):
        if unicodedata.category(char) not in _MARKS:
            room = _MOST_MARKS if encoding == "utf-8" and (char.isalpha() or is_mark(char)) else 0
            parts.append(_showable(char, encoding))
        elif room and "VARIATION" not in unicodedata.name(char, ""):
            room -= 1
            parts.append(char)
    return "".join(parts)


def is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


@lru_cache(maxsize=4096)
def _showable(char: str, encoding: str) -> str:
    category = unicodedata.category(char)
    if char == "\n":
        return char
    if char == "\t" or category == "Zs":  # CP437's no-break space is Telnet's command byte.
        return " "
    if category in _INVISIBLE:
        return ""
    if not char.encode(encoding, "ignore"):
        return _in_ascii(char)
    return char + FILLER if unicodedata.east_asian_width(char) in ("W", "F") else char


def _in_ascii(char: str) -> str:
    if char in _ASCII:
        return _ASCII[char]
    if unicodedata.name(char, "").startswith("BOX DRAWINGS"):
        return "+"
    parts = unicodedata.normalize("NFKD", char).replace("\N{FRACTION SLASH}", "/")
    return parts.encode("ascii", "ignore").decode() or "?"


class Encoder:
    """Encodes output, breaking up what a modem or host would obey, even across writes."""

    def __init__(self) -> None:
        self._tail = ""

    def encode(self, output: str, encoding: str, relayed: bool = True) -> bytes:
        """Unless it is `relayed`, no modem or host is in the way."""
        sent = len(self._tail)
        stream = self._tail + output.replace(FILLER, "")
        if relayed and ("++" in stream or "|" in stream or "@" in stream):  # quicker than matching
            stream = _TRIGGER.sub(_UNSEEN_GAP, stream)
        self._tail = stream[-2:]
        if encoding == "cp437":
            return codecs.charmap_encode(stream[sent:], "replace", _CP437)[0]
        return stream[sent:].encode(encoding, "replace")
