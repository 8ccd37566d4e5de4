import pytest
from msgspec.structs import replace

from axefang.game.characters import proficiency
from axefang.game.characters.experience import award, exp_needed
from axefang.game.model.terms import Class

GUILDS = """
[mobs.sergeant]
name = "the sergeant"
guild = "warrior"

[mobs.fence]
name = "the fence"
guild = "thief"
"""


@pytest.fixture
def guild(build_town):
    town = build_town(GUILDS)
    town.mob("fence")
    town.mob("sergeant")
    return town


def test_a_new_art_is_usable_at_once_and_one_to_come_is_not(town):
    ann = town.player("Ann", level=3).body
    percents = [proficiency.proficiency(ann, name) for name in ("kick", "parry", "disarm", "sneak")]
    assert percents == [60, 30, 0, 0]


def test_a_gnome_is_a_better_thief_but_no_better_a_fighter(town):
    ann = town.player("Ann", "thief", "gnome").body
    assert (proficiency.proficiency(ann, "steal"), proficiency.proficiency(ann, "trip")) == (70, 60)


@pytest.mark.parametrize(("wits", "percent"), [(4, 80), (12, 85), (16, 91)])
def test_a_lesson_is_free_and_adds_by_intelligence(guild, wits, percent):
    ann = guild.player("Ann", at="square")
    ann.body.abilities = replace(ann.body.abilities, intelligence=wits)
    gold = ann.body.gold
    assert "sergeant" in ann.do("practice ki")
    assert (ann.body.skill("kick"), ann.body.player.practices, ann.body.gold) == (percent, 2, gold)


@pytest.mark.parametrize("typed", ["pick lock", "'pick lock'", '"PICK', "p l", "lock"])
def test_an_art_may_be_abbreviated_or_quoted(guild, typed):
    ann = guild.player("Ann", "thief", at="square")
    ann.do(f"practice {typed}")
    assert list(ann.body.player.skills) == ["pick lock"]


@pytest.mark.parametrize(
    ("class_", "typed", "reply"),
    [
        ("knight", "kick", "knight's guild"),
        ("warrior", "disarm", "level 8"),
        ("warrior", "sneak", "nothing by that name"),
        ("warrior", "''", "nothing by that name"),
    ],
)
def test_a_refused_lesson_costs_nothing(guild, class_, typed, reply):
    ann = guild.player("Ann", class_, at="square")
    assert reply in ann.do(f"practice {typed}")
    assert ann.body.player.practices == 3


def test_lessons_stop_at_mastery_and_when_practices_run_out(guild):
    ann = guild.player("Ann", at="square")
    ann.body.player.practices = 5
    for _ in range(5):
        ann.do("practice kick")
    assert (ann.body.skill("kick"), ann.body.player.practices) == (95, 3)
    ann.body.player.practices = 0
    assert "no practices" in ann.do("practice all")


def test_practice_all_favours_fighting_and_keeps_what_it_cannot_use_well(guild):
    ann, bob = guild.player("Ann", "thief", at="square"), guild.player("Bob", at="square")
    ann.do("practice all")
    assert set(ann.body.player.skills) == {"backstab", "steal", "trip"}
    bob.do("practice all")
    assert (bob.body.skill("kick"), bob.body.player.practices) == (86, 2)


def test_arts_improve_with_use_as_far_as_mastery(town):
    ann = town.player("Ann").body
    for _ in range(1500):
        proficiency.attempt(ann, "kick", -100)
    assert ann.skill("kick") == proficiency.MASTERY


@pytest.mark.parametrize("class_", Class)
@pytest.mark.parametrize("level", [1, 24, 25])
def test_the_lists_fit_the_screen_and_name_all_that_is_known(town, class_, level):
    ann = town.player("Ann", class_, level=level)
    known, coming = ann.do("practice"), ann.do("skills")
    for art in proficiency.curriculum(class_):
        assert art.name in known or art.levels[class_] > level
        assert art.name in coming or art.kind == "spell"
    assert max(map(len, f"{known}\n{coming}".splitlines())) <= 79


def test_a_level_tells_what_is_new_and_hints_once_at_practice(town):
    ann = town.player("Ann")
    ann.body.exp += exp_needed(ann.body) - 1
    award(ann.body, 1)
    first = ann.heard()
    ann.body.exp += exp_needed(ann.body) - 1
    award(ann.body, 1)
    second = ann.heard()
    assert "bandage [someone]" in first and "practice" in first
    assert "parry" in second and "practice" not in second


@pytest.mark.parametrize(("class_", "mana"), [("cleric", 330), ("knight", 50)])
def test_only_casters_gain_mana_with_their_levels(town, class_, mana):
    assert town.player("Ann", class_, level=10).body.max_mana == mana
