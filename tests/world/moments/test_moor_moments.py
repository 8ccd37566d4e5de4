import pytest

from axefang.game.core.placement import extract
from tests.world.moments.visitor import Visitor


@pytest.fixture
def ann(land):
    return Visitor(land, "moor", 10)


def test_the_mill_can_be_stopped_once(ann):
    assert "chock" in ann.go("mill").do("look hammers")
    assert "saucepans" in ann.do("stop the hammers", wait=14)
    assert "down for Thursday" in ann.do("pull chock")


def test_the_blackboard_takes_hesters_figure(ann):
    assert "31 MILES" in ann.go("cheese_hole").do("look figures")
    assert "Say your answer" in ann.go("school").do("look blackboard")
    assert "SEE ME" in ann.do("say it is only the tup")
    assert "A GUESS" in ann.do("say ten miles")
    assert "tin star" in ann.do("say thirty-one miles")
    assert "SOMEBODY ELSE" in ann.do("say 31")
    assert ann.count("star") == 1


def test_the_tup_can_be_blamed_or_cleared(ann):
    assert "IT IS NOT HIM" in ann.go("manger").do("look block")
    assert "another inch" in ann.do("say so it is you making all this frost")
    assert "blue ribbon" in ann.do("say it is not you making all this frost")
    assert "bleat" in ann.do("say it isn't him")
    assert ann.count("ribbon") == 1
    extract(ann.land.room("moor:corrie").people[0])
    assert "a little late" in ann.do("say it is not Biscuit")


def test_abel_knows_who_has_added_to_the_cairn(ann):
    assert "add a stone" in ann.go("ledge").do("look cairn")
    assert "forty-four" in ann.do("put stone on cairn")
    assert "one each" in ann.do("add stone")
    assert "Mine's the one at the bottom" in ann.go("drove").do("south")
    assert "Forty-four" not in ann.go("drove").do("south")


def test_the_bell_and_the_doors_answer_once_hester_is_found(ann):
    assert "no tongue" in ann.go("belfry").do("ring bell")
    ann.receive("clapper")
    assert "woolly note" in ann.do("pull rope")
    assert "knock" in ann.go("street").do("look doors")
    assert "only the wind" in ann.do("knock")
    ann.finish("hester")
    ann.body.hp = 1
    assert "soup" in ann.do("knock on door")
    assert ann.body.hp > 60
    assert "puttied" in ann.do("knock")
    assert "thirty times" in ann.go("belfry").do("ring bell")
    assert "still humming" in ann.do("ring bell")


def test_the_ring_lifts_the_slab(ann):
    ann.go("shieling").do("pull ring")
    ann.do("down")
    assert ann.room == "cheese_hole"


def test_what_begs_to_be_tried_answers(ann):
    assert not ann.unanswered(
        [
            ("poles", "pull rope", "next knot"),
            ("onward", "touch stems", "tilts forward"),
            ("intake", "count notches", "Thirty"),
            ("butts", "take spyglass", "eyepiece"),
            ("lane", "open curtain", "both hands"),
            ("green", "work pump", "Nine inches"),
            ("green", "free weathercock", "learned nothing"),
            ("mill", "turn crank", "snore"),
            ("school", "answer 31", "aloud"),
            ("stacks", "tug chain", "haystack"),
            ("manger", "take biscuit", "fork"),
            ("summit", "sit on seat", "excellent seat"),
        ]
    )
