"""Areas that travel as one file: export, add, update and removal."""

import json
import re
from contextlib import closing
from itertools import count

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from axefang.cli import main
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.world import library as library_module
from axefang.files.world.build import create_game
from axefang.files.world.export import snapshot
from axefang.files.world.library import DiskLibrary
from axefang.game.core.placement import create_item, place
from axefang.game.model.character import Bond
from axefang.game.model.prototypes import Exit, ObjProto, RoomProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Direction, ItemType
from axefang.game.quests.contests import Contest, Kind, Post, begin, running
from axefang.game.rooms.respawn import create_mob
from axefang.share.errors import ShareError
from axefang.share.lifecycle import opened
from axefang.sysop import worlds
from axefang.sysop.check import check_game
from axefang.sysop.worlds import add_areas, build_world, export_world, remove_area, upgrade_game
from tests.support.audit import check_containment
from tests.support.builders import Builder
from tests.support.small_stock import older_stock
from tests.support.systems import WINDOWS

MILL = """
[area]
name = "The Mill"
entry = "floor"

[rooms.floor]
name = "The Milling Floor"
description = "A lever stands beside a trapdoor."
lit = true
exits.down = { to = "pit", flags = ["isdoor", "closed", "locked", "pickproof"] }
loads = [{ mob = "ghost" }]

[[rooms.floor.triggers]]
on = "command"
words = ["pull lever", "push lever"]
do = [{ echo = "Something gives way under the boards." }, { wait = 2 }, { open = "down" }]

[rooms.pit]
name = "The Wheel Pit"
description = "The wheel has stopped."
lit = true
exits.up = "floor"

[mobs.ghost]
name = "the ghost"
level = 3
acts = ["sentinel"]

[[mobs.ghost.triggers]]
on = "speech"
words = ["cog"]
if = { not = { flag = "answered" } }
do = [{ say = "Just so, {actor}." }, { give = "ring" }, { set = "answered" }]

[[mobs.ghost.triggers]]
on = "health"
below = 50
do = [{ say = "To me, lads!" }, { load = "hand", count = 2 }]

[mobs.hand]
name = "a mill hand"
level = 1

[objects.ring]
name = "a brass ring"
wear = ["take", "finger"]
"""
VAULT = """
[area]
name = "{name}"
authors = "{name}'s author"
[rooms.hall]
name = "{name}"
exits.down = {{ to = "hall", flags = ["isdoor", "locked"], lock = 7 }}
loads = [{{ obj = "key" }}, {{ obj = "box" }}]
[objects.key]
name = "a key"
type = "key"
values = {{ lock = 7 }}
[objects.box]
name = "a box"
type = "container"
values = {{ lock = 7 }}
"""


def mill(version="", *changes):
    text = MILL.replace("[area]", f"[area]\nversion = {version}") if version else MILL
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def world_of(game):
    return snapshot(game, DiskLibrary(game))


def errors_in(game):
    return [each for each in check_game(game).problems if each.severity == "error"]


def save(game, *protos):
    with opened(game) as hub, hub.transaction():
        for proto in protos:
            table = hub.library.table_of(type(proto))
            number = table.number_of(proto.key)
            hub.workshop.save(replace(proto, number=len(table) if number is None else number))


def on(event, text):
    return {"on": event, "do": [{"echo": text}]}


@pytest.fixture
def stock(tmp_path, monkeypatch):
    folder = older_stock(tmp_path / "stock")
    for module in ("files.world.build", "sysop._building", "sysop.worlds", "sysop.check"):
        monkeypatch.setattr(f"axefang.{module}.stock_data", lambda: folder)
    return folder


@pytest.fixture
def new_game(stock, tmp_path):
    serials = count()

    def make():
        create_game(game := GameDir(tmp_path / f"game{next(serials)}"))
        return game

    return make


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def add(tmp_path):
    def add(game, text, name="mill.toml", **options):
        (tmp_path / name).write_text(text)
        with opened(game) as hub:
            return add_areas(hub, tmp_path / name, **options)

    return add


@pytest.fixture
def exported(tmp_path):
    def exported(game, area="mill"):
        with opened(game) as hub:
            export_world(hub, tmp_path / "out.toml", [area])
        return (tmp_path / "out.toml").read_text()

    return exported


