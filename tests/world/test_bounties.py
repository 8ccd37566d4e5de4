from msgspec.structs import replace

from axefang.game.characters.experience import level_span
from axefang.game.fighting.death import die
from axefang.game.model.level_stats import purse
from axefang.game.players.login import leave
from axefang.game.quests.bounties import draw
from axefang.game.rooms.movement import transport

DAY = 24 * 60 * 60


def test_every_level_gets_three_different_tasks_that_the_world_can_meet(land):
    loaded = {load.mob for load in land.source.loads}
    for level in range(1, 25):
        goals = [each.goal for each in draw(land.player(f"Ann{level}", level=level).body)]
        assert len(set(goals)) == 3, level
        for goal in goals:
            low, high = land.source.area((goal.kill or goal.visit).partition(":")[0]).levels
            assert low <= level <= high
            if goal.kill:
                assert goal.kill in loaded
                assert land.source.mob(goal.kill).level <= level + 1
                assert not land.mob(goal.kill, at="heavens:roof").body.is_protected


def test_the_board_is_read_in_town_and_changes_only_with_the_day(land):
    ann = land.player("Ann", level=9, at="fields:stile")
    assert "In any town" in ann.do("bounties")
    ann.do("recall")
    first = ann.do("bounties")
    leave(ann.body)
    land.commit()
    ann = land.log_in(land.saved["Ann"])
    assert ann.do("bounties") == first
    assert land.player("Bob", level=9).do("bounties") != first
    land.now += DAY
    assert ann.do("bounties") != first


def test_each_bounty_is_paid_on_the_spot_and_once(land):
    ann = land.player("Ann", level=9)
    ann.do("bounties")
    goals = {each.goal: each.exp for each in ann.body.player.bounties}
    assert max(goals.values()) <= 0.06 * level_span(ann.body)

    def meet(goal):
        if goal.visit:
            transport(ann.body, land.room(goal.visit))
        for _ in range(goal.count if goal.kill else 0):
            mob = land.mob(goal.kill, at=ann.body.room_key).body
            mob.exp = 0
            die(mob, ann.body)
        return ann.heard()

    for goal, exp in goals.items():
        screen = meet(goal)
        assert screen.count(f"You gain {exp:,} experience.") == 1
        assert f"You receive {6 * purse(9)} gold coins." in screen
        assert "Bounty" not in meet(goal)
    assert ann.do("bounties").count("[x]") == 3


def test_the_quest_log_shows_bounties(land):
    ann = land.player("Ann", level=9)
    ann.do("bounties")
    assert ann.body.player.bounties[0].goal.text in ann.do("quests")


def test_closed_areas_are_left_off_the_board(land, monkeypatch):
    for key in ("fields", "dwindles"):
        monkeypatch.setitem(land.source.areas, key, replace(land.source.area(key), closed=True))
    assert "nothing for your level" in land.player("Ann").do("bounties")
