"""Describing rooms, people and things to one viewer."""

import re
from collections import Counter
from collections.abc import Iterable

from axefang.game.core import hooks
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal, hint, name_for, send
from axefang.game.core.senses import can_see, seen_by, sees
from axefang.game.model.character import Bond, Character
from axefang.game.model.gear import Rarity, gear_of
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.ruleset import is_exaggerated
from axefang.game.model.terms import Affect, ItemFlag
from axefang.game.model.views import AUTOMAP_REACH, ExitView, RoomView
from axefang.game.model.world import world
from axefang.game.rooms.doors import Door, known_ways
from axefang.game.rooms.exploration import chart, explore, recalls
from axefang.text import Role, Span, Text, Words, capitalized, styled

_CONDITIONS = (
    (100, "unhurt"),
    (80, "scratched"),
    (55, "wounded"),
    (30, "badly wounded"),
    (15, "in a bad way"),
    (0, "near death"),
)


def condition(health: int) -> str:
    return next(words for least, words in _CONDITIONS if health >= least)


def show_room(viewer: Character) -> None:
    room, player = viewer.room, viewer.player
    if viewer.live.node is None or player is None:
        return
    familiar = player.last_shown != room.key and recalls(player, room.key)
    player.last_shown = room.key
    if not can_see(viewer):
        send(viewer, RoomView("Darkness", _why_unseen(viewer), exits_seen(viewer), []))
        if not viewer.has(Affect.BLIND):
            hint(viewer, "darkness", "The general store sells lights. With one, type: hold torch")
        return
    things = [tagged(viewer, it, presence_of(viewer, it)) for it in seen_by(viewer, room.items)]
    people = _others_shown(viewer)
    contents = [styled(each.presence, role=Role.ITEM) for each in _fixtures(viewer)]
    contents += tallied(things)
    contents += tallied([tagged(viewer, other, _standing(viewer, other)) for other in people])
    explore(player, room, people)
    proto = room.proto
    plots = chart(player, proto, AUTOMAP_REACH)
    exits = [
        ExitView(way, "", room.is_closed(way), _number_of(proto.exits[way].to))
        for way in known_ways(room)
    ]
    place = proto.number, room.area_proto.name
    send(viewer, RoomView(proto.name, proto.description, exits, contents, plots, familiar, *place))


def _others_shown(viewer: Character) -> list[Character]:
    """A mob for hire stays put while its copy serves, so the hirer would see it twice."""
    others = [each for each in seen_by(viewer, viewer.room.people) if each is not viewer]
    hired = {each.key for each in others if each.live.bond is Bond.HIRED and each.master is viewer}
    return [each for each in others if each.key not in hired or each.live.bond or each.foe]


def presence_of(viewer: Character, thing: Character | Item) -> str:
    """Its line in a room."""
    if isinstance(thing, Character):
        return _standing(viewer, thing)
    return thing.proto.presence or f"{capitalized(thing.name)} lies here."


def _number_of(key: str) -> int | None:
    proto = world().library.room(key)
    return proto.number if proto else None


def _fixtures(viewer: Character) -> list[hooks.Fixture]:
    fixtures: list[hooks.Fixture] = []
    hooks.furnishing(viewer, fixtures)
    return fixtures


def room_details(viewer: Character) -> dict[str, str]:
    """Keywords, and what each shows. A builder's own plaque comes before the fixtures'."""
    plaques = {each.keywords: each.plaque for each in _fixtures(viewer)}
    details = plaques | {k: v for k, v in viewer.room.proto.details.items() if k not in plaques}
    if plaques:
        details.setdefault("plaque plaques", " ".join(plaques.values()))
    return details


def require_sight(viewer: Character) -> None:
    if not can_see(viewer):
        raise Refusal(_why_unseen(viewer))


def _why_unseen(viewer: Character) -> str:
    return "You are blind." if viewer.has(Affect.BLIND) else "It is too dark to see."


