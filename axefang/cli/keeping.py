import os
from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.cli.tables import print_table
from axefang.files.game_dir import GameDir
from axefang.files.world.build import refuse_1995_game
from axefang.files.world.stock import is_upgrade_due
from axefang.sysop.backup import _back_up_anyhow, restore
from axefang.sysop.problems import UPGRADE_DUE
from axefang.sysop.who import who_plays

_MOST_NAMED = 12


@click.command()
@json_option
@dir_option
def who(as_json: bool, folder: Path | None) -> None:
    """List who is playing."""
    with existing_game(folder) as hub:
        rows = who_plays(hub)
    if as_json:
        print_json(rows)
    else:
        print_table([*map(_who_row, rows)], otherwise="Nobody is playing.")


def _who_row(row: dict[str, Any]) -> dict[str, Any]:
    """The room's key stands for its name, so that a row fits 80 columns."""
    shown = {name: cell for name, cell in row.items() if name not in ("place", "idle_seconds")}
    return shown | {"idle": f"{row['idle_seconds'] // 60}m"}


@click.command()
@click.argument("out", type=click.Path(), required=False)
@json_option
@dir_option
def backup(out: str | None, as_json: bool, folder: Path | None) -> None:
    """Save the whole game as one zip, also during play.

    OUT is a file or a folder; a new folder ends in a slash. By default it is BACKUPS in the game
    directory. The exit status is 1 if the game is damaged.
    """
    game = _game_to_read(folder)
    as_folder = os.path.basename(out or "") in ("", ".")  # noqa: PTH119
    archive, held = _back_up_anyhow(game, Path(out) if out else None, as_folder)
    archive = archive.absolute()
    if as_json:
        left_out = [{"path": name, "reason": why} for name, why in sorted(held.left_out.items())]
        report = {"archive": str(archive), "bytes": archive.stat().st_size}
        print_json(report | {"left_out": left_out, "damage": held.damage})
    else:
        _say(f"{'Saved what there is' if held.damage else 'Backed up'} to {archive}")
        _list_left_out(held.left_out)
    if held.damage:
        _say("The game is damaged, so this is not a whole backup:", err=True)
        for fault in _first_of(held.damage):
            _say(f"  {fault}", err=True)
        _say("Keep your earlier backups. Mend the game, or restore one of them.", err=True)
        raise SystemExit(1)


@click.command("restore")
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Replace a game of a newer release without asking.")
@json_option
@dir_option
def restore_(archive: Path, as_json: bool, folder: Path | None, yes: bool = False) -> None:
    """Put a backup back, after backing up what is there. No node may be running."""
    game, notes = game_in(folder), list[str]()
    if not archive.exists() and (game.backups / archive).is_file():
        archive = game.backups / archive
    before = restore(game, archive, lambda warning: yes or _agrees(warning), notes.append)
    if as_json:
        print_json({"game": str(game.root), "backup": before and str(before), "notes": notes})
        return
    _say(f"Restored {game.root} from {archive}.")
    if before:
        _say(f"What was there is in {before}")
    for note in notes:
        _say(note)
    if is_upgrade_due(game):
        _say(UPGRADE_DUE)


def _game_to_read(folder: Path | None) -> GameDir:
    game = game_in(folder)
    if not game.exists:
        refuse_1995_game(GameDir(folder or Path.cwd()))
    return game


def _agrees(warning: str) -> bool:
    try:
        return click.confirm(f"{warning} Replace that game with this backup?", err=True)
    except click.Abort:  # nobody is there to ask
        click.echo(err=True)
        return False


def _list_left_out(left_out: dict[str, str]) -> None:
    by_reason = defaultdict(list)
    for name, reason in sorted(left_out.items()):
        by_reason[reason].append(name)
    if by_reason:
        _say("Left out:")
    for reason, names in by_reason.items():
        _say(f"  {', '.join(_first_of(names))}: {reason}")


def _first_of(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_NAMED
    return lines if more < 2 else [*lines[:_MOST_NAMED], f"and {more} more"]


def _say(line: str, err: bool = False) -> None:
    """A file's name may hold control codes, and bytes that are not text."""
    click.echo("".join(each if each.isprintable() else "?" for each in line), err=err)
