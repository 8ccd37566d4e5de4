"""The snapshot from which a duel is fought, and fought again in a replay."""

from msgspec import Struct, json
from msgspec.structs import replace

from axefang.game.core.hearing import heeds
from axefang.game.duels.rivals import Rival
from axefang.game.duels.tactics import TACTICS
from axefang.game.model.character import Character
from axefang.game.model.prototypes import ObjProto
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.world import world
from axefang.game.players.login import snapshot
from axefang.game.private.copies import copy_of

WON, LOST = "won", "lost"  # a run's outcome, for the attacker


class Setup(Struct):
    attacker: SavedCharacter
    defender: SavedCharacter
    objs: dict[str, ObjProto]
    rival: Rival | None


def setup_for(actor: Character, defender: SavedCharacter, rival: Rival | None) -> str:
    """Each side takes in what it wears. Its pack stays outside, since nothing is used up."""
    sides = copy_of(snapshot(actor)), copy_of(defender)
    for side in sides:
        side.items = [replace(item, contents=[]) for item in side.items if item.slot]
    copy = sides[1].character
    if is_under(defender.character, Decree.MUTED) or not heeds(actor, defender.character):
        TACTICS.set(copy, replace(TACTICS.get(copy), cry=""))
    if copy.name == actor.name:
        copy.name = "the double"
    protos = (world().library.obj(item.key) for side in sides for item in side.items)
    objs = {each.key: replace(each, triggers=()) for each in protos if each}
    return json.encode(Setup(*sides, objs, rival), order="deterministic").decode()
