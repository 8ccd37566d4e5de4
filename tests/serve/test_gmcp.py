"""GMCP, MSSP and CHARSET."""

import json
import time

import pytest

from axefang.door.negotiation import Negotiation
from tests.support.board import PASSWORD
from tests.support.clients import DO, DONT, IAC, KINDS, SB, SE, TTYPE, WILL, WONT, Client

CHARSET, MSSP, GMCP = 42, 70, 201


def sub(option, data):
    return bytes([IAC, SB, option]) + data + bytes([IAC, SE])


def hear(negotiation, *commands):
    for command in commands:
        negotiation.hear(command if isinstance(command, bytes) else bytes([IAC, *command]))
    return negotiation.take()


def received(client, name):
    start = sub(GMCP, f"{name} ".encode())[:-2]
    return [json.loads(it[len(start) : -2]) for it in client.commands if it.startswith(start)]


@pytest.mark.parametrize(
    ("types", "offered"),
    [
        (["syncterm"], []),
        (["ANSI-BBS"], []),
        (["xterm"], []),
        (["crawler", "crawler"], [MSSP]),
        (["MUDLET", "ANSI", "MTTS 2349"], [CHARSET, MSSP, GMCP]),
        (["newclient", "xterm", "MTTS 5"], [CHARSET, MSSP, GMCP]),
    ],
)
def test_only_a_mud_client_is_offered_its_options_and_only_once(types, offered):
    names = [sub(TTYPE, b"\0" + name.encode()) for name in types]
    sent = hear(Negotiation(), (WILL, TTYPE), *names).replace(sub(TTYPE, b"\1"), b"")
    assert sorted(sent[2::3]) == offered and set(sent[1::3]) <= {WILL}


def test_a_crawler_is_told_once():
    negotiation = Negotiation(lambda: b"\1NAME\2x")
    assert hear(negotiation, (WONT, TTYPE)) == bytes([IAC, WILL, MSSP])
    assert hear(negotiation, (DO, MSSP)) == sub(MSSP, b"\1NAME\2x")
    assert b"NAME" not in hear(negotiation, (DONT, MSSP), (DO, MSSP))


@pytest.mark.parametrize(
    ("answer", "reply", "charset"),
    [
        (b"\2utf-8", None, "utf-8"),
        (b"\2CP437", None, "cp437"),
        (b"\2KOI8-R", None, None),
        (b"\3", None, None),
        (b"\1 ISO-8859-1 UTF-8", b"\2UTF-8", "utf-8"),
        (b"\1", b"\3", None),
    ],
)
def test_a_charset_is_agreed_or_not(answer, reply, charset):
    negotiation = Negotiation()
    assert hear(negotiation, (DO, CHARSET)).endswith(sub(CHARSET, b"\1;UTF-8;CP437"))
    assert hear(negotiation, sub(CHARSET, answer)) == (sub(CHARSET, reply) if reply else b"")
    assert negotiation.charset == charset


def test_modules_are_followed_in_any_case_and_nonsense_changes_nothing():
    negotiation = Negotiation()
    hear(negotiation, (DO, GMCP), sub(GMCP, b'core.supports.set ["CHAR 1", "Roo 1"]'))
    for nonsense in (b"", b"[", b"[1]", b'{"a":1}', b'["\x80"]', b"[" * 900):
        assert not hear(negotiation, sub(GMCP, b"Core.Supports.Set " + nonsense), sub(GMCP, b""))
    for name in ("Room.Info", "Char.Vitals", "Char.Vitals"):
        negotiation.send_gmcp(name, {"a": 1})
    assert negotiation.take() == sub(GMCP, b'Char.Vitals {"a":1}')
    late = hear(negotiation, sub(GMCP, b'Core.Supports.Add ["Room 1"]'))
    assert late == sub(GMCP, b'Room.Info {"a":1}')
    hear(negotiation, sub(GMCP, b'Core.Supports.Remove ["Char"]'))
    negotiation.send_gmcp("Char.Vitals", {"a": 2})
    assert hear(negotiation, sub(GMCP, b"Core.Ping")) == sub(GMCP, b"Core.Ping")


def test_mudlet_gets_gauges_rooms_and_chat(board, serve):
    board.settings(round_seconds=30)
    board.add("Ann", level=2)
    board.pin_mob(60_000)
    kind = KINDS["mudlet"]
    ann = board.watch(Client(serve(), kind["types"], kind["allows"] | {GMCP}))
    ann.expect("Name:")
    ann.send(sub(GMCP, b'Core.Supports.Set ["Char 1", "Char.Items 1", "Room 1"]'))
    ann.log_in("Ann").do("say unasked", "You say")
    reserving, vitals = received(ann, "Char.Vitals")[:2]
    assert reserving == vitals | {"enemypct": 0} and "enemypct" not in vitals
    assert vitals.keys() >= {"hp", "maxhp", "mana", "maxmana", "mv", "maxmv"}
    assert received(ann, "Char.Status")[0].items() >= {("name", "Ann"), ("level", 2)}
    room = received(ann, "Room.Info")[0]
    assert room["name"] in ann.lines  # alone on its row, for the mapper
    ann.send(sub(GMCP, b'Core.Supports.Add ["Comm 1", "Comm.Channel 1"]'))
    ann.do('shout "é" <255,0,0>', "You shout")
    assert received(ann, "Comm.Channel.Text") == [
        {"channel": "shout", "text": "You shout, '\"é\" <\u200b255,0,0>'"}
    ]
    for way in ("north", "south"):
        ann.do(way, "Exits:")
    assert [it["num"] for it in received(ann, "Room.Info")[-2:]] == [
        room["exits"]["n"],
        room["num"],
    ]
    ann.do("display map on", "< HP")
    ann.do("look", "Exits:")
    assert any(row.startswith(room["name"] + " ") for row in ann.lines)
    ann.send("kill pell\r")
    ann.until(lambda: received(ann, "Char.Vitals")[-1].get("enemypct", 0) > 0)


def test_mssp_counts_a_boards_callers_and_a_late_charset_is_used(board, serve):
    board.add("Ann")
    board.add("Bob")
    board.pipes(1).log_in("Bob")
    before, server = int(time.time()), serve()
    crawler = server.telnet(bytes([IAC, DO, MSSP]))
    crawler.until(lambda: b"\1PLAYERS\x021\1" in crawler.raw)
    crawler.hang_up()
    ann = board.watch(Client(server, ["mushclient"], {CHARSET}, ignores={MSSP}))
    ann.expect("Name:")
    ann.send(bytes([IAC, DO, MSSP]) + sub(CHARSET, b"\2UTF-8"))
    ann.do(f"Ann\r{PASSWORD}\rsay héllo", "You say, 'héllo'")
    (status,) = (it[4:-2].decode() for it in ann.commands if it[1:3] == bytes([SB, MSSP]))
    facts = dict(pair.split("\2") for pair in status.split("\1"))
    assert facts["NAME"] == "Axe & Fang" and before <= int(facts["UPTIME"]) <= time.time()
