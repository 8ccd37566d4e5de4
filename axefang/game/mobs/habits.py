"""What the act flags make a mob do."""

from axefang.game import hooks
from axefang.game.model.character import Character
from axefang.game.model.terms import Act, Position
from axefang.game.travel import open_ways, walk
from axefang.game.world import chance, world


@hooks.stir.listen
def _wander(mob: Character, stirs: int) -> None:
    if mob.player or mob.foe or mob.acts(Act.SENTINEL) or mob.position is not Position.STANDING:
        return
    if not mob.leader and chance(12) and (ways := open_ways(mob)):
        walk(mob, world().dice.choice(ways))