def exits_seen(viewer: Character) -> list[ExitView]:
    room, sighted = viewer.room, can_see(viewer)
    return [
        ExitView(way, f"closed {Door(room, way).noun}", True)
        if room.is_closed(way)
        else ExitView(way, room.beyond(way).name if sighted else "darkness", False)
        for way in known_ways(room)
    ]


def listed(viewer: Character, items: Iterable[Item]) -> list[Text]:
    return tallied(tagged(viewer, item) for item in items)


def tallied(lines: Iterable[Words]) -> list[Text]:
    return [
        styled(line, Span(f" (x{count})", Role.DIM)) if count > 1 else styled(line)
        for line, count in Counter(lines).items()
    ]


def tagged(viewer: Character, thing: Character | Item, words: str = "") -> Text:
    """A thing's name, or other words for it, and whatever the viewer can tell about it."""
    if isinstance(thing, Item):
        role, signs = Role.ITEM, _item_signs(viewer, thing)
    else:
        role, signs = Role.PLAYER if thing.player else Role.MOB, _body_signs(viewer, thing)
    name = Span(words or name_for(viewer, thing), role)
    if not (any(signs.values()) and sees(viewer, thing)):
        return (name,)
    return name, Span(f" ({', '.join(tag for tag, shows in signs.items() if shows)})", Role.MAGIC)


def _item_signs(viewer: Character, item: Item) -> dict[str, object]:
    proto = item.proto
    tainted = "poisoned" in VALUE_NAMES.get(proto.type, ()) and item.value("poisoned")
    rarity = gear_of(item).rarity if item.changes else Rarity.COMMON
    return {
        rarity.value: rarity.rank,
        "glowing": ItemFlag.GLOW in proto.flags,
        "humming": ItemFlag.HUM in proto.flags,
        "invisible": ItemFlag.INVISIBLE in proto.flags,
        "evil": ItemFlag.EVIL in proto.flags and viewer.has(Affect.DETECT_EVIL),
        "magic": ItemFlag.MAGIC in proto.flags and viewer.has(Affect.DETECT_MAGIC),
        "poisoned": tainted and viewer.effect("detect poison"),
    }


def _body_signs(viewer: Character, other: Character) -> dict[str, object]:
    affects = other.live.boosts.affects
    signs: dict[str, object] = {
        "invisible": Affect.INVISIBLE in affects,
        "exaggerated": is_exaggerated(other) and _standing(viewer, other) == other.proto.presence,
        "hidden": Affect.HIDE in affects,
        "sanctuary": Affect.SANCTUARY in affects,
        "evil": other.is_evil and viewer.has(Affect.DETECT_EVIL),
        "poisoned": Affect.POISON in affects and viewer.effect("detect poison"),
    }
    if other.live.bond and other.master is not other:
        signs[f"serving {_called(viewer, other.master)}"] = True
    return signs


def titled(character: Character, viewer: Character | None = None) -> str:
    """A title is written by its player, so it is hidden from a viewer who ignores them."""
    heard = viewer is None or heeds(viewer, character)
    title = character.player.title if character.player and heard else ""
    gap = " " if title and title[0] not in ",'" else ""
    return f"{capitalized(character.name)}{gap}{title}"


def _standing(viewer: Character, other: Character) -> str:
    if foe := other.foe:
        return f"{capitalized(other.name)} is here, fighting {_called(viewer, foe)}."
    proto = other.proto
    if proto.presence and other.position is proto.position and not other.live.bond:
        return proto.presence
    return f"{titled(other, viewer)} is {other.position.label} here."


def _called(viewer: Character, other: Character) -> str:
    return "you" if other is viewer else name_for(viewer, other)


def answers_in_full(keywords: str, words: list[str]) -> bool:
    """Whether each word is one of the keywords, and not merely the start of one."""
    wanted = set(re.findall(r"\w+", " ".join(words).casefold()))
    return bool(wanted) and wanted <= set(re.findall(r"\w+", keywords.casefold()))
