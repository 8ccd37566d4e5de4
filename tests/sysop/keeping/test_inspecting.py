import os
import shutil
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from axefang.files.game_dir import stock_data
from axefang.files.world.source import parse_world
from axefang.game.model.prototypes import Exit, RoomProto
from axefang.game.model.terms import Direction
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.sysop.map import draw_map
from axefang.sysop.map_layout import lay_out
from axefang.sysop.world_checks import world_problems
from tests.support.systems import WINDOWS

INDEX = 'areas = ["a"]\nstart = "a:hall"\nmorgue = "a:hall"\n'
HALL = '[area]\nname = "A"\n[rooms.hall]\nnumber = 10\nname = "Hall"\n'
KEY = '[objects.key]\nname = "a key"\ntype = "key"\nvalues = { lock = 3 }\n'
BOX = '[objects.box]\nname = "a box"\ntype = "container"\nvalues = { latch = 13, lock = 3 }\n'
RAT = '[mobs.rat]\nname = "a rat"\n'
QUEST = '[quests.q]\nname = "Q"\ngiver = "rat"\noffer = "Go."\nthanks = "Good."\n'
WITH_RAT = f'loads = [{{ mob = "rat" }}]\n{RAT}'


def world(more):
    return parse_world({"world.toml": INDEX, "a.toml": HALL + more})


def door(flags, lock):
    return f'exits.up = {{ to = "hall", flags = ["locked", {flags}], lock = {lock} }}\n'


@pytest.mark.parametrize(
    ("more", "severity", "words"),
    [
        ('[rooms.far]\nname = "Far"\nexits.up = "hall"', "warning", "unreachable"),
        (door("", 3), "warning", "no key fits lock 3"),
        (door("", 3) + KEY, "warning", "never loads"),
        (door('"pickproof"', 0), "warning", "cannot be picked"),
        (BOX, "warning", "no key fits lock 3"),
        (RAT + "hp = 900", "warning", "900 hit points"),
        (RAT + "exp = 9000", "warning", "9,000 experience"),
        (RAT + 'behaviour = "juggle"', "warning", 'no behaviour "juggle"'),
        ('[objects.p]\nname = "p"\ntype = "potion"\nvalues = [1, 9999, 0, -1]', "warning", "9999"),
        (RAT + QUEST, "warning", "a:rat, which never loads"),
    ],
)
def test_each_mistake_is_found(more, severity, words):
    [problem] = world_problems(world(more))
    assert problem.severity == severity
    assert words in problem.message


@pytest.mark.parametrize("line", ['vaults = "a:gone"', 'guided_quests = ["a:gone"]'])
def test_a_landmark_that_is_not_there_is_found(line):
    [problem] = world_problems(parse_world({"world.toml": INDEX + line, "a.toml": HALL}))
    assert (problem.severity, problem.where) == ("warning", "world.toml")
    assert "a:gone" in problem.message


def test_what_names_a_lost_record_is_an_error():
    source = world(f'exits.up = "loft"\n{WITH_RAT}{QUEST}[rooms.loft]\nname = "Loft"')
    del source.rooms["a:loft"], source.mobs["a:rat"]
    found = [(each.severity, each.where) for each in world_problems(source)]
    assert found == [("error", "room 10 (a:hall)"), ("error", "quest a:q")]


@pytest.mark.parametrize(
    "more",
    [
        '[rooms.heaven]\nnumber = 9\nname = "Heaven"',
        door('"magic"', 3),
        door("", 0),
        door("", 3) + f'loads = [{{ obj = "box", contents = ["key"] }}]\n{KEY}{BOX}',
        RAT + "level = 10\nhp = 600\nexp = 24000",
        RAT + "hp = 9000\nprotected = true",
        WITH_RAT + QUEST,
    ],
)
def test_what_is_deliberate_passes(more):
    assert world_problems(world(more)) == []


def test_a_quest_that_waits_for_itself_is_an_error():
    source = world(WITH_RAT + QUEST)
    quests = source.areas["a"].quests
    quests["q"] = replace(quests["q"], after=("a:q",))
    assert [(each.severity, each.where) for each in world_problems(source)] == [
        ("error", "quest a:q")
    ]


def test_a_closed_area_need_not_be_reachable():
    text = HALL.replace('"A"', '"A"\nclosed = true') + '[rooms.far]\nname = "Far"'
    assert world_problems(parse_world({"world.toml": INDEX, "a.toml": text})) == []


