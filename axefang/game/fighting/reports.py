"""Blows are collected, and told together when the round or the command is over.

Any other message ends a passage, and each passage is inserted in the outbox where its blows
happened. So deaths, warnings and triggers keep their order, and need not know of this.
"""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.senses import can_see, is_obvious, sees
from axefang.game.fighting import prose
from axefang.game.model.character import Character
from axefang.game.model.events import Event, Message
from axefang.game.model.world import world
from axefang.text import Role, Span


class _Viewer(NamedTuple):
    """As it was at the time: by the end of the round it may have fled or died."""

    character: Character
    node: int
    unseen: frozenset[Character]


class _Passage(NamedTuple):
    place: int  # in the outbox
    room_key: str
    viewers: list[_Viewer]
    swings: list[prose.Swing]


def record(attacker: Character, victim: Character, blow: hooks.Blow, landed: bool) -> prose.Swing:
    passages: list[_Passage] = world().blows
    place = len(world().outbox)
    if not passages:
        world().deferred.append(_send)
    if not passages or passages[-1][:2] != (place, attacker.room_key):
        passages.append(_Passage(place, attacker.room_key, _viewers(victim), []))
    swing = prose.Swing(attacker, victim, blow.attack, landed, "" if landed else blow.foiled)
    passages[-1].swings.append(swing)
    return swing


def _viewers(victim: Character) -> list[_Viewer]:
    people = victim.room.people
    concealed = [each for each in people if not is_obvious(each)]
    return [
        _Viewer(
            each,
            each.live.node,
            frozenset(o for o in (concealed if can_see(each) else people) if not sees(each, o)),
        )
        for each in people
        if each.live.node is not None and (each.awake or each.foe or each is victim)
    ]


def _send() -> None:
    passages: list[_Passage] = world().blows
    world().blows = []
    hit = {
        each
        for passage in passages
        for swing in passage.swings
        if swing.landed
        for each in (swing.attacker, swing.victim)
    }
    for passage in reversed(passages):
        messages: list[tuple[int, Event]] = []
        fighters = {each for swing in passage.swings for each in (swing.attacker, swing.victim)}
        landed = any(swing.landed for swing in passage.swings)
        overheard: dict[frozenset[Character], Message] = {}
        for viewer, node, unseen in passage.viewers:
            if viewer in fighters and (landed or viewer not in hit):
                text = prose.for_fighter(passage.swings, viewer, unseen, _wants_numbers(viewer))
                messages.append((node, Message(text)))
                hit.add(viewer)  # one line of misses is enough
            elif landed:
                if unseen not in overheard:
                    overheard[unseen] = Message(prose.for_bystander(passage.swings, unseen))
                messages.append((node, overheard[unseen]))
        world().outbox[passage.place : passage.place] = messages


def _wants_numbers(character: Character) -> bool:
    return character.player is not None and character.player.display.get("numbers") == "on"


def numberer(attacker: Character | None, victim: Character) -> Callable[[int], None]:
    """A function that adds the damage to the line that has just told of it."""
    readers = {each for each in (attacker, victim) if each and _wants_numbers(each)}
    places = [place for each in readers if (place := _line_of_harm(each)) is not None]

    def add_number(harm: int) -> None:
        outbox = world().outbox
        for place in places:
            node, message = outbox[place]
            assert isinstance(message, Message)
            *spans, (ending, role) = message.text
            words = ending.rstrip(".!")
            number = Span(f" ({harm}){ending.removeprefix(words)}", Role.VALUE)
            outbox[place] = node, Message((*spans, Span(words, role), number))

    return add_number


def _line_of_harm(reader: Character) -> int | None:
    """Of its lines since the last blow or number, the latest that tells of a hit, or the last."""
    outbox, passages, last = world().outbox, world().blows, None
    for place in reversed(range(passages[-1].place if passages else 0, len(outbox))):
        node, event = outbox[place]
        if node != reader.live.node or not isinstance(event, Message) or not event.text:
            continue
        role = event.text[-1].role
        if role is Role.VALUE:
            break
        if role in (Role.HIT, Role.HURT):
            return place
        last = place if last is None else last
    return last
