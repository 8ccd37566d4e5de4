"""Reads the .wld, .mob, .obj, .zon, .shp and .trg files of Diku, Circle and tbaMUD."""

import re
from collections.abc import Mapping
from functools import partial

from axefang.files.diku._entries import read_mob, read_object, read_room
from axefang.files.diku._names import TYPES, name_at
from axefang.files.diku._records import Dialect, Kind, Place, Reset, Script, Shop, Zone
from axefang.files.diku._scanner import Scanner, is_number, leading_numbers

SUFFIXES = ("wld", "mob", "obj", "zon", "shp", "trg")

_WIDE_FLAGS = re.compile(r"^\d+( \w+){4} \d+$|^(\w+ ){8}-?\d+ [ES]$|^\d+( \w+){12}$", re.MULTILINE)
_DUMMY_RECORD = re.compile(r"^#\d+\s*\n\$~", re.MULTILINE)
_OWNERS = (Kind.MOB, Kind.OBJECT, Kind.ROOM)


def _dialect(texts: Mapping[str, str]) -> Dialect:
    records = [texts.get(each, "") for each in ("wld", "mob", "obj")]
    if "trg" in texts or any(map(_WIDE_FLAGS.search, records)):
        return Dialect.TBA
    return Dialect.DIKU if any(map(_DUMMY_RECORD.search, records)) else Dialect.CIRCLE


def read_set(files: Mapping[str, tuple[str, str]], problems: list[str]) -> list[Zone]:
    """`files` has each one's name and text, by suffix. Diku's one set holds many zones."""
    dialect = _dialect({suffix: text for suffix, (_, text) in files.items()})
    first = next(files[suffix][0] for suffix in SUFFIXES if suffix in files)
    scan = {
        suffix: Scanner(*files.get(suffix, ("", "")), problems, dialect is not Dialect.CIRCLE)
        for suffix in SUFFIXES
    }
    whole = Zone(file=first, dialect=dialect)
    scan["wld"].collect("room", partial(read_room, scan["wld"], dialect), whole.rooms)
    scan["mob"].collect("mob", partial(read_mob, scan["mob"], dialect), whole.mobs)
    scan["obj"].collect("object", partial(read_object, scan["obj"], dialect), whole.objects)
    for suffix in ("wld", "mob", "obj"):
        scan[suffix].require_known_layout()
    if is_listed := not scan["shp"].at_heading():
        scan["shp"].line()
    shops = [*scan["shp"].records("shop", partial(_shop, scan["shp"], dialect, is_listed))]
    scripts = [*scan["trg"].records("script", partial(_script, scan["trg"]))]
    tops = [*scan["zon"].records("zone", partial(_zone, scan["zon"], first, dialect))]
    tops = sorted(tops, key=lambda each: each[0]) or [(0, Zone(file=first, dialect=dialect))]

    def home(vnum: int) -> Zone:
        return next((zone for top, zone in tops if vnum <= top), tops[-1][1])

    for part in ("rooms", "mobs", "objects"):
        for vnum, record in getattr(whole, part).items():
            getattr(home(vnum), part)[vnum] = record
    for shop in shops:
        home(shop.keeper).shops.append(shop)
    for script in scripts:
        home(script.vnum or 0).scripts.append(script)
    return [zone for _, zone in tops]


def _zone(scanner: Scanner, file: str, dialect: Dialect, _: Place, number: int) -> tuple[int, Zone]:
    """With its last vnum."""
    zone = Zone(file=file, dialect=dialect, number=number, name=scanner.string())
    if scanner.next_line().endswith("~"):
        zone.authors, zone.name = zone.name, scanner.string()
    figures = leading_numbers(scanner.line())
    if len(figures) < 3:
        raise scanner.fault("it lacks its last room and its minutes")
    top = figures[1] if len(figures) > 3 else figures[0]
    while not scanner.at_heading():
        place, line = scanner.place, scanner.line()
        if (letter := line[0].upper()) == "S":
            break
        zone.resets.append(Reset(place, letter, tuple(leading_numbers(line[1:])[1:])))
    return top, zone


def _shop(scanner: Scanner, dialect: Dialect, is_listed: bool, _: Place, vnum: int) -> Shop:
    """From Circle 3.0, lists end at -1. Before, they have a fixed length."""

    def listed() -> list[str]:
        return [*iter(lambda: scanner.line().split()[0], "-1")]

    if is_listed:
        goods, _rates, types = listed(), (scanner.line(), scanner.line()), listed()
    else:
        words = []
        while "~" not in scanner.next_line():
            words.append(scanner.line().split()[0])
        goods, types = words[:-7], words[-5:]
    for _message in range(7):
        scanner.string()
    keeper = [scanner.line() for _ in range(3)][-1]
    if not is_number(keeper):
        raise scanner.fault("it has no keeper")
    scanner.skip_record()
    numbers = [leading_numbers(each) for each in types]
    buys = (
        name_at(TYPES[dialect], number[0]) if number else word.lower().replace("liq", "drink")
        for word, number in zip(types, numbers, strict=True)
    )
    stock = (int(each) for each in goods if is_number(each) and int(each) > 0)
    return Shop(int(keeper), tuple(filter(None, buys)), tuple(stock))


def _script(scanner: Scanner, place: Place, vnum: int) -> Script:
    name, owner, event = scanner.string(), scanner.number(), scanner.word()
    if not 0 <= owner < len(_OWNERS):
        raise scanner.fault("it is for neither a mob, an object nor a room")
    number = next(iter(leading_numbers(scanner.rest())), 0)
    return Script(
        place=place,
        vnum=vnum,
        name=name,
        kind=_OWNERS[owner],
        event=event,
        number=number,
        argument=scanner.string().strip(),
        body=scanner.string(),
    )
