"""Where things are. Only these functions touch both ends of a containment."""

from collections import Counter

from axefang.game.core import hooks
from axefang.game.model.character import Boosts, Character
from axefang.game.model.gear import applies_for, gear_of, share_for
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Presence, Room, realm
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Apply, ItemFlag, ItemType, Slot
from axefang.game.model.world import world

FLOOR_SECONDS = 20 * 3600

# How many times an armour's value counts, by where it is worn.
_ARMOR_WEIGHTS = {Slot.BODY: 3, Slot.HEAD: 2, Slot.LEGS: 2}
_BLESSING = {Apply.HITROLL: 1, Apply.ARMOR: -5}


def create_item(key: str, holder: Room | Character | Item, **changes: object) -> Item:
    item = Item(id=world().new_id(), key=key)
    item.alter(**changes)
    world().add(item)
    move(item, holder)
    if (proto := world().library.obj(key)) and proto.triggers:
        hooks.loaded(item)
    return item


def move(item: Item, holder: Room | Character | Item) -> None:
    detach(item)
    item.location = holder.id
    holder.item_ids.append(item.id)
    if isinstance(holder, Room):
        holder.area.used_rooms.add(holder.key)
        item.expires = world().now + FLOOR_SECONDS


def equip(character: Character, item: Item, slot: Slot) -> None:
    detach(item)
    if displaced := character.worn(slot):
        move(displaced, character)
    item.location = character.id
    character.worn_ids[slot] = item.id
    refresh_boosts(character)


def destroy(item: Item) -> None:
    detach(item)
    for each in list(item.with_contents()):
        world().remove(each)


def detach(item: Item) -> None:
    """Take an item from its holder. The caller must keep its id, or give it a new place."""
    holder = item.holder
    item.location = item.expires = None
    if holder is None:
        return
    if item.id in holder.item_ids:
        holder.item_ids.remove(item.id)
    elif isinstance(holder, Character):
        holder.worn_ids = {slot: id for slot, id in holder.worn_ids.items() if id != item.id}
        refresh_boosts(holder)


def armor_given(item: Item, slot: Slot) -> int:
    if item.type not in (ItemType.ARMOR, ItemType.WORN):
        return 0
    sound = item.value("armor") * _ARMOR_WEIGHTS.get(slot, 1)
    return sound // 3 if item.type is ItemType.WORN else sound


def refresh_boosts(character: Character) -> None:
    applies: Counter[Apply] = Counter()
    affects = set(character.proto.affects - character.live.shaken_off)
    for effect in character.effects:
        applies.update(effect.applies)
        affects |= effect.affects
    affixes: dict[str, float] = {}
    for slot, item in character.equipment.items():
        share = share_for(character, item)
        applies.update(applies_for(character, item))
        affects |= item.proto.affects
        if protection := armor_given(item, slot):
            applies[Apply.ARMOR] -= min(protection, round(protection * share))
        if item.changes and character.player and is_modern():
            affixes |= {key: max(share, affixes.get(key, 0)) for key in gear_of(item).affixes}
        if ItemFlag.BLESS in item.flags:
            applies.update(_BLESSING)
    character.live.boosts = Boosts(dict(applies), affects, affixes)


def place(character: Character, room: Room) -> None:
    """Put a character in a room, silently. Its fights end."""
    _leave_room(character)
    character.room_key = room.key
    if character.live.paused_at is not None:
        world().keep(room)
        return
    room.people_ids.append(character.id)
    if room.proto.area != character.live.area:
        _leave_area(character)
        character.live.area = room.proto.area
        room.area.people_ids.append(character.id)
        if character.live.node is not None:
            announce_presence(character, character.live.node)


def pause(player: Character) -> None:
    """Remove a player from its room, so that no rule affects it. Tells still arrive."""
    if player.live.paused_at is None:
        _leave_room(player)
        _leave_area(player)
        player.live.paused_at = world().now


def resume(player: Character) -> None:
    if (paused_at := player.live.paused_at) is not None:
        for effect in player.effects:
            effect.until += world().now - paused_at
        player.live.paused_at, player.live.area = None, ""
        place(player, player.room)


def announce_presence(player: Character, node: int) -> None:
    player.live.node = node
    number = player.player.number if player.player else None
    realm().present[player.name.casefold()] = Presence(player.id, node, player.live.area, number)


def extract(character: Character) -> None:
    """Take a character out of the world, with all it has."""
    belongings = character.belongings
    character.worn_ids = {}  # or its bonuses would be worked out anew for each thing that goes
    character.item_ids = [item.id for item in belongings]
    for item in [*belongings, *left_elsewhere(character)]:
        destroy(item)
    _leave_room(character)
    _leave_area(character)
    if character.live.node is not None:
        del realm().present[character.name.casefold()]
    world().remove(character)


def left_elsewhere(character: Character) -> list[Item]:
    ids = [*character.live.corpse_ids, *character.live.held_ids]
    return [item for id in ids if (item := Item.find(id))]


def _leave_room(character: Character) -> None:
    if character.room_key and character.id in character.room.people_ids:
        disengage(character)
        character.room.people_ids.remove(character.id)


def _leave_area(character: Character) -> None:
    if character.live.area and character.id in (ids := Area.named(character.live.area).people_ids):
        ids.remove(character.id)


def disengage(character: Character) -> None:
    """End the character's fight. Those who fought it turn on whoever else is fighting them."""
    character.live.foe_id = None
    people = character.room.people
    for other in people:
        if other.live.foe_id == character.id:
            attackers = (each.id for each in people if each.live.foe_id == other.id)
            other.live.foe_id = next(attackers, None)
