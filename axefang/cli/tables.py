"""Reports as columns."""

from typing import Any

import click

from axefang.door.errors import printable


def print_table(rows: list[dict[str, Any]], otherwise: str) -> None:
    if not rows:
        click.echo(otherwise)
        return
    lines = [[name.replace("_", " ").capitalize() for name in rows[0]]]
    lines += [
        ["" if cell is None else printable(str(cell)) for cell in row.values()] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
