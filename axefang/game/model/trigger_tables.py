"""The vocabulary of triggers: events, conditions and steps, a row each.

The TOML reader, the editors, `check` and the manual's reference are drawn from these rows.
`game/triggers` has a function for each condition and step.
"""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from axefang.game.model.terms import GOD_LEVEL, Class, Direction, Race, Sex

LONGEST_WAIT = 300  # seconds
MOST_TRIGGERS = 40  # on one room, mob or object
MOST_STEPS = 200  # written in one trigger
DEEPEST = 8  # branches or conditions inside each other
LONGEST_TEXT = 2000


class Kind(StrEnum):
    """What a value is. The kinds of key are named for the part of the world that holds them."""

    TEXT = "text"  # a message template, as `act` takes
    SPEECH = "speech"  # text in which only names are filled in
    LABEL = "label"
    NAME = "name"  # of a flag
    PHRASES = "phrases"
    NUMBER = "number"
    NUMBERS = "numbers"
    AMOUNT = "amount"  # 12, "2d6" or "20%"
    SWITCH = "true or false"
    TRUE = "true"
    CHOICE = "choice"
    CHOICES = "choices"  # one, or a list
    SPELL = "spell"
    SOCIAL = "social"
    WHO = "who"  # one of `Who`, or a mob's key
    ROOM = "rooms"
    MOB = "mobs"
    OBJECT = "objects"
    QUEST = "quests"
    THING = "mob or object"
    CONDITION = "condition"
    CONDITIONS = "conditions"
    STEPS = "steps"
    BRANCHES = "branches"  # lists of steps


class Who(StrEnum):
    ACTOR = auto()
    OWNER = auto()
    FOE = auto()
    PLAYERS = auto()
    ANYONE = auto()


class Owner(StrEnum):
    ROOM = auto()
    MOB = auto()
    OBJECT = auto()


class Value(Struct, frozen=True):
    kind: Kind
    help: str = ""
    default: Any = None  # of an option
    required: bool = False  # likewise
    choices: tuple[str, ...] = ()  # of a choice, or the words that may stand in for a key
    least: int = 0
    most: int = 0


class Event(Struct, frozen=True):
    help: str
    owners: tuple[Owner, ...] = tuple(Owner)
    options: dict[str, Value] = {}
    blockable: bool = False  # it comes before the deed, so `block` can stop that
    replaces: bool = False  # the deed is not done, unless `allow` says so
    all_fire: bool = False  # otherwise an owner's first trigger that fits is the only one
    has_actor: bool = True


class Row(Struct, frozen=True):
    """A condition or a step: the value after its name, and what else its table may hold."""

    help: str
    value: Value
    options: dict[str, Value] = {}


def _number(least: int, most: int, help: str = "", default: int | None = None) -> Value:
    return Value(Kind.NUMBER, help, default, least=least, most=most)


def _choice(*choices: str, help: str = "", default: str | None = None) -> Value:
    return Value(Kind.CHOICE, help, default, choices=tuple(map(str, choices)))


def _any_of(*choices: str, help: str = "") -> Value:
    return Value(Kind.CHOICES, help, choices=tuple(map(str, choices)))


def _who(help: str, default: Who | None) -> Value:
    return Value(Kind.WHO, help, default and default.value, choices=tuple(map(str, Who)))


_ROOM, _MOB, _OBJECT = Owner
_RICHEST = 2_000_000_000
_COUNTER = 1_000_000
_TRUE, _SWITCH, _TEXT, _NAME = map(Value, (Kind.TRUE, Kind.SWITCH, Kind.TEXT, Kind.NAME))
_WAY = _choice(*Direction)
_BY = {"by": _choice("players", "mobs", "anyone", help="Whose deeds count", default="players")}
_WHICH = {"object": Value(Kind.OBJECT, "Only this object")}
_FROM = {"from": _any_of(*Direction, help="Only from these directions")}
_IN = {"room": Value(Kind.ROOM, "In this room, not the owner's")}
_COUNT = {"count": _number(1, 20, "How many", 1)}
_OF = {"of": _choice("actor", "owner", "area", help="Whose flag it is", default="actor")}
_OWNER_DOES = {"who": _who("Who does it", Who.OWNER)}
_TO_ACTOR = {"who": _who("To whom", Who.ACTOR)}

