from pathlib import Path

import click

from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.cli.tables import print_table
from axefang.sysop.backup import back_up, restore
from axefang.sysop.who import who_plays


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
        print_table(rows, otherwise="Nobody is playing.")


@click.command()
@click.argument("out", type=click.Path(path_type=Path), required=False)
@json_option
@dir_option
def backup(out: Path | None, as_json: bool, folder: Path | None) -> None:
    """Save the whole game as one zip, also during play.

    OUT is a file or a folder. By default it is BACKUPS in the game directory.
    """
    with existing_game(folder) as hub:
        archive = back_up(hub, out).absolute()
    if as_json:
        print_json({"archive": str(archive), "bytes": archive.stat().st_size})
    else:
        click.echo(f"Backed up to {archive}")


@click.command("restore")
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path))
@json_option
@dir_option
def restore_(archive: Path, as_json: bool, folder: Path | None) -> None:
    """Put a backup back, after backing up what is there. No node may be running."""
    game = game_in(folder)
    before = restore(game, archive)
    if as_json:
        print_json({"game": str(game.root), "backup": before and str(before)})
        return
    click.echo(f"Restored {game.root} from {archive}.")
    if before:
        click.echo(f"What was there is in {before}")
