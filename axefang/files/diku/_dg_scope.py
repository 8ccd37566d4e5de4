"""What is known at one point of a script, and what its `%variables%` stand for there.

What only the running game knows, such as `actor.level`, stays in the text as a symbol.
"""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from axefang.files.diku._context import Context
from axefang.files.diku._dg_program import Untranslatable
from axefang.files.diku._records import Kind, Mob, Record, Room, kind_of
from axefang.game.model.trigger_tables import EVENTS, LONGEST_TEXT

SYMBOL = re.compile("\1([^\1\2]*)\2")
NUMBER = re.compile(r"-?[0-9]{1,10}")
ANY_OTHER = "?"  # a typed word that the script does not name

BEARERS = ("self.worn_by", "self.carried_by")
_CHARISMA = "12"  # which we lack, so everyone's is middling
_FIELD = re.compile(r"([^.()]+)(?:\(([^)]*)\))?")
COMMANDS = re.compile(
    "echo|send|echoaround|zoneecho|asound|load|purge|teleport|force|door|damage|at|kill|junk|goto"
)
_SAME = {
    "actor.id": "actor",
    "actor.alias": "actor.name",
    "self.alias": "self.name",
    "self.id": "self",
    "object.id": "object",
    "self.worn_by.id": "self.worn_by",
    "self.room.id": "self.room",
    "actor.room": "self.room",
    "self.fighting.id": "self.fighting",
}


def symbol(path: str) -> str:
    return f"\1{path}\2"


def path_of(value: str) -> str:
    """Empty unless the value is just one symbol."""
    return found[1] if (found := SYMBOL.fullmatch(value.strip())) else ""


def number_in(value: str) -> int:
    if not NUMBER.fullmatch(value.strip()):
        raise Untranslatable("it works out a number as it runs")
    return int(value)


def flag_named(name: str) -> str:
    return re.sub("[^a-z0-9_-]", "_", name.lower()).lstrip("_-")


def stored_number(value: str) -> int:
    """A flag holds only numbers, so a word gets one of its own."""
    return (
        int(value) if NUMBER.fullmatch(value) else zlib.crc32(value.lower().encode()) % 999_999 + 1
    )


class Undrawn(Exception):
    """The line needs a random number, and is to be run again with each."""

    def __init__(self, sides: int) -> None:
        self.sides = sides


