"""Handing things over and taking them back, for quests of either kind."""

from collections.abc import Iterable

from axefang.game.characters.experience import EXPERIENCE, award, largest_award
from axefang.game.characters.rates import exp_rate, gold_rate
from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.core.placement import create_item, destroy, move
from axefang.game.items.money import pocket
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType
from axefang.game.model.world import world
from axefang.text import Role, counted

RICHEST = 2_000_000_000

# A player, and the name of a written quest that was ended or of a god's quest that was won.
quest_done: hooks.Hook[Character, [str]] = hooks.Hook()


def carried(player: Character) -> list[Item]:
    """Every item carried, bags included. Worn items come last, so they are taken last."""
    outer = [*player.inventory, *player.equipment.values()]
    return [each for item in outer for each in item.with_contents()]


def take_away(item: Item) -> None:
    """Only the item itself: what it holds stays behind."""
    if holder := item.outermost:
        for each in item.items:
            move(each, holder)
    destroy(item)


def hand_over(player: Character, key: str, **changes: object) -> None:
    """Give an item, ignoring carrying limits so that a reward is never lost."""
    if world().library.obj(key) is None:
        return
    item = create_item(key, player, **changes)
    tell(player, f"You receive {item.name}.", role=Role.ITEM)
    if item.type is ItemType.MONEY:
        pocket(player, item)
    else:
        hooks.obtained(player, item)


def pay(
    player: Character, gold: int, prizes: Iterable[str], exp: int = 0, *, exact: bool = False
) -> None:
    """The sysop's rates apply, unless the sums must be `exact`."""
    if not exact:
        gold, exp = round(gold * gold_rate()), round(exp * exp_rate())
    if gold:
        player.gold += max(0, min(gold, RICHEST - player.gold))
        tell(player, f"You receive {counted(gold, 'gold coin')}.", role=Role.GOLD)
    for key in prizes:
        hand_over(player, key)
    if exp and not player.is_god:
        tell(player, f"You gain {exp:,} experience.", role=Role.GOOD)
        due = min(exp, EXPERIENCE[-1])
        while due:  # in parts, as the cap on one award is meant for kills
            part = min(due, largest_award(player))
            award(player, part)
            due -= part
