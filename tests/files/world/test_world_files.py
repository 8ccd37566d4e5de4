import hashlib
import os
import shutil

import pytest
from msgspec import structs

from axefang.files import journal
from axefang.files.errors import FileError
from axefang.files.framing import seal
from axefang.files.game_dir import stock_data
from axefang.files.settings import read_settings
from axefang.files.world import build, library
from axefang.files.world.build import create_game, write_world
from axefang.files.world.library import DiskLibrary, world_stamp
from axefang.files.world.records import MOBS, OBJECTS, ROOMS
from axefang.files.world.source import parse_world, read_world
from axefang.game.model.prototypes import Dice, MobProto
from axefang.game.model.settings import Settings


def assert_same(disk, source):
    assert {room.key: room for room in disk.rooms} == source.rooms
    assert {mob.key: mob for mob in disk.mobs} == source.mobs
    assert {obj.key: obj for obj in disk.objects} == source.objects
    assert disk.areas() == list(source.areas.values())
    assert disk.landmarks == source.landmarks
    assert disk.loads() == (source.loads, [])


def test_short_forms_are_spelt_out(source):
    assert source.room("town:square").description == "One line.\n\nTwo."
    assert source.room("cave:nook").exits["west"].to == "cave:pit"
    assert [room.number for room in source.rooms.values()] == [0, 4, 5]
    assert source.mob("town:guard").damage == Dice(2, 4, 1)
    assert source.mob("town:guard").acts == {"sentinel", "isnpc"}
    assert source.obj("town:spear").values == (0, 1, 6, 2)
    assert len(source.loads) == 5


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("town", "sector =", "sectr =", 'town.toml, [rooms.square]: sectr: *"sector"?'),
        ("town", '"city"', '"cty"', '[rooms.square]*"city"?'),
        ("town", "hidden =", "hiden =", 'exits.down.hiden*"hidden"?'),
        ("town", "ac = -30", "ac = -300", "[mobs.guard]: ac: *-100"),
        ("town", "2d4+1", "lots", "[mobs.guard]: damage"),
        ("town", "sides = 6", "side = 6", '[objects.spear]*"sides"?'),
        ("town", '"pierce"', '"poke"', "[objects.spear]*poke"),
        ("town", 'wielded = "spear"', 'wielded = "sper"', '[rooms.square]*"town:spear"?'),
        ("town", 'type = "container"', "", "[rooms.square]*container"),
        ("town", 'name = "a guard"', "", "[mobs.guard]*name"),
        ("town", "[mobs.master]", "[mob.master]", 'town.toml*"mobs"?'),
        ("cave", '"pit"', '"pot"', "cave.toml, [rooms.nook]: exits.west"),
        ("cave", '"Nook"', '"Nook"\nnumber = 4', "[rooms.nook]*cave:pit"),
        ("cave", '"Pit"', "Pit", "cave.toml, line 8"),
        ("world", "cave:pit", "cave:pot", "world.toml: morgue"),
        ("world", '"cave"]', '"cave", "moor"]', "moor.toml: is missing"),
        ("world", '"cave"]', '"con"]', "world.toml: areas"),
    ],
)
def test_a_mistake_names_its_file_and_entry(texts, file, old, new, words):
    texts[f"{file}.toml"] = texts[f"{file}.toml"].replace(old, new)
    with pytest.raises(FileError) as error:
        parse_world(texts)
    assert all(part in str(error.value) for part in words.split("*")), error.value


def test_a_world_comes_back_as_it_was_written(built, source):
    disk = DiskLibrary(built)
    assert_same(disk, source)
    assert list(disk.room("town:square").details) == ["well", "bucket"]
    assert len(disk.rooms) == 6
    assert [disk.rooms.by_number(n) for n in (-1, 1, 6)] == [None] * 3


def test_the_bytes_of_format_1_never_change(built):
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in built.record_files))
    assert digest.hexdigest()[:16] == "458f0d848825060d"


def test_fixed_records_use_the_manuals_numbers(built):
    def stored(kind, number, offset):
        return kind.paths(built)[0].read_bytes()[kind.fixed.offset(number) + offset]

    assert (stored(MOBS, 0, 381), stored(MOBS, 1, 381)) == (10, 20)  # pub, necromancers' guild
    assert (stored(OBJECTS, 0, 420), stored(OBJECTS, 0, 421)) == (5, 16)  # weapon, hitroll
    assert (stored(ROOMS, 4, 348), stored(ROOMS, 4, 384)) == (255, 0)  # no north; up to room 0


def test_a_new_field_needs_no_new_format(built):
    class Talker(MobProto, frozen=True, kw_only=True):
        sayings: dict[int, tuple[str, ...]] = {}

    kind, rooms = structs.replace(MOBS, model=Talker), DiskLibrary(built).rooms
    mob = Talker(key="town:crier", number=9, name="a crier", sayings={3: ("Oyez!",)})
    record, text = kind.encode(mob, rooms, 0)
    assert kind.decode(record, rooms, lambda *_: text) == mob
    assert MOBS.decode(record, rooms, lambda *_: text).name == "a crier"


