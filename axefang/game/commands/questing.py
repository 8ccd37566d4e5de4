"""The quest log, and the commands with which gods run quests of their own."""

from axefang.game.core.messages import Refusal, send, tell
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.quest_index import Quest, catalogue
from axefang.game.model.room import Room
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import Rank, command
from axefang.game.quests import contests
from axefang.game.quests.bounties import bounty_lines
from axefang.game.quests.givers import checklist, prospects, show_checklist
from axefang.game.quests.naming import mob_name, place_name, whereabouts
from axefang.game.quests.progress import open_quests
from axefang.text import Role, Span, capitalized, counted, styled


@command(
    "quests",
    "journal",
    position=Position.SLEEPING,
    short="que jo",
    speech=False,
    motionless=True,
    guided=True,
    hints="tasks missions",
)
def quests(actor: Character, args: Args) -> None:
    """quests [number]: see what you have taken on, or hear again what one quest asks of you.

    With nothing open, it says who has work for you. To take a quest on or hand it in: talk
    """
    assert actor.player
    if args:
        quest = _chosen(actor, args)
        tell(actor, quest.proto.name, role=Role.TITLE)
        giver = capitalized(mob_name(quest.proto.giver))
        tell(actor, f"{giver} said, '{quest.proto.offer.strip()}'", role=Role.SPEECH)
        show_checklist(actor, quest)
        return
    contests.close_overdue()
    rows = []
    for number, quest in enumerate(open_quests(actor), 1):
        source = Span(f", from {mob_name(quest.proto.giver)}", Role.DIM)
        rows.append([styled(f"{number}. ", Span(quest.proto.name, Role.TITLE), source)])
        rows += [[styled("   ", line)] for line in checklist(actor, quest)]
    done = f"{counted(len(actor.player.quests_done), 'quest')} done."
    more = " To hear an open one again: quests 1" if rows else ""
    footer = styled(done + more, role=Role.DIM)
    rows = rows or [[styled(_lead(actor))]]
    if any(each.reached < each.goal.count for each in actor.player.bounties):
        rows.append([styled("Bounties", role=Role.TITLE)])
        rows += [[styled("   ", line)] for line in bounty_lines(actor)]
    send(actor, TableView("Quests", rows, footer=footer))
    for contest in contests.running():
        tell(actor, f"{contest.god}'s quest: {contests.notice(contest)}", role=Role.SHOUT)


def _lead(player: Character) -> str:
    ahead = [quest for giver in catalogue().by_giver for quest in prospects(player, giver)]
    if fitting := [quest.proto for quest in ahead if quest.proto.level <= player.level]:
        best = max(fitting, key=lambda each: each.level)
        return f"None is open. For work, talk to {whereabouts(best.giver)}."
    if ahead:
        first = min((quest.proto for quest in ahead), key=lambda each: each.level)
        return f"None is open. At level {first.level}, talk to {whereabouts(first.giver)}."
    return "None is open." if contests.running() else "None is open, and nobody has work for you."


def _chosen(player: Character, args: Args) -> Quest:
    taken = open_quests(player)
    if not taken:
        raise Refusal("You are on no quest. To find one, try: quests")
    if not args and len(taken) == 1:
        return taken[0]
    number = args.number()
    for place, quest in enumerate(taken, 1):
        if place == number or (number is None and answers_to(quest.proto.name, args.words)):
            return quest
    raise Refusal("Which quest? For their numbers, try: quests")


@command("abandon", position=Position.SLEEPING, in_full=True, short="ab", speech=False, guided=True)
def abandon(actor: Character, args: Args) -> None:
    """abandon <number>: give up a quest. Its giver will let you start it afresh."""
    assert actor.player
    quest = _chosen(actor, args)
    del actor.player.quests[quest.key]
    giver = whereabouts(quest.proto.giver)
    tell(actor, f"You give up {quest.proto.name}. To start it afresh, talk to {giver}.")


@command("startquest", rank=Rank.GOD, short="star", speech=False)
def startquest(actor: Character, args: Args) -> None:
    """startquest [hunt|fetch|search|invasion]: proclaim a quest to everyone, and name its prize.

    The game tracks it while you are away, and pays the winner. Gods cannot win. See: endquest
    """
    contests.close_overdue()
    contests.require_room_for_another()
    send(actor, Open("startquest", args.peek()))


@command("endquest", rank=Rank.GOD, in_full=True, short="end", speech=False)
def endquest(actor: Character, args: Args) -> None:
    """endquest [number]: list the gods' quests, or call one off. Nobody is paid."""
    contests.close_overdue()
    numbered = dict(enumerate(contests.running(), 1))
    if not numbered:
        raise Refusal("No god's quest is running. To start one, try: startquest")
    if not args:
        rows = [
            [styled(f"{number}."), styled(capitalized(each.title), f", by {each.god}{_at(each)}")]
            for number, each in numbered.items()
        ]
        footer = styled("To call one off, type its number: endquest 1", role=Role.DIM)
        send(actor, TableView("Gods' quests", rows, footer=footer))
    elif contest := numbered.get(args.number() or 0):
        contests.close(contest, f"has been called off by {actor.name}")
    else:
        raise Refusal("Which quest? For their numbers, try: endquest")


def _at(contest: contests.Contest) -> str:
    return f" ({place_name(Room.at(contest.posts[0].room))})" if len(contest.posts) == 1 else ""
