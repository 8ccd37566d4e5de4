"""What must hold of any live world, read straight from its store."""

from collections import Counter

from axefang.game.items.money import coins_in
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Room
from axefang.game.model.terms import ItemType
from axefang.game.model.world import world


def every(ids, kind):
    return [entity for entity in map(world().find, ids) if isinstance(entity, kind)]


def check_containment(ids):
    characters, items = every(ids, Character), every(ids, Item)
    places = Counter()
    for holder in [*every(ids, Room), *characters, *items]:
        worn = holder.worn_ids.values() if isinstance(holder, Character) else ()
        places.update((id, holder.id) for id in [*holder.item_ids, *worn])
    places.update((id, None) for each in characters for id in each.live.held_ids)
    assert places == Counter((item.id, item.location) for item in items)

    about = [each for each in characters if each.live.paused_at is None]
    in_rooms = Counter((id, room.key) for room in every(ids, Room) for id in room.people_ids)
    assert in_rooms == Counter((each.id, each.room_key) for each in about)
    in_areas = Counter((id, area.key) for area in every(ids, Area) for id in area.people_ids)
    assert in_areas == Counter((each.id, each.live.area) for each in about)
    assert all(each.foe.room is each.room for each in characters if each.foe)


def gold_in_play(ids):
    purses = (
        each.gold + (each.player.bank if each.player else 0) for each in every(ids, Character)
    )
    heaps = (coins_in(item) for item in every(ids, Item) if item.type is ItemType.MONEY)
    return sum(purses) + sum(heaps)
