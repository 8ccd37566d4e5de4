"""Finds the areas in the files and folders that a sysop names, and reads them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from axefang.decoding import decoded
from axefang.files.diku._are_file import read_are
from axefang.files.diku._records import Dialect, Zone
from axefang.files.diku._scanner import Scanner, Unreadable
from axefang.files.diku._zone_files import SUFFIXES, read_set
from axefang.files.disk import LARGEST_TEXT, locate, read_bytes
from axefang.files.errors import FileError

MOST_FILES = 10_000
MOST_RECORDS = 60_000  # of each kind, since a game has 65,536 numbers for it
DEEPEST_FOLDER = 3  # from a game's own folder down to lib/world/wld

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_CREDIT_TOPICS = re.compile(r"\b(DIKU|DIKUMUD|MERC|ENVY|ROM|SMAUG|CIRCLEMUD|CREDITS)\b")


@dataclass
class Found:
    zones: list[Zone] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # files in a folder that holds good ones too
    worlds: dict[Zone, Dialect] = field(default_factory=dict)  # the commonest under its path


def read_paths(paths: Sequence[Path]) -> Found:
    found = Found()
    seen: set[Path] = set()
    for path, groups in _groups(paths):
        zones, refused = [], []
        for files in groups:
            if seen.issuperset(resolved := {each.resolve() for each in files}):
                continue
            seen |= resolved
            problems: list[str] = []
            try:
                zones += _read_group(files, problems)
                found.problems += problems
            except Unreadable as fault:
                refused.append(f"{fault}.")
        areas = [each for each in zones if each.rooms or each.mobs or each.objects]
        if not areas and refused:
            raise FileError(*refused[:5])
        found.refused += refused
        found.zones += zones
        for dialect, _ in Counter(each.dialect for each in areas).most_common(1):
            found.worlds |= dict.fromkeys(areas, dialect)
            areas[0].helps += _credits_text(path)
    if not found.worlds:
        raise FileError(*found.problems[:5], f"{paths[0]}: has no room, mob or object to import.")
    for part in ("rooms", "mobs", "objects"):
        if sum(len(getattr(zone, part)) for zone in found.worlds) > MOST_RECORDS:
            raise FileError(f"{paths[0]}: an import takes {MOST_RECORDS:,} {part} at most.")
    _keep_credit_topics(found)
    return found


def _keep_credit_topics(found: Found) -> None:
    """A file of help alone describes another game's commands, but licences ask for some of it."""
    others = [each for each in found.zones if each not in found.worlds]
    found.zones = list(found.worlds)
    for zone in others:
        kept = [each for each in zone.helps if _CREDIT_TOPICS.search(each[0].upper())]
        found.zones[0].helps += kept
        note = f"{len(kept)} of its {len(zone.helps)} help topics are credits, and are kept"
        found.problems.append(f"{zone.file}: has no area" + (f". {note}." if zone.helps else "."))


def _credits_text(path: Path) -> list[tuple[str, str]]:
    """Circle keeps its credits and its help beside the world's folder."""
    places = (locate(path, *each) for each in (("lib", "text"), ("text",), ("..", "text")))
    if not (folder := next((each for each in places if each.is_dir()), None)):
        return []
    topics = [("'original credits'", _text(it)) for it in folder.glob("credits") if it.is_file()]
    for file in filter(Path.is_file, sorted(folder.glob("help/*.hlp"))):
        entries = (it.strip().partition("\n") for it in re.split(r"(?m)^#\d*$", _text(file)))
        topics += ((words, text) for words, _, text in entries if "CIRCLEMUD" in words.split())
    return topics


def _suffix(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _groups(paths: Sequence[Path]) -> Iterator[tuple[Path, list[list[Path]]]]:
    """The files to be read together, under each path."""
    for path in paths:
        if not path.exists():
            raise FileError(f"{path}: there is no such file or folder.")
        if path.is_dir():
            files = _files_under(path)
        elif _suffix(path) in SUFFIXES:
            files = [path, *(each for each in _kin(path) if each.is_file())]
        else:
            yield path, [[path]]
            continue
        sets: dict[object, dict[str, Path]] = defaultdict(dict)
        for each in files:
            home = each.parent.parent if each.parent.name.lower() in SUFFIXES else each.parent
            name = each if _suffix(each) == "are" else (home.resolve(), each.stem.lower())
            sets[name].setdefault(_suffix(each), each)
        if not sets:
            raise FileError(f"{path}: holds no .are, .wld, .mob or .obj file.")
        yield path, [list(each.values()) for each in sets.values()]


def _kin(path: Path) -> Iterator[Path]:
    """One of a zone's files stands for them all."""
    for suffix in SUFFIXES:
        yield locate(path.parent, f"{path.stem}.{suffix}")
        if path.absolute().parent.name.lower() in SUFFIXES:
            yield locate(path.absolute().parent.parent, suffix, f"{path.stem}.{suffix}")


def _files_under(folder: Path) -> list[Path]:
    files = []
    for depth in range(DEEPEST_FOLDER + 1):
        for each in folder.glob("*/" * depth + "*.???"):
            if _suffix(each) in ("are", *SUFFIXES) and each.is_file() and each.name[0] != ".":
                files.append(each)
            if len(files) > MOST_FILES:
                raise FileError(f"{folder}: holds over {MOST_FILES:,} area files. Name fewer.")
        if files:  # deeper ones are backups
            break
    return sorted(files, key=lambda each: (each.stem.lower().zfill(12 * each.stem.isdigit()), each))


def _text(path: Path) -> str:
    return text_of(read_bytes(path, most=LARGEST_TEXT))


def text_of(data: bytes) -> str:
    """Merc writes its line ends as LF CR. A stray byte is most often Windows' or Latin-1."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        text = decoded(data)
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            is_drawing = re.search(rb"[\xb0-\xdf]{3}", data)
            text = data.decode("cp437" if is_drawing else "cp1252", "ignore")
    return _ESCAPES.sub("", text if "\n" in text else text.replace("\r", "\n"))


def _read_group(files: list[Path], problems: list[str]) -> list[Zone]:
    if _suffix(files[0]) in SUFFIXES:
        return read_set({_suffix(each): (each.name, _text(each)) for each in files}, problems)
    scanner = Scanner(files[0].name, _text(files[0]), problems)
    zone = read_are(scanner, partial(_program_file, files[0].parent, problems))
    scanner.require_known_layout()
    return [zone]


def _program_file(folder: Path, problems: list[str], name: str) -> Scanner | None:
    """Only by a plain name, so that an area cannot have any other file read."""
    if not re.fullmatch(r"\w[\w.-]{0,60}", name):
        return None
    paths = (locate(folder, *place, name) for place in (("MOBProgs",), (), ("..", "MOBProgs")))
    path = next((each for each in paths if each.is_file()), None)
    return Scanner(path.name, _text(path), problems) if path else None
