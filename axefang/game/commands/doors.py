"""Opening and locking, for doors and containers alike."""

from collections.abc import Callable
from itertools import takewhile

from axefang.game.characters.proficiency import attempt, proficiency
from axefang.game.commands.movement import wait_for_balance
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act
from axefang.game.items.locks import Latch, Lid, key_for, may_open
from axefang.game.model.character import Character
from axefang.game.model.terms import ItemType, Position
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.rooms.doors import Door, doors_of
from axefang.game.rooms.looking import answers_in_full
from axefang.text import capitalized

Closure = Door | Lid


@command("open", short="o", speech=False, mobs=True, orders=True)
def open_(actor: Character, args: Args) -> None:
    """open <door|direction|container>: open it, unlocking it first if you have the key.

    Name a door by what it is (open grate), by its direction, or just as door.
    """
    thing = _closure(actor, args, lambda latch: Latch.CLOSED in latch)
    _require(Latch.CLOSED in thing.latch or _is_secret(thing), thing, "is already open")
    _uncover(thing)
    if Latch.CLOSED in thing.latch:
        _require(not thing.sealed, thing, "is held shut by magic")
    if Latch.LOCKED in thing.latch:
        _turn_key(actor, thing, "{unlock}", "is locked, and you have no key that fits")
    thing.set_latch(thing.latch & ~(Latch.CLOSED | Latch.LOCKED))
    act("{actor} {open} {thing}.", actor=actor, thing=thing.name)


@command("close", "shut", short="cl shu", speech=False, mobs=True, orders=True)
def close(actor: Character, args: Args) -> None:
    """close <door|direction|container>: close it."""
    thing = _closure(actor, args, lambda latch: Latch.CLOSED not in latch)
    _require(Latch.CLOSED not in thing.latch, thing, "is already closed")
    _require_closable(thing)
    thing.set_latch(thing.latch | Latch.CLOSED)
    act("{actor} {close} {thing}.", actor=actor, thing=thing.name)


@command("lock", short="loc", speech=False, mobs=True, orders=True)
def lock(actor: Character, args: Args) -> None:
    """lock <door|direction|container>: close it and lock it, if you have the key."""
    thing = _closure(actor, args, lambda latch: Latch.LOCKED not in latch)
    _require(Latch.LOCKED not in thing.latch, thing, "is already locked")
    _require_closable(thing)
    _require(thing.lock > 0, thing, "has no lock")
    deed = "{lock}" if Latch.CLOSED in thing.latch else "{close} and {lock}"
    _turn_key(actor, thing, deed, "needs a key that you do not have")
    thing.set_latch(thing.latch | Latch.CLOSED | Latch.LOCKED)


@command("unlock", short="un", speech=False, mobs=True, orders=True)
def unlock(actor: Character, args: Args) -> None:
    """unlock <door|direction|container>: unlock it with a key that you carry or have in a bag."""
    thing = _locked_closure(actor, args)
    _turn_key(actor, thing, "{unlock}", "needs a key that you do not have")
    thing.set_latch(thing.latch & ~Latch.LOCKED)


@command("pick", short="pi", speech=False, mobs=True)
def pick(actor: Character, args: Args) -> None:
    """pick <door|direction|container>: unlock it without a key, if you know how to pick locks.

    To pick up something is to get it.
    """
    if not proficiency(actor, "pick lock"):
        raise Refusal("You don't know how to pick locks. To take something, try: get")
    if actor.foe or actor.position.below(Position.SITTING):
        raise Refusal("You need to be up, with both hands free, to pick a lock.")
    wait_for_balance(actor)
    args.skip("the")
    if args.skip("lock"):
        args.skip("on", "of")
        args.words = args.words or ["door"]
    thing = _locked_closure(actor, args)
    _require(Latch.PICKPROOF not in thing.latch, thing, "has a lock that cannot be picked")
    delay(actor, 1)
    if attempt(actor, "pick lock"):
        thing.set_latch(thing.latch & ~Latch.LOCKED)
        act("{actor} {pick} the lock of {thing}.", actor=actor, thing=thing.name)
    else:
        act("{actor} {probe} the lock of {thing}, but it holds.", actor=actor, thing=thing.name)


def _require(condition: bool, thing: Closure, otherwise: str) -> None:
    if not condition:
        raise Refusal(f"{capitalized(thing.name)} {otherwise}.")


def _require_closable(thing: Closure) -> None:
    _require(Latch.CLOSABLE in thing.latch, thing, "cannot be closed")
    _require(not thing.sealed, thing, "yields only to magic")


def _turn_key(actor: Character, thing: Closure, deed: str, otherwise: str) -> None:
    key = key_for(actor, thing.lock) if thing.lock >= 0 else None
    _require(key is not None or actor.is_god, thing, otherwise)
    template = "{actor} " + deed + " {thing} with {key}."
    act(template, actor=actor, thing=thing.name, key=key or "a word")


def _is_secret(thing: Closure) -> bool:
    return isinstance(thing, Door) and thing.concealed


def _uncover(thing: Closure) -> None:
    if isinstance(thing, Door):
        thing.reveal()


def _locked_closure(actor: Character, args: Args) -> Closure:
    thing = _closure(actor, args, lambda latch: Latch.LOCKED in latch)
    _uncover(thing)
    _require(not thing.sealed, thing, "yields only to magic")
    _require(Latch.LOCKED in thing.latch, thing, "is not locked")
    return thing


def _closure(actor: Character, args: Args, needs_it: Callable[[Latch], bool]) -> Closure:
    """What the words name: of several, the first that needs what is being done."""
    args.skip("the", "a", "an", "my")
    args.words = list(takewhile(lambda word: word.casefold() != "with", args.words))
    if not args:
        raise args.misuse
    words = [word.casefold() for word in args.words]
    doors = doors_of(actor.room)
    named: list[Closure] = [door for door in doors if _names_door(words, door, answers_in_full)]
    items = [*actor.belongings, *actor.room.items]
    containers = [item for item in items if item.type is ItemType.CONTAINER]
    lids = [Lid(item) for item in args.find(containers)]
    named = [*named, *lids] or [
        door for door in doors if not door.concealed and _names_door(words, door, answers_to)
    ]
    if not named:
        if args.find(items):
            raise Refusal("That has no lid and no lock.")
        raise Refusal("You see no such door or container here.")
    named.sort(key=lambda each: (not needs_it(each.latch), _is_secret(each)))
    if isinstance(thing := named[0], Lid):
        _require(may_open(actor, thing.item), thing, f"opens only to {thing.item.proto.owner}")
    return thing


def _names_door(words: list[str], door: Door, fits: Callable[[str, list[str]], bool]) -> bool:
    """A concealed door matches only its own keyword. An exit with no door never matches."""
    ways = [word for word in words if word == door.way[0] or fits(door.way, [word])]
    nouns = [word for word in words if word not in (*ways, "to", "the")]
    if door.concealed:
        return fits(door.noun, nouns)
    if not door.latch and door.noun == "door":
        return False
    return fits(f"{door.noun} door", nouns) or bool(ways and not nouns)
