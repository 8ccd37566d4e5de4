"""Answers a call: reads the config and the drop file, and opens the right link."""

import logging
import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from axefang.door import sockets
from axefang.door.caller import Caller
from axefang.door.config import NodeConfig, device_named, read_config
from axefang.door.dropfile import NoDropFile, format_named, read_drop_file
from axefang.door.errors import DoorError, printable
from axefang.door.link import Link, LinkChoice
from axefang.door.stdio import ConsoleLink, StdioLink, stderr_reaches_caller

log = logging.getLogger(__name__)

_BBSDEV = 5


class Line(Struct, frozen=True):
    config: NodeConfig
    caller: Caller
    link: Link


def console(name: str) -> tuple[Caller, Link]:
    link = ConsoleLink()
    cols, rows = link.size or (None, None)
    caller = Caller(name=printable(name), encoding=link.encoding, cols=cols, rows=rows)
    return replace(caller, sure_of_encoding=True), link


def answer(
    config_path: Path,
    node: int,
    choice: LinkChoice,
    drop: Path | None = None,
    tell: Callable[[DoorError, Link], None] | None = None,
) -> Line:
    """A DoorError first goes to `tell`, with the likeliest link to the caller, for it to close."""
    tell = tell or _tell
    if choice.local:
        own = read_config(config_path, node)
        return Line(own, *console(own.sysop))
    config = None
    try:
        config = read_config(config_path, node)
        caller = read_caller(config, node, drop)
    except DoorError as error:
        tell(error, _any_link(choice, config, node, drop))
        raise
    if caller.misplaced:
        log.warning("%s", misplacement(caller, node))
    try:
        return Line(config, caller, _open_link(choice, config, caller))
    except DoorError as error:
        tell(error, StdioLink())
        raise


def read_caller(config: NodeConfig, node: int, drop: Path | None) -> Caller:
    if drop is None and config.drop_kind == _BBSDEV and os.environ.get("BBSDEV_DRP"):
        drop = Path(os.environ["BBSDEV_DRP"])
    if drop is not None:
        caller = read_drop_file(drop, 0 if format_named(drop) else config.drop_kind, node)
    else:
        try:
            caller = read_drop_file(config.drop_path, config.drop_kind, node)
        except NoDropFile as error:
            raise DoorError(f"{config.path}, line {config.drop_line}: {error}") from error
    return replace(
        caller,
        encoding=config.encoding or caller.encoding,
        sure_of_encoding=config.encoding is not None,
        misplaced=config.nodecheck and _names_another_node(caller, node),
    )


def _names_another_node(caller: Caller, node: int) -> bool:
    if caller.node is None or (caller.format == "DORINFOx.DEF" and min(caller.node, node) > 9):
        return False  # Past 9, hosts name that file in ways that cannot be told apart.
    return caller.node != node


def misplacement(caller: Caller, node: int) -> str:
    return (
        f"The drop file is for node {caller.node}, and this is node {node}, so its caller needs"
        " a password and cannot become the first god. If the BBS writes the same number for"
        " every node, add 'nodecheck = off' to the config."
    )


def closed_socket(caller: Caller) -> str:
    return (
        f"{caller.format} gives handle {caller.handle}, which is not an open socket, so standard"
        " input and output are used. If it is a port that the BBS listens on, use --connect."
    )


def has_serial_handle(caller: Caller) -> bool:
    return bool(caller.handle) and (caller.format, caller.channel) == ("DOOR32.SYS", "serial")


def _open_link(choice: LinkChoice, config: NodeConfig | None, caller: Caller | None) -> Link:
    if choice.stdio:
        return StdioLink()
    if choice.socket is not None:
        return _inherit(choice.socket, f"--socket {choice.socket}")
    if choice.connect is not None:
        return sockets.connect(choice.connect)
    if choice.serial is not None:
        return _serial(device_named(choice.serial), choice, config, caller)
    if config and config.serial is not None:
        if caller and caller.channel in ("local", "stdio"):
            return StdioLink()
        return _serial(config.serial, choice, config, caller)
    if caller and caller.handle and has_serial_handle(caller):
        from axefang.door.serial_port import device_of

        return _serial(device_of(caller.handle), choice, config, caller)
    return _handed_over(caller) if caller else StdioLink()


def _handed_over(caller: Caller) -> Link:
    if caller.format != "BBSDEV.DRP" or caller.channel in ("local", "stdio"):
        # Hosts name ports and handles that they do not mean, so only a real socket counts.
        link = sockets.inherit(caller.handle) if caller.handle else None
        if caller.handle and not link:
            log.warning("%s", closed_socket(caller))
        return link or StdioLink()
    if caller.handle is not None:
        return _inherit(caller.handle, "BBSDEV.DRP, line 3")
    raise DoorError(
        f"BBSDEV.DRP, line 2: a {caller.channel} line needs its port named. "
        "Use --serial DEVICE, or have the BBS use stdio or a socket."
    )


def _inherit(handle: int, source: str) -> Link:
    if link := sockets.inherit(handle):
        return link
    raise DoorError(
        f"{source}: not an open socket. Have the BBS pass its socket to the door, or use --stdio."
    )


def _serial(
    device: str, choice: LinkChoice, config: NodeConfig | None, caller: Caller | None
) -> Link:
    from axefang.door.serial_port import SerialLink  # few boards need pyserial loaded

    carrier, rtscts = (config.carrier, config.rtscts) if config else (True, True)
    return SerialLink(
        device,
        locked=config.baud if config else None,
        reported=caller.baud if caller else None,
        carrier=carrier if choice.carrier is None else choice.carrier,
        rtscts=rtscts if choice.rtscts is None else choice.rtscts,
    )


def _any_link(choice: LinkChoice, config: NodeConfig | None, node: int, drop: Path | None) -> Link:
    """The likeliest way to the caller, when the config or the drop file is wrong."""
    caller = None
    with suppress(DoorError):
        caller = read_drop_file(drop, node=node) if drop else None
    try:
        return _open_link(choice, config, caller)
    except DoorError:
        return StdioLink()


def _tell(error: DoorError, link: Link) -> None:
    with closing(link), suppress(OSError):
        if not (isinstance(link, StdioLink) and stderr_reaches_caller()):
            link.write(f"{error}\r\n".encode("ascii", errors="replace"))
