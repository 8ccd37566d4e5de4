"""Each file of a game, spoilt. A right checksum lets the damage through to the parser behind it."""

import gzip
import tomllib
import zipfile
import zlib
from io import BytesIO

import msgspec
import pytest
import tomli_w
from hypothesis import strategies as st

from axefang.files.disk import read_text, write_file
from axefang.files.errors import FileError
from axefang.files.fields import plain
from axefang.files.framing import CRC_SIZE, HEADER_SIZE, Format, seal
from axefang.files.game_dir import GameDir
from axefang.files.help_table import read_help_table
from axefang.files.players import PC_FILE, PlayerFiles
from axefang.files.settings import read_settings, settings_text
from axefang.files.world.build import write_world
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import MOBS, OBJECTS, ROOMS
from axefang.files.world.source import parse_world
from axefang.files.world.stock import Base, read_base
from axefang.files.world.zone import zone_text
from axefang.game.model.settings import Settings
from axefang.game.players.login import snapshot
from axefang.sysop import backup
from axefang.sysop.check import whole_world
from axefang.sysop.importing import import_game
from axefang.term import layout
from axefang.term.display import Display
from tests.fuzz.mutations import TEXTS, WORLD, fuzz, is_one_line, only, reshaped, spoilt
from tests.support import old_game

KINDS = st.sampled_from([ROOMS, MOBS, OBJECTS])
HELP = b"; note\nLOOK\nL\n\x1b[1mLook\x1b[0m\tabout.\n#\nSAY\nSpeak.\n#~\n"
OLD_FILES = old_game.files()


def spoilt_toml(text):
    return spoilt(text.encode()) | reshaped(tomllib.loads(text)).map(
        lambda d: tomli_w.dumps(d).encode()
    )


def spoilt_json(text):
    odd = st.sampled_from([b"7", b"[1]", b'"a"', b'{"a":1}', b'{"a":' * 5000, b'{"name":"\xff"}'])
    return spoilt(text) | reshaped(msgspec.json.decode(text)).map(msgspec.json.encode) | odd


def resealed(record):
    return spoilt(record[:-CRC_SIZE], keep_size=True).map(seal)


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def put_back(game):
    """Returns the game to how it was at the first call."""
    good = {}

    def restore():
        good.update({} if good else contents(game.root))
        now = contents(game.root)
        for path in now.keys() - good.keys():
            path.unlink()
        for path, _ in good.items() - now.items():
            path.write_bytes(good[path])

    return restore


def read_everything(game):
    with only(FileError):
        library = DiskLibrary(game)
        world = whole_world(library)
        assert all(map(is_one_line, [*library.loads()[1], *library.area_faults.values()]))
        assert all(load.room in world.rooms for load in world.loads)


@fuzz(60, data=spoilt_toml(settings_text(Settings())))
def test_spoilt_settings_are_read_or_refused_in_a_line(game, data):
    game.settings.write_bytes(data)
    with only(FileError):
        assert read_settings(game).round_seconds > 0


@fuzz(100, name=st.sampled_from(sorted(TEXTS)), data=st.data())
def test_spoilt_world_toml_is_refused_in_a_line_or_builds_a_sound_game(game, name, data):
    (path := game.root / name).write_bytes(data.draw(spoilt_toml(TEXTS[name])))
    with only(FileError):
        write_world(game, source := parse_world(TEXTS | {name: read_text(path)}))
        library = DiskLibrary(game)
        assert {each.key for each in library.rooms} == set(source.rooms)
        assert {each.key: each for each in library.mobs} == source.mobs
        assert (library.loads()[1], library.area_faults) == ([], {})


@fuzz(
    50,
    data=spoilt(zone_text(WORLD).partition("#---")[2].encode())
    | st.lists(st.sampled_from(["M 0 0", "O 1 0", "O 9 9", "P", "G", "E 3", "E 99", "X 1 1"])).map(
        lambda lines: "\n".join(lines).encode()
    ),
)
def test_a_spoilt_zone_file_gives_loads_and_problems(game, data):
    game.zone_file.write_bytes(data)
    loads, problems = DiskLibrary(game).loads()
    assert all(load.room in WORLD.rooms for load in loads)
    assert all(map(is_one_line, problems))


@fuzz(30, data=st.data())
def test_any_spoilt_world_file_leaves_the_rest_readable(game, put_back, data):
    put_back()
    path = data.draw(st.sampled_from([*game.record_files, game.world_toml, game.area_file("cave")]))
    path.write_bytes(data.draw(spoilt(path.read_bytes())))
    read_everything(game)


