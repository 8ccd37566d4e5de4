"""Steps that make and remove mobs and objects.

What a trigger makes for a second time in one reset is worth no gold or experience, so that
setting it off again and again earns nothing.
"""

from axefang.game.core.messages import act, onlookers, tell
from axefang.game.core.placement import create_item, move
from axefang.game.fighting.combat import engage
from axefang.game.fighting.equipment import dress
from axefang.game.fighting.hostility import may_harm
from axefang.game.items.encumbrance import item_limit
from axefang.game.model.character import Character
from axefang.game.model.item import Item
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
from axefang.game.triggers.steps.rewards import pay_gold
from axefang.game.triggers.steps.table import step

MOST_LOADED = 100  # in the world at once, by one area's triggers


def _object(key: str) -> ObjProto:
    if (proto := world().library.obj(key)) is None:
        raise Fault(f"there is no mob or object {key}")
    return proto


def _room(run: Run, options: Table) -> Room:
    return own_room(run, options) if "room" in options else run.room


@step("load")
def _load(run: Run, key: str, options: Table) -> None:
    room, proto = _room(run, options), world().library.mob(key) or _object(key)
    is_first = TriggerState.changing(run.area).is_first(f"{run.label} loads {key} in {room.key}")
    state = TriggerState.changing(room.proto.area)
    state.loaded_ids = [id for id in state.loaded_ids if _is_about(id)]
    for _ in range(options["count"]):
        if len(state.loaded_ids) >= MOST_LOADED:
            raise Fault(f"triggers have loaded {MOST_LOADED} things in {room.proto.area} already")
        if isinstance(proto, MobProto):
            state.loaded_ids.append(_load_mob(run, proto, room, is_first).id)
        elif is_first or proto.type is not ItemType.MONEY:
            state.loaded_ids.append(_load_object(proto, room, is_first).id)


def _is_about(id: int) -> bool:
    item = Item.find(id)
    return isinstance(item.holder, Room) if item else Character.find(id) is not None


def _load_mob(run: Run, proto: MobProto, room: Room, is_first: bool) -> Character:
    """One that a fighting mob calls up takes its side."""
    mob = create_mob(proto, room)
    if not is_first:
        mob.gold, mob.live.yields_exp = 0, False
    act("{actor} {arrive}.", actor=mob, to=onlookers(mob))
    foe = run.mob.foe if run.mob else None
    if foe and foe.room is room and may_harm(mob, foe):
        engage(mob, foe)
    return mob


def _load_object(proto: ObjProto, room: Room, is_first: bool) -> Item:
    return create_item(proto.key, room, **({} if is_first else {"cost": 0}))


@step("give")
def _give(run: Run, key: str, options: Table) -> None:
    proto, who = _object(key), options["who"]
    owed = run.actor_anywhere if who == "actor" else None
    for taker in [owed] if owed else run.people(who):
        deed = f"{run.label} gives {key} to {taker.name}"
        changes = {} if TriggerState.changing(run.area).is_first(deed) else {"cost": 0}
        for _ in range(options["count"]):
            _hand(run, taker, proto, changes)


def _hand(run: Run, taker: Character, proto: ObjProto, changes: dict[str, int]) -> None:
    if len(taker.item_ids) >= 2 * item_limit(taker) and changes:
        tell(taker, f"You have no hand free for {proto.name}.")
    elif not taker.player:
        dress(taker, [create_item(proto.key, taker, **changes)])
    elif proto.type is ItemType.MONEY:
        pay_gold(run, taker, proto.values[0])
    else:
        hand_over(taker, proto.key, **changes)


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