# What every trigger may have, besides `on` and its event's options.
COMMON: dict[str, Value] = {
    "name": Value(Kind.LABEL, "What lists and traces call it"),
    "chance": _number(1, 100, "Per cent"),
    "if": Value(Kind.CONDITION, "What must hold"),
    "do": Value(Kind.STEPS, "The steps", required=True),
    "else": Value(Kind.STEPS, "The steps for when the `if` fails"),
}

EVENTS: dict[str, Event] = {
    "command": Event(
        "A player types one of its phrases",
        options={"words": Value(Kind.PHRASES, "A verb, then any nouns", required=True)},
        replaces=True,
    ),
    "speech": Event(
        "Someone says a phrase, or asks the mob about it",
        options={"words": Value(Kind.PHRASES, "Without these, any speech"), **_BY},
        blockable=True,
    ),
    "talk": Event("A player talks to the mob, on no topic", (_MOB,), replaces=True),
    "enter": Event("Someone is about to walk in", options=_FROM | _BY, blockable=True),
    "arrive": Event("Someone has come in", options=_FROM | _BY),
    "moved": Event("The mob has walked into a room", (_MOB,), has_actor=False),
    "leave": Event(
        "Someone is about to walk or flee out",
        options={"to": _any_of(*Direction, help="Only in these directions"), **_BY},
        blockable=True,
    ),
    "given": Event(
        "The mob is given a thing, or the container has one put in",
        (_MOB, _OBJECT),
        _WHICH | _BY,
        blockable=True,
    ),
    "paid": Event(
        "The mob is given gold, or the container has some put in",
        (_MOB, _OBJECT),
        {"least": _number(1, _RICHEST, "The smallest sum that counts", 1), **_BY},
        blockable=True,
    ),
    "get": Event("The object, or one here, is taken", options=_WHICH | _BY, blockable=True),
    "drop": Event("The object, or one here, is dropped", options=_WHICH | _BY, blockable=True),
    "give": Event("The object is given to someone", (_OBJECT,), _BY, blockable=True),
    "wear": Event("The object is worn, wielded or held", (_OBJECT,), _BY, blockable=True),
    "remove": Event("The object is taken off", (_OBJECT,), _BY, blockable=True),
    "use": Event("A player types `use` and the object's name", (_OBJECT,), replaces=True),
    "consume": Event("The object is eaten, drunk or recited", (_OBJECT,), _BY, blockable=True),
    "fight": Event("The mob, the object's wearer or a player in the room starts to fight"),
    "round": Event(
        "A round of such a fight is over",
        options={"every": _number(1, 100, "Only one round in so many", 1)},
    ),
    "blow": Event("The mob or the object's wearer wounds someone", (_MOB, _OBJECT)),
    "health": Event(
        "The health of the mob or the object's wearer falls below a share, once a fight",
        (_MOB, _OBJECT),
        {"below": Value(Kind.NUMBER, "Per cent", required=True, least=1, most=100)},
        all_fire=True,
    ),
    "death": Event(
        "The mob, or one in the room, is killed. The actor is the killer",
        (_ROOM, _MOB),
        {"mob": Value(Kind.MOB, "Only this mob")},
    ),
    "load": Event("It comes into the world", (_MOB, _OBJECT), all_fire=True, has_actor=False),
    "reset": Event("The area is reset", (_ROOM, _MOB), all_fire=True, has_actor=False),
    "hour": Event(
        "A game hour begins, with a player there",
        options={"at": Value(Kind.NUMBERS, "Only these hours", least=0, most=23)},
    ),
    "random": Event("Now and then, with a player there: `chance`, or 10%, at each tick"),
}

