"""Rooms, mobs and objects. Each keeps its number."""

import re
from collections.abc import Container
from typing import Any

from axefang.files.errors import FileError
from axefang.files.fields import Fields
from axefang.files.legacy import layouts
from axefang.files.legacy.folder import OldFolder
from axefang.files.legacy.mending import Mender, flags_in, one_line, reflowed
from axefang.files.world.records import _SPEC_CLASSES
from axefang.files.world.source import WorldSource
from axefang.game.items.liquids import LIQUIDS
from axefang.game.model.prototypes import (
    VALUE_NAMES,
    Abilities,
    AreaProto,
    Dice,
    Exit,
    Landmarks,
    MobProto,
    ObjProto,
    RoomProto,
)
from axefang.game.model.terms import (
    GOD_LEVEL,
    Act,
    Affect,
    Apply,
    Attack,
    Direction,
    DoorNoun,
    ExitFlag,
    ItemFlag,
    ItemType,
    Position,
    RoomFlag,
    Sector,
    Sex,
    Wear,
)

# One area for all: an old zone is not contiguous, and often holds scattered interiors.
AREA = "legacy"
START, MORGUE = 10, 16
HP_PER_LEVEL = 12  # for a mob that was left with none

# What the editors stored until a builder wrote something.
_PLACEHOLDERS = {
    "You stand in a place so bleak there is nothing to see.",
    "You see nothing special.",
}
# The program's lists, where they differ from its manual's.
_EXIT_BITS = [ExitFlag[name] for name in "LOCKED OPEN CLOSED MAGIC ISDOOR PICKPROOF".split()]  # noqa: SIM905
_ITEM_BITS = [*list(ItemFlag)[:9], ItemFlag.ANTI_GOOD, ItemFlag.ANTI_EVIL, ItemFlag.ANTI_NEUTRAL]
_NOUNS = [DoorNoun.JUNK if noun is DoorNoun.CLOSET else noun for noun in DoorNoun]  # debris
_AFFECT_BITS = list(Affect)[:17]
_TRADES: dict[int, Fields] = {0: {}, **_SPEC_CLASSES}
_POSTURES = {
    each.number: each
    for each in (Position.SLEEPING, Position.RESTING, Position.SITTING, Position.STANDING)
}
_FIRST_ATTACK = 100
_LIQUIDS = {liquid.name: number for number, liquid in enumerate(LIQUIDS)}
_LIQUIDS |= dict.fromkeys(("rum", "grog", "mead", "brandy"), _LIQUIDS["local special"])
_VALUE_RANGES = {"dice": (0, 32_767), "sides": (0, 32_767), "attack": (0, len(Attack) - 1)}


def key_of(kind: str, number: int) -> str:
    return f"{AREA}:{kind}-{number}"


def convert_world(old: OldFolder, mender: Mender) -> WorldSource:
    rooms = old.records("WORLD.MUD", layouts.ROOM, mender)
    if not rooms:
        raise FileError(
            f"{old.find('WORLD.MUD')}: holds no rooms. Import another copy of the game."
        )
    world = WorldSource(
        _landmarks(rooms, mender), {AREA: AreaProto(key=AREA, name="The Old World")}
    )
    for number, record in old.records("OBJ.MUD", layouts.OBJECT, mender).items():
        obj = convert_object(number, record, _about(mender, "Object", number, record))
        world.objects[obj.key] = obj
    texts = _descriptions(old, "MOBS.MUD", layouts.MOB_TEXT, mender)
    for number, record in old.records("MOB.MUD", layouts.MOB, mender).items():
        mob = _mob(number, record, texts.get(number, ""), _about(mender, "Mob", number, record))
        world.mobs[mob.key] = mob
    texts = _descriptions(old, "ROOMS.MUD", layouts.ROOM_TEXT, mender)
    locks = {obj.values[0] for obj in world.objects.values() if obj.type is ItemType.KEY}
    for number, record in rooms.items():
        mend = _about(mender, "Room", number, record)
        exits = _exits(record, rooms, locks, mend)
        room = _room(number, record, texts.get(number, ""), exits, mend)
        world.rooms[room.key] = room
    return world


def _about(mender: Mender, kind: str, number: int, record: Any) -> Mender:
    return mender.about(f"{kind} {number} ({one_line(record.name)})")


def _landmarks(rooms: dict[int, Any], mender: Mender) -> Landmarks:
    mend = mender.about("The world")
    with_a_way_out = (number for number, room in rooms.items() if any(room.destinations))
    start = START if START in rooms else next(with_a_way_out, min(rooms))
    morgue = MORGUE if MORGUE in rooms else start
    return Landmarks(
        start=key_of("room", mend.changed("the starting room", START, start)),
        morgue=key_of("room", mend.changed("the room for corpses", MORGUE, morgue)),
    )


def _descriptions(old: OldFolder, name: str, layout: Any, mender: Mender) -> dict[int, str]:
    texts = {number: reflowed(text) for number, text in old.records(name, layout, mender).items()}
    written = {number: text for number, text in texts.items() if text not in _PLACEHOLDERS}
    if unwritten := len(texts) - len(written):
        mender.about(name).note(f"the editor's stand-in text is left blank ({unwritten} of them)")
    return written


