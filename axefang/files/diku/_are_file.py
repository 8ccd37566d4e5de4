"""Reads an .are file of Merc, Envy, ROM or SMAUG."""

import re
from collections.abc import Callable
from functools import partial

from axefang.files.diku._entries import read_mob, read_object, read_programs, read_room
from axefang.files.diku._names import TYPES, name_at
from axefang.files.diku._records import Dialect, Kind, Place, Reset, Script, Shop, Zone
from axefang.files.diku._scanner import Scanner, Unreadable, leading_numbers

ProgramFiles = Callable[[str], Scanner | None]

_FORKS = {
    "FUSSAREA": "SmaugFUSS",
    "AFKAREA": "AFKMud",
    "ROOMDATA": "Ember or another ROM or Envy fork",
    "MOBDATA": "Ember or another ROM fork",
    "OBJDATA": "Ember or another ROM fork",
    "MOBDB": "Greed",
    "ROOMDB": "Greed",
    "NEWOBJECTS": "a Merc or ROM fork",
    "MOBILESNEW": "a ROM fork",
}
_SIGNS = {
    Dialect.ROM: r"^(stand|sit|rest|sleep)\w* \w+ \w+ \d"
    r"|^(weapon|armor|key|treasure|trash) \w+ \w+$"
    r"|\A\s*#AREA\s[^~#]*~[^~#]*~[^~#]*~\s*\d+ +\d+|^#(MOB|OBJ)OLD",
    Dialect.SMAUG: r"^#(AUTHOR|RANGES|VERSION|ECONOMY)\b",
    Dialect.ENVY: r"^([^~\n]{1,40}~ +){3}[^~\n]{1,40}~|^\d+ +[\w -]{1,30}~ +\d|^#RECALL",
}
# Sections about the running of the other game, whose loss is not worth a line in the report.
_SETTINGS = {"RANGES", "VERSION", "ECONOMY", "FLAGS", "RECALL", "RESETMSG", "CLIMATE", "SPELLLIMIT"}
_SECTION = re.compile(r"^[ \t]*#(?:[A-Za-z]{4,}\b|\$)", re.MULTILINE)
_RANGE = re.compile(r"\s*[{\[(<][^}\])>]{0,12}[}\])>]\s*")


def read_are(scanner: Scanner, program_files: ProgramFiles) -> Zone:
    return _AreFile(scanner, program_files).read()


