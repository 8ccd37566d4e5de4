"""The check that a god's dialog makes in each of its transactions."""

from axefang.game.gods.decrees import FROZEN_SOLID, Decree, is_under
from axefang.game.interpreter import Rank, rank_of
from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.node.visit import Visit


def god_of(visit: Visit, rank: Rank) -> Character:
    god = visit.actor
    if rank_of(god) < rank:
        raise Refusal("That is no longer in your power.")
    if is_under(god, Decree.FROZEN):
        raise Refusal(FROZEN_SOLID)
    return god
