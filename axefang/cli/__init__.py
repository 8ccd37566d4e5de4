"""The `axefang` command. Wiring only."""

import os
import sys
from difflib import get_close_matches
from io import TextIOWrapper
from typing import Any

import click

from axefang import __version__
from axefang._importing import import_quickly
from axefang.files.errors import FileError
from axefang.share.errors import TROUBLES, explained

# Each command and its module, imported only when it runs: a caller is waiting for the first screen.
_COMMANDS = {
    "door": "play",
    "local": "play",
    "serve": "serve",
    "init": "setup",
    "dropfile": "setup",
    "admin": "admin",
    "status": "status",
    "players": "players",
    "who": "keeping",
    "reports": "_reports",
    "bans": "moderation",
    "chat": "_reports",
    "log": "status",
    "scores": "scores",
    "tale": "tale",
    "areas": "areas",
    "settings": "settings",
    "boost": "running",
    "season": "seasons",
    "announce": "running",
    "close": "running",
    "open": "running",
    "service": "service",
    "manual": "manual",
    "backup": "keeping",
    "backups": "status",
    "restore": "keeping",
    "check": "inspecting",
    "map": "inspecting",
    "playtest": "playtest",
    "doctor": "inspecting",
    "import": "importing",
    "import-area": "_area_import",
    "export": "worlds",
    "build": "worlds",
    "upgrade": "worlds",
    "remove": "worlds",
}
_OF_PLAYERS = ("ban", "unban", "mute", "unmute", "kick", "rename")


class _Axefang(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        if sys.platform == "win32" and isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe lacks most letters
        # On Windows, click would take a * or a $ in a name for a pattern or a variable.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_quickly(f"{__name__}.{_COMMANDS[cmd_name]}")
        return next(
            each
            for each in vars(module).values()
            if isinstance(each, click.Command) and each.name == cmd_name
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`axefang CONFIG NODE` is short for `axefang door CONFIG NODE`."""
        if args and args[0] not in (*_COMMANDS, "--help", "-h", "--version"):
            mistyped = args[0].isalpha() and not any(each.isdigit() for each in args[1:2])
            if mistyped and args[0] in _OF_PLAYERS:
                ctx.fail(f"That is: axefang players {args[0]} NAME")
            if mistyped and (close := get_close_matches(args[0].lower(), _COMMANDS, 1)):
                ctx.fail(f"No such command {args[0]!r}. Did you mean: axefang {close[0]}")
            if args[0].startswith("--dir") and (command := _COMMANDS.keys() & args[1:3]):
                ctx.fail(f"Give --dir after the command: axefang {min(command)} --dir DIR")
            args = args if mistyped else ["door", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        from axefang.door import DoorError

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except FileError as error:
            click.echo("\n".join(error.lines), err=True)
            ctx.exit(1)
        except (DoorError, *TROUBLES) as error:
            click.echo(error if isinstance(error, DoorError) else explained(error), err=True)
            ctx.exit(1)


@click.group(cls=_Axefang, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Axe & Fang, a real-time role-playing door.

    A BBS starts it as `axefang CONFIG NODE`. To try it here and now: `axefang local`.
    To look after it: `axefang admin`.
    """
    os.umask(0o007)  # the game's files are for its user and group alone
