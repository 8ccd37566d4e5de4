"""Which node runs the pulses, and how it runs them without holding up commands."""

import logging
import sqlite3
import time

from axefang.game.model.room import Area
from axefang.game.model.world import Entity
from axefang.game.pulse import areas_due, pulse, skip_pulse
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.locks import is_held
from axefang.share.paths import DataDir

log = logging.getLogger(__name__)

# How late a pulse may be before the standby takes over, and before anyone does.
STANDBY_SECONDS = 0.25
BYSTANDER_SECONDS = 2.0
SLICE_SECONDS = 0.003


class Duty(Entity, kw_only=True):
    id: str
    runner: int | None = None
    standby: int | None = None
    save_due: float = 0

    @classmethod
    def current(cls) -> "Duty":
        return cls.sole("duty")

    def resign(self, node: int) -> None:
        if self.runner == node:
            self.runner, self.standby = self.standby, None
        elif self.standby == node:
            self.standby = None

    def volunteer(self, node: int, data: DataDir) -> bool:
        """Returns whether there was a job for this node to take."""
        if self.runner == node:
            return False
        if self._has_lost_its_runner(node, data):
            self.resign(node)
            self.runner = node
        elif self.standby is None:
            self.standby = node
        else:
            return False
        return True

    def _has_lost_its_runner(self, node: int, data: DataDir) -> bool:
        stands_by = self.standby == node
        if self.runner is None or (stands_by and not is_held(data.node_lock(self.runner))):
            return True
        return bool(areas_due(late_by=0.9 * (STANDBY_SECONDS if stands_by else BYSTANDER_SECONDS)))


class Slice:
    """As much of the pulses as may run before commands get a turn."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._ends_at: float | None = None

    def run(self, area_keys: list[str]) -> bool:
        """Returns whether all are done."""
        return all(self._has_time() and self._pulse(key) for key in area_keys)

    def _has_time(self) -> bool:
        return self._ends_at is None or time.monotonic() < self._ends_at

    def _pulse(self, area_key: str) -> bool:
        hub = self._hub
        try:
            with hub.transaction():
                # Slices grow with the wait for the lock, or a round would queue for it many times.
                # With more than a fifth of the lock's time, they would make that wait grow too.
                seconds = max(SLICE_SECONDS, hub.watchdog.usual_wait / 4)
                self._ends_at = self._ends_at or time.monotonic() + seconds
                return pulse(Area.named(area_key), self._has_time)
        except (OSError, sqlite3.Error, ShareError):
            raise
        except Exception:
            log.exception("A pulse of the area %r failed, and is skipped", area_key)
            with hub.transaction():
                skip_pulse(Area.named(area_key))
            return True
