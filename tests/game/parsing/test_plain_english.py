"""Phrases, counts and plurals, as people type them."""

import pytest

from axefang.game.core.messages import Refusal
from axefang.game.model.terms import ItemType, Position
from axefang.game.parsing.aliases import Backlog, expand
from axefang.game.parsing.interpreter import command_for
from tests.support.things import WORKSHOP, make

LOAF = "a loaf of bread"


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP)


@pytest.fixture
def ann(town):
    return town.player("Ann", carrying="cap")


def loaves(holder, count):
    for _ in range(count):
        make(holder, ItemType.FOOD, LOAF, hours=1, cost=10)


def bag(holder, name="a bag"):
    return make(holder, ItemType.CONTAINER, name, capacity=50)


@pytest.mark.parametrize(
    ("on", "off"),
    [
        ("put on cap", "take off cap"),
        ("put cap on", "take cap off"),
        ("PUT ON THE LEATHER CAP", "Take My Cap Off"),
        ("put the cap on my head", "take the cap off my head"),
        ("pu on cap", "tak off cap"),
        ("try on cap", "put it away"),
        ("put cap back on", "stop wearing cap"),
        ("put on everything", "take everything off"),
        ("get dressed", "get undressed"),
    ],
)
def test_putting_on_and_taking_off(ann, on, off):
    assert ann.do(on) == "You wear a leather cap on your head."
    assert ann.do(off) == "You stop using a leather cap."


@pytest.mark.parametrize(
    ("down", "up"),
    [
        ("put down cap", "pick up cap"),
        ("put the cap down", "pick it up"),
        ("put cap on the floor", "take cap off the floor"),
        ("throw cap away", "pick the cap back up"),
        ("get rid of cap", "pick up all"),
    ],
)
def test_putting_down_and_picking_up(ann, down, up):
    assert ann.do(down) == "You drop a leather cap."
    assert ann.do(up) == "You take a leather cap."


@pytest.mark.parametrize(
    ("line", "position"),
    [
        ("sit down", Position.SITTING),
        ("lie down", Position.RESTING),
        ("go to sleep", Position.SLEEPING),
    ],
)
def test_getting_down_and_up(ann, line, position):
    make(ann.body.room, name="an upturned bucket")
    ann.do(line)
    assert ann.body.position is position
    ann.do("get up")
    assert (ann.body.position, ann.inventory) == (Position.STANDING, ["a leather cap"])


@pytest.mark.parametrize(
    "line", ["give back cap to bob", "hand the cap over to bob", "hand bob my leather cap"]
)
def test_handing_over(town, ann, line):
    town.player("Bob")
    assert ann.do(line) == "You give a leather cap to Bob."


@pytest.mark.parametrize("line", ["take out bread", "take bread out of my bag", "get bread"])
def test_taking_out(ann, line):
    loaves(bag(ann.body), 1)
    assert ann.do(line) == f"You take {LOAF} from a bag."


def test_a_name_cut_short_is_no_particle(ann):
    make(ann.body.room, name="an offering bowl")
    make(ann.body, name="an onion")
    bag(ann.body)
    assert ann.do("take off bowl") == "You take an offering bowl."
    assert ann.do("put on bag") == "You put an onion in a bag."
    assert ann.do("get on bag") == "You take an onion from a bag."


def test_back_may_be_the_backpack(town, ann):
    town.player("Bob")
    make(ann.body.room)
    loaves(bag(ann.body, "a leather backpack"), 1)
    assert ann.do("get all back") == f"You take {LOAF} from a leather backpack."
    assert ann.do("give back bob") == "You give a leather backpack to Bob."


def test_up_is_still_the_door_overhead(town):
    ann = town.player("Ann", at="shore")
    bag(ann.body, "a chest")
    assert ann.do("open up the chest") == "A chest is already open."
    assert "pick locks" in ann.do("pick up door")


