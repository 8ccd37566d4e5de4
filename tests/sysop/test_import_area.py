"""`import-area`: other games' areas, from their files to play."""

import json
import subprocess
from itertools import count

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from axefang.cli import main
from axefang.files.diku import _attaching
from axefang.files.diku._context import LeftOut
from axefang.files.game_dir import GameDir
from axefang.files.world._added import read_added
from axefang.files.world.build import create_game
from axefang.files.world.export import snapshot
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import read_world
from axefang.game.model.level_stats import mob_figures, purse
from axefang.game.model.terms import Apply, Direction, ItemType
from axefang.game.parsing.area_help import area_topics
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import Rank
from axefang.share.lifecycle import opened
from axefang.sysop.check import check_game
from axefang.text import plain
from tests.support.board import AXEFANG
from tests.support.diku_areas import DIKU, ENVY, MERC, NEIGHBOUR, ROM, SMAUG, TBA, write_zone
from tests.support.small_stock import older_stock
from tests.support.systems import WINDOWS
from tests.support.town import town_of

YARD, PANS, SHORE = "merc-salt:r100", "merc-salt:r101", "merc-shore:r200"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def world_of(game):
    return snapshot(game, DiskLibrary(game))


def errors_in(game):
    return [each for each in check_game(game).problems if each.severity == "error"]


@pytest.fixture
def game(tmp_path, monkeypatch):
    stock = older_stock(tmp_path / "stock")
    for module in ("files.world.build", "sysop._building", "sysop.worlds", "sysop.check"):
        monkeypatch.setattr(f"axefang.{module}.stock_data", lambda: stock)
    create_game(game := GameDir(tmp_path / "game"))
    return game


@pytest.fixture
def saved(tmp_path):
    def save(content, name="salt.are"):
        if isinstance(content, dict):
            return write_zone(tmp_path / "zone", content)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def imported(*words):
    result = run("import-area", *words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def convert(tmp_path, saved):
    serials = count()

    def convert(content, *options):
        out = tmp_path / f"out{next(serials)}"
        report = imported(saved(content), "--out", out, *options)
        return read_world(out), report

    return convert


@pytest.fixture
def add(game, saved):
    return lambda text, *options, name="salt.are": imported(
        saved(text, name), "--dir", game.root, *options
    )


@pytest.mark.parametrize(
    ("content", "dialect", "counts"),
    [
        (MERC, "merc", [2, 2, 5, 1, 1]),
        (ENVY, "envy", [2, 2, 5, 1, 1]),
        (ROM, "rom", [2, 1, 2, 0, 1]),
        (SMAUG, "smaug", [3, 0, 0, 0, 0]),
        (TBA, "tba", [2, 1, 1, 1, 1]),
        (DIKU, "diku", [2, 1, 0, 0, 0]),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 6 else "",
)
def test_each_dialect_is_detected_and_read(convert, content, dialect, counts):
    _, report = convert(content)
    assert {area["dialect"] for area in report["areas"]} == {dialect}
    assert [report[each] for each in ("rooms", "mobs", "objects", "shops", "scripts")] == counts


def test_prose_is_unwrapped_and_a_drawing_is_kept(convert):
    world, _ = convert(MERC)
    prose, drawing = world.rooms[YARD].description.split("\n\n")
    assert "paid to shift it" in prose
    assert drawing == "   +-----+\n   | x   |\n   +-----+"
    assert world.rooms[PANS].description == "#1 pan is dry."


def test_colour_codes_go(convert):
    assert convert(ROM)[0].mobs["rom-salt:m300"].name == "the potter"
    assert convert(SMAUG)[0].rooms["smaug-salt:r400"].name == "The Hub"
    dairy = convert(TBA)[0].rooms["tba-5:r500"]
    assert dairy.name == "The Dairy"
    assert dairy.description == "A sign reads ~ fresh ~ daily, ask@counter."


def test_flags_are_mapped_by_name(convert):
    farm, kiln = convert(TBA)[0], convert(ROM)[0]
    assert farm.rooms["tba-5:r500"].flags == kiln.rooms["rom-salt:r300"].flags
    assert farm.rooms["tba-5:r500"].flags == {"indoors", "neutral"}
    assert farm.rooms["tba-5:r500"].exits[Direction.EAST].hidden
    assert list(farm.rooms["tba-5:r501"].exits) == ["west"]
    maid, potter = farm.mobs["tba-5:m500"], kiln.mobs["rom-salt:m300"]
    assert (maid.affects, maid.attack, maid.shop) == ({"invisible"}, "bite", "pub")
    assert potter.acts == {"isnpc", "sentinel", "wimpy"}
    assert (potter.level, potter.position, potter.sex) == (24, "sleeping", "female")
    assert kiln.objects["rom-salt:o300"].values[1:] == (15, 0, 0)


def test_a_files_own_figures_cannot_wreck_the_economy(convert):
    world, _ = convert(MERC)
    foreman, rake = world.mobs["merc-salt:m100"], world.objects["merc-salt:o100"]
    assert (foreman.level, foreman.behaviour) == (12, "mage")
    assert all(getattr(foreman, name) == usual for name, usual in mob_figures(12).items())
    assert rake.cost <= 3 * purse(12)
    assert rake.values[1] * rake.values[2] < 20
    assert rake.applies == {Apply.DAMROLL: 2}
    assert world.objects["merc-salt:o103"].values[0] <= purse(12)
    assert [load.mob for load in world.loads].count(foreman.key) == 1


def test_levels_and_entry_can_be_chosen(convert):
    world, _ = convert(MERC, "--levels", "3-5", "--entry", "101")
    assert all(3 <= mob.level <= 5 for mob in world.mobs.values())
    assert world.areas["merc-salt"].entry == PANS


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\n\r").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig") + b"\x1a\0\0",
        lambda text: text.replace("#ROOMS", "#Rooms").replace("M 0", "m 0").encode(),
        lambda text: text.replace("#101\n", "#101  * the second\n").encode(),
        lambda text: text.replace("Yard", "\x1b[1mYard\x07").encode() + b"\xff",
    ],
)
def test_a_file_as_found_gives_the_same_as_a_clean_one(convert, saved_as):
    assert convert(saved_as(MERC))[0] == convert(MERC)[0]


