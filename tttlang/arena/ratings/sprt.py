"""The generalised sequential probability ratio test, on the mean scores of whole sets."""

from collections import Counter
from math import log
from typing import NamedTuple

from tttlang.arena.ratings.elo import IMAGINED_SETS, Sets, expected_score

_COIN_TOSS_VARIANCE = 0.125
"""That of the mean score of two games, each decided by a coin."""


class Sprt(NamedTuple):
    """A test of whether entrant 0 is `elo0` stronger than entrant 1 (H0), or `elo1` (H1).

    `alpha` is the chance of accepting H1 when H0 is true, and `beta` that of the other error.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    @property
    def bounds(self) -> tuple[float, float]:
        """The ratios at which H0, and H1, are accepted."""
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    def ratio(self, sets: Sets) -> float:
        """The logarithm of how much likelier the results are under H1 than under H0."""
        scores: Counter[float] = Counter()
        for duels, times in sets.items():
            points = sum(score if one == 0 else 1 - score for one, _, score in duels)
            scores[points / len(duels)] += times
        total = scores.total()
        if not total:
            return 0.0
        mean = sum(score * times for score, times in scores.items()) / total
        scatter = sum((score - mean) ** 2 * times for score, times in scores.items())
        variance = (scatter + IMAGINED_SETS * _COIN_TOSS_VARIANCE) / total
        low, high = expected_score(self.elo0), expected_score(self.elo1)
        return total * (high - low) * (2 * mean - high - low) / (2 * variance)

    def verdict(self, sets: Sets) -> bool | None:
        """True if H1 is accepted, False if H0 is, and None while neither is."""
        ratio, (lower, upper) = self.ratio(sets), self.bounds
        return None if lower < ratio < upper else ratio > 0

    def describe(self, verdict: bool, first: str, second: str) -> str:
        """The verdict as a sentence, which claims only that the rejected bound does not hold."""
        elo = self.elo0 if verdict else self.elo1
        if elo == 0:
            claim = "stronger" if verdict else "weaker"
        else:
            degree = "over" if verdict == (elo > 0) else "not"
            claim = f"{degree} {abs(elo):g} Elo {'stronger' if elo > 0 else 'weaker'}"
        return f"{first} is {claim} than {second}"
