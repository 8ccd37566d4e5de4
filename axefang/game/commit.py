"""The end of every transaction, whatever store it ran on."""

from operator import attrgetter

from axefang.game.characters.experience import exp_needed, level_progress
from axefang.game.core.messages import name_for, send
from axefang.game.model.character import Character
from axefang.game.model.events import Status
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.world import world
from axefang.game.specials.answers import threat_to


def settle() -> set[int]:
    """Send players their new status, and write the changes. Returns the players to be saved."""
    world().run_deferred()
    changed = world().changed()
    touched: set[Character] = set()
    for entity in changed:
        owner = entity.outermost if isinstance(entity, Item) else entity
        if isinstance(owner, Character):
            touched.add(owner)
    arenas = {each.room for each in touched if each.foe}
    watchers = {each for room in arenas for each in room.people if each.foe}
    for character in sorted(touched | watchers, key=attrgetter("id")):
        if character.player and (status := _status(character)) != character.live.status:
            character.live.status = status
            send(character, status)
            changed.append(character)
    world().flush(dict.fromkeys(changed))
    masters = {each.master for each in touched}  # whose saves hold what their servants carry
    return {character.id for character in touched | masters if character.player}


def _status(player: Character) -> Status:
    foe = player.foe
    return Status(
        *(player.hp, player.max_hp, player.mana, player.max_mana, player.moves, player.max_moves),
        exp_needed=exp_needed(player),
        progress=level_progress(player) if is_modern() and not player.is_god else None,
        foe=name_for(player, foe) if foe else "",
        foe_health=foe.health if foe else 0,
        room_number=player.room.proto.number if player.is_god else None,
        is_warned=threat_to(player) is not None,
        name=player.name,
        level=player.level,
    )
