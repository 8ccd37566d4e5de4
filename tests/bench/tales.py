"""Plays many dates' tales, and fails if a target is missed: python -m tests.bench.tales [N]"""

import sys
from datetime import date
from statistics import quantiles
from time import process_time

from axefang.game.private.runner import STEPS_A_ROUND
from axefang.game.tales.scene import ROUND_SECONDS, WON
from tests.support.tale_bot import ATTENTIVE, CAREFUL, IDLE, played

FIRST = date(2027, 1, 1).toordinal()


def main(count):
    minutes, scores, idle_wins, unwon = [], [], 0, []
    for day in range(FIRST, FIRST + count):
        bot = played(day, ATTENTIVE)
        if bot.tale.outcome == WON:
            minutes.append(bot.private.run.steps / STEPS_A_ROUND * ROUND_SECONDS / 60)
            scores.append(bot.tale.score)
        elif played(day, CAREFUL).tale.outcome != WON:
            unwon.append(str(date.fromordinal(day)))
        idle_wins += played(day, IDLE).tale.outcome == WON
    print(f"Of {count} dates, won by some bot: {count - len(unwon)}", *unwon)
    print(f"Attentive bot: {len(scores)}. Idle bot: {idle_wins}.")
    for name, values in (("Minutes", minutes), ("Score", scores)):
        low, *_, high = cuts = quantiles(values, n=20)
        print(f"{name} of a win: {low:.1f} (5%), {cuts[9]:.1f} (median), {high:.1f} (95%)")
    print(f"Processor time: {process_time():.0f} s")
    return not unwon and not idle_wins and 0.5 <= len(scores) / count <= 0.85


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1000))
