"""What happens in an area without anyone typing. Only areas with a player in them have a pulse."""

from collections.abc import Callable, Iterator

from axefang.game.core import hooks
from axefang.game.core.clock import HOUR_ROUNDS, STIR_ROUNDS, has_come, next_beat
from axefang.game.core.placement import destroy
from axefang.game.model.character import Character
from axefang.game.model.room import Area, Room, realm
from axefang.game.model.trigger_tables import LONGEST_WAIT
from axefang.game.model.world import world
from axefang.game.rooms.clock_changes import follow_clock
from axefang.game.rooms.respawn import respawn

FAR_STIRS = 5
LATE_ROUND_SECONDS = 0.4  # past this, a round is fought to its end without a break


def areas_due(late_by: float = 0) -> list[str]:
    """The longest overdue first."""
    longest = STIR_ROUNDS * world().settings.round_seconds + late_by
    dues = sorted((_due(Area.named(key)), key) for key in realm().busy_areas)
    return [key for due, key in dues if has_come(due + late_by, longest)]


def _due(area: Area) -> float:
    round_due = area.round_due if area.fighter_ids else area.stir_due
    return area.broke_off_at or min(
        area.stir_due, area.hour_due, round_due, area.wait_due or round_due
    )


def pulse(area: Area, has_time: Callable[[], bool] = lambda: True) -> bool:
    """Do whatever is due, once, however long the area was idle. Returns whether all is done.

    Unfinished work stays listed in the area, so any node can go on from there.
    """
    finished = all(has_time() for _ in _turns(area))
    area.broke_off_at = 0 if finished else world().now
    return finished


def _turns(area: Area) -> Iterator[None]:
    """Yields wherever it is safe to break off."""
    from axefang.game.fighting.combat import fight_round  # not before the first screen

    follow_clock(area)
    seconds = world().settings.round_seconds
    if area.fighter_ids and not area.round_ids and has_come(area.round_due, seconds):
        area.round_due, area.round_ids = next_beat(), list(area.fighter_ids)
    while area.round_ids:
        brawl = _with_roommates(area, area.round_ids[0])
        fight_round(area, brawl)
        world().run_deferred()
        area.round_ids = [id for id in area.round_ids if id not in brawl]
        if world().now < area.round_due - seconds + LATE_ROUND_SECONDS:
            yield
    if has_come(area.respawn_due, area.proto.respawn_minutes * 60):
        respawn(area)
    if area.wait_due and has_come(area.wait_due, LONGEST_WAIT):
        hooks.wait_over(area)
    if not area.stirs_owed and has_come(area.stir_due, STIR_ROUNDS * seconds):
        missed = max(0, int((world().now - area.stir_due) / (STIR_ROUNDS * seconds)))
        area.stir_due = next_beat(STIR_ROUNDS)
        area.stirs_owed = list(_acts_this_tick(area, missed))
    while area.stirs_owed:
        id, ticks = area.stirs_owed.pop(0)
        if character := _still_in_play(id):
            hooks.tick(character, ticks)
        yield
    if not area.hour_ids and has_come(area.hour_due, HOUR_ROUNDS * seconds):
        area.hour_due = next_beat(HOUR_ROUNDS)
        _sweep(area)
        hooks.area_hour(area)
        near = _near_players(area)
        area.hour_ids = [id for id in area.people_ids if id in near]
    while area.hour_ids:
        if character := _still_in_play(area.hour_ids.pop(0)):
            hooks.hour(character)
        yield


def _with_roommates(area: Area, id: int) -> set[int]:
    fighter = Character.find(id)
    return {id, *(fighter.room.people_ids if fighter and fighter.live.area == area.key else ())}


def _still_in_play(id: int) -> Character | None:
    """Since it was listed, it may have left the world or been paused."""
    character = Character.find(id)
    return character if character and character.live.paused_at is None else None


def _acts_this_tick(area: Area, missed: int) -> Iterator[tuple[int, int]]:
    """Mobs that no player is near take turns, so a large area costs little more than a small."""
    near = _near_players(area)
    players = {each.id for each in realm().present.values()}
    turn = round(area.stir_due / (STIR_ROUNDS * world().settings.round_seconds))
    for id in area.people_ids:
        ticks = 1 if id in near else FAR_STIRS if (id + turn) % FAR_STIRS == 0 else 0
        if ticks or missed:
            yield id, ticks + (0 if id in players else missed)


def _near_players(area: Area) -> set[int]:
    """Whoever is in a player's room, or next door."""
    present = (each for each in realm().present.values() if each.area == area.key)
    rooms = {Character.get(each.id).room for each in present}
    rooms |= {room.beyond(way) for room in rooms for way in room.exits}
    return {id for room in rooms for id in room.people_ids}


def skip_pulse(area: Area) -> None:
    area.wait_due = area.wait_due and next_beat()
    area.round_due = next_beat()
    area.stir_due = next_beat(STIR_ROUNDS)
    area.hour_due = area.respawn_due = next_beat(HOUR_ROUNDS)
    area.round_ids, area.stirs_owed, area.hour_ids, area.broke_off_at = [], [], [], 0


def _sweep(area: Area) -> None:
    for room in map(Room.at, sorted(area.used_rooms)):
        for item in room.items:
            if item.expires is not None and item.expires <= world().now:
                destroy(item)
        if not room.item_ids and not room.doors:
            area.used_rooms.remove(room.key)
