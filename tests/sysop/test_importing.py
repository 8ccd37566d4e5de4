import json
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.files import journal, passwords
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.legacy.characters import SKILLS, convert_characters
from axefang.files.legacy.folder import OldFolder
from axefang.files.legacy.mending import Mender
from axefang.files.legacy.world import convert_world
from axefang.files.passwords import password_matches
from axefang.files.players import PlayerFiles
from axefang.files.world.build import create_game
from axefang.files.world.library import DiskLibrary
from axefang.game.characters.proficiency import ARTS
from axefang.game.guide.whats_new import has_missed_changes
from axefang.game.items.liquids import LIQUIDS
from axefang.game.magic.book import SPELL_NAMES
from axefang.game.model.prototypes import Dice, Exit
from axefang.game.model.terms import Class, Race
from axefang.game.players.login import enter
from axefang.share.lifecycle import opened
from axefang.sysop.importing import import_game
from axefang.sysop.players import add_player
from tests.support import old_game
from tests.support.board import AXEFANG, Board


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (4, 1, 1))


@pytest.fixture
def old(tmp_path):
    return old_game.write(tmp_path / "old", old_game.files())


@pytest.fixture
def game(tmp_path):
    return GameDir(tmp_path / "game")


def contents(root):
    return {
        path.relative_to(root): path.is_file() and path.read_bytes() for path in root.rglob("*")
    }


def run(*arguments):
    return CliRunner().invoke(main, ["import", *map(str, arguments)], catch_exceptions=False)


def converted(root):
    old, mender = OldFolder(root), Mender()
    world = convert_world(old, mender)
    return world, convert_characters(old, world, mender), "\n".join(mender.notes)


def test_veterans_are_not_told_what_has_changed_since_a_release_that_they_never_played(old):
    characters = [each.saved.character for each in converted(old)[1]]
    assert any(each.player.last_played for each in characters)
    assert not any(map(has_missed_changes, characters))


def test_rooms_come_over_with_their_doors_and_flowing_text(old):
    world, _, notes = converted(old)
    market, cafe, odd = (world.rooms[f"legacy:room-{n}"] for n in (10, 11, 12))
    assert (world.landmarks.start, world.landmarks.morgue) == (market.key, "legacy:room-16")
    assert market.description == "Eels lie in rows.\n\nOne winks.\n\nIt rains."
    assert market.exits == {
        "north": Exit(cafe.key, flags={"isdoor"}),
        "east": Exit(odd.key, "junk", {"isdoor", "closed", "locked", "pickproof"}, 30),
    }
    assert (cafe.name, cafe.description, cafe.flags) == ("Café", "", {"no_mob", "indoors"})
    assert cafe.exits["south"] == Exit(market.key, "wood_door", {"isdoor", "open"})
    assert cafe.exits["west"].lock == 30
    for mended in ("missing room 90", "both open and shut", "sector was 77", "name was blank"):
        assert mended in notes


def test_mobs_and_objects_are_brought_into_range(old):
    world, _, notes = converted(old)
    pedlar, marshal, eel, oddity = world.mobs.values()
    assert (pedlar.name, pedlar.shop, pedlar.description) == (
        "Pedlar",
        "general",
        "He smells of tar.",
    )
    assert (marshal.guild, marshal.hp, marshal.attack, marshal.sex) == (
        "knight",
        120,
        "hit",
        "neuter",
    )
    assert (eel.number, eel.attack, eel.damage, marshal.damage) == (2, "bite", Dice(1, 2), Dice())
    assert (oddity.level, oddity.ac, oddity.abilities.strength, oddity.shop) == (25, -100, 3, None)
    assert "Mob 3 (Oddity): ac was -300, and is now -100." in notes
    cleaver, jug, *_, skin = world.objects.values()
    assert (cleaver.flags, cleaver.applies) == ({"anti_evil"}, {"hitroll": -2})
    assert [LIQUIDS[each.values[2]].name for each in (jug, skin)] == ["ale", "water"]


