from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.core.placement import destroy, move
from axefang.game.core.senses import sees
from axefang.game.fighting import traps
from axefang.game.fighting.equipment import dress
from axefang.game.items.capacity import (
    containers_near,
    is_corpse,
    objection_to_handling,
    objection_to_reaching_into,
    owns,
)
from axefang.game.items.encumbrance import item_limit, objection_to_carrying
from axefang.game.items.money import is_curio, pocket
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType, Wear
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.parsing.phrases import amount_named, chosen, named, split, split_at_link
from axefang.text import Role, capitalized, counted

_ALL = (["all"], ["everything"])
_NOT_HERE = "You see nothing like that here."


@command("get", "take", short="g ta", speech=False, mobs=True, orders=True, guided=True)
def get(actor: Character, args: Args) -> None:
    """get <item> [container]: pick something up, or take it out of something.

    For example: get all, get 2 bread, get all corpse, get sword from 2.bag, get 50 gold chest.
    """
    words = args.rest().casefold().replace(" out of ", " from ").split()
    floor = sorted(actor.room.items, key=lambda item: not _is_portable(item))
    if words[:1] in _ALL or not named(actor, words, floor):
        wanted, containers = split(actor, words, containers_near(actor))
        if containers:
            _empty(actor, wanted, containers)
            return
        if split_at_link(words):
            raise Refusal("You see no such container here.")
        if words[:1] not in _ALL and (source := _holding(actor, words)):
            _empty(actor, words, [source])
            return
    if words in _ALL:
        floor = [item for item in floor if _is_portable(item)]
    missing = "You see nothing here to take." if words in _ALL else _NOT_HERE
    _take(actor, words, floor, None, missing)


def _holding(actor: Character, words: list[str]) -> Item | None:
    """The nearby corpse or carried container that holds the named item, if any."""
    for container in containers_near(actor):
        at_hand = (container.holder is actor or is_corpse(container)) and sees(actor, container)
        reachable = at_hand and not objection_to_reaching_into(actor, container)
        if reachable and named(actor, words, container.items):
            return container
    return None


@command("loot", speech=False, mobs=True, guided=True, hints="empty")
def loot(actor: Character, args: Args) -> None:
    """loot [container]: take everything from your own corpse, the newest corpse or a container.

    `loot all` empties every corpse that you may. From your own, your gear goes back on.
    """
    near = containers_near(actor)
    every = args.skip("all")
    if args:
        _empty(actor, ["all"], args.items(near, _NOT_HERE))
        return
    corpses = [item for item in near if is_corpse(item) and sees(actor, item)]
    if not corpses:
        raise Refusal("You see no corpse here.")
    full = [item for item in corpses if item.item_ids and not objection_to_handling(actor, item)]
    _empty(actor, ["all"], (full if every else full[:1]) or corpses[:1])


def _empty(actor: Character, wanted: list[str], containers: list[Item]) -> None:
    for container in containers:
        if objection := objection_to_reaching_into(actor, container):
            tell(actor, objection)
        elif traps.set_off(container, actor):
            return
        elif is_corpse(container) and owns(actor, container):
            _reclaim(actor, wanted, container)
        else:
            _take_out(actor, wanted, container)


def _reclaim(actor: Character, wanted: list[str], corpse: Item) -> None:
    if wanted in _ALL:
        _recover(actor, corpse)
    else:
        _take_out(actor, wanted, corpse)
    if not corpse.item_ids:
        act("{item} crumbles to dust.", actor=actor, item=corpse)
        actor.live.corpse_ids = [id for id in actor.live.corpse_ids if id != corpse.id]
        destroy(corpse)


def _recover(actor: Character, corpse: Item) -> None:
    """Loot one's own corpse, unseen items too. Wearing gear as it comes allows carrying more."""
    any_weight = not actor.belongings  # the actor carried all of this before dying

    def can_lift(item: Item) -> bool:
        if item.type is ItemType.MONEY or not objection_to_carrying(actor, item):
            return True
        return any_weight and len(actor.item_ids) < item_limit(actor)

    while any(map(can_lift, corpse.items)):
        gear = []
        for item in filter(can_lift, corpse.items):
            _lift(actor, item, corpse)
            gear.append(item)
        dress(actor, [item for item in gear if item.id in actor.item_ids])
    if corpse.item_ids:
        tell(actor, "You can carry no more. The rest is safe in your corpse until you can.")


def take_one(actor: Character, item: Item, container: Item) -> None:
    """As `get` would, with every check."""
    _take(actor, ["all"], [item], container, _NOT_HERE)


def _take_out(actor: Character, wanted: list[str], container: Item) -> None:
    what = "nothing" if wanted in _ALL else "nothing like that"
    try:
        _take(actor, wanted, container.items, container, f"You find {what} in {container.name}.")
    except Refusal as refusal:  # the next container may have it
        tell(actor, str(refusal))


def _take(
    actor: Character, wanted: list[str], among: list[Item], container: Item | None, missing: str
) -> None:
    if amount := amount_named(actor, wanted):
        among, wanted = [item for item in among if item.type is ItemType.MONEY], ["all"]
    items = chosen(actor, wanted, among, missing)
    ones_own = container is not None and is_corpse(container) and owns(actor, container)
    room = actor.room
    for item in items[:1] if amount else items:
        if not (item.exists and actor.room is room):  # by a trigger on the one before
            continue
        if objection := objection_to_handling(actor, item):
            tell(actor, objection)
        elif traps.is_armed(item):
            tell(actor, f"{capitalized(item.name)} is set to spring. Try: defuse")
        elif not (ones_own or _is_portable(item)):
            advice = " To empty it, try: loot" if is_corpse(item) else ""
            tell(actor, f"You can't take {item.name}.{advice}")
        elif item.type is ItemType.MONEY:
            _lift(actor, item, container, amount)
        elif objection := objection_to_carrying(actor, item):
            act(objection, actor=actor, item=item, to=[actor])
        elif ones_own or not hooks.attempt(actor, hooks.Deed("get", item)).blocked:
            _lift(actor, item, container)


def _lift(actor: Character, item: Item, container: Item | None, coins: int | None = None) -> None:
    template = "{actor} {take} {item} from {source}." if container else "{actor} {take} {item}."
    source = container or ""
    if item.type is ItemType.MONEY:
        gold = counted(pocket(actor, item, coins), "gold coin")
        if is_curio(item) and coins is None:
            gold = f"{item.name}, worth {gold},"
            template = template.replace("{item}.", "{item} and {pocket} it.")
        act(template, actor=actor, item=gold, source=source, role=Role.GOLD)
        return
    if (rarity := gear_of(item).rarity).rank:
        template = template.replace("{item}", "{item} ({rarity})")
    act(template, actor=actor, item=item, source=source, rarity=rarity)
    move(item, actor)
    hooks.obtained(actor, item)


def _is_portable(item: Item) -> bool:
    return Wear.TAKE in item.proto.wear
