"""Who hears whom."""

from collections.abc import Iterable

from axefang.game.model.character import Character


def heeds(listener: Character, speaker: Character) -> bool:
    """Ignoring someone covers their servants too. Nobody can ignore a god."""
    if not (listener.player and listener.player.ignoring):
        return True
    source = speaker.master
    return source.is_god or not (
        source.player and source.name.casefold() in listener.player.ignoring
    )


def audience(speaker: Character, among: Iterable[Character] | None = None) -> list[Character]:
    """By default, of those who are awake in the room."""
    if among is None:
        among = (each for each in speaker.room.people if each.awake)
    return [each for each in among if heeds(each, speaker)]
