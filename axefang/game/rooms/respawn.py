"""Filling areas up to what the zone file loads."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from axefang.game.characters.parties import part_company, release
from axefang.game.core import hooks
from axefang.game.core.messages import act, onlookers
from axefang.game.core.placement import (
    create_item,
    destroy,
    equip,
    extract,
    move,
    place,
    refresh_boosts,
)
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Load, MobProto, ObjLoad
from axefang.game.model.room import Area, Plan, Room
from axefang.game.model.terms import Act
from axefang.game.model.world import world

PURSE_PER_LEVEL = 250  # for a keeper to whom the builder gave no gold


def install_plans(loads: Iterable[Load], area_keys: Iterable[str]) -> None:
    """Take a zone file as the plan, and load what is new in it.

    What a removed line loaded stays tracked, so restoring the line duplicates nothing. Its
    mob goes as soon as it is not busy, and its object at the next respawn.
    """
    plans: dict[str, dict[str, Load]] = defaultdict(dict, {key: {} for key in area_keys})
    seen: Counter[str] = Counter()
    for load in loads:
        # Keyed by content, not by line, so that an edit elsewhere duplicates nothing.
        what = f"{load.mob or load.objects[0].key}@{load.room}"
        seen[what] += 1
        plans[Room.at(load.room).proto.area][f"{what}#{seen[what]}"] = load
    _follow_rooms(plans)
    for key, plan in plans.items():
        area = Area.named(key)
        Plan.of(key).loads = plan
        _clear_leftovers(area, only_mobs=True)
        for line, load in plan.items():
            if line not in area.spawned:
                _renew(area, line, load)


def _follow_rooms(plans: dict[str, dict[str, Load]]) -> None:
    """A room that has joined another area brings along what its zone lines loaded."""
    homes = {line: key for key, plan in plans.items() for line in plan}
    for area in map(Area.named, plans):
        for line in [line for line in area.spawned if homes.get(line, area.key) != area.key]:
            Area.named(homes[line]).spawned[line] = area.spawned.pop(line)


def _clear_leftovers(area: Area, only_mobs: bool = False) -> None:
    plan = Plan.of(area.key).loads
    for line, id in list(area.spawned.items()):
        if line not in plan and not (only_mobs and Item.find(id)):
            room = line.partition("@")[2].rpartition("#")[0]
            if take_away(id, Room.at(room)):
                del area.spawned[line]


def take_away(id: int | None, room: Room, contents: Iterable[ObjLoad] = ()) -> bool:
    """Remove what a load made, unless a player has taken it. False if it is a mob, and busy."""
    if mob := Character.find(id):
        if mob.foe or mob.leader:
            return False
        unmake(mob, mob.room)
    elif item := Item.find(id):
        _take_from_scavenger(item, room)
        if item.holder is room:
            listed = {each.key for each in contents}
            for stowed in [each for each in item.items if each.key not in listed]:
                move(stowed, room)
            unmake(item, room)
    return True


def unmake(thing: Character | Item, room: Room) -> None:
    """Take a mob or an item out of the world. What it holds of a player's own drops in the room."""
    if isinstance(thing, Character):
        release(thing)
    if not thing.exists:
        return
    for held in thing.items if isinstance(thing, Item) else thing.belongings:
        for owned in [each for each in held.with_contents() if each.proto.owner]:
            move(owned, room)
            owned.expires = None
    if isinstance(thing, Item):
        destroy(thing)
    else:
        part_company(thing)
        extract(thing)


def respawn(area: Area) -> None:
    hooks.area_reset(area)
    _clear_leftovers(area)
    for line, load in Plan.of(area.key).loads.items():
        if not any(each.player and each.foe for each in Room.at(load.room).people):
            _renew(area, line, load)
    area.respawn_due = world().now + area.proto.respawn_minutes * 60


