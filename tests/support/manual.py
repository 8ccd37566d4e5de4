"""The README and the pages of docs/, taken apart."""

import re
from pathlib import Path
from typing import NamedTuple

REPO = Path(__file__).parents[2]
PAGES = {
    path.relative_to(REPO).as_posix(): path.read_text("utf-8")
    for path in [REPO / "README.md", *sorted(REPO.glob("docs/**/*.md"))]
}
_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_INDENTED = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")


class Block(NamedTuple):
    page: str
    language: str
    text: str

    @property
    def file(self):
        """Where its first line, a comment, says to paste it."""
        found = re.match(r"# (\S+\.(?:py|toml))\b", self.text)
        return found and found[1]


def blocks(*languages):
    """Indented blocks have the language ""."""
    found = []
    for page, text in PAGES.items():
        found += [Block(page, *each) for each in _FENCED.findall(text)]
        found += [Block(page, "", each) for each in _INDENTED.findall(_FENCED.sub("", text))]
    return [each for each in found if each.language in languages]


def prose(page):
    return _INDENTED.sub("", _FENCED.sub("", PAGES[page]))


def code_spans(page):
    return [" ".join(each.split()) for each in re.findall(r"`([^`]+)`", prose(page))]


def table(page, heading):
    """The rows under a heading, as lists of cells, without the row of titles."""
    section = prose(page).split(f"# {heading}\n")[1].split("\n#")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row[1:-1].split("|")] for row in rows[2:]]
