"""Listing and picking talents."""

from axefang.game.characters.proficiency import _master_near
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Class, Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.talents.choosing import choose, level_of, levels_due, pair, picks, price_of_change
from axefang.game.talents.table import LEVELS, TALENTS, Talent
from axefang.text import Role, Span, styled


@command("talents", position=Position.SLEEPING, short="talen", speech=False, hints="perks feats")
def talents(actor: Character, args: Args) -> None:
    """talents [number, name or all]: list your talents, or pick one.

    At levels 5, 10, 15 and 20 you pick one of two, and it works by itself from then on. Harm
    and healing grow with your level. `talents all` shows those to come.

    To swap one for its fellow, for gold, go to your guild's master: talents change <number>
    """
    assert actor.player
    class_ = actor.player.class_
    if not is_modern():
        raise Refusal("This world keeps the old rules, which have no talents.")
    if not args:
        _list(actor, class_, max(actor.level, LEVELS[0]))
    elif args.skip("all"):
        _list(actor, class_, LEVELS[-1])
    else:
        is_change = args.skip("change", "swap")
        args.skip("pick", "choose", "to")
        _pick(actor, class_, _named(class_, args.rest()), is_change)


def _list(actor: Character, class_: Class, up_to: int) -> None:
    picked, due = picks(actor), levels_due(actor)
    rows = []
    commands: list[list[str]] = []
    for level in (each for each in LEVELS if each <= up_to):
        rows.append([styled(f"Level {level}", ": choose one" * (level in due), role=Role.LABEL)])
        commands.append([])
        for talent in pair(class_, level):
            is_mine = picked.get(level) is talent
            title = Span(
                f"{talent.name}{' (yours)' * is_mine}. ", Role.GOOD if is_mine else Role.VALUE
            )
            role = Role.PLAIN if is_mine or level in due else Role.DIM
            words = Span(f"{talent.saying} {talent.rule(actor)}", role)
            rows.append([styled(str(_number(class_, talent))), styled(title, words)])
            commands.append([f"talents {_number(class_, talent)}"] * (level in due))
    if due:
        first, second = (_number(class_, each) for each in pair(class_, due[0]))
        footer = f"To pick, type: talents {first} or talents {second}"
    elif picked:
        footer = f"For {price_of_change(actor):,} gold at your guild: talents change <number>"
    else:
        footer = f"You pick your first at level {LEVELS[0]}."
    send(actor, TableView("Talents", rows, [], styled(footer, role=Role.HINT), commands))


def _number(class_: Class, talent: Talent) -> int:
    return TALENTS[class_].index(talent) + 1


def _named(class_: Class, text: str) -> Talent:
    words = text.casefold().split()
    fitting = [
        each
        for each in TALENTS[class_]
        if words in ([str(_number(class_, each))], each.name.casefold().split())
        or answers_to(each.name, words)
    ]
    if len(fitting) != 1:
        raise Refusal("Which talent? Give its number. For the list, type: talents")
    return fitting[0]


def _pick(actor: Character, class_: Class, talent: Talent, is_change: bool) -> None:
    level = level_of(class_, talent)
    if level > actor.level:
        raise Refusal(f"{talent.name} comes at level {level}.")
    if (held := picks(actor).get(level)) is talent:
        raise Refusal(f"{talent.name} is yours already.")
    if held:
        price = price_of_change(actor)
        if not is_change:
            raise Refusal(
                f"You chose {held.name}. To swap it, for {price:,} gold at your guild, type:"
                f" talents change {_number(class_, talent)}"
            )
        _pay_master(actor, class_, price)
    choose(actor, talent)
    tell(actor, Span(f"{talent.name} is yours. ", Role.GOOD), talent.rule(actor))


def _pay_master(actor: Character, class_: Class, price: int) -> None:
    if not _master_near(actor, class_):
        raise Refusal(f"Only the master of the {class_.label}'s guild can change a talent.")
    if actor.gold < price:
        raise Refusal(f"That costs {price:,} gold, and you have {actor.gold:,}.")
    actor.gold -= price
    tell(actor, f"You pay {price:,} gold, and the guild's records are corrected.", role=Role.GOLD)
