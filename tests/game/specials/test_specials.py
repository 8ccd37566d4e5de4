from collections import Counter

import pytest
from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.socials import load_socials
from axefang.game.characters.effects import bestow
from axefang.game.core.clock import delay
from axefang.game.fighting.combat import engage, wound
from axefang.game.model.prototypes import Answer, MobProto
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Affect, Attack, Class, Position
from axefang.game.parsing.aliases import Backlog
from axefang.game.parsing.interpreter import Busy
from axefang.game.specials import named, turns
from axefang.game.specials.answers import threat_to, warn
from axefang.game.specials.cues import answer_shown_by
from axefang.game.specials.repertoire import specials_of
from axefang.game.specials.size import grow, growth_of
from axefang.text import styled
from tests.support.town import proving_ground, town_of

FOES = """
[mobs.ram]
name = "the Ram"
level = 10
named = true
hp = 10_000
damage = "0d0"
thac0 = 20
ac = -100
acts = ["sentinel"]
specials = [
  { answer = "sidestep", warning = "{actor} aims at {target}.", lands = "Thud.", phases = [1] },
  { answer = "brace", warning = "{actor} swells.", fails = "{target} {hold}.", phases = [2] },
]
triggers = [{ on = "health", below = 50, do = [{ phase = 2 }, { grow = 50 }] }]
[mobs.ewe]
name = "a ewe"
level = 10
hp = 1000
damage = "0d0"
specials = [{ answer = "interrupt", warning = "{actor} begins to bleat.", lands = "Baa." }]
[mobs.lamb]
name = "a lamb"
level = 10
hp = 1000
specials = [{ answer = "sidestep", warning = "{actor} {spot} a gap." }]
[mobs.tup]
name = "a wide tup"
level = 10
hp = 1000
specials = [{ answer = "interrupt", warning = "Slowly, {actor} {turn}." }]
"""


@pytest.fixture
def fight(build_town):
    def start(foe="ram", rules="modern", level=10, class_="cleric", warning="usual"):
        town = build_town(FOES, rules=rules)
        ann, mob = town.player("Ann", class_, level=level), town.mob(foe)
        ann.body.hp = ann.body.base_hp = 1000
        ann.body.player.display["warning"] = warning
        engage(ann.body, mob.body)
        return ann, mob

    return start


def until_warned(ann):
    for _ in range(12):
        ann.town.rounds(1)
        if threat_to(ann.body):
            return ann.heard()
    return ""


def lost_in(rounds, puppet):
    before = puppet.body.hp
    puppet.town.rounds(rounds)
    return before - puppet.body.hp


def test_a_move_is_announced_two_rounds_ahead_and_taught_until_it_is_answered(fight):
    ann, _ = fight()
    assert "The Ram aims at you.\nHint: That is aimed at one spot" in until_warned(ann)
    assert ann.body.live.status.is_warned
    assert lost_in(1, ann) == 0
    assert lost_in(1, ann) == pytest.approx(1000 * turns.NAMED_HARM, abs=15)
    assert "Thud." in ann.heard() and not ann.body.live.status.is_warned
    assert "Hint" in until_warned(ann)
    ann.do("2")
    ann.town.rounds(2)
    assert "1 brace  2 sidestep  3 interrupt" in until_warned(ann)


@pytest.mark.parametrize("class_", Class)
def test_the_right_answer_spares_every_class_and_gives_an_opening(fight, class_):
    ann, ram = fight(class_=class_)
    until_warned(ann)
    assert len({ann.do(each) for each in ("brace", "3", "sidestep")}) == 3
    hp = ann.body.hp
    assert lost_in(2, ram) >= 10_000 * turns.NAMED_COUNTER
    assert ann.body.hp >= hp


def test_a_wrong_answer_is_corrected_and_each_in_a_row_hurts_more(fight):
    ann, _ = fight()
    harms = []
    for _ in range(2):
        until_warned(ann)
        ann.do("brace")
        harms.append(lost_in(2, ann))
    assert "That wanted a sidestep." in ann.heard()
    assert harms[1] / harms[0] == pytest.approx(turns.ESCALATION, abs=0.1)


@pytest.mark.parametrize("choice", [{"warning": "long"}, {"view": "reader"}])
def test_the_longer_warning(fight, choice):
    ann, _ = fight()
    ann.body.player.display = choice
    until_warned(ann)
    assert lost_in(3, ann) <= 0 < lost_in(1, ann)


def test_an_answer_goes_ahead_of_a_command_that_waits_out_a_delay(fight):
    ann, _ = fight(class_="warrior")
    until_warned(ann)
    delay(ann.body, 2)
    backlog = Backlog()
    backlog.add("kick")
    with pytest.raises(Busy):
        backlog.run_next(ann.body)
    backlog.add("2")
    backlog.run_next(ann.body)
    assert "back foot" in ann.heard()
    with pytest.raises(Busy):
        backlog.run_next(ann.body)


def test_an_answer_with_nothing_to_answer(town):
    assert "No move is coming" in town.player("Ann").do("1")


def test_no_moves_under_classic_rules_or_against_one_far_above(fight):
    assert until_warned(fight(rules="classic")[0]) == ""
    assert until_warned(fight(level=10 + named.OUTGROWN)[0]) == ""


