"""Commands that show stats and list prototypes."""

from collections.abc import Iterable

from axefang.game.core.messages import Refusal, send
from axefang.game.fighting.combat import armor_class, damage_bonus, thac0
from axefang.game.gods.lookup import (
    find_proto,
    is_reference,
    items_at_hand,
    label,
    pick,
    proto_or_seek,
    seek,
    someone_near,
)
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES, RoomProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Position
from axefang.game.model.traits import ABILITIES
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command, rank_of
from axefang.text import capitalized

Facts = dict[str, object]


@command("stat", position=Position.DEAD, rank=Rank.GOD, speech=False)
def stat(actor: Character, args: Args) -> None:
    """stat [room | player | mob | item]: see the live figures of something, or of this room.

    A bare number is a room's. To be exact: stat room 10, stat mob guard, stat item 4
    """
    if args.skip("item", "object", "obj"):
        if (item := pick(args, items_at_hand(actor))) is None:
            raise Refusal("There is no such item on you or in this room.")
        _show(actor, item)
    elif args.skip("room", "here") or not args or _is_room(actor, args.peek()):
        if not args:
            _show(actor, actor.room)
        elif proto := proto_or_seek(actor, RoomProto, args.rest(), "stat room"):
            _show(actor, Room.at(proto.key))
    elif found := _thing(actor, args):
        _show(actor, found)
    else:
        seek(actor, "stat", args)


def _is_room(god: Character, word: str) -> bool:
    return word.isdecimal() or (is_reference(word) and bool(find_proto(god, RoomProto, word)))


def _thing(god: Character, args: Args) -> Character | Item | None:
    if args.skip("mob", "player"):
        return someone_near(god, args)
    return pick(args, god.room.people) or pick(args, items_at_hand(god)) or someone_near(god, args)


def _show(god: Character, thing: Room | Character | Item) -> None:
    if isinstance(thing, Room):
        facts = _room_facts(thing)
    elif isinstance(thing, Item):
        facts = _item_facts(thing)
    else:
        facts = _origin(god, thing) | _body_facts(thing)
    rows = [(name, value) for name, value in facts.items() if value != ""]
    send(god, table(capitalized(thing.name), rows))


def _room_facts(room: Room) -> Facts:
    proto = room.proto
    facts: Facts = {
        "Record": label(proto),
        "Area": room.area_proto.name + (" (closed)" if room.area_proto.closed else ""),
        "Zone": proto.zone,
        "Sector": proto.sector.label,
        "Flags": _words([*proto.flags, *(["lit"] if proto.lit else [])]),
    }
    for way, exit in room.exits.items():
        there = room.beyond(way).proto
        door = [*room.door(way), *(["hidden"] if exit.hidden else [])]
        door += [f"lock {exit.lock}"] if exit.lock else []
        state = f" ({_words(door)})" if door else ""
        facts[capitalized(way)] = f"{there.number}, {there.name}{state}"
    return facts | {"People": _names(room.people), "Items": _names(room.items)}


def _item_facts(item: Item) -> Facts:
    proto = item.proto
    values = zip(VALUE_NAMES.get(proto.type, ()), proto.values, strict=False)
    return {
        "Record": f"{label(proto)}; this one is #{item.id}",
        "Type": proto.type.label,
        "Values": ", ".join(f"{name} {value}" for name, value in values if name),
        "Worth": f"weight {proto.weight}, cost {proto.cost:,}, rent {proto.rent:,}",
        "Wear": _words(proto.wear),
        "Flags": _words(proto.flags),
        "Affects": _words(proto.affects),
        "Applies": _words(f"{apply} {by:+}" for apply, by in proto.applies.items()),
        "Owner": proto.owner,
        "Changed": _words(item.changes),
        "Holds": _names(item.items),
    }


def _origin(god: Character, body: Character) -> Facts:
    if not (player := body.player):
        proto = body.proto
        return {
            "Record": f"{label(proto)}; this one is #{body.id}",
            "Acts": _words(proto.acts),
            "Attack": f"{proto.attack.label} {proto.damage}",
        }
    return {
        "Record": f"player {player.number}, on node {body.live.node}",
        "Kind": f"{player.race.label} {player.class_.label}, {rank_of(body).name.lower()}",
        "Alias": player.owner if rank_of(god) is Rank.SYSOP else "",
        "Decrees": _words(player.restraints),
        "Means": f"bank {player.bank:,}, practices {player.practices}",
        "Needs": f"food {player.food}, drink {player.drink}, drunk {player.drunk}",
    }


def _body_facts(body: Character) -> Facts:
    return {
        "Room": f"{body.room.proto.number}, {body.room.name}",
        "Level": f"{body.level}; exp {body.exp:,}, gold {body.gold:,}, alignment {body.alignment}",
        "Pools": f"hp {body.hp}/{body.max_hp}, mana {body.mana}/{body.max_mana},"
        f" moves {body.moves}/{body.max_moves}",
        "Abilities": ", ".join(f"{each} {body.ability(each)}" for each in ABILITIES),
        "Combat": f"ac {armor_class(body)}, thac0 {thac0(body)}, damage {damage_bonus(body):+}",
        "Position": f"fighting {body.foe.name}" if body.foe else body.position.label,
        "Follows": body.leader.name if body.leader else "",
        "Affects": _words(body.live.boosts.affects),
        "Effects": _words(each.name for each in body.effects),
        "Wears": _names(body.equipment.values()),
        "Carries": _names(body.inventory),
    }


def _words(words: Iterable[str]) -> str:
    return ", ".join(sorted(words)).replace("_", " ")


def _names(things: Iterable[Character | Item]) -> str:
    return ", ".join(
        each.name + (f" [{each.proto.number}]" if each.proto.number >= 0 else "") for each in things
    )


@command("find", position=Position.DEAD, rank=Rank.GOD, short="fin", speech=False)
def find(actor: Character, args: Args) -> None:
    """find <words>: find rooms, mobs and objects by name, and where they load."""
    send(actor, Open("find", args.rest()))


@command("rooms", position=Position.DEAD, rank=Rank.GOD, short="ro", speech=False)
def rooms(actor: Character, args: Args) -> None:
    """rooms [area | first-last | all]: list rooms with their numbers and keys."""
    send(actor, Open("rooms", " ".join(args.words)))


@command("mobs", position=Position.DEAD, rank=Rank.GOD, short="mo", speech=False)
def mobs(actor: Character, args: Args) -> None:
    """mobs [area | first-last | all]: list mobs with their numbers and keys."""
    send(actor, Open("mobs", " ".join(args.words)))


@command("objects", position=Position.DEAD, rank=Rank.GOD, short="ob", speech=False)
def objects(actor: Character, args: Args) -> None:
    """objects [area | first-last | all]: list objects with their numbers and keys."""
    send(actor, Open("objects", " ".join(args.words)))
