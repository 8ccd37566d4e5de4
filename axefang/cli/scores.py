import os
from pathlib import Path

import click

from axefang.cli.common import FOLDER, dir_option, existing_game, game_in, json_option, print_json
from axefang.files.access import nearest
from axefang.sysop._game_copy import readable
from axefang.sysop.scores import news_report, publish_scores, score_report


@click.command()
@click.option("--news", is_flag=True, help="Print the chronicle instead.")
@click.option(
    "--web", type=FOLDER, help="Keep the bulletins as web pages in this folder from now on."
)
@json_option
@dir_option
def scores(news: bool, as_json: bool, folder: Path | None, web: Path | None = None) -> None:
    """Print the hall of fame or the news, or put both on the web."""
    if web:
        with existing_game(folder) as hub:
            publish_scores(hub, web := web.expanduser().absolute())
        click.echo(f"Wrote SCORES.HTML, NEWS.HTML and RIVALS.HTML in {web}.")
        click.echo("The game keeps them up to date.")
        return
    game = game_in(folder)
    is_writable = all(os.access(nearest(each), os.W_OK) for each in (game.root, game.data))
    with existing_game(folder) if is_writable else readable(game, Path.cwd()) as hub:
        report = news_report(hub) if news else score_report(hub)
    if as_json:
        print_json(report.facts)
    else:
        click.echo(report.text, nl=False)
