"""Reports as GMCP messages, under the keys that Mudlet's starter interface reads."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from axefang.door.errors import printable
from axefang.door.gmcp import CHAT, ROOM, STATUS, VITALS

_Message = tuple[str, Mapping[str, object]]

_UNKNOWN_ROOM = -1
_VITALS = {
    "hp": "hp",
    "maxhp": "max_hp",
    "mana": "mana",
    "maxmana": "max_mana",
    "mv": "moves",
    "maxmv": "max_moves",
    "nl": "progress",
}
# Mudlet's chat tabs obey tags such as <255,0,0>, so each is broken with a zero-width space.
_MUDLET_TAG = re.compile(r"<(?=[\w,:/]+>)")


class Reporter:
    def __init__(self) -> None:
        self._has_gauges = False

    def messages(self, topic: str, facts: Mapping[str, Any], is_mudlet: bool) -> Iterator[_Message]:
        match topic:
            case "status":
                vitals = _vitals(facts)
                if is_mudlet and not self._has_gauges:
                    # Its four gauges go to the first stats that it sees, so keep one for a foe.
                    self._has_gauges = True
                    yield VITALS, {"enemypct": 0} | vitals
                yield VITALS, vitals
                yield STATUS, _status(facts)
            case "room":
                yield ROOM, _room(facts)
            case "chat":
                text = printable(" ".join(facts["text"].split()))
                text = _MUDLET_TAG.sub("<\N{ZERO WIDTH SPACE}", text) if is_mudlet else text
                yield CHAT, {"channel": facts["channel"], "text": text}


def _vitals(facts: Mapping[str, Any]) -> dict[str, object]:
    """All of them every time: Mudlet forgets what a message leaves out."""
    vitals = {key: facts[name] for key, name in _VITALS.items() if facts[name] is not None}
    return vitals | ({"enemypct": facts["foe_health"]} if facts["foe"] else {})


def _status(facts: Mapping[str, Any]) -> dict[str, object]:
    return {
        "name": facts["name"],
        "level": facts["level"],
        "tnl": facts["exp_needed"],
        "enemy": printable(facts["foe"]),
    }


def _room(facts: Mapping[str, Any]) -> dict[str, object]:
    return {
        "num": _number(facts["number"]),
        "name": printable(facts["name"]),
        "area": printable(facts["area"]),
        "exits": {each["way"][0]: _number(each["to"]) for each in facts["exits"]},
    }


def _number(room: int | None) -> int:
    return _UNKNOWN_ROOM if room is None else room
