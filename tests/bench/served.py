"""The web page: its weight, its time to the title, and its replies beside Telnet's."""

import json
import select
import shutil
import socket
import statistics
import time
from contextlib import closing
from types import SimpleNamespace

import click
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.bench.crowd import Crowd, Node
from tests.support.board import Board
from tests.support.web import Site

CALLERS, PER_ROOM, OPENINGS = 64, 8, 9


class _Telnet(Node):
    listener = "Telnet"

    def __init__(self, site, script, fights):
        self.socket = socket.create_connection(("127.0.0.1", site.ports[self.listener]))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().__init__(SimpleNamespace(stdout=self.socket), script, fights)
        self.greet(site)

    def greet(self, site):
        self.socket.sendall(b"\xff\xfc\x18\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0")

    def send(self, line, awaited):
        self.buffer, self.awaited, self.sent_at = b"", awaited, time.perf_counter()
        self.write(line)

    def ask(self, line, answer):
        """The others are read meanwhile, or their pings would go unanswered."""
        self.send(line, None)
        while answer not in self.buffer:
            ready = select.select([each.socket for each in self.crowd], [], [])[0]
            for each in self.crowd:
                if each.socket in ready:
                    each.read()

    def write(self, line):
        self.socket.sendall(line.encode() + b"\r")

    def read(self):
        data = self.socket.recv(65536)
        assert data, f"a call ended: {self.buffer[-500:]!r}"
        self.buffer = self.buffer[-4000:] + (data := self.unwrapped(data))
        return data

    def unwrapped(self, data):
        return data


class _Page(_Telnet):
    listener = "Web"

    def greet(self, site):
        self.protocol = ClientProtocol(
            parse_uri(f"ws://127.0.0.1:{site.port}/call"), origin=site.url
        )
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        self.read()
        self.protocol.send_text(b'{"cols": 80}')
        self.flush()

    def write(self, line):
        for each in line.split("\r"):
            self.protocol.send_text(json.dumps({"line": each}).encode())
        self.flush()

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def unwrapped(self, data):
        """A room counts as the word that the scripts await on a terminal."""
        self.protocol.receive_data(data)
        self.flush()  # the answer to a ping
        frames = [each for each in self.protocol.events_received() if isinstance(each, Frame)]
        text = b"".join(each.data for each in frames if each.opcode is Opcode.TEXT)
        return text.replace(b'["scene",', b'["Exits",')


class _ServedCrowd(Crowd):
    def __init__(self, board, kind):
        board.settings(idle_minutes=0, rules="classic", serve_nodes=CALLERS, serve_per_address=0)
        super().__init__(board, CALLERS, PER_ROOM)
        self._kind = kind
        self._site = self.enter_context(closing(Site(board, "--telnet", "0")))

    def start(self, command, script, fights=False):
        self.nodes.append(node := self._kind(self._site, script, fights))
        self.callback(node.socket.close)
        node.crowd = self.nodes
        return node

    def number_of(self, node):
        return self.nodes.index(node)


def measure_served(board):
    """One after the other, since a page that nobody reads for a while counts as away."""
    cuts = []
    for kind in (_Telnet, _Page):
        (folder := board.folder / kind.listener).mkdir()
        with _ServedCrowd(Board(folder), kind) as crowd:
            crowd.drive(4)
            tally = crowd.drive(20)[0]
        cuts.append(statistics.quantiles(tally.replies, n=100, method="inclusive"))
        click.echo(
            f"  {kind.listener}: {len(tally.replies)} replies, {tally.tells_lost} tells lost"
        )
        time.sleep(8)  # for its nodes to save and end
    for percent in (50, 99):
        telnet, page = (each[percent - 1] * 1e3 for each in cuts)
        click.echo(f"  p{percent}: {page:.1f} ms against {telnet:.1f}, {page / telnet:.2f} times")


def measure_page(board):
    """Each opening has an empty cache, and finds the world asleep."""
    from playwright.sync_api import sync_playwright

    flags = [
        f"--disable-{it}" for it in ("background-networking", "component-update", "sync", "quic")
    ]
    times = []
    with closing(Site(board)) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for _ in range(OPENINGS):
            with closing(browser.new_page()) as page:
                page.add_init_script(_WATCH)
                page.goto(site.url)
                page.locator("#playing:not(:empty)").wait_for()
                times.append(page.evaluate("titleAt"))
                sizes = page.evaluate("performance.getEntries().map(it => it.transferSize || 0)")
            time.sleep(1)
    click.echo(f"  opening to the title, median of {OPENINGS}: {statistics.median(times):.0f} ms")
    click.echo(f"  weight, uncompressed: {sum(sizes) / 1000:.0f} KB")


_WATCH = """new MutationObserver(() => {
    if (document.querySelector('.art')) window.titleAt ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
