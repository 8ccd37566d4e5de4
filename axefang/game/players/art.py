"""Shows art screens at events such as a death or a new level."""

from axefang.game.core import hooks
from axefang.game.core.messages import send
from axefang.game.model.character import Character
from axefang.game.model.events import Open


def show_art(viewer: Character, name: str) -> None:
    """The node shows the sysop's screen of that name, or else ours if there is one."""
    send(viewer, Open("screen", name))


@hooks.slain.listen_at("art")
def _mourn(victim: Character, killer: Character) -> None:
    show_art(victim, "death")


@hooks.levelled.listen_at("art")
def _acclaim(character: Character) -> None:
    show_art(character, "god" if character.is_god else f"level {character.level}")


@hooks.entered.listen
def _acclaim_a_born_god(character: Character) -> None:
    if character.is_god and character.player and not character.player.seconds_played:
        show_art(character, "god")
