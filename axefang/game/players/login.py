"""Players entering the world and leaving it."""

from msgspec import msgpack
from msgspec.structs import replace

from axefang.game.core import hooks
from axefang.game.core.messages import act, one_hint_at_most, onlookers, send, tell
from axefang.game.core.placement import (
    announce_presence,
    equip,
    extract,
    left_elsewhere,
    move,
    place,
    refresh_boosts,
    resume,
)
from axefang.game.model.character import Bond, Character, Live
from axefang.game.model.events import Departure
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import Slot
from axefang.game.model.world import world
from axefang.game.rooms.looking import show_room
from axefang.text import Role

_KEEP_THEIR_OWN = (None, Bond.CHARMED)


def enter(saved: SavedCharacter, node: int) -> Character:
    room = _room_for(saved.character)
    player = replace(_copy(saved.character), id=world().new_id(), room_key="")
    world().add(player)
    for item in saved.items:
        restore_item(item, player)
    player.live.node, player.live.since = node, world().now
    assert player.player
    for effect in player.effects:
        effect.until += world().now - player.player.last_played
    refresh_boosts(player)
    place(player, room)
    act("{actor} {step} into the world.", actor=player, to=onlookers(player))
    show_room(player)
    with one_hint_at_most(player):
        hooks.entered(player)
    return player


def take_over(player: Character, node: int) -> None:
    """Give a character that is already in the world to a newer call."""
    tell(player, "This character has been taken up on another line.", role=Role.WARNING)
    send(player, Departure())
    resume(player)
    announce_presence(player, node)
    player.live.status = None
    tell(player, "You take up where your other call left off.")
    show_room(player)


def leave(player: Character) -> None:
    resume(player)
    hooks.leaving(player)
    act("{actor} {leave} the world.", actor=player, to=onlookers(player))
    send(player, Departure())
    world().departed.append(snapshot(player))
    extract(player)


def snapshot(player: Character) -> SavedCharacter:
    items = [saved_item(item, slot) for slot, item in player.equipment.items()]
    items += [saved_item(item) for item in player.inventory]
    for item in left_elsewhere(player):
        items.append(saved_item(item))
        items[-1].left_at = "inn" if item.id in player.live.held_ids else "morgue"
    kept = _copy(replace(player, id=0, item_ids=[], worn_ids={}, live=Live()))
    assert kept.player
    # Servants are not saved, so what they would hand back at a logout is saved as their master's.
    for servant in (each for each in player.followers if each.live.bond not in _KEEP_THEIR_OWN):
        items += [saved_item(item) for item in servant.belongings]
        kept.gold += max(0, servant.gold - servant.proto.gold)
    kept.player.last_played = int(world().now)
    kept.player.seconds_played += max(0, int(world().now - player.live.since))
    return SavedCharacter(kept, items)


def _copy(character: Character) -> Character:
    """Ten times as quick as `deepcopy`, and a save copies everyone under the world lock."""
    return msgpack.decode(msgpack.encode(character), type=Character)


def _room_for(character: Character) -> Room:
    """Where it left, unless that room has since gone, or has no way out for a mortal."""
    library, room = world().library, Room.at(character.room_key)
    fit = library.room(room.key) and (room.exits or character.is_god)
    return room if fit else Room.at(library.landmarks.start)


def saved_item(item: Item, slot: Slot | None = None) -> SavedItem:
    return SavedItem(item.key, slot, dict(item.changes), [saved_item(each) for each in item.items])


def restore_item(saved: SavedItem, holder: Character | Item) -> Item:
    item = Item(id=world().new_id(), key=saved.key, changes=dict(saved.changes))
    world().add(item)
    if not isinstance(holder, Character):
        move(item, holder)
    elif saved.left_at == "inn":
        holder.live.held_ids.append(item.id)
    elif saved.left_at == "morgue":
        holder.live.corpse_ids.append(item.id)
        move(item, Room.at(world().library.landmarks.morgue))
        item.expires = None
    elif saved.slot:
        equip(holder, item, saved.slot)
    else:
        move(item, holder)
    for each in saved.contents:
        restore_item(each, item)
    return item
