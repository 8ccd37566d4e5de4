"""Events between nodes: rows in the sender's transaction, then a ring of the doorbell."""

import socket
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from msgspec import msgpack

from axefang.game.events import Event, decode_events
from axefang.share.database import Database

_LOOPBACK = "127.0.0.1"


class Mailbox:
    def __init__(self, database: Database) -> None:
        self.node: int | None = None
        self.events: list[Event] = []
        self._database = database
        self._read_to = 0
        self._unrung: set[int] = set()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind((_LOOPBACK, 0))

    def put_up(self, node: int) -> None:
        """Start to receive for a node. Call it inside a transaction."""
        self.node = node
        self._read_to = self._database.value("SELECT max(serial) FROM messages") or 0
        port = self._socket.getsockname()[1]
        self._database.run("REPLACE INTO nodes VALUES (?, ?)", (node, port))

    def on_ring(self, wake: Callable[[], None]) -> None:
        def listen() -> None:
            while self._socket.fileno() >= 0:
                with suppress(OSError):  # Windows reports here that an earlier ring found nobody
                    self._socket.recv(1)
                    wake()

        threading.Thread(target=listen, name="doorbell", daemon=True).start()

    def collect(self) -> None:
        if self.node is None:
            return
        rows = self._database.run(
            "SELECT serial, node, events FROM messages WHERE serial > ?"
            " AND (node = ? OR serial = (SELECT max(serial) FROM messages)) ORDER BY serial",
            (self._read_to, self.node),
        )
        # The newest row comes back whoever it is for, so that no row is scanned twice.
        for serial, node, events in rows.fetchall():
            self._read_to = serial
            if node == self.node:
                self.events += decode_events(events)

    def post(self, outbox: list[tuple[int, Event]]) -> list[int]:
        """Write the events for other nodes. Returns the ports to ring after the commit."""
        by_node: dict[int, list[Event]] = defaultdict(list)
        for node, event in outbox:
            if node != self.node:
                by_node[node].append(event)
        self._database.run_many(
            "INSERT INTO messages (node, events) VALUES (?, ?)",
            [(node, msgpack.encode(events)) for node, events in by_node.items()],
        )
        query = "SELECT port FROM nodes WHERE number = ?"
        return [port for node in by_node if (port := self._database.value(query, node))]

    def deliver(self, outbox: list[tuple[int, Event]], ports: list[int]) -> None:
        self.events += (event for node, event in outbox if node == self.node)
        self._unrung.update(ports)

    def ring(self) -> None:
        while self._unrung:
            with suppress(OSError):  # a lost ring costs time only: nodes also look by themselves
                self._socket.sendto(b"", (_LOOPBACK, self._unrung.pop()))

    def take(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def close(self) -> None:
        self._socket.close()
