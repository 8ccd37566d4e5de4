"""Words to replace symbols. A screen reader would say "star", or nothing at all."""

from axefang.game.model.character import Character


def uses_reader(viewer: Character) -> bool:
    return viewer.player is not None and viewer.player.display.get("view") == "reader"


def mark(viewer: Character, sign: str, words: str) -> str:
    return words if uses_reader(viewer) else sign
