"""Behaviours for the streets."""

from axefang.game.core.messages import act, tell
from axefang.game.core.placement import FLOOR_SECONDS, destroy
from axefang.game.fighting.combat import strike
from axefang.game.mobs.act_flags import is_loose
from axefang.game.mobs.behaviours import behaviour
from axefang.game.mobs.readiness import is_at_large, may_pick_on, seize_moment
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Act, ItemType
from axefang.game.model.world import chance, world
from axefang.text import Role, counted

LITTER_AFTER_SECONDS = 3 * 3600
LITTER_COST = 50


@behaviour("guard")
def _guard(mob: Character) -> None:
    """Attacks aggressive mobs, and anyone who is fighting a good, peaceable one."""
    if not is_at_large(mob):
        return
    for other in mob.room.people:
        if _breaks_the_peace(other) and may_pick_on(mob, other):
            act("{actor} {shout}, 'That will do!'", actor=mob, role=Role.WARNING)
            strike(mob, other)
            return


def _breaks_the_peace(character: Character) -> bool:
    if character.acts(Act.AGGRESSIVE) and not character.live.bond:
        return True
    foe = character.foe
    innocent = foe and not foe.master.player and foe.is_good and not foe.acts(Act.AGGRESSIVE)
    return bool(innocent and character.master.player)


@behaviour("thief")
def _thief(mob: Character) -> None:
    """Lifts a tenth of a purse, up to 10 gold for each of its levels. Killing it gets that back."""
    if not is_at_large(mob):
        return
    purses = [
        each for each in mob.room.people if each.player and each.gold and may_pick_on(mob, each)
    ]
    if not purses or not chance(30) or not seize_moment(mob, 20, "thief"):
        return
    victim = world().dice.choice(purses)
    if victim.awake and chance(40 + 5 * (victim.power - mob.power)):
        act("{target} {catch} {actor} with a hand in {target:his} purse.", actor=mob, target=victim)
        return
    taken = min(max(1, victim.gold // 10), 10 * mob.power)
    victim.gold -= taken
    mob.gold += taken
    act("{actor} {brush} against {target}.", actor=mob, target=victim)
    tell(victim, f"Your purse is lighter by {counted(taken, 'gold coin')}.", role=Role.WARNING)


@behaviour("janitor")
def _janitor(mob: Character) -> None:
    """Clears away cheap things that have lain for three hours, but not what the zone loads."""
    if is_at_large(mob) and (litter := next(filter(_is_litter, mob.room.items), None)):
        act("{actor} {clear} away {item}.", actor=mob, item=litter)
        destroy(litter)


def _is_litter(item: Item) -> bool:
    if item.expires is None or item.item_ids or not is_loose(item):
        return False
    lain = world().now - (item.expires - FLOOR_SECONDS)
    cheap = item.type is ItemType.TRASH or item.proto.cost <= LITTER_COST
    return cheap and lain >= LITTER_AFTER_SECONDS
