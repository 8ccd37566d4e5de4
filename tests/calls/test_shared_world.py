"""Several real nodes in one world."""

import json
import signal

import pytest

from axefang.share.lifecycle import opened
from tests.support.board import AXEFANG, PASSWORD
from tests.support.systems import posix_only


@pytest.fixture
def pair(board):
    board.settings(round_seconds=0.3)
    board.add("Ann", level=3), board.add("Bob", level=3)
    ann, bob = board.pty(1), board.socket(2)
    return ann.log_in("Ann"), bob.log_in("Bob")


def hand_over_the_dagger(ann, bob):
    ann.do("get dagger", "You take a dagger.")
    ann.do("give dagger bob", "You give a dagger to Bob.")
    bob.expect("Ann gives a dagger to you.")


def test_two_callers_meet_talk_trade_and_survive_a_kill(board, pair):
    ann, bob = pair
    ann.expect("Bob steps into the world.")
    bob.do("look", "Ann is standing here.")
    ann.do("say well met", "You say, 'well met'")
    bob.expect("Ann says, 'well met'")
    hand_over_the_dagger(ann, bob)
    owned = board.items("Bob")

    bob.kill()
    ann.expect("Bob leaves the world.")
    ann.do("who", "1 player")
    bob = board.pipes(2).log_in("Bob")
    bob.do("inventory", "a dagger")
    assert board.items("Bob") == owned


def test_two_callers_fight_one_mob(board):
    board.settings(round_seconds=0.3)
    board.add("Ann", level=5), board.add("Bob", level=5)
    mob = board.pin_mob(hp=120)
    ann, bob = board.pipes(1).log_in("Ann"), board.pty(2).log_in("Bob")
    before = [board.show(name)["exp"] for name in ("Ann", "Bob")]
    ann.send(f"kill {mob}\r"), bob.send(f"kill {mob}\r")
    ann.expect("is dead!"), bob.expect("is dead!")
    assert all(
        board.show(name)["exp"] > exp for name, exp in zip(("Ann", "Bob"), before, strict=True)
    )


def test_a_half_typed_line_is_redrawn_after_what_happens(pair):
    ann, bob = pair
    ann.send("say half a")
    ann.expect("say half a")
    bob.do("say boo", "You say")
    ann.expect("Bob says, 'boo'")
    ann.until(lambda: ann.cursor_line.endswith("> say half a"))
    ann.do(" line", "You say, 'half a line'")


def test_a_second_node_1_is_refused(board, pair):
    second = board.pipes(1)
    assert second.finish() == 1
    assert second.text.count("Node 1 is already in use") == 1
    pair[0].do("say still here", "You say")


def test_a_killed_nodes_number_serves_the_next_caller_at_once(board):
    board.add("Ann")
    with opened(board.game):  # keeps the world awake, with nobody to notice the death
        board.pipes(1).log_in("Ann").kill()
        board.pipes(1).log_in("Ann").do("say back", "You say")


def test_the_world_sleeps_and_keeps_what_was_dropped(board, pair):
    ann, bob = pair
    ann.do("get dagger", "You take")
    ann.do("north", "Exits")
    ann.do("drop dagger", "You drop")
    ann.quit()
    assert (board.game.data / "MULTI.DAT").exists()
    bob.quit()
    assert not list(board.game.data.glob("MULTI.DAT*"))
    board.pipes(3).log_in("Ann").do("get dagger", "You take a dagger.")


@pytest.mark.parametrize("saver", [0, 1, None])
def test_a_gift_exists_once_after_everything_is_killed(board, pair, saver):
    hand_over_the_dagger(*pair)
    if saver is not None:
        pair[saver].quit()
    for caller in pair:
        caller.kill()
    assert (board.items("Ann").count("a dagger"), board.items("Bob").count("a dagger")) == (0, 1)
    assert not (board.game.data / "MULTI.DAT").exists()


def test_one_players_save_takes_the_other_along(board, pair):
    hand_over_the_dagger(*pair)
    pair[0].quit()
    pair[1].kill()
    (board.game.data / "MULTI.DAT").unlink()
    assert board.items("Bob").count("a dagger") == 1


