"""The views, through a real door process."""

import signal

import pytest

from tests.support.systems import posix_only


@pytest.fixture
def board(board):
    board.add("Ann")
    return board


@posix_only("SIGTERM")
def test_the_frame_fits_the_terminal_and_is_gone_after_a_signal(board):
    ann = board.piped(board.command(1), size=(132, 37)).log_in("Ann")
    assert len(ann.bar) == 131
    ann.send("\x1b[A")
    ann.expect("> north")
    ann.process.send_signal(signal.SIGTERM)
    assert ann.finish() == 0
    assert not ann.bar
    assert not "".join(ann.screen.display[ann.screen.cursor.y :]).strip()


def test_a_telnet_resize_is_followed_without_a_key(board):
    ann = board.socket(1).log_in("Ann")
    ann.send(b"\xff\xfa\x1f\x00\x28\x00\x14\xff\xf0")
    ann.until(lambda: len(ann.bar) == 39)


def test_choices_are_checked_and_kept(board):
    ann = board.pipes(1).log_in("Ann")
    ann.do("display size 5x5", "Give a size")
    ann.do("display brief maybe", "give on or off")
    ann.do("display classic", "view: classic")
    assert ann.ready().cursor_line.startswith("< HP") and not ann.bar
    ann.do("display plain", "view: plain")
    ann.quit()
    ann = board.pipes(1).log_in("Ann")
    ann.do("display", "COLSxROWS")
    in_play = ann.raw[ann.raw.index(b"< HP") :]
    assert in_play.isascii() and b"\x1b" not in in_play


def test_a_fight_round_costs_under_400_bytes(board):
    board.settings(round_seconds=0.3)
    foe = board.pin_mob(30_000)
    ann = board.pipes(1).log_in("Ann")
    ann.send(f"kill {foe}\r")
    ann.until(lambda: foe in ann.bar)
    start = len(ann.raw)

    def rounds():
        return ann.raw[start:].split(b"\x1b[J")  # each begins by erasing the fixed rows

    ann.until(lambda: len(rounds()) > 6)
    assert max(map(len, rounds())) < 400
