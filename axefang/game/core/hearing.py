"""Who hears whom."""

from collections.abc import Iterable

from axefang.game.core.clock import seconds_left
from axefang.game.model.character import Character

FEUD_SECONDS = 300  # for which a player's attacker is open to retaliation


def heeds(listener: Character, speaker: Character) -> bool:
    """Ignoring someone covers their servants too. Nobody can ignore a god."""
    if not (listener.player and listener.player.ignoring):
        return True
    source = speaker.master
    return source.is_god or not (
        source.player and source.name.casefold() in listener.player.ignoring
    )


def minds(viewer: Character, actor: Character, is_target: bool = False) -> bool:
    """Whether an action is shown. An ignored actor's is not, unless it attacks the viewer."""
    if heeds(viewer, actor) or viewer.foe is actor or actor.foe is viewer:
        return True
    return is_target and seconds_left(actor.master, "pk", FEUD_SECONDS) > 0


def audience(speaker: Character, among: Iterable[Character] | None = None) -> list[Character]:
    """By default, of those who are awake in the room."""
    if among is None:
        among = (each for each in speaker.room.people if each.awake)
    return [each for each in among if heeds(each, speaker)]
