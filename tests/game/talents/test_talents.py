"""Every talent changes a fight, and players can pick and change them."""

import pytest

from axefang.game.characters.experience import EXPERIENCE, award
from axefang.game.characters.proficiency import curriculum
from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.fighting import combat
from axefang.game.magic import servants
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Class
from axefang.game.players.login import leave
from axefang.game.skills.offence import OPENING
from axefang.game.talents.choosing import choose, level_of, levels_due, talents_of
from axefang.game.talents.table import LEVELS, TALENTS
from tests.support.town import proving_ground, town_of

WORLD = """
[mobs.dummy]
name = "a dummy"
level = 20
hp = 60000
exp = 1000
named = false
damage = "1d1"
acts = ["sentinel"]

[mobs.master]
name = "the master"
guild = "warrior"
acts = ["sentinel"]
"""
ROWS = [(class_, talent) for class_, talents in TALENTS.items() for talent in talents]
NAMED = {talent.name: (class_, talent) for class_, talent in ROWS}


@pytest.fixture
def town(build_town):
    return build_town(WORLD, rules="modern")


def hero(town, name):
    class_, talent = NAMED[name]
    ann = town.player("Ann", class_, level=20, at="square")
    ann.body.base_hp, ann.body.hp, ann.body.mana = 5000, 2000, 0
    choose(ann.body, talent)
    return ann


def after_every_moment(class_, talent, has_it, rules="modern"):
    """The numbers that a fight leaves, with no text and no state of the talents' own."""
    with town_of(proving_ground(WORLD), rules=rules) as town:
        ann = town.player("Ann", class_, level=level_of(class_, talent), at="square")
        me, it = ann.body, town.mob("dummy").body
        me.base_hp, me.hp, me.mana, it.hp = 5000, 4000, 0, 20_000
        me.cooldowns["smite"] = town.now + 5
        if has_it:
            choose(me, talent)
        combat.engage(me, it)
        busy = []
        for _ in range(6):
            for art in curriculum(class_, modern=True):
                delay(me, 1)
                hooks.used(me, art.name)
                busy.append(me.live.busy_until)
            hooks.answered(me, it, Answer.BRACE, True)
            hooks.slain(it, me)
            combat.wound(me, 450, it)
            combat.wound(it, 10, me)
            me.live.marks[OPENING] = it.id
            hooks.fight_turn(me)
            hooks.fight_turn(it)
        mine = me.hp, me.mana, busy, "smite" in me.cooldowns, len(me.followers)
        numbers = *mine, it.hp, it.position, it.live.boosts.affects
        return numbers, ann.heard()


@pytest.mark.parametrize("name", NAMED)
def test_every_talent_changes_a_fight_and_says_so(name):
    with_it, heard = after_every_moment(*NAMED[name], has_it=True)
    without, _ = after_every_moment(*NAMED[name], has_it=False)
    assert with_it != without
    assert f"{name}: " in heard


def test_classic_rules_keep_a_pick_idle():
    row = NAMED["Hobnails"]
    assert after_every_moment(*row, True, "classic") == after_every_moment(*row, False, "classic")


def test_each_class_has_four_pairs_and_no_name_or_rule_of_a_pair_repeats(town):
    ann = town.player("Ann").body
    assert len(NAMED) == 2 * len(LEVELS) * len(Class)
    assert all(
        one.rule(ann) != other.rule(ann)
        for (_, one), (_, other) in zip(ROWS[::2], ROWS[1::2], strict=True)
    )


@pytest.mark.parametrize(
    ("name", "line", "every"),
    [("Hobnails", "kick dummy", 2), ("Brimstone", "cast rebuke dummy", 3)],
)
def test_only_a_skill_or_spell_that_works_is_counted(town, name, line, every):
    ann, heard = hero(town, name), []
    town.mob("dummy")
    for _ in range(20):
        ann.body.live.busy_until, ann.body.mana = 0, 100
        heard.append(ann.do(line))
    worked = sum("squarely" in each or "leaves a mark" in each for each in heard)
    assert every <= worked < 20
    assert sum(name in each for each in heard) == worked // every


@pytest.mark.parametrize("name", ["Paper Cut", "Retinue"])
def test_a_talent_that_acts_once_a_foe_does_not_repeat(town, name):
    ann = hero(town, name)
    combat.engage(ann.body, town.mob("dummy").body)
    town.rounds(15)
    assert ann.heard().count(f"{name}: ") == 1