CONDITIONS: dict[str, Row] = {
    "all": Row("Each of these holds", Value(Kind.CONDITIONS)),
    "any": Row("One of these holds", Value(Kind.CONDITIONS)),
    "not": Row("This does not hold", Value(Kind.CONDITION)),
    "chance": Row("So many times in a hundred", _number(1, 100)),
    "player": Row("The actor is a player", _SWITCH),
    "present": Row("The actor is still here, which matters after a wait", _SWITCH),
    "mob": Row("The actor is this mob", Value(Kind.MOB)),
    "level": Row("The actor is of this level or more", _number(1, GOD_LEVEL)),
    "class": Row("The actor's class", _any_of(*Class)),
    "race": Row("The actor's race", _any_of(*Race)),
    "sex": Row("The actor's sex", _any_of(*Sex)),
    "alignment": Row("The actor's alignment", _any_of("good", "neutral", "evil")),
    "virtue": Row("The actor's alignment is this or more", _number(-1000, 1000)),
    "foe_virtue": Row("The actor's foe has this alignment or more", _number(-1000, 1000)),
    "worse": Row("The actor's alignment is below that of the actor's foe", _SWITCH),
    "ability": Row(
        "The actor has this ability at `least` or more",
        Value(Kind.CHOICE, choices=("str", "int", "wis", "dex", "con")),
        {"least": Value(Kind.NUMBER, "The score", least=1, most=100, required=True)},
    ),
    "gold": Row("The actor has this much gold or more", _number(1, _RICHEST)),
    "carries": Row("The actor has this object, in a bag or not", Value(Kind.OBJECT), _COUNT),
    "wears": Row("The actor wears, wields or holds this object", Value(Kind.OBJECT)),
    "has": Row("The mob has this object", Value(Kind.OBJECT)),
    "fighting": Row("The actor is fighting", _SWITCH),
    "hurt": Row("The actor's health is below this per cent", _number(1, 100)),
    "busy": Row("The owner, or its wearer, is fighting", _SWITCH),
    "health": Row("The owner, or its wearer, is below this per cent", _number(1, 100)),
    "phase": Row("The mob is in this phase", _number(1, 9)),
    "modern": Row("The modern rules are in force", _SWITCH),
    "here": Row("This mob or object is in the room", Value(Kind.THING), _COUNT | _IN),
    "players": Row("So many players or more are in the room", _number(1, 100), _IN),
    "at": Row("The owner is in this room", Value(Kind.ROOM)),
    "closed": Row("The door in this direction is closed", _WAY, _IN),
    "exit": Row("There is an exit in this direction", _WAY),
    "night": Row("It is night", _SWITCH),
    "hour": Row("It is one of these game hours", Value(Kind.NUMBERS, least=0, most=23)),
    "bare": Row("What was typed or said is one word", _SWITCH),
    "words": Row("What was typed or said has one of these phrases", Value(Kind.PHRASES)),
    "object": Row("The event's object is this one", Value(Kind.OBJECT)),
    "direction": Row("The event's direction", _any_of(*Direction)),
    "quest": Row(
        "How the actor stands with this quest",
        Value(Kind.QUEST),
        {"state": _choice("new", "open", "finished", "done", help="Which", default="open")},
    ),
    "flag": Row(
        "This flag or counter is set",
        _NAME,
        {
            "least": _number(-_COUNTER, _COUNTER, "To this or more"),
            "is": _number(-_COUNTER, _COUNTER, "To exactly this"),
            **_OF,
        },
    ),
}

