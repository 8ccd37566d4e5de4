import json
from pathlib import Path

import click

from axefang.cli.common import dir_option, game_in, json_option, print_json
from axefang.sysop._game_copy import require_game
from axefang.sysop.serve._settings import read_rules
from axefang.sysop.settings import change_setting, list_settings, parse_setting, setting_named


@click.command(context_settings={"ignore_unknown_options": True})  # such as a value of -1
@click.argument("name", required=False)
@click.argument("value", required=False)
@click.option("--check", is_flag=True, help="Only check the file, or the VALUE.")
@json_option
@dir_option
def settings(
    name: str | None, value: str | None, check: bool, as_json: bool, folder: Path | None
) -> None:
    """List the settings, explain one by NAME, or give it a VALUE.

    The comments in axefang.toml are kept. A change counts from each caller's next call.
    """
    require_game(game := game_in(folder))
    if name and value is None and "=" in name:
        name, value = name.split("=", 1)
    name = name and setting_named(name)
    if check:
        _ = parse_setting(name, value) if name and value is not None else read_rules(game)
        click.echo("That is in order.")
        return
    if name and value is not None:
        changed = change_setting(game, name, value)
        click.echo(f"{name} = {_shown(changed)}, from each caller's next call.", err=as_json)
    rows = [row for row in list_settings(game) if not name or name == row["name"]]
    if as_json:
        print_json(rows[0] if name else rows)
    elif not name:
        for row in rows:
            click.echo(f"{row['name']:<22}{_shown(row['value'])}")
        click.echo("To explain one: axefang settings NAME. To set it: axefang settings NAME VALUE")
    elif value is None:
        (row,) = rows
        click.echo(f"{name} = {_shown(row['value'])}\n{click.wrap_text(row['explanation'])}")
        click.echo(f"It takes {row['takes']}. Left out, it is {_shown(row['default'])}.")


def _shown(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
