from axefang.game.characters import proficiency
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act
from axefang.game.core.placement import destroy, move
from axefang.game.fighting import traps
from axefang.game.items.alignment import require_service
from axefang.game.items.capacity import (
    containers_near,
    objection_to_littering,
    objection_to_parting_with,
    objection_to_reaching_into,
)
from axefang.game.model.character import Character
from axefang.game.model.terms import Apply, ItemType, Position
from axefang.game.model.world import chance
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command


@command("arm", position=Position.STANDING, short="ar", speech=False)
def arm(actor: Character, args: Args) -> None:
    """arm <trap>: set a trap on the floor, for the next comer whom you may harm.

    It springs only while you are in the game, and earns you experience only if you stay by it.
    """
    trap = args.item(actor.inventory)
    if trap.type is not ItemType.TRAP or trap.value("charges") <= 0 or not actor.player:
        raise Refusal(f"You can't arm {trap.name}.")
    require_service(trap, actor)
    if any(map(traps.is_armed, actor.room.items)):
        raise Refusal("A trap is already set here.")
    if objection := objection_to_parting_with(trap) or objection_to_littering(actor.room):
        raise Refusal(objection)
    move(trap, actor.room)
    traps.arm(trap, actor)
    act("{actor} {arm} {item} and {step} carefully back.", actor=actor, item=trap)
    delay(actor, 1)


@command("defuse", position=Position.STANDING, short="def", speech=False)
def defuse(actor: Character, args: Args) -> None:
    """defuse [trap]: make safe a trap on the floor or in an open container.

    Dexterity helps, and so does skill at picking locks. A slip sets it off.
    """
    near = actor.room.items
    for container in containers_near(actor):
        if not objection_to_reaching_into(actor, container):
            near += container.items
    armed = [item for item in near if traps.is_armed(item)]
    if not armed:
        raise Refusal("You find no trap set here.")
    trap = args.item(armed, "You find no such trap set here.") if args else armed[0]
    delay(actor, 1)
    skill = 20 + 3 * actor.ability(Apply.DEX) + proficiency.proficiency(actor, "pick lock") // 2
    if traps.threatens(trap, actor) and not chance(skill):
        traps.spring(trap, actor)
    elif traps.set_by(trap):
        traps.make_safe(trap)
        act("{actor} {defuse} {item}.", actor=actor, item=trap)
    else:
        act("{actor} {defuse} {item}, which falls to pieces.", actor=actor, item=trap)
        destroy(trap)
