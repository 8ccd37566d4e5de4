"""A limited god at the editors, and the sysop's review from the shell."""

import time
from contextlib import closing

import pytest

from axefang.cli.areas import _print_review
from axefang.files.settings import read_settings
from axefang.game.post.parcels import happenings_of
from axefang.node.editors import review
from axefang.share.errors import ShareError
from tests.support.builders import Builder


@pytest.fixture
def zed(game):
    with closing(Builder(game, "Zed", 1, god_powers=read_settings(game).god_powers)) as zed:
        zed.type("buildarea new", "1", "The Mill", "6", "Floor", "7", "goto mill:floor")
        assert "Saved" in zed.type("buildmob new", "A", "a miller", "T")
        yield zed


def rename_floor(zed, name):
    return zed.type("buildroom mill:floor", "1", name, "7")


def test_others_areas_cannot_be_saved(zed):
    assert "only in areas of your own" in zed.type("buildroom tooth:square", "1", "Mine", "7")
    zed.type("8", "goto tooth:square")
    assert "only in areas of your own" in zed.type("buildobj new")
    assert zed.library.room("tooth:square").name != "Mine"


def test_opening_takes_the_sysop_and_clears_what_was_left(zed, shell):
    zed.type("mload miller", "oload 1")
    assert "sysop has approved" in zed.type("buildarea here", "5", "y", "7")
    assert zed.library.area("mill").closed
    assert "asks to be opened" in shell("areas")
    assert "a miller" in shell("areas", "approve", "mill", input="n\n", status=1)
    assert zed.library.area("mill").closed
    shell("areas", "approve", "Mill", input="y\n")
    assert not zed.library.area("mill").closed
    with zed.hub.reading():
        room = zed.visit.actor.room
        assert (room.items, [each.name for each in room.people]) == ([], ["Zed"])
    assert "Without the sysop's trust" in zed.type("mload miller")


def test_changes_to_an_open_area_wait_and_so_does_undo(zed, shell):
    rename_floor(zed, "Loft")
    shell("areas", "approve", "mill", "--yes")
    zed.type("undo")
    assert zed.library.room("mill:floor").name == "Loft"
    shell("areas", "reject", "mill", "Too", "late")
    assert "Too late" in zed.type("look")
    assert shell("areas", "review", "mill", "--json") == []
    rename_floor(zed, "Attic")
    zed.type("buildroom new", "1", "Pit", "7", "buildroom new", "1", "Sump", "7")
    zed.type("buildroom here", "L", "new", "mob", "miller", "", "", "", "7")
    assert zed.library.room("mill:pit") is None
    shown = shell("areas", "approve", "mill", input="y\n")
    assert '- name: "Loft"\n  + name: "Attic"' in shown
    assert "mob mill:miller" in shown
    library = zed.library
    assert library.room("mill:floor").name == "Attic"
    assert library.room("mill:sump").number == library.room("mill:pit").number + 1


def test_a_review_marks_only_the_part_of_a_field_that_changed(capsys):
    def triggers(count):
        return {"triggers": [{"on": "arrive", "do": [{"load": "mill:hand", "count": count}]}]}

    _print_review([{"kind": "room", "key": "mill:a", "before": triggers(2), "after": triggers(9)}])
    assert capsys.readouterr().out.splitlines() == [
        "room mill:a",
        "    triggers:",
        "      1:",
        '        on: "arrive"',
        "        do:",
        "          1:",
        '            load: "mill:hand"',
        "  -         count: 2",
        "  +         count: 9",
    ]


def test_a_review_keeps_accents_and_shows_control_characters(capsys):
    after = {"details": {"a\nb": "Caf\xe9\x1b[2J\x9b\u202e"}}
    _print_review([{"kind": "room", "key": "mill:a", "before": {}, "after": after}])
    assert r'+   "a\nb": "Café\u001b[2J\u009b\u202e"' in capsys.readouterr().out


