"""A tale's own rules, its replays, and the file that holds a run."""

import json
import os
import subprocess
import sys
from datetime import date

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.files.tales import tale_parts, write_run
from axefang.game.model.events import Status
from axefang.game.private.runner import replay, resumed
from axefang.game.tales.plot import Kind, plot_for
from axefang.game.tales.runs import as_file, scene_for
from axefang.game.tales.scene import (
    DANGER_HP,
    LOST,
    PUZZLE_HARM,
    SWIG_HP,
    USUAL_TALE_ROUNDS,
    WON,
    WORDS,
)
from tests.support.tale_bot import ATTENTIVE, CAREFUL, IDLE, TaleBot, played, private_tale

DAY = date(2027, 1, 1).toordinal()


def entering(kind):
    """A bot that has just walked into a first room of this kind."""
    for day in range(DAY, DAY + 99):
        plot = plot_for(tale_parts(), day)
        if plot.stops[1].kind is kind and plot.twist.swigs:
            bot = TaleBot(private_tale(day), CAREFUL)
            do(bot, "n")
            return bot
    raise LookupError(kind)


def do(bot, line):
    bot.read()
    bot.private.enter(line)
    return "\n".join(bot.read())


@pytest.mark.parametrize("day", range(DAY, DAY + 4))
def test_care_wins_and_idling_loses(day):
    assert played(day, CAREFUL).tale.outcome == WON
    assert played(day, IDLE).tale.outcome == LOST


def test_giving_up_must_be_typed_in_full():
    bot = entering(Kind.FOE)
    assert "yield" in do(bot, "q") and not bot.tale.outcome
    do(bot, "quit")
    assert bot.tale.outcome == LOST


def test_a_room_must_be_dealt_with_before_going_on():
    bot = entering(Kind.FOE)
    way = next(iter(bot.tale.stop.exits))
    assert "Embellish it" in do(bot, way)
    do(bot, "3")
    assert "unfinished" in do(bot, way)
    assert "never ran" in do(bot, "flee")
    assert "not how it goes" in do(bot, "recall")
    bot.fight()
    assert bot.tale.score == 350


def test_score_is_the_tales_and_a_replay_can_show_which_option_was_taken():
    bot = entering(Kind.RIDDLE)
    right = bot.tale.stop.right
    assert do(bot, str(right + 1)).startswith(f"{bot.tale.stop.spot.options[right]}? Right.")
    assert do(bot, "sc") == do(bot, "score") != ""
    assert do(bot, "score").startswith("Score 120, health 100")


def test_only_the_flask_heals():
    bot = entering(Kind.RIDDLE)
    assert "unhurt" in do(bot, "swig")
    assert "Wrong" in do(bot, str((bot.tale.stop.right + 1) % 3 + 1))
    assert "Right" not in do(bot, str(bot.tale.stop.right + 1))
    bot.wait(30)
    with bot.private.reading():
        assert (bot.private.hero.hp, bot.tale.score) == (100 - PUZZLE_HARM, 0)
    swigs = bot.tale.swigs
    do(bot, "swig")
    assert (bot.tale.hp, bot.tale.swigs) == (min(100, 100 - PUZZLE_HARM + SWIG_HP), swigs - 1)


@pytest.mark.parametrize(("long_warning", "outcome"), [(False, LOST), (True, "")])
def test_time_is_called_later_for_a_caller_with_long_warnings(long_warning, outcome):
    bot = TaleBot(private_tale(DAY, long_warning), CAREFUL)
    bot.wait(USUAL_TALE_ROUNDS)
    assert bot.tale.outcome == outcome


def test_a_run_holds_none_of_the_players_own_words():
    bot = entering(Kind.FOE)
    for line in ("1", "kic you old fool", "say hello", "look"):
        do(bot, line)
    assert [word for _, word in bot.private.run.commands] == ["north", "1", "kick"]


def test_a_replay_shows_what_was_played_on_any_board(build_town):
    bot = played(DAY, ATTENTIVE)
    build_town(round_seconds=0.5, exp_rate=10, rules="classic")
    run = bot.private.run
    assert {word for _, word in run.commands} <= WORDS
    again = [each for step in replay(run, scene_for(tale_parts(), run)) for each in step]
    assert again == bot.events


