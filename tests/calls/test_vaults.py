"""Wanderer from inside the world."""

import tomllib

import pytest

from axefang.game import vaults
from axefang.game.core.placement import place
from axefang.game.model.room import Room, realm
from axefang.game.players.login import leave
from axefang.game.post import news
from axefang.share.lifecycle import opened
from axefang.wanderer.screen import stock_folder

WAY_OUT = tomllib.loads((stock_folder() / "solutions.toml").read_text())["1"].replace(".", " ")


def shown(terminal):
    return " ".join(" ".join(terminal.screen.display).split())


def sees(terminal, words):
    terminal.until(lambda: words in shown(terminal), repr(words))


def go_in(board, name, node=1):
    terminal = board.pipes(node).log_in(name)
    with opened(board.game) as hub, hub.transaction():
        place(realm().player(name.casefold()), Room.at(hub.library.landmarks.vaults))
    terminal.send("wander 1\r")
    sees(terminal, "Screen 1")
    return terminal


def figures(board, name):
    sheet = board.show(name)
    return sheet["gold"], sheet["exp"]


@pytest.mark.parametrize("killed_after", ["", "You receive"])
def test_an_escape_pays_once_across_a_kill(board, killed_after):
    board.add("Ann", level=2)
    gold, exp = figures(board, "Ann")
    paid = gold + vaults.gold_in(1), exp + 41  # a third of what the hardest pays
    ann = go_in(board, "Ann")
    ann.send(WAY_OUT)
    sees(ann, killed_after)
    ann.kill()
    assert figures(board, "Ann") in ([paid] if killed_after else [paid, (gold, exp)])

    ann = go_in(board, "Ann")
    ann.send(WAY_OUT + "q")
    sees(ann, "You climb out")
    ann.quit()
    assert figures(board, "Ann") == paid
    with opened(board.game) as hub, hub.reading():
        assert sum("vault 1" in entry.text for entry in news.book().entries) == 1


def test_a_wanderer_is_out_of_reach_hears_tells_and_can_be_taken_over(board):
    board.add("Ann")
    board.add("Bob")
    board.door32(2, alias="Other")
    bob, ann = board.pipes(2), go_in(board, "Ann")
    ann.send("~")
    sees(ann, "Screen 2 opens once")
    with opened(board.game) as hub, hub.reading():
        assert Room.at(hub.library.landmarks.vaults).people == []
    bob.log_in("Bob").send("tell ann mind the boulder\r")
    sees(ann, "mind the boulder")
    assert "Screen 1" in ann.screen.display[0]

    again = board.pipes(3).log_in("Ann")
    assert ann.finish() == 0
    left = shown(ann)
    assert "mind the boulder" in left and "taken up on another line" in left
    again.do("wander 2", "Only vault 1 is open")

    again.send("wander\r")
    sees(again, "Screen 1")
    with opened(board.game) as hub, hub.transaction():
        leave(realm().player("ann"))  # as a ban does
    assert again.finish() == 0
    assert "Traceback" not in board.log


def test_the_puzzle_is_laid_out_for_a_new_size_without_a_key(board):
    def resize(cols, rows):
        ann.screen.resize(rows, cols)
        ann.send(b"\xff\xfa\x1f" + bytes([0, cols, 0, rows]) + b"\xff\xf0")

    board.add("Ann")
    ann = board.socket(1).log_in("Ann")
    resize(44, 24)
    with opened(board.game) as hub, hub.transaction():
        place(realm().player("ann"), Room.at(hub.library.landmarks.vaults))
    ann.send("wander 1\r")
    sees(ann, "Screen 1")
    resize(80, 24)
    ann.until(lambda: any(row[44:].strip() for row in ann.screen.display), "a wider picture")


def test_a_screen_reader_is_told_of_a_move_into_a_wall(board):
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    ann.do("display reader", "reader")
    with opened(board.game) as hub, hub.transaction():
        place(realm().player("ann"), Room.at(hub.library.landmarks.vaults))
    ann.send("wander 1\r")
    sees(ann, "Screen 1")
    assert "Blocked" not in shown(ann)
    ann.send("k" * 16)
    sees(ann, "Blocked. Up rock")
