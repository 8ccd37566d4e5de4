"""The commands that open the gods' editors, and their drafts and edit locks."""

from typing import Any

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import send, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.prototypes import Load
from axefang.game.model.terms import Direction
from axefang.game.model.world import Entity
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command, rank_of
from axefang.game.players.identity import on_rename
from axefang.text import Role


class Draft(Struct, kw_only=True):
    """An editor's unsaved work. Records are held as their fields, by name."""

    key: str  # empty until a new record is saved
    area: str  # where a new record's key is to come from
    opened: dict[str, Any] | None  # the record as it was found
    fields: dict[str, Any]
    typing: str = ""  # the title of a text that is half written
    lines: list[str] = []
    ways_back: set[Direction] = set()  # exits that get a return exit on saving
    first_room: str = ""  # the name of a room that an area gets on saving
    loads: list[Load] | None = None  # a room's, once they have been opened
    loads_opened: list[Load] = []


def drafts_of(god: Character) -> ArchiveTable[Draft]:
    """A god's drafts, one for each editor, keyed by the editor's command."""
    return ArchiveTable("drafts", Draft).part(god.name.casefold())


@on_rename.listen
def _move_drafts(god: Character, old_name: str) -> None:
    old = ArchiveTable("drafts", Draft).part(old_name.casefold())
    for editor, draft in old.all().items():
        old.remove(editor)
        drafts_of(god).put(editor, draft)
    claims = Claims.standing()
    if old_name in claims:
        claims[god.name] = claims.pop(old_name)


class Claim(Struct):
    god_id: int
    node: int
    subject: str


class Claims(Entity, kw_only=True):
    """Who edits what. A claim expires when its god leaves that node."""

    id: str
    by_god: dict[str, Claim] = {}

    @classmethod
    def standing(cls) -> dict[str, Claim]:
        claims = cls.sole("claims")
        claims.by_god = {
            name: claim
            for name, claim in claims.by_god.items()
            if (god := Character.find(claim.god_id)) and god.live.node == claim.node
        }
        return claims.by_god


@hooks.entered.listen
def _recall_drafts(player: Character) -> None:
    if rank_of(player) >= Rank.GOD:
        for editor in drafts_of(player).all():
            tell(player, f"You have unsaved work. To go on with it: {editor}", role=Role.HINT)


def _open(actor: Character, dialog: str, args: Args) -> None:
    send(actor, Open(dialog, " ".join(args.words)))


@command("buildobj", rank=Rank.GOD, short="buildo", speech=False)
def buildobj(actor: Character, args: Args) -> None:
    """buildobj [name|number|new]: make or change a kind of object, and its triggers."""
    _open(actor, "buildobj", args)


@command("buildmob", rank=Rank.GOD, short="buildm", speech=False)
def buildmob(actor: Character, args: Args) -> None:
    """buildmob [name|number|new]: make or change a kind of mob, its talk and its triggers."""
    _open(actor, "buildmob", args)


@command("buildroom", rank=Rank.GOD, short="bui", speech=False)
def buildroom(actor: Character, args: Args) -> None:
    """buildroom [name|number|here|new]: make or change a room, its exits, loads and triggers."""
    _open(actor, "buildroom", args)


@command("buildarea", rank=Rank.GOD, short="builda", speech=False)
def buildarea(actor: Character, args: Args) -> None:
    """buildarea [name|here|new]: make or change an area, open it to mortals, or set its entry."""
    _open(actor, "buildarea", args)


@command("buildquest", rank=Rank.GOD, short="buildq", speech=False)
def buildquest(actor: Character, args: Args) -> None:
    """buildquest [name|new]: write or change a quest that a mob offers."""
    _open(actor, "buildquest", args)


@command("dig", rank=Rank.SYSOP, in_full=True, speech=False)
def dig(actor: Character, args: Args) -> None:
    """dig <direction> [name|number]: join this room to a new one, or to the one of that number.

    To join it to a room that exists, by name: dig north to wheel pit
    """
    send(actor, Open("dig", " ".join([args.direction(), *args.words])))


@command("history", rank=Rank.GOD, short="his", speech=False)
def history(actor: Character, args: Args) -> None:
    """history [words]: list your saves in the editors, newest first. A sysop sees everyone's."""
    _open(actor, "history", args)


@command("undo", rank=Rank.GOD, in_full=True, short="und", speech=False)
def undo(actor: Character, args: Args) -> None:
    """undo [number]: take back your latest save, or the one that history gives that number.

    An undo is a save too, so it can be undone in its turn.
    """
    number = args.number()
    if args:
        raise args.misuse
    send(actor, Open("undo", "" if number is None else str(number)))
