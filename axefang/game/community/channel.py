"""A company's channel, with its latest lines for those who were away."""

from msgspec import Struct

from axefang.game.community.companies import Company, company_of, on_call, on_end
from axefang.game.core.hearing import audience
from axefang.game.core.messages import Refusal, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename
from axefang.game.post.notes import is_since_last_call, printable
from axefang.text import Role, counted

_MOST_LINES = 15
_LONGEST_LINE = 240


class Line(Struct):
    at: float
    name: str
    words: str
    speaker: int | None = None  # the character's number, for reports


_HISTORY = ArchiveTable("company channel", list[Line])


def history(company: Company, reader: Character) -> list[Line]:
    assert reader.player
    lines = _HISTORY.get(company.key) or []
    return [each for each in lines if each.name.casefold() not in reader.player.ignoring]


def speak(company: Company, speaker: Character, words: str) -> None:
    if len(words := printable(words)) > _LONGEST_LINE:
        raise Refusal(f"The company's book takes {_LONGEST_LINE} letters to a line.")
    assert speaker.player
    line = Line(world().now, speaker.name, words, speaker.player.number)
    lines = [*(_HISTORY.get(company.key) or []), line]
    _HISTORY.put(company.key, lines[-_MOST_LINES:])
    tell(speaker, f"You tell the company, '{words}'", role=Role.TELL)
    for each in audience(speaker, realm().players):
        if each is not speaker and identity(each) in company.members:
            tell(each, f"{speaker.name} tells the company, '{words}'", role=Role.TELL)


def _mention_new_lines(company: Company, player: Character) -> None:
    new = sum(is_since_last_call(player, each.at) for each in history(company, player))
    if new and world().settings.companies:
        words = f"{company.name}: {counted(new, 'new line')} on the channel. To read: csay"
        tell(player, words, role=Role.TELL)


@on_rename.listen
def _rename(character: Character, old: str) -> None:
    if (company := company_of(character)) and (lines := _HISTORY.get(company.key)):
        for line in lines:
            line.name = character.name if line.name == old else line.name
        _HISTORY.put(company.key, lines)


@on_delete.listen
def _forget(character: Character) -> None:
    """Its number may be reused, and a report must not quote these lines against the newcomer."""
    assert character.player
    for key, lines in _HISTORY.all().items():
        if own := [line for line in lines if line.speaker == character.player.number]:
            for line in own:
                line.speaker = None
            _HISTORY.put(key, lines)


on_call.append(_mention_new_lines)
on_end.append(lambda company, _: _HISTORY.remove(company.key))
