"""`serve --ssh`, called by asyncssh's client, since OpenSSH's needs a pty."""

import asyncio
import subprocess

import asyncssh

from axefang.sysop.serve.host_key import host_key
from tests.support.board import AXEFANG, PASSWORD, PATIENCE, eventually


async def play(port, key, turns):
    options = {"known_hosts": ([key], [], []), "client_keys": None, "agent_path": None}
    async with asyncssh.connect("127.0.0.1", port, username="anyone", config=[], **options) as line:
        call = await line.create_process(term_type="xterm", term_size=(80, 24))
        for awaited, keys in turns:
            await asyncio.wait_for(call.stdout.readuntil(awaited), PATIENCE)
            call.stdin.write(keys)


def test_a_caller_plays_over_ssh_and_a_hang_up_saves(board):
    turns = [
        ("Name:", f"Ann\r{PASSWORD}\r"),
        ("Exits", "get dagger\r"),
        ("You take", "say héllo\r"),
        ("You say, 'héllo'", ""),
    ]
    command = [*AXEFANG, "serve", "--ssh", "0", "--dir", board.game.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rpartition(":")[2])
            asyncio.run(play(port, host_key(board.game).convert_to_public(), turns))
            eventually(lambda: "ends: HANG_UP" in board.log)
            assert "a dagger" in board.items("Ann")
        finally:
            server.kill()
