"""Events between nodes: rows written in the sender's transaction, then a UDP notification.

A notification (`Ring`) carries an encrypted copy of the events, which saves the recipient a query.
It also names the previous message, so after a lost or reordered one the recipient reads the rows.
What bystanders merely see goes to a second socket, which a node in a crowd reads less often.
"""

import os
import socket
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from msgspec import msgpack

from axefang.game.model.events import Event, Message, decode_events
from axefang.share._cipher import decrypted, encrypted
from axefang.share.database import Database

LONGEST_RING = 8000  # bytes, which every system's loopback takes whole

_LOOPBACK = "127.0.0.1"
_KEY = "notification key"
_KEY_BYTES = 16
_NEWEST = "SELECT coalesce(max(serial), 0) FROM messages"
_LAST_FOR_NODE = f"SELECT coalesce((SELECT last FROM nodes WHERE number = ?), ({_NEWEST}))"
_TABLES = {
    "nodes": "number INTEGER PRIMARY KEY, port INTEGER, background INTEGER, last INTEGER",
    "messages": "serial INTEGER PRIMARY KEY, nodes BLOB, events BLOB",
}

Ring = tuple[bytes, int]  # a notification before it is encrypted, and its port
# A ring holds its serial, the events, and for each recipient the serial of the message before.
_decode_ring: Callable[[bytes], tuple[int, bytes, dict[int | None, int]]] = msgpack.decode


class Mailbox:
    def __init__(self, database: Database) -> None:
        self.node: int | None = None
        self.events: list[Event] = []
        self._database = database
        self._read_to = 0
        self._prune_to = 0
        self._unrung: list[Ring] = []
        self.bell = _new_socket()
        self.background = _new_socket()

    def start_afresh(self) -> None:
        """Reset the tables. The first process in and the last out call this in a transaction."""
        for table, columns in _TABLES.items():
            self._database.run(f"DROP TABLE IF EXISTS {table}")
            self._database.run(f"CREATE TABLE {table} ({columns})")
        self._database.remember(_KEY, os.urandom(_KEY_BYTES).hex())

    def put_up(self, node: int) -> None:
        """Start to receive for a node. Call it inside a transaction."""
        self.node = node
        self._read_to = self._database.value(_NEWEST)
        row = node, self.bell.getsockname()[1], self.background.getsockname()[1], self._read_to
        self._database.run("REPLACE INTO nodes VALUES (?, ?, ?, ?)", row)

    def answer(self, only_one: bool = False) -> bool:
        """Read waiting notifications, and say whether any came in the background.

        Checking for a second one at the bell costs a system call.
        """
        background = _waiting(self.background)
        rings, missed = [], False
        for datagram in background + _waiting(self.bell, only_one):
            if ring := decrypted(self._key, datagram):
                serial, letter, befores = _decode_ring(ring)
                rings.append((serial, befores.get(self.node, -1), letter))
            else:
                missed = True
        rings.sort()
        for serial, before, letter in rings:
            if before == self._read_to:
                self.events += decode_events(letter)
                self._read_to = serial
            missed |= serial > self._read_to
        if missed:
            self.collect()
        return bool(background)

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
        letters: dict[bytes, bytearray] = defaultdict(bytearray)  # bystanders share one
        for node, events in by_node.items():
            letters[msgpack.encode(events)].append(node)
        for row in letters.items():
            serial = run("INSERT INTO messages (events, nodes) VALUES (?, ?)", row).lastrowid
        nodes = [*by_node]
        among = f"WHERE number IN (?{', ?' * (len(nodes) - 1)})"
        query = f"SELECT number, last, port, background FROM nodes {among}"
        hearers = {row[0]: row for row in run(query, nodes)}
        run(f"UPDATE nodes SET last = ? {among}", (serial, *nodes))
        rings: list[Ring] = []
        for letter, readers in letters.items():
            rows = [hearers[node] for node in readers if node in hearers]
            ring = msgpack.encode((serial, letter, {node: last for node, last, _, _ in rows}))
            can_wait = len(readers) > 1 and all(map(_is_wordless, by_node[readers[0]]))
            rings += [(ring, background if can_wait else port) for _, _, port, background in rows]
        return rings

    def deliver(self, outbox: list[tuple[int, Event]], rings: list[Ring]) -> None:
        self.events += [event for node, event in outbox if node == self.node]
        self._unrung += rings

    def ring(self) -> None:
        """Outside the world lock, since it encrypts."""
        rings, self._unrung = self._unrung, []
        previous = None
        for ring, port in rings:
            if ring is not previous:
                previous, data = ring, encrypted(self._key, ring)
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
        self.background.close()

    @cached_property
    def _key(self) -> bytes:
        return bytes.fromhex(self._database.recall(_KEY))


def _is_wordless(event: Event) -> bool:
    return isinstance(event, Message) and event.speaker is None


def _new_socket() -> socket.socket:
    receiver = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    receiver.bind((_LOOPBACK, 0))
    receiver.setblocking(False)
    return receiver


def _waiting(receiver: socket.socket, only_one: bool = False) -> list[bytes]:
    datagrams: list[bytes] = []
    try:
        while not (only_one and datagrams):
            datagrams.append(receiver.recv(LONGEST_RING))
    except OSError:  # none is waiting, or Windows reports an undelivered one
        pass
    return datagrams
