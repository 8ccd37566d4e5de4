"""A company, its channel and its chest."""

from datetime import date

from axefang.game.community import channel, chest, companies, weekly
from axefang.game.community.companies import Company, captained_by, member_named, own_company
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.core.speech import log_chat, speaking
from axefang.game.gods.authority import audit
from axefang.game.model.character import Character
from axefang.game.model.events import Message, Open
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command, objection_by_decree
from axefang.game.parsing.phrases import why_not_carried
from axefang.game.players.identity import identity
from axefang.game.post.boards import is_in_town
from axefang.game.post.notes import day_of
from axefang.game.post.parcels import report
from axefang.text import Role, styled


@command(
    "company",
    "companies",
    "clan",
    position=Position.SLEEPING,
    speech=False,
    hints="clans guild guilds team teams gang crew",
)
def company(actor: Character, args: Args) -> None:
    """company [name]: see your company, or another. It has a channel, a chest and a weekly score.

    company found <name> starts one, company join accepts an invitation, and company leave quits.
    company table ranks this week's, by their members' calls, levels, quests, named foes and duels.

    For the captain: company invite <player>, who may be away, company expel <player>, and company
    captain <player> to hand over. A god can end one: company disband <name>. See also: csay, chest
    """
    companies.require_companies()
    if args.skip("found", "create", "start", "new"):
        _require_voice(actor)
        companies.found(actor, _needed(args, "company found <name>"))
    elif args.skip("invite", "add"):
        _require_voice(actor)
        captained_by(actor)
        send(actor, Open("company invite", _needed(args, "company invite <player>")))
    elif args.skip("join", "accept"):
        companies.join(actor, " ".join(args.words))
    elif args.skip("leave", "quit"):
        _leave(actor, args.skip("anyway"))
    elif args.skip("expel", "kick", "remove"):
        _expel(actor, _needed(args, "company expel <player>"))
    elif args.skip("captain", "handover"):
        own = captained_by(actor)
        companies.hand_over(own, member_named(own, _needed(args, "company captain <player>")))
    elif args.skip("disband"):
        _disband(actor, args)
    elif args.skip("table", "list", "top"):
        send(actor, weekly.table_view())
    elif args:
        _show(actor, _named(args.rest()))
    elif joined := companies.company_of(actor):
        _show(actor, joined)
    else:
        _show_prospects(actor)


def _needed(args: Args, usage: str) -> str:
    if not args:
        raise Refusal(f"Try it like this: {usage}")
    return args.rest()


def _require_voice(actor: Character) -> None:
    if objection := objection_by_decree(actor, "say", is_social=False):
        raise Refusal(objection)


def _named(name: str) -> Company:
    if found := companies.company_named(name):
        return found
    raise Refusal("No company has that name. Try: company table, or help company")


def _leave(actor: Character, anyway: bool) -> None:
    own = own_company(actor)
    if is_last := len(own.members) == 1:
        try:
            chest.require_paid_up(chest.chest_of(own))
        except Refusal as arrears:
            if not anyway:
                way_out = "To let the inn keep what is in it: company leave anyway"
                raise Refusal(f"{arrears}. {way_out}") from None
            chest._surrender(own)
            tell(actor, "The inn takes the chest for the rent.")
    tell(actor, f"You leave {own.name}." + " The clerk rules a line under it." * is_last)
    companies.remove_member(own, identity(actor), f"{actor.name} has left {own.name}.")


def _expel(actor: Character, name: str) -> None:
    own = captained_by(actor)
    if (who := member_named(own, name)) == own.captain:
        raise Refusal("For that, type: company leave")
    report(who, "company", f"{actor.name} has expelled you from {own.name}.")
    companies.remove_member(own, who, f"{own.members[who].name} has been expelled from {own.name}.")


def _disband(actor: Character, args: Args) -> None:
    if not actor.is_god:
        raise Refusal("A company ends when its last member types: company leave")
    doomed = _named(_needed(args, "company disband <name>"))
    audit(actor, f"company disband {doomed.name}")
    doomed.notify(f"The gods have wound up {doomed.name}. The captain gets its chest.")
    companies.disband(doomed, heir=doomed.captain)
    tell(actor, f"You wind up {doomed.name}.")


def _show(actor: Character, shown: Company) -> None:
    points = weekly.points_by_member(shown)
    rows = [
        [
            styled(styled(member.name, role=Role.PLAYER), ", captain" * (who == shown.captain)),
            styled(str(points.get(who, 0)), role=Role.GOLD),
            styled(f"{(day := date.fromordinal(member.called)).day} {day:%b}", role=Role.DIM),
        ]
        for who, member in shown.members.items()
    ]
    names = [each.name for each in weekly.places()]
    notes = []
    if shown.name in names:
        notes.append(f"Place this week: {names.index(shown.name) + 1} of {len(names)}.")
    if identity(actor) in shown.members:
        notes.append("Also: csay, chest, company table, help company")
    footer = styled(" ".join(notes), role=Role.HINT)
    send(actor, TableView(shown.name, rows, ["Member", "Points", "Called"], footer))


