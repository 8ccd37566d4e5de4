"""A day's tale, duels and sortie in game time, and what they pay: python -m tests.bench.day [N]

It fails if the longest of each, added up, is over 15 minutes with the usual warnings.
"""

import sys
from itertools import cycle
from statistics import mean, median

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.autoplay import ATTENTIVE
from axefang.game.boast.sortie import PURSES
from axefang.game.characters.pace import KILL_MINUTES, hunting_rate
from axefang.game.core.placement import place
from axefang.game.duels.setup import setup_for
from axefang.game.model.terms import Class
from axefang.game.players.login import leave
from axefang.game.private.runner import STEPS_A_ROUND, new_run
from axefang.game.tales.scene import ROUND_SECONDS
from axefang.game.tales.tries import MOST_PURSES, POINTS_A_PURSE
from tests.bench.duels import USUAL, fighter
from tests.bench.tales import FIRST
from tests.support import tale_bot
from tests.support.duellist import play_out
from tests.support.sorties import PUB, go_to_day, make_sortie
from tests.support.town import town_of

DUELS = 3
MOST_MINUTES = 15


def minutes_of(run):
    return run.steps / STEPS_A_ROUND * ROUND_SECONDS / 60


def day(town, number, guild, level, is_long):
    """The minutes of the tale, the duels and the sortie, and their pay in minutes of hunting."""
    go_to_day(town, 7 * number)
    tale = tale_bot.private_tale(FIRST + number, is_long)
    score = tale_bot.TaleBot(tale, tale_bot.ATTENTIVE, number).play().tale.score
    player = town.log_in(fighter(f"Ann{number}", guild, level, USUAL))
    player.body.player.display["warning"] = "long" if is_long else "usual"
    duels = 0
    for theirs in town.dice.sample(list(Class), DUELS):
        run = new_run(setup_for(player.body, fighter("Bob", theirs, level, USUAL), None))
        play_out(run, reads=0.85)
        duels += minutes_of(run)
    place(player.body, town.room(PUB))
    player.body.player.rested_exp = 0
    start, exp = town.now, player.body.exp
    make_sortie(player, ATTENTIVE)
    exp_pay = (player.body.exp - exp) / hunting_rate(level)
    gold_pay = (min(MOST_PURSES, score / POINTS_A_PURSE) + PURSES) * KILL_MINUTES
    leave(player.body)
    return minutes_of(tale.run), duels, (town.now - start) / 60, exp_pay, gold_pay


def main(count):
    stock, longest = read_world(stock_data() / "world"), {}
    for is_long in (False, True):
        with town_of(stock) as town:
            callers = zip(range(count), cycle(Class), cycle((3, 8, 15, 24)), strict=False)
            days = [day(town, *each, is_long) for each in callers]
        *parts, exp_pay, gold_pay = zip(*days, strict=True)
        print("Long warnings" if is_long else "Usual warnings")
        totals = [sum(each[:3]) for each in days]
        for name, minutes in zip(("Tale", "Duels", "Sortie", "All"), (*parts, totals), strict=True):
            print(f"  {name}: median {median(minutes):.1f} minutes, longest {max(minutes):.1f}")
        print(f"  Pay in minutes of hunting: {mean(exp_pay):.1f} exp, {mean(gold_pay):.1f} gold")
        longest[is_long] = sum(map(max, parts))
    return longest[False] <= MOST_MINUTES


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 36))
