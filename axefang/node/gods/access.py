"""The check that a god's dialog makes in each of its transactions."""

from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.restraints import FROZEN_SOLID, Decree, is_under
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.node.visit import Visit


def god_of(visit: Visit, rank: Rank) -> Character:
    god = visit.actor
    if rank_of(god) < rank:
        raise Refusal("That is no longer in your power.")
    if is_under(god, Decree.FROZEN):
        raise Refusal(FROZEN_SOLID)
    return god
