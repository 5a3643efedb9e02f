"""What every search has: a budget, a way to be run, and random numbers."""

from array import array
from collections.abc import Callable

COMPILED = not __file__.endswith(".py")

ALL_BITS = 0xFFFFFFFFFFFFFFFF
_GAMMA = 0x9E3779B97F4A7C15
_MIX_1 = 0xBF58476D1CE4E5B9
_MIX_2 = 0x94D049BB133111EB


class Budget:
    """Counts a search's nodes, and now and then asks `watcher` whether the time is up."""

    def __init__(self) -> None:
        self.nodes = 0
        self.node_limit = 0
        self.halted = False
        self.error: BaseException | None = None
        self.watcher: Callable[[], bool] | None = None
        # Effort is counted in cells and lines looked at. This much takes a few milliseconds.
        self.effort_between_checks = 400_000 if COMPILED else 4_000
        self.effort = 0

    def spend(self, effort: int) -> bool:
        """Count a node and its effort, and say whether the search must stop."""
        self.nodes += 1
        self.effort += effort
        if self.effort >= self.effort_between_checks:
            self.effort = 0
            self.check_clock()
        if self.nodes > self.node_limit:
            self.halted = True
        return self.halted

    def check_clock(self) -> None:
        """Halt the search if `watcher` says that the time is up, or raises an error."""
        # This takes the GIL, and calling Python code is what lets Ctrl-C through.
        try:
            if self.watcher is not None and self.watcher():
                self.halted = True
        except BaseException as error:
            self.error = error
            self.halted = True


class Search:
    """The base of every compiled search, which `clock.run` runs without the GIL."""

    def __init__(self) -> None:
        self.budget = Budget()

    def work(self) -> None:
        """Do the search that has been set up. It ends early once the budget is halted."""


class SplitMix:
    """SplitMix64, a random generator for compiled code. `game.rng.Rng` is the same in Python."""

    def __init__(self, seed: int) -> None:
        self.state = seed & ALL_BITS

    def bits(self) -> int:
        """The next 64 random bits."""
        self.state = bits = (self.state + _GAMMA) & ALL_BITS
        bits = ((bits ^ (bits >> 30)) * _MIX_1) & ALL_BITS
        bits = ((bits ^ (bits >> 27)) * _MIX_2) & ALL_BITS
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        """A random whole number from 0 to `bound` - 1."""
        return ((self.bits() >> 32) * bound) >> 32


def random_keys(seed: int, count: int) -> "array[int]":
    """Random 64-bit words for Zobrist hashing, which are always the same for a seed."""
    rng, keys = SplitMix(seed), array("Q")
    for _ in range(count):
        keys.append(rng.bits())
    return keys
