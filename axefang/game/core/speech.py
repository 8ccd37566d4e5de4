"""Whose words a message carries, for reports, and the lines of the chat log."""

from collections.abc import Iterator
from contextlib import contextmanager

from axefang.game.model.character import Character
from axefang.game.model.world import world


@contextmanager
def speaking(speaker: Character | None) -> Iterator[None]:
    """Messages sent meanwhile are marked as this player's. A mob's or None's are the game's."""
    now = world()
    before, now.speaker = now.speaker, speaker if speaker and speaker.player else None
    try:
        yield
    finally:
        now.speaker = before


def log_chat(speaker: Character, words: str) -> None:
    if speaker.player and world().settings.chat_log:
        world().chat.append(f"{speaker.name}: {words}")
