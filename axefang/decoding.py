"""Bytes to text, however DOS, Notepad or Unix saved it."""

import re
from codecs import BOM_UTF8

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp437")
# Lines of plain ASCII tell chardet nothing, but would cost it 100 ms for its language models.
_PLAIN_LINES = re.compile(rb"\A[\t\r\n\f\x1b -~]*\n")


def decoded(data: bytes) -> str:
    """The text up to any Ctrl-Z, without a byte order mark or NUL padding."""
    import chardet  # slow to load, and some commands read no text

    data = data.removeprefix(BOM_UTF8)
    # The newline keeps a last CP437 letter from passing for the start of a UTF-8 sequence.
    sample = _PLAIN_LINES.sub(b"", data.partition(b"\x1a")[0].rstrip(b"\0") + b"\n")
    # A byte past max_bytes tells chardet that the sample may end inside a UTF-32 character.
    found = chardet.detect(
        sample and sample + b"\n",
        max_bytes=len(sample) or 1,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
    )
    encoding = found["encoding"] or "cp437"  # chardet takes ANSI art for binary data
    return data.decode(encoding, "ignore").partition("\x1a")[0].rstrip("\0")