def test_a_bad_record_is_reported_and_the_rest_comes(convert):
    world, report = convert(MERC.replace("18 0 0 1d1+30000 9d9+99", "eighteen"))
    assert list(world.mobs) == ["merc-salt:m101"]
    assert any("salt.are, line" in each and "mob 100" in each for each in report["problems"])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("\n#FUSSAREA\n", [], "salt.are, line 2: #FUSSAREA is from SmaugFUSS"),
        ("#ROOMS\n" + "#1\nA~\nB~\nName x\n" * 3, [], "3 of its 3 records fail"),
        ("Dear Sir,", [], "no area"),
        ("#HELPS\n0 $~\n#$", [], "no room, mob or object"),
        (MERC, ["--entry", "7"], "no room 7"),
        (MERC, ["--levels", "12-5"], "lowest first"),
        (MERC, ["--world", "a:b"], "a-z"),
    ],
    ids=range(7),
)
def test_a_refusal_names_the_cause_and_changes_nothing(game, saved, text, options, cause):
    before = world_of(game)
    result = run("import-area", saved(text), "--dir", game.root, *options)
    assert result.exit_code and cause in result.output
    assert world_of(game) == before


def test_a_program_file_is_found_only_by_a_plain_name(convert, saved, tmp_path):
    (tmp_path / "MOBProgs").mkdir()
    saved(">rand_prog 5~\nsay Hm.\n~\n|", "MOBProgs/hum.prg")
    section = "#MOBPROGS\nM 101 hum.prg\nM 101 MOBProgs/hum.prg\nS\n#$"
    _, report = convert(MERC.replace("#$", section))
    assert len([each for each in report["problems"] if "there is no file" in each]) == 1


def test_an_area_arrives_closed_and_a_dry_run_changes_nothing(game, add):
    before = world_of(game)
    assert add(MERC, "--dry-run")["rooms"] == 2
    assert world_of(game) == before
    report = add(MERC)
    assert world_of(game).areas["merc-salt"].closed
    assert not errors_in(game)
    assert "led to 200" in (game.root / report["report"]).read_text()


def test_areas_of_different_days_join_up_within_one_world(game, add):
    add(MERC)
    add(NEIGHBOUR, "--world", "other", name="shore.are")
    assert Direction.SOUTH not in world_of(game).rooms[YARD].exits
    add(NEIGHBOUR, name="shore.are")
    world = world_of(game)
    assert world.rooms[YARD].exits[Direction.SOUTH].to == SHORE
    assert world.rooms[SHORE].exits[Direction.NORTH].to == YARD
    assert "merc-shore:o200" in [it.key for load in world.loads for it in load.objects]
    assert not errors_in(game)


def test_importing_again_updates_and_keeps_a_gods_edits(game, add):
    add(MERC, "--levels", "3-5")
    before = world_of(game)
    with opened(game) as hub, hub.transaction():
        hub.workshop.save(replace(before.rooms[PANS], name="The Great Pans"))
        hub.workshop.save_area(replace(before.areas["merc-salt"], closed=False))
    report = add(MERC.replace("pan is dry", "pan is full"), name="SALT (1).ARE")
    world = world_of(game)
    assert report["updated"] == ["merc-salt"] and not world.areas["merc-salt"].closed
    assert world.rooms[PANS].name == "The Great Pans"
    assert world.rooms[PANS].description == "#1 pan is full."
    assert (world.mobs, world.objects, world.loads) == (before.mobs, before.objects, before.loads)


