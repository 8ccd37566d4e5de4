"""Describing rooms, people and things to one viewer."""

from collections import Counter
from collections.abc import Iterable

from axefang.game.events import send
from axefang.game.messages import name_for
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.senses import sees
from axefang.game.views import ExitView, RoomView
from axefang.text import Role, Span, Text, capitalized, styled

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
    if viewer.live.node is None:
        return
    room = viewer.room
    things = (Span(_lying(item), Role.ITEM) for item in room.items if sees(viewer, item))
    people = (
        Span(_standing(viewer, other), Role.PLAYER if other.player else Role.MOB)
        for other in room.people
        if other is not viewer and sees(viewer, other)
    )
    contents = tallied(things) + tallied(people)
    send(viewer, RoomView(room.name, room.proto.description, exits_seen(viewer), contents))


def exits_seen(viewer: Character) -> list[ExitView]:
    room = viewer.room
    return [
        ExitView(way, f"closed {exit.noun.label}", True)
        if room.is_closed(way)
        else ExitView(way, room.beyond(way).name, False)
        for way, exit in room.exits.items()
        if not (exit.hidden and room.is_closed(way))
    ]


def listed(viewer: Character, items: Iterable[Item]) -> list[Text]:
    return tallied(Span(name_for(viewer, item), Role.ITEM) for item in items)


def tallied(lines: Iterable[Span]) -> list[Text]:
    return [
        styled(line, Span(f" (x{count})" if count > 1 else "", Role.DIM))
        for line, count in Counter(lines).items()
    ]


def _lying(item: Item) -> str:
    return item.proto.presence or f"{capitalized(item.name)} lies here."


def _standing(viewer: Character, other: Character) -> str:
    name = capitalized(other.name)
    if foe := other.foe:
        return f"{name} is here, fighting {'you' if foe is viewer else name_for(viewer, foe)}."
    if other.proto.presence and other.position is other.proto.position:
        return other.proto.presence
    return f"{name} is {other.position.label} here."
