"""The 1995 manual's rules for aligned things and for rent."""

import re

import pytest

from axefang.game.items.locks import key_for
from axefang.game.players.hangup import drop_line
from axefang.game.rooms.terrain import floats

SIDES = {"good": 1000, "neutral": 0, "evil": -1000}
ARMOR = 'level = 5, spell = "armor"'
DICE = "dice = 1, sides = 2"
USES = [
    ("potion", ARMOR, "quaff relic"),
    ("potion", ARMOR, "use relic"),
    ("scroll", ARMOR, "recite relic"),
    ("wand", f"{ARMOR}, charges = 2", "zap relic"),
    ("staff", f"{ARMOR}, charges = 2", "brandish relic"),
    ("missile", DICE, "throw relic goat"),
    ("missile", DICE, "shoot goat"),
    ("trap", f"{DICE}, charges = 1", "arm relic"),
    ("food", "hours = 2", "eat relic"),
    ("liquid_container", "capacity = 2, drinks = 2", "drink relic"),
    ("pen", "", "write slip hello"),
]
GEAR = """
[objects.bow]
name = "a bow"
type = "fire_weapon"
wear = ["take", "hold"]

[objects.slip]
name = "a slip"
type = "note"
wear = ["take"]

[objects.sack]
name = "a sack"
type = "container"
wear = ["take"]
values = { capacity = 50 }
"""


def bearer(build_town, kind, values, barred):
    relic = f"""
[objects.relic]
name = "a relic"
type = "{kind}"
wear = ["take", "throw"]
flags = ["anti_{barred}"]
values = {{ {values} }}
"""
    town = build_town(GEAR + relic)
    town.mob("goat")
    ann = town.player("Ann", carrying=["relic", "bow", "slip"])
    ann.do("hold bow")
    ann.body.player.food = ann.body.player.drink = 0
    return ann


@pytest.mark.parametrize("barred", SIDES)
@pytest.mark.parametrize(("kind", "values", "line"), USES)
def test_an_anti_flag_stops_every_use(build_town, kind, values, line, barred):
    ann = bearer(build_town, kind, values, barred)
    ann.body.alignment = SIDES[barred]
    assert ann.do(line) == f"A relic will not serve the {barred}."
    assert "a relic" in ann.inventory
    ann.body.alignment = 1000 if barred == "evil" else -1000
    assert re.match(r"You (?!can|have|see|are)\w+ ", ann.do(line))


@pytest.mark.parametrize(("alignment", "works"), [(0, False), (1000, True)])
def test_a_key_and_a_boat_are_particular_too(build_town, alignment, works):
    for kind, values, use in (
        ("key", "lock = 7", lambda ann: key_for(ann, 7)),
        ("boat", "", floats),
    ):
        ann = bearer(build_town, kind, values, "neutral")
        ann.body.alignment = alignment
        assert bool(use(ann.body)) == works


def lodger(build_town, rule="1995"):
    ann = build_town(GEAR, rent=rule).player("Ann", at="inn", carrying=["sack", "dagger"])
    ann.do("put dagger sack")
    return ann


def call_again(ann):
    ann.town.commit()
    return ann.town.log_in(ann.town.saved["Ann"])


def test_in_1995_a_thing_of_no_value_cannot_be_rented(build_town):
    ann = lodger(build_town)
    assert "no value: a sack." in ann.do("rent")
    ann.town.item("slip", ann.body)
    assert "a sack, a slip." in ann.do("rent")
    ann.do("rent")
    ann = call_again(ann)
    assert (ann.inventory, ann.body.gold) == (["a dagger"], 98)
    assert [item.name for item in ann.body.room.items] == ["a sack", "a slip"]


def test_in_1995_hanging_up_costs_what_renting_does_and_says_so_once(build_town):
    ann = lodger(build_town)
    for told in (True, False):
        drop_line(ann.body)
        ann = call_again(ann)
        heard = ann.heard()
        assert ("2 gold in rent" in heard and "left behind a sack" in heard) == told
        assert (ann.inventory, ann.body.gold, ann.body.player.rested_exp) == (["a dagger"], 98, 0)


@pytest.mark.parametrize("go", [lambda ann: ann.do("rent"), lambda ann: drop_line(ann.body)])
def test_the_usual_rule_keeps_everything(build_town, go):
    go(ann := lodger(build_town, "daily"))
    ann = call_again(ann)
    assert (ann.inventory, ann.body.gold) == (["a sack"], 100)
