"""Events between nodes: rows written in the sender's transaction, then a UDP notification.

A notification (`Ring`) carries an encrypted copy of the events, which saves the recipient a query.
It also names the previous message, so after a lost or reordered one the recipient reads the rows.
"""

import os
import socket
from collections import defaultdict
from struct import Struct

from msgspec import msgpack

from axefang.game.model.events import Event, decode_events
from axefang.share.database import Database
from axefang.share.sealing import sealed, unsealed

LONGEST_RING = 8000  # bytes, which every system's loopback takes whole

_LOOPBACK = "127.0.0.1"
_SECRET_BYTES = 16
_HEADING = Struct("QQ")  # the serials of the recipient's previous message and of this one
_NEWEST = "SELECT coalesce(max(serial), 0) FROM messages"
_LAST_FOR_NODE = f"SELECT coalesce((SELECT last FROM nodes WHERE number = ?), ({_NEWEST}))"
_TABLES = {
    "nodes": "number INTEGER PRIMARY KEY, port INTEGER, secret BLOB, last INTEGER",
    "messages": "serial INTEGER PRIMARY KEY, nodes BLOB, events BLOB",
}

Ring = tuple[bytes, int]  # a notification: recipient's secret + payload, and its port


class Mailbox:
    def __init__(self, database: Database) -> None:
        self.node: int | None = None
        self.events: list[Event] = []
        self._database = database
        self._secret = os.urandom(_SECRET_BYTES)
        self._read_to = 0
        self._prune_to = 0
        self._unrung: list[Ring] = []
        self.bell = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.bell.bind((_LOOPBACK, 0))
        self.bell.setblocking(False)

    def start_afresh(self) -> None:
        """Reset the tables. The first process in and the last out call this in a transaction."""
        for table, columns in _TABLES.items():
            self._database.run(f"DROP TABLE IF EXISTS {table}")
            self._database.run(f"CREATE TABLE {table} ({columns})")

    def put_up(self, node: int) -> None:
        """Start to receive for a node. Call it inside a transaction."""
        self.node = node
        self._read_to = self._database.value(_NEWEST)
        row = node, self.bell.getsockname()[1], self._secret, self._read_to
        self._database.run("REPLACE INTO nodes VALUES (?, ?, ?, ?)", row)

    def answer(self, only_one: bool = False) -> None:
        """Read waiting notifications. Checking for a second one costs a system call."""
        missed = False
        while (datagram := self._next_notification()) is not None:
            if not (ring := unsealed(self._secret, datagram)):
                missed = True
                continue
            before, serial = _HEADING.unpack_from(ring)
            if before == self._read_to:
                self.events += decode_events(ring[_HEADING.size :])
                self._read_to = serial
                if only_one:
                    break
            missed |= serial > self._read_to
        if missed:
            self.collect()

    def collect(self) -> None:
        """Read the rows that no notification has delivered."""
        if self.node is None:
            return
        if (last := self._database.value(_LAST_FOR_NODE, self.node)) <= self._read_to:
            return
        rows = self._database.run(
            "SELECT events FROM messages WHERE serial > ? AND serial <= ? AND instr(nodes, ?)"
            " ORDER BY serial",
            (self._read_to, last, bytes([self.node])),
        )
        for (events,) in rows.fetchall():
            self.events += decode_events(events)
        self._read_to = last

    def post(self, outbox: list[tuple[int, Event]]) -> list[Ring]:
        """Write the events for other nodes. Returns the notifications to send after the commit."""
        by_node: dict[int, list[Event]] = defaultdict(list)
        for node, event in outbox:
            if node != self.node:
                by_node[node].append(event)
        if not by_node:
            return []
        run = self._database.run
        letters = dict(zip(by_node, map(msgpack.encode, by_node.values()), strict=True))
        rows: dict[bytes, bytearray] = defaultdict(bytearray)  # bystanders share one
        for node, letter in letters.items():
            rows[letter].append(node)
        for row in rows.items():
            serial = run("INSERT INTO messages (events, nodes) VALUES (?, ?)", row).lastrowid
        nodes = [*letters]
        among = f"WHERE number IN (?{', ?' * (len(nodes) - 1)})"
        hearers = run(f"SELECT number, port, secret, last FROM nodes {among}", nodes).fetchall()
        run(f"UPDATE nodes SET last = ? {among}", (serial, *nodes))
        return [
            (secret + _HEADING.pack(last, serial) + letters[node], port)
            for node, port, secret, last in hearers
        ]

    def deliver(self, outbox: list[tuple[int, Event]], rings: list[Ring]) -> None:
        self.events += [event for node, event in outbox if node == self.node]
        self._unrung += rings

    def ring(self) -> None:
        rings, self._unrung = self._unrung, []
        for ring, port in rings:
            data = sealed(ring[:_SECRET_BYTES], ring[_SECRET_BYTES:])  # outside the world lock
            try:
                self.bell.sendto(data if len(data) <= LONGEST_RING else b"", (_LOOPBACK, port))
            except OSError:  # a lost notification only delays: nodes also poll
                continue

    def take(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def prune(self) -> None:
        """Delete the rows seen at the last prune, but keep the newest: serials follow it."""
        self._database.run("DELETE FROM messages WHERE serial < ?", (self._prune_to,))
        self._prune_to = self._database.value(_NEWEST)

    def close(self) -> None:
        self.bell.close()

    def _next_notification(self) -> bytes | None:
        try:
            return self.bell.recv(LONGEST_RING)
        except OSError:  # none is waiting, or Windows reports an undelivered one
            return None
