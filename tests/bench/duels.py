"""How often a simulated challenger wins: python -m tests.bench.duels [duels a pairing]"""

import sys
from collections import defaultdict
from itertools import product
from statistics import mean

from msgspec.structs import replace

from axefang.files.rivals import load_rivals
from axefang.game.duels.rivals import RIVALS, body_of
from axefang.game.duels.setup import WON, setup_for
from axefang.game.duels.tactics import Style, Tactics
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Attack, Class
from axefang.game.players.login import leave
from axefang.game.private.runner import STEPS_A_ROUND, new_run
from tests.support.duellist import play_out
from tests.support.town import proving_ground, town_of

VARIED = (Answer.SIDESTEP, Answer.BRACE, Answer.INTERRUPT, Answer.BRACE)
USUAL = Tactics(Style.FURY, VARIED)
_seeds = iter(range(10**9))


def fighter(name, guild, level, tactics):
    weapon = "" if guild is Class.MONK else "a blade"
    rival = replace(RIVALS["wilf tarry"], name=name, guild=guild, level=level, tactics=tactics)
    return body_of(replace(rival, weapon=weapon, attack=Attack.PIERCE))


def duel(town, mine, theirs, level, tactics=USUAL, **manner):
    seed = next(_seeds)
    hero = town.log_in(fighter(f"Ann{seed}", mine, level, USUAL)).body
    run = new_run(setup_for(hero, fighter(f"Bob{seed}", theirs, level, tactics), None), seed)
    leave(hero)
    play_out(run, **{"reads": 0.85} | manner)
    return run.outcome == WON, run.steps / STEPS_A_ROUND


def main(count):
    load_rivals()
    with town_of(proving_ground()) as town:
        by_class, rounds = defaultdict(list), []
        for level, mine, theirs, _ in product((3, 12, 22), Class, Class, range(count)):
            won, length = duel(town, mine, theirs, level)
            by_class[mine, level].append(won)
            by_class[theirs, level].append(not won)
            rounds.append(length)
        print(f"{len(rounds)} duels, of {mean(rounds):.0f} rounds. Wins at levels 3, 12 and 22:")
        for guild in Class:
            print(f"{guild:12}", *(f"{mean(by_class[guild, n]):4.0%}" for n in (3, 12, 22)))
        cases = {
            "answers nothing": {"reads": 0},
            "reads 60%": {"reads": 0.6},
            "reads 85%": {},
            "reads all": {"reads": 1},
            "85%, against the default guard": {"tactics": Tactics()},
            "85%, against patience": {"tactics": Tactics(Style.PATIENCE, VARIED)},
            "85%, against guile": {"tactics": Tactics(Style.GUILE, VARIED)},
        }
        for name, manner in cases.items():
            pairs = product(Class, list(Class)[::2], range(count))
            print(f"{name:32}{mean(duel(town, a, b, 8, **manner)[0] for a, b, _ in pairs):4.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
