import re

import pytest

from axefang.game.fighting.combat import saves
from axefang.game.model.terms import Apply

# What a bonus of 2 does to the score of a new female human warrior: a figure's change, or words.
FIGURES = {
    Apply.STR: ("STR", 2),
    Apply.DEX: ("DEX", 2),
    Apply.INT: ("INT", 2),
    Apply.WIS: ("WIS", 2),
    Apply.CON: ("CON", 2),
    Apply.LEVEL: ("level", 2),
    Apply.AGE: ("Age", 2),
    Apply.MANA: (r"Mana +\d+/", 2),
    Apply.HIT: (r"Hit points +\d+/", 2),
    Apply.MOVE: (r"Moves +\d+/", 2),
    Apply.GOLD: ("Gold", 2),
    Apply.EXP: ("Experience", 2),
    Apply.ARMOR: ("Armour class", -2),
    Apply.HITROLL: ("To hit", 2),
    Apply.DAMROLL: ("To damage", 2),
}
WORDS = {Apply.SEX: " male", Apply.CLASS: "human barbarian"}
SAVES = [each for each in Apply if each.startswith("saving_")]


def with_ring(build_town, applies):
    ring = f'[objects.ring]\nname = "a ring"\nwear = ["take", "finger"]\napplies = {{ {applies} }}'
    return build_town(ring).player("Ann", carrying="ring")


def figure(score, label):
    return int(re.search(label + r" *([-+]?\d+)", score)[1])


def saves_made(ann, against):
    ann.town.dice.seed(1)
    return sum(saves(ann.body, against) for _ in range(200))


@pytest.mark.parametrize("apply", [each for each in Apply if each is not Apply.NONE])
def test_every_apply_shows_while_it_is_worn(build_town, apply):
    ann = with_ring(build_town, f"{apply} = {-2 if apply is Apply.ARMOR else 2}")

    def observe():
        return ann.do("score"), {each: saves_made(ann, each) for each in SAVES}

    score, made = before = observe()
    ann.do("wear ring")
    new_score, new_made = observe()
    if apply in SAVES:
        assert [each for each in SAVES if new_made[each] < made[each]] == [apply]
    elif apply in WORDS:
        assert WORDS[apply] in new_score and WORDS[apply] not in score
    else:
        label, change = FIGURES[apply]
        assert figure(new_score, label) - figure(score, label) == change
    ann.do("remove ring")
    assert observe() == before


def test_a_glamour_gives_nothing_spendable_lasting_or_godly(build_town):
    ann = with_ring(build_town, "gold = 100, exp = 100, level = 100, class = 2")
    bob = ann.town.player("Bob")
    gold, commands = ann.body.gold, ann.do("commands")
    ann.do("wear ring")
    assert re.search(r"24 +barbarian +Ann", bob.do("who"))
    assert "Under a glamour" in ann.do("score")
    ann.do(f"give {gold + 1} gold bob")
    assert (ann.body.is_god, ann.do("commands")) == (False, commands)
    ann.do("quit")
    kept = ann.town.saved["Ann"].character
    assert (kept.gold, kept.exp, kept.level, kept.player.class_) == (gold, 1, 1, "warrior")


def test_time_played_ages_a_character(town):
    ann = town.player("Ann")
    age = figure(ann.do("score"), "Age")
    ann.body.player.seconds_played = 150 * 3600
    score = ann.do("score")
    assert (figure(score, "Age"), figure(score, "Hours played")) == (age + 2, 150)


def test_score_and_who_fit_the_screen_at_their_fullest(build_town):
    town = build_town(f'[rooms.hall]\nname = "{"Long " * 11}Hall"\nlit = true')
    ann = town.player("W" * 16, "necromancer", "half_elf", level=24, at="hall")
    ann.do("title " + "W" * 24)
    ann.body.gold = ann.body.player.bank = 2_000_000_000
    ann.body.alignment = -349
    lines = ann.do("score").splitlines()
    assert len(lines) <= 12 and {len(line) for line in lines[1:9]} == {75}
    assert max(map(len, lines + ann.do("who").splitlines())) <= 79
