"""A node's config: eight values, one a line, then optional named lines."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from axefang.decoding import decoded
from axefang.door.errors import DoorError, printable
from axefang.door.textfile import is_comment, locate, read_lines

T = TypeVar("T")

_VALUES = (
    "the drop file's path",
    "the drop file's type",
    "the board's name",
    "the sysop's alias",
    "the IRQ",
    "the serial port",
    "the locked speed",
    "the link",
)
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_ENCODINGS = {"cp437": "cp437", "utf-8": "utf-8", "utf8": "utf-8", "ascii": "ascii"}
_BASE_ADDRESSES = {"3f8": 0, "2f8": 1, "3e8": 2, "2e8": 3}
_DEVICES = {"win32": "COM{com}", "freebsd": "/dev/cuau{unit}", "openbsd": "/dev/cua{unit:02}"}
_NAMED = re.compile(r"\s*(dir|carrier|rtscts|encoding|nodecheck)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"\s*(?:[;#].*)?')
_VALUE = re.compile(
    r'\s*"(?:[^"]|"")*"(?=\s*(?:[;#]|$))|.*?(?=\s+(?:;|# )|\r?$)'
)  # less its remark

_TEMPLATE = """\
; Axe & Fang node config. Start the door with: axefang THIS_FILE NODE
; Eight values, one a line, in this order. A semicolon starts a comment.

; 1. The drop file, or its folder. {{node}} stands for the node number, so this
;    config can serve every node. --drop PATH overrides it.
node{{node}}
; 2. Its type: 0 detect, 1 DORINFOx.DEF, 2 DOOR.SYS, 3 CHAIN.TXT, 4 DOOR32.SYS,
;    5 BBSDEV.DRP
0
; 3. The board's name
{board}
; 4. The sysop's alias. While the game has no god, this caller becomes God.
{sysop}
; 5. IRQ (not used)
0
; 6. Serial port: a number, a device name or a pyserial URL
0
; 7. Locked serial speed, or 0 to leave it alone
0
; 8. The link: 0 stdio, or the socket that the drop file hands over.
;    1 serial by base address (3f8 is COM1), 2 or 3 serial by number (0 is COM1).
0

