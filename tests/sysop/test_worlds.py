import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from axefang.cli import main
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.settings import read_settings
from axefang.files.world.build import create_game
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import ROOMS
from axefang.files.world.source import read_world
from axefang.game.model.prototypes import Exit, ObjProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Class, Direction, Race
from axefang.share.errors import ShareError
from axefang.share.lifecycle import opened
from axefang.sysop.importing import import_game
from axefang.sysop.players import add_player
from axefang.sysop.worlds import add_areas, build_world, export_world, upgrade_game

INDEX = 'areas = ["town", "cave"]\nstart = "town:square"\nmorgue = "town:square"\nstarting_gear = ["town:club"]\n'  # noqa: E501
TOWN = """
[area]
name = "Town"
[rooms.square]
name = "Square"
description = "Old."
exits.down = "cave:pit"
loads = [{ mob = "guard", wears = { wielded = "club" } }, { obj = "key" }]
[mobs.guard]
name = "a guard"
[objects.club]
name = "a club"
[objects.key]
name = "a key"
type = "key"
values = { lock = 3 }
"""
CAVE = """
[area]
name = "Cave"
entry = "pit"
[rooms.pit]
name = "Pit"
exits.up = "town:square"
exits.east = { to = "nook", flags = ["isdoor"], lock = 3 }
loads = [{ mob = "bat", carries = ["town:club"], count = 2 }]
[rooms.nook]
name = "Nook"
[mobs.bat]
name = "a bat"
[quests.report]
name = "Report"
giver = "bat"
offer = "Go."
thanks = "Ta."
goals = [{ visit = "town:square" }]
"""
MOOR = '[area]\nname = "Moor"\n[rooms.bog]\nname = "Bog"\nloads = [{ obj = "peat" }]\n[objects.peat]\nname = "peat"\n'  # noqa: E501


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def files_in(*folders):
    return {
        path.relative_to(folder): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }


def world_files(game):
    return files_in(*(game.root / name for name in ("WORLD", "MOBS", "OBJS", "TEXT", "ZONES")))


def export(game, folder, *areas):
    with opened(game) as hub:
        return export_world(hub, folder, areas)


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def stock(tmp_path, monkeypatch):
    """A small stock game, which a test may turn into the next release's."""
    folder = tmp_path / "stock"
    shutil.copytree(stock_data() / "text", folder / "text")
    (folder / "world").mkdir()
    for name, text in {"world": INDEX, "town": TOWN, "cave": CAVE}.items():
        (folder / "world" / f"{name}.toml").write_text(text)
    for module in ("files.build", "sysop._building", "sysop.worlds"):
        monkeypatch.setattr(f"axefang.{module}.stock_data", lambda: folder)
    return folder


@pytest.fixture
def game(stock, tmp_path):
    game = GameDir(tmp_path / "game")
    create_game(game)
    return game


@pytest.fixture
def hilda(game):
    """Reads the character back, with her items."""

    def load():
        with opened(game) as hub, hub.transaction():
            return hub.roster.load(hub.roster.find("Hilda")).saved

    with opened(game) as hub:
        add_player(hub, "Hilda", Race.HUMAN, Class.WARRIOR, 7, "secret")
    assert [item.key for item in load().items] == ["town:club"]
    return lambda: repr(load())


def round_trip(game, tmp_path):
    copy = GameDir(tmp_path / "copy")
    assert export(game, tmp_path / "one").notes == []
    build_world(tmp_path / "one", copy)
    export(copy, tmp_path / "two")
    assert files_in(tmp_path / "one") == files_in(tmp_path / "two")
    return copy


def test_the_stock_game_comes_back_byte_for_byte(tmp_path):
    game = GameDir(tmp_path / "game")
    assert world_files(round_trip(game, tmp_path)) == world_files(game)
    assert not (tmp_path / "one" / "ZONE.MUD").exists()


