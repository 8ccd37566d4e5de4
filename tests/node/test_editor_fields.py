"""Every field of world TOML can be set in an editor, and references go by name."""

from collections import defaultdict
from contextlib import closing

import msgspec
import pytest
from msgspec import inspect

from axefang.files.game_dir import GameDir
from axefang.files.world.library import DiskLibrary
from axefang.game.model.prototypes import (
    AreaProto,
    Load,
    MobProto,
    ObjLoad,
    ObjProto,
    RoomProto,
)
from axefang.game.model.terms import Direction, DoorNoun, Slot
from axefang.sysop.check import whole_world
from axefang.sysop.world_checks import world_problems
from tests.support.builders import Builder


@pytest.fixture
def ann(tmp_path):
    """A sysop in the first room of a new area."""
    with closing(Builder(GameDir(tmp_path), "Ann", 1, sysop=True)) as ann:
        ann.type("buildarea new", "1", "The Mill", "6", "The Milling Floor", "7")
        ann.type("goto milling floor")
        yield ann


def enter(god, *script):
    """Each string is some answers with | between them. None may be refused."""
    for line in "|".join(script).split("|"):
        prompt, shown = god.prompt, god.type(line)
        is_a_menu = prompt is None or prompt.startswith(("Choice", "] ", "Add a step"))
        assert is_a_menu or god.prompt != prompt, shown
    assert god.prompt is None and "Saved" in shown, shown


def on_disk(god):
    god.hub.scribe.finish_writes()
    return whole_world(DiskLibrary(god.hub.game))


def here(god):
    with god.hub.reading():
        return god.visit.actor.room.proto


def present(god):
    with god.hub.reading():
        room = god.visit.actor.room
        return [each.name for each in (*room.people, *room.items) if each.name != "Ann"]


def structs_in(info, found):
    """The struct types that a type is made of."""
    if isinstance(info, inspect.StructType):
        if info.cls not in found:
            found.add(info.cls)
            for field in info.fields:
                structs_in(field.type, found)
    elif isinstance(info, inspect.Type):
        for part in msgspec.structs.astuple(info):
            for each in part if isinstance(part, tuple) else [part]:
                structs_in(each, found)
    return found


def note_what_is_set(value, found):
    if isinstance(value, msgspec.Struct):
        for field in msgspec.structs.fields(value):
            each, factory = getattr(value, field.name), field.default_factory
            if each != (field.default if factory is msgspec.NODEFAULT else factory()):
                found[type(value)].add(field.name)
            note_what_is_set(each, found)
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            note_what_is_set(each, found)


def test_every_field_of_every_prototype_is_set_through_the_editors(ann):
    """When a prototype gains a field, give an editor a way to set it, and use that here."""
    enter(ann, "dig down The Wheel Pit")
    enter(ann, "buildobj new|name|a mill key||type|key|extra values|912|save")
    enter(
        ann,
        "buildobj new|name|a meal sack|bag|type|container|apply|str|1|n|grade|9|weight|2",
        "spec flag|noremove|affect flags|sneak|extra values|20|closable|mill key|wear flags|take",
        "description|Dusty.@||room line|It sags.|writing|Flour.@||details|new|seam|Split.@||",
        "owner|Ann|triggers|new use|say Oh.|||save",
    )
    enter(
        ann,
        "buildmob new|name|the miller|abilities|14|14|14|14|14|sex|male|alignment|5|level|5",
        "build|tough|affect flag|sneak|pos|sitting|move|9|damroll|1|damage dice|6|2|1",
        "attack type|crush|spec class|shop pub|description|White.@||room line|He scowls.",
        "talk|new|hello|Well?@|||behaviour|sweep, wind up|keywords|old|protected|y|wage|5",
        "banker|y|triggers|new talk|say No.|||named foe|yes|weak|fire|resists|edge",
        "special moves|new|sidestep|{actor} aims.|Ouch.|Phew.|2 3||save",
    )
    enter(ann, "buildmob new|name|a tutor|spec class|guild monk|save")
    enter(
        ann,
        "buildroom here|sector|city|flags|indoors|zone|7|room description|Floury.@|",
        "details|new|stones|Still.@|||exits|down|n|y|mill key|y|hatch|closed|y",
        "exits|east|y|wheel pit|n|y|grate||y|hidden doors|down|exit description|down|Dark.@|",
        "loads|new|mob|miller|new|sack|new|mill key|1||held||1|",
        "triggers|new arrive|||echo Creak.|||save",
    )
    enter(
        ann, "buildquest new|name|Sweep|giver|miller|receiver|tutor|offer|Go.@||thanks|Ta.@||save"
    )
    enter(
        ann,
        "buildquest new|name|Grind|giver|miller|level|2|after|sweep|offer|Go.@||thanks|Ta.@|",
        "gives|mill key, meal sack|prizes|sack|exp|5|gold|5|goals|new|kill|tutor|2|Hit.|Done.",
        "new|bring|sack||||new|visit|wheel pit|||new|talk|miller|||new|trigger||Pull.|||save",
    )
    enter(
        ann,
        "buildarea mill|summary|Wet.|levels|2|6|respawn minutes|9|town|y|directions|Upstream",
        "credits|Ann, Bob|CC0|1.0|entry|wheel pit|known|y|games|Diku, Merc",
        "help|new|flour|It is white.@|||save",
    )
    world, found = on_disk(ann), defaultdict(set)
    area = here(ann).area
    protos = (*world.rooms.values(), *world.mobs.values(), *world.objects.values())
    note_what_is_set([each for each in protos if each.key.startswith(f"{area}:")], found)
    note_what_is_set([each for each in world.loads if each.room == here(ann).key], found)
    note_what_is_set(world.areas[area], found)
    wanted = set()
    for kind in (RoomProto, MobProto, ObjProto, AreaProto, Load):
        structs_in(inspect.type_info(kind), wanted)
    unset = {f"{k.__name__}.{n}" for k in wanted for n in k.__struct_fields__ if n not in found[k]}
    assert ObjLoad in wanted and unset == set()
    assert (
        here(ann).exits[Direction.DOWN].lock == 912
        and world.rooms[world.areas[area].entry].name == "The Wheel Pit"
    )


