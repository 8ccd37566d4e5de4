"""Filling areas up to what the zone file loads."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from axefang.game.messages import act, onlookers
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Load, MobProto, ObjLoad
from axefang.game.model.room import Area, Plan, Room
from axefang.game.placement import create_item, equip, place, refresh_boosts
from axefang.game.world import world


def install_plans(loads: Iterable[Load], area_keys: Iterable[str]) -> None:
    """Take a zone file as the plan, and load what is new in it. What is already there stays."""
    plans: dict[str, dict[str, Load]] = defaultdict(dict, {key: {} for key in area_keys})
    seen: Counter[str] = Counter()
    for load in loads:
        # Named by content, not by line, so that an edit elsewhere in the file doubles nothing.
        what = f"{load.mob or load.objects[0].key}@{load.room}"
        seen[what] += 1
        plans[Room.at(load.room).proto.area][f"{what}#{seen[what]}"] = load
    for key, plan in plans.items():
        Plan.of(key).loads = plan
        area = Area.named(key)
        area.spawned = {line: id for line, id in area.spawned.items() if line in plan}
        _load_missing(area, [line for line in plan if line not in area.spawned])


def respawn(area: Area) -> None:
    _load_missing(area, Plan.of(area.key).loads)
    area.respawn_due = world().now + area.proto.respawn_minutes * 60


def _load_missing(area: Area, lines: Iterable[str]) -> None:
    loads = Plan.of(area.key).loads
    for line in lines:
        load = loads[line]
        room = Room.at(load.room)
        if not load.mob:
            if area.spawned.get(line) not in room.item_ids and (
                item := _load_object(load.objects[0], room)
            ):
                area.spawned[line] = item.id
        elif not Character.find(area.spawned.get(line)) and (
            proto := world().library.mob(load.mob)
        ):
            mob = create_mob(proto, room)
            for each in load.objects:
                _load_object(each, mob)
            mob.hp = mob.max_hp
            area.spawned[line] = mob.id
            act("{actor} {arrive}.", actor=mob, to=onlookers(mob))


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


def create_mob(proto: MobProto, room: Room) -> Character:
    mob = Character(
        id=world().new_id(),
        name=proto.name,
        key=proto.key,
        sex=proto.sex,
        level=proto.level,
        exp=proto.exp,
        gold=proto.gold,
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
    if world().library.mob(proto.key) is None:
        mob.live.made_up = proto
    world().add(mob)
    refresh_boosts(mob)
    place(mob, room)
    return mob
