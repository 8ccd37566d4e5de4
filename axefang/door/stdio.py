"""Links over standard input and output: a host's pipes or pty, or the sysop's console."""

import codecs
import os
import select
import sys
import time
from contextlib import ExitStack, suppress

from axefang.door.link import CHUNK, PATIENCE, BaseLink

_IN, _OUT = 0, 1
_LINGER = 0.1  # some hosts stop relaying a pty the moment that the door exits

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    # Virtual-terminal input with no echo, line editing or Ctrl-C; virtual-terminal output.
    _CONSOLE_MODES = {_IN: 0x0200, _OUT: 0x0007}

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))

    def _make_raw(undo: ExitStack) -> None:
        for descriptor, wanted in _CONSOLE_MODES.items():
            msvcrt.setmode(descriptor, os.O_BINARY)
            handle, mode = _handle(descriptor), wintypes.DWORD()
            if _kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                undo.callback(_kernel.SetConsoleMode, handle, mode)
                _kernel.SetConsoleMode(handle, wanted)
        undo.callback(_interrupt_reader)

    def _interrupt_reader() -> None:
        _kernel.CancelIoEx(_handle(_IN), None)

    def _is_same_stream(one: int, other: int) -> bool:
        # Pipes and consoles have no inodes to compare.
        same = ctypes.WinDLL("kernelbase").CompareObjectHandles(_handle(one), _handle(other))
        return bool(same) or (_is_console(one) and _is_console(other))

    def _is_console(descriptor: int) -> bool:
        return bool(_kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(wintypes.DWORD())))

    def _is_a_shells_job() -> bool:
        return _is_console(_IN) and _is_console(_OUT)

    def _input_waits() -> bool:
        return True  # select() takes only sockets here, so the read blocks and closing cancels it

else:
    import termios
    import tty

    _is_same_stream = os.path.sameopenfile

    def _make_raw(undo: ExitStack) -> None:
        with suppress(termios.error):  # not a tty, or already hung up
            undo.callback(_restore, termios.tcgetattr(_IN))
            tty.setraw(_IN, termios.TCSANOW)  # the default would discard type-ahead

    def _restore(modes: list[int | list[bytes | int]]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(_IN, termios.TCSANOW, modes)

    def _is_a_shells_job() -> bool:
        """A host's pty has only the session's own group. A shell gives each job another."""
        return os.tcgetpgrp(_OUT) == os.getpgrp() != os.getsid(0)

    def _input_waits() -> bool:
        return bool(select.select([_IN], [], [])[0])


class StdioLink(BaseLink):
    """Uses the descriptors: a thread blocked in sys.stdin would abort the interpreter's exit."""

    def __init__(self) -> None:
        super().__init__()
        self._undo = ExitStack()
        _make_raw(self._undo)

    @property
    def descriptor(self) -> int | None:
        return None if sys.platform == "win32" else _IN

    def close(self) -> None:
        if sys.platform == "win32":  # or the reader would take keys that are meant for the host
            with suppress(OSError):
                _interrupt_reader()
        super().close()

    def _readable(self) -> bool:
        return _input_waits()

    def _take(self) -> bytes:
        if data := os.read(_IN, CHUNK):
            return data
        raise EOFError

    def _send(self, data: bytes) -> int:
        try:
            return os.write(_OUT, data)
        except BlockingIOError:  # the host's choice of mode, which we leave alone
            select.select([], [_OUT], [], PATIENCE)
            return 0

    def _send_at_once(self, data: bytes) -> int:
        """Linux can do this for a socket and, from 6.4, a pipe. For the rest it raises OSError."""
        if sys.platform == "linux" and hasattr(os, "RWF_NOWAIT"):
            try:
                return os.pwritev(_OUT, [data], -1, os.RWF_NOWAIT)
            except NotImplementedError:
                return 0
        return 0

    def _release(self) -> None:
        if os.isatty(_OUT):
            time.sleep(_LINGER)
        self._undo.close()


class ConsoleLink(StdioLink):
    """Unlike a host's pty, the console knows its size and carries no Telnet."""

    @property
    def size(self) -> tuple[int, int] | None:
        with suppress(OSError):
            cols, rows = os.get_terminal_size(_OUT)
            if cols and rows:
                return cols, rows
        return None

    @property
    def encoding(self) -> str:
        return codecs.lookup(os.device_encoding(_OUT) or sys.stdout.encoding).name

    def _keys_in(self, data: bytes) -> bytes:
        return data


def stderr_reaches_caller() -> bool:
    with suppress(OSError):
        return _is_same_stream(_OUT, 2)
    return False


def is_run_by_hand() -> bool:
    """Whether the standard streams are a sysop's terminal, with no BBS between."""
    with suppress(OSError):
        return _is_a_shells_job()
    return False
