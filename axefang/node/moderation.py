"""Filing a player's report, and telling the sysop at login what is waiting."""

from collections.abc import Iterator

from axefang.files.errors import FileError
from axefang.game.core.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.moderation.reports import Line, file_report, open_reports
from axefang.game.moderation.signups import waiting
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.share.roster import Entry
from axefang.term.dialog import Dialog
from axefang.text import Role, counted


@dialog("report")
def _report(visit: Visit, argument: str) -> Dialog[None]:
    """The answer never says what was quoted, or it would tell who an invisible speaker was."""
    name, _, words = argument.partition(" ")
    with visit.hub.transaction():
        entry = _accused(visit, name.rstrip(",:"))
        try:
            about = visit.hub.roster.load(entry).saved.character
        except FileError:
            raise Refusal(f"{entry.name}'s record cannot be read. Try: bug <words>") from None
        heard = [Line(*each) for each in visit.heard.lines_from(entry.number)]
        file_report(visit.actor, about, words, heard)
        thanks = "Your report is filed, with whatever they last sent you. The sysop will see it."
        tell(visit.actor, thanks, role=Role.GOOD)
    yield from ()


def _accused(visit: Visit, name: str) -> Entry:
    roster = visit.hub.roster
    if name.casefold() == "someone" and (number := visit.heard.last_unseen()) is not None:
        entry = roster.numbered(number)
    else:
        entry = roster.find(name)
    if entry is None:
        raise Refusal("There is no character of that name. A report needs the name in full.")
    return entry


def tell_of_work(visit: Visit, player: Character) -> None:
    """At login: what waits for the sysop, who may be playing a mortal."""
    has_rank = rank_of(player) is Rank.SYSOP
    if has_rank or (visit.by_sysop and not visit.is_in_doubt):
        for work, command, shell in _work(player):
            tell(player, f"{work} See: {command if has_rank else shell}", role=Role.TELL)


def _work(sysop: Character) -> Iterator[tuple[str, str, str]]:
    filed = open_reports(sysop)
    reports = sum(each.kind == "report" for each in filed)
    counts = {"report": reports, "note": len(filed) - reports}
    if filed:
        both = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        yield f"Players have left you {both}.", "reports", "axefang reports"
    if count := len(waiting()):
        work = f"You have {counted(count, 'new character')} to approve."
        yield work, "approve", "axefang players waiting"
