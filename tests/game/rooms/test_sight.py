"""Light, looking and the sky."""

import pytest

from axefang.game.characters.effects import bestow
from axefang.game.core import hooks
from axefang.game.core.calendar import NIGHTFALL, hour_of_day
from axefang.game.core.placement import create_item, equip
from axefang.game.model.terms import Affect, Slot
from axefang.game.rooms.weather import Sky, will_sky

PLACES = """
[rooms.cave]
name = "Cave"
description = "Damp. A heath lies above."
flags = ["dark"]
exits.up = "heath"
details.carving = "A wolf."
[rooms.heath]
name = "Heath"
sector = "field"
exits.down = "cave"
"""


@pytest.fixture
def town(build_town):
    return build_town(PLACES)


def torch(holder, hours=5):
    return create_item("", holder, name="a torch", type="light", values=[0, 0, hours, 0])


def wear(body, flag):
    equip(body, create_item("", body, name="a ring", flags=[flag]), Slot.LEFT_FINGER)


def test_darkness_hides_all_but_the_exits_and_hints_once(town):
    ann = town.player("Ann", at="heath", carrying="dagger")
    town.mob("goat", at="cave")
    seen = ann.do("down")
    assert "Exits: up" in seen
    assert "hold torch" in seen
    seen = ann.do("look") + ann.do("look carving") + ann.do("look goat") + ann.do("exits")
    assert not any(word in seen for word in ("Hint", "Damp", "goat", "wolf", "Heath"))
    assert "dagger" in ann.do("wield dagger")
    torch(ann.body)
    ann.do("hold torch")
    assert "goat" in ann.do("look")


@pytest.mark.parametrize(
    ("prepare", "lit"),
    [
        (lambda bob: equip(bob, torch(bob), Slot.LIGHT), True),
        (lambda bob: equip(bob, torch(bob, hours=-1), Slot.LIGHT), True),
        (lambda bob: equip(bob, torch(bob, hours=0), Slot.LIGHT), False),
        (lambda bob: torch(bob), False),
        (lambda bob: torch(bob.room), True),
        (lambda bob: wear(bob, "glow"), True),
        (lambda bob: bestow(bob, "light", 5), True),
        (lambda bob: (torch(bob.room), wear(bob, "dark")), False),
        (lambda bob: (torch(bob.room), torch(bob.room), wear(bob, "dark")), True),
        (lambda bob: bestow(bob, "infravision", 5), False),
    ],
)
def test_what_lights_a_room_for_everyone(town, prepare, lit):
    ann, bob = town.player("Ann", at="cave"), town.player("Bob", at="cave")
    prepare(bob.body)
    assert ("Damp." in ann.do("look")) == lit


def test_infravision_sees_in_the_dark_and_blindness_nowhere(town):
    elf, ann = town.player("Elf", race="elf", at="cave"), town.player("Ann", at="cave")
    bestow(ann.body, "infravision", 5)
    assert "Damp." in elf.do("look")
    assert "Damp." in ann.do("look")
    bestow(elf.body, "blind", 5, affects=[Affect.BLIND])
    assert "You are blind." in elf.do("look")


@pytest.mark.parametrize("where", ["square", "cave"])
def test_darkness_stops_neither_tell_nor_who(town, where):
    ann, bob = town.player("Ann", at="cave"), town.player("Bob", at=where)
    ann.do("tell bob hello")
    assert "hello" in bob.heard()
    assert "Bob" in ann.do("who")


@pytest.mark.parametrize(
    ("affect", "sense", "tag"),
    [
        (Affect.INVISIBLE, Affect.DETECT_INVISIBLE, "invisible"),
        (Affect.HIDE, Affect.SENSE_LIFE, "hidden"),
    ],
)
def test_the_unseen_show_only_to_the_right_sense(town, affect, sense, tag):
    ann, bob = town.player("Ann"), town.player("Bob")
    bestow(bob.body, "veil", 5, affects=[affect])
    assert "Bob" not in ann.do("look") + ann.do("where")
    bestow(ann.body, "sense", 5, affects=[sense])
    assert f"Bob is standing here. ({tag})" in ann.do("look")


