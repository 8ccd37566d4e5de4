import time
from pathlib import Path

import click

from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.files.closure import read_closure
from axefang.game.parsing.durations import seconds_in
from axefang.sysop import running
from axefang.sysop._game_copy import require_game
from axefang.text import capitalized, counted


@click.command()
@click.argument("words", nargs=-1, required=True)
@dir_option
def announce(words: tuple[str, ...], folder: Path | None) -> None:
    """Tell everyone who is playing."""
    with existing_game(folder) as hub:
        told = running.announce(hub, " ".join(words))
    click.echo(f"Told {counted(told, 'player')}." if told else "Nobody is playing.")


@click.command()
@click.argument("period", metavar="[weekend | TIME | off]", nargs=-1)
@click.option("--exp", type=float, help="Times the experience. Default: 2, unless --gold is given.")
@click.option("--gold", type=float, help="Times the gold.")
@json_option
@dir_option
def boost(
    period: tuple[str, ...],
    exp: float | None,
    gold: float | None,
    as_json: bool,
    folder: Path | None,
) -> None:
    """Give double experience, or other rates, for a time.

    The weekend is Friday 18:00 to the end of Sunday. A TIME, such as 3h or 2d, starts now.
    Players are told, and it ends by itself. With nothing after it, this shows the boost.
    """
    typed = " ".join(period)
    if not typed and (exp, gold) != (None, None):
        raise click.UsageError("Say for how long: weekend, or a time such as 3h.")
    with existing_game(folder) as hub:
        otherwise = "The boost has ended." if running.current_boost(hub) else "There is no boost."
        if typed.lower() in ("off", "stop", "end"):
            running.end_boost(hub)
        elif typed:
            usual = 2 if gold is None else 1
            running.start_boost(
                hub, typed, usual if exp is None else exp, 1 if gold is None else gold
            )
        now = running.current_boost(hub)
    if as_json:
        print_json(now)
    else:
        click.echo(f"{capitalized(str(now['text']))}." if now else otherwise)


@click.command()
@click.argument("period", metavar="[TIME]", nargs=-1)
@click.option("--for", "length", hidden=True)
@click.option("--reason", default="", help="What callers are told.")
@click.option("--in", "warning", metavar="TIME", default="1m", help="The warning: 1m, or now.")
@dir_option
def close(
    period: tuple[str, ...], length: str | None, reason: str, warning: str, folder: Path | None
) -> None:
    """Warn everyone, and close for a TIME such as 10m.

    It returns at once, and the game reopens by itself. With no TIME it stays closed until
    `axefang open`. The console is never shut out.
    """
    require_game(game := game_in(folder))
    if not seconds_in(" ".join(period)) and any(seconds_in(" ".join(period[:n])) for n in (1, 2)):
        raise click.UsageError('After the time, write: --reason "WORDS", or --in TIME')
    closure = running.close_game(game, " ".join(period) or length, warning, reason)
    click.echo(closure.notice(time.time()))
    click.echo(f"To {'open it sooner' if closure.ends else 'open it'}: axefang open")


@click.command("open")
@dir_option
def open_(folder: Path | None) -> None:
    """Open a closed game, or call off its closing."""
    require_game(game := game_in(folder))
    was_closed = read_closure(game)
    running.open_game(game)
    click.echo("The game is open." if was_closed else "The game is open already.")