def stock_of(keeper: Character) -> list[ObjLoad]:
    """What the zone file gives a mob to carry."""
    area = Area.named(keeper.live.area)
    loads = Plan.of(area.key).loads
    return [
        each
        for line, id in area.spawned.items()
        if id == keeper.id and line in loads
        for each in loads[line].objects
        if not each.slot
    ]


def _renew(area: Area, line: str, load: Load) -> None:
    renew = _renew_mob if load.mob else _renew_object
    if made := renew(area.spawned.get(line), load, Room.at(load.room)):
        area.spawned[line] = made.id


def _renew_mob(id: int | None, load: Load, room: Room) -> Character | None:
    if mob := Character.find(id):
        _send_home(mob, room)
        if mob.proto.shop:
            _restock(mob, [each for each in load.objects if not each.slot])
    elif proto := world().library.mob(load.mob):
        mob = create_mob(proto, room)
        for each in load.objects:
            _load_object(each, mob)
        hooks.spawned(mob)
        mob.hp = mob.max_hp
        act("{actor} {arrive}.", actor=mob, to=onlookers(mob))
    return mob


def _send_home(mob: Character, home: Room) -> None:
    """A mob that fled its post or was led astray goes back, when no player is there to see."""
    astray = mob.room is not home if mob.acts(Act.SENTINEL) else mob.live.area != home.proto.area
    if astray and not mob.leader and not any(each.player for each in mob.room.people):
        place(mob, home)
        act("{actor} {arrive}.", actor=mob, to=onlookers(mob))


def _restock(keeper: Character, stock: list[ObjLoad]) -> None:
    for item in keeper.inventory:
        if item.expires is not None and item.expires <= world().now:
            destroy(item)
    _top_up(keeper, stock)
    keeper.gold = _purse(keeper.proto)


def _renew_object(id: int | None, load: Load, room: Room) -> Item | None:
    item = Item.find(id)
    if item:
        _take_from_scavenger(item, room)
    if item is None or item.holder is not room:
        return _load_object(load.objects[0], room)
    item.expires = None
    _refill(item, load.objects[0])
    return item


def _take_from_scavenger(item: Item, room: Room) -> None:
    """Take the item back, or a scavenger would gain another copy with each respawn."""
    if isinstance(taker := item.holder, Character) and taker.acts(Act.SCAVENGER):
        move(item, room)


def _refill(item: Item, load: ObjLoad) -> None:
    item.changes.pop("values", None)  # its latch, drinks or charges
    _top_up(item, load.contents)


def _top_up(holder: Character | Item, loads: Iterable[ObjLoad]) -> None:
    present = [item for item in map(Item.get, holder.item_ids) if item.expires is None]
    for load in loads:
        if found := next((item for item in present if item.key == load.key), None):
            present.remove(found)
            _refill(found, load)
        else:
            _load_object(load, holder)


def _load_object(load: ObjLoad, holder: Room | Character | Item) -> Item | None:
    if world().library.obj(load.key) is None:
        return None
    item = create_item(load.key, holder)
    item.expires = None
    if load.slot and isinstance(holder, Character):
        equip(holder, item, load.slot)
    for each in load.contents:
        _load_object(each, item)
    return item


def _purse(proto: MobProto) -> int:
    return proto.gold or (PURSE_PER_LEVEL * proto.level if proto.shop else 0)


def create_mob(proto: MobProto, room: Room) -> Character:
    mob = Character(
        id=world().new_id(),
        name=proto.name,
        key=proto.key,
        sex=proto.sex,
        level=proto.level,
        exp=proto.exp,
        gold=_purse(proto),
        alignment=proto.alignment,
        abilities=proto.abilities,
        position=proto.position,
        hp=max(1, proto.hp),
        mana=proto.mana,
        moves=proto.moves,
        base_hp=proto.hp,
        base_mana=proto.mana,
        base_moves=proto.moves,
    )
    if world().library.mob(proto.key) != proto:
        mob.live.made_up = proto
    world().add(mob)
    refresh_boosts(mob)
    place(mob, room)
    if proto.triggers:
        hooks.loaded(mob)
    return mob
