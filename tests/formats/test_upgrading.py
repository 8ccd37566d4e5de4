"""A stock game that was played under 2.1.0, from that release's own backup.

Odda, its god, renamed the square and the beadle, dug a belfry with a bat in it, made a bell for
Marta, and wrote her a letter. Marta followed the guide. The launch scripts are left out.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from axefang.game.model.room import Room
from axefang.game.model.terms import Direction, Slot
from axefang.game.players.owners import Owner
from axefang.game.post.boards import boards
from axefang.game.post.mail import letters_of
from axefang.share.errors import TransientError
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from tests.support.board import PATIENCE, Board

BACKUP = Path(__file__).with_name("played-2.1.0.zip")
PASSWORD = "secret12"
NEW = "New since you last called"


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        board.remove_game()
        shutil.unpack_archive(BACKUP, board.game.root)
        yield board


def assert_whole(board):
    assert "No problems." in board.run("check").stdout
    with opened(board.game) as hub, hub.transaction():
        square = Room.at("tooth:square")
        assert square.name == "Odda's Square"
        belfry = Room.at(square.proto.exits[Direction.UP].to)
        assert belfry.name == "The Belfry"
        assert hub.library.mob("tooth:beadle").name == "the stern beadle"
        assert hub.library.mob("tooth:built-mob-360").name == "a belfry bat"
        loaded = hub.roster.load(hub.roster.find("Marta"))
        marta = loaded.saved.character
        assert (loaded.notices, marta.level, marta.gold) == ([], 6, 165)
        assert marta.player.aliases == {"kk": "kill slug"}
        assert marta.player.quests_done == {"tooth:slugs", "tooth:eggs"}
        gear = {hub.library.obj(each.key).name: each.slot for each in loaded.saved.items}
        assert (gear["a parish hatchet"], gear["a brass bell"]) == (Slot.WIELDED, None)
        assert [each.lines for each in letters_of(marta)] == [["The belfry is open."]]
        assert [each.lines for each in boards().seen_by(marta, "general")] == [["Mind the bat."]]
    assert "360" in (board.game.root / "ZONES" / "ZONE.MUD").read_text().rpartition("$")[0][-200:]


def has_new_stock(board):
    with opened(board.game) as hub, hub.reading():
        return hub.library.obj("tooth:pony") is not None


def is_reminded(board):
    board.door32(1)
    commands = ("status",), ("doctor", board.config, "1")
    return ["axefang upgrade" in board.run(*each).stdout for each in commands]


def test_it_opens_upgrades_and_restores_whole_with_the_gods_edits(board):
    assert_whole(board)
    assert not has_new_stock(board)
    assert all(is_reminded(board))
    report = board.run("upgrade").stdout
    assert not any(is_reminded(board)) and "restart it" in report
    assert "kept:\n  mob tooth:beadle\n  room tooth:square\n" in report
    assert_whole(board)
    assert has_new_stock(board)
    assert json.loads(board.run("settings", "god_powers", "--json").stdout)["value"] == "free"
    assert "axefang upgrade" in board.run("restore", BACKUP).stdout
    assert_whole(board)
    assert not has_new_stock(board)


def reads_whats_new(board, name):
    caller = board.pipes(1)
    caller.expect("Name:")
    caller.do(f"{name}\r{PASSWORD}", "Press Enter to play.")
    return caller


def test_its_players_are_told_what_is_new_until_they_have_read_it(board):
    marta = reads_whats_new(board, "Marta")
    assert NEW in "".join(marta.screen.display)
    assert "Marta" not in board.run("who").stdout
    marta.hang_up()
    marta.process.wait(PATIENCE)
    marta = reads_whats_new(board, "Marta")
    marta.do("", "Odda's Square")
    marta.ready().quit()
    marta = board.pipes(1).log_in("Marta", PASSWORD)
    assert NEW not in marta.text
    marta.quit()
    board.pipes(1).create("Nell").quit()
    assert NEW not in board.pipes(1).log_in("Nell").text


def test_an_enter_out_of_habit_after_a_number_does_not_dismiss_what_is_new(board):
    with opened(board.game) as hub, hub.transaction():
        saved = hub.roster.load(hub.roster.find("Marta")).saved
        Owner.of("Caller", "7").adopt(saved.character)
        hub.roster.store(saved)
    marta = board.pipes(1)
    marta.expect("Name:")
    marta.send("1\r")
    marta.until(lambda: marta.text.count("Press Enter to play.") == 2)
    assert NEW in "".join(marta.screen.display)
    marta.do("", "Odda's Square")


def test_a_node_of_another_release_is_named(board):
    with opened(board.game) as hub, seated(hub, 7):
        with hub.transaction():
            hub.database.remember("release", "2.1.0")
        with pytest.raises(TransientError, match=r"release 2\.1\.0 .* node 7 \(process "):
            opened(board.game).__enter__()