def _show_prospects(actor: Character) -> None:
    send(actor, weekly.table_view())
    for each in companies.invitations_of(actor):
        tell(actor, f"You are invited. To accept: company join {each.name}", role=Role.GOOD)
    terms = f"from level {companies.FOUNDING_LEVEL}, for {companies.FOUNDING_FEE} gold"
    tell(actor, f"You are in no company. To start one, {terms}: company found <name>")


@command("csay", "ctell", position=Position.DEAD, speech=False, verbatim=True, motionless=True)
def csay(actor: Character, args: Args) -> None:
    """csay [words]: speak to your company, on or away. Alone, it shows the latest lines."""
    companies.require_companies()
    own = own_company(actor)
    if args:
        _require_voice(actor)
        with speaking(actor):
            channel.speak(own, actor, words := args.rest())
        log_chat(actor, f"csay {words}")
        return
    lines = channel.history(own, actor)
    tell(actor, own.name, role=Role.TITLE)
    for line in lines:  # as messages, so that whoever reads one later can report it
        day, name = styled(day_of(line.at), role=Role.DIM), styled(line.name, role=Role.PLAYER)
        send(actor, Message(styled(day, " ", name, f": {line.words}"), line.speaker))
    if not lines:
        tell(actor, "Nothing has been said. Try: csay hello")


@command("chest", speech=False)
def use_chest(actor: Character, args: Args) -> None:
    """chest [put <item> | take <item or number> | log]: use your company's chest, in any town.

    For gold: chest put 50 gold, chest take 50 gold. Any member can take anything, and the log says
    who did. The chest pays rent on its things from its own gold, on each day that a member calls.
    """
    own = own_company(actor)
    if not args or args.skip("list", "look"):
        _list_chest(actor, own)
    elif args.skip("log"):
        log = chest.chest_of(own).log
        rows = [[styled(day_of(each.at), role=Role.DIM), styled(each.text)] for each in log[::-1]]
        send(actor, TableView("The chest's log", rows or [[styled("It has never been opened.")]]))
    elif not is_in_town(actor):
        raise Refusal("The chest is sent on to whichever town you are in. This is not one.")
    elif args.skip("put", "deposit", "store"):
        companies.require_companies()
        if amount := _gold(args, actor.gold):
            chest.put_gold(own, actor, amount)
        else:
            for item in args.items(actor.inventory, why_not_carried(actor, args.peek_all())):
                chest.put_item(own, actor, item)
    elif args.skip("take", "get", "withdraw"):
        _take(actor, own, args)
    else:
        raise args.misuse


def _gold(args: Args, everything: int) -> int:
    """Takes words such as "50 gold" or "all coins". 0 if they name something else."""
    words = args.peek_all()
    if not (words and words[-1] in ("gold", "coin", "coins")):
        return 0
    amount = everything if args.skip("all") else args.number()
    if amount is None and len(words) > 1 and words[0][0].isalpha():
        return 0
    if not amount or amount < 0:
        raise Refusal("How much gold? Give a number above 0, as in: 50 gold")
    return amount


def _take(actor: Character, own: Company, args: Args) -> None:
    held = chest.chest_of(own)
    if amount := _gold(args, held.gold):
        chest.take_gold(own, actor, amount)
        return
    contents, missing = held.contents, "The chest has nothing like that. To see, type: chest"
    if len(args.words) == 1 and (number := args.number()) is not None:
        if not 1 <= number <= len(contents):
            raise Refusal(missing)
        chosen = [number - 1]
    else:
        chosen = [contents.index(each) for each in args.items(contents, missing)]
    for index in sorted(chosen, reverse=True):
        chest.take_item(own, actor, index)


def _list_chest(actor: Character, own: Company) -> None:
    held = chest.chest_of(own)
    rows = [
        [styled(str(number), role=Role.COMMAND), styled(item.name)]
        for number, item in enumerate(held.contents, 1)
    ]
    gold = f"It owes {-held.gold:,} gold" if held.gold < 0 else f"It holds {held.gold:,} gold"
    advice = "chest take 1, or chest log" if rows else "chest put <item>"
    advice = f"chest put {-held.gold} gold" if held.gold < 0 else advice
    footer = styled(f"{gold}, and rents for {held.rent:,} a day. Try: {advice}", role=Role.HINT)
    empty = [[styled("There is nothing in it but the lining.")]]
    send(actor, TableView(f"The chest of {own.name}", rows or empty, footer=footer))
