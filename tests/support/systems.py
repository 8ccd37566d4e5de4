"""What differs between POSIX and Windows in the tests themselves."""

import os
import select
import socket
import subprocess
import sys
import time

import pytest

WINDOWS = sys.platform == "win32"


def posix_only(lacking):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {lacking}")


def handing_down(line):
    """Popen's options for a child that inherits this socket."""
    if not WINDOWS:
        return {"pass_fds": [line.fileno()]}
    line.set_inheritable(True)
    return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [line.fileno()]})}


def own_group():
    """Popen's options for a child that can be signalled apart from the tests."""
    if WINDOWS:
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


# An end is a socket or a descriptor. Windows cannot take the one for the other.


def read_from(end):
    return end.recv(65536) if isinstance(end, socket.socket) else os.read(end, 65536)


def write_to(end, data):
    return end.sendall(data) if isinstance(end, socket.socket) else os.write(end, data)


def is_readable(end, seconds):
    if isinstance(end, socket.socket) and end.fileno() < 0:
        return True
    if isinstance(end, socket.socket) or not WINDOWS:
        return bool(select.select([end], [], [], seconds)[0])
    if _pipe_is_readable(end):
        return True
    time.sleep(min(seconds, 0.02))
    return _pipe_is_readable(end)


def _pipe_is_readable(descriptor):
    import _winapi
    import msvcrt

    try:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0] > 0
    except OSError:  # closed, as reading will tell
        return True
