"""Ratings past 128 players, against plainer ways to the same figures."""

import json
import random
from collections import Counter
from math import log10
from pathlib import Path
from statistics import fmean, linear_regression

import pytest
from in_process import ttt_without_a_process  # noqa: F401

from tttlang.arena.output import report
from tttlang.arena.ratings.elo import UNBOUNDED, Duel, rate
from tttlang.arena.ratings.sparse_fit import Information, groups_of


def simulated(seed, count, games, club=None, draws=0.0):
    """True ratings, and games between them. Only one game in 30 is between clubs."""
    rng, sets, club = random.Random(seed), Counter(), club or count
    levels = [rng.gauss(0, 100) for _ in range(count // club)]
    elos = [rng.gauss(levels[n // club], 200) for n in range(count)]
    for _ in range(games):
        first = rng.randrange(count // club) * club
        players = range(count) if rng.random() < 1 / 30 else range(first, first + club)
        one, other = rng.sample(players, 2)
        score = 1 / (1 + 10 ** ((elos[other] - elos[one]) / 400))
        draw = 2 * min(score, 1 - score) * draws
        weights = [score - draw / 2, draw, 1 - score - draw / 2]
        sets[Duel(one, other, rng.choices([1.0, 0.5, 0.0], weights)[0]),] += 1
    return [elo - fmean(elos) for elo in elos], sets


def test_the_fit_is_that_of_zermelos_iteration():
    _, sets = simulated(1, 130, 1300, draws=0.3)
    duels = [duel for (duel,) in sets.elements()]
    played = Counter(player for duel in duels for player in duel[:2])
    strengths = [1.0] * 130
    for _ in range(150):
        points, exposure = [0.0] * 130, [0.0] * 130
        for one, other, score in duels:
            drawn = 0.5 / played[one] + 0.5 / played[other]
            for player, won in ((one, score), (other, 1 - score)):
                points[player] += won + drawn / 2
                exposure[player] += (1 + drawn) / (strengths[one] + strengths[other])
        strengths = [won / risk for won, risk in zip(points, exposure, strict=True)]
    elos = [400 * log10(each) for each in strengths]
    expected = [elo - fmean(elos) for elo in elos]
    assert [each.elo for each in rate(130, sets)] == pytest.approx(expected, abs=2)


def test_the_sampled_variances_are_near_those_of_the_inverse_matrix():
    numpy = pytest.importorskip("numpy")
    _, sets = simulated(2, 200, 3000, club=20)
    games = Counter(tuple(sorted(duel[:2])) for (duel,) in sets.elements())
    matrix = numpy.zeros((200, 200))
    for pair, number in games.items():
        matrix[numpy.ix_(pair, pair)] += number / 4 * numpy.array([[1, -1], [-1, 1]])
    exact = numpy.linalg.pinv(matrix, hermitian=True).diagonal()
    ratios = Information(games, [0.0] * 200).variances(groups_of(games)) / exact
    assert 0.9 < ratios.mean() < 1.1 and 0.6 < ratios.min() < ratios.max() < 1.6
    assert (1 / matrix.diagonal() / exact).mean() < 0.7  # The clubs' levels matter here.


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [{"games": 3000}, {"games": 700}, {"games": 3000, "draws": 0.6}, {"games": 3000, "club": 20}],
    ids=str,
)
def test_about_95_percent_of_intervals_hold_and_the_scale_is_kept(scenario):
    truths, ratings = [], []
    for seed in range(5):
        elos, sets = simulated(seed, 200, **scenario)
        truths += elos
        ratings += rate(200, sets)
    held = fmean(r.low <= elo <= r.high for r, elo in zip(ratings, truths, strict=True))
    assert 0.92 <= held <= 0.98
    assert 0.88 < linear_regression(truths, [each.elo for each in ratings]).slope < 1.12


def test_a_ladder_of_sweeps_keeps_its_order_and_finite_ratings():
    ratings = rate(201, {(Duel(n, n + 1, 1.0),): 3 for n in range(199)})
    *ladder, absent = ratings
    assert sorted(ladder, reverse=True) == ladder and ladder[0].elo < UNBOUNDED
    assert (ladder[0].high, ladder[-1].low) == (UNBOUNDED, -UNBOUNDED)
    assert absent == (0, -UNBOUNDED, UNBOUNDED)


def write_results(players):
    """A ring of players who all draw, and two apart, of whom one wins three times on time."""
    games = [f"PB[P{n}]PW[P{(n + 1) % (players - 2)}]RE[0]" for n in range(players - 2)]
    games += ["PB[<b>Ann]PW[Bo]RE[B+T]"] * 3
    Path("g.sgf").write_text("".join(f"(;GM[4]SZ[15]{game})\n" for game in games))


def test_past_128_the_keys_stay_and_the_cross_table_goes(ttt):
    texts, data = {}, {}
    for players in (6, 129):
        write_results(players)
        texts[players] = ttt("rate", "g.sgf").stdout
        data[players] = json.loads(ttt("rate", "g.sgf", "--json").stdout)
    assert "Won-drawn-lost" in texts[6] and "Won-drawn-lost" not in texts[129]
    assert data[6].keys() == data[129].keys()
    assert data[6]["entrants"][0].keys() == data[129]["entrants"][0].keys()
    assert data[129]["counted_games"] == 130 and "2 groups" in texts[129]
    assert texts[129].splitlines()[3].split()[:6] == ["1.", "<b>Ann", "3", "0", "0", "0"]
    assert texts[129].splitlines()[3].endswith(" 2")
    *_, ann, bo = data[129]["entrants"]
    # Three wins and an imagined draw are odds of 7 to 1.
    assert ann["elo"] == -bo["elo"] == pytest.approx(200 * log10(7), abs=0.5)


def test_the_report_of_a_crowd_has_every_rating_and_the_first_games(ttt, monkeypatch):
    monkeypatch.setattr(report, "REPLAYS_OF_A_CROWD", 10)
    write_results(140)
    assert ttt("rate", "g.sgf", "--report", "r.html").returncode == 0
    page = Path("r.html").read_text(encoding="utf-8")
    assert page.count('<script type="application/json">') == 10 and "first 10 games" in page
    assert page.count('<th scope="row">') == 140 and "<b>Ann" not in page
