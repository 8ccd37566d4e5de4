import logging
import os
import signal
import sys
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from pkgutil import resolve_name
from threading import Event, Thread

import click
from msgspec.structs import replace

from axefang.cli.common import dir_option, game_in
from axefang.door import Caller, DoorError, Link
from axefang.door.errors import printable
from axefang.door.stdio import ConsoleLink
from axefang.files.game_dir import GameDir
from axefang.files.world.build import refuse_1995_game
from axefang.game.model.settings import Settings
from axefang.share.lifecycle import opened
from axefang.sysop.serve.callers import caller_on
from axefang.sysop.serve.greetings import RloginGreeting, TelnetGreeting
from axefang.sysop.serve.handover import take_ticket
from axefang.sysop.serve.listening import address_of, listen
from axefang.sysop.serve.server import Server

log = logging.getLogger(__name__)

_USUAL_PORT = "2323"
_USUAL_WEB_PORT = "2380"
_GREETINGS = {"Telnet": TelnetGreeting, "RLogin": RloginGreeting}
_RELAYS: dict[str, str] = {  # each is imported only if it is asked for
    "Web": "axefang.sysop.serve.web.relay:relay",
    "SSH": "axefang.sysop.serve.ssh:relay",
}
_NO_SSH = (
    "--ssh needs the extra axefang[ssh]. In the folder that you installed from, run:"
    f' {sys.executable} -m pip install ".[ssh]" (or: uv tool install --compile-bytecode ".[ssh]")'
)


@click.command()
@click.option("--telnet", metavar="[HOST:]PORT", help="Answer Telnet calls here.")
@click.option("--rlogin", metavar="[HOST:]PORT", help="Answer other boards' RLogin calls here.")
@click.option("--ssh", metavar="[HOST:]PORT", help="Answer SSH calls here. Needs axefang[ssh].")
@click.option("--web", metavar="[HOST:]PORT", help="Serve the game as a web page here.")
@click.option("--open", "opens", is_flag=True, help="Serve the web page, and open it in a browser.")
@click.option("--stdio", is_flag=True, help="Answer one call on this terminal, as for sshd.")
@click.option("--node", is_flag=True, hidden=True)
@dir_option
def serve(
    telnet: str | None,
    rlogin: str | None,
    stdio: bool,
    node: bool,
    folder: Path | None,
    web: str | None = None,
    opens: bool = False,
    ssh: str | None = None,
) -> None:
    """Answer calls with no BBS.

    With no HOST, only this machine can call. With no flag, it answers Telnet on 127.0.0.1:2323.
    """
    asked = {"Telnet": telnet, "RLogin": rlogin, "SSH": ssh}
    asked["Web"] = _USUAL_WEB_PORT if opens and web is None else web
    addresses = {name: address for name, address in asked.items() if address is not None}
    if stdio and addresses:
        raise click.UsageError("--stdio answers one call, so it goes without a port to listen on.")
    if ssh is not None and not find_spec("asyncssh"):
        raise DoorError(_NO_SSH)
    refuse_1995_game(GameDir(folder or Path.cwd()))
    game = game_in(folder)
    if node:
        ticket, link, stopping = take_ticket()
        _play(game, ticket.caller, link, stopping, ticket.settings)
    elif stdio:
        address = os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_CLIENT")
        source = f"{printable(address).partition(' ')[0]} (ssh)" if address else "standard input"
        log.info("Process %d takes a call from %s", os.getpid(), source)
        caller = caller_on("stdio", os.environ.get("TERM", ""))
        with suppress(ValueError):  # no address, as under inetd
            host = ip_address((address or "").partition(" ")[0].removeprefix("::ffff:"))
            caller = replace(caller, address=str(host))
        _play(game, caller, ConsoleLink(), Event())
    else:
        _answer_calls(game, addresses or {"Telnet": _USUAL_PORT}, opens)


def _play(
    game: GameDir, caller: Caller, link: Link, stopping: Event, settings: Settings | None = None
) -> None:
    from axefang.node.run import run_node  # the server itself plays nothing
    from axefang.sysop.daily import back_up_if_due, end_season_if_due

    if run_node(
        game,
        None,
        caller,
        link,
        back_up_if_due,
        stopping=stopping,
        settings=settings,
        first=end_season_if_due,
    ):
        raise SystemExit(1)


def _open_page(address: str) -> None:
    """In a thread, since a browser that was not running may not return until it is closed."""
    import webbrowser

    address = address.replace("0.0.0.0:", "127.0.0.1:").replace("[::]", "[::1]")
    Thread(target=webbrowser.open, args=[f"http://{address}/"], daemon=True).start()


def _answer_calls(game: GameDir, addresses: dict[str, str], opens: bool) -> None:
    with ExitStack() as stack:
        listeners = {
            name: stack.enter_context(listen(f"--{name.lower()}", address))
            for name, address in addresses.items()
        }
        with opened(game) as hub, hub.reading():
            has_god, has_boards = hub.roster.has_god, bool(hub.settings.boards)
        greeted = {each: _GREETINGS[name] for name, each in listeners.items() if name in _GREETINGS}
        server = Server(game, greeted)
        if relayed := {each: name for name, each in listeners.items() if name in _RELAYS}:
            from axefang.sysop.serve.relays import relaying  # a node needs no asyncio

            relays = {each: resolve_name(_RELAYS[name]) for each, name in relayed.items()}
            stack.enter_context(relaying(server, relays))
        for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: server.stop())
        for name, listener in listeners.items():
            click.echo(f"{name} on {'http://' * (name == 'Web')}{address_of(listener)}")
        if "SSH" in listeners:
            from axefang.sysop.serve.host_key import host_key

            click.echo(f"Its SSH host key is {host_key(game).get_fingerprint()}")
        if opens:
            _open_page(address_of(listeners["Web"]))
        if "RLogin" in listeners and not has_boards:
            click.echo(f"No board can join yet. Add each to the boards in {game.settings}")
        if not has_god:
            click.echo(f'The game has no god. To be it, run: axefang local --dir "{game.root}"')
        click.echo("Ctrl-C warns the players, saves them and stops.")
        server.run()
    with suppress(OSError):  # whatever read the output may have had the same Ctrl-C
        click.echo("Stopped.")
