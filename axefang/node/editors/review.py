"""The sysop's review of areas that gods build. It saves as the editors do, into the history."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from msgspec import json
from msgspec.structs import replace

from axefang.files.fields import plain
from axefang.files.validation import suggest
from axefang.game.core.hooks import load_rules
from axefang.game.gods.proposals import Proposal, proposals_for
from axefang.game.model.prototypes import RoomProto
from axefang.game.model.workshops import OWNERSHIPS, Ownership, workshop_owner
from axefang.game.post.parcels import report
from axefang.node.editors.kinds import AREAS, KINDS, LOADS, MOBS, OBJECTS, QUESTS, ROOMS
from axefang.node.editors.prompts import Unfit
from axefang.node.editors.saving import Save, fields_of, merged
from axefang.share.errors import ShareError
from axefang.share.hub import Hub


def list_areas(hub: Hub) -> list[dict[str, Any]]:
    with hub.reading():
        return [
            {
                "key": key,
                "name": area.name,
                "builder": owner.name,
                "open": not area.closed,
                "asked": owner.asked,
                "changes": len(proposals_for(key).all()),
            }
            for key, owner in OWNERSHIPS.all().items()
            if (area := AREAS.load(hub.library, key))
        ]


def review(hub: Hub, key: str) -> list[dict[str, Any]]:
    """What `approve` would put before mortals: each record's kind, key, and differing fields."""
    with hub.reading():
        return _review(hub, key)


def fingerprint(reviews: object) -> str:
    return sha256(json.encode(reviews, order="sorted")).hexdigest()


def approve(hub: Hub, keys: Sequence[str], reviewed: str) -> None:
    """Open the workshops, and apply the changes to open areas.

    `reviewed` is the `fingerprint` of the list of their reviews, as the sysop read them.
    """
    load_rules()
    with hub.transaction():
        hub.workshop.reread_texts()
        reviews = [_review(hub, key) for key in keys]
        if fingerprint(reviews) != reviewed:
            raise ShareError("The builder has saved more meanwhile. Review it again.")
        named = {each.partition(":")[0] for each in _keys_in(reviews)} - set(keys)
        if others := sorted(filter(workshop_owner, named & set(hub.library.area_keys))):
            raise ShareError(
                f"That uses things from {', '.join(others)}, which its builder can still change."
                f" Approve them together: axefang areas approve {' '.join([*keys, *others])}"
            )
        save = Save(hub, None, set())
        try:
            for key in keys:
                _apply(save, key)
        except Unfit as unfit:
            raise ShareError(str(unfit)) from None
        save.write_down(f"approval of {', '.join(keys)}")


def _is_cut_off(hub: Hub, key: str) -> bool:
    """Whether no exit leads in, and no mortal may travel there unintroduced."""
    with hub.reading():
        library, area = hub.library, AREAS.load(hub.library, key)
        inside = {room.key for room in library.rooms if room.area == key}
        exits = (it.to for room in library.rooms if room.area != key for it in room.exits.values())
        return not (area and area.known) and inside.isdisjoint(exits)


def reject(hub: Hub, key: str, reason: str) -> None:
    """Drop the waiting changes, or the request to open."""
    with hub.transaction():
        owner = _owner(hub, key)
        if not (owner.asked or proposals_for(key).all()):
            raise ShareError(f"Nothing in {key} is waiting for approval.")
        ending = f": {reason}" if reason else "."
        _settle(hub, key, f"The sysop has turned down {key}{ending}")


def assign(hub: Hub, key: str, name: str) -> None:
    with hub.transaction():
        if (area := AREAS.load(hub.library, key)) is None:
            raise ShareError(f"There is no area {key}. {suggest(key, hub.library.area_keys)}")
        entry = hub.roster.find(name)
        if entry is None or not (god := hub.roster.load(entry).saved.character).is_god:
            raise ShareError(f"There is no god called {name}.")
        old = OWNERSHIPS.get(key)
        opened = not area.closed or (old is not None and old.opened)
        OWNERSHIPS.put(key, replace(Ownership.by(god), opened=opened))


