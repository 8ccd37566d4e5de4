"""Input that would hang a node or eat its memory. A hang meets the suite's timeout."""

import gzip
import os
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager

import pytest

from axefang.door import DoorError, read_config, read_drop_file
from axefang.files.disk import LARGEST_FILE, LARGEST_TEXT, MEGABYTE, read_bytes, read_text
from axefang.files.errors import FileError
from axefang.files.settings import read_settings
from axefang.files.validation import DEEPEST_TOML, parse_toml
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import DEEPEST_LOAD, parse_world
from axefang.files.world.stock import read_base
from axefang.files.world.zone import reader_of
from axefang.game.model.prototypes import Dice
from axefang.game.model.world import MOST_DICE, roll
from axefang.node.screens.art import LARGEST_SCREEN, show_file
from axefang.sysop.backup import restore
from axefang.term import art
from axefang.term.display import Display
from tests.fuzz.mutations import TEXTS, WORLD

needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")


@contextmanager
def within_megabytes(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most * MEGABYTE
    finally:
        tracemalloc.stop()


def grow(path, size):
    with path.open("ab") as file:
        file.truncate(size)
    return path


def with_loads(load):
    return TEXTS | {"town.toml": f'{TEXTS["town.toml"]}\n[rooms.x]\nname = "X"\nloads = [{load}]'}


def bags(depth, count=1):
    return f'{{ obj = "bag", count = {count}, contents = [' * depth + '"ring"' + "] }" * depth


@needs_pipes
def test_a_pipe_is_never_opened(game, tmp_path):
    os.mkfifo(pipe := tmp_path / "door.sys")
    os.mkfifo(game.settings)
    for read in (lambda: read_config(pipe, 1), lambda: read_drop_file(tmp_path)):
        with pytest.raises(DoorError, match="pipe or a device"):
            read()
    with pytest.raises(DoorError):
        read_drop_file(pipe)
    for read in (lambda: read_settings(game), lambda: read_base(pipe), lambda: restore(game, pipe)):
        with pytest.raises(FileError, match="pipe or a device"):
            read()
    assert list(show_file(pipe)) == []


def test_a_file_over_its_limit_is_refused_unread(game, tmp_path):
    with within_megabytes(2):
        with pytest.raises(DoorError, match="over 64 KB"):
            read_drop_file(grow(tmp_path / "door.sys", 64 * 1024 + 1))
        with pytest.raises(FileError, match="over 16 MB"):
            read_text(grow(game.settings, LARGEST_TEXT + 1))
        grow(game.mob_file, LARGEST_FILE + 1)
        with pytest.raises(FileError, match="over 128 MB"):
            list(DiskLibrary(game).mobs)
        assert list(show_file(grow(game.motd, LARGEST_SCREEN + 1))) == []
    assert list(show_file(grow(game.motd, LARGEST_SCREEN)))


def test_a_record_cannot_ask_for_more_than_its_file_holds(game):
    with within_megabytes(1):
        assert read_bytes(game.mob_text, 0, 2**32 - 1) == game.mob_text.read_bytes()
        assert read_bytes(game.mob_text, 2**64 - 1, 9) == b""


@needs_pipes
def test_a_config_may_name_a_folder_that_links_to_itself(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    (path := tmp_path / "n.cfg").write_text("d\n0\nB\nS\n0\n0\n0\n0\ndir = loop\n")
    assert read_config(path, 1).game_dir.name == "loop"


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 100_000,
        "a = " + "[" * (DEEPEST_TOML + 1) + "]" * (DEEPEST_TOML + 1),
        "a = " + "{a = " * 100_000,
        "a" + ".a" * 100_000 + " = 1",
        "[a" + ' . "\\""' * 100_000 + "]",
        "a = " + "9" * 100_000,
        "a = 0x" + "f" * 100_000,
    ],
    ids=range(7),
)
def test_toml_that_is_too_deep_or_has_endless_numbers_is_refused(text):
    with pytest.raises(FileError, match=r"32 deep|too many digits"):
        parse_toml(text, "x.toml")


def test_loads_in_toml_neither_nest_nor_multiply_without_end():
    assert parse_world(with_loads(bags(DEEPEST_LOAD))).rooms["town:x"]
    with pytest.raises(FileError, match="8 deep"):
        parse_world(with_loads(bags(DEEPEST_LOAD + 1)))
    for load in bags(6, 100), f'{{ mob = "guard", count = 100, carries = [{bags(1, 100)}] }}':
        with pytest.raises(FileError, match="10,000 things"):
            parse_world(with_loads(load))


@pytest.mark.parametrize("depth", [DEEPEST_LOAD, DEEPEST_LOAD + 1, 2000])
def test_containers_in_the_zone_file_do_not_nest_without_end(depth):
    loads, problems = reader_of(WORLD).read("O 1 0\n" * (depth + 1) + "P\n" * depth + "$", "Z")
    assert len(problems) == depth - DEEPEST_LOAD == len(loads) - 1
    assert all("8 deep" in each for each in problems)


def test_a_long_run_of_returns_is_read_in_one_pass(tmp_path):
    (path := tmp_path / "text").write_bytes(b"\r" * 1_500_000 + b"a\r\r\nb")
    assert read_text(path) == "\n" * 1_500_000 + "a\nb"


@pytest.mark.parametrize(
    "data",
    [
        b"".join(b"\x1b[%dm\n" % number for number in range(1, 2000)),
        b"\x1b[" + b"1;" * 2000 + b"m" + b"\n" * 2000,
        b"\x1b[999Cx" * 500,
    ],
    ids=["many colours", "a long colour", "far moves"],
)
@pytest.mark.parametrize("ansi", [True, False])
def test_art_does_not_swell_without_end(data, ansi):
    assert len("".join(art.rows(data, Display(ansi=ansi), paged=True))) < 40 * len(data)


def test_a_heap_of_dice_is_not_thrown_one_by_one(town, monkeypatch):
    throws = []
    monkeypatch.setattr(town.dice, "randint", lambda _, sides: throws.append(sides) or sides)
    assert roll(Dice(65_535, 65_535, 1)) == 65_535**2 + 1
    assert len(throws) == MOST_DICE
    assert roll(Dice(2, -5, 1)) == 1


def test_a_gzip_bomb_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("axefang.files.world.stock.LARGEST_FILE", MEGABYTE)
    (path := tmp_path / "STOCK.GZ").write_bytes(gzip.compress(bytes(MEGABYTE)) * 50)
    with within_megabytes(8), pytest.raises(FileError, match="damaged"):
        read_base(path)


@pytest.mark.parametrize(
    ("method", "stated"),
    [(zipfile.ZIP_DEFLATED, 9), (zipfile.ZIP_DEFLATED, LARGEST_FILE + 1), (zipfile.ZIP_BZIP2, 9)],
)
def test_a_zip_bomb_is_not_unpacked_whatever_size_it_states(game, tmp_path, method, stated):
    with zipfile.ZipFile(path := tmp_path / "bomb.zip", "w", method) as archive:
        archive.writestr("MOTD", bytes(8 * MEGABYTE))
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, stated)
    path.write_bytes(data)
    with within_megabytes(2), pytest.raises(FileError, match=r"whole zip|more than any"):
        restore(game, path)
