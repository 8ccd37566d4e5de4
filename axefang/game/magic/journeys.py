"""Spells that move people, and open the way."""

from msgspec.structs import replace

from axefang.game.characters.parties import party_of
from axefang.game.core.messages import Refusal, act, onlookers
from axefang.game.fighting.hostility import require_fair_game
from axefang.game.items.locks import Latch
from axefang.game.magic.hexes import overpowers
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import Apply, ExitFlag, RoomFlag, Sector
from axefang.game.model.world import world
from axefang.game.parsing.args import Args, answers_to, direction_named
from axefang.game.rooms.doors import Door, doors_of
from axefang.game.rooms.movement import transport

GOD_ROOMS = range(10)
TELEPORT_ROOMS = 60  # how many of the nearest rooms it chooses from

_WARDED = {RoomFlag.PRIVATE, RoomFlag.DEATH, RoomFlag.NO_MAGIC}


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
        for door in doors_of(room):
            there = room.beyond(door.way)
            passable = not (door.barred or door.sealed or there.has(RoomFlag.DEATH))
            near = there.proto.area == start.proto.area and len(rooms) <= TELEPORT_ROOMS
            if passable and near and there not in rooms:
                rooms.append(there)
    return rooms[1:]


def _whisk(traveller: Character, room: Room) -> None:
    act("{actor} {vanish}.", actor=traveller)
    transport(traveller, room)
    if traveller.exists:
        act("{actor} {appear} with a pop.", actor=traveller, to=onlookers(traveller))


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
    args = Args(caster, cast.words)
    if not (found := args.find(elsewhere, args.strangeness)):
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
    door = _barred_door(cast.caster.room, cast.words)
    jammed = Latch.PICKPROOF in door.latch and Latch.LOCKED in door.latch
    if jammed and not door.sealed:
        raise Refusal("That lock listens only to its key.")
    for side in door.sides:
        side.touch(side.room.door(side.way) - {ExitFlag.MAGIC})
    outcome = "loses its seal, but stays locked" if jammed else "gives way"
    cast.show("{actor} {knock} twice. {door} {outcome}.", door=door.name, outcome=outcome)
    if not jammed:
        door.set_latch(Latch(0))


def _barred_door(room: Room, words: str) -> Door:
    named = direction_named(words)
    for door in doors_of(room):
        fits = door.way is named if named else answers_to(door.noun, [words])
        if (door.barred or door.sealed) and (fits if words else not door.concealed):
            return door
    raise Refusal("Name a way that is locked or sealed: cast knock north")


SPELLS = (
    Spell(2, "teleport", 25, Aim.ANYONE, teleport, mage=8),
    Spell(40, "summon", 40, Aim.WORDS, summon, cleric=8),
    Spell(42, "word of recall", 15, Aim.SELF, word_of_recall, cleric=11),
    Spell(67, "knock", 20, Aim.WORDS, knock, mage=7),
)
