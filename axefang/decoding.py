"""Text out of bytes, however DOS, Notepad or Unix saved it."""

import codecs
import re

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, errors="ignore").partition("\x1a")[0]
    data = data.removeprefix(codecs.BOM_UTF8).partition(b"\x1a")[0].rstrip(b"\0")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp437")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if re.match(rb"([^\0]\0){4}", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[^\0]){4}", data) else None
