"""Exports a world, brings in a world, an area or a newer stock, and removes an area."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from axefang.files.disk import locate, read_bytes, read_text, write_file
from axefang.files.errors import FileError
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.journal import Journal
from axefang.files.world._added import SUFFIX, Added, added_file, added_files, read_added
from axefang.files.world._adding import plan_addition, plan_upgrade
from axefang.files.world._area_file import (
    is_area_file,
    neighbours_toml,
    parse_package,
    read_package,
)
from axefang.files.world._removing import plan_removal
from axefang.files.world._renaming import Renames
from axefang.files.world.build import start_game, write_world
from axefang.files.world.export import (
    ZONE,
    _own_part,
    home_of,
    part_of,
    snapshot,
    world_texts,
    write_export,
)
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import (
    NOUNS,
    Merge,
    edited,
    under_numbers,
    with_new_settings,
)
from axefang.files.world.source import (
    INDEX,
    KINDS,
    WorldSource,
    parse_world,
    read_texts,
    read_world,
)
from axefang.files.world.stock import (
    BASE,
    Base,
    base_file,
    digest,
    read_base,
    stock_texts,
    text_digest,
    text_digests,
    text_files,
)
from axefang.files.world.zone import amended, reader_of, renumbered, tally, zone_text
from axefang.share.hub import Hub
from axefang.share.lifecycle import closed_for_work, opened, sole_change
from axefang.share.paths import DataDir
from axefang.sysop._applying import NewFile, apply_merge, revision_of
from axefang.sysop.backup import back_up, unused_name

_FILE_HEADING = "# An area for Axe & Fang. To add it to a game: axefang build FILE --add\n\n"


@dataclass
class Summary:
    """The size of a world that was written."""

    areas: int
    rooms: int
    mobs: int
    objects: int
    quests: int
    notes: list[str]
    backup: str | None = None

    @classmethod
    def of(cls, world: WorldSource, notes: list[str], backup: Path | None = None) -> "Summary":
        sizes = {name: len(world.section(name)) for name in NOUNS}
        return cls(**sizes, notes=notes, backup=str(backup) if backup else None)


@dataclass
class Changes:
    added: list[str]
    changed: list[str]
    loads_added: int
    loads_removed: int
    kept: list[str]  # changed on both sides; the game's own version stands
    notes: list[str]
    edited: list[str] = field(default_factory=list)  # stock records that the gods have changed
    backup: str | None = None
    removed: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, merge: Merge) -> "Changes":
        added = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.added(name)]
        changed = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.changed(name)]
        if merge.after.landmarks != merge.before.landmarks:
            changed.append("landmarks")
        loads = merge.new_loads.total(), merge.dropped_loads.total()
        removed = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.removed(name)]
        return cls(added, changed, *loads, list(merge.kept), list(merge.notes), removed=removed)

    @property
    def is_empty(self) -> bool:
        return not (
            self.added or self.changed or self.removed or self.loads_added or self.loads_removed
        )


def export_world(hub: Hub, folder: Path, areas: Sequence[str] = ()) -> Summary:
    """Into a folder or, if the name ends in .toml, one area into one file."""
    game = hub.game
    with hub.scribe.files_at_rest():
        library = DiskLibrary(game)
        whole = snapshot(game, library)
        notes = [f"{each} is damaged, and is left out." for each in _unreadable(library)]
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


def _unreadable(library: DiskLibrary) -> list[str]:
    """Damaged records, and rooms that were cut off the end of their file."""
    lost = {section: set(library.table_of(kind).faults()) for section, kind in KINDS.items()}
    lost["rooms"] |= {number for _, _, number in library.lost_exits()}
    return [f"{NOUNS[section]} {number}" for section in lost for number in sorted(lost[section])]


def _whole_snapshot(hub: Hub) -> WorldSource:
    """Refuses a damaged world: a merge would take a lost record for a god's deletion."""
    with hub.reading():
        hub.workshop.reread_texts()
        if lost := _unreadable(hub.library):
            raise FileError(
                f"{hub.game.root}: {lost[0]} is damaged, so nothing is changed. {RESTORE}"
                " To go on without it, export the world and build it."
            )
        return snapshot(hub.game, hub.library)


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


def build_world(folder: Path, game: GameDir) -> Summary:
    """Make a game of the world in a folder, or put that world in place of the game's."""
    if is_area_file(folder):
        raise FileError(f"{folder}: is one area, not a world. To put it into a game, use --add.")
    if folder.resolve() == game.zones.resolve():
        raise FileError(f"{folder}: is part of the game. Build from what axefang export writes.")
    _require_finished(folder)
    source = read_world(folder)
    read_added(folder)  # refuse a damaged one before anything is written
    base = read_base(locate(folder, BASE))
    if base is None and read_texts(folder) == read_texts(stock_data() / "world"):
        base = Base.of(source, stock_data())
    if Journal.of(game).is_unfinished or game.exists:
        with sole_change(game):
            return _rebuild(folder, game, source, base)
    with closed_for_work(game):
        if game.exists:
            raise FileError(f"{game.root}: a game was made there meanwhile. Run this again.")
        base = base and replace(base, texts=text_digests(stock_data()))
        start_game(game, source, base, _carried_zone(folder, source, source))
        for path, data in _carried_bases(folder, game).items():
            write_file(path, data)
    return Summary.of(source, DiskLibrary(game).loads()[1])


def _require_finished(folder: Path) -> None:
    if folder.is_dir() and Journal.of_export(folder).is_unfinished:
        raise FileError(f"{folder}: the export into it was cut short. Run that export again.")


