"""Kernel locks on empty files. Waiting needs no polling, and a process's exit releases them."""

import os
import sys
from pathlib import Path
from typing import Self

from axefang.files.disk import make_file

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _LOCK_VIOLATION = 33

    def _range(fd: int) -> tuple[ctypes.c_void_p, "ctypes.Array[ctypes.c_char]"]:
        """The handle, and a zeroed OVERLAPPED, which means "from the first byte"."""
        return ctypes.c_void_p(msvcrt.get_osfhandle(fd)), ctypes.create_string_buffer(32)

    def _lock(fd: int, shared: bool, wait: bool) -> bool:
        handle, start = _range(fd)
        if _kernel.LockFileEx(handle, (0 if shared else 2) | (0 if wait else 1), 0, 1, 0, start):
            return True
        if (code := ctypes.get_last_error()) == _LOCK_VIOLATION:
            return False
        raise ctypes.WinError(code)

    def _unlock(fd: int) -> None:
        handle, start = _range(fd)
        _kernel.UnlockFileEx(handle, 0, 1, 0, start)

else:
    import fcntl

    def _lock(fd: int, shared: bool, wait: bool) -> bool:
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        try:
            fcntl.flock(fd, kind if wait else kind | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _unlock(fd: int) -> None:
        fcntl.flock(fd, fcntl.LOCK_UN)


class Lock:
    """Two of these on one path exclude each other, in one process as in two."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path = path
        if not read_only:
            make_file(path)
        self._fd = os.open(path, os.O_RDONLY if read_only else os.O_RDWR)

    def acquire(self, shared: bool = False, wait: bool = True) -> bool:
        return _lock(self._fd, shared, wait)

    def release(self) -> None:
        _unlock(self._fd)

    def close(self) -> None:
        if sys.platform == "win32":  # Windows is slow to release a closed file's locks
            self.release()
        os.close(self._fd)

    def __enter__(self) -> Self:
        self.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def is_held(path: Path) -> bool:
    try:
        probe = os.open(path, os.O_RDWR)
    except FileNotFoundError:
        return False
    try:
        if free := _lock(probe, shared=True, wait=False):
            _unlock(probe)
        return not free
    finally:
        os.close(probe)


def holder_of(path: Path) -> str:
    """The holder's process id, on systems that report it."""
    try:
        inode = f":{path.stat().st_ino}"
        table = [line.split() for line in Path("/proc/locks").read_text().splitlines()]
    except OSError:
        return "unknown"
    return next(
        (row[4] for row in table if row[1] == "FLOCK" and row[5].endswith(inode)), "unknown"
    )
