"""The `wanderer` command. A replay loads nothing but the engine, so scripts can run many."""

import json
import sys
from pathlib import Path

import click

from axefang.cli.wanderer_options import scoring_option
from axefang.decoding import decoded
from axefang.wanderer.engine import HEADINGS, WAIT, Scoring, replay
from axefang.wanderer.screen import ScreenError, load_screen


def main() -> None:
    arguments = sys.argv[1:]
    if any(each.partition("=")[0] == "--replay" for each in arguments):
        replay_moves(arguments)
    else:
        from axefang.cli.wanderer_play import wander

        wander(arguments)


@click.command()
@click.option("--replay", "path", type=click.Path(path_type=Path), metavar="SCREEN_FILE")
@scoring_option
def replay_moves(path: Path, scoring: Scoring) -> None:
    """Play the moves on standard input (h, j, k, l, space), and print the result as JSON."""
    try:
        screen = load_screen(path)
    except ScreenError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    lines = decoded(sys.stdin.buffer.read()).replace("\r", "").split("\n")
    for row, line in enumerate(lines, 1):
        for column, move in enumerate(line, 1):
            if move not in (*HEADINGS, WAIT):
                sys.exit(
                    f"moves: line {row}, column {column}: {move!a} is not h, j, k, l or a space"
                )
    click.echo(json.dumps(replay(screen, "".join(lines), scoring), indent=1))


if __name__ == "__main__":
    main()
