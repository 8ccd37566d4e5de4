"""The duty of running pulses, handed between two seats in one process."""

import time
from contextlib import contextmanager

from axefang.files.game_dir import GameDir
from axefang.game.model.prototypes import Abilities
from axefang.game.model.room import Area
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.login import enter
from axefang.share.lifecycle import opened
from axefang.share.locks import Lock
from axefang.share.node_slot import BREATHER_SECONDS, STANDBY_SECONDS, Duty, NodeSlot, seated
from axefang.share.pulse_runner import BYSTANDER_SECONDS, Slice


def test_a_standby_that_finds_the_runner_dead_wakes_on_the_next_beat(tmp_path, monkeypatch):
    game = GameDir(tmp_path)
    with opened(game) as first, opened(game) as second, seated(second, 2) as standby:
        beat = first.settings.round_seconds
        a_second_before_a_beat = time.time() // beat * beat + beat - 1
        monkeypatch.setattr(time, "time", lambda: a_second_before_a_beat)
        with first.transaction():
            first.mailbox.put_up(1)
        alive = Lock(first.data.node_lock(1))
        alive.acquire()
        NodeSlot(first, 1).attend(playing=True)
        standby.attend(playing=True)
        with second.reading():
            assert (Duty.sole("duty").runner, Duty.sole("duty").standby) == (1, 2)

        alive.close()
        standby.look_soon()
        assert standby.attend(playing=True) < 1 + STANDBY_SECONDS / 2
        assert second.scribe.on_duty


@contextmanager
def two_seats_and_a_player(tmp_path, monkeypatch):
    """Each slice of a pulse has time for one turn."""
    monkeypatch.setattr(Slice, "_has_time", lambda slice: slice._ends_at is None)
    game = GameDir(tmp_path)
    with (
        opened(game) as first,
        opened(game) as second,
        seated(first, 1) as one,
        seated(second, 2) as other,
    ):
        with first.transaction():
            choices = Choices("Ann", Race.HUMAN, Class.WARRIOR, Sex.FEMALE, Abilities())
            enter(new_character(choices, first.roster.next_number(), ""), 1)
        yield one, other


def test_a_runner_out_of_time_comes_back_soon_and_anyone_can_finish_for_it(tmp_path, monkeypatch):
    def owed():
        with other.hub.reading():
            return len(Area.named("tooth").stirs_owed)

    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    with two_seats_and_a_player(tmp_path, monkeypatch) as (runner, other):
        now += 20
        assert runner.attend(playing=True) <= 2 * BREATHER_SECONDS
        assert (left := owed()) > 1
        now += BYSTANDER_SECONDS
        other.attend(playing=True)
        assert other.hub.scribe.on_duty and owed() == left - 1


def test_a_standby_keeps_watch_for_as_long_as_a_pulse_lasts(tmp_path, monkeypatch):
    now = time.time() // 180 * 180
    monkeypatch.setattr(time, "time", lambda: now)
    with two_seats_and_a_player(tmp_path, monkeypatch) as (runner, standby):
        now += 18 + 2 * STANDBY_SECONDS
        runner.attend(playing=True)
        standby.attend(playing=True)
        standby.look_soon()
        assert standby.attend(playing=True) < 2 * STANDBY_SECONDS
        assert not standby.hub.scribe.on_duty
