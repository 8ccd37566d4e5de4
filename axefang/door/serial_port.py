"""The link over a serial port. The modem is the BBS's, so DTR stays up throughout."""

import os
import re
import sys
import time
from contextlib import ExitStack, suppress
from typing import Any

import serial

from axefang.door.errors import DoorError
from axefang.door.link import BaseLink, hung_up

_CARRIER_POLL = 0.2
_DRAIN = 1.0  # seconds that the final output gets to leave the port
_USUAL_SPEED = 38400
_TIMED_OUT = ", 1460)"  # Wine reports silence as ERROR_TIMEOUT, which pyserial keeps only as text
_USE_STDIO = "If the BBS relays the call itself, make the config's eighth value 0, or use --stdio."

if sys.platform == "win32":

    def _borrow(device: str, locked: bool, undo: ExitStack) -> int | None:
        return None  # a port opens only once here, so its speed cannot be read beforehand

    def _name_of(handle: int) -> str:
        raise OSError("a port's handle cannot be taken over on Windows")

else:
    import termios

    _name_of = os.ttyname
    _CFLAG, _ISPEED, _OSPEED = 2, 4, 5
    _SPEEDS = {
        code: int(name[1:]) for name, code in vars(termios).items() if re.fullmatch(r"B\d+", name)
    }

    def _borrow(device: str, locked: bool, undo: ExitStack) -> int | None:
        """Keep the last close from hanging up, note the modes to restore, and tell the speed."""
        descriptor = os.open(device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        undo.callback(os.close, descriptor)
        try:
            modes = termios.tcgetattr(descriptor)
            modes[_CFLAG] &= ~termios.HUPCL
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)
        except termios.error as error:
            raise OSError("not a serial port") from error
        undo.callback(_give_back, descriptor, modes, locked)
        return _SPEEDS.get(modes[_OSPEED])

    def _give_back(descriptor: int, modes: list[Any], locked: bool) -> None:
        with suppress(termios.error):
            if locked:
                modes[_ISPEED] = modes[_OSPEED] = termios.tcgetattr(descriptor)[_OSPEED]
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)


def device_of(handle: int) -> str:
    try:
        return _name_of(handle)
    except (OSError, OverflowError) as error:
        raise DoorError(
            f"DOOR32.SYS, line 2: handle {handle} is not a serial port that the door can use. "
            f"Name the port with --serial DEVICE. {_USE_STDIO}"
        ) from error


class SerialLink(BaseLink):
    def __init__(
        self, device: str, *, locked: int | None, reported: int | None, carrier: bool, rtscts: bool
    ) -> None:
        """`locked` is the config's speed; `reported`, the drop file's, is the last resort."""
        super().__init__()
        self._watch_carrier = carrier
        with ExitStack() as undo:
            try:
                self._port = _unopened(device, rtscts)
                path = self._port.port or ""  # of alt:// and spy://, the device behind it
                current = None if "://" in path else _borrow(path, bool(locked), undo)
                self._port.baudrate = locked or current or reported or _USUAL_SPEED
                self._port.open()
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", None) or error
                raise DoorError(
                    f"{device}: the serial port will not open ({reason}). "
                    f"Check the config's sixth value or --serial. {_USE_STDIO}"
                ) from error
            undo.callback(self._port.close)
            if not self._connected():
                raise DoorError(
                    f"{device}: no carrier. For a cable without that wire, "
                    f"add 'carrier = off' to the config. {_USE_STDIO}"
                )
            self._undo = undo.pop_all()

    def _connected(self) -> bool:
        try:
            return not self._watch_carrier or self._port.cd
        except OSError:  # a pty has no such wire, and a port that is gone fails its next read
            return True

    def _readable(self) -> bool:
        if not self._connected():
            raise EOFError
        return True

    def _take(self) -> bytes:
        try:
            return self._port.read(self._port.in_waiting or 1)
        except serial.SerialException as error:
            if _TIMED_OUT in str(error):
                return b""
            raise

    def _send(self, data: bytes) -> int:
        if not self._connected():  # the modem would take the text for commands
            raise hung_up()
        try:
            return self._port.write(data) or 0
        except (TypeError, AttributeError) as error:  # pyserial, closed in mid-write
            raise hung_up() from error

    def _release(self) -> None:
        with self._undo:
            deadline = time.monotonic() + _DRAIN
            while getattr(self._port, "out_waiting", 0):
                if time.monotonic() > deadline:
                    self._port.cancel_write()
                    with suppress(Exception):  # termios.error, which is no OSError
                        self._port.reset_output_buffer()  # or closing waits for CTS
                    break
                time.sleep(0.02)


def _unopened(device: str, rtscts: bool) -> serial.Serial:
    port = serial.serial_for_url(device, rtscts=rtscts, timeout=_CARRIER_POLL, do_not_open=True)
    # pyserial has no option to keep what the caller typed ahead.
    for discard in ("reset_input_buffer", "_reset_input_buffer"):
        setattr(port, discard, lambda: None)
    return port