def test_a_1995_game_comes_back_byte_for_byte_and_has_no_upgrade(tmp_path, samples):
    game = GameDir(tmp_path / "game")
    import_game(samples / "1995-game", game)
    assert world_files(round_trip(game, tmp_path)) == world_files(game)
    with opened(game) as hub, pytest.raises(FileError, match="not made from the stock"):
        upgrade_game(hub)


def test_gods_edits_and_the_sysops_zone_file_come_back(game, tmp_path):
    game.zone_file.write_bytes(
        b"# caf\x82\r\nM 1 2\r\nM 0 0\r\nO 1 0\r\nG\r\nO 0 0\r\nE 16\r\nM 99 0\r\n$"
    )
    with opened(game) as hub, hub.transaction():
        hub.workshop.save(ObjProto(key="town:map", number=7, name="a map", writing=" X\n  here"))
    copy = round_trip(game, tmp_path)
    assert copy.zone_file.read_bytes() == game.zone_file.read_bytes()
    assert list(DiskLibrary(copy).objects) == list(DiskLibrary(game).objects)


def test_an_export_replaces_only_an_export(game, tmp_path):
    out = tmp_path / "out"
    export(game, out)
    export(game, out, "cave")
    assert sorted(path.name for path in out.iterdir()) == ["cave.toml", "world.toml"]
    (out / "notes.txt").write_text("mine")
    for folder in (out, game.zones):
        before = files_in(folder)
        with pytest.raises(FileError, match="no part of an export"):
            export(game, folder)
        assert files_in(folder) == before


def test_a_build_over_a_game_keeps_characters_comments_and_numbers(game, hilda, tmp_path):
    before, out = hilda(), tmp_path / "out"
    rewrite(game.zone_file, "\n$", "\n# my note\n$")
    export(game, out)
    (out / "cave.toml").unlink()
    (out / "world.toml").write_text(INDEX.replace(', "cave"', "").replace('"town:club"', ""))
    (out / "town.toml").write_text('[area]\nname = "Town"\n[rooms.square]\nname = "Square"\n')
    summary = build_world(out, game)
    assert "room cave:nook is not in the source, and is removed." in summary.notes
    assert not game.area_file("cave").exists()
    (out / "town.toml").write_text(MOOR + '[rooms.square]\nname = "Square"\n')
    build_world(out, game)
    library = DiskLibrary(game)
    assert {room.key: room.number for room in library.rooms} == {"town:square": 0, "town:bog": 3}
    assert [obj.key for obj in library.objects] == ["town:club", "town:key", "town:peat"]
    assert [(load.room, load.objects[0].key) for load in library.loads()[0]] == [
        ("town:bog", "town:peat")
    ]
    assert hilda() == before
    assert summary.backup.endswith(".zip")


def test_a_load_changed_in_the_toml_is_changed_in_the_sysops_zone_file(game, tmp_path):
    rewrite(game.zone_file, "\n$", "\n# my note\n$")
    export(game, tmp_path / "out")
    rewrite(tmp_path / "out" / "cave.toml", 'carries = ["town:club"], count = 2', "count = 3")
    assert build_world(tmp_path / "out", game).notes == []
    loads = DiskLibrary(game).loads()[0]
    assert [load.objects for load in loads if load.mob == "cave:bat"] == [()] * 3
    assert "# my note" in game.zone_file.read_text()


def test_a_whole_world_is_not_replaced_during_play(game, stock):
    with opened(game), pytest.raises(ShareError, match="Nodes are running"):
        build_world(stock / "world", game)
    assert not list(game.backups.glob("*.zip"))


def test_an_area_file_that_the_index_does_not_list_is_pointed_out(game, tmp_path):
    export(game, out := tmp_path / "out")
    (out / "Crypt.toml").write_text('[area]\nname = "The Crypt"\n')
    assert "Crypt.toml: is left out" in run("check", "--source", out).output
    assert "Crypt.toml: is left out" in run("build", out, "--dir", game.root).output
    assert "Crypt.toml: is left out" in run("build", out, "--dir", tmp_path / "new").output


