"""Elo ratings with 95% intervals.

Ratings are the Bradley-Terry fit, with a mean of zero. Their variance comes from how whole sets
(one opening, from every seat) scatter about the fit, so draws and lopsided openings are allowed
for. The interval is Wilson's for the number of independent games with that variance, which keeps
it honest near 0% and 100%. Past MOST_EXACT entrants the variance is an estimate.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from math import log, sqrt
from typing import NamedTuple, TypeAlias

from tttlang.arena.ratings import sparse_fit
from tttlang.arena.ratings.sparse_fit import logistic

MOST_EXACT = 128
"""Up to this many entrants, the work and the tables may go with the square of their number."""
UNBOUNDED = 9999.0
"""The open end of the interval of an entrant who dropped no point, or scored none."""
_ELO = 400 / log(10)
_Z = 1.959964
# Between each pair that met, this much of a drawn game is imagined, so that a sweep has a rating.
_IMAGINED_DRAW = 0.5
# This many sets of plain coin-toss scatter are imagined, so that a few like results prove little.
IMAGINED_SETS = 3


class Duel(NamedTuple):
    """What one game shows about two entrants: `score` is that of `one`, 0, 0.5 or 1."""

    one: int
    other: int
    score: float


Sets: TypeAlias = Mapping[tuple[Duel, ...], int]
"""How many sets had each list of results."""
_Matrix: TypeAlias = list[list[float]]


class Rating(NamedTuple):
    """An Elo rating, with the ends of its 95% interval."""

    elo: float
    low: float
    high: float


class _Estimate(NamedTuple):
    """What a fit says of one entrant."""

    strength: float
    variance: float
    """That of the strength, if each game were a coin toss."""
    scatter: float
    """The same, by how the sets really scatter."""
    imagined: float
    """The drawn games that were added to the entrant's own."""
    among: int
    """How many entrants have a mean of zero together with this one."""


def expected_score(elo: float) -> float:
    """The share of the points that goes to one who is this much stronger."""
    return logistic(elo / _ELO)


def _logit(share: float) -> float:
    return log(share / (1 - share))


def rate(count: int, sets: Sets) -> list[Rating]:
    """The ratings of the entrants numbered from 0 to `count` - 1."""
    games: Counter[tuple[int, int]] = Counter()
    points, played, appearances = [0.0] * count, [0] * count, [0] * count
    for duels, times in sets.items():
        for one, other, score in duels:
            games[min(one, other), max(one, other)] += times
            for entrant, won in ((one, score), (other, 1 - score)):
                points[entrant] += times * won
                played[entrant] += times
        for entrant in {entrant for duel in duels for entrant in duel[:2]}:
            appearances[entrant] += times
    if count <= MOST_EXACT:
        estimates = _estimates_of_few(sets, games, points)
    else:
        estimates = _estimates_of_many(sets, games, points, played)
    return list(map(_rating, estimates, points, played, appearances))


def _estimates_of_few(
    sets: Sets, games: Mapping[tuple[int, int], int], points: list[float]
) -> list[_Estimate]:
    count = len(points)
    strengths, inverse = _fit(count, games, points)
    # The sandwich estimate: how far each set's surprises would move each strength, squared.
    scatter = [0.0] * count
    for duels, times in sets.items():
        surprises = _surprises(duels, strengths).items()
        for entrant, row in enumerate(inverse):
            scatter[entrant] += times * sum(row[k] * surprise for k, surprise in surprises) ** 2
    rivals = Counter(entrant for pair in games for entrant in pair)
    return [
        _Estimate(strengths[n], inverse[n][n], scatter[n], _IMAGINED_DRAW * rivals[n], count)
        for n in range(count)
    ]


def _estimates_of_many(
    sets: Sets, games: Mapping[tuple[int, int], int], points: list[float], played: list[int]
) -> list[_Estimate]:
    """Estimates for a database, in which most pairs meet once or never.

    Half a draw for each pair would be a third of its evidence, and shrink every rating. So each
    entrant has only one such half, spread over all its games.
    """
    count = len(points)
    padded, imagined = {}, [0.0] * count
    for pair, number in games.items():
        draws = _IMAGINED_DRAW * sum(number / played[entrant] for entrant in pair)
        padded[pair] = number + draws
        for entrant in pair:
            imagined[entrant] += draws
    scores = [won + draws / 2 for won, draws in zip(points, imagined, strict=True)]
    strengths, information = sparse_fit.fit(padded, scores)
    groups = sparse_fit.groups_of(games)
    among = {entrant: len(group) for group in groups for entrant in group}
    # Each entrant's own surprises say how much less than coin tosses its sets scatter.
    squares = [0.0] * count
    for duels, times in sets.items():
        for entrant, surprise in _surprises(duels, strengths).items():
            squares[entrant] += times * surprise**2
    real = sparse_fit.Information(games, strengths).diagonal
    ratios = [square / expected for square, expected in zip(squares, real, strict=True)]
    return [
        _Estimate(strengths[n], variance, variance * ratios[n], imagined[n], among.get(n, 1))
        for n, variance in enumerate(information.variances(groups))
    ]