; Optional. To use one, remove its semicolon.
; dir = .
; encoding = cp437
; carrier = on
; rtscts = on
; nodecheck = on
"""


class NodeConfig(Struct, frozen=True):
    path: Path
    drop_path: Path
    board: str
    sysop: str
    game_dir: Path
    drop_kind: int = 0
    serial: str | None = None  # the device, when the link is a serial port
    baud: int | None = None  # the locked speed
    carrier: bool = True
    rtscts: bool = True
    encoding: str | None = None  # None leaves it to the drop file
    drop_line: int = 1  # where the drop file's path stands in the file, for errors
    nodecheck: bool = True  # Off for a host that writes one node number for all its nodes.


class _Entry(Struct, frozen=True):
    path: Path
    line: int
    raw: str

    @property
    def text(self) -> str:
        if quoted := _QUOTED.fullmatch(self.raw.strip()):
            return quoted[1].replace('""', '"')
        return re.sub(r"(^|\s)(;|# ).*", "", self.raw).strip()

    @property
    def word(self) -> str:
        """A value that cannot hold a space, so whatever follows one is a remark."""
        return re.split(r"[\s;]", self.text)[0].lower()

    def wrong(self, cure: str) -> DoorError:
        # The value is left out: this may be a drop file, given as the config by mistake.
        return DoorError(f"{self.path}, line {self.line}: {cure}")

    def number(self, highest: int, cure: str) -> int:
        if re.fullmatch(r"[0-9]{1,9}", self.word) and int(self.word) <= highest:
            return int(self.word)
        raise self.wrong(cure)

    def choice(self, choices: Mapping[str, T], cure: str) -> T:
        if self.word not in choices:
            raise self.wrong(cure)
        return choices[self.word]

    def place(self, node: int) -> Path:
        spelt = re.sub(r"(?i)\{node\}", str(node), self.text).replace("\\", "/")
        return locate(self.path.parent / os.path.expanduser(spelt))  # noqa: PTH111 (never raises)


def read_config(path: Path, node: int) -> NodeConfig:
    path = locate(path).absolute()
    values, named = _entries(path)
    if len(values) < len(_VALUES):
        after = _Entry(path, values[-1].line + 1 if values else 1, "")
        raise after.wrong(
            f"the file ends after {len(values)} of its 8 values, without {_VALUES[len(values)]}. "
            "Add what is missing; 'axefang init DIR' writes an example."
        )
    drop, kind, board, sysop, irq, port, speed, link, *extra = values
    drop_kind = kind.number(
        5,
        "the drop file's type must be 0 (detect), 1 (DORINFOx.DEF), 2 (DOOR.SYS), "
        "3 (CHAIN.TXT), 4 (DOOR32.SYS) or 5 (BBSDEV.DRP).",
    )
    if not re.fullmatch(r"[-+]?[0-9]+", irq.word):
        raise irq.wrong("the IRQ, the fifth value, must be a number. Use 0.")
    baud = speed.number(4_000_000, "the locked speed must be a number such as 38400, or 0.")
    support = link.number(3, "the link must be 0 (stdio or socket), or 1, 2 or 3 (serial).")
    if extra:
        raise extra[0].wrong(
            "only dir =, encoding =, carrier =, rtscts = and nodecheck = may follow the 8 values. "
            "Start a comment with a semicolon."
        )
    return NodeConfig(
        path=path,
        drop_path=drop.place(node),
        drop_line=drop.line,
        drop_kind=drop_kind,
        board=board.text,
        sysop=sysop.text,
        game_dir=_game_dir(path, named, node),
        serial=_device(port, by_address=support == 1) if support else None,
        baud=baud or None,
        carrier=_switch(named, "carrier"),
        rtscts=_switch(named, "rtscts"),
        encoding=_encoding(named.get("encoding")),
        nodecheck=_switch(named, "nodecheck"),
    )


def game_folder(path: Path, node: int) -> Path:
    """Where the game most likely is, even if the config is faulty or missing."""
    path = locate(path).absolute()
    try:
        return _game_dir(path, _entries(path)[1], node)
    except DoorError:
        return path.parent


def _game_dir(path: Path, named: Mapping[str, _Entry], node: int) -> Path:
    return Path(os.path.realpath(named["dir"].place(node) if "dir" in named else path.parent))


def _entries(path: Path) -> tuple[list[_Entry], dict[str, _Entry]]:
    """The values in order, and the named lines."""
    lines = read_lines(
        path, "Name a node config that this user may read; 'axefang init DIR' writes one."
    )
    named, plain = {}, []
    for number, line in enumerate(lines, 1):
        if setting := _NAMED.match(line):
            named[setting[1].lower()] = _Entry(path, number, setting[2])
        elif not is_comment(line):
            plain.append(_Entry(path, number, "" if is_comment(line.lstrip()) else line))
    return _values(plain), named


def _values(entries: list[_Entry]) -> list[_Entry]:
    """Blank lines mean nothing, unless they stand in for a board's or a sysop's name."""
    filled = [entry for entry in entries if entry.raw]
    if len(filled) == len(_VALUES) or len(filled) < 6:
        return filled
    second = entries.index(filled[1])
    names = entries[second + 1 : second + 3]
    rest = [entry for entry in entries[second + 3 :] if entry.raw]
    if len(rest) >= 4 and rest[0].word.lstrip("+-").isdigit():
        return filled[:2] + names + rest
    return filled


def _switch(named: Mapping[str, _Entry], name: str) -> bool:
    return name not in named or named[name].choice(_SWITCH, f"{name} must be on or off.")


def _encoding(entry: _Entry | None) -> str | None:
    return entry.choice(_ENCODINGS, "encoding must be cp437, utf-8 or ascii.") if entry else None


def _device(port: _Entry, by_address: bool) -> str:
    if not (figure := re.fullmatch(r"(?:0x|\$)?([0-9a-f]+)h?", port.word)):
        return device_named(port.text)
    if not by_address:
        return _numbered(port.number(63, "the port must be 0 (COM1) to 63, or a device name."))
    if (address := figure[1].lstrip("0")) not in _BASE_ADDRESSES:
        raise port.wrong(
            "with link 1 the port must be 3f8, 2f8, 3e8, 2e8 or a device name. "
            "For stdio or a socket, make the eighth value 0."
        )
    return _numbered(_BASE_ADDRESSES[address])


def device_named(name: str) -> str:
    """COM1 means the first port on any system. Other names are taken as they are."""
    com = re.fullmatch(r"COM([1-9][0-9]{0,2}):?", name, re.IGNORECASE)
    return _numbered(int(com[1]) - 1) if com else name


def _numbered(unit: int) -> str:
    pattern = _DEVICES.get(re.sub(r"(?<=bsd)\d+", "", sys.platform), "/dev/ttyS{unit}")
    return pattern.format(unit=unit, com=unit + 1)


def config_text(board: str, sysop: str) -> str:
    return _TEMPLATE.format(board=_as_value(board), sysop=_as_value(sysop))


def config_renamed(path: Path, board: str, sysop: str) -> str:
    """The text of a config that can be read, with these two names and all else as it was."""
    config, text = read_config(path, 1), decoded(path.read_bytes())
    ending = "\n" if "\n" in text.rstrip() else "\r"
    lines, entries = text.split(ending), _entries(path)[0][2:4]
    for entry, old, new in zip(entries, (config.board, config.sysop), (board, sysop), strict=True):
        if new != old or not entry.raw:  # a blank stands for a name only beside the other
            lines[entry.line - 1] = _as_value(new) + _VALUE.sub("", lines[entry.line - 1], count=1)
    return ending.join(lines)


def _as_value(name: str) -> str:
    name = printable(name)
    if re.fullmatch(r'[^\s";#=]([^";#=]*[^\s";=])?', name):
        return name
    return '"' + name.replace('"', '""') + '"'
