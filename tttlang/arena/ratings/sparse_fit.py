"""The Bradley-Terry fit for thousands of players, each of whom has met only a few of the others.

The matrix of information is never stored whole or inverted. Conjugate gradients solve with it, at
a cost that goes with the number of pairs that met. Strengths are in natural logarithms of the odds.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from math import exp, sqrt
from operator import add, mul, truediv
from random import Random
from typing import TypeAlias

Pairs: TypeAlias = Mapping[tuple[int, int], float]
"""How many games each pair of players has played."""

# A pull towards zero, as from a prior with a deviation of 5,500 Elo. It gives each group a mean of
# zero, and bounds the steps that a long chain of players takes to solve.
_PULL = 0.001
_SAMPLES = 16


def logistic(advantage: float) -> float:
    """The share of the points that goes to one who is this much stronger."""
    return 1 / (1 + exp(-max(-50, min(50, advantage))))


def groups_of(meetings: Iterable[Sequence[int]]) -> list[list[int]]:
    """The groups of those who met, even by way of others, from the largest to the smallest."""
    group_of: dict[int, list[int]] = {}
    for first, *others in meetings:
        for other in others:
            ours, theirs = (group_of.setdefault(each, [each]) for each in (first, other))
            if ours is not theirs:
                smaller, larger = sorted((ours, theirs), key=len)
                larger += smaller
                group_of.update(dict.fromkeys(smaller, larger))
    groups = (sorted(group) for player, group in group_of.items() if player == group[0])
    return sorted(groups, key=lambda group: (-len(group), group[0]))


class Information:
    """How much the games tell about the strengths, as a sparse symmetric matrix."""

    def __init__(self, games: Pairs, strengths: Sequence[float]) -> None:
        # Arrays keep each row together in memory, which makes a product much faster.
        self._rivals = [array("i") for _ in strengths]
        self._weights = [array("d") for _ in strengths]
        self.expected = [0.0] * len(strengths)
        """The points that each player would score at these strengths."""
        for (one, other), played in games.items():
            share = logistic(strengths[one] - strengths[other])
            weight = played * share * (1 - share)
            for player, rival, part in ((one, other, share), (other, one, 1 - share)):
                self._rivals[player].append(rival)
                self._weights[player].append(weight)
                self.expected[player] += played * part
        self.diagonal = [sum(row) + _PULL for row in self._weights]

    def _times(self, vector: list[float]) -> list[float]:
        at = vector.__getitem__
        rows = zip(self.diagonal, vector, self._weights, self._rivals, strict=True)
        return [own * x - sum(map(mul, row, map(at, rivals))) for own, x, row, rivals in rows]

    def solve(self, wanted: list[float], tolerance: float) -> list[float]:
        """The vector that this matrix turns into `wanted`, but for this share of its length."""
        answer, rest = [0.0] * len(wanted), wanted
        direction = list(map(truediv, rest, self.diagonal))
        size = _dot(rest, direction)
        enough = size * tolerance**2
        while size > enough:
            turned = self._times(direction)
            length = size / _dot(direction, turned)
            answer, rest = _plus(answer, length, direction), _plus(rest, -length, turned)
            scaled = list(map(truediv, rest, self.diagonal))
            before, size = size, _dot(rest, scaled)
            direction = _plus(scaled, size / before, direction)
        return answer

    def variances(self, groups: list[list[int]]) -> list[float]:
        """Estimate how far each strength may be from its value against the mean of its group.

        What is unknown of a player, given the rivals' strengths, is exact. The rest, such as the
        level of a club that seldom plays outside, is measured on random errors of the right spread.
        """
        rng, own, shared = Random(0), [0.0] * len(self.diagonal), [0.0] * len(self.diagonal)
        for group in groups:
            for player in group:
                own[player] = (1 - 1 / len(group)) / self.diagonal[player]
        for _ in range(_SAMPLES):
            noise = self._noise(groups, rng)
            errors = zip(self.solve(noise, 0.003), own, noise, strict=True)
            shared = list(map(add, shared, ((x - part * push) ** 2 for x, part, push in errors)))
        parts = zip(own, self.diagonal, shared, strict=True)
        return [part * part * diagonal + rest / _SAMPLES for part, diagonal, rest in parts]

    def _noise(self, groups: list[list[int]], rng: Random) -> list[float]:
        """Random surprises in the players' points, whose covariance is this matrix."""
        noise = [0.0] * len(self.diagonal)
        for group in groups:
            pulls = [rng.gauss(0, sqrt(_PULL)) for _ in group]
            mean = sum(pulls) / len(group)
            for player, pull in zip(group, pulls, strict=True):
                noise[player] += pull - mean
                for rival, weight in zip(self._rivals[player], self._weights[player], strict=True):
                    if player < rival:
                        push = sqrt(weight) if rng.random() < 0.5 else -sqrt(weight)
                        noise[player] += push
                        noise[rival] -= push
        return noise


def fit(games: Pairs, points: list[float]) -> tuple[list[float], Information]:
    """The strengths that best explain the players' points, by Newton's method."""
    strengths = [0.0] * len(points)
    for _ in range(100):
        information = Information(games, strengths)
        gaps = zip(points, information.expected, strengths, strict=True)
        steps = information.solve([won - due - _PULL * now for won, due, now in gaps], 0.01)
        if max(map(abs, steps)) < 1e-4:
            break
        # A step holds only while the odds of each pair change little.
        longest = max(abs(steps[one] - steps[other]) for one, other in games)
        strengths = _plus(strengths, 2 / max(2, longest), steps)
    return _plus(strengths, 1, steps), information


def _dot(one: list[float], other: list[float]) -> float:
    return sum(map(mul, one, other), 0.0)


def _plus(one: list[float], times: float, other: list[float]) -> list[float]:
    return [a + times * b for a, b in zip(one, other, strict=True)]