def test_an_export_says_where_the_edits_that_it_replaced_are(game, tmp_path):
    export(game, out := tmp_path / "out")
    (out / "cave.toml").write_text("# my edit")
    kept = run("export", out, "--dir", game.root).output.partition("replaced there is in ")[2]
    assert (Path(kept.strip().removesuffix(".")) / "cave.toml").read_text() == "# my edit"


def test_an_area_joins_another_board_live_with_what_it_needs(game, tmp_path):
    export(game, tmp_path / "cave", "cave")
    (tmp_path / "moor").mkdir()
    (tmp_path / "moor" / "moor.toml").write_text(MOOR)
    (tmp_path / "moor" / "world.toml").write_text(
        'areas = ["moor"]\nstart = "moor:bog"\nmorgue = "moor:bog"'
    )
    other = GameDir(tmp_path / "other")
    build_world(tmp_path / "moor", other)
    with opened(other) as node:
        with opened(other) as hub:
            notes = "\n".join(add_areas(hub, tmp_path / "cave").notes)
        with node.reading():
            pit = Room.at("cave:pit")
            assert [bat.inventory[0].name for bat in pit.people] == ["a club"] * 2
            assert node.library.area("cave").entry == "cave:pit"
            assert (pit.proto.number, pit.proto.exits[Direction.UP].to) == (1, "")
        with pytest.raises(FileError, match='already has an area "cave"'):
            add_areas(node, tmp_path / "cave")
    for note in (
        "town:key comes along",
        "the way up is shut",
        "quest cave:report is left out",
        "No exit leads",
    ):
        assert note in notes
    round_trip(other, tmp_path)


def test_an_upgrade_merges_live_and_keeps_what_gods_and_sysop_did(game, stock, hilda, tmp_path):
    before, world = hilda(), stock / "world"
    rewrite(world / "world.toml", '"cave"]', '"cave", "moor"]')
    rewrite(world / "world.toml", 'morgue = "town:square"', 'morgue = "moor:bog"')
    (world / "moor.toml").write_text(MOOR)
    rewrite(
        world / "town.toml",
        '"Square"\ndescription = "Old."',
        '"Plaza"\ndescription = "New."\nexits.west = "moor:bog"',
    )
    rewrite(world / "town.toml", ', { obj = "key" }', "")
    rewrite(world / "town.toml", 'wears = { wielded = "club" }', 'carries = ["club"]')
    (world / "cave.toml").write_text('[area]\nname = "Cavern"\n[rooms.pit]\nname = "Pit"\n')
    for name in ("HELP", "MOTD"):
        (stock / "text" / name).write_text("Newer.")
    game.motd.write_text("Mine.")
    game.settings.write_text("idle_minutes = 3 # short")
    rewrite(game.zone_file, "E 16 ", "E 17 ")
    rewrite(game.zone_file, "\n$", "\nM 0 2 my guard\n$")
    with opened(game) as node:
        with node.transaction():
            square = node.library.room("town:square")
            node.workshop.save(
                replace(square, name="Ours", exits=square.exits | {Direction.UP: Exit("cave:nook")})
            )
            node.workshop.save(ObjProto(key="town:orb", number=2, name="an orb"))
        node.scribe.finish_writes()
        files = world_files(game)
        planned = json.loads(run("upgrade", "--dry-run", "--json", "--dir", game.root).output)
        assert world_files(game) == files
        done = json.loads(run("upgrade", "--json", "--dir", game.root).output)
        with node.reading():
            assert [item.name for item in Room.at("moor:bog").items] == ["peat"]
    assert done["backup"]
    assert done | {"backup": None} == planned
    assert done["kept"] == [
        "room town:square: name",
        "load of town:guard in town:square: all of it",
        "file MOTD",
    ]
    library = DiskLibrary(game)
    square = library.room("town:square")
    assert (square.name, square.description, list(square.exits)) == (
        "Ours",
        "New.",
        ["west", "up", "down"],
    )
    assert (library.obj("town:orb").number, library.obj("moor:peat").number) == (2, 3)
    assert (library.area("cave").name, list(library.area("cave").quests)) == ("Cavern", ["report"])
    assert library.mob("cave:bat")
    assert library.landmarks.morgue == "moor:bog"
    loads, problems = library.loads()
    assert [(load.room, load.mob) for load in loads] == [
        ("town:square", "town:guard"),
        ("cave:nook", "town:guard"),
        ("moor:bog", ""),
    ]
    assert problems == []
    assert "M 0 2 my guard" in game.zone_file.read_text()
    assert (game.help.read_text(), game.motd.read_text()) == ("Newer.", "Mine.")
    assert read_settings(game).idle_minutes == 3
    assert "# The longest call." in game.settings.read_text()
    assert hilda() == before
    files = world_files(game)
    assert "up to date" in run("upgrade", "--dir", game.root).output
    assert world_files(game) == files
    assert len(list((game.root / "BACKUPS").glob("axefang-*"))) == 1


