from copy import deepcopy

import pytest
from msgspec.structs import replace

from axefang.game.core.placement import move
from axefang.game.fighting.death import die
from axefang.game.model.prototypes import Goal
from axefang.game.quests.rewards import quest_done
from tests.support.town import proving_ground, town_of

WORK = """
[rooms.office]
name = "Tax Office"
lit = true
exits.down = "square"
loads = [{ mob = "assessor" }]

[mobs.assessor]
name = "the assessor of taxes"
acts = ["sentinel"]
talk = { hello = "Name?", "tax taxes" = "It is {due}.", "goats" = "Untaxed, so far." }

[mobs.priest]
name = "Father Molar"
acts = ["sentinel"]

[objects.letter]
name = "a letter"
wear = ["take"]
cost = 500

[objects.bag]
name = "a bag"
type = "container"
wear = ["take"]
values = { capacity = 50 }

[quests.goats]
name = "Goat Trouble"
giver = "assessor"
offer = "Two goats, and their knives."
thanks = "Duly noted."
goals = [{ kill = "goat", count = 2, done = "Quiet falls." }, { bring = "dagger", count = 2 }]
exp = 2600
gold = 70
prizes = ["cap"]

[quests.post]
name = "The Post"
giver = "assessor"
receiver = "priest"
after = ["goats"]
offer = "Take this round."
thanks = "A bill. Bless you."
gives = ["letter"]
goals = [{ bring = "letter" }, { visit = "yard", text = "See the yard" }, { talk = "guard" }]

[quests.audit]
name = "The Audit"
giver = "assessor"
level = 9
offer = "Count everything."
thanks = "So many."
"""


@pytest.fixture
def town():
    with town_of(deepcopy(proving_ground(WORK)), rules="classic") as town:
        town.mob("assessor")
        town.mob("priest", at="temple")
        yield town


@pytest.fixture
def ann(town):
    return town.player("Ann")


def slay_goat(town, player):
    die(town.mob("goat", at=player.body.room_key).body, player.body)
    return player.heard()


def finish_goats(town, ann):
    ann.do("talk")
    for _ in range(2):
        slay_goat(town, ann)
        town.item("dagger", ann.body)


def edit(town, **quests):
    area = town.source.areas["test"]
    merged = {name: quest for name, quest in (area.quests | quests).items() if quest}
    town.source.areas["test"] = replace(area, quests=merged)


@pytest.mark.parametrize(
    "line", ["talk assessor tax", "ask the assessor about the taxes", "talk to ass goats"]
)
def test_a_topic_is_answered_and_starts_no_quest(ann, line):
    said = ann.do(line)
    assert ("It is {due}." in said or "Untaxed" in said) and not ann.body.player.quests


def test_an_unknown_topic_lists_the_known_ones(ann):
    assert "tax, goats. Try: ask assessor about tax" in ann.do("ask assessor about rain")


def test_a_word_behind_a_repeated_topic_is_answered_but_not_offered(town, ann):
    talk = {"hello": "Well?", "name": "Guess.", "name cecil": "Right."}
    town.source.mobs["test:assessor"] = replace(town.source.mobs["test:assessor"], talk=talk)
    assert "about: name. Try" in ann.do("ask assessor about rain")
    assert "Guess." in ann.do("ask assessor about name")
    assert "Right." in ann.do("ask assessor about cecil")


def test_talk_says_whom_it_cannot_mean(town, ann):
    town.player("Bob")
    assert "say or tell" in ann.do("talk bob")
    assert "nobody like that" in ann.do("talk " + "z" * 200)
    town.mob("priest")
    ann.do("talk")
    assert ann.do("talk") == "To whom? Try: talk assessor, talk molar"


def test_a_giver_is_pointed_out_until_the_work_is_taken(ann):
    ann.do("north")
    assert "The assessor of taxes has work for you: talk assessor" in ann.do("south")
    assert "New quest: Goat Trouble" in ann.do("talk")
    ann.do("north")
    assert "talk assessor" not in ann.do("south")


def test_a_quest_pays_in_full_once_and_leads_to_the_next(town, ann, monkeypatch):
    done = []
    monkeypatch.setattr(quest_done, "_listeners", [lambda _, name: done.append(name)])
    finish_goats(town, ann)
    exp, gold = ann.body.exp, ann.body.gold
    said = ann.do("talk assessor")
    assert "Duly noted." in said and "New quest: The Post" in said
    assert "reminds you" in ann.do("talk assessor")
    assert (ann.body.exp - exp, ann.body.gold - gold, done) == (2600, 70, ["Goat Trouble"])
    assert ann.inventory == ["a leather cap", "a letter"]


