"""Cooldowns that are counted in rounds."""

from axefang.game.core.clock import seconds_left
from axefang.game.model.character import Character
from axefang.game.model.world import world


def is_running(character: Character, cooldown: str, longest_rounds: int) -> bool:
    return seconds_left(character, cooldown, longest_rounds * world().settings.round_seconds) > 0