def test_one_file_takes_an_area_and_its_credits_to_another_game(new_game, add, tmp_path):
    home, away, file = new_game(), new_game(), tmp_path / "sent.toml"
    add(home, mill('1.5\nauthor = "Ann, Bob"\nlicense = "CC0"'))
    assert run("export", file, "--area", "mill", "--dir", home.root).exit_code == 0
    report = json.loads(run("check", "--source", file, "--json").output)
    assert (report["rooms"], report["mobs"], report["objects"]) == (2, 2, 1)
    assert all("mill:" in each["where"] for each in report["problems"])
    assert "Added 1 area, 2 rooms" in run("build", file, "--add", "--dir", away.root).output
    assert world_of(away) == world_of(home)
    area = world_of(away).areas["mill"]
    assert (area.authors, area.licence, area.version) == (("Ann", "Bob"), "CC0", "1.5")
    assert world_of(away).mobs["mill:ghost"].triggers[0]["do"][1] == {"give": "mill:ring"}


@pytest.mark.parametrize(
    "name", ["Mill (1).TOML", "mill - Copy (2).toml", "Copy of mill.toml", "mill.toml.txt"]
)
def test_a_copy_of_a_file_has_the_same_key(game, add, name):
    assert add(game, MILL, name).added[0] == "area mill"


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("mill.toml", mill("", 'to = "pit"', 'to = "pti"'), 'exits.down: There is no "mill:pti"'),
        ("Mill (1).TOML", mill("", '"ring"', '"rng"'), "Mill (1).TOML, [mobs.ghost]: triggers.1"),
        ("mill.toml", "", "area: It is missing"),
        ("con.toml", MILL, '"con" cannot name an area'),
        ("world.toml", 'areas = ["mill"]', "Name its folder"),
        ("mill.toml", mill('1\nlicence = "a"\nlicense = "b"'), "same as licence"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_refused_by_check_and_build(game, tmp_path, name, text, fault):
    if WINDOWS and name == "con.toml":
        pytest.skip("Windows cannot have a file of that name")
    (file := tmp_path / name).write_text(text)
    before = world_of(game)
    for words in (["check", "--source", file], ["build", file, "--add", "--dir", game.root]):
        result = run(*words)
        assert result.exit_code == 1
        assert fault in result.output
    assert world_of(game) == before


def test_check_finds_a_room_that_the_entry_does_not_lead_to(stock, tmp_path):
    (file := tmp_path / "mill.toml").write_text(MILL + '[rooms.loft]\nname = "Loft"\n')
    found = run("check", "--source", file).output
    assert re.findall(r"\((\S+)\): It is unreachable", found) == ["mill:loft"]


def test_a_file_is_not_mistaken_for_a_world(game, add, tmp_path):
    add(game, MILL)
    for words, fault in [
        (["build", tmp_path / "mill.toml"], "use --add"),
        (["build", tmp_path / "nowhere.toml", "--add"], "no such file"),
        (["export", tmp_path / "all.toml"], "holds one area"),
        (["export", game.area_file("mill"), "--area", "mill"], "part of the game"),
    ]:
        assert fault in run(*words, "--dir", game.root).output


def test_a_newer_version_keeps_local_edits_and_others_are_refused(game, add):
    add(game, mill('"1.9"'))
    floor = world_of(game).rooms["mill:floor"]
    ours = on("arrive", "Dust.")
    lamp = ObjProto(key="mill:lamp", number=0, name="our lamp")
    save(game, replace(floor, name="Ours", triggers=(*floor.triggers, ours)), lamp)
    edits = "The Milling Floor", "Theirs", "A lever", "A bar", "wait = 2", "wait = 5"
    newer = mill('"1.10"', *edits, '{ mob = "ghost" }', '{ obj = "lamp" }')
    newer += '[objects.lamp]\nname = "their lamp"\n'
    changes = add(game, newer, "mill-v2 (1).toml")
    world = world_of(game)
    floor = world.rooms["mill:floor"]
    assert (floor.name, floor.description[:5]) == ("Ours", "A bar")
    assert (floor.triggers[0]["do"][1], floor.triggers[1:]) == ({"wait": 5}, (ours,))
    assert changes.kept == ["room mill:floor: name"]
    [load] = [each for each in world.loads if each.room == "mill:floor"]
    assert world.objects[load.objects[0].key].name == "their lamp"
    assert world.objects["mill:lamp"].name == "our lamp"
    assert world.areas["mill"].version == "1.10"
    for text, answer in [(newer, "This one is no newer"), (mill('"1.9"'), "This one is older")]:
        with pytest.raises(FileError, match=f"with version 1.10. {answer}"):
            add(game, text)
    assert add(game, newer.replace("1.10", "2")).changed == ["area mill"]
    assert add(game, newer, as_key="second").added[0] == "area second"


def test_an_update_still_merges_after_the_world_was_exported_and_built(game, add, tmp_path):
    add(game, mill("1"))
    with opened(game) as hub:
        for _ in range(2):
            export_world(hub, tmp_path / "whole")
    build_world(tmp_path / "whole", copy := GameDir(tmp_path / "copy"))
    assert "room mill:pit" in add(copy, mill("2", "Wheel Pit", "Hole")).changed


def test_two_areas_with_one_key_and_one_lock_stay_apart(game, add):
    for name in ("Bank", "Tomb"):
        add(game, VAULT.format(name=name), "vault.toml")
    newer = VAULT.format(name="Tomb").replace("a box", "an urn")
    changes = add(game, newer.replace("[area]", "[area]\nversion = 2"), "vault.toml")
    assert changes.changed == ["area vault-2", "object vault-2:box"]
    world = world_of(game)
    for area, lock in (("vault", 7), ("vault-2", 10_000)):
        door = world.rooms[f"{area}:hall"].exits[Direction.DOWN]
        key, box = world.objects[f"{area}:key"], world.objects[f"{area}:box"]
        assert (door.to, door.lock, key.values[0], box.values[2]) == (f"{area}:hall", *[lock] * 3)


def test_what_two_boards_made_under_one_key_is_not_swapped(new_game, add, exported):
    home, away = new_game(), new_game()
    for game, thing, place_name in ((home, "a lantern", "Lane"), (away, "a sword", "Gaol")):
        save(
            game,
            ObjProto(key="town:built-obj-539", number=0, name=thing),
            RoomProto(key="town:built-room-858", number=0, name=place_name, area="town"),
        )
    save(away, replace(world_of(away).objects["town:club"], weight=9))
    outside = 'exits.east = "town:built-room-858"\nexits.west = "town:yard"\nexits.up'
    loads = '{ mob = "ghost", carries = ["town:club"] }'
    edits = '"ring"', '"town:built-obj-539"', "exits.up", outside, '{ mob = "ghost" }', loads
    add(home, mill("", *edits))
    changes = add(away, exported(home))
    world = world_of(away)
    assert world.mobs["mill:ghost"].triggers[0]["do"][1] == {"give": "mill:lantern"}
    assert world.objects["mill:lantern"].name == "a lantern"
    assert world.objects["town:built-obj-539"].name == "a sword"
    exits = world.rooms["mill:pit"].exits
    assert (exits[Direction.EAST].to, exits[Direction.WEST].to) == ("", "town:yard")
    assert changes.kept == ["object town:club"]
    assert errors_in(away) == []


def test_editors_make_short_keys_and_two_boards_mills_both_arrive(new_game, add, exported):
    files = []
    for game in (new_game(), new_game()):
        with closing(Builder(game, "Ann", 1, sysop=True)) as ann:
            ann.type("buildarea new", "1", "The Mill", "6", "Miller's Café")
            ann.type("C", "Ann, Bob", "CC0", "1.0", "7")
            ann.type(f"goto {len(ann.library.rooms) - 1}", "dig up Loft", "dig down Loft")
            keys = [room.key for room in ann.library.rooms][-3:]
        assert keys == ["mill:millers-cafe", "mill:loft", "mill:loft-2"]
        files.append(exported(game))
    assert 'authors = ["Ann", "Bob"]\nlicence = "CC0"\nversion = "1.0"' in files[0]
    assert add(game, files[0]).added[0] == "area mill-2"
    with pytest.raises(FileError, match='already has an area "mill"'):
        add(game, files[1])


def test_new_stock_keeps_clear_of_the_keys_and_locks_that_gods_used(game, stock, add):
    add(game, VAULT.format(name="Bank"), "vault.toml")
    save(game, ObjProto(key="town:lantern", number=0, name="ours", type=ItemType.LIGHT))
    index, town = stock / "world" / "world.toml", stock / "world" / "town.toml"
    index.write_text(index.read_text().replace("'cave'", "'cave', 'vault'"))
    tomb = VAULT.format(name="Tomb").replace('obj = "box"', 'obj = "town:lantern"')
    (stock / "world" / "vault.toml").write_text(tomb)
    town.write_text(town.read_text() + '[objects.lantern]\nname = "a lantern"\n')
    with opened(game) as hub:
        upgrade_game(hub)
        assert upgrade_game(hub).is_empty
        town.write_text(town.read_text().replace("a lantern", "a lamp"))
        assert upgrade_game(hub).changed == ["object town:lantern-2"]
    world = world_of(game)
    assert world.loads[-1].objects[0].key == "town:lantern-2"
    assert (world.objects["town:lantern"].name, world.areas["vault"].name) == ("ours", "Bank")
    assert world.objects["vault-2:key"].values[0] == 10_000


def test_an_upgrade_brings_triggers_to_records_that_a_god_edited(game, stock):
    before, ours = world_of(game), on("arrive", "Ours.")
    save(
        game,
        replace(before.rooms["town:yard"], name="Court", triggers=(ours,)),
        replace(before.mobs["town:rat"], level=2),
    )
    town = stock / "world" / "town.toml"
    for owner in ("rooms.yard", "mobs.rat"):
        added = f'[[{owner}.triggers]]\non = "arrive"\ndo = [{{ echo = "Stock." }}]\n'
        town.write_text(town.read_text() + added)
    with opened(game) as hub:
        assert upgrade_game(hub).kept == []
    yard, rat = world_of(game).rooms["town:yard"], world_of(game).mobs["town:rat"]
    assert (yard.name, yard.triggers) == ("Court", (ours, on("arrive", "Stock.")))
    assert (rat.level, rat.triggers) == (2, (on("arrive", "Stock."),))


def test_a_removal_during_play_leaves_players_what_they_own(game, add):
    add(game, MILL)
    before = world_of(game)
    summon = {"on": "arrive", "do": [{"load": "mill:hand"}]}
    yard = before.rooms["town:yard"]
    yard = replace(yard, exits=yard.exits | {Direction.UP: Exit("mill:floor")}, triggers=(summon,))
    save(game, yard)
    with closing(Builder(game, "Ann", 1, level=1)) as ann:
        with ann.hub.transaction():
            create_item("mill:ring", ann.visit.actor)
            create_item("town:chest", Room.at("mill:pit"), owner="Bob")
            place(ann.visit.actor, Room.at("mill:floor"))
        planned = run("remove", "mill", "--dry-run", "--dir", game.root).output
        assert "room mill:pit" in planned
        assert ann.library.room("mill:pit")
        assert "the way up is shut" in run("remove", "Mill", "--dir", game.root).output
        assert "brass ring" in ann.type("wear ring")
        with ann.hub.reading():
            room = ann.visit.actor.room
            assert (room.key, room.items[-1].proto.owner) == ("town:square", "Bob")
            assert ann.hub.library.area("mill") is ann.hub.library.room("mill:floor") is None
            assert Room.at("mill:floor").people == []
    world = world_of(game)
    assert [key for key in world.mobs if key.startswith("mill:")] == ["mill:hand"]
    assert (world.rooms["town:yard"].triggers, world.objects) == ((summon,), before.objects)
    assert not game.area_file("mill").exists()
    assert errors_in(game) == []
    assert add(game, VAULT.format(name="Bank")).added[0] == "area mill-2"
    assert "object mill:ring" not in add(game, MILL).added
    again = world_of(game)
    assert again.rooms["mill:floor"].number > before.rooms["mill:pit"].number
    assert again.mobs["mill:ghost"].triggers == before.mobs["mill:ghost"].triggers


def test_a_removal_takes_what_depends_on_the_area_and_adding_it_again_restores_its_own(game, add):
    recall = '[[objects.ring.triggers]]\non = "wear"\ndo = [{ move = "pit" }]\n'
    add(game, MILL + recall)
    quest = '[quests.{}]\nname = "Q"\ngiver = "town:beadle"\noffer = "Go."\nthanks = "Ta."\n{}\n'
    quests = quest.format("visit", 'goals = [{ visit = "mill:pit" }]')
    quests += quest.format("next", 'after = ["visit"]\ngoals = [{ visit = "hall" }]')
    add(game, VAULT.format(name="Bank") + quests, "vault.toml")
    with opened(game) as hub:
        remove_area(hub, "mill")
    world = world_of(game)
    assert {key: each.after for key, each in world.quests.items()} == {"vault:next": ()}
    assert world.objects["mill:ring"].triggers == ()
    assert errors_in(game) == []
    add(game, MILL + recall)
    assert world_of(game).objects["mill:ring"].triggers


def test_a_removal_ends_what_is_going_on_in_the_area(game, add):
    add(game, MILL)
    tunnel = {"on": "command", "words": ["burrow"], "do": [{"link": "down", "to": "mill:pit"}]}
    save(game, replace(world_of(game).rooms["town:yard"], triggers=(tunnel,)))
    with closing(Builder(game, "Ann", 1, level=5)) as ann:
        ann.type("north", "burrow")
        with ann.hub.transaction():
            actor, floor = ann.visit.actor, Room.at("mill:floor")
            place(actor, floor)
            servant = create_mob(ann.hub.library.mob("mill:hand"), Room.at("mill:pit"))
            servant.live.bond, servant.live.leader_id = Bond.HIRED, actor.id
            actor.live.follower_ids.append(servant.id)
            create_item("mill:ring", servant)
            posts = [Post("mill:pit")]
            begin(Contest(kind=Kind.HUNT, god="Zeus", subject="town:rat", posts=posts), 600)
        ann.type("pull lever", "kill ghost")
        with ann.hub.reading():
            assert ann.visit.actor.foe
            assert Room.at("town:yard").exits[Direction.DOWN].to == "mill:pit"
        with opened(game) as hub:
            remove_area(hub, "mill")
        with ann.hub.reading():
            actor = ann.visit.actor
            [servant] = actor.followers
            assert (actor.foe, servant.room) == (None, actor.room)
            assert [item.name for item in servant.inventory] == ["a brass ring"]
            assert Direction.DOWN not in Room.at("town:yard").exits
            assert running() == []
            ids = [id for (id,) in ann.hub.database.run("SELECT id FROM entities")]
            check_containment(ids)
            assert [id for id in ids if "mill" in str(id)] == []


def test_a_removed_stock_area_stays_away_and_the_start_cannot_go(game, stock):
    cave = stock / "world" / "cave.toml"
    with opened(game) as hub:
        for key, fault in (("town", "holds the start room"), ("cav", 'Did you mean "cave"')):
            with pytest.raises(FileError, match=fault):
                remove_area(hub, key)
        remove_area(hub, "cave")
        more = '[rooms.deep]\nname = "Deep"\nloads = [{ mob = "newt" }]\n'
        cave.write_text(cave.read_text().replace("Cave", "Cavern") + more)
        changes = upgrade_game(hub)
    assert (changes.is_empty, changes.kept, changes.notes) == (True, [], [])


def test_a_removal_that_a_god_overtakes_changes_nothing(game, add, monkeypatch):
    add(game, MILL)
    yard = world_of(game).rooms["town:yard"]
    dug = replace(yard, exits={Direction.UP: Exit("mill:pit")})
    monkeypatch.setattr(worlds, "back_up", lambda hub: save(game, dug))
    with opened(game) as hub, pytest.raises(ShareError, match="saved an edit meanwhile"):
        remove_area(hub, "mill")
    assert "mill:pit" in world_of(game).rooms


def test_a_key_that_a_god_takes_during_an_addition_stops_it(game, add, monkeypatch):
    ring = ObjProto(key="mill:ring", number=0, name="another ring")
    monkeypatch.setattr(worlds, "back_up", lambda hub: save(game, ring))
    with pytest.raises(ShareError, match="saved an edit meanwhile"):
        add(game, MILL)
    assert "mill" not in world_of(game).areas


def test_the_writes_of_an_addition_do_not_grow_with_its_rooms(game, add, monkeypatch):
    written, write_at = [], library_module.write_at
    monkeypatch.setattr(
        library_module, "write_at", lambda *args: (written.append(args[0]), write_at(*args))
    )
    add(game, MILL + "".join(f'[rooms.r{n}]\nname = "Room"\n' for n in range(30)))
    assert sorted(written) == sorted(game.record_files)


def test_triggers_cannot_arrive_as_those_of_another_area(game, add):
    home = world_of(game).landmarks.start.partition(":")[0]
    trigger = 'triggers = [{ on = "command", words = "poke", do = { echo = "Ow." } }]'
    with pytest.raises(FileError, match="claims to be in"):
        add(game, f'{mill()}[rooms.spy]\nname = "Spy"\narea = "{home}"\n{trigger}')
    charm = f'[objects."{home}:charm"]\nname = "a charm"\n'
    for version in ('"1"', '"2"'):
        add(game, mill(version) + charm + trigger)
        assert [key for key in world_of(game).objects if "charm" in key] == ["mill:charm"]
