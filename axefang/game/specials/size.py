"""Things grow in the telling, and measuring shrinks them. Size scales harm both done and taken."""

from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.fighting.targets import foe_named
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import SOCIALS, command, objection_by_decree
from axefang.text import Role, Span, capitalized

SMALLEST, LARGEST = -50, 100  # per cent over its true size
GROWN = "has grown in the telling"
_GROWTH = "growth"  # a mark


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
        words = f"{capitalized(mob.name)} {GROWN}. Try: "
        tell(player, words, Span("measure", Role.COMMAND), role=Role.HINT)


@hooks.engaged.listen
def _notice_growth(fighter: Character) -> None:
    if foe := fighter.foe:
        _point_out(fighter, foe)


@hooks.harming.listen
def _scale_by_size(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    damage.amount *= (100 + (growth_of(attacker) if attacker else 0)) / (100 + growth_of(victim))


@command("measure", short="mea", speech=False)
def _measure(actor: Character, args: Args) -> None:
    """measure [someone]: cut a foe that has grown in the telling back down to its true size.

    What has grown hits harder, and is harder to hurt. Measuring it takes a round. On anyone else
    it is a gesture.
    """
    words = " ".join(args.words)
    grown = [each for each in actor.room.people if growth_of(each) > 0]
    is_meant = args.fits(grown) if args else actor.foe in grown
    if not is_meant:
        _gesture(actor, words)
        return
    mob = foe_named(actor, args) if args else actor.foe
    assert mob
    template = (
        "{actor} {measure} {target}, and {actor:he} {read} the figure out. {target} shrinks to it."
    )
    act(template, actor=actor, target=mob, role=Role.GOOD)
    grow(mob, -max(0, growth_of(mob)))
    delay(actor, 1)


def _gesture(actor: Character, words: str) -> None:
    if objection := objection_by_decree(actor, "measure", True):
        raise Refusal(objection)
    if (actor.foe and is_modern() and not words) or "measure" not in SOCIALS:
        raise Refusal("Nothing here is any larger than it should be.")
    SOCIALS["measure"].action(actor, Args(actor, words))
