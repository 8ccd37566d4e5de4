"""Deeds, the choice at level 25, and seasons."""

from axefang.game.careers import rebirth as lives
from axefang.game.careers.deed_table import DEEDS, Deed
from axefang.game.careers.deeds import deeds_of, review
from axefang.game.careers.seasons import notice, this_season
from axefang.game.characters.experience import make_god
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.model.character import Character
from axefang.game.model.terms import Class, Position, Slot
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.post.honours import honour_views
from axefang.game.rooms.looking import show_room
from axefang.text import Role, Span, Text, counted, styled

_NEAREST = 5


@command("deeds", position=Position.DEAD, speech=False, hints="achievements titles")
def deeds(actor: Character, args: Args) -> None:
    """deeds [all | title]: see what you have done, and what you nearly have.

    Each deed gives a title. To go by one, name it: deeds blooded
    Some deeds are not listed until you have done them.
    """
    assert actor.player
    if not world().settings.deeds:
        raise Refusal("Nobody keeps a register of deeds on this board.")
    review(actor)
    done, wants_all = deeds_of(actor), args.skip("all")
    if args:
        words = [each for each in args.peek_all() if each != "the"]
        fitting = [each.title for each in done if answers_to(each.title, words)]
        if not fitting:
            raise Refusal("The register has no such title against your name. See: deeds")
        actor.player.title = min(fitting, key=len)
        tell(actor, f"You are known as {actor.name} {actor.player.title}".rstrip(".") + ".")
        return
    left = [each for each in DEEDS if each not in done]
    known = [each for each in left if each.is_offered]
    known.sort(key=lambda each: -each.progress(actor) / each.goal)
    most = None if wants_all else _NEAREST
    rows = [[styled(each.title, role=Role.GOOD), styled(f"{each.task}.")] for each in done[:most]]
    rows += [_unearned(actor, each) for each in known[:most]]
    footer = f"{len(left) - len(known)} are not spoken of."
    footer += "" if wants_all else " The rest: deeds all."
    footer += " To go by a title: deeds <title>" if done else ""
    title = f"Deeds: {len(done)} of {len(DEEDS)}"
    send(actor, TableView(title, rows, footer=styled(footer, role=Role.HINT)))


def _unearned(actor: Character, deed: Deed) -> list[Text]:
    so_far = f"{deed.progress(actor):,} of {deed.goal:,}"
    return [styled(so_far, role=Role.DIM), styled(f"{deed.task}.")]


@command("rebirth", position=Position.STANDING, in_full=True, speech=False, hints="remort reborn")
def rebirth(actor: Character, args: Args) -> None:
    """rebirth [class] [heirloom]: having earned level 25, start again in any class.

    You keep your deeds and one item, and gain a title and a few hit points. Foes hit you harder,
    and carry more gold. Your other wealth comes back as you regain its level.
    It asks before it acts. The other choice is: godhood
    """
    if not lives.may_choose(actor) and (estate := lives.estate_of(actor)) != lives.Estate():
        goods = f" and {counted(len(estate.items), 'item')}" if estate.items else ""
        held = f"{estate.gold:,} gold{goods}"
        tell(actor, f"Your trustees hold {held}, until you are older.")
        return
    _require_choice(actor)
    if not args:
        _show_choice(actor)
        return
    typed = args.peek_all()
    if is_sure := typed[-1] == "confirm":
        del args.words[-1]
    class_ = _class_named(args.word())
    args.skip("user")  # of "magic user"
    heirloom = args.item(actor.belongings) if args else actor.worn(Slot.WIELDED)
    if heirloom:
        lives.require_heirloom(heirloom)
    lives.require_ready(actor)
    if is_sure:
        lives.be_reborn(actor, class_, heirloom)
        show_room(actor)
        return
    kept = heirloom.name if heirloom else "no heirloom"
    tell(actor, f"You would be a level 1 {class_.label}, with {kept}. It cannot be undone.")
    tell(actor, "To sign, type: ", Span(f"rebirth {' '.join(typed)} confirm", Role.COMMAND))


def _class_named(word: str) -> Class:
    word = "magic" if word.casefold() == "mage" else word.casefold()
    fitting = [each for each in Class if each.label.startswith(word.replace("-", " "))]
    if len(fitting) != 1:
        raise Refusal(f"The classes are: {', '.join(each.label for each in Class)}.")
    return fitting[0]


@command("godhood", position=Position.STANDING, in_full=True, speech=False)
def godhood(actor: Character, args: Args) -> None:
    """godhood: having earned level 25, join the gods, who build the world and do not play in it.

    It asks before it acts. The other choice is: rebirth
    """
    _require_choice(actor)
    if args.skip("confirm"):
        make_god(actor)
    else:
        _show_choice(actor)


def _require_choice(actor: Character) -> None:
    if actor.is_god:
        raise Refusal("You have a desk. There is no form for giving it back.")
    if world().settings.godhood != "chosen":
        raise Refusal("On this board, level 25 comes with no choice.")
    if not lives.may_choose(actor):
        raise Refusal("That form is for those who have earned level 25.")


def _show_choice(actor: Character) -> None:
    ways = {
        "godhood confirm": "A desk among the gods. You build the world, and your adventures end.",
        "rebirth <class>": "Level 1 in any class, with a title, extra hit points and your weapon."
        " To keep something else, add its name. Foes hit harder and carry more. Your other"
        " wealth comes back as you grow.",
    }
    rows = [[styled(line, role=Role.COMMAND), styled(words)] for line, words in ways.items()]
    footer = styled("Or neither, for now. The offer keeps.", role=Role.HINT)
    send(actor, TableView("Two Forms", rows, footer=footer))


@command("seasons", position=Position.DEAD, speech=False)
def seasons(actor: Character, args: Args) -> None:
    """seasons: see when this season ends, and the roll of honour of those before it."""
    tell(actor, f"This is season {this_season().number}. {notice() or 'No end is announced.'}")
    for view in honour_views(seasons=None):
        send(actor, view)
