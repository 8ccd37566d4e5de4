"""The duty of running pulses, handed between two seats in one process."""

import time

from axefang.files.tree import GameDir
from axefang.share.duty import STANDBY_SECONDS, Duty
from axefang.share.lifecycle import opened
from axefang.share.locks import Lock
from axefang.share.seat import Seat, seated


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
        Seat(first, 1).attend(playing=True)
        standby.attend(playing=True)
        with second.reading():
            assert (Duty.sole("duty").runner, Duty.sole("duty").standby) == (1, 2)

        alive.close()
        standby.look_soon()
        assert standby.attend(playing=True) < 1 + STANDBY_SECONDS / 2
        assert second.scribe.on_duty