def test_auto_means_classic_only_for_an_imported_world():
    source = proving_ground()
    imported = replace(source, landmarks=replace(source.landmarks, start="legacy:10"))
    for world, expected in ((source, True), (imported, False)):
        with town_of(world):
            assert is_modern() == expected


def test_knocking_an_ordinary_mob_down_spoils_its_move(fight):
    ann, ewe = fight("ewe")
    until_warned(ann)
    ewe.body.position = Position.SITTING
    ann.town.rounds(2)
    assert "in no position" in (told := ann.heard()) and "Baa" not in told


def test_everyone_who_fights_a_named_foe_answers_for_themselves(fight):
    ann, ram = fight()
    bob = ann.town.player("Bob", "cleric", level=10)
    bob.body.hp = bob.body.base_hp = 1000
    engage(bob.body, ram.body)
    until_warned(ann)
    bob.do("sidestep")
    ann.town.rounds(2)
    assert ann.body.health < 90 < bob.body.health


def test_a_named_foe_shrugs_off_most_of_a_great_blow(fight):
    ann, ram = fight()
    wound(ram.body, 3000, ann.body)
    allowance = 10_000 * named.ALLOWANCE
    taken = allowance + (3000 - allowance) * named.BEYOND
    assert 10_000 - ram.body.hp == pytest.approx(taken, abs=1)


@pytest.mark.parametrize("foe", ["lamb", "tup"])
def test_the_cue_is_judged_as_the_player_reads_it(fight, foe):
    ann, mob = fight(foe)
    warning = until_warned(ann).partition("Hint")[0]
    assert answer_shown_by(warning) is mob.body.proto.specials[0].answer


def test_growth_does_not_name_a_foe_that_is_unseen(fight):
    ann, ram = fight()
    bestow(ann.body, "blind", 1, affects=[Affect.BLIND])
    grow(ram.body, 50)
    assert "Someone has grown in the telling." in ann.heard()


def test_a_phase_changes_the_moves_and_growth_is_measured_away(fight):
    load_socials()
    ann, ram = fight()
    ram.body.hp = 4000
    wound(ram.body, 1, ann.body)
    assert "The Ram has grown in the telling. Try: measure" in ann.heard()
    assert "The Ram swells. There is nowhere to go." in until_warned(ann)
    assert lost_in(2, ann) == pytest.approx(1500 * turns.NAMED_HARM, abs=15)
    assert "shrinks" in ann.do("measure")
    assert growth_of(ram.body) == 0
    assert "any larger" in ann.do("measure")
    assert "shrinks" not in ann.do("measure ram")


def test_a_named_foe_that_is_left_alone_heals_and_starts_over(fight):
    ann, ram = fight()
    ram.body.hp = 4000
    wound(ram.body, 1, ann.body)
    ann.heard()
    ann.body.live.foe_id = ram.body.live.foe_id = None
    ann.town.rounds(24)
    assert (ram.body.health, growth_of(ram.body)) == (100, 0)
    assert named.PHASE not in ram.body.live.marks


def test_no_death_comes_without_a_rounds_warning(fight):
    ann, ewe = fight("ewe")
    for _ in range(2):
        wound(ann.body, 5000, ewe.body)
        assert ann.body.room_key == "test:square" and ann.body.hp >= 1
        ann.town.now += 3
        ann.town.commit()
    assert ann.heard().count("Much more of this will kill you.") == 1
    wound(ann.body, 5000, ewe.body)
    assert ann.body.player.tallies["deaths"] == 1


def test_a_third_of_kinds_and_every_named_foe_get_moves_whose_text_tells_the_answer():
    protos = [
        MobProto(key=f"mill:m{n}", number=n, name="it", level=3, attack=Attack.numbered(n % 9))
        for n in range(600)
    ]
    assert Counter(len(specials_of(each)) for each in protos)[2] == pytest.approx(200, abs=30)
    assert not any(specials_of(replace(each, level=2)) for each in protos)
    bosses = [replace(it, hp=56, exp=1050, behaviour=b) for it in protos[:9] for b in ("", "mage")]
    for boss in bosses:
        assert is_named(boss)
        assert [answer_shown_by(each.warning) for each in specials_of(boss)] == list(Answer)


@pytest.mark.parametrize("text", ["{actor.player}", "{", "{y}", "{target:>99}"])
def test_a_slip_in_a_moves_text_is_refused(text):
    with pytest.raises(FileError, match=r"stands for nothing|no partner|has no form"):
        proving_ground(
            f'[mobs.x]\nname = "x"\nspecials = [{{ answer = "brace", warning = "{text}" }}]'
        )


@pytest.mark.parametrize(("learned", "hints"), [(set(), 1), ({"answered brace"}, 0)])
def test_one_who_left_the_guide_before_any_move_is_told_once_how_to_answer(town, learned, hints):
    ann, goat = town.player("Ann"), town.mob("goat")
    ann.body.player.guide_off, ann.body.player.hints_seen = True, learned
    for _ in range(2):
        warn(ann.body, goat.body, styled("It lines up."), Answer.SIDESTEP)
    town.commit()
    assert ann.heard().count("help answers") == hints
