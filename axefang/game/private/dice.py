"""Dice that fall alike on every version of Python."""

from collections.abc import Sequence
from random import Random
from typing import Any


class PortableDice(Random):
    """Python promises only the sequence of `random()` for a seed, so all else is built on that."""

    def _below(self, count: int) -> int:
        return int(self.random() * count)

    def randint(self, a: int, b: int) -> int:
        return a + self._below(b - a + 1)

    def choice(self, seq: Any) -> Any:
        return seq[self._below(len(seq))]

    def sample(self, population: Sequence[Any], k: int, **_: Any) -> list[Any]:
        left = list(population)
        return [left.pop(self._below(len(left))) for _ in range(k)]

    def shuffle(self, x: Any) -> None:
        x[:] = self.sample(x, len(x))
