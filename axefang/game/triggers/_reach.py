"""What a trigger may not do once its owner has left its area.

Otherwise an object from one area could follow a player, or lie in town, and rule the whole game.
"""

from axefang.game.core.hooks import Deed
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.parsing.args import answers_to
from axefang.game.parsing.interpreter import command_for, split_command
from axefang.game.triggers.run import Run

_UNBLOCKABLE = ("enter", "leave", "drop", "give", "remove", "speech")
_PARTING = ("drop", "remove", "junk")
_ASKED_FOR = ("command", "use", "talk", "speech", "wear", "consume", "given", "paid")
_FIGHTS = ("fight", "round", "blow", "health")
_FORCING = (
    *("move", "walk", "flee", "posture", "attack", "take", "charge", "steal", "load", "give"),
    "force",
)
_HURTING = ("damage", "cast")


def _is_away(run: Run) -> bool:
    """What an area's loads put there is at home, whatever its key."""
    if run.room.proto.area == run.area:
        return False
    holder = run.owner
    if isinstance(holder, Room):
        return False
    while isinstance(holder, Item) and isinstance(holder.holder, Item | Character):
        holder = holder.holder
    return holder is None or holder.id not in run.room.area.spawned.values()


def overreaches(run: Run, deed: Deed, ruling: str) -> bool:
    """Whether it would stop, away from its area, a deed that a player must be free to do."""
    if not _is_away(run):
        return False
    if deed.name == "command":
        return not all(_is_for_owner(run, line) for line in deed.text.split("\n"))
    is_anothers = deed.name == "get" and deed.item is not run.owner
    return ruling == "block" and (deed.name in _UNBLOCKABLE or is_anothers)


def _is_for_owner(run: Run, line: str) -> bool:
    """A new verb, or a command that names the owner."""
    word, rest = split_command(line)
    if (entry := command_for(word)) is None:
        return True
    assert isinstance(run.owner, Item | Character)
    names = f"{run.owner.name} {run.owner.proto.keywords}"
    return entry.name not in _PARTING and any(answers_to(names, [each]) for each in rest.split())


def may_take(run: Run, step: str) -> bool:
    """Away from its area, it does things to people only when one of them has turned to it."""
    is_forceful = step in _FORCING or (step in _HURTING and run.event not in _FIGHTS)
    return not is_forceful or run.event in _ASKED_FOR or not _is_away(run)
