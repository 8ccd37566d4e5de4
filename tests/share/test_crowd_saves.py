"""In a crowd, a write to the archive waits for the next save, and never overtakes it."""

import time
from contextlib import contextmanager

import pytest

from axefang.files.game_dir import GameDir
from axefang.files.players import PlayerFiles
from axefang.files.post import PostFile
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.prototypes import Abilities
from axefang.game.model.room import realm
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.identity import identity
from axefang.game.players.login import enter
from axefang.game.post.parcels import playing
from axefang.share.lifecycle import opened
from axefang.share.node_slot import NodeSlot

NOTES = ArchiveTable("notes", str)
NAMES = "Ann", "Bob", "Cat"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("axefang.share.hub._MOST_SAVED_AT_ONCE", len(NAMES) - 1)
    return GameDir(tmp_path)


@contextmanager
def crowded(game):
    """A node with no thread for the disk, so that each test says when the files are written."""
    with opened(game) as hub:
        with hub.transaction(save=True):
            hub.mailbox.put_up(1)
            for name in NAMES:
                choices = Choices(name, Race.HUMAN, Class.WARRIOR, Sex.FEMALE, Abilities())
                hub.roster.store(saved := new_character(choices, hub.roster.next_number(), ""))
                enter(saved, 1).gold = 0
        hub.scribe.finish_writes()
        yield hub


def trade(hub, note, among=NAMES):
    with hub.transaction():
        for name in among:
            realm().player(name).gold += 1
        NOTES.put("deal", note)
    hub.scribe.finish_writes()


def on_disk(game):
    note = PostFile(game).read("notes").get("deal")
    return note and note.decode().strip('"'), PlayerFiles(game).read(0).saved.character.gold


def test_a_few_traders_are_saved_at_once(game):
    with crowded(game) as hub:
        trade(hub, "first", among=NAMES[:2])
        assert on_disk(game) == ("first", 1)


def test_a_crowds_trade_is_read_at_once_and_written_with_its_characters(game):
    with crowded(game) as hub, opened(game) as other:
        trade(hub, "first")
        with other.reading():
            assert (NOTES.get("deal"), NOTES.all()) == ("first", {"deal": "first"})
            assert ("notes", "deal") in other.archive_keys()
        other.scribe.finish_writes()
        assert on_disk(game) == (None, 0)
        with other.transaction(save=True):
            pass
        other.scribe.finish_writes()
        assert on_disk(game) == ("first", 1)


def test_a_held_write_hides_a_queued_one_and_leaves_it_to_be_written(game):
    with crowded(game) as hub:
        with hub.transaction(save=True):
            realm().player("Ann").gold += 1
            NOTES.put("deal", "first")
        with hub.transaction():
            for each in realm().players:
                each.gold += 1
            NOTES.remove("deal")
        with hub.reading():
            assert (NOTES.get("deal"), NOTES.all()) == (None, {})
        hub.scribe.finish_writes()
        assert on_disk(game) == ("first", 1)
    assert on_disk(game) == (None, 2)


def test_the_runner_saves_a_held_write_within_half_a_minute(game, monkeypatch):
    def attend(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        seat.look_soon()
        seat.attend(playing=True)
        hub.scribe.finish_writes()
        return on_disk(game)

    with crowded(game) as hub:
        start, seat = time.time(), NodeSlot(hub, 1)
        attend(0)
        trade(hub, "first")
        assert attend(20) == (None, 0)
        assert attend(31) == ("first", 1)


def test_a_shell_command_does_not_wait_for_the_crowd(game):
    with crowded(game), opened(game) as shell:
        trade(shell, "first")
        assert on_disk(game) == ("first", 1)


def test_the_last_one_out_writes_what_is_held_though_nobody_plays(game, monkeypatch):
    monkeypatch.setattr("axefang.share.hub._MOST_SAVED_AT_ONCE", -1)
    with opened(game) as hub, hub.transaction():
        hub.mailbox.put_up(1)
        NOTES.put("deal", "first")
    assert PostFile(game).read("notes") == {"deal": b'"first"'}


def test_a_save_commits_to_the_archive_once(game):
    def commits():
        return int.from_bytes(PostFile(game).path.read_bytes()[24:28])  # SQLite's change counter

    with crowded(game) as hub:
        trade(hub, "first", among=())
        before = commits()
        for name in NAMES:
            with hub.transaction(save=True):
                realm().player(name).gold += 1
                NOTES.put(name, "sold")
        hub.scribe.finish_writes()
        assert commits() == before + 1
        assert len(PostFile(game).read("notes")) == len(NAMES) + 1


def test_finding_one_player_reads_no_other(game):
    with crowded(game) as hub:
        with hub.reading():
            who, ids = identity(realm().player("Bob")), [each.id for each in realm().players]
        with hub.reading() as world:
            assert playing(who).name == "Bob"
            assert playing("1.0") is playing("rival") is None
            assert [id for id in ids if id in world.entities] == ids[1:2]
