from dataclasses import asdict
from pathlib import Path

import click

from axefang.cli.common import dir_option, game_in, json_option, print_json
from axefang.sysop.importing import import_game
from axefang.text import counted

PROGRESS_STEP = 20


def _show_progress(done: int, total: int) -> None:
    if total > PROGRESS_STEP and (done % PROGRESS_STEP == 0 or done in (1, total)):
        click.echo(f"Hashing passwords: {done} of {total}", err=True)


@click.command("import")
@click.argument("old_dir", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Back up the game that is there, and replace it.")
@json_option
@dir_option
def import_(old_dir: Path, replace: bool, as_json: bool, folder: Path | None) -> None:
    """Bring in a 1995 game, with its characters.

    OLD_DIR may be installed or still flat as unzipped. It is never changed.
    """
    game = game_in(folder)
    report = import_game(old_dir, game, replace, _show_progress)
    if as_json:
        print_json(asdict(report))
        return
    lists = {
        "Missing": report.missing,
        "Mended": report.mended,
        "To put right in the zone file": report.zone_problems,
    }
    for heading, lines in lists.items():
        if lines:
            click.echo("\n  ".join([f"{heading}:", *lines]))
    if report.backup:
        click.echo(f"The game that was there is kept in {report.backup}")
    click.echo(
        f"Imported {counted(report.rooms, 'room')}, {counted(report.mobs, 'mob')},"
        f" {counted(report.objects, 'object')} and {counted(report.characters, 'character')}"
        f" with {counted(report.items, 'item')} into {game.root}"
    )
    click.echo(f'To try it: axefang local --dir "{game.root}"')
    click.echo(f'To set it up for a BBS: axefang init "{game.root}"')