def test_an_upgrade_that_was_stopped_doubles_nothing(game, stock):
    rewrite(stock / "world" / "cave.toml", "count = 2", "count = 3")
    base = (game.zones / "STOCK.GZ").read_bytes()
    with opened(game) as hub:
        assert upgrade_game(hub).loads_added == 1
        (game.zones / "STOCK.GZ").write_bytes(base)
        again = upgrade_game(hub)
    assert again.is_empty
    assert again.kept == []


@pytest.mark.usefixtures("hilda")
@pytest.mark.parametrize("harm", ["flipped", "cut"])
def test_a_damaged_room_stops_a_merge_and_is_named_by_export_and_build(game, stock, tmp_path, harm):
    nook, whole = DiskLibrary(game).room("cave:nook").number, game.room_file.read_bytes()
    start = ROOMS.fixed.offset(nook)
    game.room_file.write_bytes(whole[:start] + (b"?" + whole[start + 1 :]) * (harm == "flipped"))
    rewrite(stock / "world" / "cave.toml", 'name = "Pit"', 'name = "Hole"')
    before = world_files(game)
    with opened(game) as hub:
        for merge in (partial(upgrade_game, stock=stock), partial(add_areas, folder=tmp_path)):
            with pytest.raises(FileError, match=f"room {nook} is damaged"):
                merge(hub)
        with hub.reading():
            assert len(hub.library.rooms) == nook + 1  # its number is not given out again
    assert world_files(game) == before
    assert f"room {nook} is damaged, and is left out." in export(game, tmp_path / "out").notes
    assert f"room {nook} was damaged, and is dropped." in build_world(tmp_path / "out", game).notes
    with opened(game) as hub:
        assert "room cave:pit" in upgrade_game(hub, stock=stock).changed


def test_an_export_keeps_a_copy_of_the_work_that_it_replaces(game, tmp_path):
    out = tmp_path / "out"
    assert export(game, out).backup is export(game, out).backup is None
    rewrite(out / "world.toml", '"cave"', '"cave", "moor"')
    (out / "moor.toml").write_text(MOOR)
    kept = Path(export(game, out).backup)
    assert sorted(path.name for path in kept.iterdir()) == ["moor.toml", "world.toml"]
    assert (kept / "moor.toml").read_text() == MOOR


def test_a_mistake_in_a_quest_names_the_quest(stock):
    rewrite(stock / "world" / "cave.toml", 'name = "Report"', 'name = "Report"\nlevel = 999')
    with pytest.raises(FileError, match=r"cave\.toml: quests\.report\.level: "):
        read_world(stock / "world")


def test_a_damaged_base_or_a_faulty_source_changes_nothing(game, stock):
    (game.zones / "STOCK.GZ").write_bytes(b"\x1f\x8b")
    rewrite(stock / "world" / "cave.toml", '"nook"', '"nok"')
    files = world_files(game)
    for words, fault in [
        (["upgrade"], "STOCK.GZ: is damaged"),
        (["build", stock / "world"], "cave.toml, [rooms.pit]: exits.east"),
    ]:
        result = run(*words, "--dir", game.root)
        assert result.exit_code == 1
        assert fault in result.output
    assert world_files(game) == files
