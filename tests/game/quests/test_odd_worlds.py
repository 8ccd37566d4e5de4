"""Bounties and the guide, in worlds that are built unlike the stock one."""

from axefang.files.world.source import parse_world
from axefang.game.model.quest_index import quest_at
from axefang.game.quests.bounties import draw
from axefang.game.quests.givers import begin
from tests.support.town import town_of

WORLD = """
areas = ["a", "b"]
start = "a:gate"
morgue = "a:gate"
guided_quests = ["a:bell"]
"""
A = """
[area]
name = "A"
levels = [1, 5]
[rooms.gate]
name = "Gate"
lit = true
exits.east = "b:den"
loads = [{ mob = "rat" }, { mob = "sexton" }]
[mobs.rat]
name = "a rat"
[mobs.sexton]
name = "the sexton"
[quests.bell]
name = "The Bell"
giver = "sexton"
offer = "Ring it."
thanks = "Good."
goals = [{ trigger = true, text = "Ring the bell" }]
"""
B = """
[area]
name = "B"
levels = [1, 5]
entry = "den"
[rooms.den]
name = "Den"
exits.west = "a:gate"
loads = [{ mob = "a:rat" }, { mob = "a:rat" }, { mob = "a:rat" }]
"""


def odd_town():
    return town_of(parse_world({"world.toml": WORLD, "a.toml": A, "b.toml": B}), rules="modern")


def test_a_bounty_can_be_on_a_mob_that_two_areas_load():
    with odd_town() as town:
        for name in ("Ann", "Bob", "Cyd", "Dot", "Eve", "Flo"):  # the name seeds the draw
            goals = [each.goal for each in draw(town.player(name).body)]
            assert [(each.kill, each.count) for each in goals] == [("a:rat", 3)]


def test_the_guide_reads_out_a_goal_that_is_left_to_a_trigger():
    with odd_town() as town:
        ann = town.player("Ann")
        begin(ann.body, quest_at("a:bell"))
        assert "Ring the bell" in ann.do("guide")
