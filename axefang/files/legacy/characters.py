"""Characters and their items. Each keeps its record number."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import Any, NamedTuple

import msgspec

from axefang.files.legacy import layouts
from axefang.files.legacy.folder import OldFolder, records_in
from axefang.files.legacy.mending import Mender, one_line
from axefang.files.legacy.world import convert_abilities, convert_object, key_of
from axefang.files.world.source import WorldSource
from axefang.game.characters.experience import EXPERIENCE, GOD_POOL
from axefang.game.model.character import Character, Player
from axefang.game.model.prototypes import ObjProto
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Sex
from axefang.game.players.creation import KNOWS_WHATS_NEW, objection_to_mortal_name

YEAR_DAYS = 360
LONGEST_NAME = 40  # the longest that login accepts
MOST_HOURS_FED = 200
MOST_WEALTH = 2**31 - 1

# By number. 0 and 41 are unused.
SKILLS = (  # noqa: SIM905
    ",armor,teleport,bless,blind,burning hands,call lightning,charm person,chill touch,clone,"
    "colour spray,control weather,create food,create water,cure blind,cure critic,cure light,curse,"
    "detect evil,detect invisibility,detect magic,detect poison,dispel evil,earthquake,"
    "enchant weapon,energy drain,fireball,harm,heal,invisibility,lightning bolt,locate object,"
    "magic missile,poison,protection from evil,remove curse,sanctuary,shocking grasp,sleep,"
    "strength,summon,,word of recall,remove poison,sense life,sneak,hide,steal,backstab,pick lock,"
    "kick,bash,rescue"
).split(",")


class Veteran(NamedTuple):
    saved: SavedCharacter  # as yet without a password
    password: str


def convert_characters(old: OldFolder, world: WorldSource, mender: Mender) -> list[Veteran]:
    records = old.records("PC.MUD", layouts.PLAYER, mender)
    veterans = []
    for number, name in _names(records, mender):
        record, mend = records[number], mender.about(f"Character {name}")
        if number == 0 and record.level < GOD_LEVEL:
            _deify(record, mend)
        if not record.password:
            mend.note("has an empty password. Set one with: axefang players password")
        path = old.item_file(record.name, number)
        carried = records_in(path, layouts.OBJECT, mender) if path else ()
        items = [_item(each, world, mend) for _, each in carried]
        character = _character(name, record, _player(number, record, mend), world, mend)
        veterans.append(Veteran(SavedCharacter(character, items), record.password))
    return veterans


def _names(records: dict[int, Any], mender: Mender) -> Iterator[tuple[int, str]]:
    """Letter case no longer tells names apart. The older character keeps the name."""
    names = {number: one_line(each.name).replace(" ", "") for number, each in records.items()}
    reserved, given = {name.casefold() for name in names.values()}, {""}
    for number, name in names.items():
        is_mortal = number != 0 and records[number].level < GOD_LEVEL
        pretends = is_mortal and objection_to_mortal_name(name)
        if pretends or name.casefold() in given:
            stem = "Pretender" if pretends else name[: LONGEST_NAME - 4] or "Nameless"
            spares = (f"{stem}{suffix}" for suffix in count(2))
            name = next(each for each in spares if each.casefold() not in reserved | given)
        if name != records[number].name:
            was = one_line(records[number].name) or "nameless"
            mender.about(f"Character {number} ({was})").note(f"must now log in as {name}")
        given.add(name.casefold())
        yield number, name


def _deify(record: Any, mend: Mender) -> None:
    """Make the first character a god: the 1995 game stored that only at its first save."""
    record.level = mend.changed("level", record.level, GOD_LEVEL)
    record.exp = max(record.exp, EXPERIENCE[GOD_LEVEL])
    record.max_hp = record.max_mana = record.max_moves = GOD_POOL


def _player(number: int, record: Any, mend: Mender) -> Player:
    return Player(
        number=number,
        password="",
        race=mend.pick("race", record.race, list(Race), Race.HUMAN, first=1),
        class_=mend.pick("class", record.class_, list(Class), Class.WARRIOR, first=1),
        sysop=number == 0,
        created=record.created,
        last_played=record.last_saved,
        starting_age=record.age_days // YEAR_DAYS,
        skills={
            name: mend.within(name, percent, 0, 100)
            for name, percent in zip(SKILLS, record.skills, strict=True)
            if name and percent
        },
        practices=record.practices,
        food=mend.within("food", record.food, 0, MOST_HOURS_FED),
        drink=mend.within("drink", record.drink, 0, MOST_HOURS_FED),
        billed_day=date.today().toordinal(),
        hints_seen={KNOWS_WHATS_NEW},  # that screen names pubs and smiths which its world may lack
    )


def _character(
    name: str, record: Any, player: Player, world: WorldSource, mend: Mender
) -> Character:
    room = key_of("room", record.room)
    if room not in world.rooms:
        mend.note(f"was in the missing room {record.room}, and is now in the starting room")
        room = world.landmarks.start
    level = mend.within("level", record.level, 1, GOD_LEVEL)
    max_hp = record.max_hp or mend.changed("max hp", 0, 10 * level)
    return Character(
        id=0,
        name=name,
        player=player,
        room_key=room,
        sex=mend.pick("sex", record.sex, list(Sex), Sex.NEUTER),
        level=level,
        exp=mend.within("exp", record.exp, 0, MOST_WEALTH),
        gold=mend.within("gold", record.gold, 0, MOST_WEALTH),
        alignment=mend.within("alignment", record.alignment, -1000, 1000),
        abilities=convert_abilities(record, mend),
        hp=mend.within("hp", record.hp, 1, max_hp),
        mana=mend.within("mana", record.mana, 0, record.max_mana),
        moves=mend.within("moves", record.moves, 0, record.max_moves),
        base_hp=max_hp,
        base_mana=record.max_mana,
        base_moves=record.max_moves,
    )


def _item(record: Any, world: WorldSource, mend: Mender) -> SavedItem:
    """Item files hold whole objects. Fixes are reported for the prototype, not each copy."""
    item = convert_object(record.number, record, Mender())
    namesakes = {each.key: each for each in world.objects.values() if each.name == item.name}
    proto = namesakes.get(item.key) or next(iter(namesakes.values()), world.obj(item.key))
    if proto is None:
        mend.note(f"keeps {item.name}, though the world has no such object")
    own, usual = _traits(item), _traits(proto) if proto else {}
    changes = {name: value for name, value in own.items() if value != usual.get(name)}
    return SavedItem(proto.key if proto else "", changes=changes)


def _traits(obj: ObjProto) -> dict[str, Any]:
    fields = msgspec.structs.asdict(obj)
    del fields["key"], fields["number"]
    return dict(msgspec.json.decode(msgspec.json.encode(fields, order="deterministic")))
