from pathlib import Path

import click

from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.door.errors import printable
from axefang.sysop.seasons import Ending, describe_seasons, end_season, plan_ending
from axefang.text import counted

_KEPT = "the world, the gods, names, passwords, bans, mail, notices and the roll of honour"
_MOST_NAMED = 12


@click.group()
def season() -> None:
    """Show the seasons' winners, or start everyone afresh."""


@season.command()
@json_option
@dir_option
def show(as_json: bool, folder: Path | None) -> None:
    """Show this season, and the roll of honour."""
    with existing_game(folder) as hub:
        report = describe_seasons(hub)
    if as_json:
        print_json(report)
        return
    day = report["last_day"]
    end = f"Its last day is {day}." if day else "No end has been announced to players."
    click.echo(f"This is season {report['season']}. {end}")
    for past in report["past"]:
        click.echo(f"Season {past['season']} ended on {past['ended']}.")
        _print_winners(past["winners"])


@season.command()
@click.option("--dry-run", is_flag=True, help="Show what would go, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@json_option
@dir_option
def end(dry_run: bool, yes: bool, as_json: bool, folder: Path | None) -> None:
    """Back up, name the winners, and put every mortal back to level 1.

    Whoever is playing is logged out. To undo it, restore the backup.
    """
    if as_json and not (yes or dry_run):
        raise click.UsageError("--json needs --yes or --dry-run.")
    with existing_game(folder) as hub:
        ending = plan_ending(hub)
    if not as_json and (dry_run or not yes):
        _print_plan(ending)
    if not dry_run:
        if not yes:
            click.confirm(f"End season {ending.season}?", abort=True)
        with existing_game(folder) as hub:
            ending = end_season(hub, ending.season)
    if as_json:
        backup = ending.backup and str(ending.backup)
        facts = {"season": ending.season, "winners": _winners(ending), "mortals": ending.mortals}
        print_json(facts | {"records": ending.records, "backup": backup})
    elif dry_run:
        click.echo("Nothing is changed.")
    else:
        click.echo(f"Season {ending.season} is over. What it held is in {ending.backup}")
        _print_winners(_winners(ending))


def _print_plan(ending: Ending) -> None:
    names = ", ".join(ending.mortals[:_MOST_NAMED]) + " ..." * (len(ending.mortals) > _MOST_NAMED)
    records = ", ".join(f"{table} ({count})" for table, count in ending.records.items())
    click.echo(f"Ending season {ending.season} would:")
    if ending.playing:
        click.echo(f"- log out {counted(ending.playing, 'player')}")
    mortals = counted(len(ending.mortals), "mortal")
    click.echo(printable(f"- put {mortals} back to level 1, with starting gear: {names or 'none'}"))
    click.echo(f"- clear floors, shops and these records: {records or 'none'}")
    click.echo(f"- keep {_KEPT}")
    click.echo("- name these winners:" if ending.honours else "- name no winners")
    _print_winners(_winners(ending))


def _winners(ending: Ending) -> dict[str, str]:
    return {each.what: each.name for each in ending.honours}


def _print_winners(winners: dict[str, str]) -> None:
    for what, name in winners.items():
        click.echo(printable(f"  {what:<19}{name}"))
