import pytest

from tests.world.moments.visitor import Visitor


@pytest.fixture
def ann(land):
    return Visitor(land, "isles", 24)


def test_the_queries_take_the_offcuts_answer(ann):
    assert "Be what?" in ann.go("first_e").do("look nests")
    assert "How do you know?" in ann.do("say dragons")
    assert "Says who?" in ann.do("say lions")
    assert "exclamation mark" in ann.do("say here begins sheet two")
    assert "Is that all?" in ann.do("say sheet 2")
    assert ann.count("mark") == 1


def test_the_crew_can_be_told(ann):
    assert "say what be here" in ann.go("enquiry").do("look ladder")
    assert "RETURNING TO PORT" in ann.do("say gins sheet two", wait=14)
    assert "sweepstake" in ann.do("say sheet two")


def test_the_court_arrests_sir_ambrose_once(ann):
    assert "say his name" in ann.go("kennels").do("look list")
    assert "You are taken up" in ann.do("say I am Sir Ambrose Quill")
    assert ann.room == "study"
    assert "adjourned" in ann.go("kennels").do("say Ambrose")
    assert ann.room == "kennels"


def test_the_court_remembers_who_corrected_the_book(ann):
    assert "correct it" in ann.go("study").do("look book")
    assert "Notwithstanding" not in ann.do("north")
    assert "the whole bench" in ann.go("study").do("correct book", wait=6)
    assert "heretofore" in ann.do("use pen")
    assert "The court rises for you" in ann.do("north")


def test_a_share_pays_one_dividend(ann):
    assert "CLAIM DIVIDEND" in ann.go("anthill").do("look board")
    assert "no record" in ann.do("claim dividend")
    assert "BUY SHARE" in ann.go("prospectus").do("look props")
    ann.do("buy share")
    assert "one each" in ann.do("buy share")
    assert (ann.body.gold, ann.count("share")) == (0, 1)
    assert "new find" in ann.go("anthill").do("claim dividend", wait=6)
    assert "kraken" in ann.do("claim dividend", wait=6)
    assert ann.body.gold == 101


def test_the_line_opens_the_crevice(ann):
    ann.go("stitches").do("pull line")
    ann.do("down")
    assert ann.room == "spine"


def test_what_begs_to_be_tried_answers(ann):
    assert not ann.unanswered(
        [
            ("entry", "untie blade", "not much margin"),
            ("camp", "count pebbles", "initial"),
            ("word_space", "pull chain", "Ninety yards"),
            ("last_e", "pull rope", "sewn"),
            ("brink", "tug rope", "left hand"),
            ("waterhole", "ring bell", "in twos"),
            ("kennels", "bark", "point of law"),
            ("study", "sit in chair", "gouty"),
            ("eyrie", "knock on egg", "encouraging"),
        ]
    )