def test_characters_keep_their_passwords_figures_and_items(old, game):
    report = import_game(old, game)
    god, gwen, twin = (PlayerFiles(game).read(n).saved.character for n in range(3))
    assert (god.level, god.base_hp, god.player.sysop, gwen.player.sysop) == (25, 1200, True, False)
    assert password_matches("Top hat", god.player.password)
    assert not password_matches("top hat", god.player.password)
    assert not any(b"Quince" in (data or b"") for data in contents(game.root).values())
    assert (twin.name, twin.room_key, twin.hp) == ("gwendolyne2", "legacy:room-10", 1)
    assert password_matches("medlar", twin.player.password)
    assert "Character 2 (gwendolyne): must now log in as gwendolyne2." in report.mended
    assert gwen.player.skills == {"kick": 26, "pick lock": 100}
    assert (gwen.player.race, gwen.player.class_, gwen.player.starting_age) == (
        "dwarf",
        "knight",
        18,
    )
    with opened(game) as hub, hub.transaction():
        gwen = enter(hub.roster.load(hub.roster.find("gwendolyne")).saved, node=1)
        cleaver, skin, medal = gwen.inventory
        assert (gwen.gold, gwen.alignment, gwen.max_hp) == (500, -200, 30)
        assert (cleaver.key, cleaver.changes) == ("legacy:object-0", {})
        assert skin.changes == {"values": [9, 2, 0, 0]}
        assert (medal.name, medal.type) == ("Lost Medal", "treasure")


def test_every_old_spell_and_skill_is_still_taught():
    assert set(filter(None, SKILLS)) <= set(ARTS)
    assert all(SPELL_NAMES[n] == name for n, name in enumerate(SKILLS[:45]) if name)


def test_a_flat_game_in_lower_case_gives_the_same_files(old, game, tmp_path):
    names = {"room.mud": "rooms.mud", "hyper.doc": "Help_Tab"}
    flat = {Path(name).name.lower(): data for name, data in old_game.files().items()}
    flat = old_game.write(tmp_path / "flat", {names.get(k, k): v for k, v in flat.items()})
    other, before = GameDir(tmp_path / "other"), (contents(old), contents(flat))
    assert import_game(old, game) == import_game(flat, other)
    assert (contents(old), contents(flat)) == before
    one, two = contents(game.root), contents(other.root)
    salted = {path for path in one if path.name == "PC.MUD" or path.suffix == ".record"}
    assert {path for path in one | two if one[path] != two[path]} == salted
    assert game.zone_file.read_text("utf-8") == old_game.ZONE.replace("\r", "")
    assert game.motd.read_bytes() == old_game.files()["MOTD"]
    assert game.help_table.read_bytes() == old_game.files()["DOCS/HYPER.DOC"]


def test_rooms_alone_make_a_game_and_the_rest_is_reported_missing(tmp_path, game):
    old = old_game.write(tmp_path / "old", {"WORLD.MUD": old_game.room("Cell")})
    report = json.loads(run(old, "--dir", game.root, "--json").stdout)
    assert (report["rooms"], report["characters"], len(report["missing"])) == (1, 0, 9)
    with opened(game) as hub:
        assert hub.library.landmarks.start == hub.library.landmarks.morgue == "legacy:room-0"


def test_a_record_cut_short_costs_only_itself(old, game):
    for name in ("WORLD/WORLD.MUD", "MOBS/MOB.MUD", "PLAYER/PC.MUD", "PLAYER/G/GWENDOLY.1"):
        (old / name).write_bytes((old / name).read_bytes()[:-5])
    (old / "ZONES/ZONE.MUD").write_text("M 3 10\nM 2 10\n$\n")
    printed = run(old, "--dir", game.root).stdout
    assert "16 rooms, 3 mobs, 5 objects and 2 characters with 2 items" in printed
    assert printed.count("is cut short") == 4
    assert "  ZONE.MUD, line 1: There is no mob 3." in printed
    assert DiskLibrary(game).landmarks.morgue == "legacy:room-10"


def test_files_of_noise_still_give_a_game_that_reads_back(tmp_path, game):
    noise = {name: Random(name).randbytes(len(data) * 3) for name, data in old_game.files().items()}
    report = import_game(old_game.write(tmp_path / "old", noise), game)
    with opened(game) as hub:
        library = hub.library
        tables = library.rooms, library.mobs, library.objects
        assert [len(list(table)) for table in tables] == [51, 12, 15]
    assert len([PlayerFiles(game).read(n) for n in range(report.characters)]) == 9


@pytest.mark.parametrize("where", [(), ("--dir", "."), ("--dir", "new"), ("--replace",)])
def test_the_new_game_may_not_lie_in_the_old(old, monkeypatch, where):
    before = contents(old)
    monkeypatch.chdir(old)
    result = run(".", *where)
    assert result.exit_code == 1 and "--dir" in result.stderr
    assert contents(old) == before


