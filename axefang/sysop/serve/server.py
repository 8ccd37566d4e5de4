"""The server: one non-blocking thread, which holds a call only until its node starts."""

import logging
import select
import socket
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from threading import Lock
from time import monotonic, sleep, time

from msgspec.structs import replace

from axefang.door import Caller
from axefang.files.game_dir import GameDir
from axefang.game.model.settings import Settings
from axefang.game.players.identity import household
from axefang.share.errors import TROUBLES, explained
from axefang.sysop.serve._arrivals import MOST_ARRIVALS as MOST_ARRIVALS  # released from here
from axefang.sysop.serve._arrivals import one_too_many
from axefang.sysop.serve._settings import read_rules as read_rules  # released from here
from axefang.sysop.serve.greetings import Greeting, Refused
from axefang.sysop.serve.guesses import Guesses
from axefang.sysop.serve.handover import Node
from axefang.sysop.serve.mssp import server_status
from axefang.sysop.serve.repeats import Repeats

log = logging.getLogger(__name__)

TURN_SECONDS = 0.25
PARTING_SECONDS = 2  # closing on unread input would reset the line, and lose the refusal
STOP_SECONDS = 30
_MOST_PARTING_READS = 32

_CLOSING = "Sorry, the game is closing. Please call again later."
_TOO_MANY_GUESSES = "Sorry, your address has sent too many wrong secrets. Call again in a minute."


@dataclass(eq=False)
class _Arrival:
    connection: socket.socket
    address: str
    greeting: Greeting | None  # None once refused
    since: float = field(default_factory=monotonic)
    is_held: bool = False  # handshake done; waiting until its address may guess again
    parting_reads: int = 0

    @cached_property
    def origin(self) -> str:
        return household(self.address)

    @property
    def is_overdue(self) -> bool:
        patience = self.greeting.patience if self.greeting else PARTING_SECONDS
        return monotonic() > self.since + patience

    def fileno(self) -> int:
        return self.connection.fileno()

    def send(self, data: bytes, flags: int = 0) -> None:
        """A greeting is far smaller than a socket's buffer, and reading notices a hang-up."""
        with suppress(OSError):
            if data:
                self.connection.send(data, flags)


