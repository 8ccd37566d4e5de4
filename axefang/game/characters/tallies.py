"""Counts of what a character has done, which deeds are measured by."""

from axefang.game.model.character import Character

REBIRTHS = "rebirths"


def tally_of(character: Character, name: str) -> int:
    return character.player.tallies.get(name, 0) if character.player else 0


def add_tally(character: Character, name: str) -> None:
    if character.player:
        character.player.tallies[name] = tally_of(character, name) + 1