def test_the_stock_world_has_no_problems(shell):
    report = shell("check", "--json")
    assert report["problems"] == [] and report["rooms"] > 10
    assert shell("check", "--json", "--source", stock_data() / "world", folder=None) == report


def test_only_errors_fail_the_check(shell, tmp_path):
    (tmp_path / "world.toml").write_text(INDEX)
    (tmp_path / "a.toml").write_text(HALL + BOX)
    assert "0 errors, 1 warning." in shell("check", "--source", tmp_path)
    (tmp_path / "a.toml").write_text(HALL + 'exits.up = "nowhere"')
    assert "a.toml" in shell("check", "--source", tmp_path, status=1)


def test_the_map_marks_doors_and_one_way_exits_and_escapes_names():
    more = 'exits.east = { to = "b", flags = ["isdoor"] }\n[rooms.b]\nname = "<B> & \\u0007é"'
    svg = ElementTree.fromstring(draw_map(world(more)))
    marks = [each.get("class") for each in svg.iter() if each.get("class")]
    assert marks == ["exit", "one-way", "door", "room", "room"]
    assert "<B> & é" in svg.itertext()


def test_no_two_rooms_of_a_maze_share_a_cell():
    dice = Random(1)
    exits = [{way: Exit(str(dice.randrange(99))) for way in Direction} for _ in range(80)]
    rooms = [
        RoomProto(key=str(n), number=n, name="Maze", area="a", exits=each)
        for n, each in enumerate(exits)
    ]
    assert len(set(lay_out(rooms).values())) == len(rooms)


def test_the_map_can_be_of_one_area(shell, tmp_path):
    shell("map", "--area", "tooth", tmp_path / "map.svg")
    assert "Heavens" not in (picture := (tmp_path / "map.svg").read_text())
    assert "Choose from" in shell("map", "--zone", "9999", tmp_path / "map.svg", status=1)
    assert (tmp_path / "map.svg").read_text() == picture
    assert "tooth:square" in picture and "Heavens" in shell("map")


def test_a_map_replaces_only_a_map(shell, game):
    before = game.settings.read_bytes()
    assert "is no map" in shell("map", game.settings, status=1)
    assert game.settings.read_bytes() == before


@pytest.fixture
def doctor(shell, tmp_path):
    config = tmp_path / "node.cfg"
    config.write_text("door32.sys\n0\nBoard\nSysop\n0\n0\n0\n0\ndir = game\n")
    (tmp_path / "door32.sys").write_text("0\n-1\n38400\nTest\n7\nReal\nCaller\n10\n60\n1\n1\n")

    def run(*words, status=0):
        report = shell("doctor", config, 1, *words, "--json", status=status, folder=None)
        return " ".join(f"{each['where']}: {each['message']}" for each in report["problems"])

    return run


def test_doctor_passes_a_sound_node_and_makes_no_game(doctor, game):
    assert doctor() == ""
    with opened(game) as hub, seated(hub, 1):
        assert "in use" in doctor()
    shutil.rmtree(game.root)
    assert "holds no game" in doctor()
    assert not game.root.exists()


@pytest.mark.parametrize(
    ("line", "cure"), [('boards = ["OAK"]', "TAG:secret"), (r'bulletins = "C:\bbs"', "single")]
)
def test_doctor_finds_a_setting_that_cannot_work(doctor, game, line, cure):
    game.settings.write_text(line)
    assert cure in doctor(status=1)


def test_doctor_says_all_that_is_wrong_at_once(doctor, game, tmp_path, monkeypatch):
    (tmp_path / "door32.sys").unlink()
    game.settings.write_text("idle_minutes = -1")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    monkeypatch.setattr(os, "access", lambda path, _: path != game.pc_file)
    found = doctor("--serial", tmp_path / "tty", status=1)
    for words in ("no such drop", "toml, line 1", "1 MB", "PC.MUD: User "):
        assert words in found
    assert WINDOWS or "no such serial" in found  # there, only opening a port would tell
    (tmp_path / "node.cfg").write_text("door32.sys\n")
    assert "node.cfg, line 2" in doctor(status=1)


def test_doctor_tells_a_change_that_was_cut_short_from_an_empty_folder(doctor, game):
    (game.data / "FILES-journal").write_text("{}")
    game.room_file.unlink()
    assert "cut short" in doctor() and "holds no game" not in doctor()
