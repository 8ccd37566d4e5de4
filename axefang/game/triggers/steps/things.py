"""Steps that make and remove mobs and objects.

What a trigger makes for a second time in one reset is worth no gold or experience, so that
setting it off again and again earns nothing. The first is worth what the area's level allows.
"""

from axefang.game.core import hooks
from axefang.game.core.messages import act, onlookers, tell
from axefang.game.core.placement import create_item, move
from axefang.game.fighting.combat import engage
from axefang.game.fighting.equipment import dress
from axefang.game.fighting.hostility import may_harm
from axefang.game.items.encumbrance import item_limit
from axefang.game.items.money import coins_in, create_coins, pocket
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.level_stats import Build, mob_figures
from axefang.game.model.prototypes import MobProto, ObjProto
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType
from axefang.game.model.triggers import Table
from axefang.game.model.world import world
from axefang.game.quests.rewards import carried, hand_over, take_away
from axefang.game.rooms.respawn import create_mob, unmake
from axefang.game.triggers.run import Fault, Run, Stop, mobs_among
from axefang.game.triggers.state import TriggerState
from axefang.game.triggers.steps.exits import own_room
from axefang.game.triggers.steps.rewards import loose_gold_allowed, most_gold, pay_gold, top_level
from axefang.game.triggers.steps.table import step

_MOST_LOADED = 100  # in the world at once, by one area's triggers


def _object(key: str) -> ObjProto:
    if (proto := world().library.obj(key)) is None:
        raise Fault(f"there is no mob or object {key}")
    return proto


def _room(run: Run, options: Table) -> Room:
    return own_room(run, options) if "room" in options else run.room


@step("load")
def _load(run: Run, key: str, options: Table) -> None:
    room, proto = _room(run, options), world().library.mob(key) or _object(key)
    deed = f"{run.label} loads {key} in {options.get('room', 'its room')}"
    is_first = TriggerState.changing(run.area).is_first(deed)
    state = TriggerState.changing(room.proto.area)
    state.loaded_ids = [id for id in state.loaded_ids if _is_about(id)]
    for _ in range(options["count"]):
        if len(state.loaded_ids) >= _MOST_LOADED:
            raise Fault(f"triggers have loaded {_MOST_LOADED} things in {room.proto.area} already")
        if isinstance(proto, MobProto):
            state.loaded_ids.append(_load_mob(run, proto, room, is_first).id)
        elif item := _make(run, proto, room, is_first):
            state.loaded_ids.append(item.id)


def _is_about(id: int) -> bool:
    item = Item.find(id)
    return isinstance(item.holder, Room) if item else Character.find(id) is not None


def _load_mob(run: Run, proto: MobProto, room: Room, is_first: bool) -> Character:
    """One that a fighting mob calls up takes its side."""
    mob = create_mob(proto, room)
    mob.exp = min(mob.exp, mob_figures(top_level(run), Build.NAMED)["exp"])
    mob.gold = loose_gold_allowed(run, mob.gold) if is_first else 0
    mob.live.yields_exp &= is_first
    act("{actor} {arrive}.", actor=mob, to=onlookers(mob))
    foe = run.mob.foe if run.mob else None
    if foe and foe.room is room and may_harm(mob, foe):
        engage(mob, foe)
    return mob


def _coins(proto: ObjProto) -> int:
    return coins_in(Item(id=0, key=proto.key))


def _priced(run: Run, proto: ObjProto, is_first: bool) -> dict[str, int]:
    """The changes that it needs. A shop pays half of the cost at most."""
    most = 2 * most_gold(top_level(run)) if is_first else 0
    return {"cost": most} if proto.cost > most or not is_first else {}


def _make(run: Run, proto: ObjProto, holder: Room | Character, is_first: bool) -> Item | None:
    if proto.type is not ItemType.MONEY:
        return create_item(proto.key, holder, **_priced(run, proto, is_first))
    coins = loose_gold_allowed(run, _coins(proto)) if is_first else 0
    if coins and coins == _coins(proto):
        return create_item(proto.key, holder)
    return create_coins(coins, holder) if coins else None


@step("give")
def _give(run: Run, key: str, options: Table) -> None:
    proto, who = _object(key), options["who"]
    owed = run.actor_anywhere if who == "actor" else None
    for taker in [owed] if owed else run.people(who):
        deed = f"{run.label} gives {key} to {taker.name}"
        is_first = TriggerState.changing(run.area).is_first(deed)
        for _ in range(options["count"]):
            if not _hand(run, taker, proto, is_first):
                break


def _hand(run: Run, taker: Character, proto: ObjProto, is_first: bool) -> bool:
    if len(taker.item_ids) >= 2 * item_limit(taker) and not is_first:
        tell(taker, f"You have no hand free for {proto.name}.")
        return False
    if not taker.player:
        dress(taker, filter(None, [_make(run, proto, taker, is_first)]))
    elif proto.type is ItemType.MONEY:
        pay_gold(run, taker, _coins(proto))
    else:
        hand_over(taker, proto.key, **_priced(run, proto, is_first))
    return True


@step("hand")
def _hand_over(run: Run, key: str, options: Table) -> None:
    mob, actor = run.mob, run.actor_here
    if not mob or not (item := next((each for each in mob.inventory if each.key == key), None)):
        return
    if options["to"] == "floor":
        act("{actor} {drop} {item}.", actor=mob, item=item)
        move(item, mob.room)
    elif actor and actor.room is mob.room:
        act("{actor} {give} {item} to {target}.", actor=mob, item=item, target=actor)
        if item.type is ItemType.MONEY:
            pocket(actor, item)
        else:
            move(item, actor)
            hooks.obtained(actor, item)


@step("take")
def _take(run: Run, key: str, options: Table) -> None:
    actor = run.actor_here
    due = [item for item in carried(actor) if item.key == key][: options["count"]] if actor else []
    if not actor or len(due) < options["count"]:
        raise Stop
    times = f" (x{len(due)})" if len(due) > 1 else ""
    tell(actor, f"You part with {due[0].name}{times}.")
    for item in due:
        take_away(item)


@step("return")
def _return(run: Run, where: str, _: Table) -> None:
    item, actor = run.item, run.actor_anywhere
    if not (item and item.exists and item.holder is run.owner):
        return
    if where == "actor" and actor:
        move(item, actor)
        tell(actor, f"You get {item.name} back.")
    else:
        move(item, run.room)
        if run.mob:
            act("{actor} {drop} {item}.", actor=run.mob, item=item)


@step("purge")
def _purge(run: Run, key: str, options: Table) -> None:
    doomed: list[object]
    if key == "owner":
        doomed = [run.owner]
    elif key == "given":
        doomed = [run.item] if run.item and run.item.holder is run.owner else []
    else:
        room = own_room(run, options)
        doomed = [*mobs_among(room.people, key), *(i for i in room.items if i.key == key)]
    for thing in doomed:
        if isinstance(thing, Item) and thing.exists:
            _spill(run, thing, to_actor=key == "given")
            take_away(thing)
        elif isinstance(thing, Character) and thing.exists:
            unmake(thing, run.room if thing is run.owner else thing.room)


def _spill(run: Run, item: Item, to_actor: bool) -> None:
    """What was inside a gift was not given."""
    if to_actor and (actor := run.actor_anywhere):
        for each in item.items:
            move(each, actor)