class Server:
    def __init__(self, game: GameDir, listeners: Mapping[socket.socket, type[Greeting]]) -> None:
        self._game = game
        self._listeners = listeners
        self._settings, self._boards = read_rules(game)
        self._arrivals: list[_Arrival] = []  # oldest first
        self._nodes: dict[Node, str | None] = {}  # each with the address that it counts against
        self._guesses = Guesses()
        self._repeats = Repeats()
        self._status = partial(server_status, game, time())
        self._stopping = False
        self._lock = Lock()  # relays call from another thread

    @property
    def game(self) -> GameDir:
        return self._game

    @property
    def settings(self) -> Settings:
        """As they were at the latest call."""
        return self._settings

    def stop(self) -> None:
        """A signal handler may call this."""
        self._stopping = True

    def admit(self, caller: Caller, address: str, heard: bytes = b"") -> socket.socket:
        """For a relay: start a node, and return the near end of its line. Raises Refused."""
        address = address.removeprefix("::ffff:")
        origin = household(address)
        near, far = socket.socketpair()
        with self._lock, far:
            try:
                if self._stopping:
                    raise Refused(_CLOSING)
                self._count_nodes()
                self._reread_rules()
                self._require_line(origin)
                self._hand_over(far, address, caller, heard)
            except Refused as refusal:
                self._repeats.note(f"Refused {origin}: {refusal}", monotonic())
                near.close()
                raise
        return near

    def current_settings(self) -> Settings:
        with self._lock:
            self._reread_rules()
        return self._settings

    def note(self, line: str) -> None:
        """For a relay: log a line that a remote client can cause, without its repeats."""
        with self._lock:
            self._repeats.note(line, monotonic())

    def run(self) -> None:
        while not self._stopping:
            self._turn()
        for listener in self._listeners:
            listener.close()
        for arrival in self._arrivals:
            self._refuse(arrival, _CLOSING)
            arrival.connection.close()
        with self._lock:  # after which no relay can start a node
            self._repeats.sum_up(monotonic())
        self._stop_nodes()

    def _turn(self) -> None:
        heard = [each for each in self._arrivals if not each.is_held]
        watched: list[_Arrival | socket.socket] = [*heard, *self._listeners]
        if not watched:  # Windows cannot select on nothing
            sleep(TURN_SECONDS)
        ready = select.select(watched, [], [], TURN_SECONDS)[0] if watched else []
        with self._lock:
            self._attend(ready)

    def _attend(self, ready: list[_Arrival | socket.socket]) -> None:
        self._count_nodes()
        self._repeats.sum_up_if_due(monotonic())
        # Newest first, so that a board never waits behind a disconnected client's guesses.
        for arrival in self._arrivals[::-1]:
            if arrival in ready:
                self._hear(arrival)
            if (arrival.is_held or arrival.is_overdue) and arrival in self._arrivals:
                self._conclude(arrival)
        for listener in self._listeners:
            if listener in ready:
                self._accept(listener)

    def _accept(self, listener: socket.socket) -> None:
        try:
            connection, (address, *_) = listener.accept()
        except OSError:
            return
        connection.setblocking(False)
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        greeting = self._listeners[listener](self._status)
        arrival = _Arrival(connection, address.removeprefix("::ffff:"), greeting)
        arrival.send(greeting.opening)
        self._arrivals.append(arrival)
        if oldest := one_too_many({each: each.origin for each in self._arrivals}):
            self._repeats.note(f"Dropped {oldest.origin}: too many calls are waiting.", monotonic())
            self._drop(oldest)

    def _hear(self, arrival: _Arrival) -> None:
        greeting = arrival.greeting
        try:
            data = arrival.connection.recv(greeting.room if greeting else 4096)
        except BlockingIOError:
            return
        except OSError:
            self._drop(arrival)
            return
        arrival.parting_reads += not greeting
        is_gone = not data and not (greeting and greeting.heard)
        if is_gone or arrival.parting_reads > _MOST_PARTING_READS:
            self._drop(arrival)
        elif greeting:
            arrival.send(greeting.feed(data))
            if greeting.is_whole or not greeting.room or not data:
                self._conclude(arrival)

    def _conclude(self, arrival: _Arrival) -> None:
        if greeting := arrival.greeting:
            arrival.is_held = self._must_wait(arrival, greeting)
            if arrival.is_held and not arrival.is_overdue:
                return
            try:
                self._start_node(arrival, greeting, *self._judge(arrival, greeting))
            except Refused as refusal:
                self._repeats.note(f"Refused {arrival.origin}: {refusal}", monotonic())
                self._refuse(arrival, str(refusal))
                return
        self._drop(arrival)

    def _must_wait(self, arrival: _Arrival, greeting: Greeting) -> bool:
        """A right secret is delayed like a wrong one, or the delay would reveal the answer."""
        if self._guesses.may_guess(arrival.origin, monotonic()):
            return False
        if arrival.is_held:
            return True
        return greeting.secret is not None and not self._boards.is_beyond_guessing(greeting.secret)

    def _judge(self, arrival: _Arrival, greeting: Greeting) -> tuple[Caller, bytes]:
        if arrival.is_held:
            raise Refused(_TOO_MANY_GUESSES)
        self._reread_rules()
        if greeting.secret is not None and not self._boards.tag_for(greeting.secret):
            self._guesses.count_miss(arrival.origin, monotonic())
        return greeting.outcome(self._boards)

    def _reread_rules(self) -> None:
        try:
            self._settings, self._boards = read_rules(self._game)
        except TROUBLES as error:
            line = f"The earlier settings stay: {explained(error)}"
            self._repeats.note(line, monotonic(), logging.ERROR)

    def _start_node(
        self, arrival: _Arrival, greeting: Greeting, caller: Caller, heard: bytes
    ) -> None:
        self._require_line(None if caller.tag else arrival.origin)
        # Before the node starts, or its first screen could overtake these.
        arrival.send(greeting.acknowledgement)
        arrival.send(greeting.urgent, socket.MSG_OOB)
        self._hand_over(arrival.connection, arrival.address, caller, heard)

    def _require_line(self, origin: str | None) -> None:
        """A board's callers all share one address, so they have no origin."""
        if len(self._nodes) >= self._settings.serve_nodes:
            raise Refused("Sorry, every line is busy. Please call again in a few minutes.")
        if origin and 0 < self._settings.serve_per_address <= self._calls_from(origin):
            raise Refused("Sorry, your address has too many calls open. Close one, and call again.")

    def _hand_over(
        self, connection: socket.socket, address: str, caller: Caller, heard: bytes
    ) -> None:
        try:
            caller = replace(caller, address="" if caller.tag else address)
            status = self._status() if caller.channel == "telnet" else b""
            node = Node(self._game, connection, caller, heard, self._settings, status)
        except OSError as error:
            self._repeats.note(f"A node could not be started: {error}", monotonic(), logging.ERROR)
            connection.setblocking(False)
            raise Refused("Sorry, the game cannot start just now. Please call again.") from error
        self._nodes[node] = None if caller.tag else household(address)
        source = f"{address} ({caller.tag or caller.channel})"
        log.info("Process %d takes a call from %s", node.process.pid, source)

    def _calls_from(self, address: str) -> int:
        return list(self._nodes.values()).count(address)

    def _refuse(self, arrival: _Arrival, words: str) -> None:
        if arrival.greeting:
            arrival.send(arrival.greeting.acknowledgement + f"{words}\r\n".encode())
            with suppress(OSError):
                arrival.connection.shutdown(socket.SHUT_WR)
            arrival.greeting, arrival.since, arrival.is_held = None, monotonic(), False

    def _drop(self, arrival: _Arrival) -> None:
        self._arrivals.remove(arrival)
        arrival.connection.close()

    def _count_nodes(self) -> None:
        for node in [each for each in self._nodes if each.has_ended()]:
            del self._nodes[node]
            if status := node.process.returncode:
                log.warning("Process %d ended with status %d", node.process.pid, status)

    def _stop_nodes(self) -> None:
        for node in self._nodes:
            node.ask_to_stop()
        deadline = monotonic() + STOP_SECONDS
        for node in self._nodes:
            try:
                node.process.wait(max(0, deadline - monotonic()))
            except subprocess.TimeoutExpired:
                log.warning("Process %d is slow to stop, and is left to finish", node.process.pid)
        self._count_nodes()
