"""Wrong secrets, counted by where they come from."""

from axefang.door.allowance import Allowance

FREE_GUESSES, SECONDS_A_GUESS = 5, 2


class Guesses:
    """A right secret does not reset the count, or one board could keep guessing another's."""

    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}  # ordered by latest failure

    def may_guess(self, origin: str, now: float) -> bool:
        return origin not in self._allowances or self._allowances[origin].due <= now

    def count_miss(self, origin: str, now: float) -> None:
        allowances = self._allowances
        allowance = allowances.pop(origin, None) or Allowance(FREE_GUESSES - 1, 1 / SECONDS_A_GUESS)
        allowance.spend(1, now)
        allowances[origin] = allowance
        while allowances[oldest := next(iter(allowances))].is_whole(now):
            del allowances[oldest]
