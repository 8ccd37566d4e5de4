"""Triggers that are waiting. Each is a row in its area, so any node can go on with it."""

from collections.abc import Callable

from msgspec import Struct

from axefang.game.core.clock import has_come
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Room
from axefang.game.model.trigger_tables import LONGEST_WAIT
from axefang.game.model.triggers import Table, branches_of, step_name
from axefang.game.model.world import Entity, Id, world
from axefang.game.triggers.run import Fault, Run, room_of

_MOST_WAITING = 200  # in one area
_EARLY = 0.25  # seconds, or a wait that began just after a round would miss the next
_REWARDS = ("give", "gold", "exp", "return", "quest", "progress")
_OWED_IN = "owed in "  # the start of a player's mark, which ends with an area's key


class _Wait(Struct, omit_defaults=True, kw_only=True):
    due: float
    label: str
    area: str
    event: str
    room: str
    owner_id: Id | None
    actor_id: int | None
    actor_room: str
    item_id: int | None
    way: str
    text: str
    names: dict[str, str]
    paid: set[str]
    steps: list[Table]


class TriggerWaits(Entity, kw_only=True):
    id: str
    rows: list[_Wait] = []

    @classmethod
    def of(cls, area: Area) -> "TriggerWaits":
        return cls.sole(f"waits:{area.key}")


def _area_of(run: Run) -> Area:
    """Only an area with a player in it has a pulse."""
    actor = run.actor_here
    return (actor.room if actor and actor.player else run.room).area


def suspend(run: Run, seconds: int) -> None:
    area, actor = _area_of(run), run.actor_here
    rows = TriggerWaits.of(area).rows
    if len(rows) >= _MOST_WAITING:
        raise Fault(f"{_MOST_WAITING} triggers are waiting in {area.key} already")
    row = _Wait(
        due=world().now + seconds - _EARLY,
        label=run.label,
        area=run.area,
        event=run.event,
        room=run.room.key,
        owner_id=run.owner.id if run.owner and run.owner.exists else None,
        actor_id=run.actor.id if run.actor else None,
        actor_room=actor.room_key if actor else run.actor_room,
        item_id=run.item.id if run.item else None,
        way=run.way,
        text=run.text,
        names=run.names,
        paid=run.paid,
        steps=run.steps,
    )
    rows.append(row)
    area.wait_due = min(each.due for each in rows)
    if (player := run.actor_anywhere) and player.player and _owes(row):
        player.live.marks[_OWED_IN + area.key] = 1


def _owes(row: _Wait) -> bool:
    """A gift may go back to its giver when the trigger ends."""
    return row.event == "given" or _rewards(row.steps)


def _rewards(steps: list[Table]) -> bool:
    return any(step_name(it) in _REWARDS or any(map(_rewards, branches_of(it))) for it in steps)


def is_waiting(run: Run) -> bool:
    """Whether this owner's trigger is busy with this actor, or with any if time fires it."""
    area = _area_of(run)
    owner_id, actor_id = run.owner and run.owner.id, run.actor and run.actor.id
    for_anyone = run.event in ("random", "hour")
    return bool(area.wait_due) and any(
        (row.label, row.owner_id) == (run.label, owner_id)
        and (for_anyone or row.actor_id == actor_id)
        for row in TriggerWaits.of(area).rows
    )


def take_due(area: Area) -> list[Run]:
    """Remove the rows whose time has come. One whose owner has since died comes to nothing."""
    return _take(area, lambda row: has_come(row.due, LONGEST_WAIT))


def take_owed(player: Character) -> list[Run]:
    """Remove the rows that still have a reward for this player, due or not."""
    runs = []
    for mark in [each for each in player.live.marks if each.startswith(_OWED_IN)]:
        del player.live.marks[mark]
        area = Area.named(mark.removeprefix(_OWED_IN))
        runs += _take(area, lambda row: row.actor_id == player.id and _owes(row))
    return runs


def _take(area: Area, is_wanted: Callable[[_Wait], bool]) -> list[Run]:
    waits = TriggerWaits.of(area)
    due = [row for row in waits.rows if is_wanted(row)]
    waits.rows = [row for row in waits.rows if not is_wanted(row)]
    area.wait_due = min((row.due for row in waits.rows), default=0)
    return [run for row in due if (run := _resumed(row))]


def _resumed(row: _Wait) -> Run | None:
    if isinstance(row.owner_id, str):
        owner: Room | Character | Item | None = Room.at(row.room)
    else:
        owner = Character.find(row.owner_id) or Item.find(row.owner_id)
    if owner is None and row.owner_id is not None:
        return None
    has_left = owner is not None and room_of(owner) is not Room.at(row.room)
    return Run(
        *(row.label, row.area, row.event, owner, Room.at(row.room)),
        actor=Character.find(row.actor_id),
        item=Item.find(row.item_id),
        way=row.way,
        text=row.text,
        names=row.names,
        steps=row.steps,
        actor_room="" if has_left else row.actor_room,
        paid=row.paid,
    )
