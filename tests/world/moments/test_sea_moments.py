import pytest

from tests.world.moments.visitor import Visitor


@pytest.fixture
def ann(land):
    return Visitor(land, "sea", 18)


def test_dorcas_thanks_whoever_cuts_her_name_again(ann):
    assert "her own burin" in ann.go("imprint").do("look hollow")
    assert "white patch" in ann.do("cut name")
    ann.receive("burin")
    ann.do("wield burin")
    assert "bright copper" in ann.do("use burin")
    assert "limpets" in ann.do("engrave name")
    assert "Your S is a disgrace" in ann.go("meridian").do("north")
    ann.go("meridian").do("north")
    assert ann.count("apron") == 1


def test_pell_can_be_made_to_sneeze(ann):
    assert "tickle" in ann.go("title").do("look portrait")
    assert "INTENTIONAL" in ann.do("tickle pell", wait=6)
    assert "did not sneeze" in ann.do("say bless you")
    assert "seen you coming" in ann.do("tickle nose")


def test_the_dedication_is_to_let(ann):
    assert "PAY SLOT" in ann.go("dedication").do("look slot")
    ann.body.gold = 99
    assert "simple tastes" in ann.do("pay slot")
    ann.body.gold = 250
    assert "dedicated to you" in ann.do("put 100 gold in slot")
    assert "patron already" in ann.do("rent space")
    assert ann.body.gold == 150
    assert "The terrace" in ann.go("title").do("east")


def test_the_car_goes_to_the_rose(ann):
    assert "Anyone may ride" in ann.go("chariot").do("look card")
    assert "tips you out" in ann.do("sit in shell")
    assert ann.room == "rose"


def test_the_galleon_makes_one_voyage(ann):
    ann.go("galleon").do("climb ladder")
    assert "turning the wheel" in ann.do("look wheel")
    assert "A voyage" in ann.do("turn wheel", wait=6)
    assert "lashed" in ann.do("steer")
    assert ann.count("medal") == 1


def test_what_begs_to_be_tried_answers(ann):
    assert not ann.unanswered(
        [
            ("rose", "pull chain", "measured"),
            ("meridian", "pluck line", "low A"),
            ("shallows", "swing lead", "two feet"),
            ("anchorage", "pull cable", "firmer grip"),
            ("channel", "ring bell", "in italics"),
            ("dividers", "open dividers", "as drawn"),
            ("legend", "pull rope", "meaning"),
            ("current", "ride arrow", "The Foot of the Cloud"),
            ("engagement", "touch cannonball", "nine hundred"),
            ("trap_island", "dig mound", "lawyer"),
        ]
    )
