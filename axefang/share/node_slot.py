"""A node's slot in the shared world: its number, and its share of the housekeeping."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from axefang.game.core.clock import has_come, next_beat
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.world import world
from axefang.game.pulse import areas_due
from axefang.share.damage import log_out, require_whole
from axefang.share.errors import TransientError
from axefang.share.hub import Hub
from axefang.share.locks import Lock, is_held
from axefang.share.pulse_runner import STANDBY_SECONDS, Duty, Slice
from axefang.share.users import forget_user

log = logging.getLogger(__name__)

NODES = range(256)
LOOK_SECONDS = 2.0
# With many idle nodes one is always about to poll, so each skips a poll per this many nodes.
CROWD, MOST_LOOKS_SKIPPED = 24, 3
BREATHER_SECONDS = 0.01  # between slices of a pulse, for commands and event delivery
SAVE_SECONDS = 300
_HELD_SECONDS = 30  # between saves instead, while writes to the archive wait for one
MESSAGE_SECONDS = 20  # several polls, by which time a message has been read
SET_BACK_SECONDS = 30
PREDECESSOR_SECONDS = 2.5  # a node whose caller has just hung up may still be saving


@contextmanager
def seated(hub: Hub, node: int | None) -> Iterator["NodeSlot"]:
    """Take a node number, or with None the highest that is free."""
    number, lock = _claim(hub, node)
    with closing(lock):
        with hub.transaction():
            _vacate(hub, [number])
        with hub.transaction():  # only now, or it would read its dead predecessor's logout
            hub.mailbox.put_up(number)
        hub.scribe.start()
        try:
            yield NodeSlot(hub, number)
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
        raise TransientError("Every node is in use. Try again later.")
    raise TransientError(
        f"Node {node} is already in use. Each caller needs a node number of its own."
    )


def _vacate(hub: Hub, nodes: Iterable[int]) -> None:
    for node in nodes:
        for presence in list(realm().present.values()):
            if presence.node == node:
                from axefang.game.players.hangup import drop_line  # not before the first screen

                log_out(Character.get(presence.id), drop_line)
        Duty.current().resign(node)
        forget_user(hub, node)
        hub.database.run("DELETE FROM nodes WHERE number = ?", (node,))


def _shift_times(player: Character, seconds: float) -> None:
    live = player.live
    for effect in player.effects:
        effect.until += seconds
    player.cooldowns = {name: due + seconds for name, due in player.cooldowns.items()}
    live.since += seconds
    live.call_ends = live.call_ends and live.call_ends + seconds
    live.paused_at = live.paused_at and live.paused_at + seconds


class NodeSlot:
    def __init__(self, hub: Hub, node: int) -> None:
        self.hub = hub
        self.node = node
        self._next_look = 0.0
        self._prune_at = 0.0
        self._clock_lead = time.time() - time.monotonic()

    def attend(self, playing: bool) -> float:
        """Fetch messages and do any housekeeping due. Returns the seconds to the next poll."""
        self._follow_clock()
        if is_due := time.monotonic() >= self._next_look:
            require_whole(self.hub.data)
            self._next_look = time.monotonic() + LOOK_SECONDS
            if playing:
                self._do_housekeeping()
        if is_due or not self.hub.mailbox.events:  # or a notification has just brought them
            self.hub.mailbox.collect()
        return max(0, self._next_look - time.monotonic())

    def look_soon(self) -> None:
        self._next_look = 0

    def clear_dead_nodes(self) -> None:
        """Inside a transaction: log out the characters of nodes that died."""
        _vacate(self.hub, self._dead_nodes())

    def _follow_clock(self) -> None:
        """If the clock is set back, shift the character's timers so that they end no later."""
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

    def _do_housekeeping(self) -> None:
        hub = self.hub
        with hub.reading():  # read-only first, since there is seldom a job to take
            duty = Duty.current()
            is_wanted = duty.volunteer(self.node, hub.data)
            crowds = len(realm().present) // CROWD
            is_mid_pulse = duty.standby == self.node and areas_due()
        if is_wanted:
            with hub.transaction():
                duty = Duty.current()
                duty.volunteer(self.node, hub.data)
        hub.scribe.on_duty = duty.runner == self.node
        if duty.runner == self.node:
            self._run_the_world()
        elif duty.standby == self.node:
            self._look_at_next_beat(after=0)
            self._look_at_next_beat(after=STANDBY_SECONDS)
            if is_mid_pulse:  # the runner may yet die in it
                self._look_within(STANDBY_SECONDS)
        else:
            self._next_look += LOOK_SECONDS * min(crowds, MOST_LOOKS_SKIPPED)

    def _run_the_world(self) -> None:
        with self.hub.reading() as now:
            self._look_within(next_beat() - now.now)
            gap = _HELD_SECONDS if self.hub._pending._holds_any() else SAVE_SECONDS
            saved_at = Duty.current().save_due - SAVE_SECONDS
            due, save_due = areas_due(), has_come(saved_at + gap, gap)
        if not (finished := Slice(self.hub).run(due)):
            self._look_within(BREATHER_SECONDS)
        if finished or save_due:  # a machine that never catches up must still save
            self._tidy_up(save_due)

    def _look_at_next_beat(self, after: float) -> None:
        with self.hub.reading() as now:
            now.now -= after
            wait = next_beat() - now.now
        self._look_within(wait)

    def _look_within(self, seconds: float) -> None:
        self._next_look = min(self._next_look, time.monotonic() + seconds + 0.002)

    def _tidy_up(self, save_due: bool) -> None:
        if save_due or self._dead_nodes():
            with self.hub.transaction(save=True):
                self.clear_dead_nodes()
                Duty.current().save_due = world().now + SAVE_SECONDS
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + MESSAGE_SECONDS
            with self.hub.transaction():
                self.hub.mailbox.prune()
