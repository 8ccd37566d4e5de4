from pathlib import Path

import click

from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.sysop.scores import news_report, score_report


@click.command()
@click.option("--news", is_flag=True, help="Print the chronicle instead.")
@json_option
@dir_option
def scores(news: bool, as_json: bool, folder: Path | None) -> None:
    """Print the hall of fame, or the news."""
    with existing_game(folder) as hub:
        report = news_report(hub) if news else score_report(hub)
    if as_json:
        print_json(report.facts)
    else:
        click.echo(report.text, nl=False)
