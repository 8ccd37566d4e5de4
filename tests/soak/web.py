"""Kills of `axefang serve --web`, while callers who speak the page's protocol trade through it."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from websockets import ConnectionClosed
from websockets.sync.client import connect

from axefang.share.paths import DataDir
from axefang.sysop.serve import handover
from tests.soak.ledger import MORTALS
from tests.soak.rounds import MISSING
from tests.soak.trade import Trade
from tests.soak.victim import Victim
from tests.support.board import PATIENCE
from tests.support.web import WebCaller

LEAVING_SECONDS = 20


class Page(WebCaller):
    def __init__(self, port):
        origin, url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/call"
        super().__init__(connect(url, origin=origin, proxy=None, max_queue=None).__enter__(), None)
        self.alive = True

    def outcome(self, deed):
        """Whether it was told, or None if it was refused."""
        screen = ""
        with suppress(ConnectionClosed):
            while not re.search(f"{deed.done}|{deed.refused}|{MISSING}", screen):
                screen += json.dumps(json.loads(self.socket.recv(PATIENCE)))
        assert not re.search(MISSING, screen), f"a token is not where players were told:\n{screen}"
        return None if re.search(deed.refused, screen) else bool(re.search(deed.done, screen))


class Web(Trade):
    """The nodes outlive the server. They must leave by themselves, and save as they go."""

    forfeits = 0

    def __init__(self, *args):
        super().__init__(*args)
        self._server, self._pids = None, self.folder / "nodes"
        self._pids.touch()
        launcher = SimpleNamespace(**vars(subprocess) | {"Popen": self._start_node})
        self.patches = [(handover, "subprocess", launcher)]

    def _start_node(self, command, **options):
        faults = ",".join(filter(None, ["leniency", self.sabotage]))
        command[1 : command.index("serve")] = "-m", "tests.soak.faults", faults
        node = subprocess.Popen(command, **options)
        with self._pids.open("a") as pids:
            print(node.pid, file=pids)
        return node

    def play_round(self):
        self._server = Victim(["serve", "--web", "0", "--dir", str(self.game.root)])
        self._server.wait_for("Ctrl-C")
        port = re.search(r"http://127.0.0.1:(\d+)", self._server.screen)[1]
        self.nodes = {name: Page(port) for name in MORTALS}
        for name, page in self.nodes.items():
            page.log_in(name)
        for turns_left in reversed(range(self.dice.randint(1, 5))):
            deeds = self.turn()
            for name, deed in deeds.items():
                self.nodes[name].send(line=deed.keys.strip())
            if not turns_left:
                time.sleep(self.dice.expovariate(1 / 0.004))
                self._server.kill()
            outcomes = [self.nodes[name].outcome(deed) for name, deed in deeds.items()]
            for deed, is_told in zip(deeds.values(), outcomes, strict=True):
                if is_told is not None:
                    deed.record(is_told)
                    self.told += is_told
        self.kills["serving", "a deed unanswered" if False in outcomes else "all answered"] += 1
        self._await_the_nodes()
        self.audit()

    def _await_the_nodes(self):
        for page in self.nodes.values():
            page.socket.close()
        deadline = time.monotonic() + LEAVING_SECONDS
        while DataDir(self.game.data).live.exists():
            assert time.monotonic() < deadline, "the nodes have not left and closed the world"
            time.sleep(0.05)

    def close(self):
        if self._server:
            self._server.kill()
        for pid in self._pids.read_text().split():
            with suppress(OSError):  # most have ended, and a number may be another's by now
                if str(self.game.root) in Path(f"/proc/{pid}/cmdline").read_text():
                    os.kill(int(pid), signal.SIGKILL)