def _carried_bases(folder: Path, game: GameDir) -> dict[Path, bytes]:
    return {added_file(game, key): each.packed() for key, each in read_added(folder).items()}


def _rebuild(folder: Path, game: GameDir, source: WorldSource, base: Base | None) -> Summary:
    with opened(game) as hub:
        backup = back_up(hub)
    with closed_for_work(game):
        library = DiskLibrary(game)
        damaged = [f"{each} was damaged, and is dropped." for each in _unreadable(library)]
        # Objects that the source lacks stay, as characters may own them.
        old = WorldSource(source.landmarks, objects={each.key: each for each in library.objects})
        tables = {section: library.table_of(kind) for section, kind in KINDS.items()}
        used = {section: len(table) for section, table in tables.items()}
        numbers = {
            section: {key: n for n in range(len(table)) if (key := table.key_of(n))}
            for section, table in tables.items()
        }
        world = under_numbers(source.joined(old), numbers, used)
        data = DataDir(game.data)
        gone = [game.area_file(key) for key in library.area_keys if key not in world.areas]
        others: dict[Path, bytes | None] = dict.fromkeys([*gone, data.checksum, data.asleep])
        others |= _carried_bases(folder, game)
        if base:
            own = read_base(base_file(game)) or base
            others[base_file(game)] = replace(base, texts=own.texts).packed()
        write_world(game, world, _carried_zone(folder, source, world), used, others)
    notes = [
        f"{NOUNS[section]} {key} is not in the source, and "
        + ("is kept for whoever owns one." if key in world.section(section) else "is removed.")
        for section, keys in numbers.items()
        for key in keys
        if key not in source.section(section)
    ]
    return Summary.of(world, damaged + notes + DiskLibrary(game).loads()[1], backup)


def _carried_zone(folder: Path, source: WorldSource, world: WorldSource) -> bytes | None:
    """The sysop's own zone file, made to agree with the loads of the TOML."""
    if not (path := locate(folder, ZONE)).exists():
        return None
    written = read_text(path)
    text = renumbered(written, source, world)
    found, wanted = tally(reader_of(world).read(text, path)[0]), tally(world.loads)
    text = amended(text, world, found - wanted, wanted - found, "not in the TOML")
    return path.read_bytes() if text == written else text.encode()


@contextmanager
def _merging(hub: Hub) -> Iterator[None]:
    with sole_change(hub.game):
        hub.scribe.finish_writes()  # those of a merge that was killed
        yield


def add_areas(hub: Hub, folder: Path, as_key: str = "") -> Changes:
    """Add the areas of a file or a folder, or update them if the game has older versions."""
    game = hub.game
    with _merging(hub):
        ours = _whole_snapshot(hub)
        _require_finished(folder)
        package = read_package(folder, ours)
        stock = read_base(base_file(game))
        merge, bases = plan_addition(ours, package, read_added(game.zones), stock, as_key)
        changes = Changes.of(merge)
        changes.backup = str(back_up(hub))
        files: list[NewFile]
        files = [(added_file(game, key), base.packed(), None) for key, base in bases.items()]
        apply_merge(hub, merge, files, "left the area")
    return changes


def remove_area(hub: Hub, key: str, dry_run: bool = False) -> Changes:
    with _merging(hub):
        revision = revision_of(hub)
        ours = _whole_snapshot(hub)
        merge = plan_removal(ours, key)
        changes = Changes.of(merge)
        if not dry_run:
            files: list[NewFile] = []
            if not (path := added_file(hub.game, key)).exists():
                files = [(path, Added.of(key, _own_part(ours, [key]), Renames()).packed(), None)]
            changes.backup = str(back_up(hub))
            apply_merge(hub, merge, files, "area removed", revision)
    return changes


def upgrade_game(hub: Hub, dry_run: bool = False, stock: Path | None = None) -> Changes:
    with _merging(hub):
        return _upgrade(hub, dry_run, stock or stock_data())


def _upgrade(hub: Hub, dry_run: bool, stock: Path) -> Changes:
    game = hub.game
    if not (base := read_base(base_file(game))):
        raise FileError(
            f"{game.root}: was not made from the stock world, so there is nothing to upgrade."
            " To give it a stock area: export --area from a new game, then build --add."
        )
    newer = Base.of(read_world(stock / "world"), stock)
    ours = _whole_snapshot(hub)
    merge = plan_upgrade(ours, base, newer, reserved=added_files(game.zones))
    changes = Changes.of(merge)
    changes.edited = edited(base.world, ours)
    files = _newer_files(game, base, stock, changes)
    if dry_run:
        return changes
    if not changes.is_empty or newer != base:
        changes.backup = str(back_up(hub))
        apply_merge(hub, merge, [*files, (base_file(game), newer.packed(), None)], "left the stock")
    return changes


def _newer_files(game: GameDir, base: Base, stock: Path, changes: Changes) -> list[NewFile]:
    files: list[NewFile] = []
    texts, digests = stock_texts(game, stock), text_digests(stock)
    for name, path in text_files(game).items():
        old, mine, new = base.texts.get(name, ""), digest(path), digests[name]
        if new in (old, mine):
            continue
        if mine == old:
            files.append((path, texts[path], mine))
            changes.changed.append(f"file {name}")
        else:
            changes.kept.append(f"file {name}")
    if game.settings.exists():
        text, names = with_new_settings(present := read_text(game.settings))
        changes.added += [f"setting {name}" for name in names]
        if names:
            files.append((game.settings, text.encode(), text_digest(present)))
    return files