def test_names_are_found_in_any_letter_case(built, source):
    for path in sorted(built.root.rglob("*"), reverse=True):
        path.rename(path.with_name(path.name.swapcase()))
    assert_same(DiskLibrary(built), source)


@pytest.mark.parametrize("part", ["key", "field", "text", "cut", "cut text"])
def test_damage_costs_one_record(built, spoil, caplog, part):
    if part.startswith("cut"):
        path = built.room_text if "text" in part else built.room_file
        os.truncate(path, path.stat().st_size - 3)
    elif part == "text":
        spoil(built.room_text, -3)
    else:
        spoil(built.room_file, ROOMS.fixed.offset(5) + (2 if part == "key" else 341))
    disk = DiskLibrary(built)
    assert [room.key for room in disk.rooms] == ["town:square", "cave:pit"]
    assert disk.room("cave:nook") is None
    assert "room 5 is damaged" in caplog.text
    loads, problems = disk.loads()
    assert (len(loads), len(problems)) == (3, 2)


def test_a_key_never_gives_another_record_after_the_files_are_replaced(built, source, caplog):
    disk = DiskLibrary(built)
    disk.read_indexes()
    pit, nook = source.room("cave:pit"), source.room("cave:nook")
    source.rooms[pit.key] = structs.replace(pit, number=nook.number)
    source.rooms[nook.key] = structs.replace(nook, number=pit.number)
    write_world(built, source)
    assert disk.room("cave:pit") is None
    assert "its file was replaced" in caplog.text


def test_a_disk_error_is_not_taken_for_damage(built, monkeypatch):
    def fail(*_):
        raise OSError("I/O error")

    disk = DiskLibrary(built)
    with monkeypatch.context() as patch:
        patch.setattr(library, "read_bytes", fail)
        with pytest.raises(OSError):
            disk.room("cave:pit")
    assert disk.room("cave:pit").name == "Pit"


def test_a_newer_format_is_refused_untouched(built, snapshot):
    data = built.mob_file.read_bytes()
    built.mob_file.write_bytes(seal(data[:12] + b"\2\0" + data[14:16]) + data[20:])
    before = snapshot(built.root)
    create_game(built)
    with pytest.raises(FileError, match=r"MOB\.MUD: has format 2.*Upgrade"):
        DiskLibrary(built)
    assert snapshot(built.root) == before


def test_a_broken_area_file_costs_only_its_details(built, caplog):
    built.area_file("town").write_text("[area]\nname = Town\n")
    assert [area.key for area in DiskLibrary(built).areas()] == ["cave"]
    assert "town.toml, line 2" in caplog.text


def test_the_stamp_follows_the_sysops_edits(built, source):
    first = world_stamp(built)
    assert world_stamp(built) == first
    built.zone_file.write_text("$\n")
    second = world_stamp(built)
    source.mobs["town:guard"] = structs.replace(source.mobs["town:guard"], presence="Here.")
    write_world(built, source)
    assert len({first, second, world_stamp(built)}) == 3


def test_a_new_game_holds_the_stock_world_and_is_private(game):
    create_game(game, Settings(idle_minutes=3))
    assert game.exists
    assert_same(DiskLibrary(game), read_world(stock_data() / "world"))
    assert read_settings(game).idle_minutes == 3
    for path in (game.help, game.motd, game.help_table):
        assert path.read_bytes() == (stock_data() / "text" / path.name).read_bytes()
    if os.name == "posix":
        assert not any(path.stat().st_mode & 0o007 for path in game.root.rglob("*"))


@pytest.mark.parametrize("last", ["FILES-journal", "PC.MUD", "ZONE.MUD", "MOB.MUD"])
def test_a_creation_that_died_is_finished_and_keeps_the_sysops_text(
    game, source, monkeypatch, last
):
    monkeypatch.setattr(build, "read_world", lambda _: source)  # a small one is quicker

    def move_then_die(draft, path, move=journal.move_file):
        move(draft, path)
        if path.name == last:
            raise KeyboardInterrupt

    game.root.mkdir()
    (game.root / "motd").write_text("Mine.")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(journal, "move_file", move_then_die)
        create_game(game)
    assert not game.exists
    create_game(game)
    assert game.exists
    assert game.motd.read_text() == "Mine."


@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 0)])
def test_a_damaged_game_is_not_overwritten(built, snapshot, harm):
    harm(built.room_file)
    before = snapshot(built.root)
    with pytest.raises(FileError, match="backup"):
        create_game(built)
    assert snapshot(built.root) == before


def test_a_1995_game_is_not_overwritten(game, samples, snapshot):
    shutil.copytree(samples / "1995-game", game.root)
    before = snapshot(game.root)
    with pytest.raises(FileError, match="1995"):
        create_game(game)
    assert snapshot(game.root) == before


def test_an_unzipped_1995_game_is_recognised(game):
    game.root.mkdir()
    (game.root / "world.mud").write_bytes(bytes(110))
    with pytest.raises(FileError, match="1995"):
        create_game(game)