def test_a_run_goes_on_from_its_place_as_if_unbroken():
    whole = TaleBot(private_tale(DAY), CAREFUL).play()
    broken = TaleBot(private_tale(DAY), CAREFUL).play(rooms=3)
    run = broken.private.run
    tale = scene_for(tale_parts(), run)
    rest = TaleBot(resumed(run, tale, bare=True), CAREFUL)
    assert len(rest.read()) < 25
    assert any(isinstance(each, Status) for each in rest.events)
    rest.dice = broken.dice
    assert (rest.play().private.run, tale.score) == (whole.private.run, whole.tale.score)


@pytest.fixture
def saved(tmp_path):
    bot = played(DAY, CAREFUL)
    write_run(path := tmp_path / "run.json", as_file(bot.private.run, bot.tale.score))
    return path


def verify(path):
    return CliRunner().invoke(main, ["tale", "verify", str(path)])


def test_a_saved_run_verifies_in_a_process_with_other_hashes_and_another_zone(saved):
    done = subprocess.run(
        [sys.executable, "-m", "axefang", "tale", "verify", saved],
        env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "NZST-12"},
        capture_output=True,
        text=True,
        cwd=saved.parent,
    )
    assert done.stdout.startswith("2027-01-01, ")
    assert f": {json.loads(saved.read_text())['score']} points, won." in done.stdout


def test_a_run_verifies_after_an_editor_has_saved_it(saved):
    text = json.dumps(json.loads(saved.read_text()), indent=4).replace("\n", "\r\n")
    saved.write_bytes(text.encode("utf-16"))
    assert "won" in verify(saved).output


def with_commands(*commands):
    return lambda run: run | {"commands": list(commands)}


def twice_kicked(run):
    at = next(n for n, (_, word) in enumerate(run["commands"]) if word == "kick")
    return run | {"commands": run["commands"][: at + 1] + run["commands"][at:]}


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (lambda run: run | {"score": 9999}, "claims 9,999, but scores"),
        (lambda run: run | {"release": "0.1"}, "only that release"),
        (lambda run: run | {"release": "\x1b[2J"}, "not a tale's run"),
        (lambda run: run | {"seed": 1}, "not a tale's run"),
        (lambda run: run | {"date": "2027-02-30"}, "not a tale's run"),
        (lambda run: run | {"steps": 10**9}, "not a tale's run"),
        (lambda run: run | {"steps": run["steps"] + 1}, "after the tale has ended"),
        (with_commands([0, "recall"]), "Command 1 is not one"),
        (with_commands([9, "north"], [3, "1"]), "Command 2 is out of order"),
        (with_commands(*[[0, "swig"]] * 3001), "not a tale's run"),
        (twice_kicked, "before the hero has recovered"),
        (lambda run: [run], "not a tale's run"),
        (lambda run: " " * 300_000, "over 256 KB"),
    ],
)
def test_a_forged_run_is_refused_with_the_reason(saved, forge, complaint):
    saved.write_text(json.dumps(forge(json.loads(saved.read_text()))))
    result = verify(saved)
    assert (result.exit_code, "\x1b" in result.output) == (1, False)
    assert complaint in result.output


@pytest.mark.parametrize("data", [b"", b"[" * 100_000, bytes(range(256))], ids=len)
def test_what_is_no_run_at_all_is_refused(tmp_path, data):
    (path := tmp_path / "run").write_bytes(data)
    assert "not a tale's run" in verify(path).output


def weakened(bot, hp):
    with bot.private._transaction():
        bot.tale._heal(hp - bot.tale.hp)
    return bot


@pytest.mark.parametrize(("hp", "is_warned"), [(DANGER_HP, True), (DANGER_HP + 1, False)])
def test_a_fight_that_is_begun_weak_opens_with_the_warning(hp, is_warned):
    assert ("Type: swig" in do(weakened(entering(Kind.FOE), hp), "1")) == is_warned


def test_the_blow_that_ends_a_hero_of_one_hit_point_is_not_called_harmless():
    bot = weakened(entering(Kind.FOE), 1)
    seen = [do(bot, "1")]
    while not bot.tale.outcome:
        bot.private.advance()
        seen += bot.read()
    assert bot.tale.outcome == LOST
    assert not [line for line in seen if "to no effect" in line]
