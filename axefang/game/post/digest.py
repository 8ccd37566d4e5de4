"""What a returning character is told of the time since its last call."""

from collections.abc import Iterator

from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.post.boards import BOARDS, boards, is_new_to
from axefang.game.post.mail import letters_of
from axefang.game.post.news import book
from axefang.game.post.notes import Note, clipped, is_since_last_call
from axefang.game.quests.progress import open_quests
from axefang.text import Role, counted, plain, styled

_MARGIN = 5  # the table's indent, and the gap between its columns


def digest(character: Character, width: int) -> TableView | None:
    """Seven rows at most, each cut to the width, so that the first room fits below it."""
    if not (lines := list(_lines(character, width))):
        return None
    room = width - _MARGIN - max(len(command) for command, _ in lines)
    rows = [
        [styled(command, role=Role.COMMAND), styled(clipped(words, room))]
        for command, words in lines
    ]
    return TableView("Since your last call", rows, commands=[[plain(row[0])] for row in rows])


def _lines(character: Character, width: int) -> Iterator[tuple[str, str]]:
    """Each a command, and what it would show."""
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
        yield "news", counted(len(news), "new item") + (". The latest:" if roomy else "")
        if roomy:
            yield "", news[-1].text
    if quests := open_quests(character):
        yield "quests", f"{len(quests)} open: {', '.join(each.proto.name for each in quests)}"


def _from_whom(notes: list[Note], noun: str) -> str:
    authors = dict.fromkeys(note.author for note in reversed(notes))
    return f"{counted(len(notes), noun)} from {', '.join(authors)}"
