"""What happens in an area without anyone typing. Only areas with a player in them have a pulse."""

from axefang.game import hooks
from axefang.game.clock import HOUR_ROUNDS, STIR_ROUNDS, has_come, next_beat
from axefang.game.combat import fight_round
from axefang.game.model.character import Character
from axefang.game.model.room import Area, Room, realm
from axefang.game.placement import destroy
from axefang.game.respawn import respawn
from axefang.game.world import world

FAR_STIRS = 5


def areas_due(late_by: float = 0) -> list[str]:
    longest = STIR_ROUNDS * world().settings.round_seconds + late_by
    return [
        key
        for key in sorted(realm().busy_areas)
        if has_come(_due(Area.named(key)) + late_by, longest)
    ]


def _due(area: Area) -> float:
    return min(area.stir_due, area.hour_due, area.round_due if area.fighter_ids else area.stir_due)


def pulse(area: Area) -> None:
    """Do whatever is due, once, however long the area has slept."""
    seconds = world().settings.round_seconds
    if area.fighter_ids and has_come(area.round_due, seconds):
        area.round_due = next_beat()
        fight_round(area)
    if has_come(area.respawn_due, area.proto.respawn_minutes * 60):
        respawn(area)
    if has_come(area.stir_due, STIR_ROUNDS * seconds):
        missed = max(0, int((world().now - area.stir_due) / (STIR_ROUNDS * seconds)))
        area.stir_due = next_beat(STIR_ROUNDS)
        _stir(area, missed)
    if has_come(area.hour_due, HOUR_ROUNDS * seconds):
        area.hour_due = next_beat(HOUR_ROUNDS)
        _sweep(area)
        hooks.area_hour(area)
        near = _near_players(area)
        for character in [Character.get(id) for id in area.people_ids if id in near]:
            hooks.hour(character)


def _stir(area: Area, missed: int) -> None:
    """Mobs that no player is near take turns, so a large area costs little more than a small."""
    near = _near_players(area)
    turn = round(area.stir_due / (STIR_ROUNDS * world().settings.round_seconds))
    for id in list(area.people_ids):
        stirs = 1 if id in near else FAR_STIRS if (id + turn) % FAR_STIRS == 0 else 0
        if (stirs or missed) and (character := Character.find(id)):
            hooks.stir(character, stirs + (0 if character.player else missed))


def _near_players(area: Area) -> set[int]:
    """Whoever is in a player's room, or next door."""
    present = (each for each in realm().present.values() if each.area == area.key)
    rooms = {Character.get(each.id).room for each in present}
    rooms |= {room.beyond(way) for room in rooms for way in room.exits}
    return {id for room in rooms for id in room.people_ids}


def skip_pulse(area: Area) -> None:
    area.round_due = next_beat()
    area.stir_due = next_beat(STIR_ROUNDS)
    area.hour_due = area.respawn_due = next_beat(HOUR_ROUNDS)


def _sweep(area: Area) -> None:
    for room in map(Room.at, sorted(area.used_rooms)):
        for item in room.items:
            if item.expires is not None and item.expires <= world().now:
                destroy(item)
        if not room.item_ids and not room.doors:
            area.used_rooms.remove(room.key)
