"""The server and real nodes, with no browser."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest
from websockets import ConnectionClosed, InvalidStatus

from axefang.files.game_dir import stock_data
from tests.support.board import PASSWORD, eventually
from tests.support.web import Site


def closing_code(caller):
    with pytest.raises(ConnectionClosed) as closed:
        caller.until("nothing")
    return closed.value.rcvd.code


def is_paused(player):
    return player.live.paused_at is not None


def test_a_visitor_gets_a_light_page_and_the_scores_and_nothing_else(board, site):
    board.add("Ann")
    status, headers, page = site.get("/?from=a-friend")
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    files = [site.get(f"/{name}") for name in re.findall(r'(?:src|href)="(.*?)"', page.decode())]
    assert {status for status, *_ in files} == {200}
    assert sum(path.stat().st_size for path in (stock_data() / "web").iterdir()) < 150_000
    assert [site.get(path)[0] for path in ("/../axefang.toml", "/facts.d.ts")] == [404, 404]
    site.call().log_in("Ann")
    lobby = site.get("/lobby.json")[2]
    assert json.loads(lobby)["playing"] == 1 and b"Ann" in lobby and b"Square" not in lobby
    for origin in ("http://other.example", None):
        with pytest.raises(InvalidStatus, match="403"):
            site.socket(origin=origin)
    assert "Refused a page from 'http://other.example'" in board.log


def test_limits_bans_and_the_log_go_by_the_forwarded_address(board, site):
    board.settings(web_proxies=["127.0.0.1"], serve_per_address=1)
    board.run("bans", "add", "192.0.2.9", "--dir", "game")

    def call(address):
        return site.call(additional_headers={"X-Forwarded-For": address})

    first = call("192.0.2.1")
    first.until("ask", "Name")
    assert "too many calls" in call("192.0.2.1").until("refused")["words"]
    assert "from 192.0.2.1 (web)" in board.log
    banned = call("192.0.2.9")
    assert closing_code(banned) == 4000
    assert "ask" not in dict(banned.heard) and "text" in dict(banned.heard)
    first.send(bye=True)
    eventually(lambda: "HANG_UP" in board.log)


def test_what_no_page_would_send_closes_the_connection(site):
    for message, code in [("look", 1008), ('{"cols": 0}', 1008), ("x" * 20_000, 1009)]:
        (socket := site.socket()).send(message)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
        assert closed.value.rcvd.code == code
    flood = site.call()
    with pytest.raises(ConnectionClosed):
        for _ in range(2000):
            flood.send(key="x")
        flood.until("nothing")
    assert "floods the line" in site.board.log


def test_a_call_resumes_with_what_it_missed_and_its_character_waits_in_safety(board, site):
    board.add("Ann")
    board.add("Bob")
    board.pin_mob(60_000)
    ann, bob = site.call().log_in("Ann"), site.call().log_in("Bob")
    ann.do("kill pell", "status", "pell")
    ann.lose_signal()
    eventually(lambda: site.peek("Ann", is_paused))
    assert site.peek("Ann", lambda it: (it.foe, "line dropped" in it.live.marks)) == (None, False)
    bob.do("tell ann still there?", words="You tell")
    back = site.call(resuming=ann)
    back.until("text", "still there?")
    back.do("say yes", words="You say")
    assert not site.peek("Ann", is_paused)
    assert "kill pell" not in json.dumps([each for each in back.heard if each[0] == "echo"])
    assert PASSWORD not in json.dumps(ann.heard)
    site.call(resuming=back).until("ask", "command")
    assert closing_code(back) == 4001
    back.token = "another"
    assert "has ended" in site.call(resuming=back).until("refused")["words"]


def test_a_duel_stands_still_while_a_phone_is_asleep(board, site):
    board.settings(round_seconds=0.2)
    board.add("Ann", level=10)
    board.add("Bob", level=10)
    ann = site.call().log_in("Ann")
    ann.do("duel bob", "ask", "Ready")
    ann.do("y", "status", "Bob")
    assert ann.until("ask", "brace")["hotkeys"]["2"] == "sidestep"
    ann.send(asleep=True)
    with pytest.raises(TimeoutError):  # Five rounds pass in silence, before any could end it.
        while True:
            assert "rating" not in ann.socket.recv(1)
            ann.seen += 1
    back = site.call(resuming=ann)
    back.until("ask", "thrust")
    back.do("thrust", "echo")
    back.do("yield", words="You lost to Bob")
    assert "means nothing" not in json.dumps(back.heard)


def test_a_killed_server_costs_its_callers_no_blows(board, site):
    board.settings(round_seconds=30)
    board.add("Ann", level=10)
    board.pin_mob(60_000)
    (ann := site.call().log_in("Ann")).do("get dagger", words="You take")
    ann.do("kill pell", "status", "pell")
    room = site.peek("Ann", lambda it: it.room_key)
    site.process.kill()
    eventually(lambda: "ends: HANG_UP" in board.log)
    assert board.show("Ann")["room"] == room  # A dropped line would have fled.
    assert "a dagger" in board.items("Ann")


@pytest.mark.skipif(sys.platform == "win32", reason="its browser is a shell script")
def test_open_gives_the_browser_the_page(board, tmp_path, monkeypatch):
    browser, asked = tmp_path / "browser", tmp_path / "asked"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{asked}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with closing(Site(board, "--open")) as site:
        assert eventually(lambda: asked.exists() and asked.read_text()) == f"{site.url}/\n"


def test_a_closed_game_says_so(board, site):
    board.run("close", "--in", "now", "--reason", "new disk", "--dir", "game")
    caller = site.call()
    caller.until("text", "new disk")
    assert closing_code(caller) == 4000


def test_a_node_imports_nothing_of_the_web():
    modules = "axefang.cli.play, axefang.cli.serve, axefang.node.play"
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "axefang.call.loop" in loaded
    unwanted = {"asyncio", "websockets", "axefang.term.page", "axefang.node.page"}
    assert not unwanted & {*loaded}
