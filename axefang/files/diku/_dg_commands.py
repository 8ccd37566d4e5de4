"""One command of a DG script as a trigger's steps."""

import re
from dataclasses import dataclass, replace

from axefang.files.diku._dg_conditions import holds
from axefang.files.diku._dg_doors import direction_named, door_change, doors_named, letters_of
from axefang.files.diku._dg_program import Untranslatable, unusable
from axefang.files.diku._dg_scope import (
    BEARERS,
    COMMANDS,
    NUMBER,
    SYMBOL,
    Scope,
    number_in,
    path_of,
)
from axefang.files.diku._names import SPELL_SYNONYMS, is_circle
from axefang.files.diku._records import Kind, Mob, Obj
from axefang.files.socials import load_socials
from axefang.game.magic.book import CASTABLE
from axefang.game.model.level_stats import mob_figures
from axefang.game.model.triggers import Table
from axefang.game.parsing.interpreter import SOCIALS, command_for
from axefang.game.triggers.forcing import HARMLESS
from axefang.game.triggers.steps.rewards import most_exp, most_gold

Steps = list[Table]

_PRONOUNS = {"heshe": "he", "himher": "him", "hisher": "his"}
_POSTURES = {
    "stand": "standing",
    "wake": "standing",
    "sit": "sitting",
    "rest": "resting",
    "sleep": "sleeping",
}
_PEOPLE = {
    "actor": "actor",
    "self": "owner",
    "self.worn_by": "actor",
    "self.carried_by": "actor",
    "self.fighting": "foe",
}
_SHORT = {"em": "emote", "gos": "gossip", "c": "cast", "l": "look", "fol": "follow"}
_DEADLY = 99_999
_SHOUTS = ("shout", "yell", "holler", "gossip", "chat")
# Socials that we lack, and that read well as plain verbs.
_GESTURES = (
    "bark|snarl|grimace|snicker|grunt|moan|purr|roar|sob|shudder|drool|burp|spit|whine|bounce|fume"
    "|twitch|hiss|sneer|scoff|squeal|wiggle|whimper|chortle|snort|gulp|sweat|swoon|think|look"
    "|strut|gaze|mumble|snigger|curse|puke|snap|leer|blink|gloat|smoulder|swear|lick|ogle"
)
# DG's other commands. To a room or an object, any word but these and `COMMANDS` does nothing.
_OTHERS = re.compile(
    r"%?[mow]?(timer|transform|setval|move|log|recho|attach|detach|context|extract|makeuid|dg_\w+)%?"
)
_AFFECTS = {"poison": "poison", "blind": "blind", "sanct": "sanctuary", "curse": "curse"}
TIMER = "timer"  # a flag: the hours that an object has left, less those that it starts with


def split(text: str) -> tuple[str, str]:
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return word, rest.strip()


def kept(scope: Scope) -> Steps:
    """What the mob has loaded and not handed on. A dead one has no hands."""
    keys = [scope.setting.key(Kind.OBJECT, str(vnum)) for vnum in scope.held]
    is_dead = scope.setting.event == "death"
    return [{"load": key} if is_dead else {"give": key, "who": "owner"} for key in keys]


