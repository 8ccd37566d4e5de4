"""The five drop file formats, with the habits of the hosts that write them."""

import codecs
import os
import re
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct

from axefang.door.caller import Caller

_NUMBER = r"[-+]?[0-9]{1,18}(\.[0-9]*)?"
_CLAMPED = 32767  # Synchronet writes no more seconds than this


class Misfit(Exception):
    """A line is not what the format has there. Its text is left out, as it may be private."""

    def __init__(self, line: int, expected: str) -> None:
        super().__init__(f"line {line}: expected {expected}")


class Fields(Struct, frozen=True):
    """A drop file's lines, numbered from 1 as in the formats' own descriptions."""

    file_name: str
    lines: list[str]

    def __getitem__(self, line: int) -> str:
        return self.lines[line - 1] if line <= len(self.lines) else ""

    def matching(self, line: int, pattern: str, expected: str) -> str:
        if not re.fullmatch(pattern, self[line], re.IGNORECASE):
            raise Misfit(line, expected)
        return self[line].upper()

    def number(self, line: int, expected: str) -> int:
        return int(self.matching(line, _NUMBER, expected).partition(".")[0])

    def positive(self, line: int) -> int | None:
        """A number that the door can do without, so junk is no error."""
        if re.fullmatch(_NUMBER, self[line]) and (figure := self.number(line, "a number")) > 0:
            return figure
        return None

    def time_left(self, line: int, unit: int) -> int:
        return max(0, self.number(line, "the time left, as a number")) * unit

    def name(self, *lines: int) -> str:
        for line in lines:
            if self[line]:
                return self[line]
        raise Misfit(lines[-1], "the caller's name")


def _channel(port: str) -> str:
    return "local" if re.fullmatch(r"(COM)?0(:.*)?", port) else "serial"


def _door32(fields: Fields) -> Caller:
    kind = fields.matching(1, "[012]", "0, 1 or 2 for the kind of line")
    handle = fields.number(2, "the socket's handle, as a number")
    fields.number(8, "the security level, as a number")
    # For a serial line, the standard streams are no handle of its own.
    is_meant = (kind == "2" and handle > 0) or (kind == "1" and handle > 2)
    # WWIV writes seconds here. ENiGMA puts the board's name where WWIV puts its version.
    in_seconds = re.match(r"WWIV\W*v?\d", fields[4])
    return Caller(
        format="DOOR32.SYS",
        name=fields.name(7, 6),
        user_key=fields[5] or None,
        seconds_left=fields.time_left(9, 1 if in_seconds else 60),
        ansi=fields.number(10, "the terminal type, as a number") > 0,
        node=fields.positive(11),
        channel={"0": "local", "1": "serial", "2": "telnet"}[kind],
        handle=handle if is_meant else None,
        baud=fields.positive(3),
    )


def _door_sys(fields: Fields) -> Caller:
    if not fields[10] and not re.match(r"(?i)COM\d", fields[1]):
        return _doorway(fields)
    port = fields.matching(1, r"COM\d+(:.*)?", "a port such as COM1:")
    seconds = fields.positive(18)
    if seconds in (None, _CLAMPED):
        seconds = fields.time_left(19, 60)
    graphics = fields.matching(20, "GR|NG|7E|RIP", "GR, NG or 7E for the terminal type")
    if re.fullmatch(r"\d\d:\d\d", fields[38]):  # slipped by a line: 36 would name the sysop
        raise Misfit(38, "Y or N")
    # Synchronet has the alias on line 10, and only a short chat handle on line 36.
    synchronet = "SBBSNODE" in os.environ or re.search(r"(?i)[/\\]node\d+[/\\]$", fields[33])
    socket = re.search(r":SOCKET(\d{1,9})$", port)
    return Caller(
        format="DOOR.SYS",
        name=fields.name(10) if synchronet else fields.name(36, 10),
        user_key=fields[26] or None,
        seconds_left=seconds,
        ansi=graphics in ("GR", "RIP"),
        rows=fields.positive(21),
        node=fields.positive(4),
        encoding="ascii" if graphics == "7E" else "cp437",
        channel=_channel(port),
        handle=int(socket[1]) if socket else None,
        baud=fields.positive(5) or fields.positive(2),
    )


def _doorway(fields: Fields) -> Caller:
    return Caller(
        format="DOOR.SYS",
        name=fields.name(1),
        channel=_channel(fields.matching(2, r"\d+", "the port's number")),
        seconds_left=fields.time_left(4, 60),
        ansi=fields.matching(5, "[A-Z]{1,2}", "G or M for the terminal type").startswith("G"),
        baud=fields.positive(3),
    )


