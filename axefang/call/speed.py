"""Estimates how far a modem lags, since the buffers between here and the caller hide it."""

FASTEST_MODEM = 14_400
BITS_A_BYTE = 10
TOLERABLE_LAG = 0.3


class Speed:
    def __init__(self, baud: int | None) -> None:
        self._seconds_a_byte = BITS_A_BYTE / baud if baud and baud <= FASTEST_MODEM else 0.0
        self._clear_at = 0.0
        self._soonest_answer = 0.0

    @property
    def is_slow(self) -> bool:
        return self._seconds_a_byte > 0

    @property
    def caught_up_at(self) -> float:
        return self._clear_at - TOLERABLE_LAG

    def count(self, sent: int, now: float) -> None:
        self._clear_at = max(self._clear_at, now) + sent * self._seconds_a_byte

    def asked(self) -> None:
        self._soonest_answer = self._clear_at

    def answered(self, now: float) -> None:
        """A reply faster than the claimed speed allows shows that the drop file is wrong."""
        if now < self._soonest_answer:
            self._seconds_a_byte = self._clear_at = 0.0
