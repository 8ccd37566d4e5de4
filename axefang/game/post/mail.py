"""Letters between characters."""

from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal, tell
from axefang.game.core.speech import log_chat
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.world import world
from axefang.game.players.identity import on_rename
from axefang.game.post.notes import (
    Note,
    address_as,
    address_of,
    rename_author,
    require_pen,
    write_note,
)
from axefang.text import Role, Span

MOST_KEPT = 18
MOST_UNREAD_FROM_ONE = 5
MOST_CIRCULARS = 3  # from one author

_INBOXES = ArchiveTable("mail", list[Note])


def letters_of(character: Character) -> list[Note]:
    """Oldest first."""
    return _INBOXES.get(address_of(character)) or []


def keep_letters(character: Character, letters: list[Note]) -> None:
    _INBOXES.put(address_of(character), letters)


def discard_letters(address: str) -> None:
    _INBOXES.remove(address)


def require_deliverable(sender: Character, receiver: Character) -> None:
    require_pen(sender)
    if not heeds(receiver, sender):
        raise Refusal(f"{receiver.name} is not taking letters from you.")
    if not heeds(sender, receiver):
        raise Refusal(f"You are ignoring {receiver.name}, who could not answer. Try: ignore")
    unread = [letter.address for letter in letters_of(receiver) if letter.unread]
    if len(unread) >= MOST_KEPT:
        raise Refusal(f"{receiver.name}'s pigeonhole is full of unread letters.")
    if unread.count(address_of(sender)) >= MOST_UNREAD_FROM_ONE:
        raise Refusal(f"{receiver.name} has yet to read your last {MOST_UNREAD_FROM_ONE} letters.")


def deliver(sender: Character, receiver: Character, lines: list[str]) -> None:
    """The receiver may be in play or on file. A full inbox loses its oldest read letter."""
    require_deliverable(sender, receiver)
    letters = letters_of(receiver)
    letter = write_note(sender, letters[-1].number + 1 if letters else 1, lines)
    letter.unread = True
    if len(letters) >= MOST_KEPT:
        letters.remove(next(each for each in letters if not each.unread))
    keep_letters(receiver, [*letters, letter])
    log_chat(sender, f"mail {receiver.name} {' / '.join(letter.lines)}")
    tell(sender, f"Your letter to {receiver.name} is in the post.", role=Role.GOOD)
    how = Span(f"mail {letter.number}", Role.COMMAND)
    tell(receiver, f"A letter has come from {sender.name}. To read it: ", how, role=Role.TELL)


def deliver_circular(address: str, author: str, lines: list[str]) -> None:
    """A letter from the game. It replaces its author's oldest, and never displaces a player's."""
    letters = _INBOXES.get(address) or []
    number = letters[-1].number + 1 if letters else 1
    if len(earlier := [each for each in letters if each.author == author]) >= MOST_CIRCULARS:
        letters.remove(earlier[0])
    if len(letters) < MOST_KEPT:
        at = world().now
        letter = Note(number=number, author=author, address="", at=at, lines=lines, unread=True)
        _INBOXES.put(address, [*letters, letter])


@on_rename.listen
def _rename_in_letters(character: Character, old_name: str) -> None:
    for key, letters in _INBOXES.all().items():
        if rename_author(letters, character, old_name):
            _INBOXES.put(key, letters)
    if own := _INBOXES.get(old := address_as(old_name, character)):
        discard_letters(old)
        keep_letters(character, own)