def test_logging_in_over_a_live_link_leaves_one_body_on_the_new_link(board, pair):
    ann, bob = pair
    ann.do("get dagger", "You take")
    again = board.pipes(3).log_in("ANN")
    ann.expect("taken up on another line")
    assert ann.finish() == 0
    again.do("give dagger ann", "You already have it.")
    bob.do("who", "2 players")


@posix_only("SIGSTOP")
def test_a_stopped_node_cannot_play_a_character_that_has_moved_on(board, pair):
    ann = pair[0]
    ann.do("get dagger", "You take")
    ann.process.send_signal(signal.SIGSTOP)
    ann.send("drop dagger\r")
    again = board.pipes(3).log_in("Ann")
    ann.process.send_signal(signal.SIGCONT)
    ann.finish()
    again.do("inventory", "a dagger")


def test_fights_go_on_when_the_node_that_ran_them_dies(board):
    board.settings(round_seconds=0.3)
    board.add("Ann"), board.add("Bob", level=10)
    mob = board.pin_mob(hp=100)
    runner = board.pipes(1).log_in("Ann")
    bob = board.pipes(2).log_in("Bob")
    bob.do(f"kill {mob}", "a pell")
    runner.kill()
    bob.expect("is dead!")


def test_two_callers_cannot_take_one_new_name(board):
    slow, quick = board.pipes(1), board.pipes(2)
    slow.do(f"Ann\r\r\r\r{PASSWORD}", "Password again:")
    quick.create("Ann")
    slow.do(PASSWORD, "Someone has just taken the name Ann")
    quick.do("who", "1 player")


def test_a_caller_held_at_the_password_gets_the_character_as_it_is_by_then(board):
    board.add("Ann")
    held = board.pipes(1)
    held.do("Ann", "Password:")
    other = board.pipes(2).log_in("Ann")
    other.do("get dagger", "You take")
    other.quit()
    held.do(f"{PASSWORD}\rinventory", "a dagger")


def test_eight_nodes_race_to_make_the_game_and_all_play(board):
    board.remove_game()
    callers = {f"Racer{letter}": board.pipes(node) for node, letter in enumerate("abcdefgh")}
    for name, caller in callers.items():
        caller.send(f"{name}\r\r\r\r{PASSWORD}\r{PASSWORD}\rsay made it\r")
    for caller in callers.values():
        caller.expect("You say, 'made it'")
    caller.do("who", "8 players")


def test_a_huge_paste_is_bounded_and_others_play_on(board, pair):
    ann, bob = pair
    ann.send("score\r" * 5000)
    bob.do("say unbothered", "You say")
    ann.hang_up()
    ann.process.wait(20)
    assert ann.raw.count(b"Hit points") < 500


@posix_only("way to delete an open file")
def test_nodes_save_and_leave_when_the_live_world_is_deleted(board, pair):
    hand_over_the_dagger(*pair)
    (board.game.data / "MULTI.DAT").unlink()
    for caller in pair:
        caller.expect("has been deleted")
        caller.finish()
    assert "a dagger" in board.items("Bob")


@pytest.mark.parametrize("name", ["WORLD.SAV", "MULTI.DAT"])
def test_a_garbled_world_is_built_afresh(board, name):
    board.add("Ann")
    (board.game.data / name).write_bytes(b"rubbish" * 999)
    board.pipes(1).log_in("Ann").do("get dagger", "You take")


def test_players_can_be_added_and_shown_while_nodes_run(board, pair):
    options = ["--race", "Half Elf", "--class", "thief", "--level", 7, "--password-stdin"]
    board.run("players", "add", "Cy", *options, "--dir", "game", input=PASSWORD + "\n")
    cy, ann = (
        json.loads(board.run("players", "show", name, "--json", "--dir", "game").stdout)
        for name in ("cy", "Ann")
    )
    assert (cy["level"], cy["gold"] > 0, ann["node"]) == (7, True, 1)
    assert all(item["name"] for item in cy["items"])
    board.pipes(3).log_in("Cy").do("who", "3 players")


def test_local_play_counts_down_from_255(board):
    board.add("Ann"), board.add("Bob")
    local = [*AXEFANG, "local", "--dir", str(board.game.root)]
    for name in ("Ann", "Bob"):
        board.piped(local).log_in(name)
    assert [board.show(name)["node"] for name in ("Ann", "Bob")] == [255, 254]
