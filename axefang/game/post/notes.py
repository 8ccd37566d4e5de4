"""What letters and notices have in common: their form, and the limits on writing them."""

import math
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from axefang.game.core.messages import Refusal, send
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import objection_by_decree
from axefang.text import Role, Text, counted, styled

MOST_LINES = 12
MOST_LETTERS = 900
MOST_AN_HOUR = 12
HOUR = 3600
GIST_LETTERS = 40


class Note(Struct, omit_defaults=True, kw_only=True):
    number: int
    author: str
    address: str  # the author's
    at: float
    lines: list[str]
    by_god: bool = False
    unread: bool = False  # of a letter

    def row(self, new: bool) -> list[Text]:
        return [
            styled(str(self.number), role=Role.COMMAND),
            styled(self.author, role=Role.PLAYER),
            styled("new", role=Role.GOOD) if new else styled(day_of(self.at), role=Role.DIM),
            styled(clipped(" ".join(self.lines), GIST_LETTERS)),
        ]

    def show(self, reader: Character, kind: str, footer: str = "") -> None:
        title = f"{kind} {self.number}: {self.author}, {day_of(self.at)}"
        rows = [[styled(line)] for line in self.lines]
        send(reader, TableView(title, rows, footer=styled(footer, role=Role.HINT)))


def address(name: str, number: int, created: int) -> str:
    """A name can pass to a new character, and an address cannot."""
    return f"{name.casefold()}.{number}.{created}"


def address_of(character: Character) -> str:
    assert character.player
    return address(character.name, character.player.number, character.player.created)


def address_as(name: str, character: Character) -> str:
    """The address that it had under an earlier name."""
    assert character.player
    return address(name, character.player.number, character.player.created)


def rename_author(notes: Iterable[Note], author: Character, old_name: str) -> bool:
    """Put a renamed author's new name on its notes. Returns whether there were any."""
    own = [note for note in notes if note.address == address_as(old_name, author)]
    for note in own:
        note.author, note.address = author.name, address_of(author)
    return bool(own)


def day_of(at: float) -> str:
    day = date.fromtimestamp(at)
    return f"{day.day} {day:%b}"


def is_since_last_call(reader: Character, at: float) -> bool:
    """A time that has not come yet was read off a wrong clock, and counts as long ago."""
    assert reader.player
    last, now = reader.player.last_played, world().now
    return (last if last <= now else 0) < at <= now


def clipped(words: str, width: int) -> str:
    return words if len(words) <= width else words[: max(0, width - 3)].rstrip(" ,.") + "..."


def printable(words: str) -> str:
    return "".join(filter(str.isprintable, " ".join(words.split())))


def fits(lines: list[str]) -> bool:
    return len(lines) <= MOST_LINES and sum(map(len, lines)) <= MOST_LETTERS


def numbered(notes: Iterable[Note], number: int | None) -> Note | None:
    return next((note for note in notes if note.number == number), None)


def require_pen(author: Character) -> None:
    """Refuse someone who may not write just now."""
    if objection := objection_by_decree(author, "post", is_social=False):
        raise Refusal(objection)
    if len(lately := _sent_lately(author)) >= MOST_AN_HOUR and not author.is_god:
        wait = counted(math.ceil((lately[0] + HOUR - world().now) / 60), "minute")
        raise Refusal(f"The post takes {MOST_AN_HOUR} pieces an hour from you. Wait {wait}.")


def write_note(author: Character, number: int, lines: list[str]) -> Note:
    assert author.player
    lines = list(filter(None, map(printable, lines)))
    if not lines:
        raise Refusal("There is nothing written on it.")
    if not fits(lines):
        raise Refusal(f"That is too long: {MOST_LINES} lines and {MOST_LETTERS} letters at most.")
    author.player.posted = [*_sent_lately(author), int(world().now)][-MOST_AN_HOUR:]
    return Note(
        number=number,
        author=author.name,
        address=address_of(author),
        at=world().now,
        lines=lines,
        by_god=author.is_god,
    )


def _sent_lately(author: Character) -> list[int]:
    assert author.player
    return [at for at in author.player.posted if 0 <= world().now - at < HOUR]
