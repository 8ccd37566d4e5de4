"""Finds every syntax error in TOML. tomllib stops at the first, so each is patched out in turn."""

import re
import tomllib
import unicodedata
from typing import Any

_MOST_ERRORS = 20
UNREAD = object()  # replaces a value whose syntax error has been reported

_UNREAD_TEXT = "-0.0_0e-0_0"
_ASSIGNMENT = re.compile(r"""\s*[\w"'.-]+\s*=""")
_GOES_ON = re.compile(r"\"\"\"|'''|[\[{,]\s*$")
_HEADING = re.compile(r"\s*\[([\w.-]+)\s*")
_QUOTES = dict.fromkeys("\u201c\u201d\u201e", '"') | dict.fromkeys("\u2018\u2019", "'")
_DASHES = "\u2013\u2014\u2212"
_ONCE = "This name is written twice. Remove one."
_CURES = {  # by how tomllib's message starts
    "Cannot overwrite": _ONCE,
    "Duplicate inline": _ONCE,
    "Cannot declare": "This heading is written twice. Remove or rename one.",
    "Invalid value": 'This is no value. Write a number as 12, "text" in quotes,'
    " and true or false in lower case.",
    "Illegal character '\\n'": 'The text has no closing quote. For several lines, use """.',
    "Unterminated string": "The text has no closing quote. Add one.",
    "Unescaped '\\'": "Write a backslash twice, or put the text in single quotes.",
    "Invalid hex": "Write a backslash twice, or put the text in single quotes.",
    "Unclosed array": "A list here or just above lacks a comma or its closing ].",
    "Unclosed inline": "A table here lacks a comma or its closing }.",
    "Expected ']": "Write a heading as [rooms.hall], with no space in it.",
    "Expected newline": 'Something follows the value. Write a quote inside "text" as \\",'
    " and start comments with #.",
}
_FORM = ' Write each name once, as name = 12 or name = "text", and start comments with #.'


def read_leniently(text: str) -> tuple[dict[str, Any] | None, dict[int, str]]:
    """The document, unless an error hides the rest of it, and the fix for each bad line."""
    lines, errors = text.split("\n"), dict[int, str]()
    for _ in range(_MOST_ERRORS):
        try:
            return tomllib.loads("\n".join(lines), parse_float=_number), errors
        except tomllib.TOMLDecodeError as error:
            fault, _, place = str(error).rpartition(" (at ")
        figures = [*map(int, re.findall(r"\d+", place))]
        row, column = figures or (text.rstrip().count("\n") + 1, 0)
        line = lines[row - 1]
        cure, lines[row - 1] = _look_alike(line, column) or (_cure(fault), _patched(line, fault))
        errors.setdefault(row, cure)
        if lines[row - 1] == line:
            break
    return None, errors


def _number(written: str) -> object:
    return UNREAD if written == _UNREAD_TEXT else float(written)


def _look_alike(line: str, column: int) -> tuple[str, str] | None:
    """A look-alike character from a word processor or web page, and the corrected line."""
    if (found := line[column - 1 : column]).isascii():
        return None
    name = unicodedata.name(found, "character that cannot be seen").lower()
    if found in _QUOTES:
        cure, line = "Type straight quotes.", line.translate(str.maketrans(_QUOTES))
    elif found in _DASHES:
        cure, line = "Type a hyphen.", line.replace(found, "-")
    elif found.isspace():
        cure, line = "Type an ordinary space.", line.replace(found, " ")
    elif not found.isprintable():
        cure, line = "Delete it.", line.replace(found, "")
    else:
        return None
    article = "an" if name[0] in "aeiou" else "a"
    return f"Column {column} has {article} {name} (U+{ord(found):04X}). {cure}", line


def _cure(fault: str) -> str:
    cures = (cure for start, cure in _CURES.items() if fault.startswith(start))
    return next(cures, f"{fault}.{_FORM}")


def _patched(line: str, fault: str) -> str:
    """Unchanged if the error may span several lines, since the rest cannot then be read."""
    if heading := _HEADING.fullmatch(line):
        return f"[{heading[1]}]"
    if _GOES_ON.search(line) or not (name := _ASSIGNMENT.match(line)):
        return line
    return "" if fault.startswith("Cannot overwrite") else f"{name[0]} {_UNREAD_TEXT}"
