"""A DG expression as a value where that is known, and otherwise as a trigger's condition."""

import operator
import re

from axefang.files.diku._dg_program import Untranslatable
from axefang.files.diku._dg_scope import (
    ANY_OTHER,
    NUMBER,
    Scope,
    flag_named,
    number_in,
    path_of,
    stored_number,
    symbol,
)
from axefang.files.diku._names import is_circle
from axefang.files.diku._records import Kind, Room
from axefang.game.model.terms import GOD_LEVEL, Direction
from axefang.game.model.trigger_tables import CONDITIONS
from axefang.game.model.triggers import Table

Condition = bool | Table

# Loosest first. DG splits at the first that it finds, so each groups to the right.
_OPERATORS = ("||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "/", "*", "!")
_TOKEN = re.compile('\1[^\2]*\2|"[^"]*"|\\|\\||&&|[=!<>/]=|[-+/*!<>()]')
_COMPARE = {
    "==": operator.eq,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_GOOD = 350
_CIRCLE_GOD = 31
_SYNONYMS = {"mage": "magic_user", "paladin": "knight", "neutral": "neuter"}
_HAVING = {
    "actor.has_item": "carries",
    "actor.inventory": "carries",
    "actor.wears": "wears",
    "self.has_item": "has",
}
_CANNOT = "it tests what a trigger cannot"
# Fields that are the game's own, and so not variables that a script has left on a player.
_STATS = re.compile(
    r"(max)?(hitp|mana|move)|str|stradd|int|wis|dex|con|cha|exp|armor|age|weight|pos|prac|master"
    r"|title|alias|name|vnum|is_\w+|quest\w*|qp|hunger|thirst|drunk|\w+roll|saving_\w+|follower"
    r"|inventory|next_in_room|heshe|hisher|himher|wait|level|align|gold|class|sex|race|fighting"
)


def negated(test: Condition) -> Condition:
    if isinstance(test, bool):
        return not test
    return test["not"] if [*test] == ["not"] else {"not": test}


def joined(name: str, *tests: Condition) -> Condition:
    """`name` is `all` or `any`."""
    deciding = name == "any"
    if any(each is deciding for each in tests):
        return deciding
    tables = [each for each in tests if isinstance(each, dict)]
    parts = [part for each in tables for part in (each[name] if [*each] == [name] else [each])]
    return {name: parts} if len(parts) > 1 else parts[0] if parts else not deciding


def holds(scope: Scope, expression: str) -> Condition:
    return _truth(scope, _evaluated(scope, expression))


def value_of(scope: Scope, expression: str) -> str:
    value = _evaluated(scope, expression)
    if isinstance(value, dict):
        raise Untranslatable("it works out a number as it runs")
    return str(int(value)) if isinstance(value, bool) else value


def _evaluated(scope: Scope, text: str, depth: int = 0) -> str | Condition:
    if depth > 60:
        raise Untranslatable("it is too long")
    text, brackets = text.strip(), 0
    outer: dict[str, re.Match[str]] = {}
    for token in _TOKEN.finditer(text):
        brackets = max(0, brackets + (token[0] == "(") - (token[0] == ")"))
        if not brackets:
            outer.setdefault(token[0], token)
    if not (sign := next(filter(outer.__contains__, _OPERATORS), None)):
        if text.startswith("("):
            return _evaluated(scope, text[1:].removesuffix(")"), depth + 1)
        return scope.expanded(text)  # again, which is how a script computes a variable's name
    left = _evaluated(scope, text[: outer[sign].start()], depth + 1)
    if sign in ("||", "&&") and _truth(scope, left) is (sign == "||"):
        return sign == "||"
    right = _evaluated(scope, text[outer[sign].end() :], depth + 1)
    if sign == "!":
        return negated(_truth(scope, right))
    if sign in ("||", "&&"):
        return joined("any" if sign == "||" else "all", _truth(scope, left), _truth(scope, right))
    if not (isinstance(left, str) and isinstance(right, str)):
        raise Untranslatable(_CANNOT)
    if sign in ("-", "+", "/", "*"):
        return _arithmetic(left, sign, right)
    test = _compared(scope, left, "==" if sign == "!=" else sign, right)
    return negated(test) if sign == "!=" else test


def _arithmetic(left: str, sign: str, right: str) -> str:
    if re.fullmatch(r"\w+\.(flag\(.*\)|\w+(\*\d+)?)", path_of(left)):
        return symbol(f"{path_of(left)}{sign}{number_in(right)}")
    a, b = number_in(left or "0"), number_in(right or "0")
    return str({"-": a - b, "+": a + b, "*": a * b, "/": int(a / b) if b else 0}[sign])


def flag_in(path: str) -> Table | None:
    if found := re.fullmatch(r"(actor|self)\.(?:flag|varexists)\((.+)\)|(actor)\.(\w+)", path):
        if found[3] and _STATS.fullmatch(found[4]):
            return None
        of = {"of": "owner"} if found[1] == "self" else {}
        return {"flag": flag_named(found[2] or found[4])} | of
    return None


def _truth(scope: Scope, value: str | Condition) -> Condition:
    if not isinstance(value, str):
        return value
    if "\1" not in value:
        return value[:1] not in ("", "0")
    setting, path = scope.setting, path_of(value)
    if path.startswith(("cmd=", "arg=")):
        return path[4:] != ""
    if path in ("actor", "self", "object", "speech"):
        return True
    if (found := re.fullmatch(r"(.+)\((\w+)\)", path)) and found[1] in _HAVING:
        key = setting.named(Kind.OBJECT, found[2]) if found[2].isalpha() else None
        return {_HAVING[found[1]]: key or setting.key(Kind.OBJECT, found[2])}
    if isinstance(setting.owner, Room) and path[:5] == "self." and path[5:] in list(Direction):
        return {"exit": path[5:]}
    if found := re.fullmatch(r"speech\.contains\((.+)\)", path):
        return {"words": [found[1]]}
    if path.startswith("find") or path in ("actor.gold", "self.people"):
        return _at_least(scope, path, 1)
    worn = {"wears": setting.own_key}
    plain: dict[str, Table] = {
        "self.worn_by": worn,
        "self.carried_by": {"carries": setting.own_key, "not": worn},
        "self.fighting": {"busy": True},
        "actor.is_pc": {"player": True},
        "actor.fighting": {"fighting": True},
        "actor.is_immortal": {"level": GOD_LEVEL},
    }
    if test := plain.get(path) or flag_in(path):
        return test
    if found := re.fullmatch(r"(actor\.vnum|object\.vnum)\((\d+)\)", path):
        return _equals(scope, found[1], found[2])
    raise Untranslatable(_CANNOT)


def _compared(scope: Scope, left: str, sign: str, right: str) -> Condition:
    if sign == "/=" and path_of(right).startswith("arg="):
        left = scope.setting.owner.keywords if path_of(left) == "self.name" else left
        for word in left.split():
            _typed(scope, right, word)
    if sign == "/=" and path_of(right) == "speech" and left.isalpha():  # any start of the word
        return {"words": [left[:end] for end in range(len(left), 0, -1)], "bare": True}
    left, right = _typed(scope, left, right), _typed(scope, right, left)
    if "\1" not in left + right:
        if sign == "/=":
            return bool(right) and right.lower() in left.lower()
        if NUMBER.fullmatch(left or "0") and NUMBER.fullmatch(right or "0") and left + right:
            return bool(_COMPARE[sign](int(left or 0), int(right or 0)))
        if ANY_OTHER in (left, right) and sign != "==":
            raise Untranslatable("it takes text apart")
        return bool(_COMPARE[sign](left.lower(), right.lower()))
    if "\1" not in left:
        left, sign, right = right, _MIRRORED.get(sign, sign), left
    path = path_of(left)
    if "\1" in right or not path:
        return _between_symbols(scope, path, sign, path_of(right))
    if path == "time.hour" and sign in _COMPARE:
        hours = [hour for hour in range(24) if _COMPARE[sign](hour, number_in(right))]
        return {"hour": hours} if hours else False
    if sign in ("==", "/="):
        return _equals(scope, path, right.lower())
    test = _at_least(scope, path, number_in(right) + (sign in (">", "<=")))
    return test if sign in (">", ">=") else negated(test)


def _between_symbols(scope: Scope, left: str, sign: str, right: str) -> Condition:
    if scope.has_waited and sign == "==" and left == right == "self.room":
        return {"present": True}  # one of them is the actor's
    if sign == "==" and {left, right} in ({"self.room"}, {"actor", "self"}):
        return left == right
    if (left, sign, right) == ("actor.align", "<", "actor.fighting.align"):
        return {"worse": True}
    share = re.fullmatch(r"actor\.maxhitp(?:/([1-9]))?", right)
    if share and left == "actor.hitp" and sign in ("<", ">="):
        hurt = {"hurt": 100 // int(share[1] or 1)}
        return hurt if sign == "<" else negated(hurt)
    raise Untranslatable(_CANNOT)


def _typed(scope: Scope, value: str, other: str) -> str:
    """What was typed is known. The words that it is compared with are tried in later runs."""
    name, is_typed, word = path_of(value).partition("=")
    if not is_typed:
        return value
    if "\1" not in other and other:
        scope.setting.compared.setdefault(name, {})[other.lower().strip("'\"")] = None
    return word


def _equals(scope: Scope, path: str, word: str) -> Condition:
    setting = scope.setting
    if path in ("actor.class", "actor.race", "actor.sex", "direction"):
        name = path.removeprefix("actor.")
        choice = _SYNONYMS.get(word, re.sub("[ -]", "_", word))
        choices = [each for each in CONDITIONS[name].value.choices if each.startswith(choice)]
        return {name: choices[0]} if len(choices) == 1 else False  # nobody is what we lack
    if path in ("actor", "actor.name") and re.fullmatch(r"\w+", word) and not setting.heeds_mobs:
        return False  # one of the other game's players
    if path == "speech":
        return {"words": [word]}
    if path == "object.vnum":
        return {"object": setting.key(Kind.OBJECT, word)}
    if path == "self.room.vnum":
        return {"at": setting.key(Kind.ROOM, word)}
    if re.fullmatch(r"actor\.eq\(\w+\)\.vnum", path):
        return {"wears": setting.key(Kind.OBJECT, word)}
    if path == "actor.vnum":
        return _is_mob(scope, number_in(word))
    if "varexists" not in path and (flag := flag_in(path)):
        return flag | {"is": stored_number(word)}
    if not NUMBER.fullmatch(word):
        raise Untranslatable(_CANNOT)
    if path == "actor.is_pc" or "varexists" in path:
        test = _truth(scope, symbol(path))
        return test if int(word) else negated(test)
    above = _at_least(scope, path, int(word) + 1)
    least = _at_least(scope, path, int(word))
    if least == above and path != "actor.level":
        raise Untranslatable(_CANNOT)
    return least != above and joined("all", least, negated(above))  # our levels skip some


def _is_mob(scope: Scope, vnum: int) -> Condition:
    if vnum == -1:
        return {"player": True}
    if not scope.setting.heeds_mobs or scope.setting.event == "command":
        raise Untranslatable("it reacts to another mob")
    key = scope.setting.context.key(Kind.MOB, vnum)
    return {"mob": key} if key else False


def _at_least(scope: Scope, path: str, least: int) -> Condition:
    setting = scope.setting
    if path == "actor.level":
        is_god = is_circle(setting.context.dialect) and least >= _CIRCLE_GOD
        return least <= 1 or {
            "level": GOD_LEVEL if is_god else max(2, setting.context.level(least))
        }
    if path == "actor.gold":
        return least < 1 or {"gold": least}
    if path == "actor.align" and abs(abs(least) - _GOOD) <= 1:
        return {"alignment": "good"} if least > 0 else {"not": {"alignment": "evil"}}
    if path == "actor.align":
        return {"virtue": least}
    if path == "actor.fighting.align":
        return {"foe_virtue": least}
    if path[:6] == "actor." and path[6:] in CONDITIONS["ability"].value.choices:
        return least < 1 or {"ability": path[6:], "least": least}
    if path == "self.health":
        return least < 1 or {"not": {"health": least}}
    if path == "self.people" and least == 1 and setting.event == "random":
        return True
    if path == "self.room.players":
        return least < 1 or {"players": least}
    if path == "actor.vnum" and least in (0, 1):
        return {"player": False}
    return _count_at_least(scope, path, least)


def _count_at_least(scope: Scope, path: str, least: int) -> Condition:
    setting = scope.setting
    if (found := re.fullmatch(r"(.+)([-+]\d+)", path)) and flag_in(found[1]):
        path, least = found[1], least - int(found[2])
    if found := re.fullmatch(r"find(mob|obj)\((\d+|here),(\d+)\)", path):
        test: Table = {
            "here": setting.key(Kind.MOB if found[1] == "mob" else Kind.OBJECT, found[3])
        }
        test |= {"room": setting.key(Kind.ROOM, found[2])} if found[2].isdecimal() else {}
        return least < 1 or test | ({"count": least} if least > 1 else {})
    if flag := flag_in(path):
        return flag | {"least": least}
    raise Untranslatable(_CANNOT)
