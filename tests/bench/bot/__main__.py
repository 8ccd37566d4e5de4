"""How long a bot takes over each level of the stock world, and what it earns and pays.

python -m tests.bench.bot [--classes warrior,thief] [--seeds 3] [--to-level 25]
"""

from pathlib import Path
from statistics import mean, median

import click

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.model.level_stats import gear_rent
from axefang.game.model.terms import GOD_LEVEL, Class
from tests.bench.bot.career import CALL_SECONDS, Career

STOCK_WORLD = stock_data() / "world"
KIT_PIECES = 16  # every place but the light and the off hand


def print_table(heads, rows):
    for row in (heads, ["---"] * len(heads), *rows):
        click.echo("| " + " | ".join(map(str, row)) + " |")
    click.echo()


def spread(values):
    values = list(values)
    return f"{mean(values):.1f} ({min(values):.1f}-{max(values):.1f})"


def class_row(class_, runs, marks):
    times = [spread(run[level].seconds / unit for run in runs) for level, unit in marks.items()]
    return [class_.label, *times, spread(run[max(marks)].deaths for run in runs)]


def income(run, level):
    """For one call. A level shorter than a call counts together with those that follow it."""
    start, later = run[level], [run[each] for each in run if each > level]
    end = next((each for each in later if each.seconds - start.seconds >= CALL_SECONDS), later[-1])
    return CALL_SECONDS * (end.earned - start.earned) / max(1, end.seconds - start.seconds)


def level_row(level, runs):
    """Medians. The income and the rents are those of the level just ended."""
    now, before = [run[level] for run in runs], [run[level - 1] for run in runs]
    kits = (KIT_PIECES * gear_rent(grade) for grade in (level - 1, level + 9) if grade <= GOD_LEVEL)
    figures = (
        *(median(getattr(each, name) for each in now) for name in ("deaths", "kills", "quests")),
        median(each.gold for each in now),
        median(income(run, level - 1) for run in runs),
        median(each.bill for each in before),
        *kits,
    )
    hours = median(each.seconds for each in now) / 3600
    return [level, f"{hours:.2f}", *(f"{each:,.0f}" for each in figures), "-"][:10]


@click.command(help=__doc__)
@click.option("--classes", default=",".join(Class), help="With commas between them.")
@click.option("--seeds", default=1, type=click.IntRange(1), help="Runs of each class.")
@click.option("--to-level", default=GOD_LEVEL, type=click.IntRange(2, GOD_LEVEL))
@click.option("--world", default=STOCK_WORLD, type=click.Path(exists=True, path_type=Path))
def main(classes, seeds, to_level, world):
    if unknown := set(classes.split(",")) - set(Class):
        raise click.BadParameter(f"{min(unknown)} is not one of {', '.join(Class)}")
    source = read_world(world)
    runs = {Class(name): [] for name in classes.split(",")}
    for seed in range(1, seeds + 1):
        for class_, done in runs.items():
            bot = Career(source, class_, seed)
            done.append(bot.play_to(to_level))
            news = f"{class_.label}, seed {seed}: level {bot.me.level} in {bot.played / 3600:.1f} h"
            if bot.me.level < to_level:
                raise click.ClickException(f"{news}, and stuck at:\n{bot.screen}")
            click.echo(f"{news}, with {bot.deaths} deaths", err=True)
    marks = {2: 60} | {level: 3600 for level in (10, to_level) if 2 < level <= to_level}
    times = (f"Level {level}, {'minutes' if level == 2 else 'hours'}" for level in marks)
    print_table(["Class", *times, "Deaths"], [class_row(*each, marks) for each in runs.items()])
    heads = "Level, Hours, Deaths, Kills, Quests, Gold, Income, Bill, Own kit, Kit +10"
    every = [run for done in runs.values() for run in done]
    print_table(heads.split(", "), [level_row(level, every) for level in range(2, to_level + 1)])


if __name__ == "__main__":
    main()