STEPS: dict[str, Row] = {
    "say": Row("Speak", Value(Kind.SPEECH), _OWNER_DOES),
    "emote": Row("Show this after someone's name", _TEXT, _OWNER_DOES),
    "social": Row(
        "Make a gesture", Value(Kind.SOCIAL), _OWNER_DOES | {"at": _who("At whom", None)}
    ),
    "echo": Row("Show this to all in the room", _TEXT, _IN),
    "tell": Row("Show this to the actor", _TEXT),
    "others": Row("Show this to all in the room but the actor", _TEXT, _IN),
    "nearby": Row("Show this in the rooms that the exits lead to", _TEXT),
    "announce": Row("Show this to all in the area", _TEXT),
    "wait": Row("Wait so many seconds, and on to the next round", _number(1, LONGEST_WAIT)),
    "if": Row(
        "Branch",
        Value(Kind.CONDITION),
        {
            "then": Value(Kind.STEPS, "The steps if it holds", required=True),
            "else": Value(Kind.STEPS, "The steps if not"),
        },
    ),
    "random": Row("Take one of these lists of steps", Value(Kind.BRANCHES)),
    "stop": Row("End the trigger", _TRUE),
    "block": Row("Stop the deed that fired the trigger", _TRUE),
    "allow": Row("Let the command that fired the trigger run too", _TRUE),
    "open": Row("Unlock and open a door", _WAY, _IN),
    "close": Row("Close a door", _WAY, _IN),
    "lock": Row("Close and lock a door", _WAY, _IN),
    "unlock": Row("Unlock a door", _WAY, _IN),
    "reveal": Row("Show a hidden exit", _WAY, _IN),
    "link": Row(
        "Make an exit, or lead it elsewhere",
        _WAY,
        {"to": Value(Kind.ROOM, "Where it leads", required=True), **_IN},
    ),
    "unlink": Row("Take an exit away", _WAY, _IN),
    "exit": Row(
        "Change an exit's door or description, on this side only",
        _WAY,
        {
            "door": _choice("none", "open", "closed", "locked", "pickproof", help="Its door"),
            "word": Value(Kind.NAME, "What the door is called"),
            "key": Value(Kind.OBJECT, "The key that fits"),
            "description": Value(Kind.LABEL, "What looking that way shows"),
            **_IN,
        },
    ),
    "load": Row("Make a mob, or an object on the floor", Value(Kind.THING), _COUNT | _IN),
    "give": Row("Make an object, and hand it over", Value(Kind.OBJECT), _COUNT | _TO_ACTOR),
    "hand": Row(
        "Part with an object that the mob carries, if it has one",
        Value(Kind.OBJECT),
        {"to": _choice("actor", "floor", help="Where it goes", default="actor")},
    ),
    "take": Row(
        "Take an object from the actor for good, or else end the trigger",
        Value(Kind.OBJECT),
        _COUNT,
    ),
    "return": Row(
        "Hand back what the owner was given, or drop it",
        Value(Kind.CHOICE, choices=("actor", "floor")),
    ),
    "purge": Row(
        "Remove the owner, what it was given, or these mobs or objects from the room",
        Value(Kind.THING, choices=("owner", "given")),
        _IN,
    ),
    "move": Row("Put someone in this room", Value(Kind.ROOM), {"who": _who("Whom", Who.ACTOR)}),
    "walk": Row("Make someone walk", _WAY, _OWNER_DOES),
    "follow": Row("The mob walks after the actor within the area, or stops", _SWITCH),
    "force": Row(
        "Have the actor look, read, consider or tell the time, or set off a `command` trigger of"
        " this area by a new verb",
        Value(Kind.LABEL),
    ),
    "flee": Row("Make someone try to flee, if fighting", _who("", None)),
    "posture": Row(
        "Make someone stand, sit, rest or sleep",
        _choice("standing", "sitting", "resting", "sleeping"),
        _OWNER_DOES,
    ),
    "damage": Row("Hurt someone. A player keeps one hit point", Value(Kind.AMOUNT), _TO_ACTOR),
    "heal": Row("Restore hit points", Value(Kind.AMOUNT), _TO_ACTOR),
    "cast": Row(
        "The mob, or else the actor, casts this spell",
        Value(Kind.SPELL),
        {"at": _who("At whom, if not the usual target", None)},
    ),
    "attack": Row("Start a fight with", _who("", None), _OWNER_DOES),
    "phase": Row("Put the mob in this phase, which picks its special moves", _number(1, 9)),
    "grow": Row(
        "Make the mob larger by this per cent, until it is measured, or smaller",
        _number(-100, 100),
        _OWNER_DOES,
    ),
    "gold": Row("Pay the actor", _number(1, _RICHEST)),
    "charge": Row("Take gold from the actor, or else end the trigger", _number(1, _RICHEST)),
    "steal": Row("The mob takes this per cent of the actor's gold", _number(1, 20)),
    "exp": Row("Give the actor experience", _number(1, _RICHEST)),
    "quest": Row("Start this quest, if the actor may take it", Value(Kind.QUEST)),
    "progress": Row(
        "Count one toward a goal of this quest",
        Value(Kind.QUEST),
        {"goal": _number(1, 100, "Which, from 1", 1)},
    ),
    "set": Row("Set a flag", _NAME, {"to": _number(-_COUNTER, _COUNTER, "To this", 1), **_OF}),
    "add": Row("Count", _NAME, {"by": _number(-_COUNTER, _COUNTER, "By this", 1), **_OF}),
    "clear": Row("Clear a flag or counter", _NAME, _OF),
}

# The names that text may hold in braces. Any other word there is a verb.
PLACEHOLDERS = ("actor", "owner", "foe", "object", "words")
_IN_BRACES = " ".join(f"{{{name}}}" for name in PLACEHOLDERS)
