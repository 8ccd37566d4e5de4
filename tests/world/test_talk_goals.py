import pytest

from axefang.game.core.placement import place
from axefang.sysop.world_checks import _silent_talks, world_problems
from tests.support.town import proving_ground

ERRAND = """
[quests.ask]
name = "Ask"
giver = "innkeeper"
offer = "Go."
thanks = "Good."
goals = [{{ {goal} }}]

[mobs.sage]
name = "a sage"
talk = {{ greeting = "Hm.", rain = "Wet." }}
"""


def test_every_stock_talk_goal_is_met_with_speech(stock, land):
    ann = land.player("Ann", level=25)
    errands = [(key, g.talk) for key, q in stock.quests.items() for g in q.goals if g.talk]
    assert ("tooth:bounds", "tooth:banker") in errands
    for quest, key in errands:
        ann.body.player.quests = {quest: []}
        place(ann.body, land.room(next(each.room for each in stock.loads if each.mob == key)))
        said = ann.do(f"talk {stock.mob(key).name}")
        assert f"says, '{stock.mob(key).talk['greeting']}'" in said
        assert said.index("says") < said.index(" - done")
    assert list(_silent_talks(stock)) == []


@pytest.mark.parametrize(
    ("mob", "line", "words"),
    [("goat", "talk goat", "hears you out"), ("sage", "ask sage rain", "Wet.")],
)
def test_a_goal_is_met_by_any_topic_and_never_in_silence(build_town, mob, line, words):
    town = build_town(ERRAND.format(goal=f'talk = "{mob}"'))
    ann = town.player("Ann")
    ann.body.player.quests["test:ask"] = [0]
    town.mob(mob)
    said = ann.do(line)
    assert words in said
    assert " - done" in said


@pytest.mark.parametrize(
    ("goal", "warnings"),
    [
        ('talk = "goat"', 1),
        ('talk = "goat", done = "It bleats."', 0),
        ('talk = "sage"', 0),
        ('talk = "innkeeper"', 0),
    ],
)
def test_check_warns_of_a_goal_without_speech(goal, warnings):
    problems = world_problems(proving_ground(ERRAND.format(goal=goal)))
    assert str(problems).count("nothing to say") == warnings
