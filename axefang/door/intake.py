"""How fast a link is read. It counts raw bytes, so Telnet commands weigh as keys do."""

from axefang.door.allowance import Allowance

BURST_BYTES, BYTES_A_SECOND = 256 * 1024, 32 * 1024
_READ_BYTES = 128  # what a read counts for besides its data, since waking has its cost
# A hang-up lies behind all that was sent before it, so a flood cannot be sat out.
FLOOD_BYTES = 256 * 1024
_LULL_SECONDS = 0.5


class Intake:
    def __init__(self) -> None:
        self._allowance = Allowance(BURST_BYTES, BYTES_A_SECOND)
        self._excess = 0  # bytes since the caller last let up

    @property
    def due(self) -> float:
        """When the link may next be read."""
        return self._allowance.due

    @property
    def is_flooded(self) -> bool:
        return self._excess > FLOOD_BYTES

    def count(self, size: int, now: float) -> None:
        self._excess = size + (self._excess if now < self.due + _LULL_SECONDS else 0)
        self._allowance.spend(size + _READ_BYTES, now)