def _dorinfo(fields: Fields) -> Caller:
    port = fields.matching(4, r"(COM)?\d+:?", "a port such as COM1")
    first, last = fields.name(7), fields[8]
    ansi = fields.number(10, "the terminal type, as a number") > 0
    fields.number(11, "the security level, as a number")
    baud = re.match(r"[1-9][0-9]{0,6}", fields[5])
    return Caller(
        format="DORINFOx.DEF",
        # Some hosts repeat a one-word alias, and RBBS writes NLN for "no last name".
        name=first if last in ("", first, "NLN") else f"{first} {last}",
        seconds_left=fields.time_left(12, 60),
        ansi=ansi,
        node=_dorinfo_node(fields.file_name),
        channel=_channel(port),
        baud=int(baud[0]) if baud else None,
    )


def _dorinfo_node(file_name: str) -> int | None:
    """Many hosts write 1 for every node, and they count past 9 in different ways."""
    match = re.fullmatch(r"(dorinfo)([0-9]+|[a-w])\.def", file_name, re.IGNORECASE | re.ASCII)
    if not match or match[2] == "1":
        return None
    stem, mark = match.groups()
    if mark.isdigit():
        return int(mark) or 10
    enigma = stem.isupper() and mark.islower()
    return int(mark, 36) + enigma


def _chain(fields: Fields) -> Caller:
    fields.number(1, "the user's number")
    fields.number(9, "the screen's width, as a number")
    ansi = fields.matching(14, "[01]", "1 or 0 for ANSI")
    remote = fields.matching(15, "[01]", "1 or 0 for a remote caller")
    return Caller(
        format="CHAIN.TXT",
        name=fields.name(2),
        user_key=fields[1],
        seconds_left=fields.time_left(16, 1),
        ansi=ansi == "1",
        cols=fields.positive(9),
        rows=fields.positive(10),
        channel="serial" if remote == "1" else "local",
        baud=fields.positive(31) or fields.positive(20),
    )


def _bbsdev(fields: Fields) -> Caller:
    fields.matching(1, r"1\.\d+", "version 1.x")
    channel = fields.matching(
        2, "local|stdio|socket|serial|winserial|uart|fossil", "a kind of line such as stdio"
    ).lower()
    return Caller(
        format="BBSDEV.DRP",
        name=fields.name(4),
        user_key=fields[5] or None,
        cols=fields.positive(6),
        rows=fields.positive(7),
        ansi=fields.matching(8, "[YN]", "Y or N for ANSI") == "Y",
        seconds_left=_seconds_until(fields, 11),
        encoding=_codec(fields.matching(12, r"[A-Z][\w.:-]+", "a character set such as IBM437")),
        node=fields.positive(18),
        channel=channel,
        handle=fields.number(3, "the socket's handle") if channel == "socket" else None,
    )


def _seconds_until(fields: Fields, line: int) -> int | None:
    if not fields[line]:
        return None
    try:
        deadline = datetime.fromisoformat(fields[line].upper())
    except ValueError:
        raise Misfit(line, "a time such as 2030-01-31T20:00:00Z, or nothing") from None
    left = deadline.replace(tzinfo=deadline.tzinfo or UTC) - datetime.now(UTC)
    return max(0, int(left.total_seconds()))


def _codec(charset: str) -> str:
    """Any terminal can show ASCII, so that serves for a set that Python lacks."""
    try:
        return codecs.lookup(charset).name if "A\r".encode(charset) == b"A\r" else "ascii"
    except (LookupError, ValueError):
        return "ascii"


class Format(Struct, frozen=True):
    name: str
    file_pattern: str
    read: Callable[[Fields], Caller]

    def names(self, file_name: str) -> bool:
        return re.fullmatch(self.file_pattern, file_name, re.IGNORECASE) is not None


# By the config's type number, the most telling format first.
FORMATS = {
    5: Format("BBSDEV.DRP", r"bbsdev\.drp", _bbsdev),
    4: Format("DOOR32.SYS", r"door32\.sys", _door32),
    2: Format("DOOR.SYS", r"door\.sys", _door_sys),
    3: Format("CHAIN.TXT", r"chain\.txt", _chain),
    1: Format("DORINFOx.DEF", r"dorinfo\w*\.def", _dorinfo),
}
