"""Sneaking, hiding and tracking."""

from axefang.game.characters.effects import bestow
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.placement import disengage
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect, Direction, Position, RoomFlag
from axefang.game.parsing.args import Args
from axefang.game.skills.table import active, levels, tries
from axefang.text import counted

_QUIET = levels(thief=1, assassin=1, monk=1)
_LONGEST_TRAIL = 30  # rooms


@active(
    "sneak",
    _QUIET,
    delay=1,
    position=Position.STANDING,
    thievish=True,
    sideline=True,
    short="sn",
    speech=False,
    mobs=True,
)
def sneak(actor: Character, args: Args) -> None:
    """sneak: come and go unnoticed, for ten game hours and one a level, or until you attack."""
    if tries(actor, "sneak"):
        hours = 10 + actor.power
        bestow(actor, "sneak", hours, affects=[Affect.SNEAK], fades="Your steps are heard again.")
        tell(actor, "You move without a sound.")
    else:
        tell(actor, "Your boots creak. Try again.")


@active(
    "hide",
    _QUIET,
    delay=1,
    position=Position.STANDING,
    thievish=True,
    sideline=True,
    short="hid",
    speech=False,
    mobs=True,
)
def hide(actor: Character, args: Args) -> None:
    """hide: keep out of sight until you move or attack."""
    if tries(actor, "hide"):
        _conceal(actor)
    else:
        tell(actor, "Part of you sticks out. Try again.")


@active("vanish", levels(thief=18, assassin=21), delay=1, cooldown=60, short="van", speech=False)
def vanish(actor: Character, args: Args) -> None:
    """vanish: drop out of a fight and hide where you stand, ready to leave or to backstab."""
    if not actor.foe:
        raise Refusal("Nobody is fighting you. Try: hide")
    if not tries(actor, "vanish"):
        act("{actor} {duck}, and {are} still plainly there.", actor=actor)
        return
    act("{actor} {are} suddenly not there.", actor=actor, to=onlookers(actor))
    disengage(actor)
    _conceal(actor)


def _conceal(actor: Character) -> None:
    bestow(actor, "hide", 40, affects=[Affect.HIDE], fades="You are in plain sight again.")
    tell(actor, "You slip out of sight.")


@active(
    "track",
    levels(assassin=9, barbarian=6),
    delay=1,
    position=Position.STANDING,
    sideline=True,
    short="tra",
    speech=False,
)
def track(actor: Character, args: Args) -> None:
    """track <someone>: find which way to go, and how far, to reach someone in this area."""
    quarries = [each for each in actor.room.area.people if each is not actor]
    words = args.rest()
    rooms = {each.room_key for each in quarries if Args(actor, words).find([each])}
    if actor.room_key in rooms:
        raise Refusal("The trail ends here. Try: look")
    if not (trail := _trail(actor.room, rooms)):
        raise Refusal("Nobody like that has left a trail here.")
    if tries(actor, "track", 20):
        tell(actor, f"The trail leads {trail[0]}, and ends {counted(len(trail), 'room')} away.")
    else:
        tell(actor, "The tracks are muddled. Try again.")


def _trail(start: Room, goals: set[str]) -> list[Direction]:
    """The shortest way to any goal within the area, avoiding death rooms and hidden doors."""
    trails: list[tuple[Room, list[Direction]]] = [(start, [])] if goals else []
    seen = {start.key}
    for room, trail in trails:
        if room.key in goals:
            return trail
        for way, exit in room.exits.items():
            if exit.to in seen or (exit.hidden and room.is_closed(way)):
                continue
            seen.add(exit.to)
            there = room.beyond(way)
            safe = there.proto.area == start.proto.area and not there.has(RoomFlag.DEATH)
            if safe and len(trail) < _LONGEST_TRAIL:
                trails.append((there, [*trail, way]))
    return []
