"""Reads one room, mob or object.

Forks add fields freely, so each reader finds what it needs and skips lines that it does not know.
"""

import re

from axefang.files.diku import _names as names
from axefang.files.diku._names import is_circle, is_merc, name_at, names_in
from axefang.files.diku._records import (
    Attachment,
    Dialect,
    Exit,
    Kind,
    Mob,
    Obj,
    Place,
    Record,
    Room,
    Script,
    kind_of,
)
from axefang.files.diku._scanner import Scanner, bits, is_number, leading_numbers

MOST_EXITS = 30

_DICE = re.compile(r"(-?[0-9]{1,9})[dD]([0-9]{1,9})(?:\+?(-?[0-9]{1,9}))?")
_ROM_POSITION = re.compile(r"\b(stand|sit|rest|sleep)\w* +(stand|sit|rest|sleep)\w* +(\w+) +(\d+)")
_POSITIONS = {"stand": "standing", "sit": "sitting", "rest": "resting", "sleep": "sleeping"}
_ROM_PROGRAM = re.compile(r"M\s+([A-Za-z_]+)\s+([0-9]{1,10})\s+(.*)~")
_DG_SCRIPT = re.compile(r"T\s+([0-9]{1,10})\b")
_LOOSE_JOINT = re.compile(r"[0-9][dD][0-9]{1,9} ?\+ ?|[0-9] ?\| ?")
_NO_KEY = 65_535


def _bits(word: str, dialect: Dialect) -> int:
    return bits(word, capitals_first=is_merc(dialect))


def read_programs(scanner: Scanner, kind: Kind) -> list[Script]:
    programs = []
    while scanner.peek().startswith(">"):
        place = scanner.place
        scanner.letter()
        event, _, argument = " ".join(scanner.string().split()).partition(" ")
        event = event.lower().removesuffix("_prog")
        body = "" if event == "in_file" else scanner.string()
        programs.append(Script(place=place, event=event, argument=argument, body=body, kind=kind))
    if scanner.peek().startswith("|"):
        scanner.letter()
    return programs


def _read_extra(scanner: Scanner, record: Record) -> None:
    """A detail, a script or a line that means nothing to us."""
    if scanner.peek().startswith(">"):
        record.scripts += read_programs(scanner, kind_of(record))
    elif scanner.peek() == "E" and not isinstance(record, Mob):
        scanner.word()
        record.details.append((scanner.string(), scanner.string()))
    elif found := _DG_SCRIPT.match(line := scanner.line()):
        record.scripts.append(Attachment(int(found[1])))
    elif found := _ROM_PROGRAM.match(line):
        record.scripts.append(Attachment(int(found[2]), found[1].lower(), found[3].strip()))
    elif isinstance(record, Room) and line == "T":  # GodWars' reaction to speech
        for _ in range(4):
            scanner.string()
        scanner.problems.append(f"{record.place}: room {record.vnum} loses a T block.")
    elif isinstance(record, Room) and re.fullmatch("[a-z][a-z ]+~", line):
        record.details.append((line[:-1], scanner.string()))
        scanner.problems.append(f"{record.place}: room {record.vnum} has a detail with no E.")


def read_room(scanner: Scanner, dialect: Dialect, place: Place, vnum: int) -> Room:
    room = Room(place=place, vnum=vnum, name=scanner.string(), description=scanner.string())
    while scanner.next_line().endswith("~"):  # a fork's owner or night text
        scanner.line()
    scanner.number()
    flags, others = scanner.word(), [scanner.word(), *scanner.rest().split()]
    sector = others[3 if is_circle(dialect) and len(others) >= 4 else 0]
    if not is_number(sector):
        raise scanner.fault(f'a sector is expected, not "{sector[:20]}"')
    room.flags = names_in(names.ROOM_FLAGS[dialect], _bits(flags, dialect))
    room.sector = name_at(names.SECTORS[dialect], int(sector), "field")
    while (word := scanner.peek()) not in ("S", "s"):
        if not word or re.fullmatch(r"#[0-9]+|#?\$~?", word):
            raise scanner.fault("it has no closing S")
        if re.fullmatch(r"[Dd] ?[0-9]{1,2}", scanner.next_line()) or re.fullmatch(r"D\d", word):
            scanner.letter()
            way = names.way_numbered(scanner.number(), dialect)
            if len(room.exits) >= MOST_EXITS:
                raise scanner.fault(f"a room has {MOST_EXITS} exits at most")
            while way >= 10 and way in room.exits:
                way += 1
            room.exits[way] = _read_exit(scanner, dialect)
        else:
            _read_extra(scanner, room)
    scanner.word()
    while _DG_SCRIPT.match(scanner.next_line()):
        _read_extra(scanner, room)
    return room


def _read_exit(scanner: Scanner, dialect: Dialect) -> Exit:
    description, keywords = scanner.string(), scanner.string()
    if scanner.next_line().endswith("~"):
        keywords = scanner.string() or keywords
    kind, key, to = _bits(scanner.word(), dialect), scanner.number(), scanner.number()
    scanner.rest()
    flags = {"door"} if kind else set()
    if dialect is Dialect.SMAUG and kind > 2:
        flags = names_in(names.SMAUG_EXITS, kind)
    elif kind in ((2, 4, 6, 8) if dialect is Dialect.ENVY else (2, 4)):
        flags.add("pickproof")
    if dialect is Dialect.TBA and kind in (3, 4):
        flags.add("hidden")
    is_none = to < 0 or (to == 0 and dialect is not Dialect.DIKU)
    return Exit(
        to=None if is_none else to,
        description=description,
        keywords=keywords,
        flags=flags,
        key=key if 0 < key != _NO_KEY else None,
    )


