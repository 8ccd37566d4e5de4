"""Healing with time."""

from axefang.game import hooks
from axefang.game.model.character import Character


@hooks.stir.listen
def _recover(character: Character, stirs: int) -> None:
    if not character.foe:
        character.hp = min(character.max_hp, character.hp + stirs * (1 + character.max_hp // 25))
