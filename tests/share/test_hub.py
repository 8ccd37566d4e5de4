"""Two openers of one game, in one process: the locks part them as they would two nodes."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.post import PostFile
from axefang.files.world.library import DiskLibrary
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.prototypes import AreaProto, Goal, ObjProto, QuestProto
from axefang.game.model.room import Room
from axefang.share.disk_writer import BRISK_WRITES
from axefang.share.errors import ShareError
from axefang.share.lifecycle import closed_for_work, opened

NOTES = ArchiveTable("notes", str)


@pytest.fixture
def game(tmp_path):
    return GameDir(tmp_path)


@pytest.fixture
def hubs(game):
    with opened(game) as one, opened(game) as other:
        yield one, other


def rename_square(hub, name):
    hub.workshop.save(replace(hub.library.room("tooth:square"), name=name))


def square_name(hub):
    with hub.reading():
        return Room.at("tooth:square").name


def rewrite_square(game, times):
    with opened(game) as hub:
        for number in range(times):
            with hub.transaction():
                square = hub.library.room("tooth:square")
                hub.workshop.save(replace(square, description=f"{number} " * 50_000))
            hub.scribe.finish_writes()


def test_replaced_texts_are_dropped_by_the_last_one_out(game):
    rewrite_square(game, 1)
    rooms, size = list(DiskLibrary(game).rooms), game.room_text.stat().st_size
    with opened(game):
        rewrite_square(game, 4)
        rewrite_square(game, 1)
        assert game.room_text.stat().st_size > size + 500_000
    assert game.room_text.stat().st_size < size
    assert list(DiskLibrary(game).rooms) == rooms


def test_no_text_is_dropped_while_a_record_is_damaged(game):
    with opened(game):
        rewrite_square(game, 5)
        game.room_file.write_bytes(game.room_file.read_bytes()[:-1])
        texts = game.room_text.read_bytes()
    assert game.room_text.read_bytes() == texts


def test_areas_read_ahead_are_those_of_the_files_and_of_the_latest_edit(game, hubs):
    def name_for_a_newcomer():
        with opened(game) as hub, hub.reading():
            hub.workshop.read_ahead()
            assert hub.library.area("fields") == DiskLibrary(game).area("fields")
            return hub.library.area("tooth").name

    hub, _ = hubs
    tooth = hub.library.area("tooth")
    assert name_for_a_newcomer() == tooth.name
    with hub.transaction():
        hub.workshop.save_area(replace(tooth, name="Molar"))
    assert name_for_a_newcomer() == "Molar"  # still pending
    hub.scribe.finish_writes()
    assert name_for_a_newcomer() == "Molar"


def test_an_edit_is_live_everywhere_before_and_after_it_reaches_the_file(game, hubs):
    one, other = hubs
    square_name(other)
    with one.transaction():
        rename_square(one, "Round")
    assert square_name(other) == "Round"
    assert DiskLibrary(game).room("tooth:square").name != "Round"
    other.scribe.finish_writes()
    assert square_name(other) == DiskLibrary(game).room("tooth:square").name == "Round"


def test_a_failed_transaction_leaves_no_trace(hubs):
    one, before = hubs[0], square_name(hubs[0])
    with suppress(ZeroDivisionError), one.transaction():
        rename_square(one, "Round")
        NOTES.put("a", "b")
        Room.at("tooth:square").item_ids.clear()
        raise ZeroDivisionError
    assert square_name(one) == before
    with one.reading():
        assert Room.at("tooth:square").items
        assert NOTES.all() == {}


def test_a_number_is_never_given_to_a_second_key(hubs):
    with pytest.raises(FileError, match="has number 0"), hubs[0].transaction():
        hubs[0].workshop.save(ObjProto(key="tooth:usurper", number=0, name="x"))


def test_new_records_areas_and_papers_outlast_the_live_world(game):
    quest = QuestProto(name="Q", giver="a:b", offer="o", thanks="t", goals=(Goal(kill="a:c"),))
    area = AreaProto(key="annex", name="Annex", closed=True, quests={"q": quest})
    with opened(game) as hub, hub.transaction():
        hub.workshop.save_area(area)
        hub.workshop.save(ObjProto(key="annex:pin", number=len(hub.library.objects), name="a pin"))
        NOTES.put("kept", "'); DROP TABLE papers; --")
        NOTES.put("gone", "x")
        NOTES.remove("gone")
    with closed_for_work(game):
        pass
    with opened(game) as hub, hub.reading():
        assert (hub.library.areas()[-1], hub.library.obj("annex:pin").name) == (area, "a pin")
        assert NOTES.all() == {"kept": "'); DROP TABLE papers; --"}


def test_a_damaged_post_file_is_set_aside(game, hubs):
    (game.data / "POST.DB").write_bytes(b"rubbish" * 999)
    with hubs[0].transaction():
        assert NOTES.all() == {}
        NOTES.put("a", "b")
    hubs[0].scribe.finish_writes()
    with hubs[1].reading():
        assert NOTES.get("a") == "b"
    assert len(list(game.data.glob("POST.DB.damaged*"))) == 1


def test_work_that_needs_an_empty_game_is_refused_during_play(game, hubs):
    with pytest.raises(ShareError, match="Nodes are running"), closed_for_work(game):
        pass


def test_nodes_of_different_releases_do_not_share_a_world(game, hubs, monkeypatch):
    monkeypatch.setattr("axefang.share.lifecycle.__version__", "99")
    with pytest.raises(ShareError, match="Try again when"), opened(game):
        pass


def test_a_long_save_rests_until_someone_else_has_something_to_save(game, hubs, monkeypatch):
    def rest(seconds):
        rests.append(seconds)
        if len(rests) == 2:
            with other.transaction():
                NOTES.put("late", "b")

    (one, other), rests = hubs, []
    with one.transaction():
        for number in range(BRISK_WRITES + 5):
            NOTES.put(str(number), "a")
    monkeypatch.setattr("time.sleep", rest)
    one.scribe.finish_writes(gently=True)
    assert len(rests) == 2
    assert len(PostFile(game).read("notes")) == BRISK_WRITES + 5
