"""Makes a game of a world in TOML, or replaces a game's world with it."""

from pathlib import Path

from msgspec.structs import replace

from axefang.files.disk import locate, read_text, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.journal import Journal
from axefang.files.world._added import added_file, read_added
from axefang.files.world._area_file import is_area_file
from axefang.files.world.build import start_game, write_world
from axefang.files.world.export import ZONE
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import NOUNS, under_numbers
from axefang.files.world.source import KINDS, WorldSource, _unlisted, read_texts, read_world
from axefang.files.world.stock import BASE, Base, base_file, read_base, text_digests
from axefang.files.world.zone import amended, reader_of, renumbered, tally
from axefang.share.lifecycle import _require_empty, closed_for_work, opened, sole_change
from axefang.share.paths import DataDir
from axefang.sysop._world_summary import Summary, unreadable
from axefang.sysop.backup import back_up


def build_world(folder: Path, game: GameDir) -> Summary:
    """Make a game of the world in a folder, or put that world in place of the game's."""
    if is_area_file(folder):
        raise FileError(f"{folder}: is one area, not a world. To put it into a game, use --add.")
    if folder.resolve() == game.zones.resolve():
        raise FileError(f"{folder}: is part of the game. Build from what axefang export writes.")
    require_finished(folder)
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
    return Summary.of(source, _unlisted(folder, source) + DiskLibrary(game).loads()[1])


def require_finished(folder: Path) -> None:
    if folder.is_dir() and Journal.of_export(folder).is_unfinished:
        raise FileError(f"{folder}: the export into it was cut short. Run that export again.")


def _carried_bases(folder: Path, game: GameDir) -> dict[Path, bytes]:
    return {added_file(game, key): each.packed() for key, each in read_added(folder).items()}


def _rebuild(folder: Path, game: GameDir, source: WorldSource, base: Base | None) -> Summary:
    _require_empty(game)
    with opened(game) as hub:
        backup = back_up(hub)
    with closed_for_work(game):
        library = DiskLibrary(game)
        damaged = [f"{each} was damaged, and is dropped." for each in unreadable(library)]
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
    notes += _unlisted(folder, source)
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
