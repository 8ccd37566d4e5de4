"""Good input, and ways to spoil it. AXEFANG_FUZZ=20 tries twenty times as many cases."""

import copy
import datetime
import os
import unicodedata
from contextlib import contextmanager
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from axefang.files.world.source import parse_world
from tests.files.conftest import CAVE, INDEX, TOWN

QUEST = """
[mobs.bat]
name = "a bat"
level = 3
talk.hello = "Eek."

[objects.wand]
name = "a wand"
type = "wand"
grade = 4
values = { level = 2, spell = "magic missile" }

[quests.bats]
name = "Bats"
giver = "town:guard"
offer = "Go."
thanks = "Good."
goals = [{ kill = "bat", count = 2 }, { visit = "nook" }]
prizes = ["wand"]
"""
TEXTS = {"world.toml": INDEX, "town.toml": TOWN, "cave.toml": CAVE + QUEST}
WORLD = parse_world(TEXTS)

_SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\n\r\x1a\x1b\x7f\x85\xff \"'#$-.0;=[\\]{}"),
    *(each.encode() for each in ("\u2028", "\ufeff", "\u0130", "\u00b2", "\u0663", "\u9f8d")),
    *(b"\x1b[2J", b"\xff\xfe", b"\xff\xff\xff\x7f", b"\xff" * 8, b"\0" * 8, b"9" * 30, b"null"),
]
_ODD_VALUES = [
    *(0, -1, 1, 101, 65_535, 65_536, 2**31, 2**63 - 1, -(2**63), 10**30),
    *(0.5, 1e308, float("nan"), float("inf"), True, datetime.date(1995, 1, 1)),
    *("", " ", ":", "\0", "\x1b[2J", "\n", "|a\n|b", "\u9f8d" * 70, "a" * 300, "../x"),
    *("65535d65535", "0d0", "999999999d9", "bag", "town:square", "container", "north"),
    *([], {}, [[]], [{}], [""], {"": {}}),
]
_ODD_NAMES = ["", "a\nb", "key", "number", "count", "contents", "build", "grade", "area", "quests"]


def fuzz(cases, **strategies):
    """The same cases on every run. Each must leave the test's fixtures fit for the next."""
    seeded = settings(
        max_examples=cases * int(os.environ.get("AXEFANG_FUZZ", "1")),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seeded(given(**strategies)(test))


@st.composite
def spoilt(draw, good, keep_size=False):
    """With a few splices, and perhaps cut short."""
    data, dice = bytearray(good), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        at = dice.randrange(len(data) + 1)
        new = draw(st.sampled_from(_SPLINTERS) | st.binary(max_size=4))
        data[at : at + (len(new) if keep_size else dice.choice([0, 1, len(new), 20]))] = new
    if keep_size:
        return bytes(data[: len(good)])
    return bytes(data[: dice.randrange(len(data) + 1)] if dice.random() < 0.1 else data)


@st.composite
def reshaped(draw, document):
    """With a value in it replaced, removed, added or copied from elsewhere."""
    document, dice = copy.deepcopy(document), draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 2))):
        if not (places := list(_places(document))):
            break
        (holder, name), (other, other_name) = dice.choice(places), dice.choice(places)
        value = copy.deepcopy(dice.choice([other[other_name], *dice.sample(_ODD_VALUES, 3)]))
        change = dice.choice(["replace", "replace", "replace", "remove", "add"])
        if change == "remove":
            del holder[name]
        elif change == "add" and isinstance(holder, dict):
            holder[dice.choice([*_ODD_NAMES, str(other_name)])] = value
        else:
            holder[name] = value
    return document


def _places(holder):
    for name, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, name
        if isinstance(value, dict | list):
            yield from _places(value)


def pieces(data, cuts):
    marks = sorted({0, len(data), *(cut % (len(data) + 1) for cut in cuts)})
    return [data[start:end] for start, end in pairwise(marks)]


def is_one_line(text):
    return bool(text) and not {"Cc", "Zl", "Zp"} & set(map(unicodedata.category, text))


@contextmanager
def only(error):
    """Lets nothing out but success, or that error as one clean line."""
    try:
        yield
    except error as raised:
        assert is_one_line(str(raised))