def test_a_rival_for_the_same_numbers_overwrites_nothing(game, add):
    add(MERC)
    before = world_of(game)
    add(MERC.replace("Salt Works", "Tannery").replace("Yard", "Pit").replace("Pans", "Vats"))
    world = world_of(game)
    assert world.rooms[YARD] == before.rooms[YARD]
    hatch = world.rooms["merc-salt-2:r100"].exits[Direction.NORTH]
    assert hatch.to == "merc-salt-2:r101"
    assert hatch.lock != world.rooms[YARD].exits[Direction.NORTH].lock


def test_a_removed_area_stays_away_until_it_is_imported_again(game, add):
    add(NEIGHBOUR, name="shore.are"), add(MERC)
    run("remove", "merc-shore", "--dir", game.root)
    add(MERC)
    assert "merc-shore" not in world_of(game).areas
    add(NEIGHBOUR, name="shore.are")
    assert world_of(game).rooms[YARD].exits[Direction.SOUTH].to == SHORE
    run("remove", "merc-shore", "--dir", game.root)
    add(NEIGHBOUR, name="shore.are")
    assert world_of(game).rooms[YARD].exits[Direction.SOUTH].to == SHORE
    assert not errors_in(game)


def test_an_out_folder_grows_keeps_edits_aside_and_updates_a_game(game, saved, tmp_path):
    out = tmp_path / "out"
    imported(saved(MERC), "--out", out)
    assert run("build", out / "merc-salt.toml", "--add", "--dir", game.root).exit_code == 0
    edited = (out / "merc-salt.toml").read_text() + "# mine\n"
    (out / "merc-salt.toml").write_text(edited)
    report = imported(saved(NEIGHBOUR, "shore.are"), "--out", out)
    assert (out / report["backup"] / "merc-salt.toml").read_text() == edited
    assert run("build", out, "--add", "--dir", game.root).exit_code == 0
    assert world_of(game).rooms[YARD].exits[Direction.SOUTH].to == SHORE


def test_a_left_out_script_that_strands_rooms_is_a_warning(convert, monkeypatch):
    files = TBA | {
        "wld": TBA["wld"].replace("65535 501", "65535 -1"),
        "trg": TBA["trg"].replace("%echo% A cow lows.", "%teleport% %actor% 501"),
    }
    monkeypatch.setattr(_attaching, "triggers_for", lambda *_: LeftOut("it is too clever"))
    _, report = convert(files, "--entry", "500")
    assert (report["scripts"], report["scripts_imported"]) == (1, 0)
    assert "script 500 strands tba-5:r501" in report["warnings"][0]
    move = {"on": "command", "words": ["moo"], "do": [{"move": "tba-5:r501"}]}
    monkeypatch.setattr(_attaching, "triggers_for", lambda *_: [move])
    world, report = convert(files, "--entry", "500")
    assert (report["scripts_imported"], report["warnings"]) == (1, [])
    assert world.rooms["tba-5:r500"].triggers == (move,)


def test_a_player_rides_there_shops_and_unlocks_the_door(game, add):
    add(MERC, "--open")
    with town_of(world_of(game)) as town:
        ann = town.player("Ann")
        ann.body.gold = 1000
        assert "The Yard" in ann.do("travel salt")
        assert "You buy a spade" in ann.do("buy spade")
        assert "set in the wall" in ann.do("look north")
        assert "It is deep" in ann.do("look drift")
        ann.do("north")
        assert ann.body.room_key == YARD
        for line in ("get key", "unlock hatch", "open hatch", "north"):
            ann.do(line)
        assert ann.body.room_key == PANS
        assert town.room(PANS).items[0].type is ItemType.CONTAINER


def test_credits_and_help_show_once_an_area_is_open(game, add):
    add(MERC)
    with town_of(world_of(game)) as town:
        assert "Pell" not in town.player("Ann").do("credits")
    add(MERC, "--open")
    with town_of(world_of(game)) as town:
        ann = town.player("Ann")
        assert "Pell" in ann.do("credits")
        ann.do("quit")
        ann = town.log_in(town.saved["Ann"])
        assert "Katja Nyboe; Merc, by" in ann.heard()
        topics = area_topics(ann.body)
    for question, is_shown in (("salt works", True), ("look", False)):
        page = "\n".join(map(plain, explain(question, Rank.MORTAL, [], True, topics)))
        assert ("spoon" in page) == is_shown