def _surprises(duels: tuple[Duel, ...], strengths: list[float]) -> dict[int, float]:
    """By how many points each entrant of a set did better than its strength foretold."""
    surprises: dict[int, float] = {}
    for one, other, score in duels:
        residual = score - logistic(strengths[one] - strengths[other])
        surprises[one] = surprises.get(one, 0) + residual
        surprises[other] = surprises.get(other, 0) - residual
    return surprises


def _rating(estimate: _Estimate, points: float, played: int, appearances: int) -> Rating:
    """The rating and interval of an entrant with so many points, games and sets."""
    if not played:
        return Rating(0.0, -UNBOUNDED, UNBOUNDED)
    # Moving one entrant by d against the rest moves it by this share of d from the mean.
    share = (estimate.among - 1) / estimate.among
    score = (points + estimate.imagined / 2) / (played + estimate.imagined)
    # Near 0% or 100% even many sets say little about the scatter. One set's worth is spent on the
    # fit itself.
    weight = appearances * 4 * score * (1 - score)
    pooled = estimate.scatter * weight + estimate.variance * IMAGINED_SETS
    variance = pooled / (weight + IMAGINED_SETS - 1) / share**2
    low, high = (
        (estimate.strength + share * (_logit(end) - _logit(score))) * _ELO
        for end in _wilson(score, 1 / (variance * score * (1 - score)))
    )
    return Rating(
        estimate.strength * _ELO,
        -UNBOUNDED if points == 0 else low,
        UNBOUNDED if points == played else high,
    )


def _wilson(score: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of the points in so many independent games."""
    shrink = _Z**2 / games
    half_width = sqrt(shrink * score * (1 - score) + shrink**2 / 4)
    low, high = ((score + shrink / 2 + sign * half_width) / (1 + shrink) for sign in (-1, 1))
    low, high = _widened(low, score, games), 1 - _widened(1 - high, 1 - score, games)
    return max(low, 1e-12), min(high, 1 - 1e-12)


def _widened(low: float, score: float, games: float) -> float:
    """The lower end of an interval, lowered to a Poisson bound after only a point or two.

    Wilson's is too high there. The Poisson 5% points for 1, 2 and 3 events are 0.05, 0.36 and 0.82,
    which this curve stays under.
    """
    points = score * games
    return min(low, 0.05 * points * points * sqrt(points) / games) if points <= 3 else low


def _fit(
    count: int, games: Mapping[tuple[int, int], int], points: list[float]
) -> tuple[list[float], _Matrix]:
    """Strengths by Newton's method, and the inverse of the information about them."""
    strengths = [0.0] * count
    for _ in range(100):
        slope = list(points)
        # The 1 pins the mean at zero. The trace on the diagonal holds entrants who have not met.
        information = [[1 + 1e-9 * (i == j) for j in range(count)] for i in range(count)]
        for (one, other), played in games.items():
            expected, total = logistic(strengths[one] - strengths[other]), played + _IMAGINED_DRAW
            slope[one] += _IMAGINED_DRAW / 2 - total * expected
            slope[other] += _IMAGINED_DRAW / 2 - total * (1 - expected)
            for i, j in product((one, other), repeat=2):
                information[i][j] += (1 if i == j else -1) * total * expected * (1 - expected)
        inverse = [[entry - 1 / count**2 for entry in row] for row in _inverted(information)]
        steps = [sum(a * b for a, b in zip(row, slope, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        strengths = [
            now + step / max(1, longest) for now, step in zip(strengths, steps, strict=True)
        ]
        if longest < 1e-6:
            break
    return strengths, inverse


def _inverted(matrix: _Matrix) -> _Matrix:
    """The inverse, by Gauss-Jordan. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = rows[i] = [entry / rows[i][i] for entry in rows[i]]
        for j in set(range(size)) - {i}:
            rows[j] = [a - rows[j][i] * b for a, b in zip(rows[j], pivot, strict=True)]
    return [row[size:] for row in rows]
