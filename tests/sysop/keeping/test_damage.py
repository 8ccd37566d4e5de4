"""What damage costs, seen through a real hub."""

import os
from contextlib import closing

import pytest
from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.framing import seal
from axefang.files.players import PC_FILE
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import MOBS, ROOMS
from axefang.game.model.room import Room, realm
from axefang.share.lifecycle import opened
from tests.support.board import Board

ADD = ("--race", "human", "--class", "warrior", "--password-stdin")


@pytest.fixture
def item_file(game):
    return game.players / "H/HILDA.0"


def make_newer(path):
    data = path.read_bytes()
    path.write_bytes(seal(data[:12] + b"\2\0" + data[14:16]) + data[20:])
    return path.read_bytes()


def errors(shell):
    problems = shell("check", "--json", status=1)["problems"]
    return "\n".join(f"{p['where']}: {p['message']}" for p in problems if p["severity"] == "error")


def test_a_corrupt_or_truncated_record_costs_only_itself(game, shell, play, spoil):
    whole = shell("check", "--json")
    spoil(game.mob_file, MOBS.fixed.offset(1) + 90)
    os.truncate(game.object_file, game.object_file.stat().st_size - 9)
    spoil(game.room_text, 25)
    with opened(game) as hub:
        play(hub)
    report = shell("check", "--json", status=1)
    assert [whole[kind] - report[kind] for kind in ("rooms", "mobs", "objects")] == [1, 1, 1]
    assert "MOB.MUD, mob 1: It is damaged" in errors(shell)


def test_a_damaged_record_is_kept_when_its_number_is_built_anew(game, spoil):
    mob = DiskLibrary(game).mobs.by_number(1)
    spoil(game.mob_file, MOBS.fixed.offset(1) + 90)
    damaged = game.mob_file.read_bytes()[MOBS.fixed.offset(1) : MOBS.fixed.offset(2)]
    with opened(game) as hub, hub.transaction():
        hub.workshop.save(replace(mob, name="a stand-in"))
    assert game.mob_file.with_name("MOB.MUD.1.damaged1").read_bytes() == damaged


def test_a_damaged_start_room_still_leads_into_town(game, shell, play, spoil):
    exits = DiskLibrary(game).room("tooth:square").exits
    spoil(game.room_file, ROOMS.fixed.offset(10) + 90)
    with opened(game) as hub:
        play(hub)
        with hub.reading():
            ways = realm().player("Hilda").room.exits.values()
            assert {each.to for each in ways} & {each.to for each in exits.values()}
            assert all(Room.at(each.to).proto.number >= 0 for each in ways)
    assert "leads to room 10, which is not there" in errors(shell)


def test_player_and_log_hear_of_a_damaged_item_file_whoever_finds_it(game, shell, item_file):
    items = shell("players", "show", "Hilda", "--json")["items"]
    item_file.write_bytes(b"junk")
    assert "item file is damaged" in errors(shell)
    assert shell("players", "show", "Hilda", "--json")["items"] == items != []
    shell("players", "give-item", "Hilda", "1")
    assert item_file.with_name("HILDA.0.damaged1").read_bytes() == b"junk"
    with closing(Board(game.root.parent)) as board:
        board.settings(daily_backups=1)
        call = board.pipes(1).log_in("Hilda")
        call.expect("Your item file was damaged")
        call.quit()
        assert "HILDA.0: is damaged" in board.log
    with opened(game) as hub, hub.transaction():
        assert hub.roster.load(hub.roster.find("Hilda")).notices == []
    assert len(list(game.root.glob("BACKUPS/daily-*.zip"))) == 1


def test_a_deleted_item_file_means_no_items(game, shell, play, item_file):
    item_file.unlink()
    with opened(game) as hub:
        assert play(hub) == []
    assert shell("players", "show", "Hilda", "--json")["items"] == []


@pytest.mark.parametrize("harm", ["spoilt", "cut off", "deleted"])
def test_a_character_outlives_its_record(game, shell, play, spoil, harm):
    before = shell("players", "show", "Hilda", "--json")
    if harm == "spoilt":
        spoil(game.pc_file, PC_FILE.offset(0) + 1)
    elif harm == "cut off":
        os.truncate(game.pc_file, PC_FILE.offset(0))
    else:
        game.pc_file.unlink()
    assert "Hilda's record is damaged" in errors(shell)
    assert shell("players", "show", "Hilda", "--json") == before
    with opened(game) as hub:
        play(hub)
        with hub.transaction():
            assert hub.roster.next_number() == 1
    assert shell("check", "--json")["problems"] == []
    assert game.pc_file.with_name("PC.MUD.0.damaged1").exists() == (harm == "spoilt")


def test_a_character_lost_for_good_keeps_its_name_until_it_is_deleted(game, shell, spoil):
    spoil(game.pc_file, PC_FILE.offset(0) + 1)
    (game.players / "H/HILDA.0.record").unlink()
    assert "already" in shell("players", "add", "Hilda", *ADD, input="sesame\n", status=1)
    assert "Restore" in shell("players", "show", "Hilda", status=1)
    shell("players", "delete", "Hilda", "--yes")
    assert shell("check", "--json")["problems"] == []


def test_a_newer_file_is_refused_untouched(game, shell, play, item_file):
    newer = make_newer(item_file)
    with opened(game) as hub, pytest.raises(FileError, match="Upgrade"):
        play(hub)
    assert item_file.read_bytes() == newer
    newer = make_newer(game.mob_file)
    assert "Upgrade" in errors(shell)
    assert game.mob_file.read_bytes() == newer


def test_a_save_that_its_file_refuses_waits_and_keeps_nobody_out(game, shell, play, item_file):
    with opened(game) as hub:
        play(hub)
        shell("players", "give-item", "Hilda", "1")
        newer = make_newer(item_file)
        shell("players", "give-item", "Hilda", "2")
        items = shell("players", "show", "Hilda", "--json")["items"]
    assert not (game.data / "MULTI.DAT").exists()
    assert item_file.read_bytes() == newer
    assert "item file has format 2" in errors(shell)
    item_file.unlink()
    with opened(game) as hub:
        play(hub)
    assert shell("players", "show", "Hilda", "--json")["items"] == items
    assert not list(game.players.glob("*.waiting*"))


def test_a_zone_file_with_a_bad_line_and_no_end_loads_the_rest(game, shell):
    game.zone_file.write_text("M 60000 10\nwhat\nO 1 10\n")
    (game.data / "WORLD.SAV").unlink()
    found = errors(shell)
    assert all(f"ZONE.MUD, line {line}: " in found for line in (1, 2, 3))
    assert "line 2" in (game.logs / "axefang.log").read_text()
    with opened(game) as hub, hub.reading():
        assert hub.library.loads()[0][0].objects[0].key == hub.library.objects.key_of(1)


def test_an_unreadable_area_is_reported_and_left_as_it_is(game, shell, play):
    game.area_file("tooth").write_text("[area\n")
    with opened(game) as hub:
        play(hub)
    assert "tooth.toml" in errors(shell)
    assert game.area_file("tooth").read_text() == "[area\n"