@fuzz(60, kind=KINDS, in_text=st.booleans(), data=st.data())
def test_a_spoilt_record_with_right_checksums_costs_only_itself(
    game, put_back, kind, in_text, data
):
    put_back()
    fixed, text = kind.paths(game)
    records = kind.fixed.split(kind.fixed.read(fixed))
    fields, parts = kind.fixed.unpack(records[0]), text.read_bytes()
    if in_text:
        part = data.draw(spoilt_json(parts[HEADER_SIZE:][: fields["text"]["length"]]))
        text.write_bytes(parts + part)
        place = {"offset": len(parts), "length": len(part), "crc": zlib.crc32(part)}
        records[0] = kind.fixed.pack(fields | {"text": place})
    else:
        records[0] = data.draw(resealed(records[0]))
    fixed.write_bytes(kind.fixed.header + b"".join(records))
    assert set(DiskLibrary(game).table_of(kind.model).faults()) <= {0}
    read_everything(game)


@fuzz(
    80,
    name=st.sampled_from(["PC.MUD", "A/ANN.0", "A/ANN.0.sheet", "ANN.0.waiting"]),
    sealed=st.booleans(),
    data=st.data(),
)
def test_spoilt_player_files_are_read_or_refused_in_a_line(game, put_back, ann, name, sealed, data):
    put_back()
    good = (path := game.players / name).read_bytes()
    header, body = good[:HEADER_SIZE], good[HEADER_SIZE:]
    sound = resealed(body) if name == "PC.MUD" else spoilt_json(body[:-CRC_SIZE]).map(seal)
    path.write_bytes(header + data.draw(sound) if sealed else data.draw(spoilt(good)))
    if "waiting" not in name:
        for waiting in game.players.glob("*.waiting*"):
            waiting.unlink()
    files = PlayerFiles(game)
    with only(FileError):
        assert all(is_one_line(fault) for _, fault in files.faults())
        assert files.roster()[0].number == 0
        saved = files.read(0).saved
        assert saved.character.player.number == 0
        assert sealed or plain(saved) == plain(ann)


@pytest.fixture
def ann(game, town):
    body = town.player("Ann").body
    body.player.number, body.player.aliases = 0, {"k": "kill"}
    town.item("cap", town.item("dagger", body)).alter(cost=5)
    saved = snapshot(body)
    PlayerFiles(game).write(saved)
    items, sheet = (
        (game.players / "A" / name).read_bytes()[HEADER_SIZE:-CRC_SIZE]
        for name in ("ANN.0", "ANN.0.sheet")
    )
    both = seal(b'{"items":%b,"sheet":%b}' % (items, sheet))
    (game.players / "ANN.0.waiting").write_bytes(Format("WAIT").header + both)
    return saved


@fuzz(
    10, name=st.sampled_from([n for n in OLD_FILES if "." in n and "DOC" not in n]), data=st.data()
)
def test_a_spoilt_1995_game_is_mended_or_refused_in_a_line(game, tmp_path_factory, name, data):
    folder, bad = tmp_path_factory.mktemp("import"), OLD_FILES[name]
    for _ in range(4):
        bad = data.draw(spoilt(bad, keep_size=data.draw(st.integers(0, 9)) < 9))
    old, new = old_game.write(folder / "old", OLD_FILES | {name: bad}), GameDir(folder / "new")
    with only(FileError):
        report = import_game(old, new)
        assert all(map(is_one_line, report.mended + report.zone_problems))
        assert len(list(DiskLibrary(new).rooms)) == report.rooms
        assert len(PlayerFiles(new).roster()) == report.characters


@fuzz(60, data=spoilt(HELP))
def test_any_help_table_gives_topics_that_show_as_clean_text(tmp_path, data):
    (path := tmp_path / "HELP_TAB").write_bytes(data)
    display = Display(ansi=False)
    for topic in read_help_table(path):
        assert topic.names
        rows = [row for line in topic.lines for row in layout.rows(line, display)]
        assert all(is_one_line(f" {layout.painted(row, display)}") for row in rows)


BASE = Base(1, WORLD, {}).packed()


@fuzz(40, data=spoilt(BASE) | spoilt_json(gzip.decompress(BASE)).map(gzip.compress))
def test_a_spoilt_stock_file_is_read_or_refused_in_a_line(tmp_path, data):
    (path := tmp_path / "STOCK.GZ").write_bytes(data)
    with only(FileError):
        assert read_base(path).version <= 1


@fuzz(40, data=st.data())
def test_a_spoilt_backup_is_read_true_or_refused_in_a_line(game, tmp_path, data):
    write_file(game.pc_file, PC_FILE.header)
    good, packed = backup._read_files(game), BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in good.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    (path := tmp_path / "backup.zip").write_bytes(data.draw(spoilt(packed.getvalue())))
    with only(FileError):
        assert backup._read_archive(path).items() <= good.items()