def test_a_kill_counts_for_the_party_in_the_room(town, ann):
    bob, cat, dee = map(town.player, ("Bob", "Cat", "Dee"))
    for each in (ann, bob, cat, dee):
        each.do("talk")
    for each in (bob, cat):
        each.do("follow ann")
        ann.do(f"party {each.body.name}")
    cat.do("north")
    assert "Goat Trouble: Kill a goat (1 of 2)" in slay_goat(town, ann)
    assert "Quiet falls." in slay_goat(town, ann)
    kills = [each.body.player.quests["test:goats"][0] for each in (bob, cat, dee)]
    assert kills == [2, 0, 0]


def test_what_is_brought_counts_in_a_bag_and_only_that_is_taken(town, ann):
    ann.do("talk")
    slay_goat(town, ann)
    slay_goat(town, ann)
    bag = town.item("bag", town.room("square"))
    for _ in range(3):
        town.item("dagger", bag)
    assert "talk to the assessor of taxes (Tax Office, in The Proving Ground)" in ann.do("get bag")
    ann.do("talk")
    assert [item.name for item in ann.body.inventory[0].items] == ["a dagger"]


def test_a_letter_is_replaced_if_lost_and_delivered_with_give(town, ann):
    ann.body.player.quests_done.add("test:goats")
    ann.do("talk")
    ann.do("junk letter")
    assert "You receive a letter." in ann.do("talk assessor")
    assert [item.proto.cost for item in ann.body.inventory] == [0]
    town.mob("guard", at="yard")
    ann.do("north")
    assert "[ ] See the yard" in ann.do("give letter molar") and ann.inventory == ["a letter"]
    ann.do("south")
    said = ann.do("east")
    assert "See the yard - done" in said and "something to tell you: talk guard" in said
    assert "Now go and talk to Father Molar" in ann.do("talk guard")
    ann.do("west")
    assert "Father Molar is waiting for you" in ann.do("north")
    assert "Bless you." in ann.do("give letter to father") and ann.inventory == []


def test_one_who_is_too_low_is_told_when_to_come_back(ann):
    ann.body.player.quests_done |= {"test:goats", "test:post"}
    said = ann.do("talk assessor")
    assert "Name?" in said and "Come back at level 9." in said
    assert "At level 9, talk to the assessor" in ann.do("quests")


def test_the_log_names_work_repeats_an_offer_and_lets_go(town, ann):
    assert "For work, talk to the assessor of taxes (Tax Office" in ann.do("quests")
    ann.do("talk")
    slay_goat(town, ann)
    assert "[ ] Kill a goat (1 of 2)" in ann.do("quests")
    assert "Two goats, and their knives." in ann.do("quests 1")
    assert "Which quest?" in ann.do("abandon 7")
    ann.do("abandon 1")
    assert "Kill a goat (0 of 2)" in ann.do("talk")


def test_givers_and_receivers_cannot_be_harmed_while_their_quest_exists(town, ann):
    assert "stay your hand" in ann.do("kill assessor")
    priest = town.mob("priest")
    assert priest.body.is_protected
    edit(town, post=None)
    town.commit()
    assert not priest.body.is_protected


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_quest_survives_a_change_in_its_goals(town, ann, count):
    ann.do("talk")
    goals = (Goal(kill="test:goat"),) * count
    edit(town, goats=replace(town.source.areas["test"].quests["goats"], goals=goals))
    slay_goat(town, ann)
    assert "Quest done" in ann.do("talk assessor")


def test_a_removed_quest_drops_out_of_the_log(town, ann):
    ann.do("talk")
    edit(town, goats=None)
    assert "Goat Trouble" not in slay_goat(town, ann) + ann.do("quests") + ann.do("talk assessor")


def test_a_closed_area_offers_mortals_nothing(town, ann):
    town.source.areas["test"] = replace(town.source.areas["test"], closed=True)
    assert "New quest" not in ann.do("talk assessor")


def test_what_is_dropped_no_longer_counts(town, ann):
    finish_goats(town, ann)
    move(ann.body.inventory[0], ann.body.room)
    assert "Bring a dagger (1 of 2)" in ann.do("talk assessor")
