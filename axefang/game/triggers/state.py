"""What triggers have done in an area since its last reset, and their flags."""

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.world import Entity, world
from axefang.game.triggers.run import Run, Thing

_MOB_FLAG = "flag "  # the start of a mark
_ITEM_FLAGS = "trigger_flags"  # among an item's changes
_MOST = 1_000_000


class TriggerState(Entity, kw_only=True):
    id: str
    since: float = 0  # the first change
    flags: dict[str, int] = {}  # the area's by name, and a room's after its key
    done: set[str] = set()  # what is done in full only once: payments, gifts and loads
    paid: dict[str, int] = {}  # gold and experience, for each player
    loaded_ids: list[int] = []
    changed_ids: list[int] = []  # mobs and objects
    changed_rooms: set[str] = set()
    reset_rooms: set[str] = set()  # whose "reset" triggers have fired

    @classmethod
    def of(cls, area_key: str) -> "TriggerState":
        return cls.sole(f"triggers:{area_key}")

    @classmethod
    def changing(cls, area_key: str) -> "TriggerState":
        state = cls.of(area_key)
        state.since = state.since or world().now
        return state

    def is_first(self, deed: str) -> bool:
        """True once in each reset."""
        is_new = deed not in self.done
        self.done.add(deed)
        return is_new


class _PlayerFlags(Struct, frozen=True):
    flags: dict[str, int] = {}  # by area and name, such as "mill:answered"


_PLAYER_FLAGS = Extra("triggers", _PlayerFlags)


def note_changed(thing: Thing) -> None:
    """It goes back to how it was at the next reset of the area that it is in."""
    if isinstance(thing, Room):
        TriggerState.changing(thing.proto.area).changed_rooms.add(thing.key)
        return
    holder = thing.holder if isinstance(thing, Item) else None if thing.player else thing.room
    if isinstance(holder, Room):
        ids = TriggerState.changing(holder.proto.area).changed_ids
        if thing.id not in ids:
            ids.append(thing.id)


def flags_on(thing: Thing) -> dict[str, int]:
    """A player's are named with their areas."""
    if isinstance(thing, Room):
        return _under(TriggerState.of(thing.proto.area).flags, f"{thing.key} ")
    if isinstance(thing, Item):
        return dict(thing.changes.get(_ITEM_FLAGS, {}))
    return _PLAYER_FLAGS.get(thing).flags if thing.player else _under(thing.live.marks, _MOB_FLAG)


def area_flags(area_key: str) -> dict[str, int]:
    return _under(TriggerState.of(area_key).flags, " ")


def _under(marks: dict[str, int], start: str) -> dict[str, int]:
    return {name.removeprefix(start): n for name, n in marks.items() if name.startswith(start)}


def flag(run: Run, name: str, of: str) -> int:
    if of == "area":
        return area_flags(run.area).get(name, 0)
    thing = run.owner if of == "owner" else run.actor
    return flags_on(thing).get(_name_on(thing, name, run.area), 0) if thing else 0


def set_flag(run: Run, name: str, of: str, value: int) -> None:
    value = max(-_MOST, min(_MOST, value))
    thing = run.owner if of == "owner" else run.actor_anywhere
    if of == "area":
        _put(TriggerState.changing(run.area).flags, f" {name}", value)
    elif isinstance(thing, Room):
        _put(TriggerState.changing(thing.proto.area).flags, f"{thing.key} {name}", value)
    elif thing and thing.exists:
        flags = flags_on(thing)
        _put(flags, _name_on(thing, name, run.area), value)
        replace_flags(thing, flags)
        note_changed(thing)


def replace_flags(thing: Character | Item, flags: dict[str, int]) -> None:
    if isinstance(thing, Item):
        thing.changes.pop(_ITEM_FLAGS, None)
        thing.changes |= {_ITEM_FLAGS: flags} if flags else {}
    elif thing.player:
        _PLAYER_FLAGS.set(thing, replace(_PLAYER_FLAGS.get(thing), flags=flags))
    else:
        others = {n: v for n, v in thing.live.marks.items() if not n.startswith(_MOB_FLAG)}
        thing.live.marks = others | {_MOB_FLAG + name: value for name, value in flags.items()}


def _name_on(thing: Thing, name: str, area: str) -> str:
    return f"{area}:{name}" if isinstance(thing, Character) and thing.player else name


def _put(flags: dict[str, int], name: str, value: int) -> None:
    if value:
        flags[name] = value
    else:
        flags.pop(name, None)
