"""Spells that move people, and open the way."""

from dataclasses import replace

from axefang.game.args import Args, answers_to, direction_named
from axefang.game.magic.hexes import overpowers
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.messages import Refusal, act, onlookers
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import Apply, Direction, ExitFlag, RoomFlag, Sector
from axefang.game.parties import party_of
from axefang.game.travel import transport
from axefang.game.truce import require_fair_game
from axefang.game.world import world

GOD_ROOMS = range(10)
TELEPORT_ROOMS = 60  # how many of the nearest rooms it chooses from

_WARDED = {RoomFlag.PRIVATE, RoomFlag.DEATH, RoomFlag.NO_MAGIC}
_SEALS = frozenset({ExitFlag.LOCKED, ExitFlag.MAGIC})


def _is_warded(room: Room) -> bool:
    return room.proto.number in GOD_ROOMS or not _WARDED.isdisjoint(room.proto.flags)


def _receives(room: Room, traveller: Character) -> bool:
    barred = room.has(RoomFlag.NO_MOB) and not traveller.master.player
    cramped = room.has(RoomFlag.TUNNEL) and bool(room.people_ids)
    return not (_is_warded(room) or barred or cramped or room.proto.sector is Sector.DEEP_WATER)


def _rooms_near(start: Room) -> list[Room]:
    """Those of its area that one could walk to without a key."""
    rooms = [start]
    for room in rooms:
        for way in room.exits:
            there = room.beyond(way)
            passable = _SEALS.isdisjoint(room.door(way)) and not there.has(RoomFlag.DEATH)
            near = there.proto.area == start.proto.area and len(rooms) <= TELEPORT_ROOMS
            if passable and near and there not in rooms:
                rooms.append(there)
    return rooms[1:]


def _whisk(traveller: Character, room: Room) -> None:
    """Servants and hirelings come too."""
    here = traveller.room
    retinue = [each for each in traveller.followers if each.live.bond and each.room is here]
    for each in (traveller, *retinue):
        act("{actor} {vanish}.", actor=each)
        transport(each, room)
        if each.exists:
            act("{actor} {appear} with a pop.", actor=each, to=onlookers(each))


def teleport(cast: Cast) -> None:
    """Throws someone to a chance spot in the same area, never past a lock. Anyone outside
    your party must be of your level or less, and can save."""
    traveller = cast.subject
    willing = traveller in party_of(cast.caster)
    if not willing:
        require_fair_game(cast.caster, traveller)
    rooms = [room for room in _rooms_near(traveller.room) if _receives(room, traveller)]
    if not rooms:
        raise Refusal("There is nowhere near for the spell to land.")
    if willing or overpowers(cast, Apply.SAVING_SPELL, 0):
        _whisk(traveller, world().dice.choice(rooms))


def summon(cast: Cast) -> None:
    """Fetches someone from elsewhere in the area: cast summon bob. Anyone outside your party
    must be fair game and of your level or less, and can save."""
    caster, here = cast.caster, cast.caster.room
    elsewhere = [each for each in here.area.people if each.room is not here]
    if not (found := Args(caster, cast.words).find(elsewhere)):
        raise Refusal("Name someone who is elsewhere in this area: cast summon bob")
    wanted = found[0]
    willing = wanted in party_of(caster)
    if not willing:
        require_fair_game(caster, wanted)
    if wanted.foe or _is_warded(wanted.room) or not _receives(here, wanted):
        raise Refusal("Something stands between you, and the summons is not served.")
    if willing or overpowers(replace(cast, target=wanted), Apply.SAVING_SPELL, 0):
        act("{actor} {summon} {target}.", actor=caster, target=wanted, to=[caster, wanted])
        _whisk(wanted, here)


def word_of_recall(cast: Cast) -> None:
    """Takes you and your servants back to where you began, even from a fight."""
    if not cast.subject.player:
        raise Refusal("You have no home to go to.")
    _whisk(cast.subject, Room.at(world().library.landmarks.start))


def knock(cast: Cast) -> None:
    """Opens a door that is locked or sealed by magic: cast knock north. A pickproof lock
    still needs its key."""
    room = cast.caster.room
    way = _sealed_way(room, cast.words)
    noun = room.exits[way].noun.label
    jammed = {ExitFlag.PICKPROOF, ExitFlag.LOCKED} <= room.door(way)
    if jammed and ExitFlag.MAGIC not in room.door(way):
        raise Refusal("That lock listens only to its key.")
    lifted = {ExitFlag.MAGIC} if jammed else _SEALS | {ExitFlag.CLOSED}
    sides = [(room, way)]
    there = room.beyond(way)
    if way.opposite in there.exits and there.beyond(way.opposite) is room:
        sides.append((there, way.opposite))
    for side, facing in sides:
        side.doors[facing] = side.door(facing) - lifted
        side.area.used_rooms.add(side.key)
    outcome = "loses its seal, but stays locked" if jammed else "gives way"
    cast.show("{actor} {knock} twice. The {noun} {outcome}.", noun=noun, outcome=outcome)


def _sealed_way(room: Room, words: str) -> Direction:
    named = direction_named(words)
    for way, exit in room.exits.items():
        fits = way is named if named else answers_to(exit.noun.label, [words])
        if not _SEALS.isdisjoint(room.door(way)) and (fits if words else not exit.hidden):
            return way
    raise Refusal("Name a way that is locked or sealed: cast knock north")


SPELLS = (
    Spell(2, "teleport", 25, Aim.ANYONE, teleport, mage=8),
    Spell(40, "summon", 40, Aim.WORDS, summon, cleric=8),
    Spell(42, "word of recall", 15, Aim.SELF, word_of_recall, cleric=11),
    Spell(67, "knock", 20, Aim.WORDS, knock, mage=7),
)
