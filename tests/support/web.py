"""`axefang serve --web`, and a caller who speaks the page's protocol with no browser."""

import json
import subprocess
from http.client import HTTPConnection

from websockets.sync.client import connect

from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from tests.support.board import AXEFANG, PASSWORD, PATIENCE
from tests.support.systems import own_group


class Site:
    def __init__(self, board, *options):
        self.board = board
        self.process = subprocess.Popen(
            [*AXEFANG, "serve", "--web", "0", *options, "--dir", board.game.root],
            stdout=subprocess.PIPE,
            text=True,
            **own_group(),
        )
        self.ports = {}
        while "Web" not in self.ports:
            name, _, address = self.process.stdout.readline().split()
            self.ports[name] = int(address.rpartition(":")[2])
        self.port = self.ports["Web"]
        self.url = f"http://127.0.0.1:{self.port}"
        self._callers = []

    def get(self, path):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    def socket(self, **options):
        options = {"origin": self.url, "proxy": None, "max_queue": None} | options
        self._callers.append(connect(f"ws://127.0.0.1:{self.port}/call", **options).__enter__())
        return self._callers[-1]

    def call(self, resuming=None, **options):
        return WebCaller(self.socket(**options), resuming)

    def peek(self, name, fact):
        """A fact about a character who is in the world, or else None."""
        with opened(self.board.game) as hub, hub.reading():
            player = realm().player(name)
            return player and fact(player)

    def close(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        for each in self._callers:
            each.close()


class WebCaller:
    def __init__(self, socket, resuming):
        self.socket, self.heard = socket, []
        self.token, self.seen = (resuming.token, resuming.seen) if resuming else ("", 0)
        self.send(cols=80, call=self.token, seen=self.seen)
        self._unread = []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, topic, words=""):
        """The facts of the next message on this topic that holds the words."""
        while True:
            while not self._unread:
                self._unread = json.loads(self.socket.recv(PATIENCE))
                self.heard += self._unread
                self.seen += 1
            about, facts = self._unread.pop(0)
            if about == "call":
                self.token, self.seen = facts["token"], facts["seen"]
            if about == topic and words in json.dumps(facts, ensure_ascii=False):
                return facts

    def do(self, line, topic="text", words=""):
        self.send(line=line)
        return self.until(topic, words)

    def log_in(self, name):
        self.send(line=name)
        self.do(PASSWORD, "ask", "command")
        return self

    def lose_signal(self):
        self.socket.close_socket()
