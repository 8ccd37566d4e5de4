"""Editing ZONE.MUD from inside the game."""

from collections.abc import Callable
from typing import Any

from axefang.files.errors import FileError
from axefang.files.world.zone_edits import newest_text, with_load, without_load
from axefang.game.core.messages import Refusal
from axefang.game.gods.zones import adopt, described, load_named, loads_in, retire
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto, ObjProto
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank
from axefang.node.dialogs import dialog
from axefang.node.editors.kinds import LOADS
from axefang.node.editors.saving import Save
from axefang.node.gods.access import god_of
from axefang.node.gods.names import proto_called
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.term.dialog import Dialog, Page
from axefang.text import Role, Span, counted

_KINDS: dict[str, Any] = {"mob": MobProto, "object": ObjProto, "obj": ObjProto, "item": ObjProto}


@dialog("zone reload")
def reload(visit: Visit, _: str) -> Dialog[None]:
    yield from _revise(visit, lambda god: "The world's files are read again.")


@dialog("zone add")
def add(visit: Visit, text: str) -> Dialog[None]:
    hub = visit.hub
    noun, _, name = text.partition(" ")
    if name and (kind := _KINDS.get(noun.casefold())):
        with hub.reading():
            here = god_of(visit, Rank.SYSOP).room.proto.area
            text = f"{noun} {proto_called(hub.library, kind, name, here).key}"

    def change(god: Character) -> str:
        usage = "zone add <mob or object here>, zone add mob <name>, zone add object <name>"
        load, model = load_named(god, Args(god, text, usage))
        twins = sum(bool(load.mob) and each.mob == load.mob for each in loads_in(god.room).values())
        new = with_load(newest_text(hub.library, hub.game.zone_file), load, hub.library)
        _save(hub, god, new, f"zone add {described(load)}")
        if model:
            adopt(model, god.room, hub.library.loads()[0])
        more = f" That makes {twins + 1} of it. See: zone list" if twins else ""
        return f"From now on, this loads here: {described(load)}.{more}"

    yield from _revise(visit, change)


@dialog("zone remove")
def remove(visit: Visit, text: str) -> Dialog[None]:
    hub = visit.hub

    def change(god: Character) -> str:
        entries = list(loads_in(god.room).items())
        place = Args(god, text).number() or 0
        if not 1 <= place <= len(entries):
            raise Refusal("Give the number of an entry in this room. See: zone list")
        line, load = entries[place - 1]
        earlier = sum(each == load for _, each in entries[: place - 1])
        old = newest_text(hub.library, hub.game.zone_file)
        new = without_load(old, load, earlier, hub.library)
        _save(hub, god, new, f"zone remove {described(load)}")
        retire(line, god.room)
        return f"This no longer loads here: {described(load)}."

    yield from _revise(visit, change)


def _save(hub: Hub, god: Character, text: str, what: str) -> None:
    """Into the history too, so that `undo` takes back this and no earlier save."""
    save, old = Save(hub, god, set()), LOADS.load(hub.library, god.room_key)
    hub.workshop.save_text(hub.game.zone_file.name, text)
    save.note(LOADS, god.room_key, old)
    save.write_down(f"{what}, in room {god.room.proto.number}")


def _revise(visit: Visit, change: Callable[[Character], str]) -> Dialog[None]:
    hub = visit.hub
    try:
        with hub.transaction():
            god_of(visit, Rank.SYSOP)
            hub.workshop.reread()  # the sysop may have edited a file since it was last read
            _require_readable(hub)
        with hub.reading():
            hub.library.loads()  # parses the records now, outside the world lock
        with hub.transaction():
            news = change(god_of(visit, Rank.SYSOP))
            problems = hub.workshop.reload_zones()
    except FileError as error:
        raise Refusal(f"Nothing is changed. {error}") from error
    lines = [Span(news, Role.GOOD)]
    if problems:
        lines.append(Span(f"The zone file has {counted(len(problems), 'problem')}:", Role.WARNING))
        folder = str(hub.game.zones)
        lines += [Span(each.removeprefix(folder).lstrip("/\\")) for each in problems]
    yield Page(lines)


def _require_readable(hub: Hub) -> None:
    """Raised inside the transaction, so that other nodes keep the files they have loaded."""
    if not hub.game.zone_file.is_file():
        raise FileError(f"{hub.game.zone_file} is missing.")
    for key in hub.library.area_keys:
        if hub.library.area(key) is None:
            fault = hub.library.area_faults.get(key)
            fault = fault or f"{hub.game.area_file(key)} cannot be read."
            raise FileError(f"{fault} Mend it now, or the next call will find that area damaged.")
