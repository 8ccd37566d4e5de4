"""Would a call on this node work? It opens no line, and writes nothing."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from axefang.door import Caller, DoorError, LinkChoice, NodeConfig, read_config, sockets
from axefang.door.answering import closed_socket, has_serial_handle, misplacement, read_caller
from axefang.door.config import device_named
from axefang.door.dropfile import format_named
from axefang.door.textfile import entries
from axefang.files.access import nearest, refuse_network_disk, this_user
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.players import PC_FILE
from axefang.files.world.build import refuse_other_games
from axefang.files.world.library import DiskLibrary
from axefang.files.world.stock import is_upgrade_due
from axefang.share.locks import Lock, is_held
from axefang.share.paths import DataDir
from axefang.sysop.backup import game_files
from axefang.sysop.file_checks import record_problems, side_problems
from axefang.sysop.problems import UPGRADE_DUE, Problem, caught, error, error_from, warning
from axefang.sysop.serve._settings import read_rules
from axefang.sysop.setup import launch_script, lost_python

LEAST_MEGABYTES, AMPLE_MEGABYTES = 10, 100
_MOST_NAMED = 5


@dataclass
class Diagnosis:
    found: dict[str, str] = field(default_factory=dict)  # what each part was seen to be
    problems: list[Problem] = field(default_factory=list)


def diagnose(
    path: Path, node: int, choice: LinkChoice, drop: Path | None, folder: Path | None
) -> Diagnosis:
    report = Diagnosis()
    try:
        config = read_config(path, node)
    except DoorError as problem:
        report.problems.append(error_from(problem))
        return report
    game = GameDir((folder or config.game_dir).absolute())
    found = report.found
    found["config"] = f"{config.board or 'no board name'}, sysop {config.sysop or 'not named'}"
    caller = None if choice.local else _drop_file(config, node, drop, report)
    for check in (
        () if choice.local else _sharing(config, node, drop, caller),
        _link(config, choice, caller, found),
        _script(game),
        _game(game, found),
        _files(game),
        _settings(game, found),
        _permissions(game, found),
        _disk(game, found),
        _node(game, node, found),
    ):
        report.problems += caught(check)
    report.problems = [*dict.fromkeys(report.problems)]
    return report


def _drop_file(
    config: NodeConfig, node: int, drop: Path | None, report: Diagnosis
) -> Caller | None:
    try:
        caller = read_caller(config, node, drop)
    except DoorError as problem:
        line = error_from(problem)
        note = " If the BBS writes it only during a call, check a copy with --drop."
        missing = problem.__cause__ is not None and not drop
        report.problems.append(error(line.where, line.message + note * missing))
        return None
    left = caller.seconds_left
    time = "no time limit" if left is None else f"{left // 60} minutes left"
    report.found["drop file"] = f"{caller.format} for {caller.name}, {time}"
    if left is not None and left < 60:
        cure = "It leaves the caller under a minute. Check the BBS's time limit for this door."
        report.problems.append(warning("drop file", cure))
    return caller


def _sharing(
    config: NodeConfig, node: int, drop: Path | None, caller: Caller | None
) -> Iterator[Problem]:
    if caller and caller.misplaced:
        yield warning("drop file", misplacement(caller, node))
    path = (drop or config.drop_path).absolute()
    is_only_node = node <= 1 and not drop and config.path.parent in (path, path.parent)
    if caller and not (is_only_node or _is_nodes_own(path, config, node)):
        yield warning(
            path,
            "This path lacks the node's number, so all nodes may share one drop file. Callers who"
            " enter together then need passwords. If the BBS can, give each node its own folder.",
        )


def _is_nodes_own(drop: Path, config: NodeConfig, node: int) -> bool:
    """A folder that also holds the config is shared by the whole board, whatever its name."""
    parts = [part for part in drop.parts if part not in config.path.parent.parent.parts]
    if drop.is_dir():
        parts += [each.name for each in entries(drop) if format_named(each)]
    names = re.sub(r"(?i)door32|dorinfo1?\.", "", " ".join([*parts, config.path.name]))
    return node in map(int, re.findall(r"[0-9]+", names))


def _script(game: GameDir) -> Iterator[Problem]:
    if python := lost_python(game):
        cure = f'To repair it, run: axefang init "{game.root}"'
        yield error(launch_script(game), f"It names a Python that is gone, {python}. {cure}")


def _link(
    config: NodeConfig, choice: LinkChoice, caller: Caller | None, found: dict[str, str]
) -> Iterator[Problem]:
    """Checks in the door's order. It opens no port or socket, which a caller may be using."""
    relayed = caller is not None and caller.channel in ("local", "stdio")
    if choice.local or choice.stdio:
        found["link"] = "the console" if choice.local else "standard input and output"
    elif choice.socket is not None:
        found["link"] = f"socket handle {choice.socket}, which exists only during a call"
    elif choice.connect is not None:
        found["link"] = f"a connection to {choice.connect}, not tried"
        yield from _address(choice.connect)
    elif choice.serial is not None:
        yield from _port(device_named(choice.serial), found)
    elif config.serial is not None:
        yield from _port(config.serial, found)
        if relayed:
            found["link"] += "; this drop file's call is local, and uses standard input and output"
    elif caller and not relayed and caller.handle:
        yield from _handle(caller, caller.handle, found)
    elif caller and not relayed and caller.format == "BBSDEV.DRP":
        cure = "Use --serial DEVICE, or have the BBS use stdio or a socket."
        yield error("link", f"The drop file's {caller.channel} line needs its port named. {cure}")
    else:
        found["link"] = "standard input and output"