def test_the_old_game_may_not_be_the_default_folder(old, tmp_path, monkeypatch):
    before = contents(old)
    old = old.rename(tmp_path / "game")
    monkeypatch.chdir(tmp_path)
    assert "never changed" in run("game", "--replace").stderr
    assert contents(old) == before


def test_what_is_no_1995_game_is_refused_before_anything_is_made(old, game, tmp_path):
    assert "holds no 1995 game" in run(tmp_path / "nowhere", "--dir", game.root).stderr
    import_game(old, GameDir(tmp_path / "new"))
    assert "needs no import" in run(tmp_path / "new", "--dir", game.root).stderr
    (old / "WORLD/WORLD.MUD").write_bytes(b"")
    assert "holds no rooms" in run(old, "--dir", game.root).stderr
    assert not game.root.exists()


def test_a_game_is_replaced_only_on_request_when_empty_and_after_a_backup(old, game):
    with opened(game) as hub:
        add_player(hub, "Ann", Race.HUMAN, Class.THIEF, 1, "sesame")
        assert "Nodes are running" in run(old, "--dir", game.root, "--replace").stderr
    game.settings.write_text("idle_minutes = 7\n")
    before = contents(game.root)
    assert "--replace" in run(old, "--dir", game.root).stderr
    assert contents(game.root) == before
    backup = import_game(old, game, replace=True).backup
    with opened(game) as hub:
        assert hub.settings.idle_minutes == 7
        assert hub.roster.find("Wystan") and not hub.roster.find("Ann")
    with opened(GameDir(Path(backup))) as hub, hub.transaction():
        assert hub.roster.load(hub.roster.find("Ann")).saved.character.name == "Ann"


def test_an_import_stopped_at_any_step_loses_nothing_and_can_be_run_again(tmp_path, monkeypatch):
    old = old_game.write(tmp_path / "old", {"WORLD.MUD": old_game.room("Cell")})
    monkeypatch.setattr("os.fsync", lambda _: None)
    move = journal.move_file
    import_game(old, GameDir(tmp_path / "imported"))
    for step in count():
        game, moves = GameDir(tmp_path / str(step)), count()
        shutil.copytree(tmp_path / "imported", game.root)
        game.motd.write_text("Mine.")
        before = {path: data for path, data in contents(game.root).items() if data}

        def stop(path, place, moves=moves, step=step):
            if ".importing" not in place.parts and next(moves) == step:
                raise KeyboardInterrupt
            move(path, place)

        with monkeypatch.context() as patch:
            patch.setattr(journal, "move_file", stop)
            try:
                import_game(old, game, replace=True)
                break
            except KeyboardInterrupt:
                pass
        assert before.items() <= contents(next((game.root / "BACKUPS").iterdir())).items()
        with opened(game):
            assert (game.motd.read_text() == "Mine.") == (step == 0)
        assert import_game(old, game, replace=True).rooms == 1 and game.exists
    assert step > 10


