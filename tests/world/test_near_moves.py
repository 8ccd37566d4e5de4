"""The special moves of the areas up to level 13, and their named foes' phases."""

import re

import pytest

from axefang.game.core.messages import phrase
from axefang.game.fighting.combat import engage, wound
from axefang.game.model.prototypes import Answer
from axefang.game.model.ruleset import is_named
from axefang.game.specials.answers import PENDING, threat_to
from axefang.game.specials.cues import answer_shown_by
from axefang.game.specials.named import PHASE
from axefang.game.specials.repertoire import specials_of
from axefang.game.specials.size import GROWN, growth_of
from axefang.text import plain
from tests.support.town import town_of

# Each foe's last phase, and the two ways to contradict it.
FOES = {
    "fields:duchess": (2, "say you came second", "read card"),
    "dwindles:grudge": (2, "plug the pipe", "say it went down the crack"),
    "drool:southpaw": (3, "show him the weed", "say four inches"),
    "hearsay:adder": (3, "pull tag", "say you are a bootlace"),
    "barley:mower": (3, "give coat to mower", "say knocking-off time"),
    "moor:tup": (3, "say Biscuit", "call biscuit"),
    "sallow:well_wisher": (3, "correct her", "say separate"),
    "marsh:nearly": (3, "kneel", "say fourteen inches"),
    "battle:other_fellow": (3, "say nothing", "apologise"),
}
AREAS = ["tooth", *(key.partition(":")[0] for key in FOES)]


def mobs_with_moves(stock, area):
    return [it for it in stock.mobs.values() if it.key.startswith(f"{area}:") and specials_of(it)]


@pytest.mark.parametrize("area", AREAS)
def test_moves_are_written_and_read_well_to_the_player_and_to_a_bystander(land, stock, area):
    ann, bob = land.player("Ann"), land.player("Bob")
    mobs = [land.mob(proto.key, ann.body.room.key).body for proto in mobs_with_moves(stock, area)]
    mobs = [mob for mob in mobs if not mob.is_protected]
    assert mobs
    for mob in mobs:
        assert len({move.answer for move in mob.proto.specials}) >= 2, mob.key
        for move in mob.proto.specials:
            assert {answer_shown_by(move.warning)} == {move.answer}, move.warning
            words = move.warning.split()
            assert {answer_shown_by(word) for word in words} <= {None, move.answer}, move.warning
            for reader in (ann.body, bob.body):
                shown = [
                    plain(phrase(text, reader, actor=mob, target=ann.body))
                    for text in (move.warning, move.lands, move.fails)
                ]
                assert len(shown[0]) < 80, shown[0]
                assert all(re.fullmatch(r"[A-Z][^{}]+[.']", line) for line in shown), shown
            assert not re.search(r"\byour?\b", " ".join(shown[1:]), re.IGNORECASE), shown


def test_every_named_foe_has_a_choice_of_answers_in_each_phase(stock):
    foes = [it for area in AREAS[1:] for it in mobs_with_moves(stock, area) if is_named(it)]
    assert {foe.key for foe in foes} == set(FOES)
    for foe in foes:
        assert len(foe.specials) >= 4 and {move.answer for move in foe.specials} == set(Answer)
        for phase in range(1, FOES[foe.key][0] + 1):
            assert len({move.answer for move in foe.specials if phase in move.phases}) >= 2


def start_fight(town, key):
    """In the foe's own room, whose triggers come before the foe's."""
    room = next(load.room for load in town.source.loads if load.mob == key)
    ann = town.player("Ann", level=town.source.mobs[key].level, at=room)
    foe = town.mob(key, room)
    ann.body.hp = ann.body.base_hp = 5000
    foe.body.hp = foe.body.base_hp = 30_000  # so that only `wear_down` changes its phase
    engage(ann.body, foe.body)
    return ann, foe


def wear_down(ann, foe, health):
    foe.body.hp = foe.body.max_hp * health // 100
    wound(foe.body, 1, ann.body, "counter")
    return ann.heard()


def answer_next_move(ann, foe):
    for _ in range(24):
        if threat_to(ann.body) is foe.body:
            break
        ann.town.rounds(1)
    move, hp = foe.body.proto.specials[foe.body.live.marks[PENDING] - 1], foe.body.hp
    fails = plain(phrase(move.fails, ann.body, actor=foe.body, target=ann.body))
    ann.do(move.answer.value)
    ann.town.rounds(2)
    assert fails in " ".join(ann.heard().split())
    foe.body.hp = hp
    return move


@pytest.mark.parametrize("way", [1, 2])
@pytest.mark.parametrize("key", FOES)
def test_a_named_foe_grows_is_measured_and_is_contradicted_once(land, key, way):
    ann, foe = start_fight(land, key)
    assert 1 in answer_next_move(ann, foe).phases
    assert GROWN in wear_down(ann, foe, 45)
    ann.do("measure")
    assert growth_of(foe.body) == 0
    assert 2 in answer_next_move(ann, foe).phases
    wear_down(ann, foe, 28)
    assert FOES[key][0] in answer_next_move(ann, foe).phases
    ann.do(FOES[key][way])
    assert -25 <= (shrunk := growth_of(foe.body)) <= -15
    for line in FOES[key][1:]:
        ann.do(line)
    assert growth_of(foe.body) == shrunk


@pytest.mark.parametrize("key", FOES)
def test_classic_rules_have_no_phases(stock, key):
    with town_of(stock, rules="classic") as town:
        ann, foe = start_fight(town, key)
        ann.heard()
        assert wear_down(ann, foe, 28) == ""
        assert PHASE not in foe.body.live.marks