def _handle(caller: Caller, handle: int, found: dict[str, str]) -> Iterator[Problem]:
    kind = "serial port" if has_serial_handle(caller) else "socket"
    found["link"] = f"the drop file's handle {handle}, if it is a {kind} during the call"
    if has_serial_handle(caller):
        if sys.platform == "win32":
            yield error("link", "A port's handle cannot be used on Windows. Use --serial DEVICE.")
    elif link := sockets.inherit(handle):
        link.close()
    elif caller.format != "BBSDEV.DRP":
        outside = "Outside a call that is to be expected: the log tells if it happens in one."
        yield warning("link", f"{closed_socket(caller)} {outside}")


def _address(address: str) -> Iterator[Problem]:
    where = f"--connect {address}"
    if address.isdecimal():
        if len(address) > 5 or not 0 < int(address) < 65536:
            yield error(where, "A port is 1 to 65535. Give the one that the BBS listens on.")
    elif sys.platform == "win32":
        yield error(where, "On Windows this must be a port. Give the one that the BBS listens on.")
    elif not Path(address).is_socket():
        yield warning(where, "No socket is there now. The BBS must make it before each call.")


def _port(device: str, found: dict[str, str]) -> Iterator[Problem]:
    found["link"] = f"the serial port {device}, not opened"
    if "://" in device or sys.platform == "win32":
        return
    if not Path(device).is_char_device():
        yield error(
            device,
            "There is no such serial port. Check the config's sixth value or --serial."
            " If the BBS relays the call itself, make the eighth value 0, or use --stdio.",
        )
    elif not os.access(device, os.R_OK | os.W_OK):
        yield error(device, "This user may not use it. Add the user to its group, often dialout.")


def _game(game: GameDir, found: dict[str, str]) -> Iterator[Problem]:
    if Journal.of(game).is_unfinished:
        cure = "A change to its world was cut short. The next call or shell command finishes it."
        yield warning(game.root, cure)
        return
    if not game.exists:
        refuse_other_games(game)
        yield warning(
            game.root,
            "It holds no game, so the first call makes one."
            " If yours is elsewhere, name it in the config with: dir = FOLDER",
        )
        return
    library = DiskLibrary(game)
    if game.pc_file.exists():
        PC_FILE.check(game.pc_file)
    if not library.rooms.by_key(library.landmarks.start):
        yield error(game.room_file, "The start room is lost. To see more, run: axefang check")
    if is_upgrade_due(game):
        yield warning(game.root, UPGRADE_DUE)
    found["game"] = f"{game.root}, with {len(library.rooms)} rooms"


def _files(game: GameDir) -> Iterator[Problem]:
    if not game.exists:
        return
    yield from side_problems(game)
    with ExitStack() as saves_wait:
        if (lock := DataDir(game.data).save_lock).exists():
            with suppress(OSError):  # the permissions check reports that
                saves_wait.enter_context(closing(Lock(lock))).acquire(shared=True)
        yield from record_problems(game)


def _settings(game: GameDir, found: dict[str, str]) -> Iterator[Problem]:
    kept = read_rules(game)[0].daily_backups
    found["settings"] = str(game.settings) if game.settings.exists() else "the defaults"
    if not kept:
        yield warning(game.settings, "No daily backup is made. For a week's, set daily_backups = 7")


def _permissions(game: GameDir, found: dict[str, str]) -> Iterator[Problem]:
    user, cure = this_user(), "Give it to the BBS's user or group."
    paths = [nearest(game.root)]
    if game.root.is_dir():
        texts = {game.help, game.motd, game.help_table, game.settings}
        files = [
            each for each in game_files(game) if each.parent != game.root and each not in texts
        ]
        files = [
            each for each in files if each.relative_to(game.root).parts[0].upper() != "SCREENS"
        ]
        files += [*game.data.glob("*"), *DataDir(game.data).locks.glob("*"), *game.logs.glob("*")]
        files = [each for each in files if each != game.host_key]  # the server's alone
        paths += sorted({*files, *(each.parent for each in files), game.backups})
        for path in sorted(texts):
            if path.exists() and not os.access(path, os.R_OK):
                yield error(path, f"User {user} may not read it. {cure}")
    barred = [each for each in paths if each.exists() and not os.access(each, os.R_OK | os.W_OK)]
    for path in barred[:_MOST_NAMED]:
        yield error(path, f"User {user} may not change it. {cure}")
    if not barred:
        found["permissions"] = f"user {user} may change the game; run doctor as the BBS's user"
    if sys.platform != "win32" and game.pc_file.exists():
        modes = [each.stat().st_mode for each in (game.root, game.players, game.pc_file)]
        if modes[0] & modes[1] & stat.S_IXOTH and modes[2] & stat.S_IROTH:
            cure = "Every user may read its password hashes. Run chmod o-rwx on its folder."
            yield warning(game.pc_file, cure)


def _disk(game: GameDir, found: dict[str, str]) -> Iterator[Problem]:
    refuse_network_disk(game)
    free = shutil.disk_usage(nearest(game.root)).free // 2**20
    found["disk"] = f"{free:,} MB free"
    if free < AMPLE_MEGABYTES:
        report = error if free < LEAST_MEGABYTES else warning
        yield report(game.root, f"Its disk has {free} MB free. Make room for saves and backups.")


def _node(game: GameDir, node: int, found: dict[str, str]) -> Iterator[Problem]:
    lock = DataDir(game.data).node_lock(node)
    busy = lock.exists() and is_held(lock)
    found["node"] = f"{node} is {'in use' if busy else 'free'}"
    if busy:
        yield warning(f"node {node}", "It is in use. Each caller needs a node number of its own.")