def test_losses_add_up_across_fights_however_well_they_were_healed(town):
    ann, acted = hero(town, "Last Stand"), []
    for _ in range(7):
        ann.body.hp, foe = ann.body.max_hp, town.mob("dummy").body
        combat.engage(ann.body, foe)
        combat.wound(ann.body, ann.body.max_hp // 10, foe)
        hooks.fight_turn(ann.body)
        acted.append(ann.heard().count("Last Stand: "))
    assert acted == [0, 0, 0, 1, 0, 0, 1]


def test_a_wrong_answer_and_a_worthless_kill_earn_nothing(town):
    ann = hero(town, "Cold Comfort")
    choose(ann.body, NAMED["Death Duties"][1])
    hooks.answered(ann.body, town.mob("dummy").body, Answer.BRACE, False)
    hooks.slain(town.mob("goat").body, ann.body)
    assert ann.body.hp == 2000


def test_a_ward_is_used_up(town):
    ann, dummy = hero(town, "Good Form"), town.mob("dummy")
    hooks.answered(ann.body, dummy.body, Answer.BRACE, True)
    assert "spared the next 28 harm" in NAMED["Good Form"][1].rule(ann.body)
    for _ in range(10):
        combat.wound(ann.body, 10, dummy.body)
    assert ann.body.hp == 2000 - 100 + 28


def test_a_talents_servant_takes_no_place_and_leaves(town):
    ann = hero(town, "Chief Mourner")
    hooks.slain(town.mob("dummy").body, ann.body)
    for _ in range(servants.servant_limit(20)):
        ann.body.mana = 100
        while "there are two" not in ann.do("cast clone me"):
            ann.body.mana, ann.body.live.busy_until = 100, 0
        ann.body.live.busy_until = 0
    assert len(ann.body.followers) == 4
    town.rounds(15)
    assert [each.name for each in ann.body.followers] == ["a clone of Ann"] * 3


def test_a_talent_is_offered_in_one_line_picked_and_shown(town):
    ann = town.player("Ann", level=4)
    assert "comes at level 5" in ann.do("talents 1")
    assert "alent" not in ann.do("score")
    ann.body.exp = EXPERIENCE[5] - 1
    award(ann.body, 1)
    assert "Choose a talent: Hobnails or Drill. Type: talents" in ann.heard().splitlines()
    assert "talents 1 or talents 2" in ann.do("talents")
    assert "Last Stand" not in ann.do("talents")
    assert "Last Stand" in ann.do("talents all")
    assert ann.do("talent DRI").startswith("Drill is yours.")
    assert "Talents: Drill." in ann.do("score")


def test_an_old_character_is_offered_what_is_due_and_keeps_its_picks(town):
    ann = town.player("Ann", level=17)
    ann.do("talents 4")
    leave(ann.body)
    town.commit()
    ann = town.log_in(town.saved["Ann"])
    assert "You have 2 talents to choose. Type: talents" in ann.heard()
    assert (talents_of(ann.body), levels_due(ann.body)) == ([NAMED["Told You So"][1]], [5, 15])


def test_a_change_takes_the_word_the_master_and_gold(town):
    ann = town.player("Ann", level=5, at="square")
    ann.do("talents 1")
    assert "yours already" in ann.do("talents change 1")
    assert "Only the master" in ann.do("talents change 2")
    town.mob("master")
    assert "costs 300 gold, and you have 100" in ann.do("talents change 2")
    ann.body.gold = 301
    assert "talents change 2" in ann.do("talents 2")
    assert talents_of(ann.body) == [NAMED["Hobnails"][1]]
    ann.do("talents change 2")
    assert (talents_of(ann.body), ann.body.gold) == ([NAMED["Drill"][1]], 1)


@pytest.mark.parametrize("words", ["0", "9", "t", "{actor}", "change", "brimstone"])
def test_odd_words_pick_nothing(town, words):
    ann = town.player("Ann", level=20)
    assert ann.do(f"talents {words}")
    assert not talents_of(ann.body)


def test_classic_rules_offer_none(build_town):
    ann = build_town().player("Ann", level=20)
    assert "no talents" in ann.do("talents 1")
    assert "alent" not in ann.do("score")