class _AreFile:
    def __init__(self, scanner: Scanner, program_files: ProgramFiles) -> None:
        self._scanner, self._program_files = scanner, program_files
        signs = (each for each, sign in _SIGNS.items() if re.search(sign, scanner.text, re.M))
        self._zone = Zone(file=scanner.file, dialect=next(signs, Dialect.MERC))
        self._named_files: list[tuple[Place, int, str]] = []

    def read(self) -> Zone:
        scanner, zone = self._scanner, self._zone
        if not _SECTION.search(scanner.text):
            raise scanner.fault("it has no section such as #AREA or #ROOMS, so it is no area")
        while found := _SECTION.search(scanner.text, scanner.at):
            scanner.at = found.end()
            if (name := found[0].strip()[1:].upper()) == "$":
                break
            if name in _FORKS:
                raise scanner.fault(f"#{name} is from {_FORKS[name]}, whose files cannot be read")
            try:
                self._section(name)
            except Unreadable as fault:
                scanner.problems.append(f"{fault.place}: #{name} is cut short: {fault.reason}.")
        if not (zone.mobs or zone.objects) and re.search(r"(?m)^Credits\s.*~", scanner.text):
            zone.dialect = Dialect.ROM  # only its editor writes that line
        self._attach_files()
        records = [*zone.rooms.values(), *zone.mobs.values(), *zone.objects.values()]
        inline = (each for record in records for each in record.scripts)
        zone.scripts += (
            it for it in inline if isinstance(it, Script) and it.place.file == zone.file
        )
        return zone

    def _section(self, name: str) -> None:
        scanner, zone, dialect = self._scanner, self._zone, self._zone.dialect
        readers: dict[str, Callable[[], None]] = {
            "AREA": self._heading,
            "AREADATA": self._keyed_heading,
            "AUTHOR": self._author,
            "HELPS": self._helps,
            "RESETS": self._resets,
            "SHOPS": self._shops,
            "SPECIALS": self._specials,
            "MOBPROGS": self._programs,
        }
        if name in readers:
            readers[name]()
        elif name == "ROOMS":
            scanner.collect("room", partial(read_room, scanner, dialect), zone.rooms)
        elif name in ("MOBILES", "MOBOLD"):
            scanner.collect("mob", partial(read_mob, scanner, dialect), zone.mobs)
        elif name in ("OBJECTS", "OBJOLD"):
            scanner.collect("object", partial(read_object, scanner, dialect), zone.objects)
        elif name not in _SETTINGS and scanner.peek() not in ("#0", "0", "S"):
            scanner.problems.append(f"{scanner.place}: #{name[:30]} has no place here.")

    def _author(self) -> None:
        self._zone.authors = self._scanner.string()

    def _resets(self) -> None:
        for place, line in self._lines():
            self._zone.resets.append(Reset(place, line[0], tuple(leading_numbers(line[1:])[1:])))

    def _shops(self) -> None:
        for _, line in self._lines():
            if len(numbers := leading_numbers(line)) >= 6:
                types = (name_at(TYPES[self._zone.dialect], each) for each in numbers[1:6])
                self._zone.shops.append(Shop(numbers[0], tuple(filter(None, types))))

    def _specials(self) -> None:
        self._zone.specials += ((vnum, word.lower()) for _, vnum, word in self._mob_lines())

    def _programs(self) -> None:
        if self._scanner.peek().startswith("#"):
            self._zone.scripts += self._scanner.records("program", self._program)
        else:
            self._named_files += self._mob_lines()

    def _program(self, place: Place, vnum: int) -> Script:
        return Script(place=place, vnum=vnum, body=self._scanner.string())

    def _heading(self) -> None:
        scanner, zone = self._scanner, self._zone
        strings = [scanner.string()]
        while len(strings) < 3 and not scanner.at_heading() and "~" in scanner.next_line():
            strings.append(scanner.string())
        self._credits(strings[-1])
        if len(strings) > 1:
            zone.name = zone.name if strings[1].islower() and zone.authors else strings[1]

    def _credits(self, line: str) -> None:
        """Such as "{ 5 15} Author  The Title"."""
        zone, words = self._zone, line.strip()
        if found := _RANGE.match(line):
            words = line[found.end() :]
            author, _, title = words.partition(" ")
            if title.strip() and not (zone.name and words.startswith(zone.name)):
                zone.authors, words = author, title.strip()
        zone.name = words

    def _keyed_heading(self) -> None:
        scanner, zone, fields = self._scanner, self._zone, {}
        while not scanner.at_heading() and (line := scanner.line()).lower() != "end":
            name, *value = line.split(maxsplit=1)
            fields[name.lower()] = "".join(value).rstrip("~").strip()
        self._credits(name := fields.get("name", ""))
        if not zone.authors:
            name = zone.name
            self._credits(fields.get("credits", ""))
            zone.name = name
        named = (fields.get(each, "") for each in ("author", "builders"))
        zone.authors = zone.authors or next((it for it in named if it.lower() != "none" and it), "")

    def _helps(self) -> None:
        scanner = self._scanner
        while not scanner.at_heading():
            scanner.number()
            if (keywords := scanner.string().strip()).startswith("$"):
                return
            self._zone.helps.append((keywords, scanner.string().removeprefix(".")))

    def _lines(self) -> list[tuple[Place, str]]:
        scanner, lines = self._scanner, []
        while not scanner.at_heading() and scanner.peek() not in ("S", "s", "0"):
            lines.append((scanner.place, scanner.line().upper()))
        return lines

    def _mob_lines(self) -> list[tuple[Place, int, str]]:
        found = ((at, re.match(r"M\s+([0-9]{1,10})\s+(\S+)", line)) for at, line in self._lines())
        return [(place, int(each[1]), each[2]) for place, each in found if each]

    def _attach_files(self) -> None:
        mobs = self._zone.mobs
        for mob in mobs.values():
            for each in [it for it in mob.scripts if it.event == "in_file"]:
                self._named_files.append((mob.place, mob.vnum, each.argument))
                mob.scripts.remove(each)
        for place, vnum, name in self._named_files:
            try:
                if not (scanner := self._program_files(name)) or vnum not in mobs:
                    lacking = f"mob {vnum}" if scanner else f"file {name.lower()[:40]}"
                    raise Unreadable(place, f"there is no {lacking}")
                mobs[vnum].scripts += read_programs(scanner, Kind.MOB)
            except Unreadable as fault:
                self._scanner.problems.append(f"{fault}, so its programs are left out.")
