"""Writes a world, or some of its areas, as TOML."""

from collections.abc import Sequence
from pathlib import Path

from axefang.files.disk import read_bytes, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.world._added import SUFFIX, added_files
from axefang.files.world._area_file import is_area_file, neighbours_toml, parse_package
from axefang.files.world.export import ZONE, home_of, part_of, snapshot, world_texts, write_export
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import NOUNS
from axefang.files.world.source import INDEX, KINDS, WorldSource, parse_world
from axefang.files.world.stock import BASE, base_file
from axefang.files.world.zone import zone_text
from axefang.share.hub import Hub
from axefang.share.lifecycle import sole_change
from axefang.sysop._world_summary import Summary, unreadable
from axefang.sysop.backup import unused_name

_FILE_HEADING = "# An area for Axe & Fang. To add it to a game: axefang build FILE --add\n\n"


def export_world(hub: Hub, folder: Path, areas: Sequence[str] = ()) -> Summary:
    """Into a folder or, if the name ends in .toml, one area into one file."""
    game = hub.game
    with hub.scribe.files_at_rest():
        library = DiskLibrary(game)
        whole = snapshot(game, library)
        notes = [f"{each} is damaged, and is left out." for each in unreadable(library)]
        carried = {ZONE: game.zone_file, BASE: base_file(game)}
        carried |= {key + SUFFIX: path for key, path in added_files(game.zones).items()}
        files = {
            name: path.read_bytes() for name, path in carried.items() if path.exists() and not areas
        }
    if is_area_file(folder):
        return _export_file(game, whole, folder, areas, notes)
    if files.get(ZONE) == zone_text(whole).encode():
        del files[ZONE]
    world = part_of(whole, areas) if areas else whole
    texts = world_texts(world, whole=not areas)
    if areas:
        texts[INDEX] += neighbours_toml(world, whole)
    with sole_change(game):
        Journal.of_export(folder).recover()
        aside = unused_name(game.backups, "before-export", suffix="")
        write_export(folder, {name: text.encode() for name, text in texts.items()} | files, aside)
    if areas:
        notes += _ties(world)
    try:
        parse_world(texts, folder, whole if areas else None)
    except FileError as error:
        notes.append(f"Mend this before you build: {error}")
    return Summary.of(world, notes, aside if aside.exists() else None)


def _export_file(
    game: GameDir, whole: WorldSource, path: Path, areas: Sequence[str], notes: list[str]
) -> Summary:
    if len(set(areas)) != 1:
        raise FileError(f"{path}: a file holds one area. Give --area once, or name a folder.")
    if path.resolve().parent == game.zones.resolve() or path.resolve() == game.settings.resolve():
        raise FileError(f"{path}: would replace part of the game. Name a file outside it.")
    part, key = part_of(whole, areas), areas[0]
    body = world_texts(part, whole=False)[f"{key}.toml"].removeprefix("[area]\n")
    text = f'{_FILE_HEADING}[area]\nkey = "{key}"\n{body}{neighbours_toml(part, whole)}'
    aside = None
    with sole_change(game):
        if path.exists() and (old := read_bytes(path)) != text.encode():
            aside = unused_name(game.backups, "before-export", suffix="")
            write_file(aside / path.name, old)
        write_file(path, text.encode())
    notes += _ties(part)
    area = part.areas[key]
    if lacking := [name for name in ("authors", "licence", "version") if not getattr(area, name)]:
        notes.append(
            f"The area does not state its {', '.join(lacking)}. Set them with buildarea, or"
            " under [area] in the file."
        )
    try:
        parse_package(text, path, whole)
    except FileError as error:
        notes.append(f"Mend this before you build: {error}")
    return Summary.of(part, notes, aside)


def _ties(part: WorldSource) -> list[str]:
    borrowed = [
        f"{NOUNS[section]} {key} comes along from another area."
        for section in KINDS
        for key, proto in part.section(section).items()
        if home_of(proto) not in part.areas
    ]
    return borrowed + [
        f"room {key}: the way {way} leads out, to {exit.to}."
        for key, room in part.rooms.items()
        for way, exit in room.exits.items()
        if exit.to and exit.to not in part.rooms
    ]
