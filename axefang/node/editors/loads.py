"""The room editor's loads: the mobs and objects that the zone file puts in a room."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from axefang.files.world.source import DEEPEST_LOAD, MOST_ALIKE, MOST_IN_A_ROOM
from axefang.game.commands.building import Draft
from axefang.game.gods.zones import described
from axefang.game.items.slots import slots_for
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Load, ObjLoad, RoomProto
from axefang.game.model.terms import ItemType, Slot
from axefang.game.model.workshops import is_limited
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.node.editors.fields import pick_entry
from axefang.node.editors.kinds import LOADS, MOBS, OBJECTS, RoomLoads
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import Unfit, ask_choice, ask_number, numbered_keys, terms
from axefang.node.editors.references import ask_record
from axefang.node.editors.saving import Save, builder
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span

_Session = EditSession[RoomProto]
_Entry = TypeVar("_Entry", Load, ObjLoad)

_SYSOPS_ONLY = "Only a sysop can change what loads, here or with zone."


def _may_load(god: Character) -> bool:
    """A limited god can save only in its own areas."""
    return rank_of(god) is Rank.SYSOP or is_limited(god)


def edit_loads(session: _Session) -> Dialog[None]:
    with session.visit.hub.reading():
        allowed = _may_load(builder(session.visit))
    if not allowed:
        yield Say(Span(_SYSOPS_ONLY, Role.WARNING))
        return
    draft = session.draft
    if draft.loads is None:
        stored = LOADS.load(session.library, draft.key)
        draft.loads_opened = [replace(each, room="") for each in stored.loads]
        draft.loads = list(draft.loads_opened)

    def keep(loads: tuple[Load, ...]) -> None:
        if sum(1 + _size(each.objects) for each in loads) > MOST_IN_A_ROOM:
            raise Unfit(f"A room loads {MOST_IN_A_ROOM:,} things at most. Nested counts multiply.")
        draft.loads = list(loads)
        session.file()

    yield from _edit_list(session, "Load", draft.loads, lambda old: _ask_load(session, old), keep)


def save_loads(save: Save, draft: Draft, key: str) -> None:
    """Only the differences are saved, so another god's changes to the room's loads are kept."""
    if draft.loads is None or Counter(draft.loads) == Counter(draft.loads_opened):
        return
    if not _may_load(save.god):
        raise Unfit(_SYSOPS_ONLY)
    loads = Counter(replace(each, room="") for each in LOADS.load(save.hub.library, key).loads)
    loads.update(draft.loads)
    loads.subtract(draft.loads_opened)
    save.put(LOADS, key, RoomLoads.of(replace(each, room=key) for each in loads.elements()))


def summary(session: _Session, entries: Iterable[Load | ObjLoad]) -> list[str]:
    with session.visit.hub.reading():
        return [
            (f"{count} x " if count > 1 else "") + _described(entry)
            for entry, count in Counter(entries).items()
        ]


def _described(entry: Load | ObjLoad) -> str:
    if isinstance(entry, Load):
        return described(entry)
    return described(Load("", "", (entry,))) + (f", {entry.slot.label}" if entry.slot else "")


def _size(objects: Iterable[ObjLoad]) -> int:
    return sum(count * (1 + _size(each.contents)) for each, count in Counter(objects).items())


def _edit_list(
    session: _Session,
    noun: str,
    entries: Sequence[_Entry],
    ask: Callable[[_Entry | None], Dialog[_Entry | None]],
    keep: Callable[[tuple[_Entry, ...]], None] = lambda _: None,
) -> Dialog[tuple[_Entry, ...]]:
    """Equal entries are shown as one, with a count."""
    while picked := (yield from pick_entry(noun, summary(session, entries))):
        place, removing = picked
        runs = list(Counter(entries).items())
        old, count = runs.pop(place) if place < len(runs) else (None, 1)
        if not removing:
            if (new := (yield from ask(old))) is None:
                continue
            if isinstance(new, ObjLoad) and new.slot:
                runs = [(_displaced(each, new.slot), number) for each, number in runs]
                count = 1
            else:
                count = yield from ask_number("How many", count, 1, MOST_ALIKE)
            runs.insert(place, (new, count))
        changed = tuple(each for each, number in runs for _ in range(number))
        try:
            keep(changed)
            entries = changed
        except Unfit as unfit:
            yield Say(Span(str(unfit), Role.WARNING))
    return tuple(entries)


def _displaced(entry: _Entry, slot: Slot) -> _Entry:
    """A slot takes one thing, so what was there is carried."""
    return replace(entry, slot=None) if isinstance(entry, ObjLoad) and entry.slot is slot else entry


def _ask_load(session: _Session, old: Load | None) -> Dialog[Load | None]:
    if old is None:
        kinds = numbered_keys(["mob", "object"])
        what = yield from ask_choice("Load what", "mob", kinds, session.cols)
    else:
        what = "mob" if old.mob else "object"
    if what == "object":
        thing = yield from _ask_object(session, old.objects[0] if old else None, 0)
        return Load("", "", (thing,)) if thing else None
    if not (mob := (yield from ask_record(session, MOBS, old.mob if old else "", optional=False))):
        return None
    keeps_shop = bool((proto := session.library.mob(mob)) and proto.shop)
    gear = yield from _edit_list(
        session, "Gear", old.objects if old else (), lambda it: _ask_gear(session, it, keeps_shop)
    )
    return Load("", mob, gear)


def _ask_gear(session: _Session, old: ObjLoad | None, keeps_shop: bool) -> Dialog[ObjLoad | None]:
    """A shop sells only what its keeper carries."""
    if (thing := (yield from _ask_object(session, old, 0))) is None:
        return None
    obj = session.library.obj(thing.key)
    slots = slots_for(obj) if obj and not keeps_shop else ()
    usual = old.slot if old else next(iter(slots), None)
    places: dict[int, tuple[str, Slot | None]] = {0: ("CARRIED", None), **terms(Slot, first=1)}
    return replace(thing, slot=(yield from ask_choice("Where", usual, places, session.cols)))


def _ask_object(session: _Session, old: ObjLoad | None, depth: int) -> Dialog[ObjLoad | None]:
    key = yield from ask_record(session, OBJECTS, old.key if old else "", optional=False)
    if (obj := session.library.obj(key)) is None:
        return None
    if obj.type is not ItemType.CONTAINER or depth == DEEPEST_LOAD:
        return ObjLoad(key)
    contents = yield from _edit_list(
        session,
        f"Inside {obj.name}",
        old.contents if old else (),
        lambda it: _ask_object(session, it, depth + 1),
    )
    return ObjLoad(key, None, contents)
