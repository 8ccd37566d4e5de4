"""A node's place in the shared world: its number, and its turn at the world's chores."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from axefang.game.clock import has_come, next_beat
from axefang.game.dropping import drop_line
from axefang.game.model.character import Character
from axefang.game.model.room import Area, realm
from axefang.game.pulse import areas_due, pulse, skip_pulse
from axefang.game.world import Entity, world
from axefang.share.damage import log_out, require_whole
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.locks import Lock, is_held

log = logging.getLogger(__name__)

NODES = range(256)
LOOK_SECONDS = 2.0
STANDBY_SECONDS = 0.25
SLICE_SECONDS = 0.003
BREATHER_SECONDS = 0.001
SAVE_SECONDS = 300
MESSAGE_SECONDS = 20  # ten looks, by which time a message has been read
SET_BACK_SECONDS = 30
PREDECESSOR_SECONDS = 2.5  # a node whose caller has just hung up may still be saving


class Duty(Entity, kw_only=True):
    """Who runs the pulses. Anyone who finds one overdue takes the job."""

    id: str
    runner: int | None = None
    standby: int | None = None
    save_due: float = 0

    def resign(self, node: int) -> None:
        if self.runner == node:
            self.runner, self.standby = self.standby, None
        elif self.standby == node:
            self.standby = None


def _duty() -> Duty:
    return Duty.sole("duty")


@contextmanager
def seated(hub: Hub, node: int | None) -> Iterator["Seat"]:
    """Take a node number, or with None the highest that is free."""
    number, lock = _claim(hub, node)
    with closing(lock):
        with hub.transaction():
            _vacate(hub, [number])
        with hub.transaction():  # only now, or it would read its dead forerunner's dismissal
            hub.mailbox.put_up(number)
        hub.scribe.start()
        try:
            yield Seat(hub, number)
        finally:
            with hub.transaction():
                _vacate(hub, [number])


def _claim(hub: Hub, node: int | None) -> tuple[int, Lock]:
    deadline = time.monotonic() + PREDECESSOR_SECONDS
    while time.monotonic() < deadline:
        for number in reversed(NODES) if node is None else [node]:
            lock = Lock(hub.data.node_lock(number))
            if lock.acquire(wait=False):
                return number, lock
            lock.close()
        time.sleep(0.05)
    if node is None:
        raise ShareError("Every node is in use. Try again later.")
    raise ShareError(f"Node {node} is already in use. Each caller needs a node number of its own.")


def _vacate(hub: Hub, nodes: Iterable[int]) -> None:
    for node in nodes:
        for presence in list(realm().present.values()):
            if presence.node == node:
                log_out(Character.get(presence.id), drop_line)
        _duty().resign(node)
        hub.database.run("DELETE FROM nodes WHERE number = ?", (node,))


def _shift_times(player: Character, seconds: float) -> None:
    live = player.live
    for effect in player.effects:
        effect.until += seconds
    player.cooldowns = {name: due + seconds for name, due in player.cooldowns.items()}
    live.since += seconds
    live.call_ends = live.call_ends and live.call_ends + seconds
    live.paused_at = live.paused_at and live.paused_at + seconds


class Seat:
    def __init__(self, hub: Hub, node: int) -> None:
        self.hub = hub
        self.node = node
        self._next_look = 0.0
        self._prune_at = 0.0
        self._clock_lead = time.time() - time.monotonic()

    def attend(self, playing: bool) -> float:
        """Fetch messages and do what chores are due. Returns the seconds until the next look."""
        self._follow_clock()
        if time.monotonic() >= self._next_look:
            require_whole(self.hub.data)
            self._next_look = time.monotonic() + LOOK_SECONDS
            if playing:
                self._do_chores()
        self.hub.mailbox.collect()
        return max(0, self._next_look - time.monotonic())

    def look_soon(self) -> None:
        self._next_look = 0

    def clear_dead_nodes(self) -> None:
        """Inside a transaction: log out the characters of nodes that died."""
        _vacate(self.hub, self._dead_nodes())

    def _follow_clock(self) -> None:
        """When the clock is set back, what this node's character waits for comes no later."""
        before, self._clock_lead = self._clock_lead, time.time() - time.monotonic()
        if (jump := self._clock_lead - before) > -SET_BACK_SECONDS:
            return
        log.warning("The clock was set back by %d s", -jump)
        with self.hub.transaction():
            for player in realm().players:
                if player.live.node == self.node:
                    _shift_times(player, jump)

    def _dead_nodes(self) -> list[int]:
        others = self.hub.database.run("SELECT number FROM nodes WHERE number != ?", (self.node,))
        return [node for (node,) in others.fetchall() if not is_held(self.hub.data.node_lock(node))]

    def _do_chores(self) -> None:
        with self.hub.reading():
            duty = _duty()
            dead_runner = duty.runner if self._stands_by_for_the_dead(duty) else None
            grace = {duty.standby: STANDBY_SECONDS, duty.runner: 0.0}.get(self.node, LOOK_SECONDS)
            due = areas_due(late_by=grace * 0.9 if dead_runner is None else 0)
            on_duty = self.node in (duty.runner, duty.standby)
            vacancy = duty.runner == dead_runner or (duty.standby is None and not on_duty)
            save_due = has_come(duty.save_due, SAVE_SECONDS)
        if vacancy or duty.runner is None or (due and duty.runner != self.node):
            duty = self._volunteer(dead_runner, late_by=grace * 0.9 if due else None)
        self.hub.scribe.on_duty = duty.runner == self.node
        if duty.runner == self.node:
            if not self._run_pulses(due):
                self._next_look = time.monotonic() + BREATHER_SECONDS
                return
            self._tidy_up(save_due)
        if self.node in (duty.runner, duty.standby):
            self._look_at_next_beat(after=0)
        if self.node == duty.standby:
            self._look_at_next_beat(after=STANDBY_SECONDS)

    def _stands_by_for_the_dead(self, duty: Duty) -> bool:
        if duty.standby != self.node or duty.runner is None:
            return False
        return not is_held(self.hub.data.node_lock(duty.runner))

    def _volunteer(self, dead_runner: int | None, late_by: float | None) -> Duty:
        with self.hub.transaction():
            duty = _duty()
            if duty.runner in (None, dead_runner) or (late_by is not None and areas_due(late_by)):
                duty.resign(self.node)
                duty.runner = self.node
            elif duty.standby is None and duty.runner != self.node:
                duty.standby = self.node
        return duty

    def _look_at_next_beat(self, after: float) -> None:
        with self.hub.reading() as now:
            now.now -= after
            wait = next_beat() - now.now
        self._next_look = min(self._next_look, time.monotonic() + wait + 0.002)

    def _run_pulses(self, due: list[str]) -> bool:
        """Returns whether all are done. If not, commands get a turn before the rest."""
        until = None

        def has_time() -> bool:
            nonlocal until
            # Behind a queue a slice is longer, or a round would wait in it many times over.
            until = until or time.monotonic() + max(SLICE_SECONDS, self.hub.watchdog.usual_wait)
            return time.monotonic() < until

        return all((key is due[0] or has_time()) and self._pulse(key, has_time) for key in due)

    def _pulse(self, area_key: str, has_time: Callable[[], bool]) -> bool:
        try:
            with self.hub.transaction():
                has_time()
                return pulse(Area.named(area_key), has_time)
        except (OSError, sqlite3.Error, ShareError):
            raise
        except Exception:
            log.exception("A pulse of the area %r failed, and is skipped", area_key)
            with self.hub.transaction():
                skip_pulse(Area.named(area_key))
            return True

    def _tidy_up(self, save_due: bool) -> None:
        if save_due or self._dead_nodes():
            with self.hub.transaction(save=True):
                self.clear_dead_nodes()
                _duty().save_due = world().now + SAVE_SECONDS
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + MESSAGE_SECONDS
            with self.hub.transaction():
                self.hub.mailbox.prune()
