"""Loading, teleporting and purging mobs, items and players."""

from axefang.game.core.messages import Refusal, act, name_for, onlookers, tell
from axefang.game.core.placement import create_item
from axefang.game.gods.authority import require_authority
from axefang.game.gods.lookup import (
    find_proto,
    is_reference,
    label,
    only_one,
    proto_or_seek,
    room_named,
    seek,
    someone_near,
)
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import MobProto, ObjProto, RoomProto
from axefang.game.model.restraints import is_veiled_from
from axefang.game.model.room import Room
from axefang.game.model.terms import Position, RoomFlag
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command
from axefang.game.rooms.movement import transport
from axefang.game.rooms.respawn import create_mob, unmake
from axefang.text import Role, capitalized, counted


@command("mload", position=Position.DEAD, rank=Rank.GOD, short="ml", speech=False)
def mload(actor: Character, args: Args) -> None:
    """mload <name | number | key>: make one mob, here. Send it on its way with trans."""
    if (proto := proto_or_seek(actor, MobProto, args.rest(), "mload")) is None:
        return
    mob = create_mob(proto, actor.room)
    tell(actor, f"You call up {mob.name} ({label(proto)}).")
    act("{actor} {take} shape out of the air.", actor=mob, to=onlookers(mob, actor))


@command("oload", position=Position.DEAD, rank=Rank.GOD, short="ol", speech=False)
def oload(actor: Character, args: Args) -> None:
    """oload <name | number | key>: make one object, on the ground at your feet."""
    if (proto := proto_or_seek(actor, ObjProto, args.rest(), "oload")) is None:
        return
    item = create_item(proto.key, actor.room)
    tell(actor, f"{capitalized(item.name)} ({label(proto)}) lands at your feet.")
    act("{item} drops out of the air.", actor=actor, item=item, to=onlookers(actor))


@command("goto", position=Position.DEAD, rank=Rank.GOD, short="got", speech=False)
def goto(actor: Character, args: Args) -> None:
    """goto <room | player | mob>: go there at once. A room is a name, a number or a key."""
    word, words = args.peek(), list(args.words)
    proto = find_proto(actor, RoomProto, word)
    if proto and is_reference(word):
        _whisk(actor, Room.at(proto.key))
    elif word.isdecimal():
        _whisk(actor, room_named(actor, word))
    elif (host := someone_near(actor, args)) and (host.player or not args):
        _whisk(actor, host.room)
    elif proto and len(words) == 1:
        _whisk(actor, Room.at(proto.key))
    else:
        seek(actor, "goto", Args(actor, " ".join(words)))


@command("trans", "transfer", position=Position.DEAD, rank=Rank.GOD, short="tran", speech=False)
def trans(actor: Character, args: Args) -> None:
    """trans <who> [room]: bring a player or a mob to you, or send it to a room.

    A mob goes by its name, number or key, and so does a room.
    """
    if (traveller := someone_near(actor, args)) is None:
        seek(actor, "trans", args)
        return
    require_authority(actor, traveller)
    require_attention(traveller)
    args.skip("to")
    room = actor.room
    if args:
        if not (proto := proto_or_seek(actor, RoomProto, args.rest(), f"trans #{traveller.id}")):
            return
        room = Room.at(proto.key)
    if room is traveller.room:
        raise Refusal(f"{capitalized(traveller.name)} is there already.")
    if room.has(RoomFlag.DEATH) and traveller.player and not traveller.is_god:
        raise Refusal(f"{room.name} would be the death of {traveller.name}.")
    if traveller is not actor:
        tell(actor, f"You move {traveller.name} to {room.name}.")
        hand = capitalized(name_for(traveller, actor))
        tell(traveller, f"{hand} plucks you out of the world, and sets you down.", role=Role.MAGIC)
    _whisk(traveller, room)


def require_attention(character: Character) -> None:
    if character.live.paused_at is not None:
        raise Refusal(f"{character.name} is busy outside the world. Try again later.")


def _whisk(traveller: Character, room: Room) -> None:
    def show(template: str, among: list[Character]) -> None:
        awake = [each for each in among if each.awake and each is not traveller]
        seeing = [each for each in awake if not is_veiled_from(each, traveller)]
        act(template, actor=traveller, to=seeing, role=Role.MAGIC)

    if room is not traveller.room:
        show("{actor} {vanish} in a clap of thunder.", traveller.room.people)
        show("{actor} {appear} in a clap of thunder.", room.people)
    transport(traveller, room)


@command("purge", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="pur", speech=False)
def purge(actor: Character, args: Args) -> None:
    """purge [mob | item]: destroy one thing here, or every mob and object in the room.

    Players and their corpses are never purged, and their servants only by name. What the zone
    file loads comes back at the next reset.
    """
    room = actor.room
    doomed: list[Character | Item] = [_condemned(actor, args)] if args else []
    if not doomed:
        doomed += (each for each in room.people if not each.master.player)
        doomed += (each for each in room.items if not each.proto.owner)
    if not doomed:
        raise Refusal("There is nothing here to purge.")
    what = doomed[0].name if len(doomed) == 1 else counted(len(doomed), "thing")
    act("White fire takes {what}.", actor=actor, what=what, to=[actor, *onlookers(actor)])
    for each in doomed:
        unmake(each, room)


def _condemned(god: Character, args: Args) -> Character | Item:
    others = [each for each in god.room.people if each is not god]
    thing = only_one(args, others) or only_one(args, [*god.room.items, *god.inventory])
    if thing is None:
        raise Refusal("There is nothing like that here. Name it in whole words.")
    if isinstance(thing, Character) and thing.player:
        raise Refusal("Players cannot be purged.")
    if isinstance(thing, Item) and thing.proto.owner:
        raise Refusal(f"That belongs to {thing.proto.owner}, and cannot be purged.")
    return thing
