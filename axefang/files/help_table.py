"""DOCS/HELP_TAB: topics made of upper-case keyword lines, the text, and a line holding #."""

import re
from functools import lru_cache
from itertools import groupby, takewhile
from pathlib import Path

from axefang.files.disk import read_text
from axefang.game.parsing.help_topics import Topic, folded
from axefang.text import styled

LONGEST_KEYWORD = 30

_ANSI = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_END = re.compile(r"\s*#+~?\s*")


def read_help_table(path: Path) -> list[Topic]:
    return list(_parsed(read_text(path)))


def parse_help_table(text: str) -> list[Topic]:
    lines = [line.expandtabs().rstrip() for line in _ANSI.sub("", text).split("\n")]
    runs = groupby(lines, key=lambda line: bool(_END.fullmatch(line)))
    return [topic for is_end, run in runs if not is_end and (topic := _topic(list(run)))]


_parsed = lru_cache(maxsize=1)(parse_help_table)


def _topic(lines: list[str]) -> Topic | None:
    # Blank lines and comments may come before the keywords, and the first may be in any case.
    lines = lines[len(list(takewhile(_is_filler, lines))) :]
    if not lines:
        return None
    keywords = [lines[0], *takewhile(_is_keyword, lines[1:])]
    text = "\n".join(lines[len(keywords) :]).strip("\n")
    return Topic(tuple(map(folded, keywords)), [styled(line) for line in text.split("\n")])


def _is_filler(line: str) -> bool:
    return not line or line.lstrip().startswith(("#", ";"))


def _is_keyword(line: str) -> bool:
    is_heading = line.startswith("   ") or line.endswith((".", ":", "!"))
    return len(line) == 1 or (line.isupper() and len(line) <= LONGEST_KEYWORD and not is_heading)
