import re
from random import Random

import pytest

from axefang.game.characters.experience import award
from axefang.game.core import hooks
from axefang.game.core.placement import destroy, pause, place
from axefang.game.guide.advice import ATTACKS
from axefang.game.guide.prompting import Pupils
from axefang.game.model.room import Room
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.model.world import world
from axefang.game.players.creation import Choices, new_character, roll_abilities
from axefang.game.players.login import leave
from tests.support.town import proving_ground, town_of

SECONDS_TO_READ_AND_TYPE = 5
END = "That is the end of the guide."


class Newcomer:
    """Types the last command that the guide has named, and otherwise waits."""

    def __init__(self, town, class_=Class.WARRIOR):
        abilities = roll_abilities(Race.HUMAN, class_, town.dice)
        choices = Choices("Ann", Race.HUMAN, class_, Sex.FEMALE, abilities)
        self.town, self.began, self.typed = town, town.now, []
        self.player = town.log_in(new_character(choices, 0, ""))
        self.screen = self.unread = self.player.heard()
        self.seconds_to_level = None

    def do(self, line):
        self.typed.append(line)
        self._see(f"> {line}\n{self.player.do(line)}")

    def _see(self, text):
        self.unread += f"\n{text}"
        self.screen += f"\n{text}"

    def follow(self, minutes=15):
        deadline = self.town.now + 60 * minutes
        while END not in self.screen:
            assert self.town.now < deadline, self.screen[-2000:]
            self.town.wait(SECONDS_TO_READ_AND_TYPE)
            self._see(self.player.heard())
            advice, self.unread = re.findall(r"^Guide: .*", self.unread, re.M), ""
            if advice and ", type: " in advice[-1]:
                self.do(advice[-1].rpartition(", type: ")[2])
            if self.player.body.level > 1 and self.seconds_to_level is None:
                self.seconds_to_level = self.town.now - self.began


@pytest.mark.parametrize("class_", Class)
def test_following_the_screen_brings_level_2_within_seven_minutes(stock, class_):
    with town_of(stock, seed=class_.number) as town:
        ann = Newcomer(town, class_)
        ann.follow()
        assert ann.seconds_to_level < 7 * 60
        lessons = {"talk beadle", "east", "sizeup slug", "kill slug", "rest", "quests"}
        assert lessons | {ATTACKS[class_], "practice all"} <= set(ann.typed)
        assert "quit" in ann.screen.rpartition(END)[2]


def test_the_guide_teaches_loot_to_one_who_turns_autoloot_off(land):
    ann = Newcomer(land)
    ann.do("autoloot off")
    ann.follow()
    assert "loot" in ann.typed


@pytest.mark.parametrize("seed", range(4))
def test_the_guide_picks_up_after_any_wandering(stock, seed):
    whims = "north east east south west down up sleep rest flee loot talk abandon recall"
    whims = [*whims.split(), "kill slug", "kill hen", "drop all", "eat egg", "practice all"]
    with town_of(stock, seed=seed) as town:
        ann = Newcomer(town)
        for line in Random(seed).choices(whims, k=50):
            ann.do(line)
            town.wait(3)
        ann.do("guide")
        ann.follow(minutes=20)
        assert "tooth:eggs" in ann.player.body.player.quests_done


def test_the_guide_repeats_itself_and_can_be_turned_off_and_on(land):
    ann = land.player("Ann")
    assert ann.do("guide").endswith("type: talk beadle")
    ann.do("guide off")
    assert "Guide" not in ann.do("talk beadle") + ann.do("east")
    leave(ann.body)
    land.commit()
    ann = land.log_in(land.saved["Ann"])
    assert "Guide" not in ann.heard()
    assert ann.do("guide on").endswith("type: east")


def test_the_guide_leaves_veterans_alone(land):
    ann = land.player("Ann", level=8)
    assert "Guide" not in ann.do("east")
    assert "outgrown" in ann.do("guide")


def test_the_guide_is_silent_in_a_world_that_has_no_course():
    with town_of(proving_ground()) as town:
        ann = town.player("Ann")
        assert "Guide" not in ann.do("east") + ann.do("rest")
        assert "help newbie" in ann.do("guide")


def hints(screen, command):
    return [line for line in screen.splitlines() if line.startswith("Hint:") and command in line]


def test_first_hunger_is_explained_once(land):
    ann, screen = land.player("Ann"), ""
    for _ in range(2):
        ann.body.player.food = 1
        land.wait(90)
        screen += ann.heard() + "\n"
    assert screen.count("You are hungry.") >= 2
    assert len(hints(screen, "eat")) == 1


def test_first_darkness_is_explained_once(land):
    ann = land.player("Ann", at="fields:cellar")
    for item in ann.body.belongings:
        destroy(item)
    screen = ann.do("look") + "\n" + ann.do("look")
    assert screen.count("Darkness") == 2
    assert len(hints(screen, "hold torch")) == 1


def test_the_first_level_is_explained_once(land):
    ann = land.player("Ann")
    while ann.body.level < 3:
        award(ann.body, 500)
    assert len(hints(ann.heard(), "practice")) == 1


def test_the_guide_keeps_a_list_of_only_those_it_is_advising(land):
    ann, _ = land.player("Ann"), land.player("Bob", level=8)
    assert Pupils.sole("pupils").ids == {ann.id}
    leave(ann.body)
    assert Pupils.sole("pupils").ids == set()


def test_the_guide_is_silent_while_its_pupil_is_in_the_vaults(land):
    ann = land.player("Ann")
    place(ann.body, Room.at(world().library.landmarks.vaults))
    ann.heard()
    pause(ann.body)
    hooks.arrived(next(each for each in ann.body.room.area.people if each.level == 1))
    assert ann.heard() == ""


def test_the_guide_goes_the_way_that_the_quests_say_and_gives_each_step_once(land):
    ann = Newcomer(land)
    ann.follow()
    assert "Type GUIDE to repeat one, or GUIDE OFF" in ann.screen
    for words, ways in (("east (", "eee"), ("east and one south", "eees")):
        after = ann.screen.partition(f"three steps {words}")[2]
        walk = re.match(r"(?:(?:east|south) )*", " ".join(re.findall(r"^> (.*)", after, re.M)))
        assert "".join(way[0] for way in walk[0].split()) == ways
    for reply in ann.screen.split("\n> "):
        assert reply.count(": talk beadle") <= 1
