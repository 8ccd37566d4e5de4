import pytest

from axefang.game.core import hooks
from axefang.game.core.placement import place
from axefang.game.fighting.combat import strike
from axefang.game.fighting.death import die
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.players.login import leave
from axefang.game.quests import contest_sites
from axefang.game.quests.contests import Contest, Kind, Post, begin, running

DAY = 86_400
EXTRA = """
[mobs.orc]
name = "an orc"
level = 8
hp = 500
damage = "1d1"
acts = ["aggressive"]

[mobs.magpie]
name = "a magpie"
acts = ["sentinel", "scavenger"]
"""


@pytest.fixture
def town(build_town):
    return build_town(EXTRA)


def start(town, kind, subject, *rooms):
    posts = [Post(f"test:{room}") for room in rooms]
    contest = Contest(
        kind=Kind(kind), god="Zed", subject=f"test:{subject}", posts=posts, prize="test:cap"
    )
    begin(contest, 2 * DAY)
    town.commit()


def foes():
    return [Character.find(post.id) for post in running()[0].posts]


def names(things):
    return [each.name for each in things]


def rebuild(town):
    town.commit()
    town.store.data.clear()
    town.commit()
    hooks.woke(realm())
    town.commit()


def test_a_hunt_is_announced_to_all_and_pays_the_slayer(town):
    ann = town.player("Ann")
    start(town, "hunt", "orc", "yard")
    assert "Zed proclaims a quest! Be the first to slay an orc" in ann.heard()
    assert "Prize: a leather cap. Time left: 2 days." in ann.do("quests")
    leave(ann.body)
    town.commit()
    ann = town.log_in(town.saved["Ann"])
    assert "Zed has proclaimed a quest." in ann.heard()
    die(town.mob("orc").body, ann.body)
    assert running()
    die(foes()[0], ann.body)
    assert "The hunt for an orc has been won by Ann." in ann.heard()
    assert ann.inventory == ["a leather cap"]
    rebuild(town)
    assert running() == []


def test_a_quarry_that_a_god_slays_comes_back(town):
    zed = town.player("Zed", level=25)
    start(town, "hunt", "orc", "yard")
    die(foes()[0], zed.body)
    town.wait(120)
    assert zed.inventory == [] and foes()[0].room_key == "test:yard"


def test_a_quest_that_runs_out_is_tidied_away(town):
    ann = town.player("Ann")
    start(town, "hunt", "orc", "temple")
    start(town, "fetch", "dagger", "temple")
    town.now += 2 * DAY
    town.wait(5)
    assert ann.heard().count("has run out of time") == 2
    assert not town.room("temple").items and "an orc" not in names(town.room("temple").people)


def test_a_fetch_is_given_to_a_god_who_is_there(town):
    town.player("Zed", level=25)
    ann = town.player("Ann")
    start(town, "fetch", "dagger", "temple")
    for line in ("north", "get dagger", "south"):
        ann.do(line)
    assert "won by Ann" in ann.do("give dagger zed")
    assert ann.inventory == ["a leather cap"]


def test_a_fetch_is_carried_over_two_calls_to_the_start_room(town):
    ann = town.player("Ann", at="temple")
    start(town, "fetch", "dagger", "temple")
    ann.do("get dagger")
    leave(ann.body)
    rebuild(town)
    assert not town.room("temple").items
    assert "won by Ann" in town.log_in(town.saved["Ann"]).do("south")


def test_a_fetch_outlasts_scavengers_and_the_sweeping_of_floors(town):
    ann = town.player("Ann", at="temple")
    town.mob("magpie", at="temple")
    start(town, "fetch", "dagger", "temple")
    town.now += DAY
    town.wait(200)
    assert "thinks better of it" in ann.heard()
    assert names(town.room("temple").items) == ["a dagger"]


@pytest.mark.parametrize("line", ["search", "look"])
def test_a_hidden_thing_is_found_by_a_mortal_in_its_room(town, line):
    zed, ann = town.player("Zed", level=25, at="temple"), town.player("Ann")
    start(town, "search", "dagger", "temple")
    assert "uncover" not in zed.do(line) + ann.do(line)
    assert "Try: search" in ann.do("north")
    assert "won by Ann" in ann.do(line)
    assert ann.inventory == ["a dagger", "a leather cap"]


def test_invaders_go_only_for_players_near_their_level(town):
    players = [town.player(f"P{level}", level=level, at="yard") for level in (1, 7, 14)]
    start(town, "invasion", "orc", "yard", "yard", "yard")
    town.wait(40)
    assert ["goes for you" in each.heard() for each in players] == [False, True, False]


def test_an_invasion_outlasts_the_world_and_pays_an_absent_helper_once(town):
    ann = town.player("Ann", level=20, at="yard")
    start(town, "invasion", "orc", "yard", "yard")
    while "Ann" not in running()[0].helpers:
        strike(ann.body, foes()[0])
    die(foes()[0], town.mob("guard").body)
    leave(ann.body)
    rebuild(town)
    bob, idle = town.player("Bob"), town.player("Cat")
    [last] = foes()
    place(bob.body, last.room)
    die(last, bob.body)
    assert "has been beaten back by Ann and Bob." in idle.heard()
    assert (bob.inventory, idle.inventory) == (["a leather cap"], [])
    for _ in range(2):
        ann = town.log_in(town.saved["Ann"])
        assert ann.inventory == ["a leather cap"]
        leave(ann.body)
        town.commit()


def test_invaders_are_posted_in_no_room_that_bars_mobs(town):
    rooms = contest_sites.invasion_sites(12)
    assert len(rooms) == 12 and not {"test:inn", "test:square"} & {room.key for room in rooms}


def test_only_a_god_starts_and_ends_quests(town):
    zed, ann = town.player("Zed", level=25), town.player("Ann")
    start(town, "hunt", "orc", "yard")
    assert all("means nothing" in ann.do(line) for line in ("startquest", "endquest 1"))
    assert zed.do("startquest hunt").endswith("[startquest hunt]")
    assert "The hunt for an orc, by Zed (Yard" in zed.do("endquest")
    assert "Which quest?" in zed.do("endquest 9")
    assert "called off by Zed" in zed.do("endquest 1")
    assert "an orc" not in names(town.room("yard").people)
