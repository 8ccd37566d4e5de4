from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.items.money import debit
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.ruleset import is_modern
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.counting import count_in
from axefang.game.parsing.interpreter import command
from axefang.game.players.identity import on_delete, on_rename
from axefang.game.post import news
from axefang.game.services import town_works
from axefang.game.services.town_works import TOWER, Fund, Work, funds_of, lacking
from axefang.text import Role, Span, Text, styled

_PADDING = ("to", "for", "the", "gold", "coins")


@on_delete.listen
def _forget_donor(donor: Character) -> None:
    town_works.rename_donor(donor.name, "")


@on_rename.listen
def _rename_donor(donor: Character, old_name: str) -> None:
    town_works.rename_donor(old_name, donor.name)


@command("donate", short="dona", speech=False, hints="works subscribe donation")
def donate(actor: Character, args: Args) -> None:
    """donate [gold] [work]: in a town, list the works that it wants, or give toward one.

    As in: donate 100 pump. The gold comes from your purse and then your bank, and never more than
    the work lacks. Once paid for, it serves everyone, and its plaque names those who gave most.
    The tower can always take another storey. To see who has given: donate pump
    """
    if not is_modern():
        raise Refusal("No town takes subscriptions under the old rules.")
    town = town_works.town_at(actor.room)
    if not (town and (works := town_works.works_for(actor.room))):
        raise Refusal("Nothing is being built here. Try in a town.")
    words = [word for word in args.peek_all() if word not in _PADDING]
    funds = funds_of(town)
    if not words:
        rows = [_row(work, funds[work.key]) for work in works]
        footer = styled("To give, type: donate <gold> <work>", role=Role.HINT)
        send(actor, TableView(f"Works for {actor.room.area_proto.name}", rows, footer=footer))
        return
    amounts = [n for word in words if (n := count_in(word.replace(",", ""))) is not None]
    names = [word for word in words if count_in(word.replace(",", "")) is None]
    if len(amounts) > 1 or len(names) != 1 or not names[0].isalpha():
        raise Refusal(f"Try it like this: donate 100 {works[0].key}")
    if len(named := [work for work in works if answers_to(work.key, names)]) != 1:
        raise Refusal(f"Name one of these: {', '.join(each.key for each in named or works)}.")
    work, fund = named[0], funds[named[0].key]
    if amounts:
        _give(actor, town, work, fund, amounts[0])
    else:
        name, state = _row(work, fund)
        tell(actor, name, ": ", state)
        tell(actor, town_works.plaque(work, fund) if fund.given else "Nobody has given yet.")


def _row(work: Work, fund: Fund) -> list[Text]:
    storey = f" for storey {fund.built + 1}" if work is TOWER else ""
    need = lacking(work, fund)
    state = Span(f"{need:,} to go{storey}", Role.GOLD) if need else Span("Built", Role.GOOD)
    return [styled(work.key, role=Role.COMMAND), styled(state, f": {work.benefit}")]


def _give(donor: Character, town: str, work: Work, fund: Fund, offered: int) -> None:
    assert donor.player
    donor.player.hints_seen.add("donate")
    if donor.is_god:
        raise Refusal("The town does not take money from the gods. It would only be made up.")
    if not (need := lacking(work, fund)):
        raise Refusal("That is built, and paid for. For what is not, type: donate")
    if not (gold := min(offered, need)):
        raise Refusal("The clerk thanks you for the thought.")
    if gold > (means := donor.gold + donor.player.bank):
        raise Refusal(f"You have only {means:,} gold, counting the bank.")
    debit(donor, gold)
    template = "{actor} {give} {gold:,} gold toward the {work}."
    act(template, actor=donor, gold=gold, work=work.key, role=Role.GOLD)
    if not town_works.contribute(town, work, donor.name, gold):
        tell(donor, f"The clerk writes down your name, and {need - gold:,} to go.")
        return
    what = f"storey {fund.built + 1} of its tower" if work is TOWER else f"its {work.key}"
    words = f"{donor.room.area_proto.name} has {what}. {donor.name} gave the last coin."
    news.report_work(donor, f"{town} {work.key}", words)
    for each in realm().players:
        tell(each, words, role=Role.GOOD)
    tell(donor, "It has been talked about for so long that it is up at once.")
    town_works.enjoy(donor)
