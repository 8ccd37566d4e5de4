"""Players' reports of each other, and their notes of typos, bugs and ideas."""

from msgspec import Struct

from axefang.game.core.messages import Refusal, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.game.players.identity import identity, on_delete, on_rename
from axefang.game.post.boards import boards
from axefang.game.post.mail import letters_of
from axefang.game.post.notes import address_of, printable
from axefang.text import Role

_MOST_OPEN = 250  # of reports, and as many again of notes
MOST_OPEN_FROM_ONE = 10  # likewise
MOST_CLOSED = 100
_WRITINGS_QUOTED = 3  # letters, and as many notices


class Line(Struct):
    at: float
    text: str


class Report(Struct, kw_only=True, omit_defaults=True):
    number: int
    kind: str  # "report", "typo", "bug" or "idea"
    at: float
    by: str
    by_id: str
    room: str
    words: str
    about: str = ""
    about_id: str = ""
    is_about_deleted: bool = False  # so the name may now be somebody else's
    lines: list[Line] = []  # as the game sent them, never as the reporter typed them
    closed: float | None = None

    @property
    def _subject(self) -> str:
        return self.about + " (deleted)" * self.is_about_deleted or self.kind


_REPORTS = ArchiveTable("reports", Report)
_COUNT = ArchiveTable("reports-made", int)


def all_reports() -> list[Report]:
    """Oldest first."""
    return list(_REPORTS.all().values())


def open_reports(reader: Character | None = None) -> list[Report]:
    """A reader in the game is not shown those about itself."""
    own = reader and identity(reader)
    return [each for each in all_reports() if each.closed is None and each.about_id != own]


def file_note(author: Character, kind: str, words: str) -> None:
    _keep(_new(author, kind, words))


def file_report(author: Character, about: Character, words: str, heard: list[Line]) -> None:
    """`heard` is what the author's node was sent. Letters and notices are added here."""
    if identity(about) == identity(author):
        raise Refusal("Your honesty is noted, but you cannot report yourself.")
    report = _new(author, "report", words)
    report.about, report.about_id = about.name, identity(about)
    report.lines = sorted(heard + _writings(author, about), key=lambda line: line.at)
    _keep(report)
    for each in realm().players:
        if rank_of(each) is Rank.SYSOP and identity(each) != report.about_id:
            words = f"{author.name} has reported {about.name}. See: reports {report.number}"
            tell(each, words, role=Role.TELL)


def close_report(number: int) -> Report:
    if (report := _REPORTS.get(_key(number))) is None:
        raise Refusal(f"There is no report {number}.")
    if report.closed is None:
        report.closed = world().now
        _keep(report)
    closed = [each for each in all_reports() if each.closed is not None]
    for old in sorted(closed, key=lambda each: each.closed or 0)[:-MOST_CLOSED]:
        _REPORTS.remove(_key(old.number))
    return report


def _new(author: Character, kind: str, words: str) -> Report:
    """Notes are counted apart, so that they never leave a player unable to report."""
    alike = [each for each in open_reports() if (each.kind == "report") == (kind == "report")]
    if sum(each.by_id == identity(author) for each in alike) >= MOST_OPEN_FROM_ONE:
        raise Refusal(f"The sysop has yet to deal with your last {MOST_OPEN_FROM_ONE}.")
    if len(alike) >= _MOST_OPEN:
        raise Refusal("The sysop's tray is full. Please try another day.")
    number = (_COUNT.get("all") or 0) + 1
    _COUNT.put("all", number)
    return Report(
        number=number,
        kind=kind,
        at=world().now,
        by=author.name,
        by_id=identity(author),
        room=author.room_key,
        words=printable(words),
    )


def _writings(reader: Character, author: Character) -> list[Line]:
    notices = [each for board in boards().notices.values() for each in board]
    lines = []
    for kind, notes in (("Letter", letters_of(reader)), ("Notice", notices)):
        own = [each for each in notes if each.address == address_of(author)]
        latest = sorted(own, key=lambda each: each.at)[-_WRITINGS_QUOTED:]
        lines += [Line(each.at, f"{kind}: {' / '.join(each.lines)}") for each in latest]
    return lines


def _key(number: int) -> str:
    return f"{number:09}"


def _keep(report: Report) -> None:
    _REPORTS.put(_key(report.number), report)


@on_rename.listen
def _rename_in_reports(character: Character, _: str) -> None:
    """The quoted lines stay as they were sent."""
    own = identity(character)
    for report in all_reports():
        if own in (report.by_id, report.about_id):
            setattr(report, "by" if own == report.by_id else "about", character.name)
            _keep(report)


@on_delete.listen
def _mark_as_deleted(character: Character) -> None:
    for report in all_reports():
        if report.about_id == identity(character):
            report.is_about_deleted = True
            _keep(report)