def test_diagonals_and_portals_can_be_walked(convert):
    with town_of(convert(SMAUG)[0]) as town:
        ann = town.player("Ann", at="smaug-salt:r400")
        assert "You can also go northeast" in ann.do("look")
        for line, room in (("ne", 402), ("northwest", 401), ("se", 402), ("sw", 400)):
            ann.do(line)
            assert ann.body.room_key == f"smaug-salt:r{room}"
    with town_of(convert(ROM)[0]) as town:
        assert "The Chimney" in town.player("Ann", at="rom-salt:r300").do("enter flue")


@pytest.mark.timeout(600)
@pytest.mark.slow
@pytest.mark.skipif(WINDOWS, reason="it takes minutes under Wine")
def test_every_sample_comes_over_whole_and_passes_check(samples, game):
    for name, wanted in json.loads((samples / "areas/expected.json").read_text()).items():
        report = imported(samples / "areas" / name, "--dir", game.root)
        counts = ("rooms", "mobs", "objects", "shops", "scripts")
        assert [report[each] for each in counts] == [wanted[each] for each in counts], name
        assert report["areas"][0]["dialect"] == wanted["dialect"]
        keys = {area["key"] for area in report["areas"]}
        rooms = [room for room in DiskLibrary(game).rooms if room.area in keys]
        assert set(wanted["room_names"]) <= {room.name for room in rooms}
        tail = wanted["longest_description_tail"]
        assert any(tail in " ".join(room.description.split()) for room in rooms), name
    assert not errors_in(game)


def test_a_folder_of_areas_does_not_store_every_record_with_each(game, saved, tmp_path):
    imported(saved(MERC), saved(NEIGHBOUR, "shore.are"), "--out", tmp_path / "out")
    run("build", tmp_path / "out", "--add", "--dir", game.root)
    bases = read_added(game.zones)
    assert list(bases["merc-shore"].world.objects) == ["merc-shore:o200"]
    assert "merc-shore:o200" in bases["merc-salt"].world.objects


def test_tbas_diagonals_have_their_own_order(convert):
    world, _ = convert(TBA | {"wld": TBA["wld"].replace("D3", "D6")})
    assert "Northwest is west here" in world.rooms["tba-5:r501"].description


def test_a_dry_run_makes_no_folder(saved, tmp_path):
    result = run("import-area", saved(MERC), "--out", tmp_path / "out", "--dry-run")
    assert result.output.startswith("Would import 1 area, 2 rooms, 2 mobs, 5 objects, 1 shop")
    assert not (tmp_path / "out").exists()


def test_rom_2_3_has_numbers_for_words(convert):
    early = ROM.replace("DF 0 0", "DF 0 S").replace("stand sleep female", "8 4 2")
    potter = convert(early)[0].mobs["rom-salt:m300"]
    assert (potter.level, potter.position, potter.sex) == (24, "sleeping", "female")


def test_an_areas_levels_start_no_lower_than_the_attacker_at_its_door(convert):
    rats = "M 0 102 9 101\n" * 4
    rat = "#102\nrat~\na rat~\nA rat.\n~\n~\n2 0 0 S\n1 0 0 1d1+1 1d1+1\n0 0\n8 8 0\n#0"
    text = MERC.replace("#0", rat, 1).replace("#RESETS\n", f"#RESETS\nM 0 100 1 100\n{rats}")
    texts = text, text.replace("2|32 0 -200", "2 0 -200")
    worlds = [convert(each, "--entry", "100")[0] for each in texts]
    guarded, calm = (world.areas["merc-salt"].levels[0] for world in worlds)
    assert (guarded, calm) == (worlds[0].mobs["merc-salt:m100"].level, 1)


def test_a_number_that_names_no_room_in_a_script_strands_nothing(convert):
    body = "%teleport% %actor% 500\nwait 501\n%transform% 1"
    files = TBA | {
        "wld": TBA["wld"].replace("65535 501", "65535 -1"),
        "trg": TBA["trg"].replace("%echo% A cow lows.", body),
    }
    _, report = convert(files, "--entry", "500")
    assert (report["scripts_imported"], report["warnings"]) == (0, [])


def test_a_folder_gets_the_same_triggers_as_a_game(saved, tmp_path):
    """In a process of its own, where nothing else has loaded the commands."""
    zone = saved(TBA | {"trg": TBA["trg"].replace("%echo% A cow lows.", "%force% %actor% time")})
    command = [*AXEFANG, "import-area", zone, "--out", tmp_path / "out", "--dry-run", "--json"]
    assert json.loads(subprocess.check_output(command))["scripts_imported"] == 1
