"""Banning, which needs the roster: the character may not be on."""

import time

from axefang.files.errors import FileError
from axefang.game.core.messages import Refusal
from axefang.game.gods.bans import bans_in_force, impose_ban
from axefang.game.gods.tables import table
from axefang.game.parsing.args import Args
from axefang.game.parsing.durations import seconds_in, until_words
from axefang.game.parsing.interpreter import Rank
from axefang.node.dialogs import dialog
from axefang.node.gods.access import god_of
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog


@dialog("ban")
def ban(visit: Visit, text: str) -> Dialog[None]:
    if not text:
        yield from _list_bans(visit)
        return
    hub = visit.hub
    with hub.transaction():
        god = god_of(visit, Rank.SYSOP)
        args = Args(god, text)
        name = args.word()
        if (entry := hub.roster.find(name)) is None:
            raise Refusal(f"There is no character called {name}.")
        try:
            outlaw = hub.roster.load(entry).saved.character
        except FileError as error:
            raise Refusal(str(error)) from error
        with_alias, seconds = args.skip("alias"), _term(args)
        with_alias = with_alias or (seconds is not None and args.skip("alias"))
        impose_ban(god, outlaw, with_alias, " ".join(args.words), seconds)


def _term(args: Args) -> float | None:
    """Takes "for 7d" or "for 2 weeks", and leaves a reason such as "for shouting"."""
    for end in (3, 2) if args.peek() == "for" else ():
        if seconds := seconds_in(" ".join(args.words[1:end])):
            del args.words[:end]
            return seconds
    return None


def _list_bans(visit: Visit) -> Dialog[None]:
    with visit.hub.reading():
        god_of(visit, Rank.SYSOP)
        bans = [ban for ban in bans_in_force() if ban.name]  # addresses are for the shell
    if not bans:
        raise Refusal("Nobody is banned. To ban someone: ban <player> [alias] [reason]")
    rows = [
        (
            ban.name,
            ban.alias,
            ban.by,
            time.strftime("%Y-%m-%d", time.localtime(ban.when)),
            f"{ban.reason}{until_words(ban.until)}".strip(),
        )
        for ban in bans
    ]
    headings = ["Name", "Alias", "By", "On", "Why"]
    view = table("Bans", rows, headings, "To lift one: unban <player>")
    yield from lay_out(view, visit.call.display)