def _owner(hub: Hub, key: str) -> Ownership:
    if (owner := OWNERSHIPS.get(key)) is None or AREAS.load(hub.library, key) is None:
        raise ShareError(f"No god owns an area {key}. For the list: axefang areas")
    return owner


def _review(hub: Hub, key: str) -> list[dict[str, Any]]:
    _owner(hub, key)
    records = dict(_records(hub, key))
    if workshop_owner(key):
        return [_whole(*name, record) for name, record in records.items()]
    found = [_difference(hub, each) for each in proposals_for(key).all().values()]
    shown = {(each["kind"], each["key"]) for each in found}
    for entry in found:  # new mobs and objects are saved at once, so show each that is named
        for name in [(it.noun, k) for k in _keys_in(entry["after"]) for it in (MOBS, OBJECTS)]:
            if name in records and name not in shown:
                shown.add(name)
                found.append(_whole(*name, records[name]))
    return found


def _records(hub: Hub, area: str) -> Iterator[tuple[tuple[str, str], Any]]:
    library, prefix = hub.library, f"{area}:"
    yield (AREAS.noun, area), AREAS.load(library, area)
    rooms = {each.key: each for each in library.rooms if each.area == area}
    yield from (((ROOMS.noun, key), each) for key, each in rooms.items())
    for noun, table in ((MOBS.noun, library.mobs), (OBJECTS.noun, library.objects)):
        yield from (((noun, each.key), each) for each in table if each.key.startswith(prefix))
    quests = QUESTS.all(library).items()
    yield from (((QUESTS.noun, key), each) for key, each in quests if key.startswith(prefix))
    for key in sorted(rooms.keys() & {each.room for each in library.loads()[0]}):
        yield (LOADS.noun, key), LOADS.load(library, key)


def _whole(kind: str, key: str, record: Any) -> dict[str, Any]:
    return {"kind": kind, "key": key, "before": {}, "after": plain(record)}


def _difference(hub: Hub, proposal: Proposal) -> dict[str, Any]:
    found, record = _outcome(hub, proposal)
    if found is None:
        return _whole(proposal.kind, proposal.key, record)
    old, new = fields_of(found), fields_of(record)
    names = [name for name in new if new[name] != old.get(name)]
    sides = old | plain(found), new | plain(record)  # without the defaults inside each field
    before, after = ({name: each.get(name) for name in names} for each in sides)
    return {"kind": proposal.kind, "key": proposal.key, "before": before, "after": after}


def _outcome(hub: Hub, proposal: Proposal) -> tuple[Any, Any]:
    """The record as it is, and with the proposal laid over it."""
    kind = KINDS[proposal.kind]
    found = kind.load(hub.library, proposal.key)
    if found is None:
        return None, kind.made_of(proposal.after)
    return found, kind.made_of(merged(proposal.before, proposal.after, fields_of(found)))


def _keys_in(value: object) -> Iterator[str]:
    if isinstance(value, str) and ":" in value:
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _keys_in(each)


def _apply(save: Save, key: str) -> None:
    hub, is_workshop = save.hub, workshop_owner(key)
    for proposal in sorted(proposals_for(key).all().values(), key=lambda it: it.kind == LOADS.noun):
        found, record = _outcome(hub, proposal)
        if isinstance(record, RoomProto):  # a new room takes its number only now
            record = replace(record, number=found.number if found else len(hub.library.rooms))
        save.put(KINDS[proposal.kind], proposal.key, record)
    if is_workshop and (area := AREAS.load(hub.library, key)):
        save.put(AREAS, key, replace(area, closed=False))
    _settle(hub, key, f"The sysop has approved {key}.")


def _settle(hub: Hub, key: str, news: str) -> None:
    owner = _owner(hub, key)
    for name in proposals_for(key).all():
        proposals_for(key).remove(name)
    OWNERSHIPS.put(key, replace(owner, asked=False))
    if (entry := hub.roster.numbered(owner.number)) and entry.created == owner.created:
        report(f"{owner.number}.{owner.created}", "", news)  # its `identity`
