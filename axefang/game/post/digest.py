"""What a returning character is told of the time since its last call."""

from collections.abc import Iterator, Sequence

from axefang.game.core.reader_words import uses_reader
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.players.identity import identity, on_delete
from axefang.game.post.boards import BOARDS, boards, is_new_to
from axefang.game.post.mail import letters_of
from axefang.game.post.news import book
from axefang.game.post.notes import Note, clipped, is_since_last_call
from axefang.game.post.parcels import happenings_of, take_happenings
from axefang.game.post.suggestions import Suggestion, suggestion_for
from axefang.game.quests.progress import open_quests
from axefang.text import Role, Text, counted, styled

MOST_ROWS = 7
LEAST_ROWS = 4

_MARGIN = 5  # the table's indent, and the gap between its columns
_MOST_HAPPENINGS = 3  # while other rows are waiting
_LATEST = ". The latest:"
_TITLE = "Since your last call"

_Line = tuple[str, str]  # a command, and what it would show

_RECAPS = ArchiveTable("recaps", list[_Line])


def digest(
    character: Character, width: int, rows: int = MOST_ROWS, notices: Sequence[str] = ()
) -> TableView | None:
    """Rows are cut to the width, except for a screen reader.

    Until the next call, `recap` has them whole, and the `notices` for which there was no room.
    """
    happened = [(each.command, each.text) for each in reversed(take_happenings(character))]
    usual = [*_lines(character, width), *(("", each) for each in notices)]
    advice = _advice(character)
    last = [(advice.command, f"Today: {advice.text}")] if advice else []
    if everything := happened + usual + last:
        _RECAPS.put(identity(character), everything)
    elif _RECAPS.get(identity(character)):
        _forget(character)
    rows = max(LEAST_ROWS, min(rows, MOST_ROWS))
    fits = len(everything) <= rows and not notices
    lines = everything if fits else _shortened(happened, usual, last, rows)
    if not lines:
        return None
    room = width - _MARGIN - max(len(command) for command, _ in lines)
    cut = [(command, clipped(words, room)) for command, words in lines]
    if cut == lines or uses_reader(character):
        return _view(character, lines)
    return _view(character, cut, f"{_TITLE} (more: recap)" if fits else _TITLE)


def rows_wanted(character: Character, width: int) -> int:
    """By the whole digest. It uses nothing up."""
    usual = list(_lines(character, width))
    return len(happenings_of(character)) + len(usual) + bool(_advice(character))


def recap(character: Character) -> TableView | None:
    lines = _RECAPS.get(identity(character))
    return _view(character, lines) if lines else None


def _advice(character: Character) -> Suggestion | None:
    """A first call has enough to take in, at whatever level the sysop made the character."""
    assert character.player
    return suggestion_for(character) if character.player.last_played else None


def _shortened(
    happened: list[_Line], usual: list[_Line], last: list[_Line], rows: int
) -> list[_Line]:
    """The latest of each kind comes first, so that ten sales do not hide one defeat."""
    commands = [command for command, _ in happened]
    order = sorted(range(len(happened)), key=lambda at: commands[:at].count(commands[at]))
    headed = [(command, words.removesuffix(_LATEST)) for command, words in usual if command]
    space = rows - 1 - len(last)
    count = max(_MOST_HAPPENINGS, space - len(headed))
    shown = [*(happened[at] for at in order[:count]), *headed][:space]
    more = len(happened) + len(usual) - len(shown)
    return [*shown, ("recap", f"and {more} more" if shown else counted(more, "reminder")), *last]


def _view(viewer: Character, lines: list[_Line], title: str = _TITLE) -> TableView:
    rows = [_row(viewer, *line) for line in lines]
    return TableView(title, rows, commands=[[command] * bool(command) for command, _ in lines])


def _row(viewer: Character, command: str, words: str) -> list[Text]:
    if command and uses_reader(viewer):  # who cannot see that the first column holds commands
        return [styled(f"{words.removesuffix(_LATEST).removesuffix('.')}. Type: {command}")]
    return [styled(command, role=Role.COMMAND), styled(words)]


def _lines(character: Character, width: int) -> Iterator[_Line]:
    assert character.player
    if unread := [letter for letter in letters_of(character) if letter.unread]:
        yield "mail", _from_whom(unread, "letter")
    if not character.player.last_played:
        return
    town = boards()
    for board in BOARDS:
        if new := [each for each in town.seen_by(character, board) if is_new_to(character, each)]:
            yield "board" if board == BOARDS[0] else f"board {board}", _from_whom(new, "notice")
    lately = [each for each in book().entries if is_since_last_call(character, each.at)]
    if news := [each for each in lately if each.about != character.name]:
        roomy = width >= 70
        yield "news", counted(len(news), "new item") + _LATEST * roomy
        if roomy:
            yield "", news[-1].text
    if quests := open_quests(character):
        yield "quests", f"{len(quests)} open: {', '.join(each.proto.name for each in quests)}"


def _from_whom(notes: list[Note], noun: str) -> str:
    authors = dict.fromkeys(note.author for note in reversed(notes))
    return f"{counted(len(notes), noun)} from {', '.join(authors)}"


@on_delete.listen
def _forget(character: Character) -> None:
    _RECAPS.remove(identity(character))