@dataclass
class Setting:
    """What holds for all of one translation."""

    owner: Record
    context: Context
    event: str
    body: str
    shared: set[str]  # the variables that the owner's scripts keep between runs
    vnum: int | None = None  # the script's
    compared: dict[str, dict[str, None]] = field(default_factory=dict)  # words, by `cmd` or `arg`
    passed: dict[int, bool] = field(default_factory=dict)  # whether each test can hold

    def key(self, kind: Kind, vnum: str) -> str:
        if key := self.context.key(kind, number_in(vnum)):
            return key
        raise Untranslatable(f"it names a missing {kind}")

    @property
    def own_key(self) -> str:
        return self.key(kind_of(self.owner), str(self.owner.vnum))

    def is_set_remotely(self, name: str) -> bool:
        """Whether a script nearby may leave this variable on the owner."""
        pattern = re.compile(rf"remote +{re.escape(name)} +(?!%actor)", re.IGNORECASE)
        scripts = map(self.context.script, self.neighbours)
        return any(each and pattern.search(each.body) for each in scripts)

    @property
    def neighbours(self) -> range:
        """The hundred vnums that the owner's is among, which are usually its zone's."""
        return range(first := self.owner.vnum // 100 * 100, first + 100)

    def answers(self, kind: Kind, vnum: int, word: str) -> bool:
        record = self.context.record(kind, vnum)
        return bool(record and word.lower() in record.keywords.lower().split())

    def named(self, kind: Kind, word: str) -> str | None:
        """The key of the one record nearby with this keyword. A mob's own means itself."""
        if kind is kind_of(self.owner) and self.answers(kind, self.owner.vnum, word):
            return self.own_key
        cited = dict.fromkeys(map(int, re.findall(r"\b[0-9]{2,10}\b", self.body)))
        vnums = [n for n in self.neighbours if self.answers(kind, n, word)]
        if len(vnums) != 1:  # the script's own numbers may settle it
            vnums = [n for n in cited if self.answers(kind, n, word)]
        return self.key(kind, str(vnums[0])) if len(vnums) == 1 else None

    @property
    def heeds_mobs(self) -> bool:
        return bool(re.search(r"%actor\.vnum% *[=!]= *[%0-9]", self.body))

    def own_room(self, key: str) -> str:
        if key.partition(":")[0] != self.own_key.partition(":")[0]:
            raise Untranslatable("it changes another area")
        return key


@dataclass
class Scope:
    setting: Setting = field(repr=False)
    variables: dict[str, str]
    draws: tuple[int, ...] = ()  # for the line that is being run
    returned: bool = True
    has_waited: bool = False
    actor_room: str = ""  # where the script has put the actor
    held: tuple[int, ...] = ()  # objects that its mob has loaded, and may yet hand on
    handed: tuple[str, ...] = ()  # the words by which it has
    keeper: str = "self"  # who its `global` variables are kept for
    has_gift: bool = True

    def copy(self, draws: tuple[int, ...] = ()) -> "Scope":
        return replace(self, variables=dict(self.variables), draws=draws)

    def expanded(self, text: str) -> str:
        """`%%` is a per cent sign, and a field's argument may hold a variable of its own."""
        pattern = r"%((?:[^%()]|\((?:[^()%]|%[^%]*%)*\))*)%"
        return _short(
            re.sub(pattern, lambda it: self._value(it[1]) if it[1] else "%", _short(text))
        )

    def _value(self, reference: str) -> str:
        (name, _), *fields = _FIELD.findall(self.expanded(reference)) or [("", "")]
        name = name.lower()
        if name in ("findmob", "findobj") and fields and "%" not in reference:
            return symbol(f"{name}({fields[0][0]},{fields[0][1]})")
        is_random = name == "random" and fields
        value = self._random(fields.pop(0)[0].lower()) if is_random else self._variable(name)
        for each, argument in fields:
            value = self._field(value, each.lower(), argument.strip())
        return value

    def _variable(self, name: str) -> str:
        if name in self.variables:
            return self.variables[name]
        if name in self.setting.shared:
            return symbol(f"{self.keeper}.flag({flag_named(name)})")
        if COMMANDS.fullmatch(name):
            return f"m{name}"
        if name in ("people", "actor") or self.setting.is_set_remotely(name):
            raise Untranslatable("it reads a variable that it does not set")
        return ""

    def _random(self, sides: str) -> str:
        if sides == "char" and self.setting.event == "random":
            return symbol("actor")  # that event's actor is a player there, by chance
        if not NUMBER.fullmatch(sides):
            raise Untranslatable("it picks a person or a way at random")
        if int(sides) < 1:
            return "0"
        if not self.draws:
            raise Undrawn(int(sides))
        draw, self.draws = self.draws[0], self.draws[1:]
        return str(draw)

    def _field(self, value: str, name: str, argument: str) -> str:
        if not (path := path_of(value)):
            return _of_text(value, name, argument)
        if name == "gold" and (
            share := re.fullmatch(r"(-?)\x01actor.gold\*(\d+)/100\x02", argument)
        ):
            return symbol(f"{path}.share({share[1]}{share[2]})")
        if "\1" in argument:
            raise Untranslatable("it works out a number as it runs")
        if path.startswith("cmd=") and name == "mudcommand":
            return value
        if path in BEARERS and name == "is_pc" and self.setting.event in ("hour", "random"):
            return value  # on the floor, its actor is a bystander
        if path in BEARERS:
            path = "actor"
        whole = f"{path}.{name}" + (f"({argument})" if argument else "")
        return self._known(whole) or symbol(_SAME.get(whole, whole))

    def _known(self, path: str) -> str:
        owner, event = self.setting.owner, self.setting.event
        if path == "self.vnum" or (path == "self.room.vnum" and isinstance(owner, Room)):
            return str(owner.vnum)
        if found := re.fullmatch(r"self\.vnum\((\d+)\)", path):
            return str(int(found[1] == str(owner.vnum)))
        if path == "self.level" and isinstance(owner, Mob):
            return str(owner.level)
        if path == "self.name" and isinstance(owner, Room):
            return owner.name
        is_for_players = "by" in EVENTS[event].options and not self.setting.heeds_mobs
        if path == "actor.is_pc" and (is_for_players or event in ("command", "random")):
            return "1"
        if path in ("actor.is_killer", "actor.is_thief"):
            return "0"  # nobody is so marked here
        if path == "actor.cha":
            return _CHARISMA
        if path == "actor.room" and self.actor_room:
            raise Untranslatable("it tests what a trigger cannot")
        if path == "self.fighting" and event == "round":
            return symbol("actor")
        return "1" if path == "actor.canbeseen" else ""


def _short(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Untranslatable("it is too long")
    return text


_OF_TEXT: dict[str, Callable[[str, str], object]] = {
    "car": lambda text, _: text.partition(" ")[0],
    "cdr": lambda text, _: text.partition(" ")[2].strip(),
    "strlen": lambda text, _: len(text),
    "trim": lambda text, _: text.strip(),
    "contains": lambda text, part: int(part.lower() in text.lower()),
}


def _of_text(text: str, name: str, argument: str) -> str:
    if name not in _OF_TEXT or "\1" in text + argument:
        raise Untranslatable("it takes text apart")
    return str(_OF_TEXT[name](text, argument))
