import os
import signal
from contextlib import suppress

import pytest

from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from axefang.sysop.serve.server import MOST_ARRIVALS
from tests.support.board import AXEFANG, PASSWORD, PATIENCE, eventually
from tests.support.systems import WINDOWS, posix_only

XTERM = b"\xff\xfb\x18\xff\xfa\x18\0xterm\xff\xf0"


def window(cols, rows):
    return b"\xff\xfa\x1f\0%c\0%c\xff\xf0" % (cols, rows)


def let_go(terminal, words):
    terminal.expect(words)
    terminal.read_last_words()
    eventually(lambda: not terminal.pump())


def test_it_makes_a_game_on_loopback_and_a_silent_client_may_type_ahead(board, serve):
    board.remove_game()
    server = serve()
    assert [line.split(":")[0] for line in server.banner] == [
        "Telnet on 127.0.0.1",
        "RLogin on 127.0.0.1",
    ]
    ann = server.telnet(f"Ann\r\r\r\r{PASSWORD}\r{PASSWORD}\r".encode()).ready()
    assert "█".encode("cp437") in ann.raw
    ann.send("quit\r")
    let_go(ann, "Farewell!")


def test_callers_play_beside_a_bbs_and_play_on_when_the_server_is_killed(board, serve):
    board.add("Ann"), board.add("Bob")
    server, bob = serve(), board.pipes(255).log_in("Bob")
    ann = server.telnet(XTERM + window(100, 30), size=(100, 30)).show_as("utf-8").log_in("Ann")
    assert "█".encode() in ann.raw
    assert server.nodes == {"Bob": 255, "Ann": 254}
    server.close()
    ann.send(window(40, 30))
    bob.do("say " + "ten letters " * 5, "You say")
    ann.expect("Bob says")
    ann.do("say " + "abcde " * 10 + "end", "end'")
    bob.expect("Ann says, 'abcde")
    assert len(next(line for line in ann.lines if "You say" in line)) <= 40


def test_boards_vouch_for_their_own_callers_and_nobody_becomes_god(board, serve):
    server = serve(first_god="anyone", boards=["OAK:acorn", "ELM:bark"], serve_per_address=1)
    ssh = (board.piped if WINDOWS else board.on_pty)(
        [*AXEFANG, "serve", "--stdio", "--dir", board.game.root],
        env=os.environ | {"TERM": "ansi", "SSH_CONNECTION": "192.0.2.7 50000 192.0.2.1 22"},
    )
    oak, plain = server.rlogin("acorn", "[OAK]The Sysop"), server.telnet()
    callers = {"Ann": oak, "Bob": plain, "Cid": ssh}
    for name, caller in callers.items():
        caller.create(name)
    assert [board.show(name)["level"] for name in callers] == [1, 1, 1]
    with opened(board.game) as hub, hub.reading():
        owners = [realm().player(name).player.owner for name in callers]
    assert owners == ["the sysop@OAK", "", ""]
    elm = server.rlogin("bark", "The Sysop")
    again = server.rlogin("acorn", "The Sysop", b"\xff\xffss\0\x18\0\x50abcd1\r").ready()
    assert again.raw.startswith(b"\0")
    elm.expect("Name:")
    assert "Ann" not in elm.text
    let_go(server.rlogin("mistletoe", "[OAK]The Sysop"), "does not know your board")
    assert "takes a call from 192.0.2.7 (ssh)" in board.log
    assert [board.show(name)["address"] for name in callers] == [None, "127.0.0.1", "192.0.2.7"]
    assert not any(secret in board.log for secret in ("acorn", "mistletoe"))


def test_each_limit_gives_a_polite_refusal_and_a_freed_line_is_used_again(board, serve):
    server = serve(serve_per_address=1, serve_nodes=2)
    first = server.telnet()
    first.expect("Name:")
    let_go(server.telnet(), "your address has too many calls")
    board.settings(serve_nodes=1)
    let_go(server.telnet(), "every line is busy")
    board.settings(serve_nodes=1, login_minutes=0.005)
    first.hang_up()

    def answered():
        caller = server.telnet()
        eventually(lambda: not caller.pump())
        return "busy" not in caller.text and caller.text

    assert "the time for logging in is up" in eventually(answered)


def test_clients_that_stall_or_flood_hold_up_nobody(board, serve):
    server = serve(boards=["OAK:acorn"], serve_nodes=1)
    stalled = [server.call(server.rlogin_port, b"\0ac") for _ in range(MOST_ARRIVALS + 1)]
    eventually(lambda: not stalled[0].pump())
    assert stalled[0].raw == b""  # let go to make room, not refused after its ten seconds
    flood = server.call(server.rlogin_port)
    with suppress(OSError):
        flood.send(b"\0" + b"x" * 100_000)
    flood.expect("only RLogin")
    server.rlogin("acorn", "Al").expect("Name:")


@posix_only("Ctrl-C without a console")
def test_stopping_warns_the_players_and_is_a_safe_exit_from_a_fight(board, serve):
    board.add("Ann"), board.add("Bob")
    mob, server = board.pin_mob(hp=5000), serve(round_seconds=30)
    waiting, bob, ann = server.telnet(), board.pipes(1), server.telnet()
    bob.log_in("Bob"), ann.log_in("Ann"), waiting.expect("Name:")
    ann.send(f"kill {mob}\r")
    eventually(lambda: is_fighting(board, "Ann"))
    bob.do("say go on", "You say")
    server.signal(signal.SIGINT)
    let_go(waiting, "The game is closed")
    ann.expect("The game closes in 5 seconds")
    ann.do("say bye", "You say")
    let_go(ann, "The game is closed")
    assert server.process.wait(PATIENCE) == 0
    bob.expect("Ann leaves the world")
    assert "flee" not in bob.text.partition("go on")[2]
    assert server.nodes == {"Bob": 1}


def is_fighting(board, name):
    with opened(board.game) as hub, hub.reading():
        return realm().player(name).foe is not None


@posix_only("SIGTERM")
def test_sigterm_stops_it_too(serve):
    server = serve()
    os.kill(server.process.pid, signal.SIGTERM)
    assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--stdio", "--telnet", "0"], "goes without"), (["--rlogin", "0"], "boards: Write entry 1")],
)
def test_a_mistake_is_explained_before_any_call(board, flags, words):
    board.settings(boards=["no tag"])
    done = board.run("serve", "--dir", board.game.root, *flags, check=False)
    assert done.returncode and words in done.stderr
