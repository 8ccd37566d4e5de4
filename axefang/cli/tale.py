from datetime import datetime
from pathlib import Path

import click

from axefang.cli.common import dir_option, existing_game
from axefang.files.errors import FileError
from axefang.files.tales import read_run, tale_parts, write_run
from axefang.game.core.clock import today
from axefang.game.core.messages import Refusal
from axefang.game.tales import runs, tries


@click.group()
def tale() -> None:
    """Save a run of the daily tale, or check another board's."""


@tale.command("save")
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), help="Default: today.")
@dir_option
def _save(name: str, file: Path, day: datetime | None, folder: Path | None) -> None:
    """Write a character's run to a new FILE."""
    if file.exists():
        raise FileError(f"{file}: exists already. Choose another name.")
    with existing_game(folder) as hub, hub.reading():
        try:
            held, run = tries.run_by(name, day.toordinal() if day else today())
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
    write_run(file, runs.as_file(run, held.score))
    click.echo(f"Wrote {held.name}'s run, which scored {held.score:,}, to {file}.")


@tale.command("verify")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def _verify(file: Path) -> None:
    """Replay a saved run, and print its score. It needs no game.

    That proves the run legal, though not that it was a first try.
    """
    run = read_run(file)
    try:
        played = runs.verify(tale_parts(), run)
    except runs.IllegalRun as error:
        raise FileError(f"{file}: not verified. {error}") from None
    notes = [played.outcome or "unfinished", *(["with long warnings"] if run.long_warning else [])]
    click.echo(f"{run.date}, {played.plot.place.title}: {played.score} points, {', '.join(notes)}.")
