"""How a god names things: by number, by key, by name, or by the #id that `stat` shows."""

import re
from collections.abc import Iterable
from typing import TypeVar, cast

from axefang.game.core.messages import Refusal, send
from axefang.game.gods.authority import require_authority
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.item import Item
from axefang.game.model.prototypes import MobProto, ObjProto, Proto, RoomProto
from axefang.game.model.room import Area, Room, realm
from axefang.game.model.world import world
from axefang.game.parsing.args import Args

P = TypeVar("P", RoomProto, MobProto, ObjProto)
Thing = TypeVar("Thing", Character, Item)

NOUNS: dict[type[Proto], str] = {RoomProto: "room", MobProto: "mob", ObjProto: "object"}

_LISTED = 6
_NUMBER = re.compile(r"[0-9]{1,9}")
_ID = re.compile(r"#([0-9]{1,15})")


def is_reference(word: str) -> bool:
    """Whether a word is a number or a full key, rather than a name."""
    return ":" in word or _NUMBER.fullmatch(word) is not None


def find_proto(god: Character, kind: type[P], word: str) -> P | None:
    """A key with no area prefix is looked up in the god's current area."""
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
    """By its key, or the start of its key or name. The default is the god's current area."""
    if not (wanted := words.casefold()):
        return god.room.area
    keys = world().library.area_keys
    fitting = [wanted] if wanted in keys else [key for key in keys if _starts_area(wanted, key)]
    if len(fitting) > 1:
        raise Refusal(f"Which area: {', '.join(fitting)}?")
    if fitting:
        return Area.named(fitting[0])
    raise Refusal(f"There is no area {words}. The areas are: {', '.join(keys)}.")


def _starts_area(wanted: str, key: str) -> bool:
    name = Area.named(key).proto.name.casefold()
    return any(each.startswith(wanted) for each in (key, name, name.removeprefix("the ")))


def pick(args: Args, among: Iterable[Thing]) -> Thing | None:
    """Consumes words only if they name one of these, in whole words and unambiguously."""
    word, typed = args.peek(), args.peek_all()
    if not (is_reference(word) or _ID.fullmatch(word)):
        found = args.find(among, whole=True)
        return _unambiguous(found, typed[: len(typed) - len(args.words)]) if found else None
    for each in among:
        if word in (f"#{each.id}", each.key, str(each.proto.number)):
            args.word()
            return each
    return None


def only_one(args: Args, among: Iterable[Thing]) -> Thing | None:
    """As `pick`, for a name that ends the line: every word must fit."""
    words = list(args.words)
    found = pick(args, among)
    if args:
        args.words = words
        return None
    return found


def _unambiguous(found: list[Thing], words: list[str]) -> Thing:
    """The one match, or a Refusal. Duplicates in one room count as one, and a full name wins."""
    in_full = [each for each in found if _bare(each.name.split()) == _bare(words)]
    distinct: dict[object, Thing] = {}
    for each in in_full or found:
        place = each.room_key if isinstance(each, Character) else None
        distinct.setdefault((each.key, each.name, place), each)
    choices = list(distinct.values())
    if len(choices) > 1:
        listed = ", ".join(f"#{each.id} for {_located(each)}" for each in choices[:_LISTED])
        raise Refusal(f"That fits more than one. In place of the name, give {listed}.")
    return choices[0]


def _bare(words: list[str]) -> list[str]:
    return [word for word in map(str.casefold, words) if word not in ("a", "an", "the")]


def _located(thing: Character | Item) -> str:
    return f"{thing.name} ({thing.room.name})" if isinstance(thing, Character) else thing.name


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


def proto_or_seek(god: Character, kind: type[P], words: str, command: str) -> P | None:
    """None for a name: the node searches the records, and runs the command again on the key."""
    if is_reference(words):
        return proto_named(god, kind, words)
    if (proto := find_proto(god, kind, words)) is None:
        send(god, Open("seek record", f"{NOUNS[kind]}|{command}|{words}"))
    return proto


def subject(god: Character, args: Args) -> Character:
    """Someone whom the god may act on, named in one word so that what follows is left whole."""
    word = args.word()
    if (found := someone_near(god, Args(god, word))) is None:
        raise Refusal(f"No player on, and no mob in this area, answers to {word} in full.")
    require_authority(god, found)
    return found


def other_player(god: Character, args: Args) -> Character:
    """Needs the whole name, so that a punishment cannot hit the wrong player."""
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
