"""Areas in transit between games: one TOML file, or a folder with a world.toml."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from axefang.files.disk import read_text
from axefang.files.errors import FileError
from axefang.files.proofreader import Proofreader
from axefang.files.validation import blaming, checked, parse_leniently
from axefang.files.world._keys import LONGEST_NAME, short_name, words_of
from axefang.files.world.source import (
    INDEX,
    NEIGHBOURS,
    WorldSource,
    _Reading,
    is_area_key,
    quest_keys,
    read_texts,
)
from axefang.files.world.toml_writer import table
from axefang.game.model.prototypes import QuestProto, RoomProto
from axefang.game.model.triggers import trigger_keys

_LONGEST_KEY = 2 * LONGEST_NAME
_COPY_MARKS = re.compile(r"^copy of |(\s*\(\d+\)|\s+(- )?copy( \d+)?|\.toml|\.txt)+$")


class Package(Struct):
    world: WorldSource
    # A fingerprint of each room and quest that it names and does not hold, by key.
    neighbours: dict[str, str] = {}
    is_file: bool = False


def is_area_file(path: Path) -> bool:
    return path.is_file() or (path.suffix.lower() == ".toml" and not path.is_dir())


def read_package(path: Path, host: WorldSource) -> Package:
    return _read_file(path, host) if is_area_file(path) else _read_folder(path, host)


def _read_folder(folder: Path, host: WorldSource) -> Package:
    texts = read_texts(folder)
    with Proofreader() as reader:
        world = _Reading(reader, texts, folder, host).world()
    index = parse_leniently(texts[INDEX], INDEX)[0] or {}
    return Package(world, _neighbours(index, folder / INDEX))


def _read_file(path: Path, host: WorldSource) -> Package:
    if not path.exists():
        raise FileError(f"{path}: there is no such file.")
    return parse_package(read_text(path), path, host)


def parse_package(text: str, path: Path, host: WorldSource) -> Package:
    with Proofreader() as reader:
        content = reader.document(text, path) or {}
        if "areas" in content:
            raise FileError(f"{path}: lists the areas of a world. Name its folder instead.")
        if not content:
            reader.stop_if_any()
        heading = content.get("area")
        key = _area_key(heading.get("key") if isinstance(heading, dict) else None, path)
        neighbours = _neighbours(content, path)
        content.pop(NEIGHBOURS, None)
        world = _Reading(reader, {}, path.parent, host).lone_area(key, path, content, neighbours)
    return Package(world, neighbours, is_file=True)


def _area_key(stated: object, path: Path) -> str:
    """Without one in the file, its name, less what a browser or a file manager adds to a copy."""
    if stated is None:
        stem = _COPY_MARKS.sub("", path.name.lower())
        key = stem if is_area_key(stem) else "-".join(words_of(stem))
        key = key if len(key) <= _LONGEST_KEY else short_name(key, "")
    else:
        key = stated.lower() if isinstance(stated, str) else ""
    if not is_area_key(key):
        raise FileError(
            f'{path}: "{path.stem if stated is None else stated}" cannot name an area. Under'
            ' [area], write a key of a-z, 0-9, _ and -, such as: key = "mill"'
        )
    return key


def _neighbours(content: Mapping[str, object], path: Path) -> dict[str, str]:
    with blaming(path):
        return checked(content.get(NEIGHBOURS, {}), dict[str, str], NEIGHBOURS)


def outside_keys(part: WorldSource) -> Iterator[tuple[str, str]]:
    """Yields (section, key) for each room and quest that the part names and does not hold."""
    named = [("rooms", exit.to) for room in part.rooms.values() for exit in room.exits.values()]
    named += [need[1:] for quest in part.quests.values() for need in quest_keys(quest)]
    named += [need[1:] for proto in part.records() for need in trigger_keys(proto, part.mobs)]
    held = {"rooms": part.rooms.keys(), "quests": part.quests.keys()}
    for section, key in dict.fromkeys(named):
        if key and section in held and key not in held[section]:
            yield section, key


def fingerprint(record: RoomProto | QuestProto) -> str:
    text = record.description if isinstance(record, RoomProto) else record.offer
    return hashlib.sha256(f"{record.name}\n{text}".encode()).hexdigest()[:12]


def neighbours_toml(part: WorldSource, whole: WorldSource) -> str:
    found = ((key, whole.section(section).get(key)) for section, key in outside_keys(part))
    prints = {key: fingerprint(record) if record else "" for key, record in found}
    remark = "# Fingerprints of what this names outside itself, so that no namesake is linked.\n"
    return f"\n{remark}{table([NEIGHBOURS], prints)}" if prints else ""