def test_tags_show_what_the_viewer_can_detect(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    flags = ["glow", "hum", "evil", "magic"]
    create_item("", ann.body, name="a bun", type="food", values=[1, 0, 0, 1], flags=flags)
    bob.body.alignment, bob.body.player.title = -900, "the Brief"
    bestow(bob.body, "ills", 5, affects=[Affect.SANCTUARY, Affect.POISON])
    assert "a bun (glowing, humming)" in ann.do("inventory")
    assert "Bob the Brief is standing here. (sanctuary)" in ann.do("look")
    bestow(ann.body, "detect poison", 5, affects=[Affect.DETECT_EVIL, Affect.DETECT_MAGIC])
    assert "(glowing, humming, evil, magic, poisoned)" in ann.do("inventory")
    assert "(sanctuary, evil, poisoned)" in ann.do("look")


def test_a_whole_word_beats_a_beginning(town):
    ann = town.player("Ann")
    create_item("", ann.body, name="a signet")
    assert ann.do("look at the sign") == "It says KEEP OFF."
    assert ann.do("look signe") == "It is a signet."


def test_looking_shows_writing_and_drink(town):
    ann = town.player("Ann")
    create_item("", ann.body, name="a note", type="note", writing="Back {soon}.")
    skin = {"name": "a skin", "type": "liquid_container", "values": [8, 3, 1, 0], "wear": ["take"]}
    create_item("", ann.body, **skin)
    assert "Back {soon}." in ann.do("look note")
    assert ann.do("look in skin") == "It holds 3 drinks of beer, out of 8."


def test_examine_gives_the_figures(town):
    ann = town.player("Ann", carrying=["dagger", "cap"])
    seen = ann.do("examine dagger") + ann.do("examine cap")
    for figure in "1d4, pierce", "1 pound", "40 gold", "2 gold a day", "hit points +10":
        assert figure in seen


def test_scan_and_where_find_those_near(town):
    ann = town.player("Ann")
    town.player("Bob", at="pen")
    town.mob("guard", at="yard")
    assert "east   Town Guard" in ann.do("scan")
    assert "Bob" not in ann.do("scan")
    assert "Bob  Pen" in ann.do("where")
    assert "Town Guard  Yard" in ann.do("where guard")


def test_whatever_a_description_names_can_be_looked_at(town):
    ann = town.player("Ann", at="cave")
    equip(ann.body, torch(ann.body), Slot.LIGHT)
    assert ann.do("look heath") == "Up: Heath."
    assert ann.do("look damp") == "A closer look adds nothing."
    assert ann.do("look moon") == "You see nothing like that here."


def test_night_falls_once_on_one_who_wakes_an_area(town):
    ann = town.player("Ann", at="heath")
    town.wait((NIGHTFALL - hour_of_day()) * 30)
    assert "night falls" in ann.heard()
    hooks.hour(ann.body)
    assert "night falls" not in ann.heard()


def test_dusk_and_dawn_come_only_outdoors(town):
    ann, bob = town.player("Ann", at="heath"), town.player("Bob", at="temple")
    assert "noon" in ann.do("time")
    town.wait(10 * 30)
    assert "night falls" in ann.heard()
    assert "too dark" in ann.do("look")
    town.wait(7 * 30)
    assert "sun comes up" in ann.heard()
    assert "Heath" in ann.do("look")
    assert bob.heard() == ""


def test_the_weather_can_be_seen_and_its_changes_are_told(town):
    ann = town.player("Ann")
    will_sky(Sky.STORMY)
    assert "storm" in ann.do("weather")
    town.wait(5 * 24 * 30)
    assert "The rain stops." in ann.heard()


@pytest.mark.parametrize(
    "verb",
    ["look", "look in", "examine", "open", "close", "lock", "unlock", "pick", "wake", "where"],
)
def test_odd_words_get_an_answer(town, verb):
    ann = town.player("Ann", "thief", level=20, carrying="dagger")
    for words in (
        "",
        "the",
        "at",
        "with",
        "{x}",
        "0.dagger",
        "all",
        "up up",
        "lock",
        "dagger",
        "...",
    ):
        assert ann.do(f"{verb} {words}")


@pytest.mark.parametrize("veiled", [False, True])
def test_each_of_a_crowd_reads_what_its_own_eyes_allow(town, veiled):
    ann = town.player("Ann", carrying="dagger")
    crowd = [town.player(name) for name in ("Bob", "Cy", "Di", "Ed")]
    bestow(crowd[1].body, "blind", 5, affects=[Affect.BLIND])
    bestow(crowd[2].body, "keen eyes", 5, affects=[Affect.DETECT_INVISIBLE])
    bestow(ann.body, "veil", 5, affects=[Affect.INVISIBLE] * veiled)
    for each in crowd:
        each.heard()
    ann.do("give dagger bob")
    giver = "Someone" if veiled else "Ann"
    assert [each.heard() for each in crowd] == [
        f"{giver} gives a dagger to you.",
        "Someone gives something to someone.",
        "Ann gives a dagger to Bob.",
        f"{giver} gives a dagger to Bob.",
    ]
