"""How a god names things: by number, by key, by name, or by the #id that `stat` shows."""

import re
from collections.abc import Iterable
from typing import TypeVar, cast

from axefang.game.args import Args
from axefang.game.events import Open, send
from axefang.game.gods.authority import require_authority
from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import MobProto, ObjProto, Proto, RoomProto
from axefang.game.model.room import Area, Room, realm
from axefang.game.world import world

P = TypeVar("P", RoomProto, MobProto, ObjProto)
Thing = TypeVar("Thing", Character, Item)

NOUNS: dict[type[Proto], str] = {RoomProto: "room", MobProto: "mob", ObjProto: "object"}

_NUMBER = re.compile(r"[0-9]{1,9}")
_ID = re.compile(r"#([0-9]{1,15})")


def is_reference(word: str) -> bool:
    """Whether a word is a number or a whole key, and so no name."""
    return ":" in word or _NUMBER.fullmatch(word) is not None


def find_proto(god: Character, kind: type[P], word: str) -> P | None:
    """A key without its area is one of the area that the god is in."""
    library = world().library
    if _NUMBER.fullmatch(word):
        return cast("P | None", library.numbered(kind, int(word)))
    key = word if ":" in word else f"{god.room.proto.area}:{word}"
    by_key = {"room": library.room, "mob": library.mob, "object": library.obj}[NOUNS[kind]]
    return cast("P | None", by_key(key.casefold()))


def proto_named(god: Character, kind: type[P], word: str) -> P:
    if proto := find_proto(god, kind, word):
        return proto
    noun = NOUNS[kind]
    raise Refusal(f"There is no {noun} {word}. For numbers and keys, try: {noun}s, or find <words>")


def room_named(god: Character, word: str) -> Room:
    return Room.at(proto_named(god, RoomProto, word).key)


def area_named(god: Character, words: str) -> Area:
    """By its key, or the start of its key or name. No words mean the god's own."""
    if not (wanted := words.casefold()):
        return god.room.area
    keys = world().library.area_keys
    for key in sorted(keys, key=lambda each: each != wanted):
        name = Area.named(key).proto.name.casefold()
        if any(each.startswith(wanted) for each in (key, name, name.removeprefix("the "))):
            return Area.named(key)
    raise Refusal(f"There is no area {words}. The areas are: {', '.join(keys)}.")


def pick(args: Args, among: Iterable[Thing]) -> Thing | None:
    """Takes its words only if they name one of these."""
    word = args.peek()
    if not (is_reference(word) or _ID.fullmatch(word)):
        return next(iter(args.find(among)), None)
    for each in among:
        if word in (f"#{each.id}", each.key, str(each.proto.number)):
            args.word()
            return each
    return None


def someone_near(god: Character, args: Args) -> Character | None:
    """Any player, anyone by #id, or a mob in the god's area. The room comes first."""
    if not args:
        raise args.misuse
    if args.skip("me", "self", "myself"):
        return god
    by_id = _ID.fullmatch(args.peek())
    if exact := Character.find(int(by_id[1])) if by_id else realm().player(args.peek()):
        args.word()
        return exact
    for people in (god.room.people, realm().players, god.room.area.people):
        if found := pick(args, [each for each in people if each is not god]):
            return found
    return None


def seek(god: Character, command: str, args: Args) -> None:
    """Have the node search the other areas for the mob, and run the command again on its #id."""
    send(god, Open("seek", f"{command} {args.rest()}"))


def subject(god: Character, args: Args) -> Character:
    """Someone whom the god may act on, named in one word so that what follows is left whole."""
    word = args.word()
    if (found := someone_near(god, Args(god, word))) is None:
        raise Refusal(f"No player on, and no mob in this area, answers to {word}.")
    require_authority(god, found)
    return found


def other_player(god: Character, args: Args) -> Character:
    """By the whole name: a punishment must not go astray."""
    name = args.word()
    if (player := realm().player(name)) is None:
        raise Refusal(f"No player called {name} is on. Give the whole name. See: who")
    if player is god:
        raise Refusal("You cannot do that to yourself.")
    require_authority(god, player)
    return player


def items_at_hand(god: Character) -> list[Item]:
    return [*god.belongings, *god.room.items]


def label(proto: Proto) -> str:
    return f"{NOUNS[type(proto)]} {proto.number}, {proto.key}" if proto.number >= 0 else "made up"
