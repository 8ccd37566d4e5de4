"""The rules of writing in docs/setting.md, as far as a program can hold a world to them."""

import re
from collections import defaultdict

from axefang.game.model.trigger_tables import Kind
from axefang.game.model.triggers import values_in
from axefang.sysop.trigger_checks import made_by_triggers

STEPS = {
    "north": (0, 1, 0),
    "east": (1, 0, 0),
    "south": (0, -1, 0),
    "west": (-1, 0, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
}


def protos(world):
    return [*world.rooms.values(), *world.mobs.values(), *world.objects.values()]


def texts(world):
    for proto in protos(world):
        yield proto.key, proto.description
        yield proto.key, getattr(proto, "presence", "")
        for table in ("details", "talk"):
            yield from ((proto.key, text) for text in getattr(proto, table, {}).values())
        for move in getattr(proto, "specials", ()):
            yield from ((proto.key, text) for text in (move.warning, move.lands, move.fails))
        for found in (each for trigger in proto.triggers for each in values_in(trigger)):
            if found.spec.kind in (Kind.TEXT, Kind.SPEECH):
                yield proto.key, found.value
    for area in world.areas.values():
        for name, quest in area.quests.items():
            yield from ((f"{area.key}:{name}", text) for text in (quest.offer, quest.thanks))


def badly_sized(world):
    for proto in protos(world):
        if not 80 <= len(proto.description) <= 300:
            yield f"{proto.key}: a description of {len(proto.description)} characters"
        if not 0 < len(getattr(proto, "presence", "x")) <= 75:
            yield f"{proto.key}: a presence line of {len(proto.presence)} characters"
    yield from (f"{key}: not ASCII" for key, text in texts(world) if not text.isascii())
    yield from (f"{room.key}: no details" for room in world.rooms.values() if not room.details)


def repeated(world):
    users = defaultdict(list)
    for key, text in texts(world):
        for sentence in re.split(r"(?<=[.!?])\s+", text):
            if len(sentence.split()) >= 5:
                users[sentence].append(key)
    return [f"{' and '.join(keys)}: {sentence}" for sentence, keys in users.items() if keys[1:]]


def off_the_grid(world):
    """Exits that have a way back must agree on one place for each room of an area."""
    places, taken = {}, {}
    for first in world.rooms.values():
        if first.key in places:
            continue
        places[first.key] = (first.key, 0, 0, 0)
        taken[places[first.key]] = first.key
        queue = [first]
        for room in queue:
            for way, exit in room.exits.items():
                there = world.rooms.get(exit.to)
                back = there and there.area == room.area and there.exits.get(way.opposite)
                if not back or back.to != room.key:
                    continue
                origin, *spot = places[room.key]
                place = (origin, *(a + b for a, b in zip(spot, STEPS[way], strict=True)))
                if there.key not in places:
                    queue.append(there)
                    if taken.setdefault(place, there.key) != there.key:
                        yield f"{there.key} lies on top of {taken[place]}"
                if places.setdefault(there.key, place) != place:
                    yield f"{room.key}: {way} does not reach where {there.key} lies"


def unpickable(world):
    """A line in a room must hold a word that picks the thing out."""
    for proto in [*world.mobs.values(), *world.objects.values()]:
        words = set(re.findall(r"[a-z]{3,}", f"{proto.name} {proto.keywords}".lower())) - {"the"}
        if not any(word in proto.presence.lower() for word in words):
            yield f"{proto.key}: no keyword is in its presence line"


def unused(world):
    def keys(loads):
        return {key for load in loads for key in (load.key, *keys(load.contents))}

    quests = [quest for area in world.areas.values() for quest in area.quests.values()]
    used = {load.mob for load in world.loads} | set(world.landmarks.starting_gear)
    used |= {key for load in world.loads for key in keys(load.objects)}
    used |= {key for quest in quests for key in (*quest.gives, *quest.prizes)}
    used |= made_by_triggers(world)
    return [f"{key}: never appears" for key in [*world.mobs, *world.objects] if key not in used]


RULES = [badly_sized, repeated, off_the_grid, unpickable, unused]
