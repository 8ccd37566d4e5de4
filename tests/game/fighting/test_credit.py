import pytest

from axefang.game.characters.parties import bind
from axefang.game.core.placement import place
from axefang.game.fighting.combat import wound
from axefang.game.model.character import Bond, Bounty
from axefang.game.model.prototypes import Goal
from axefang.game.post.news import book

OX = """
[mobs.ox]
name = "the ox"
level = 10
hp = 100
exp = 280_000
gold = 100
alignment = {alignment}
acts = ["sentinel"]

[quests.beef]
name = "Beef"
giver = "innkeeper"
offer = "Go."
thanks = "Good."
goals = [{{ kill = "ox" }}]
"""
WORTH = 10_000


@pytest.fixture
def town(build_town):
    return build_town(OX.format(alignment=0))


def hunter(town, name):
    player = town.player(name, level=10)
    player.body.player.quests["test:beef"] = [0]
    player.body.player.bounties = [Bounty(Goal(kill="test:ox"), 0, 0)]
    return player


def fell(ox, *blows):
    """The last to strike also deals the blow that kills."""
    for who, harm in blows:
        wound(ox.body, harm, who.body)
    wound(ox.body, 1000, blows[-1][0].body)


def counts(player):
    record = player.body.player
    return record.quests["test:beef"][0], record.bounties[0].reached, record.tallies.get("kills", 0)


def test_strangers_share_a_kill_by_the_harm_that_each_did(town):
    ann, bob = hunter(town, "Ann"), hunter(town, "Bob")
    fell(town.mob("ox"), (ann, 75), (bob, 25))
    assert "You gain 7,500 experience" in ann.heard()
    assert "You gain 2,500 experience" in bob.heard()
    assert (ann.body.gold, bob.body.gold) == (175, 125)
    assert counts(ann) == counts(bob) == (1, 1, 1)


def test_a_last_blow_alone_counts_for_nothing(town):
    ann, bob = hunter(town, "Ann"), hunter(town, "Bob")
    fell(town.mob("ox"), (ann, 97), (bob, 3))
    assert (counts(ann), counts(bob)) == ((1, 1, 1), (0, 0, 0))
    assert [each.name for each in book().firsts.values()] == ["Ann"]


def test_a_servants_work_is_its_masters_and_a_party_pools_its_own(town):
    ann, bob, cat = (hunter(town, name) for name in ("Ann", "Bob", "Cat"))
    cat.do("follow ann")
    ann.do("party all")
    servant = town.mob("guard")
    bind(servant.body, ann.body, Bond.RAISED)
    fell(town.mob("ox"), (servant, 50), (bob, 50))
    assert "You gain 3,000 experience" in cat.heard()
    assert counts(ann) == counts(bob) == counts(cat) == (1, 1, 1)


def test_a_guard_who_steps_in_takes_only_its_own_share(town):
    ann = hunter(town, "Ann")
    fell(town.mob("ox"), (ann, 60), (town.mob("guard"), 40))
    assert "You gain 6,000 experience" in ann.heard()
    assert counts(ann) == (1, 1, 1)


def test_one_who_had_to_flee_keeps_the_credit_but_not_the_gold(town):
    ann, bob, ox = hunter(town, "Ann"), hunter(town, "Bob"), town.mob("ox")
    wound(ox.body, 90, ann.body)
    place(ann.body, town.room("yard"))
    fell(ox, (bob, 10))
    assert "You gain 9,000 experience" in ann.heard()
    assert (counts(ann), ann.body.gold, bob.body.gold) == ((1, 1, 1), 100, 200)


def test_wounds_that_have_healed_earn_nothing(town):
    ann, bob, ox = hunter(town, "Ann"), hunter(town, "Bob"), town.mob("ox")
    wound(ox.body, 90, ann.body)
    ox.body.hp = ox.body.max_hp
    fell(ox, (bob, 100))
    assert (counts(ann), counts(bob)) == ((0, 0, 0), (1, 1, 1))


@pytest.mark.parametrize(
    ("ours", "theirs", "tenths"),
    [(350, -500, 11), (-350, 500, 11), (500, 500, 10), (349, -900, 10)],
)
def test_a_foe_of_the_opposite_alignment_is_worth_a_tenth_more(build_town, ours, theirs, tenths):
    town = build_town(OX.format(alignment=theirs))
    ann = hunter(town, "Ann")
    ann.body.alignment = ours
    fell(town.mob("ox"), (ann, 100))
    assert f"You gain {WORTH * tenths // 10:,} experience" in ann.heard()