def read_mob(scanner: Scanner, dialect: Dialect, place: Place, vnum: int) -> Mob:
    mob = Mob(place=place, vnum=vnum, keywords=scanner.string(), name=scanner.string())
    mob.presence, mob.description = scanner.string(), scanner.string()
    has_race = False
    while scanner.next_line().endswith("~"):
        has_race = bool(scanner.line())
    lines: list[str] = []
    while not scanner.at_heading():
        line = scanner.next_line()
        if line.startswith(">") or _DG_SCRIPT.match(line) or _ROM_PROGRAM.match(line):
            _read_extra(scanner, mob)
        else:
            lines.append(scanner.line())
    text = _LOOSE_JOINT.sub(lambda each: each[0].replace(" ", ""), "\n".join(lines))
    dice = next((each for each in re.finditer(r"\S+", text) if _DICE.fullmatch(each[0])), None)
    head, tail = (text[: dice.start()], text[dice.end() :].split()) if dice else ("", [])
    count = 2 if has_race else 3  # from level to dice
    count = max(count, len(head.rpartition("\n")[2].split()) if "\n" in head else 0)
    flags, level = head.split()[:-count], head.split()[-count:]
    if not dice or len(flags) < 4 or not is_number(level[0]):
        raise scanner.fault("it lacks its flags, its level or its hit dice")
    mob.level, mob.hp = int(level[0]), _mean(dice[0])
    _set_mob_flags(mob, flags, dialect)
    if found := _ROM_POSITION.search(text):
        mob.position, mob.sex, mob.gold = _POSITIONS[found[2]], found[3], int(found[4][:9])
        mob.attack = tail[2] if len(tail) > 2 else ""
    elif len(tail) >= 6:
        is_early_rom = has_race and len(tail) >= 15 and _DICE.fullmatch(tail[1])
        words = (tail[each] for each in ((14, 12, 13) if is_early_rom else (1, 3, 5)))
        gold, position, sex = (int(each) if is_number(each) else 0 for each in words)
        mob.gold, mob.sex = gold, name_at(names.SEXES, sex, "neuter")
        mob.position = name_at(names.POSITIONS, position, "standing")
    if found := re.search(r"BareHandAttack: *([0-9]{1,2})", text):
        mob.attack = name_at(names.ATTACKS[dialect], int(found[1]))
    return mob


def _set_mob_flags(mob: Mob, words: list[str], dialect: Dialect) -> None:
    is_wide = is_circle(dialect) and len(words) >= 10
    affects = names.AFFECTS[Dialect.CIRCLE if is_circle(dialect) and not is_wide else dialect]
    mob.flags = names_in(names.ACTS[dialect], _bits(words[0], dialect))
    mob.affects = names_in(affects, _bits(words[4 if is_wide else 1], dialect))
    mob.alignment = int(words[-2]) if is_number(words[-2]) else 0


def _mean(dice: str) -> int:
    found = _DICE.fullmatch(dice)
    count, sides, plus = map(int, found.groups("0")) if found else (0, 0, 0)
    return count * (sides + 1) // 2 + plus


def read_object(scanner: Scanner, dialect: Dialect, place: Place, vnum: int) -> Obj:
    obj = Obj(place=place, vnum=vnum, keywords=scanner.string(), name=scanner.string())
    obj.presence, action = scanner.string(), scanner.string()
    while scanner.next_line().endswith("~"):
        scanner.line()
    kind, *flags = scanner.line().split()
    flags += [scanner.word() for _ in range(2 - len(flags))]
    is_rom = not is_number(kind)
    obj.type = (
        names.ROM_TYPES.get(kind.lower(), kind.lower())
        if is_rom
        else name_at(names.TYPES[dialect], int(kind), "other")
    )
    wear = flags[4 if is_circle(dialect) and len(flags) >= 12 else -1 if is_rom else 1]
    obj.flags = names_in(names.ITEM_FLAGS[dialect], _bits(flags[0], dialect))
    obj.wear = names_in(names.WEAR, _bits(wear, dialect))
    obj.description = action if obj.type == "note" and not is_merc(dialect) else ""
    obj.values = _read_values(scanner)
    figures = leading_numbers(scanner.line())
    if len(figures) < 2 + is_rom:
        raise scanner.fault("it lacks its weight and cost")
    if is_rom or (dialect is Dialect.ROM and len(obj.values) == 5):
        obj.level, obj.weight, obj.cost = figures[0], (figures[1] + 5) // 10, figures[-1]
    else:
        obj.weight, obj.cost = figures[:2]
        obj.level = figures[3] if is_circle(dialect) and len(figures) > 3 else 0
        obj.timer = max(0, figures[4]) if is_circle(dialect) and len(figures) > 4 else 0
    if dialect is Dialect.SMAUG and scanner.peek().startswith("'"):
        spells = re.findall("'([^']*)'", scanner.line())
        first = 3 if obj.type in ("wand", "staff") else 1
        obj.values[first : first + len(spells)] = spells
    while not scanner.at_heading():
        if scanner.peek() == "A":
            scanner.word()
            where, amount = name_at(names.APPLIES, scanner.number()), scanner.word()
            if where and is_number(amount):
                obj.applies.append((where, int(amount)))
        else:
            _read_extra(scanner, obj)
    return obj


def _read_values(scanner: Scanner) -> list[int | str]:
    if "~" in scanner.next_line():
        words = [scanner.string().strip() for _ in range(4)]
        scanner.rest()
    else:
        words = [scanner.word() for _ in range(4)]
        words += re.findall(r"'[^']*'|\S+", scanner.rest())
    return [int(word) if is_number(word) else word.strip("'\"") for word in words]
