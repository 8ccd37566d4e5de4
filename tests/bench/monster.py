"""When the week's monster falls: python -m tests.bench.monster [weeks]

Bots fight real sorties. Weeks of callers then draw their results, through the week's real record.
"""

import sys
from collections import defaultdict
from itertools import product
from random import Random
from statistics import mean, median

from msgspec.structs import replace

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.autoplay import ATTENTIVE, ONE_BUTTON
from axefang.game.boast import week as weeks
from axefang.game.boast.traits import TRAITS
from axefang.game.community.likenesses import likeness_of
from axefang.game.core.placement import place
from axefang.game.model.terms import Class
from axefang.game.players.login import leave
from tests.bench.duels import USUAL, fighter
from tests.support.sorties import PUB, go_to_day, make_sortie
from tests.support.town import proving_ground, town_of

LEVELS = (1, 3, 8, 15, 24)
CARELESS = 0.2  # the share of callers who answer no move
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def sorties(stock, style, level):
    """The inches and rounds of one for each class, against 5 to 24 claims."""
    with town_of(stock, seed=level) as town:
        for number, guild in enumerate(Class):
            go_to_day(town, 0)
            week = weeks.this_week()
            told = town.dice.sample(list(TRAITS), town.dice.randint(0, len(TRAITS)))
            claims = weeks._filled_in([weeks.Claim(key, []) for key in told], town.dice)
            weeks.save(replace(week, size=10**6, claims=claims))
            player = town.log_in(fighter(f"Ann{'abcdefghi'[number]}", guild, level, USUAL))
            player.body.player.owner = player.body.name
            place(player.body, town.room(PUB))
            start = town.now
            make_sortie(player, style)
            yield weeks.this_week().effort - week.effort, (town.now - start) / 3
            leave(player.body)


def falls(results, callers, attendance, count):
    """The weekday on which each week's monster fell, or None. Each caller keeps one level."""
    dice = Random(callers)
    with town_of(proving_ground()) as town:
        likeness = likeness_of(town.player("Ann").body)
        for week_number in range(count):
            if week_number % 10 == 0:
                styles = dice.choices((ONE_BUTTON, ATTENTIVE), (CARELESS, 1 - CARELESS), k=callers)
                kinds = [(style, dice.choice(LEVELS)) for style in styles]
            for day in range(7):
                go_to_day(town, 7 * week_number + day)
                week = weeks.this_week()
                for who, kind in enumerate(kinds):
                    if dice.random() < attendance and not week.slain_day:
                        weeks.enlist(week, replace(likeness, who=str(who)), str(who), 0)
                        weeks.wound(week, str(who), dice.choice(results[kind]))
            yield (week.slain_day - 1) % 7 if week.slain_day else None


def main(count):
    stock, results = read_world(stock_data() / "world"), defaultdict(list)
    for style, level in product((ATTENTIVE, ONE_BUTTON), LEVELS):
        inches, rounds = zip(*sorties(stock, style, level), strict=True)
        results[style, level] = inches
        spread = f"{mean(inches):.0f} inches ({min(inches)} to {max(inches)})"
        print(f"{style.name}, level {level}: {spread} in {mean(rounds):.0f} rounds")
    for callers, attendance in product((1, 5, 30), (0.4, 0.7, 1)):
        days = [day for day in falls(results, callers, attendance, count) if day is not None]
        late = sum(day >= 4 for day in days) / len(days)
        print(
            f"{callers} calling on {attendance:.0%} of days: {len(days) / count:.0%} won,"
            f" {late:.0%} of those from Friday, median {DAYS[int(median(days))]}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
