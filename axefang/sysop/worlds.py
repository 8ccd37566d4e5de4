"""Takes a world out as TOML, and brings one in: whole, one area, or a newer stock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from axefang.files.disk import locate, read_text
from axefang.files.errors import FileError
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.journal import Journal
from axefang.files.world.build import start_game, write_world
from axefang.files.world.export import (
    ZONE,
    home_of,
    part_of,
    snapshot,
    world_texts,
    write_export,
    zone_of,
)
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import (
    NOUNS,
    Merge,
    edited,
    extended,
    merged,
    under_numbers,
    upgraded,
    with_new_settings,
)
from axefang.files.world.source import KINDS, WorldSource, parse_world, read_texts, read_world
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
from axefang.game.model.prototypes import Proto
from axefang.share.hub import Hub
from axefang.share.lifecycle import closed_for_work, opened, sole_change
from axefang.share.paths import DataDir
from axefang.sysop.backup import back_up, unused_name

_NewFile = tuple[Path, bytes, str | None]  # with the digest of the text that it replaces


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

    @classmethod
    def of(cls, merge: Merge) -> "Changes":
        added = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.added(name)]
        changed = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.changed(name)]
        if merge.after.landmarks != merge.before.landmarks:
            changed.append("landmarks")
        loads = merge.new_loads.total(), merge.dropped_loads.total()
        return cls(added, changed, *loads, list(merge.kept), list(merge.notes))

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.changed or self.loads_added or self.loads_removed)


def export_world(hub: Hub, folder: Path, areas: Sequence[str] = ()) -> Summary:
    game = hub.game
    with hub.scribe.files_at_rest():
        library = DiskLibrary(game)
        whole = snapshot(game, library)
        notes = [f"{each} is damaged, and is left out." for each in _unreadable(library)]
        carried = {ZONE: game.zone_file, BASE: base_file(game)}
        files = {
            name: path.read_bytes() for name, path in carried.items() if path.exists() and not areas
        }
    if files.get(ZONE) == zone_text(whole).encode():
        del files[ZONE]
    world = part_of(whole, areas) if areas else whole
    texts = world_texts(world, whole=not areas)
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


def _unreadable(library: DiskLibrary) -> list[str]:
    """Damaged records, and rooms that were cut off the end of their file."""
    lost = {section: set(library.table_of(kind).faults()) for section, kind in KINDS.items()}
    lost["rooms"] |= {number for _, _, number in library.lost_exits()}
    return [f"{NOUNS[section]} {number}" for section in lost for number in sorted(lost[section])]


def _whole_snapshot(hub: Hub) -> WorldSource:
    """In a merge, what is lost would pass for the gods' doing, and be saved so."""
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
    if folder.resolve() == game.zones.resolve():
        raise FileError(f"{folder}: is part of the game. Build from what axefang export writes.")
    source = _read_source(folder)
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
    return Summary.of(source, DiskLibrary(game).loads()[1])


def _read_source(folder: Path, host: WorldSource | None = None) -> WorldSource:
    if Journal.of_export(folder).is_unfinished:
        raise FileError(f"{folder}: the export into it was cut short. Run that export again.")
    return read_world(folder, host)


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


def add_areas(hub: Hub, folder: Path) -> Changes:
    with _merging(hub):
        ours = _whole_snapshot(hub)
        merge = extended(ours, _read_source(folder, host=ours))
        changes = Changes.of(merge)
        changes.backup = str(back_up(hub))
        _carry_out(hub, merge, [])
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
    merge = upgraded(base.world, ours, newer.world)
    changes = Changes.of(merge)
    changes.edited = edited(base.world, ours)
    files = _newer_files(game, base, stock, changes)
    if dry_run:
        return changes
    if not changes.is_empty or newer != base:
        changes.backup = str(back_up(hub))
        _carry_out(hub, merge, [*files, (base_file(game), newer.packed(), None)])
    return changes


def _newer_files(game: GameDir, base: Base, stock: Path, changes: Changes) -> list[_NewFile]:
    files: list[_NewFile] = []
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


def _carry_out(hub: Hub, merge: Merge, files: list[_NewFile]) -> None:
    """In one transaction, so it happens whole or not at all. What is slow is done before it.

    Everything is merged once more, as a god or the sysop may have got there since it was read.
    """
    before, after, workshop = merge.before, merge.after, hub.workshop
    keys = {section: [*merge.added(section), *merge.changed(section)] for section in KINDS}
    areas = [*merge.added("areas"), *merge.changed("areas")]
    drop, add = merge.dropped_loads, merge.new_loads
    with hub.reading():
        for proto in _records(hub.library, merge, keys):
            hub.library.table_of(type(proto)).require_fit(proto)
    with hub.reading():
        hub.library.loads()  # parses the records again, if a god's save has dropped them
    with hub.transaction():
        library = hub.library
        workshop.reread_texts()
        workshop.save_all(records := _records(library, merge, keys))
        for section, kind in KINDS.items():
            after.section(section).update({it.key: it for it in records if type(it) is kind})
        listed = library.area_keys
        for key in areas:
            now = library.area(key) if key in listed else None
            workshop.save_area(
                merged(before.area(key), now, after.areas[key], []) or after.areas[key]
            )
        landmarks = merged(before.landmarks, library.landmarks, after.landmarks, [])
        if landmarks != library.landmarks:
            workshop.save_index(library.area_keys, landmarks)
        if drop or add:
            text = amended(zone_of(hub.game, library), after, drop, add, "left the stock")
            workshop.save_text(ZONE, text)
        for file in files:
            workshop.save_file(*file)
        workshop.reload_zones()
    hub.scribe.finish_writes()


def _records(library: DiskLibrary, merge: Merge, keys: dict[str, list[str]]) -> list[Proto]:
    """As they are to be saved, under this game's numbers."""
    records = []
    for section, kind in KINDS.items():
        table, before = library.table_of(kind), merge.before.section(section)
        fresh = count(len(table))
        for key in keys[section]:
            number = table.number_of(key)
            new = merge.after.section(section)[key]
            new = replace(new, number=next(fresh) if number is None else number)
            records.append(merged(before.get(key), table.by_key(key), new, []) or new)
    return records
