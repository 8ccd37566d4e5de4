"""The connection to the caller, over any transport."""

import errno
import logging
import threading
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Protocol

from msgspec import Struct

from axefang.door.errors import DoorError
from axefang.door.intake import Intake
from axefang.door.rlogin import RloginFilter
from axefang.door.telnet import TelnetFilter

log = logging.getLogger(__name__)

CHUNK = 4096
PATIENCE = 0.5  # seconds that a reader waits before it looks whether the link was closed


class Link(Protocol):
    @property
    def size(self) -> tuple[int, int] | None:
        """Columns and rows, if the transport reports them."""

    @property
    def descriptor(self) -> int | None:
        """What `select` can watch for keys, if anything."""

    def read(self) -> bytes:
        """Block until the caller types. Empty only after a hang-up."""

    def read_ready(self) -> bytes | None:
        """Likewise, once the descriptor is readable. None if what came held no keys."""

    def write(self, data: bytes) -> None:
        """Block until all is sent. Raises OSError after a hang-up."""

    def offer(self, data: bytes) -> int:
        """Send as much as goes with no wait, perhaps nothing, and say how much. Never raises."""

    def close(self) -> None:
        """Hand the line back as it was, even while a thread reads. Never raises or hangs up."""


class LinkChoice(Struct, frozen=True):
    """What the command line says about the link. It overrides config and drop file."""

    stdio: bool = False
    socket: int | None = None
    connect: str | None = None
    serial: str | None = None
    local: bool = False
    carrier: bool | None = None
    rtscts: bool | None = None

    def __post_init__(self) -> None:
        given = {
            "--stdio": self.stdio,
            "--socket": self.socket is not None,
            "--connect": self.connect is not None,
            "--serial": self.serial is not None,
            "--local": self.local,
        }
        if len(flags := [flag for flag, present in given.items() if present]) > 1:
            raise DoorError(f"{' and '.join(flags)} each choose the caller's line. Keep one.")


class BaseLink(ABC):
    """What all links share: Telnet removal, and a reader that takes nothing once closed."""

    def __init__(self) -> None:
        self._filter: TelnetFilter | RloginFilter = TelnetFilter()
        self.intake = Intake()  # whoever calls `read_ready` waits until it is due
        self._taking = threading.Lock()
        self._closed = False

    @property
    def size(self) -> tuple[int, int] | None:
        return self._filter.size

    @property
    def descriptor(self) -> int | None:
        return None

    def read(self) -> bytes:
        while not self._closed:
            while (rest := self.intake.due - time.monotonic()) > 0:
                time.sleep(rest)
            try:
                if self._readable() and (keys := self.read_ready()) is not None:
                    return keys
            except (EOFError, OSError, ValueError):  # ValueError: closed under a select()
                break
        return b""

    def read_ready(self) -> bytes | None:
        try:
            with self._taking:
                return b"" if self._closed else self._keys_in(self._take_counted()) or None
        except BlockingIOError:
            return None
        except (EOFError, OSError, ValueError):
            return b""

    def write(self, data: bytes) -> None:
        rest = self._harmless(data)
        while rest:
            if self._closed:
                raise hung_up()
            try:
                rest = rest[self._send(rest) :]
            except ValueError as error:
                raise hung_up() from error

    def offer(self, data: bytes) -> int:
        try:
            return 0 if self._closed else self._send_at_once(self._harmless(data))
        except (OSError, ValueError):
            return 0

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._taking.acquire(timeout=PATIENCE):
            self._taking.release()
        with suppress(OSError):
            self._release()

    def _take_counted(self) -> bytes:
        data = self._take()
        if self.intake.is_flooded:
            raise EOFError
        self.intake.count(len(data), time.monotonic())
        if self.intake.is_flooded:
            log.warning("The caller floods the line, which is taken for a hang-up")
        return data

    def _keys_in(self, data: bytes) -> bytes:
        return self._filter.feed(data)

    def _harmless(self, data: bytes) -> bytes:
        """0xFF starts a Telnet command on some hosts. In CP437 it is only a blank."""
        return data.replace(b"\xff", b" ")

    def _send_at_once(self, data: bytes) -> int:
        """Only for a link that can promise not to block, without changing the line's mode."""
        return 0

    @abstractmethod
    def _readable(self) -> bool:
        """Wait a little for input, without consuming it."""

    @abstractmethod
    def _take(self) -> bytes:
        """Consume what has arrived. Raises EOFError or OSError at a hang-up."""

    @abstractmethod
    def _send(self, data: bytes) -> int:
        """Send some of the data, and say how much."""

    @abstractmethod
    def _release(self) -> None:
        """Undo whatever opening changed."""


def hung_up() -> OSError:
    return BrokenPipeError(errno.EPIPE, "The caller has hung up")
