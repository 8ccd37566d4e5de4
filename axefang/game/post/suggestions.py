"""One thing worth doing today, for the screen that opens a call."""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.core.clock import today
from axefang.game.model.character import Character


class Suggestion(NamedTuple):
    command: str
    text: str
    weight: int = 1  # The heaviest is shown. Equals take turns, a day each.


Suggester = Callable[[Character], Suggestion | None]

_SUGGESTERS: list[Suggester] = []


def suggests(suggester: Suggester) -> Suggester:
    """A decorator. The character is still on file, so it has no room and no items."""
    _SUGGESTERS.append(suggester)
    return suggester


def suggestion_for(character: Character) -> Suggestion | None:
    if character.is_god:
        return None
    found = sorted(filter(None, (suggest(character) for suggest in _SUGGESTERS)))
    best = [each for each in found if each.weight == max(other.weight for other in found)]
    return best[today() % len(best)] if best else None