@dataclass
class Commands:
    scope: Scope
    room: str = ""  # under `at`

    def __post_init__(self) -> None:
        self.setting = self.scope.setting
        self.owner = self.setting.owner

    def steps(self, word: str, rest: str) -> Steps:
        """`rest` has had its variables replaced."""
        word = word.lower()
        if not word or word[0] in "\1@":  # such as a misspelt command, which leaves its argument
            return []
        if word == "mfollow":
            word = "follow"
        if word[:1] in "%mow" and COMMANDS.fullmatch(word[1:].removesuffix("%")):
            word = word[1:].removesuffix("%")
        elif word == "otimer" and isinstance(self.owner, Obj):
            return [{"set": TIMER, "to": number_in(rest) - self.owner.timer, "of": "owner"}]
        elif word not in ("dg_cast", "dg_affect", "nop") and not _OTHERS.fullmatch(word):
            can_act = isinstance(self.owner, Mob) or not is_circle(self.setting.context.dialect)
            return self._deed(word, rest, "owner") if can_act else []
        for translate in (self._message, self._change_of_things, self._order):
            if (steps := translate(word, rest)) is not None:
                return self._if_borne(split(rest)[0], steps)
        raise unusable(word)

    def _if_borne(self, whom: str, steps: Steps) -> Steps:
        """What is done to an object's bearer must not befall a bystander."""
        if steps and path_of(whom) in BEARERS and self.setting.event in ("hour", "random"):
            return [{"if": holds(self.scope, whom), "then": steps}]
        return steps

    def _message(self, word: str, rest: str) -> Steps | None:
        first, more = split(rest)
        match word, self._who(first) if word in ("send", "echoaround") else "":
            case "echo", _:
                return self._shown("echo", rest, self.room)
            case "send", "actor":
                return self._shown("tell", more)
            case "send", "owner":
                return []
            case "echoaround", "actor":
                return self._shown("others", more, self.scope.actor_room)
            case "echoaround", "owner":
                return self._shown("echo", more, self.room)
            case "zoneecho", _ if path_of(first) or self.setting.own_room(self._room(first)):
                return self._shown("announce", more)
            case "asound", _ if not self.room:
                return self._shown("nearby", rest)
        return None

    def _change_of_things(self, word: str, rest: str) -> Steps | None:
        first, more = split(rest)
        match word:
            case "load":
                return self._load(first.lower(), *split(more))
            case "purge":
                return self._purge(rest)
            case "door":
                way, change = split(more)
                return door_change(self.setting, first, way, *split(change))
            case "damage":
                return self._damage(self._who(first), more)
            case "nop":
                return self._change(path_of(rest))
            case "detach" if first == str(self.setting.vnum) and path_of(more) == "self":
                return [{"set": f"detached-{first}", "of": "owner"}]
            case "context" if path_of(first) in ("actor", "self"):
                self.scope.keeper = path_of(first)
                return []
        return None

    def _order(self, word: str, rest: str) -> Steps | None:
        """None of these works under `at`."""
        first, more = split(rest)
        second, last = split(more)
        match "" if self.room else word:
            case "at" if path_of(first).removesuffix(".name") == "actor":
                return replace(self, room=self.scope.actor_room).steps(second, last)
            case "at":
                there = "" if path_of(first) == "self.room.vnum" else self._room(first)
                return replace(self, room=there).steps(second, last)
            case "teleport":
                return self._move(self._who(first), second)
            case "goto":
                return self._move("owner", first)
            case "force":
                return self._deed(second.lower(), last, self._who(first))
            case "dg_cast":
                return self._cast(rest)
            case "dg_affect" if second.lower() in _AFFECTS and split(last)[0].lower() == "on":
                return [{"cast": _AFFECTS[second.lower()], "at": self._who(first)}]
            case "kill" | "junk":
                return self._deed(word, rest, "owner")
        return None

    def _text(self, text: str) -> str:
        text = text.replace("\1", "\ue000").replace("\2", "\ue001")  # past the cleaning
        text = self.setting.context.text(text).replace("{", "{{").replace("}", "}}")
        text = text.replace("\ue000", "\1").replace("\ue001", "\2")
        return SYMBOL.sub(lambda found: self._placeholder(found[1]), text)

    def _placeholder(self, path: str) -> str:
        whom, _, name = path.rpartition(".")
        if path in ("object.shortdesc", "object.name", "speech"):
            return "{words}" if path == "speech" else "{object}"
        if re.fullmatch(r"(cmd|arg)=[\w ]*", path):
            return path[4:]
        if name in ("name", "shortdesc", *_PRONOUNS) and (who := self._person(whom)):
            form = _PRONOUNS.get(name, "" if who == "owner" else "name")
            return f"{{{who}:{form}}}" if form else f"{{{who}}}"
        raise Untranslatable("it shows a value that a trigger cannot")

    def _shown(self, name: str, text: str, room: str = "") -> Steps:
        text = self._text(text)
        return [{name: text} | ({"room": room} if room else {})] if text else []

    def _person(self, path: str) -> str | None:
        if path == "actor.fighting" and not isinstance(self.owner, Mob):
            return "foe"
        return _PEOPLE.get(path)

    def _who(self, word: str) -> str:
        who = self._person(path_of(word).removesuffix(".name"))
        who = who or {"all": "players", "self": "owner", "me": "owner"}.get(word.lower())
        if who := who or self.setting.named(Kind.MOB, word):
            return "owner" if who == self.setting.own_key else who
        raise Untranslatable("it names someone whom a trigger cannot find")

    def _room(self, vnum: str) -> str:
        return self.setting.key(Kind.ROOM, vnum)

    def _here(self) -> Table:
        return {"room": self.setting.own_room(self.room)} if self.room else {}

    def _move(self, who: str, vnum: str) -> Steps:
        room = self.setting.context.record(Kind.ROOM, number_in(vnum))
        if room and "death" in room.flags:
            raise Untranslatable("it sends someone to a room that kills")
        if who == "owner" and not isinstance(self.owner, Mob):
            raise Untranslatable("it moves an object")
        if who == "owner" and self.setting.event == "death":
            raise Untranslatable("it takes a corpse away")
        if who in ("actor", "players") and room is self.owner and self.setting.event == "enter":
            raise Untranslatable("it would set itself off")
        if who in ("actor", "players"):
            self.scope.actor_room = self._room(vnum)
        return [{"move": self._room(vnum), "who": who}]

    def _load(self, kind: str, vnum: str, target: str) -> Steps:
        if "mob".startswith(kind) and not target:
            return [{"load": self.setting.key(Kind.MOB, vnum)} | self._here()]
        if not "object".startswith(kind):
            raise unusable("load")
        key = self.setting.key(Kind.OBJECT, vnum)
        if target:
            whom, place = split(target)
            who = self._who(whom)
            if who == "owner" and not isinstance(self.owner, Mob):
                raise unusable("load")
            if who == "actor" and place and not "inventory".startswith(place.lower()):
                raise Untranslatable("it dresses a player")
            if who != "owner" or self.setting.event != "death":
                return [{"give": key, "who": who}]
        obj = self.setting.context.record(Kind.OBJECT, int(vnum))
        if isinstance(self.owner, Mob) and isinstance(obj, Obj) and "take" in obj.wear:
            self.scope.held += (obj.vnum,)
            return []
        return [{"load": key} | self._here()]

    def _purge(self, word: str) -> Steps:
        path = path_of(word)
        if path == "self" or word.lower() == "self":
            self.scope.held = self.scope.held if self.setting.event == "death" else ()
            return [{"purge": "owner"}]
        if self._is_gift(word):
            self.scope.has_gift = False
            return [{"purge": "given"}]
        if found := re.fullmatch(r"actor\.inventory\((\d+)\)", path):
            key = self.setting.key(Kind.OBJECT, found[1])
            return [{"if": {"carries": key}, "then": [{"take": key}]}]
        if self._handed(word):
            return []
        if named := self.setting.named(Kind.MOB, word) or self.setting.named(Kind.OBJECT, word):
            return [{"purge": named} | self._here()]
        raise Untranslatable("it purges what a trigger cannot find")

    def _is_gift(self, word: str) -> bool:
        if self.setting.event != "given":
            return False
        vnums = re.findall(r"%object\.vnum% *[=!]= *(\d{1,10})", self.setting.body)
        is_named = any(self.setting.answers(Kind.OBJECT, int(each), word) for each in vnums)
        return is_named or path_of(word) in ("object", "object.name", "object.name.car")

    def _handed(self, word: str) -> list[str]:
        """Takes from what the mob has loaded."""
        held = list(self.scope.held)
        vnums = [
            each for each in held if word == "all" or self.setting.answers(Kind.OBJECT, each, word)
        ]
        vnums = vnums if word == "all" else vnums[-1:]
        for each in vnums:
            held.remove(each)
        self.scope.held = tuple(held)
        self.scope.handed += (word,) if vnums else ()
        return [self.setting.key(Kind.OBJECT, str(each)) for each in vnums]

    @property
    def _level(self) -> int:
        return self.setting.context.level(self.owner.level) if isinstance(self.owner, Mob) else 5

    def _damage(self, who: str, amount: str) -> Steps:
        if who == "owner" and not isinstance(self.owner, Mob):
            raise unusable("damage")
        if who == "actor" and re.fullmatch(r"\x01actor\.hitp([-+][0-2])?\x02( .*)?", amount):
            return [{"damage": "100%"}]
        if who == "actor" and amount == "-\1actor.maxhitp\2":
            return [{"heal": "100%"}]
        if who == "actor" and (
            found := re.fullmatch(r"actor\.(?:max)?hitp/(\d\d?)", path_of(amount))
        ):
            return [{"damage": f"{100 // max(1, int(found[1]))}%"}]
        points = number_in(amount)
        mob = self.owner if who == "owner" else None
        if ":m" in who:
            mob = self.setting.context.record(Kind.MOB, int(who.rpartition(":m")[2]))
        if isinstance(mob, Mob) and points > mob.hp > 0:
            return [{"damage": _DEADLY, "who": who}]
        most = mob_figures(self._level)["hp"]
        name = "damage" if points > 0 else "heal"
        return [{name: min(abs(points), most), "who": who}] if points else []

    def _change(self, path: str) -> Steps:
        if (found := re.fullmatch(r"actor\.pos\((\w+)\)", path.lower())) is not None:
            return [{"posture": found[1], "who": "actor"}]
        if found := re.fullmatch(r"actor\.share\(-(\d+)\)", path):
            return [{"steal": int(found[1])}]
        if path.startswith("self.share("):
            return []  # `steal` has given it to the mob
        if found := re.fullmatch(r"actor\.(gold|exp)\((-?\d{1,9})\)", path):
            name, amount = found[1], int(found[2])
            if amount > 0:
                return [
                    {name: min(amount, (most_gold if name == "gold" else most_exp)(self._level))}
                ]
            if name == "gold" and amount:
                return [{"charge": -amount}]
        raise Untranslatable("it changes someone's stats")

    def _cast(self, rest: str) -> Steps:
        found = re.fullmatch(r"'([^']+)'\s*(.*)|(\S+)\s*(.*)", rest)
        name, target = (found[1] or found[3], found[2] or found[4]) if found else ("", "")
        name = name.lower().replace("color", "colour")
        if (spell := SPELL_SYNONYMS.get(name, name)) not in CASTABLE:
            raise Untranslatable("it casts a spell that we lack")
        return [{"cast": spell} | ({"at": self._who(target)} if target else {})]

    def _deed(self, word: str, rest: str, who: str) -> Steps:
        """A command that a player could type."""
        is_voice = word in ("say", "emote")
        if self.room or (who == "owner" and not isinstance(self.owner, Mob) and not is_voice):
            raise Untranslatable("it has a command that only a mob there could use")
        word = _SHORT.get(word, word)
        doer = {} if who == "owner" else {"who": who}
        if word[:1] in ("'", ",", ":"):
            word, rest = "say" if word[0] == "'" else "emote", f"{word[1:]} {rest}"
        if word in ("say", "emote"):
            return [step | doer for step in self._shown(word, rest)]
        if word == "look" and not rest and (who == "owner" or self.scope.actor_room):
            return []  # a `move` shows the room
        if who == "actor" and "\1" not in rest and self._may_force(word):
            return [{"force": self.setting.context.text(f"{word} {rest}")}]
        if word == "flee":
            return [{"flee": who}]
        if word in _POSTURES and not rest:
            return [{"posture": _POSTURES[word]} | doer]
        if (way := direction_named(word)) and not rest:
            return [{"walk": way.value} | doer]
        if gesture := self._gesture(word, rest):
            return [gesture | doer]
        if word in ("kill", "hit", "murder") and who not in ("actor", "players"):
            return [{"attack": self._who(rest)} | doer]
        if who == "owner" and (steps := self._own_deed(word, rest)) is not None:
            return steps
        raise unusable(word)

    def _gesture(self, word: str, rest: str) -> Table | None:
        load_socials()
        if word in SOCIALS:
            return {"social": word} | ({"at": self._who(split(rest)[0])} if rest else {})
        if re.fullmatch(_GESTURES, word) and (not rest or self._who(rest) == "actor"):
            verb = word + ("es" if word.endswith(("ch", "ss")) else "s")
            return {"emote": f"{verb} at {{actor}}." if rest else f"{verb}."}
        return None

    def _may_force(self, word: str) -> bool:
        """A made-up word is how one script calls another."""
        if entry := command_for(word):
            return entry.name in HARMLESS
        scripts = filter(None, map(self.setting.context.script, self.setting.neighbours))
        return any("c" in letters_of(it.event) and it.argument.strip() == word for it in scripts)

    def _own_deed(self, word: str, rest: str) -> Steps | None:
        first, more = split(rest)
        if word in _SHOUTS:
            return [{"announce": f"{{owner}} shouts, '{self._text(rest)}'"}]
        if word in ("tell", "whisper") and self._who(first) == "actor":
            verb = "tells" if word == "tell" else "whispers to"
            return [{"tell": f"{{owner}} {verb} you, '{self._text(more)}'"}]
        if word == "follow" and self._who(first) in ("actor", "owner"):
            return [{"follow": self._who(first) == "actor"}]
        if word == "cast":
            return self._cast(rest)
        if word in ("open", "close", "lock", "unlock"):
            way = direction_named(more or first)
            return [{word: way.value}] if way else doors_named(self.setting, word, first.lower())
        return self._handling(word, first, more)

    def _handling(self, word: str, first: str, more: str) -> Steps | None:
        """What a mob does with its things."""
        if word == "wear" and first == "all" and self.scope.handed and not self.scope.held:
            return []  # it has put on what it was given
        if word == "drop" and first in self.scope.handed and not self.scope.held:
            return []  # it is there for a `give` that fails, and ours does not
        if word == "give" and NUMBER.fullmatch(first):
            coins, whom = split(more)
            is_pay = coins.startswith("coin") and self._who(whom) == "actor"
            return self._change(f"actor.gold({abs(int(first))})") if is_pay else None
        if word == "give" and self._who(more.removeprefix("to ")) != "actor":
            return None
        if word in ("give", "drop", "wear", "wield", "hold", "junk") and (
            keys := self._handed(first)
        ):
            if word in ("give", "drop"):
                return [{"give" if word == "give" else "load": key} for key in keys]
            return [] if word == "junk" else [{"give": key, "who": "owner"} for key in keys]
        if word in ("give", "drop", "junk") and self._is_gift(first):
            had_gift, self.scope.has_gift = self.scope.has_gift, False
            if not had_gift:
                return []
            return [
                {"give": {"return": "actor"}, "drop": {"return": "floor"}}.get(
                    word, {"purge": "given"}
                )
            ]
        if word in ("give", "drop") and (key := self.setting.named(Kind.OBJECT, first)):
            is_dead = self.setting.event == "death"
            return (
                None if is_dead else [{"hand": key} | ({} if word == "give" else {"to": "floor"})]
            )
        return None