def test_a_gods_area_is_a_stop_for_the_carrier_from_its_first_room(ann):
    floor = here(ann)
    ann.type("goto 10", "travel mill")
    assert here(ann) == floor
    assert "another area" in ann.type("buildarea the mill", "entry", "10")
    ann.type("abort", "dig up The Loft", "buildarea here", "entry", "loft", "save", "undo 2")
    assert ann.library.area(floor.area).entry == ""


def test_a_name_finds_a_record_and_an_ambiguous_one_lists_the_candidates(ann):
    for name in ("a mill hand", "a mill cat"):
        enter(ann, f"buildmob new|name|{name}|save")
    shown = ann.type("buildmob mill")
    assert "a mill hand" in shown and "a mill cat" in shown and ann.prompt is None
    assert "more than one" in ann.type("mload mill")
    assert "You call up a mill hand" in ann.type("mload hand")  # this area's, of many
    assert "a horn lantern" in ann.type("oload horn lantern").lower()
    assert "loads here: a mill cat" in ann.type("zone add mob mill cat")
    ann.type("dig up The Sack Loft", "dig east to sack loft")
    assert here(ann).exits[Direction.EAST].to == here(ann).exits[Direction.UP].to
    assert "to The Sack Loft" in ann.type("trans hand to the sack loft")
    for word in ("-1", "9" * 30, "{0} zzz", "²", "zzz|zzz"):
        assert "There is no mob" in ann.type(f"mload {word}"), word
    shown = ann.type("buildobj new", "type", "wand", "extra values", "", "", "", "cure")
    assert "cure light" in shown and "cure blind" in shown
    assert "Spell: magic missile" in ann.type("missile")
    ann.type("abort")
    assert "not of the type KEY" in ann.type("buildroom here", "6", "up", "n", "y", "horn lantern")


@pytest.mark.parametrize(
    ("typed", "noun", "word"),
    [
        ("trap", DoorNoun.TRAPDOOR, ""),
        ('"trap"', DoorNoun.DOOR, "trap"),
        ("Rock", DoorNoun.ROCK, ""),
        ("oak hatch", DoorNoun.DOOR, "oak hatch"),
    ],
)
def test_a_door_takes_any_word_on_both_sides(ann, typed, noun, word):
    enter(ann, "dig up")
    enter(ann, f"buildroom here|exits|up|n|n|y|{typed}||y|save")
    up = here(ann).exits[Direction.UP]
    down = on_disk(ann).rooms[up.to].exits[Direction.DOWN]
    assert (up.noun, up.word) == (down.noun, down.word) == (noun, word)


def test_loads_are_drafted_saved_changed_and_undone(ann):
    enter(ann, "buildmob new|name|a mill hand|save")
    enter(ann, "buildobj new|name|a flour cap||wear flags|take head|save")
    ann.type("buildroom here", "loads", "new", "mob", "hand", "", "2")
    ann.hang_up()
    assert "2 x a mill hand" in ann.type("buildroom", "y")
    ann.type("save")
    assert present(ann) == ["a mill hand"] * 2
    enter(ann, "buildroom here|loads|1||new|flour cap|||1||save")
    [load] = [each for each in on_disk(ann).loads if each.room == here(ann).key]
    assert load.objects[0].slot is Slot.HEAD and present(ann) == ["a mill hand"]
    ann.type("undo")
    assert present(ann) == ["a mill hand"] * 2
    ann.type("undo")
    assert present(ann) == []
    with closing(Builder(ann.hub.game, "Bob", 2)) as bob:
        assert "Only a sysop" in bob.type("buildroom here", "loads")


def test_undoing_a_dig_leaves_no_warning(ann):
    ann.type("goto 10")
    before = world_problems(on_disk(ann))
    free = next(way for way in Direction if way not in here(ann).exits)
    enter(ann, f"dig {free} A Loft")
    enter(ann, "undo")
    assert world_problems(on_disk(ann)) == before
