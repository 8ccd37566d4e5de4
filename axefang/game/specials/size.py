"""Things grow in the telling, and measuring shrinks them. Size scales harm both done and taken."""

from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.core.messages import act, name_for, tell
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command_for, split_command
from axefang.text import Role, Span, capitalized

SMALLEST, LARGEST = -50, 100  # per cent over its true size
GROWN = "has grown in the telling"
_GROWTH = "growth"  # a mark
_MEASURED = "{actor} {read} out {target:'s} measurements, and {target:he} {shrink} to them."


def growth_of(mob: Character) -> int:
    return mob.live.marks.get(_GROWTH, 0)


def grow(mob: Character, percent: int) -> None:
    """A negative share shrinks it. Players who fight it are told what to do about growth."""
    if mob.player or not is_modern():
        return
    mob.live.marks[_GROWTH] = max(SMALLEST, min(LARGEST, growth_of(mob) + percent))
    if not growth_of(mob):
        del mob.live.marks[_GROWTH]
    if percent > 0:
        for each in mob.room.people:
            if each.foe is mob:
                _point_out(each, mob)


def _point_out(player: Character, mob: Character) -> None:
    if player.player and growth_of(mob) > 0:
        words = f"{capitalized(name_for(player, mob))} {GROWN}. Try: "
        tell(player, words, Span("measure", Role.COMMAND), role=Role.HINT)


@hooks.engaged.listen
def _notice_growth(fighter: Character) -> None:
    if foe := fighter.foe:
        _point_out(fighter, foe)


@hooks.harming.listen
def _scale_by_size(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    damage.amount *= (100 + (growth_of(attacker) if attacker else 0)) / (100 + growth_of(victim))


@hooks.attempting.listen
def _measure(actor: Character, deed: hooks.Deed) -> None:
    """`measure` is a gesture, until there is something to cut down to size."""
    if deed.name != "command" or deed.blocked:
        return
    word, words = split_command(deed.text.partition("\n")[0])
    entry = command_for(word)
    if (entry.name if entry else word.casefold()) != "measure" or not actor.awake:
        return
    grown = [each for each in actor.room.people if growth_of(each) > 0]
    meant = Args(actor, words).find(grown) if words else [it for it in grown if it is actor.foe]
    if meant:
        act(_MEASURED, actor=actor, target=meant[0], role=Role.GOOD)
        grow(meant[0], -growth_of(meant[0]))
        delay(actor, 1)
    elif actor.foe and is_modern() and not words:
        tell(actor, "Nothing here is any larger than it should be.")
    else:
        return
    deed.blocked = True
