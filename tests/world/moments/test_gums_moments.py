import pytest

from tests.world.moments.visitor import Visitor


@pytest.fixture
def ann(land):
    return Visitor(land, "gums", 16)


def test_the_whistle_ends_the_shift_once_crake_is_gone(ann):
    assert "somebody to pull" in ann.go("yard").do("look whistle")
    assert "twenty feet up" in ann.do("pull cord")
    ann.finish("main")
    assert "holds the gate" in ann.do("blow whistle", wait=16)
    assert "did not believe" in ann.do("pull cord")


def test_the_trapper_remembers_who_drew_the_sun(ann):
    assert "draw it properly" in ann.go("trappers").do("look drawings")
    assert "your step" not in ann.go("inset").do("east")
    assert "rays on the outside" in ann.do("draw a sun")
    assert "copied" in ann.do("draw sun")
    assert ann.count("marble") == 1
    assert "opened again" in ann.do("say thank you")
    assert "knows your step" in ann.go("inset").do("east")


@pytest.mark.parametrize("before", [[], ["knock"] * 4])
def test_five_knocks_are_answered(ann, before):
    assert "knock five back" in ann.go("tubules").do("look passage")
    assert all("counting" in ann.do(line) for line in before)
    assert "EAST OF THE FALL" in ann.do("tap" if before else "knock five times", wait=8)
    assert "ALL RIGHT" in ann.do("knock")


def test_the_bailiff_serves_notice_for_the_past_tense(ann):
    assert "past tense" in ann.go("rows").do("look")
    ann.do("say he is a good man")
    assert ann.count("notice") == 0
    ann.do("say he was a good man")
    ann.do("say they are dead")
    assert ann.count("notice") == 1


def test_the_bailiff_goes_deaf_for_ten_gold(ann):
    assert "ten gold" in ann.go("rows").do("look bailiff")
    assert "Deaf is ten" in ann.do("give 5 gold bailiff")
    assert "in each ear" in ann.do("give 10 gold bailiff")
    assert "repeating" not in ann.do("say he was")
    assert ann.count("notice") == 0
    assert "Other windows" in ann.do("give 10 gold bailiff", wait=6)
    assert ann.body.gold == 90


def test_what_begs_to_be_tried_answers(ann):
    assert not ann.unanswered(
        [
            ("weighbridge", "stand on plate", "AS A LOSS"),
            ("wash", "pull chain", "buttons"),
            ("tip", "stop wheel", "not allowed"),
            ("pithead", "tug rope", "two hundred hands"),
            ("pithead", "remove hook", "gratefully"),
            ("boilers", "stop treacle", "no tap"),
            ("trappers", "pull string", "somebody's job"),
            ("gallery", "whistle", "Every pick"),
            ("winze", "open cage", "upright"),
            ("tubules", "touch thread", "and you do not"),
            ("wall", "knock on door", "shoulder"),
            ("fan", "release brake", "spokes"),
            ("sump", "work pump", "two yards short"),
            ("fall", "knock", "hollow"),
            ("apex", "pull cord", "small light"),
            ("nerve", "measure gap", "seven eighths"),
        ]
    )