def test_many_passwords_show_progress_and_leave_the_json_clean(old, game, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    (old / "PLAYER/PC.MUD").write_bytes(old_game.player("Bo", "x") * 21)
    result = run(old, "--dir", game.root, "--json")
    assert "21 of 21" in result.stderr and json.loads(result.stdout)["characters"] == 21
    assert len({each.name for each in PlayerFiles(game).roster()}) == 21


@pytest.mark.parametrize("rooms", ["WORLD/WORLD.MUD", "world.mud"])
def test_starting_in_a_1995_game_names_the_import(game, rooms):
    old_game.write(game.root, {rooms: old_game.room("Cell")})
    with pytest.raises(FileError, match="axefang import"):
        create_game(game)


def test_the_1995_release_comes_over_whole(samples, game):
    expected = json.loads((samples / "1995-expected.json").read_text())
    report, library = import_game(samples / "1995-game", game), DiskLibrary(game)
    counts, (loads, problems) = expected["counts"], library.loads()
    for kind in ("rooms", "mobs", "objects"):
        table = getattr(library, kind)
        assert len(list(table)) == getattr(report, kind) == counts[kind]
        assert all(
            table.by_number(it["number"]).name == it["name"].strip() for it in expected[kind]
        )
    assert sum(len(room.exits) for room in library.rooms) == counts["exits"]
    assert sum(bool(load.mob) for load in loads) == expected["zone"]["M"]
    assert sum(len(load.objects) for load in loads) == expected["zone"]["O"]
    assert problems == report.missing == []
    for it in expected["rooms"]:
        room = library.rooms.by_number(it["number"])
        assert (room.sector.number, room.lit, room.zone) == (it["sector"], it["light"], it["zone"])
        assert {way: (library.room(e.to).number, e.lock) for way, e in room.exits.items()} == {
            way: (e["to_room"], e["key"] * (e["flags"] & 1)) for way, e in it["exits"].items()
        }
    for it in expected["mobs"]:
        mob = library.mobs.by_number(it["number"])
        own = mob.level, mob.ac, mob.thac0, mob.damroll, mob.exp, mob.gold, mob.alignment
        names = "level", "ac", "hitroll", "damroll", "exp", "gold", "alignment"
        assert own == tuple(it[name] for name in names)
        assert mob.damage == Dice(it["dice_count"], it["dice_size"], it["dice_plus"])
        assert mob.hp == it["max_hp"] or not it["max_hp"]
    for it in expected["objects"]:
        obj = library.objects.by_number(it["number"])
        own = obj.type.number, obj.weight, obj.cost, obj.rent, sum(1 << w.number for w in obj.wear)
        assert own == tuple(it[name] for name in ("type", "weight", "value", "rent", "wear_flags"))
        assert list(obj.values) == it["values"] or obj.type == "liquid_container"
    for it in json.loads((samples / "1995-players.json").read_text())["players"]:
        saved = PlayerFiles(game).read(it["record"]).saved
        body, player = saved.character, saved.character.player
        own = body.name, body.level, body.exp, body.gold, body.hp, body.base_hp, body.base_moves
        names = "name", "level", "exp", "gold", "hp", "max_hp", "max_move"
        assert own == tuple(it[name] for name in names)
        assert (player.race.number + 1, player.class_.number + 1) == (it["race"], it["char_class"])
        assert (player.sysop, player.practices) == (it["god"], it["practices"])
        assert player.skills == {SKILLS[int(n)]: p for n, p in it["skills"].items() if n != "41"}
        assert library.room(body.room_key).number == it["room"]
        assert [library.obj(i.key).name for i in saved.items] == [i["name"] for i in it["items"]]
        assert password_matches(it["password"], player.password)


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        board.remove_game()
        yield board


def test_a_veteran_logs_in_shops_practises_and_fights(board, old):
    import_game(old, board.game)
    board.settings(round_seconds=0.2)
    gwen = board.pipes(1).log_in("Gwendolyne", "Quince")
    assert "Eel season" in gwen.text and "Eels lie in rows." in gwen.text
    gwen.do("buy lantern", "You buy Lantern")
    gwen.do("practice kick", "You now know kick")
    gwen.do("wield cleaver", "You wield Cleaver")
    gwen.do("kill eel", "Eel")
    gwen.until(lambda: board.show("Gwendolyne")["exp"] > 5, "experience")
    assert "Lantern" in board.items("Gwendolyne")


def test_hilda_of_1995_logs_in_shops_practises_and_fights(board, samples):
    board.run("import", samples / "1995-game", "--dir", "game")
    board.settings(round_seconds=0.2)
    assert board.items("Hilda") == ["Small Wooden Shield", "Short Sword", "Dagger"]
    hilda = board.pipes(1).log_in("Hilda", "stonegate\r")
    hilda.do("\r".join([*"neen", "buy torch"]), "You buy Torch for 5 gold")
    hilda.do("\r".join([*"swwwwsssss", "practice kick", "practice"]), "0 practices")
    hilda.do("\r".join([*"nnnnneen", "wield sword", "kill customer"]), "You wield Short Sword")
    hilda.until(lambda: board.show("Hilda")["exp"] > 1, "experience")


def test_neither_the_door_nor_local_leaves_a_trace_in_a_1995_game(board):
    old_game.write(board.game.root, old_game.files())
    before = contents(board.game.root)
    door = board.pipes(1)
    assert door.finish() == 1 and b"axefang import" in door.raw
    local = board.piped([*AXEFANG, "local"], cwd=board.game.root)
    assert local.finish() == 1 and b"axefang import" in local.raw
    for words in (["check"], ["who"], [board.config, "1", "--drop", "missing"]):
        shell = board.piped([*AXEFANG, *words], cwd=board.game.root)
        assert shell.finish() == 1 and b"axefang import" in shell.raw
    assert contents(board.game.root) == before
