import pytest
from msgspec.structs import replace

from axefang.game.community.likenesses import likeness_of
from axefang.game.gods.bans import BANS, Ban
from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.terms import Class
from axefang.game.moderation.renaming import rename
from axefang.game.players.identity import on_delete
from axefang.game.post.parcels import take_happenings
from axefang.game.services.hirelings import hirelings_of, level_for


@pytest.fixture
def bob(town, calls):
    bob = town.player("Bob", "cleric", level=2, carrying="harp")
    bob.body.player.owner = "bob"
    assert "you get the wage" in bob.do("hire me")
    return calls.end(bob)


@pytest.fixture
def ann(town):
    ann = town.player("Ann", level=10)
    ann.body.gold = 1000
    return ann


def test_the_wage_and_a_note_go_to_the_absent_player(town, calls, ann, bob):
    assert "cleric: heals" in ann.do("hire")
    assert "the likeness of Bob falls in" in ann.do("hire bob")
    [copy], wage = hirelings_of(ann.body), 1000 - ann.body.gold
    assert (copy.level, copy.belongings, copy.gold) == (level_for(ann.body), [], 0)
    town.mob("goat")
    ann.do("kill goat")
    town.rounds(10)
    calls.end(ann)
    assert [each.text for each in take_happenings(bob)] == [
        f"Ann hired your likeness. The wage was {wage} gold.",
        "With Ann, your likeness helped to slay a goat.",
    ]
    assert calls.begin("Bob").body.gold == bob.gold + wage > bob.gold


def test_it_serves_for_the_day_and_is_hired_once_a_day(calls, ann, bob):
    ann.do("hire 1")
    ann = calls.again(ann)
    assert "send the likeness of Bob home" in ann.do("dismiss bob")
    gold = ann.body.gold
    assert "one day's work" in ann.do("hire bob") and ann.body.gold == gold
    ann = calls.again(ann, days=1)
    assert "falls in" in ann.do("hire bo")
    assert not hirelings_of(calls.again(ann, days=1).body)


def test_no_wage_passes_between_one_owners_characters(calls, ann, bob):
    ann.body.player.owner = "bob"
    ann.do("hire bob")
    assert ann.body.gold < 1000 and calls.begin("Bob").body.gold == bob.gold


@pytest.mark.parametrize("why", ["on", "ignored", "ignoring", "banned", "deleted", "gone", "off"])
def test_who_is_not_for_hire(town, calls, ann, bob, why):
    if why == "on":
        calls.begin("Bob")
    elif why == "ignored":
        ann.do("ignore bob")
    elif why == "ignoring":
        (back := calls.begin("Bob")).do("ignore ann")
        calls.end(back)
    elif why == "banned":
        BANS.put("other", Ban(name="Other", by="Zeus", when=0, alias="bob"))
    elif why == "deleted":
        on_delete(bob)
    elif why == "gone":
        calls.skip(31)
    else:
        town.settings = replace(town.settings, hire_friends=False)
    assert ann.do("hire bob") == "Nobody here is for hire. Try a tavern."


@pytest.mark.parametrize("class_", Class)
def test_every_class_has_a_manner(ann, class_):
    proto = replace(likeness_of(ann.body), class_=class_).at_level(7)
    assert proto.level == 7 and proto.behaviours and set(proto.behaviours) <= set(BEHAVIOURS)


def test_a_new_name_does_not_get_round_an_ignore(calls, ann, bob):
    back = calls.begin("Bob")
    back.do("ignore ann")
    calls.end(back)
    rename(ann.body, "Anna", None)
    assert "Bob" not in ann.do("hire")


def test_one_who_is_on_offer_is_not_advised_to_withdraw(town, ann, bob):
    ann.do("hire me")
    assert "Try: hire me" not in ann.do("hire")
    assert "Try: hire me" in town.player("Cat", level=10).do("hire")
