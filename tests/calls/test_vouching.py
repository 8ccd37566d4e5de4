"""When the BBS's word is taken for who is calling."""

import pytest

from tests.support.board import PASSWORD


def call(board, node, alias="Bob", number=7, written_for=None):
    lines = (0, -1, 38400, "Test", number, "Real Name", alias, 10, 60, 1, written_for or node)
    board.drop(node, "".join(f"{line}\n" for line in lines))
    terminal = board.pipes(node)
    terminal.expect("Name:")
    return terminal


def pick(terminal):
    """Whether the first character on the list is let in with no password."""
    terminal.send("1")
    terminal.until(lambda: terminal.bar or "Password:" in terminal.text)
    return bool(terminal.bar)


@pytest.fixture
def board(board):
    call(board, 1).create("Bran").quit()
    return board


def test_another_nodes_drop_file_vouches_for_nobody_and_does_not_cost_the_owner(board):
    stranger, owner = call(board, 1, written_for=2), call(board, 2)
    assert not pick(stranger) and pick(owner)
    assert "drop file is for node 2, and this is node 1" in board.log


def test_a_character_made_in_doubt_is_nobodys_and_no_god(board):
    board.settings(first_god="anyone")
    call(board, 1, "The Sysop", written_for=2).create("Mallory").quit()
    assert board.show("Mallory")["level"] == 1
    assert "Mallory" not in call(board, 1, "The Sysop").text


def test_one_user_on_two_nodes_needs_passwords_on_both_even_after_one_leaves(board):
    first, second = call(board, 1), call(board, 2)
    assert not pick(second)
    second.hang_up()
    second.process.wait(40)
    assert not pick(first)
    first.send(f"{PASSWORD}\r")
    first.ready().quit()
    assert pick(call(board, 1))


def test_the_sysop_on_two_nodes_makes_no_god(board):
    call(board, 1, "The Sysop")
    call(board, 2, "The Sysop").create("Odin")
    assert board.show("Odin")["level"] == 1


def test_a_killed_node_casts_no_doubt(board):
    call(board, 1).kill()
    assert pick(call(board, 2))


def test_a_config_line_excuses_a_host_that_writes_one_number(board):
    board.config.write_text(board.config.read_text() + "NodeCheck = off\n")
    assert pick(call(board, 3, written_for=1))


def test_a_renamed_user_has_the_character_back_after_one_password(board):
    stranger = call(board, 1, "Eve", number=8)
    stranger.log_in("Bran").quit()
    renamed = call(board, 1, "Robert")
    assert "Bran" not in renamed.text
    renamed.log_in("Bran").quit()
    assert pick(call(board, 1, "Robert"))
    assert "Bran" not in call(board, 2, "Bob", number=9).text
