"""Taking a character into a private world."""

from msgspec import msgpack
from msgspec.structs import replace

from axefang.game.characters.proficiency import _IS_COPY
from axefang.game.core.placement import place, refresh_boosts
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.players.identity import LAST_CALL
from axefang.game.players.login import restore_item

_FED = 10_000  # game hours


def copy_of(saved: SavedCharacter) -> SavedCharacter:
    """Without its secrets, its errands, or anything that depends on the time."""
    copy = _deep_copy(saved)
    character, player = copy.character, copy.character.player
    assert player
    character.effects, character.cooldowns, character.gold = [], {}, 0
    LAST_CALL.clear(character)
    character.player = replace(
        player,
        **dict.fromkeys(("password", "owner", "owner_key"), ""),
        **{name: {} for name in ("aliases", "quests", "explored", "hirelings")},
        **{name: set() for name in ("ignoring", "restraints", "quests_done")},
        bounties=[],
        food=_FED,
        drink=_FED,
        drunk=0,
        wimpy=0,
        guide_off=True,
    )
    return copy


def admit(saved: SavedCharacter, node: int, room: Room) -> Character:
    """Bring a copy in at full strength. No login rule runs."""
    saved = _deep_copy(saved)
    character = replace(saved.character, id=world().new_id(), room_key="")
    world().add(character)
    for item in saved.items:
        restore_item(item, character)
    character.live.node, character.position = node, Position.STANDING
    character.live.since, character.live.marks[_IS_COPY] = world().now, 1
    refresh_boosts(character)
    character.hp, character.mana = character.max_hp, character.max_mana
    character.moves = character.max_moves
    place(character, room)
    return character


def _deep_copy(saved: SavedCharacter) -> SavedCharacter:
    return msgpack.decode(msgpack.encode(saved), type=SavedCharacter)
