"""A random number generator that gives the same draws on every machine and version of Python."""

import os
from collections.abc import Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_MASK = (1 << 64) - 1


def fresh_seed(size: int = 8) -> int:
    """Make a seed of `size` random bytes, for when the user gave none."""
    return int.from_bytes(os.urandom(size), "big")


class Rng:
    """A seeded random number generator: SplitMix64, started from any number of whole numbers."""

    def __init__(self, *seeds: int) -> None:
        self._state = 0
        for seed in seeds:
            self._state = self.bits() ^ (seed & _MASK) ^ ((seed >> 64) & _MASK)

    def bits(self) -> int:
        """Draw 64 random bits."""
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        """Draw a whole number from 0 up to, but not including, `bound`."""
        return self.bits() * bound >> 64

    def pick(self, items: Sequence[_Item]) -> _Item:
        """Draw one of the items."""
        return items[self.below(len(items))]