def test_what_is_saved_during_a_review_is_not_approved(zed):
    read = review.fingerprint([review.review(zed.hub, "mill")])
    rename_floor(zed, "Trap")
    with pytest.raises(ShareError, match="Review it again"):
        review.approve(zed.hub, ["mill"], read)


def test_an_area_cannot_open_with_things_from_a_workshop(zed, shell):
    zed.type("buildarea new", "1", "Barn", "6", "Stall", "7")
    zed.type("buildroom barn:stall", "L", "new", "mob", "miller", "", "", "", "7")
    assert "approve barn mill" in shell("areas", "approve", "barn", "--yes", status=1)
    shell("areas", "approve", "barn", "mill", "--yes")
    assert [each["open"] for each in shell("areas", "--json")] == [True, True]


def test_approval_says_if_no_exit_leads_in(zed, shell):
    assert "No exit leads into mill" in shell("areas", "approve", "mill", "--yes")


def test_undo_withdraws_the_latest_change_that_waits(zed, shell):
    shell("areas", "approve", "mill", "--yes")
    rename_floor(zed, "Attic")
    time.sleep(0.02)  # a tick of the clock on Windows
    zed.type("buildmob miller", "A", "a baker", "T")
    assert "a baker still wait" in zed.type("undo")
    assert "withdrawn" in zed.type("y")
    assert [each["kind"] for each in shell("areas", "review", "mill", "--json")] == ["room"]


def test_a_removed_area_is_no_longer_its_gods_and_undo_does_not_bring_it_back(zed, shell):
    zed.type("buildobj new", "A", "a band", "", "J", "buildarea here", "2", "Flour.", "7")
    shell("areas", "approve", "mill", "--yes")
    rename_floor(zed, "Attic")
    shell("remove", "mill")
    assert "has since been removed" in zed.type("undo 4")
    assert "only in areas of your own" in zed.type("buildobj mill:band", "A", "a crown", "", "J")
    assert "mill" not in zed.library.area_keys and zed.library.obj("mill:band").name == "a band"
    assert shell("areas", "--json") == []


def test_undo_goes_back_in_order_through_what_waits_and_what_was_saved(zed, shell):
    zed.type("buildarea new", "1", "Barn", "6", "Stall", "7")
    shell("areas", "approve", "mill", "--yes")
    rename_floor(zed, "Attic")
    time.sleep(0.02)
    zed.type("buildroom barn:stall", "1", "Byre", "7")
    assert "Byre" in zed.type("undo")
    assert "Attic still wait" in zed.type("undo")
    shell("areas", "approve", "mill", "--yes")
    assert "decided on them meanwhile" in zed.type("y")


def test_a_load_is_not_brought_back_without_its_mob(game, zed, shell):
    with closing(Builder(game, "Ann", 2, sysop=True)) as ann:
        ann.type("dig up A Loft", "goto a loft", "zone add mob mill:miller", "zone remove 1")
        shell("remove", "mill")
        assert "has since been removed" in ann.type("undo 5")


def test_a_second_save_adds_to_the_one_that_waits(zed, shell):
    shell("areas", "approve", "mill", "--yes")
    for word in ("hum", "whistle"):
        told = zed.type("buildroom here", "T", f"new command {word}", "echo So.", "", "", "7")
    assert "the editors will not show it" in told
    assert "null" not in shell("areas", "review", "mill")
    shell("areas", "approve", "mill", "--yes")
    triggers = zed.library.room("mill:floor").triggers
    assert [each["words"] for each in triggers] == [["hum"], ["whistle"]]


def test_a_builder_who_is_away_learns_of_a_rejection_at_the_next_call(zed, shell):
    zed.type("buildarea here", "5", "y", "7", "quit")
    shell("areas", "reject", "mill", "Too", "big")
    with zed.hub.reading():
        away = zed.hub.roster.load(zed.hub.roster.find("Zed")).saved.character
        assert [it.text for it in happenings_of(away)] == [
            "The sysop has turned down mill: Too big"
        ]
