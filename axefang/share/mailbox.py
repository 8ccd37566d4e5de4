"""Events between nodes: rows in the sender's transaction, then a ring of the doorbell."""

import socket
from collections import defaultdict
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
        self.bell = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.bell.bind((_LOOPBACK, 0))

    def put_up(self, node: int) -> None:
        """Start to receive for a node. Call it inside a transaction."""
        self.node = node
        self._read_to = self._database.value("SELECT max(serial) FROM messages") or 0
        port = self.bell.getsockname()[1]
        self._database.run("REPLACE INTO nodes VALUES (?, ?)", (node, port))

    def collect(self) -> None:
        if self.node is None:
            return
        rows = self._database.run(
            "SELECT serial, nodes, events FROM messages WHERE serial > ?"
            " AND (instr(nodes, ?) OR serial = (SELECT max(serial) FROM messages)) ORDER BY serial",
            (self._read_to, bytes([self.node])),
        )
        # The newest row comes back whoever it is for, so that no row is scanned twice.
        for serial, nodes, events in rows.fetchall():
            self._read_to = serial
            if self.node in nodes:
                self.events += decode_events(events)

    def post(self, outbox: list[tuple[int, Event]]) -> list[int]:
        """Write the events for other nodes. Returns the ports to ring after the commit."""
        by_node: dict[int, list[Event]] = defaultdict(list)
        for node, event in outbox:
            if node != self.node:
                by_node[node].append(event)
        if not by_node:
            return []
        # Bystanders all read the same, so they share a row. Every node scans every row.
        rows: dict[bytes, bytes] = defaultdict(bytes)
        for node, events in by_node.items():
            rows[msgpack.encode(events)] += bytes([node])
        self._database.run_many("INSERT INTO messages (events, nodes) VALUES (?, ?)", rows.items())
        query = f"SELECT port FROM nodes WHERE number IN ({', '.join('?' * len(by_node))})"
        return [port for (port,) in self._database.run(query, list(by_node)).fetchall()]

    def deliver(self, outbox: list[tuple[int, Event]], ports: list[int]) -> None:
        self.events += (event for node, event in outbox if node == self.node)
        self._unrung.update(ports)

    def ring(self) -> None:
        while self._unrung:
            with suppress(OSError):  # a lost ring costs time only: nodes also look by themselves
                self.bell.sendto(b"", (_LOOPBACK, self._unrung.pop()))

    def take(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def close(self) -> None:
        self.bell.close()