@pytest.mark.parametrize("line", ["unfollow", "unfollow bob", "stop following bob"])
def test_unfollow(town, ann, line):
    town.player("Bob")
    ann.do("follow bob")
    assert "nobody like that" in ann.do("unfollow cat")
    assert ann.do(line) == "You stop following Bob."
    assert "following nobody" in ann.do(line)
    assert command_for("un").name == "unlock"


def test_running_away_does_not_queue(ann):
    backlog = Backlog()
    backlog.add("say stale")
    backlog.add("run away")
    backlog.run_next(ann.body)
    assert ann.heard() == "There is nothing to flee from." and not backlog


@pytest.mark.parametrize(
    "line",
    [
        *("drop 2 bread", "drop two loaves", "drop 2 loaves of bread", "drop a couple of loaves"),
        *("put down 2 bread", "put 2 bread bag", "put two loaves in the bag", "junk 2 bread"),
        *("give 2 bread bob", "give bob 2 bread", "give 2 of my loaves to bob", "eat 2 bread"),
        *("sell 2 bread", "sell 2 loaves to the grocer", "drop bread and bread"),
    ],
)
def test_a_count_parts_with_so_many(town, ann, line):
    town.player("Bob")
    town.mob("grocer")
    bag(ann.body)
    loaves(ann.body, 5)
    ann.body.player.food = 0
    ann.do(line)
    assert ann.inventory == ["a leather cap", "a bag", *[LOAF] * 3]


@pytest.mark.parametrize("line", ["get 2 bread", "pick up two loaves", "get 2 bread from bin"])
def test_a_count_takes_so_many(ann, line):
    loaves(bag(ann.body.room, "a bread bin"), 4)
    loaves(ann.body.room, 4)
    ann.do(line)
    assert ann.inventory == ["a leather cap", LOAF, LOAF]


@pytest.mark.parametrize("line", ["buy two loaves", "buy bread 2", "buy 2 bread from grocer"])
def test_a_count_buys_so_many(town, ann, line):
    loaves(town.mob("grocer").body, 3)
    ann.do(line)
    assert ann.inventory == ["a leather cap", LOAF, LOAF]


@pytest.mark.parametrize("line", ["sell all bread", "sell all my loaves", "drop loaves"])
def test_all_of_a_kind_spares_the_rest(town, ann, line):
    town.mob("grocer")
    loaves(ann.body, 3)
    ann.do(line)
    assert ann.inventory == ["a leather cap"]


def test_a_count_is_never_made_up_with_something_else(ann):
    make(ann.body, name="a cape")
    assert ann.do("junk 0 cap") == "That is none at all."
    assert ann.do("junk 2 cap") == "There is only one.\nYou junk a leather cap."
    assert ann.inventory == ["a cape"]


@pytest.mark.parametrize("line", ["junk leather belt", "junk all of it", "junk cap and all"])
def test_a_loose_fit_destroys_nothing(ann, line):
    make(ann.body, name="a cape")
    ann.do(line)
    assert ann.inventory == ["a leather cap", "a cape"]


def test_a_number_can_be_part_of_a_name(ann):
    for name in ("a left handed mug", "a two handed sword"):
        make(ann.body, name=name)
    assert ann.do("drop two handed") == "You drop a two handed sword."


def test_a_count_of_rings_fills_both_hands_and_stops(ann):
    for _ in range(3):
        make(ann.body, name="a ring", wear=["take", "finger"])
    assert "nowhere left" in ann.do("wear 3 rings")
    assert len(ann.body.worn_ids) == 2
    ann.do("take off both rings")
    assert not ann.body.worn_ids


def test_what_takes_a_round_is_repeated(ann):
    assert expand(ann.body, "quaff 2 potions;drop 2 cap", []) == [
        *["quaff potions"] * 2,
        "drop 2 cap",
    ]
    with pytest.raises(Refusal, match="too much"):
        expand(ann.body, "quaff 999999999 potion", [])


def test_a_potion_can_be_drunk(ann):
    make(ann.body, ItemType.POTION, "a red potion")
    assert ann.do("drink the potion").startswith("You quaff a red potion.")