def _room(
    number: int, record: Any, description: str, exits: dict[Direction, Exit], mend: Mender
) -> RoomProto:
    return mend.build(
        RoomProto,
        key=key_of("room", number),
        number=number,
        name=mend.name(record.name, "A Nameless Place"),
        area=AREA,
        description=description,
        zone=record.zone,
        sector=mend.pick("sector", record.sector, list(Sector), Sector.INSIDE),
        lit=bool(record.lit),
        flags=flags_in(record.flags, list(RoomFlag)[:10]),
        exits=exits,
    )


def _exits(
    record: Any, rooms: Container[int], locks: Container[int], mend: Mender
) -> dict[Direction, Exit]:
    exits = {}
    columns = record.destinations, record.nouns, record.exit_flags, record.locks
    for way, to, noun, bits, lock in zip(Direction, *columns, strict=False):
        if to and to not in rooms:
            mend.note(f"the way {way} led to the missing room {to}, and is left out")
        elif to:
            flags = _door(way, bits, mend)
            # Unless the door is locked or a key fits it, the number is leftover memory.
            has_lock = ExitFlag.LOCKED in flags or (ExitFlag.ISDOOR in flags and lock in locks)
            noun = mend.pick(f"the keyword {way}", noun, _NOUNS, DoorNoun.DOOR)
            exits[way] = Exit(key_of("room", to), noun, flags, lock if has_lock else 0)
    return exits


def _door(way: Direction, bits: int, mend: Mender) -> frozenset[ExitFlag]:
    flags = flags_in(bits, _EXIT_BITS)
    if shut := flags & {ExitFlag.CLOSED, ExitFlag.LOCKED}:
        flags |= {ExitFlag.ISDOOR, ExitFlag.CLOSED}
    if shut and ExitFlag.OPEN in flags:
        mend.note(f"the way {way} was both open and shut, and is now open")
        flags -= {ExitFlag.CLOSED, ExitFlag.LOCKED}
    return frozenset(flags)


def convert_abilities(record: Any, mend: Mender) -> Abilities:
    scores = {name: record.abilities[name] for name in Abilities.__struct_fields__}
    return mend.build(Abilities, **scores)


def _mob(number: int, record: Any, description: str, mend: Mender) -> MobProto:
    level = mend.within("level", record.level, 1, GOD_LEVEL)
    attack = record.attack or _FIRST_ATTACK
    if record.class_ not in _TRADES:
        mend.changed("spec class", record.class_, "none")
    return mend.build(
        MobProto,
        key=key_of("mob", number),
        number=number,
        name=mend.name(record.name, "a nameless creature"),
        description=description,
        level=level,
        abilities=convert_abilities(record, mend),
        sex=mend.pick("sex", record.sex, list(Sex), Sex.NEUTER),
        alignment=record.alignment,
        acts=flags_in(record.acts, Act) | {Act.ISNPC},
        affects=flags_in(record.affects, _AFFECT_BITS),
        position=_POSTURES.get(record.position)
        or mend.changed("position", record.position, Position.STANDING),
        hp=record.max_hp or mend.changed("hp", 0, HP_PER_LEVEL * level),
        moves=record.max_moves,
        mana=record.max_mana,
        ac=record.ac,
        thac0=record.hitroll,
        damroll=record.damroll,
        damage=_damage(record, mend),
        attack=mend.pick("attack", attack, list(Attack), Attack.HIT, first=_FIRST_ATTACK),
        exp=record.exp,
        gold=record.gold,
        **_TRADES.get(record.class_, {}),
    )


def _damage(record: Any, mend: Mender) -> Dice:
    dice = mend.build(Dice, count=record.dice, sides=record.sides, plus=record.plus)
    if dice.count and dice.sides:
        return dice
    return mend.changed("damage", dice, Dice(plus=dice.plus))


def convert_object(number: int, record: Any, mend: Mender) -> ObjProto:
    kind = mend.pick("type", record.type, list(ItemType), ItemType.UNDEFINED)
    apply = mend.pick("apply", record.apply, list(Apply), Apply.NONE)
    return mend.build(
        ObjProto,
        key=key_of("object", number),
        number=number,
        name=mend.name(record.name, "a nameless thing"),
        keywords=one_line(record.keywords),
        type=kind,
        flags=flags_in(record.flags, _ITEM_BITS),
        affects=flags_in(record.affects, _AFFECT_BITS),
        wear=flags_in(record.wear, list(Wear)[:16]),
        applies={} if apply is Apply.NONE else {apply: record.apply_amount},
        values=_values(kind, record, mend),
        weight=record.weight,
        cost=record.cost,
        rent=record.rent,
    )


def _values(kind: ItemType, record: Any, mend: Mender) -> list[int]:
    values = list(record.figures)
    for place, name in enumerate(VALUE_NAMES.get(kind, ())):
        if name == "liquid":
            values[place] = _liquid(record, values[place], mend)
        elif name in _VALUE_RANGES:
            values[place] = mend.within(name, values[place], *_VALUE_RANGES[name])
    return values


def _liquid(record: Any, points: int, mend: Mender) -> int:
    """The old number says how far a swallow quenches, so only the name tells what it is."""
    words = re.findall("[a-z]+", f"{record.name} {record.keywords}".lower())
    number = next((_LIQUIDS[word] for word in words if word in _LIQUIDS), _LIQUIDS["water"])
    mend.changed("liquid", points, LIQUIDS[number].name)
    return number
