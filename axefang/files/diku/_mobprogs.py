"""Rewrites a MOBprogram of Merc, ROM or SMAUG as the DG script that does the same."""

import re

from axefang.files.diku._dg_commands import split
from axefang.files.diku._dg_program import Untranslatable, unusable

_CODES = {
    "n": "%actor.name%",
    "r": "%random.char.name%",
    "i": "%self.name%",
    "o": "%object.name%",
    "e": "%actor.heshe%",
    "m": "%actor.himher%",
    "s": "%actor.hisher%",
    "j": "%self.heshe%",
    "k": "%self.himher%",
    "l": "%self.hisher%",
    "$": "$",
}
_COMMANDS = {
    **{name: f"%{name}%" for name in ("echo", "echoaround", "asound", "at", "force", "purge")},
    **{name: f"%{name}%" for name in ("goto", "kill", "junk", "damage")},
    "e": "%echo%",
    "echoat": "%send%",
    "zecho": "%zoneecho% %self.room.vnum%",
    "echozone": "%zoneecho% %self.room.vnum%",
    "transfer": "%teleport%",
    "trans": "%teleport%",
    "cast": "dg_cast",
    "mload": "%load% mob",
    "oload": "%load% obj",
}
_SHORT = {"mea": "mpechoat", "mer": "mpechoaround", "op": "open", "un": "unlock", "cl": "close"}
_COLOUR = re.compile(r"_(red|yel|blu|gre|cya|whi|pur|bla|lbl|dgy|pin|ora|gry|dbl|dgr|ch)\w* ")
_CHECK = re.compile(r"(\w+)\s*(?:\(\s*(.*?)\s*\)|(\$\w))?\s*(==|!=|<=|>=|<|>|=)?\s*(.*)")
_OF_ACTOR = {
    "ispc": "%actor.is_pc%",
    "isnpc": "!%actor.is_pc%",
    "isgood": "%actor.align% >= 350",
    "isevil": "%actor.align% <= -350",
    "isneutral": "%actor.align% < 350 && %actor.align% > -350",
    "isimmort": "%actor.is_immortal%",
    "isfight": "%actor.fighting%",
    "isvisible": "%actor.canbeseen%",
}
_COMPARED = {
    ("level", "$n"): "actor.level",
    ("class", "$n"): "actor.class",
    ("race", "$n"): "actor.race",
    ("goldamt", "$n"): "actor.gold",
    ("align", "$n"): "actor.align",
    ("inroom", "$i"): "self.room.vnum",
    ("room", "$i"): "self.room.vnum",
    ("hitprcnt", "$i"): "self.health",
    ("hpcnt", "$i"): "self.health",
    ("number", "$o"): "object.vnum",
    ("vnum", "$o"): "object.vnum",
    ("players", ""): "self.room.players",
    ("hour", ""): "time.hour",
}
_ONLY_DG = re.compile(
    r"(elseif|while|switch|case|end|done|default|halt|set|eval|unset|global|remote|return|wait)\b.*",
    re.IGNORECASE,
)
_SEXES = {"0": "neuter", "1": "male", "2": "female"}


def as_dg(body: str) -> str:
    lines: list[str] = []
    for line in map(str.strip, body.split("\n")):
        word, rest = split(line)
        match word.lower():
            case "if":
                lines.append(f"if ({_check(rest)})")
            case "or" | "and" as word if lines and lines[-1].startswith("if "):
                sign = "||" if word == "or" else "&&"
                lines[-1] = f"if ({lines[-1][3:]} {sign} ({_check(rest)}))"
            case "else" | "endif" | "break" as word:
                lines.append({"endif": "end", "break": "halt"}.get(word, word))
            case _ if line and not line.startswith("*"):
                lines.append(_command(line))
    return "\n".join(lines)


def _command(line: str, depth: int = 0) -> str:
    word, rest = split(line)
    word = _SHORT.get(word.lower(), word)
    if word.lower() == "mob":
        word, rest = split(rest)
    elif word.lower().startswith("mp"):
        word = word[2:]
    elif _ONLY_DG.fullmatch(word):
        raise unusable(word)
    else:
        return f"{_filled(word)} {_filled(rest)}"
    word = word.lower()
    if word not in _COMMANDS or depth > 1:
        raise unusable(word)
    rest = rest.replace("0.$n", "$n")  # which says that it is a player
    first, more = split(rest)
    if word in ("at", "force"):
        return f"{_COMMANDS[word]} {_filled(first)} {_command(more, depth + 1)}"
    if word == "oload" and re.fullmatch(r"\d*", more):
        rest = first  # the level is derived afresh
    return f"{_COMMANDS[word]} {_filled(_COLOUR.sub('', rest, 1))}"


def _filled(text: str) -> str:
    def code(found: re.Match[str]) -> str:
        if found[1].lower() not in _CODES:
            raise Untranslatable("it shows a value that a trigger cannot")
        return _CODES[found[1].lower()]

    return re.sub(r"\$([a-zA-Z$])", code, text.replace("%", "%%"))


def _check(text: str) -> str:
    if found := _CHECK.fullmatch(text.lower()):
        name, subject, value = found[1], found[2] or found[3] or "", found[5]
        sign = "==" if found[4] in (None, "=") else found[4]
        number = subject or value
        if name == "rand" and number.isdecimal():
            return f"%random.100% <= {number}"
        if name in _OF_ACTOR and subject == "$n" and not value:
            return _OF_ACTOR[name]
        if name == "isfight" and subject == "$i":
            return "%self.fighting%"
        if name in ("mobhere", "objhere") and number.isdecimal():
            return f"%find{name[:3]}.here({number})%"
        if name == "mobinroom" and subject.isdecimal():
            return f"%findmob.here({subject})% {sign} {value}"
        if name in ("carries", "wears") and subject == "$n" and value.isdecimal():
            return f"%actor.{'wears' if name == 'wears' else 'has_item'}({value})%"
        if name == "sex" and subject == "$n" and value in _SEXES:
            return f"%actor.sex% {sign} {_SEXES[value]}"
        if (name, subject) in _COMPARED:
            return f"%{_COMPARED[name, subject]}% {sign} {value}"
    raise Untranslatable("it tests what a trigger cannot")
