import click

from axefang.cli.common import json_option, print_json
from axefang.sysop.manual import page, titles


@click.command()
@click.argument("name", metavar="[PAGE]", required=False)
@json_option
def manual(name: str | None, as_json: bool) -> None:
    """Read a page of the manual, or list them."""
    if as_json:
        print_json({"text": page(name)} if name else titles())
    elif name:
        click.echo_via_pager(page(name))
    else:
        for each, title in titles().items():
            click.echo(f"{each:<14}{title}")
        click.echo("To read one: axefang manual running")
