"""Items that good, evil or neutral characters cannot use."""

from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemFlag
from axefang.text import capitalized


def serves(item: Item, user: Character) -> bool:
    return user.is_god or _side_of(user)[1] not in item.flags


def require_service(item: Item, user: Character) -> None:
    if not serves(item, user):
        raise Refusal(f"{capitalized(item.name)} will not serve the {_side_of(user)[0]}.")


def _side_of(character: Character) -> tuple[str, ItemFlag]:
    if character.is_good:
        return "good", ItemFlag.ANTI_GOOD
    return ("evil", ItemFlag.ANTI_EVIL) if character.is_evil else ("neutral", ItemFlag.ANTI_NEUTRAL)
