import random
from collections import Counter
from itertools import combinations
from math import log10

import pytest

from tttlang.arena.ratings.elo import UNBOUNDED, Duel, rate
from tttlang.arena.ratings.sprt import Sprt


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def expected_score(difference):
    return 1 / (1 + 10 ** (-difference / 400))


def simulated_pair(rng, one, other, score, draws, lopsided):
    """Two games with this expected score. A lopsided opening is won by whoever starts."""
    reach = min(score, 1 - score)
    split, draw = 2 * reach * lopsided, 2 * reach * (1 - lopsided) * draws
    if rng.random() < split:
        return Duel(one, other, 1.0), Duel(one, other, 0.0)
    win = (score - split / 2 - draw / 2) / (1 - split)
    weights = [win, draw / (1 - split), 1 - win - draw / (1 - split)]
    return tuple(Duel(one, other, each) for each in rng.choices([1.0, 0.5, 0.0], weights, k=2))


def coverage(elos, pairs, draws=0.0, lopsided=0.0, matches=1000):
    rng, held = random.Random(1), 0
    for _ in range(matches):
        sets = Counter(
            simulated_pair(
                rng, one, other, expected_score(elos[one] - elos[other]), draws, lopsided
            )
            for one, other in combinations(range(len(elos)), 2)
            for _ in range(pairs)
        )
        ratings = rate(len(elos), sets)
        held += sum(r.low <= elo <= r.high for r, elo in zip(ratings, elos, strict=True))
    return held / matches / len(elos)


SCENARIOS = [
    {"elos": [0, 0], "pairs": 10},
    {"elos": [50, -50], "pairs": 50},
    {"elos": [30, -30], "pairs": 50, "draws": 0.7},
    {"elos": [20, -20], "pairs": 100, "lopsided": 0.7},
    {"elos": [250, -250], "pairs": 20},
    {"elos": [150, 30, -60, -120], "pairs": 20, "draws": 0.3, "lopsided": 0.3, "matches": 400},
]


@pytest.mark.parametrize("scenario", [*SCENARIOS[:3], *map(slow, SCENARIOS[3:])], ids=str)
def test_about_95_percent_of_intervals_hold_the_true_rating(scenario):
    assert 0.925 <= coverage(**scenario) <= 0.98


def test_a_near_sweep_is_covered_too():
    assert coverage([400, -400], pairs=10) >= 0.95


def test_a_long_match_gives_the_textbook_difference():
    win, loss = Duel(0, 1, 1.0), Duel(0, 1, 0.0)
    first, second = rate(2, {(win, win): 5000, (win, loss): 5000})
    assert first.elo - second.elo == pytest.approx(400 * log10(3), abs=0.1)
    assert first.elo == pytest.approx(-second.elo)


def test_a_clean_sweep_has_a_floor_that_grows_and_no_ceiling():
    floors = []
    for pairs in (1, 5, 50):
        winner, loser = rate(2, {(Duel(0, 1, 1.0),) * 2: pairs})
        assert winner.low < winner.elo < winner.high == -loser.low == UNBOUNDED
        floors.append(2 * winner.low)
    assert floors[0] < 0 < floors[1] < floors[2]
    # With a true score at the floor, 100 straight wins must be rare, but not absurdly so.
    assert 0.001 < expected_score(floors[2]) ** 100 < 0.05


@pytest.mark.parametrize(
    ("test", "truth", "least", "most"),
    [
        (Sprt(0, 50), False, 3, 24),
        (Sprt(0, 50), True, 3, 24),
        slow(Sprt(-50, 0, alpha=0.02, beta=0.2), False, 0, 10),
        slow(Sprt(-50, 0, alpha=0.02, beta=0.2), True, 30, 75),
    ],
)
def test_the_sequential_test_errs_about_as_often_as_it_is_told(test, truth, least, most):
    rng, wrong = random.Random(2), 0
    score = expected_score(test.elo1 if truth else test.elo0)
    for _ in range(300):
        sets = Counter()
        while (verdict := test.verdict(sets)) is None:
            sets[simulated_pair(rng, 0, 1, score, 0.3, 0.3)] += 1
        wrong += verdict != truth
    assert least <= wrong <= most


def test_a_verdict_claims_only_that_the_rejected_bound_is_false():
    said = [
        Sprt(*bounds).describe(verdict, "A", "B")
        for bounds in ((0, 20), (-10, 0))
        for verdict in (True, False)
    ]
    assert said == [
        "A is stronger than B",
        "A is not 20 Elo stronger than B",
        "A is not 10 Elo weaker than B",
        "A is weaker than B",
    ]
