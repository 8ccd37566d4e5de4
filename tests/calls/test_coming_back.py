import json
from itertools import takewhile
from textwrap import wrap
from unittest.mock import Mock

import pytest

from axefang.door import Caller
from axefang.game.model.terms import Class, Race
from axefang.game.players.owners import Owner
from axefang.game.post import news
from axefang.node.login import log_in
from axefang.share.lifecycle import opened
from axefang.sysop.players import add_player
from axefang.term.dialog import Ask, Display, Say
from axefang.text import plain
from tests.support.board import PASSWORD


def call(board, alias="Wren", number=7, **options):
    lines = (0, -1, 38400, "Test", number, "Real Name", alias, 10, 60, 1, 1)
    board.drop(1, "".join(f"{line}\n" for line in lines))
    terminal = board.piped(board.command(1), **options)
    terminal.expect("Name:")
    return terminal


def play(terminal, *lines):
    """Type everything ahead, and return all that was sent back."""
    terminal.send("".join(f"{line}\r" for line in (*lines, "quit")))
    assert terminal.finish() == 0, terminal.text
    return terminal.raw.decode("cp437")


def test_a_pick_needs_no_password_and_a_typed_name_does(board):
    call(board).create("Ann").quit()
    again = call(board, "WREN")
    assert "1 Ann, warrior 1" in again.text
    shown = play(again, "1")
    assert "Exits" in shown and "Password:" not in shown
    shown = play(call(board), "Ann", PASSWORD)
    assert "Exits" in shown and PASSWORD not in shown
    assert "Ann" not in call(board, number=8).text


def test_one_key_picks_unless_an_old_name_starts_with_it(board):
    call(board).create("Ann").quit()
    again = call(board)
    again.send("1")
    again.expect("Exits")
    again.quit()
    with opened(board.game) as hub, hub.transaction():
        saved = hub.roster.load(hub.roster.find("Ann")).saved
        saved.character.name, saved.character.player.owner = "1Eye", ""
        saved.character.player.number = hub.roster.next_number()
        hub.roster.store(saved)
    assert "Password:" in play(call(board), "1Eye", PASSWORD)


def test_a_character_is_adopted_but_gods_and_a_setting_still_ask(board):
    board.add("Ann")
    board.add("Odrin", level=25)
    play(call(board), "Ann", PASSWORD)
    play(call(board), "Odrin", PASSWORD)
    again = call(board)
    assert again.text.index("9 Odrin, god*") < again.text.index("1 Ann")
    assert "Password:" not in play(again, "1")
    board.game.data.joinpath("WORLD.SAV").unlink()
    assert "Password:" in play(call(board), "9", PASSWORD)
    board.settings(passwords="always")
    assert "Password:" in play(call(board), "1", PASSWORD)


@pytest.mark.parametrize(("columns", "listed"), [(80, 6), (40, 3)])
def test_the_title_and_a_full_list_fit_24_rows(board, columns, listed):
    with opened(board.game) as hub:
        for letter in "abcdefg":
            name = add_player(hub, letter * 16, Race.HUMAN, Class.NECROMANCER, 24, PASSWORD)
            with hub.transaction():
                saved = hub.roster.load(hub.roster.find(name)).saved
                Owner.of("Wren", "7").adopt(saved.character)
                hub.roster.store(saved)
        visit = Mock(hub=hub, board="Test Board", caller=Caller("Wren", "7", format="door32"))
        visit.call.display = Display(cols=columns)
        steps = takewhile(lambda step: not isinstance(step, Ask), log_in(visit))
        rows = [
            row
            for step in steps
            for row in (
                wrap(plain(step.words), columns - 1)
                if isinstance(step, Say)
                else step.art.splitlines()
            )
        ]
    assert str(rows).count("necromancer 24") == listed and len(rows) < 24


def test_reader_mode_is_offered_first_and_remembered(board):
    first = call(board)
    assert "type: reader" in first.text
    play(first, "reader", "Ann", "", "", "", PASSWORD, PASSWORD)
    shown = play(call(board), "1")
    assert "Exits" in shown and "\x1b" not in shown.partition("Name:")[2]
    assert not set("─█▄▀") & set(shown)


def test_mail_waits_for_its_character_and_not_for_a_namesake(board):
    board.add("Ann")
    board.add("Bob")
    play(call(board), "Bob", PASSWORD)
    letter = ["mail bob", "Noon.", "Bring rope; drop all", "", "y"]
    play(call(board), "Ann", PASSWORD, *letter, "post For hire; cheap")
    shown = play(call(board), "Bob", PASSWORD, "mail 1", "mail reply 1 Gladly", "board 1")
    assert (
        shown.index("1 letter from Ann") < shown.index("1 notice from Ann") < shown.index("Exits")
    )
    assert "Bring rope; drop all" in shown and "For hire; cheap" in shown
    board.run("players", "delete", "Bob", "--yes")
    board.add("Bob")
    assert "no letters" in play(call(board), "Bob", PASSWORD, "mail")
    assert "is no more" in play(call(board), "Ann", PASSWORD, "mail reply 1 Good")


@pytest.mark.parametrize("ending", [".", "/S", "@"])
def test_a_letter_ends_as_it_does_in_other_editors(board, ending):
    board.add("Ann")
    board.add("Bob")
    assert "is in the post" in play(call(board), "Ann", PASSWORD, "mail bob", "Noon.", ending, "y")


def test_bulletins_list_each_character_once_and_carry_no_codes(board):
    for name, level in (("Ann", 3), ("Bob", 9), ("Odrin", 25)):
        board.add(name, level)
    with opened(board.game) as hub, hub.transaction():
        news.record("Café |04red @HANGUP@ \x1b[2J\x01r")
    assert "Hall of Fame" in play(call(board), "Ann", PASSWORD, "fame")
    folder = board.game.root / "BULLETINS"
    scores = (folder / "SCORES.ASC").read_text()
    assert scores.count("Ann") == 1 and scores.index("Bob") < scores.index("Ann")
    assert "Gods: Odrin" in scores and board.run("scores").stdout.startswith(scores)
    for name in ("NEWS.ASC", "NEWS.ANS"):
        assert b"Cafe /04red *HANGUP* [2Jr" in (folder / name).read_bytes()
    written = (folder / "SCORES.ANS").stat().st_mtime_ns
    play(call(board), "1")
    assert (folder / "SCORES.ANS").stat().st_mtime_ns == written
    board.game.data.joinpath("WORLD.SAV").unlink()
    mortals = json.loads(board.run("scores", "--json").stdout)["mortals"]
    assert mortals[0] == {"name": "Bob", "level": 9, "class": "warrior", "exp": 220_000}
    assert "|04red" in json.loads(board.run("scores", "--news", "--json").stdout)[0]["text"]


def test_a_bulletin_that_cannot_be_written_holds_nothing_up(board):
    board.settings(bulletins="MOTD/below a file")
    call(board).create("Ann").quit()
    assert board.game.data.joinpath("WORLD.SAV").exists()
    assert board.show("Ann")["level"] == 1 and "bulletins" in board.log
