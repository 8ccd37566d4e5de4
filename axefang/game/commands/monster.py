from axefang.game.boast import boasting, sortie, views
from axefang.game.boast.week import (
    CLAIMS_SHOWN,
    Week,
    has_sortie,
    is_open,
    most_told,
    strike_words,
    this_week,
)
from axefang.game.core.messages import Refusal, tell
from axefang.game.gods.authority import audit
from axefang.game.model.character import Character
from axefang.game.model.terms import Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.text import Role, capitalized, counted


@command("monster", speech=False, hints="boss trophies rumours")
def monster(actor: Character, args: Args) -> None:
    """monster [next | trophies] [all]: see this week's monster, the next, or those beaten.

    At a pub, you can boast once a day. On Monday what was said comes true, as one monster for
    the whole board. Wear it down with a sortie each day. If it is gone by Sunday night, all who
    wounded it are paid, here or not. If it is not, nobody is harmed.

    A god can remove a player's own words from it with: monster hush <name>
    """
    _require_open()
    week = this_week()
    most = None if "all" in args.peek_all() else CLAIMS_SHOWN
    if not args or args.skip("all"):
        _show_monster(actor, week, most)
    elif args.skip("next", "boasts", "rumours"):
        _show_next(actor, week, most)
    elif args.skip("trophies", "trophy"):
        lines = [views.plaque(each) for each in reversed(week.trophies)]
        for line in lines or ["There is a nail over the pub's fire, with nothing on it yet."]:
            tell(actor, line)
    elif actor.is_god and args.skip("hush"):
        count = strike_words(name := args.word().casefold())
        audit(actor, f"monster hush {name}")
        tell(actor, f"The words are gone from {counted(count, 'boast')}.")
    else:
        raise args.misuse


def _show_monster(actor: Character, week: Week, most: int | None) -> None:
    tell(actor, capitalized(week.name), role=Role.TITLE)
    views.show_claims(actor, week.claims, most, "monster all")
    if not week.slain_day:
        tell(actor, views.tactics(week), role=Role.VALUE)
    tell(actor, views.state_of(week))
    if week.ranking:
        tell(actor, f"Taken off it: {views.deepest_wounds(week)}.")
    left = ["sortie"] * has_sortie(week, actor)
    left += ["boast"] * boasting.has_boast(week, actor)
    today = f"Today, at a pub, you can still: {', '.join(left)}. " if left else ""
    if left and not boasting.is_pub(actor.room):
        today += f"{boasting.way_to_pub(actor)} "
    tell(actor, f"{today}See also: monster next", role=Role.HINT)


def _show_next(actor: Character, week: Week, most: int | None) -> None:
    if week.rumours:
        tell(actor, "What is said of next week's monster", role=Role.TITLE)
        views.show_claims(actor, most_told(week.rumours), most, "monster next all")
    else:
        tell(actor, "Nobody has started on next week's monster. The regulars will, if you do not.")
    if boasting.has_boast(week, actor) and boasting.is_pub(actor.room):
        boasting.show_choices(actor)
    elif boasting.has_boast(week, actor):
        tell(actor, f"{boasting.way_to_pub(actor)} To add to it there: boast", role=Role.HINT)


@command("sortie", position=Position.FIGHTING, speech=False)
def make_sortie(actor: Character, args: Args) -> None:
    """sortie [stop]: at a pub, fight the week's monster, once a day. See: help monster

    You meet as much of it as suits your level, for six of its moves. Right answers and blows both
    take inches off it. You cannot die, and your health is put back afterwards. The likenesses of
    earlier callers help, and players who go in at the same time do a fifth more.
    """
    if args.skip("stop", "end", "quit"):
        if not sortie.is_out(actor):
            raise Refusal("You are not on a sortie.")
        sortie.finish(actor)
        return
    _require_open()
    if args:
        raise args.misuse
    if not boasting.is_pub(actor.room):
        raise Refusal(f"It waits where it is talked about. {boasting.way_to_pub(actor)}")
    sortie.begin(actor)


def _require_open() -> None:
    if not is_open():
        raise Refusal("Nothing said on this board comes to anything: it has no weekly monster.")
