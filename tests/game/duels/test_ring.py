"""The fight itself, in its private world."""

import os
import subprocess
import sys
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from axefang.game.characters.proficiency import _remark_on_progress, curriculum
from axefang.game.duels import tickets
from axefang.game.duels.exchanges import STROKES
from axefang.game.duels.handicap import DOWN, hurt
from axefang.game.duels.ring import COPY_NODE, Ring
from axefang.game.duels.rivals import RIVALS
from axefang.game.duels.setup import setup_for
from axefang.game.fighting.combat import _wound
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Class
from axefang.game.parsing.interpreter import COMMANDS, Rank, commands_for
from axefang.game.players.identity import LAST_CALL, LastCall
from axefang.game.players.login import snapshot
from axefang.game.private.runner import STEPS_A_ROUND, PrivateWorld, Run, new_run, replay
from axefang.game.specials.cues import answer_shown_by
from tests.support.duellist import lines_of, play_out


def run_against(town, rival, class_="warrior", seed=1):
    ann = town.player(f"Ann{'n' * seed}", class_, level=RIVALS[rival].level, carrying="sword")
    ann.do("wield sword")
    return replace(tickets.take_ticket(ann.body, RIVALS[rival])[1], seed=seed)


def replayed(run, node=1):
    return [line for events in replay(run, Ring(run.setup), node) for line in lines_of(events)]


def test_a_stored_run_replays_word_for_word_and_from_the_other_side(town):
    run = run_against(town, "widow tench", "cleric")
    seen = play_out(run, reads=0.8)
    stored = json.decode(json.encode(run), type=Run)
    assert replayed(stored) == seen
    assert "You leave an opening." in replayed(stored, COPY_NODE)
    assert stored.is_replayable and not replace(stored, release="2.0.0").is_replayable


def test_a_replay_is_the_same_in_another_process_and_time_zone(town):
    run = run_against(town, "doctor pellam", "magic_user")
    seen = play_out(run)
    program = (
        "import sys; from tests.game.duels.test_ring import *;"
        "print(*replayed(json.decode(input(), type=Run)), sep='\\n')"
    )
    env = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    command, stored = [sys.executable, "-c", program], json.encode(run).decode()
    shown = subprocess.run(command, input=stored, env=env, capture_output=True, text=True)
    assert shown.stdout.splitlines() == seen, shown.stderr


def test_reading_decides_a_duel(town):
    runs = [run_against(town, "wilf tarry", seed=seed) for seed in range(6)]
    for place, run in enumerate(runs):
        play_out(run, reads=place % 2)
    assert [run.outcome for run in runs[::2]] == ["lost"] * 3
    assert [run.outcome for run in runs[1::2]].count("won") >= 2


@pytest.mark.parametrize("class_", ["necromancer", "magic_user", "cleric", "assassin", "monk"])
def test_nothing_typed_kills_or_breaks_the_replay(town, class_):
    dice = Random(class_)
    lines = [each.name for each in commands_for(Rank.MORTAL) if each.name not in Ring.words]
    arts = curriculum(Class(class_))
    lines += [f"cast '{it.name}'" if it.kind == "spell" else it.name for it in arts] * 4
    run = run_against(town, "edith orrow", class_)
    private = PrivateWorld(run, Ring(run.setup))
    while not run.outcome:
        private.enter(dice.choice(lines) + dice.choice(["", "", " edith", " me"]))
        private.advance()
    seen, again = lines_of(private.take()), replayed(run)
    assert again[-3:] == seen[-3:] and "The Scorer gives it" in seen[-1]
    assert not any("dead!" in line for line in seen)


def test_aliases_work_but_only_deeds_are_recorded(town):
    run = run_against(town, "wilf tarry")
    private = PrivateWorld(run, Ring(run.setup), {"go": "kick"})
    for line in ("score", "password hunter2", "mail wilf hello", "go", "go", "yield"):
        private.enter(line)
    assert (run.commands, run.outcome) == ([(0, "kick"), (0, "yield")], "lost")


def test_a_snapshot_holds_no_secret_and_a_muted_cry_is_not_heard(town):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    bob.do("tactics cry {actor} is done for")
    bob.body.player.password = bob.body.player.owner = "hush"
    LAST_CALL.set(bob.body, LastCall("192.0.2.1"))
    setup = setup_for(ann.body, snapshot(bob.body), None)
    assert "hush" not in setup and "192.0.2.1" not in setup
    assert 'Bob says, "{actor} is done for"' in replayed(new_run(setup))
    bob.body.player.restraints.add("muted")
    assert "done for" not in setup_for(ann.body, snapshot(bob.body), None)


def test_each_written_rival_s_own_move_has_its_cue():
    assert len(RIVALS) == 12
    for rival in RIVALS.values():
        assert answer_shown_by(rival.move.warning) is rival.move.answer, rival.name


def test_no_stroke_hides_a_command():
    assert not set(STROKES) & set(COMMANDS)


@pytest.mark.parametrize(
    ("warning", "reply", "rounds"),
    [("long", "right", 2), ("long", "wrong", 4), ("long", "none", 4), ("usual", "right", 2)],
)
def test_only_a_right_answer_or_a_stroke_cuts_the_long_wait_short(town, warning, reply, rounds):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    ann.body.player.display["warning"] = warning
    ann.body.player.guide_off = True
    bob.do("tactics fury")
    run = new_run(setup_for(ann.body, snapshot(bob.body), None))
    private = PrivateWorld(run, Ring(run.setup))

    def wait_for(words):
        began, seen = run.steps, []
        while not (found := [n for n, line in enumerate(seen) if words in line]):
            assert not run.outcome
            private.advance()
            seen += lines_of(private.take())
        return (run.steps - began) / STEPS_A_ROUND, seen[found[0] - 1]

    right = answer_shown_by(wait_for("2 sidestep")[1])
    if reply != "none":
        private.enter(next(it for it in Answer if (it is right) == (reply == "right")))
    assert wait_for("2 thrust")[0] == rounds + 1
    if reply == "right":
        private.enter("swipe")
    assert wait_for("2 sidestep")[0] == rounds + 1


def test_the_blow_that_ends_a_fighter_of_one_hit_point_does_harm_and_does_not_kill(town):
    run = run_against(town, "widow tench")
    private, harms = PrivateWorld(run, Ring(run.setup)), []
    for strike in (lambda it: _wound(it, 999, it.foe, "", harms.append), lambda it: hurt(it, 1)):
        with private.reading():
            private.hero.hp = 1
            strike(private.hero)
            assert private.hero.hp == 1 and DOWN in private.hero.live.marks
    assert harms == [1]


def test_a_copy_shows_its_players_hours_and_no_progress_that_would_be_lost(town):
    run = run_against(town, "widow tench")
    private = PrivateWorld(run, Ring(run.setup))
    private.enter("score")
    assert ("Hours played", "0.0") in private.take()[-1].columns[1]
    with private.showing():
        private.hero.player.skills["kick"] = 35
        _remark_on_progress(private.hero, "kick")
    assert not private.take()


def test_a_defenders_replay_has_none_of_its_copys_refusals(town, monkeypatch):
    monkeypatch.setattr("axefang.game.autoplay.Autoplayer.next_move", lambda *_: "wield nonesuch")
    run = run_against(town, "widow tench")
    play_out(run)
    refusal = town.player("Bob").do("wield nonesuch")
    assert refusal and refusal not in replayed(run, COPY_NODE)
