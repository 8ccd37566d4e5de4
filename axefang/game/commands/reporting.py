"""Telling the sysop of a player, a typo, a bug or an idea, and the sysop's side of that."""

from axefang.game.core.messages import Refusal, send, tell
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.moderation import signups
from axefang.game.moderation.reports import close_report, file_note, open_reports
from axefang.game.parsing.args import Args
from axefang.game.parsing.durations import moment
from axefang.game.parsing.interpreter import Rank, command
from axefang.game.post.notes import GIST_LETTERS, clipped, day_of
from axefang.text import Role


@command("report", position=Position.DEAD, speech=False, verbatim=True, hints="complain abuse")
def report(actor: Character, args: Args) -> None:
    """report <player> [words]: tell the sysop about a player who is spoiling the game.

    The last lines that they sent you on this call go with it, and so do their latest letters and
    notices. They are not told. For a speaker you cannot see: report someone. See also: ignore
    """
    send(actor, Open("report", args.rest()))


@command("typo", position=Position.DEAD, speech=False, verbatim=True)
def typo(actor: Character, args: Args) -> None:
    """typo <words>: tell the sysop of a slip in the text. The room is noted for you."""
    _note(actor, "typo", args)


@command("bug", position=Position.DEAD, speech=False, verbatim=True)
def bug(actor: Character, args: Args) -> None:
    """bug <words>: tell the sysop of something that does not work. The room is noted for you."""
    _note(actor, "bug", args)


@command("idea", position=Position.DEAD, speech=False, verbatim=True, hints="suggest")
def idea(actor: Character, args: Args) -> None:
    """idea <words>: suggest something to the sysop. The room is noted for you."""
    _note(actor, "idea", args)


def _note(actor: Character, kind: str, args: Args) -> None:
    file_note(actor, kind, args.rest())
    tell(actor, f"Thank you. Your {kind} has been stamped and filed for the sysop.", role=Role.GOOD)


@command("reports", position=Position.DEAD, rank=Rank.SYSOP, speech=False)
def reports(actor: Character, args: Args) -> None:
    """reports [[close] number]: list players' reports and notes, read one, or close it."""
    tray = {each.number: each for each in open_reports(actor)}
    if not args:
        if not tray:
            raise Refusal("There are no open reports.")
        rows = [
            (it.number, day_of(it.at), it.by, it._subject, clipped(it.words, GIST_LETTERS))
            for it in tray.values()
        ]
        headings = ["No.", "On", "From", "About", "Words"]
        send(actor, table("Reports", rows, headings, f"To read one: reports {max(tray)}"))
        return
    closing = args.skip("close")
    if (found := tray.get(args.number() or 0)) is None:
        raise Refusal("Which report? For their numbers, try: reports")
    if closing:
        close_report(found.number)
        tell(actor, f"Report {found.number} is closed.")
        return
    title = f"Report {found.number}: {found._subject}"
    lines = [(found.by, found.words), ("Room", found.room)]
    lines += [(moment(line.at)[5:], line.text) for line in found.lines]
    send(actor, table(title, lines, footer=f"When it is dealt with: reports close {found.number}"))


@command("approve", position=Position.DEAD, rank=Rank.SYSOP, speech=False)
def approve(actor: Character, args: Args) -> None:
    """approve [name]: let a new character in, or list those who wait."""
    if args:
        tell(actor, f"{signups.approve(args.word())} can now play.")
    elif rows := [(each.name, day_of(each.at), each.user) for each in signups.waiting()]:
        send(actor, table("Waiting", rows, ["Name", "Since", "Alias"], "Next: approve <name>"))
    else:
        tell(actor, "Nobody is waiting for approval.")
