import hashlib
import os

import pytest
from msgspec.structs import asdict

from axefang.files.disk import write_file
from axefang.files.errors import FileError
from axefang.files.framing import seal
from axefang.files.passwords import hash_password, password_matches
from axefang.files.players import PC_FILE, PlayerFiles, RosterEntry, file_stem
from axefang.game.model.character import Character, Player
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import Class, Position, Race, Slot

CLUB = SavedItem("town:club", Slot.WIELDED, {"values": [0, 1, 4, 1]})
BAG = SavedItem("town:bag", contents=[SavedItem("town:ring")])


def saved(*items, name="Hilda", number=1, owner="hil", **fields):
    player = Player(
        number=number,
        password="hash",
        race=Race.OGRE,
        class_=Class.MONK,
        owner=owner,
        skills={"kick": 40},
    )
    return SavedCharacter(Character(id=0, name=name, player=player, **fields), list(items))


@pytest.fixture
def files(game):
    return PlayerFiles(game)


@pytest.fixture
def item_file(game, files):
    files.write(saved(CLUB))
    files.write(saved(CLUB, BAG))
    return game.root / "PLAYER/H/HILDA.1"


@pytest.mark.parametrize(
    "fields",
    [
        {"hp": -4, "gold": 3_000_000_000, "position": Position.RESTING, "room_key": "town:inn"},
        {"name": "龍" * 40, "owner": "é" * 200, "hp": 2**40},
        {"name": "../con"},
    ],
)
def test_a_character_comes_back_whole(files, fields):
    before = saved(CLUB, BAG, **fields)
    files.write(before)
    loaded = files.read(1)
    assert asdict(loaded.saved.character) == asdict(before.character)
    assert loaded.saved.items == before.items
    assert loaded.notices == []


def test_the_bytes_of_format_1_never_change(game, item_file):
    paths = [game.pc_file, item_file, item_file.with_name("HILDA.1.sheet")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths))
    assert digest.hexdigest()[:16] == "d1874beb86011114"


def test_writing_twice_changes_nothing(game, files, item_file, snapshot):
    before = snapshot(game.root)
    files.write(saved(CLUB, BAG))
    assert snapshot(game.root) == before


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Wilhelmina", "WILHELMI"), ("Con", "CON_"), ("Émile /..", "EMILE"), ("龍", "X")],
)
def test_any_name_makes_a_safe_file_name(name, stem):
    assert file_stem(name) == stem


def test_the_roster_skips_blank_records_and_takes_damaged_ones_from_their_copies(
    game, files, spoil, caplog
):
    assert (files.count, files.roster()) == (0, [])
    files.write(saved(name="Odrin", number=3, level=25))
    files.write(saved(gold=7))
    files.write(saved(name="Cut", number=4))
    spoil(game.pc_file, PC_FILE.offset(1) + 2)
    os.truncate(game.pc_file, PC_FILE.offset(4) + 9)
    assert [each.name for each in files.roster()] == ["Hilda", "Odrin", "Cut"]
    assert files.roster()[1] == RosterEntry(3, "Odrin", "hil", 25, True, Class.MONK)
    assert files.count == 5
    assert "character 1 is damaged" in caplog.text
    assert files.read(1).saved.character.gold == 7


def test_a_deleted_item_file_means_no_items_for_good(files, item_file, spoil):
    item_file.unlink()
    loaded = files.read(1)
    assert (loaded.saved.items, loaded.notices) == ([], [])
    files.write(loaded.saved)
    spoil(item_file, -1)
    assert files.read(1).saved.items == []


@pytest.mark.parametrize("offset", [0, 12, 25, -1])
def test_a_damaged_item_file_is_set_aside(files, item_file, spoil, caplog, offset):
    for attempt in (1, 2):
        spoil(item_file, offset)
        damaged = item_file.read_bytes()
        loaded = files.read(1)
        assert loaded.saved.items == [CLUB]
        assert "last good copy" in loaded.notices[0]
        assert item_file.with_name(f"HILDA.1.damaged{attempt}").read_bytes() == damaged
    assert "HILDA.1: is damaged" in caplog.text
    assert files.read(1).notices == loaded.notices
    loaded.saved.character.player.last_played += 60
    files.write(loaded.saved)
    assert files.read(1).notices == []


def test_a_save_does_not_overwrite_damage(files, item_file):
    item_file.write_bytes(b"junk")
    files.write(saved(BAG))
    assert item_file.with_name("HILDA.1.damaged1").read_bytes() == b"junk"
    assert files.read(1).saved.items == [BAG]


def test_without_a_good_copy_the_character_still_plays(files, item_file):
    for name in ("HILDA.1", "HILDA.1.old", "HILDA.1.sheet", "HILDA.1.sheet.old"):
        item_file.with_name(name).write_bytes(b"")
    loaded = files.read(1)
    assert (loaded.saved.character.name, loaded.saved.items) == ("Hilda", [])
    assert ["no good copy" in notice for notice in loaded.notices] == [True, True]


def test_a_missing_sheet_comes_back_from_its_copy(files, item_file):
    item_file.with_name("HILDA.1.sheet").unlink()
    assert files.read(1).saved.character.player.skills == {"kick": 40}


def test_a_newer_item_file_is_refused_untouched(game, files, item_file, snapshot):
    data = item_file.read_bytes()
    item_file.write_bytes(seal(data[:12] + b"\2\0\0\0") + data[20:])
    before = snapshot(game.root)
    with pytest.raises(FileError, match="Upgrade"):
        files.read(1)
    assert snapshot(game.root) == before
    files.write(saved(BAG))
    assert item_file.read_bytes() == before[item_file]
    assert files.read(1).saved.items == [BAG]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, snapshot):
    def full(_):
        raise OSError("No space left on device")

    write_file(tmp_path / "f", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        write_file(tmp_path / "f", b"new")
    assert snapshot(tmp_path) == {tmp_path / "f": b"old"}


def test_passwords_are_salted_and_fit_their_field():
    first, second = hash_password("sésame"), hash_password("sésame")
    assert first != second
    assert first.isascii() and len(first) <= 160
    assert password_matches("sésame", first)
    assert not password_matches("Sésame", first)


@pytest.mark.parametrize(
    "hash", ["", "x", "scrypt$3$8$1$00$00", "scrypt$-2$8$1$00$00", "scrypt$2$1$1$$", "a$b$c$d$e$é"]
)
def test_a_malformed_hash_matches_nothing(hash):
    assert not password_matches("", hash)
