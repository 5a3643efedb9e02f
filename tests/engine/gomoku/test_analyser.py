"""The search: what it finds, and how it keeps to its budgets."""

import csv
import random
from itertools import islice
from threading import Event

import pytest

from tttlang import Board, Game, GameOver, Point
from tttlang.engine.analysis import analyse
from tttlang.engine.clock import Clock
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.openings import LEVEL, level_openings
from tttlang.engine.gomoku.results import Analysis, Candidate
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.interface import Cancelled, GameClock
from tttlang.game import Rules

LEVEL_GAME = "h8i9j7g9"
KINDS = [{}, {"exact": True}, {"rule": "renju"}, {"rule": "caro"}, {"rule": "caro", "exact": True}]


def played_out(game, line):
    for point in line:
        game = game.play(point)
    return game


def test_the_best_moves_are_distinct_sorted_and_have_legal_lines(gomoku):
    game, depths = gomoku(LEVEL_GAME), []
    found = analyse(game, 5, nodes=30_000, on_update=lambda so_far: depths.append(so_far.depth))
    scores = [each.score for each in found.candidates]
    assert len({each.point for each in found.candidates}) == 5
    assert scores == sorted(scores, reverse=True)
    assert depths == list(range(1, found.depth + 1))
    assert 30_000 <= found.nodes < 31_000
    for each in found.candidates:
        assert each.line[0] == each.point
        assert not played_out(game, each.line).outcome
        assert (each.chance > 0.5) == (each.score > 0)


def test_a_count_of_nodes_repeats_itself_whatever_the_threads(gomoku):
    first, second = (analyse(gomoku(LEVEL_GAME), nodes=20_000, threads=n) for n in (1, 4))
    assert (first.candidates, first.nodes) == (second.candidates, second.nodes)


def test_the_table_is_kept_until_it_is_forgotten(gomoku):
    game = gomoku(LEVEL_GAME)
    analyser = Analyser(game.rules)
    cold, warm = (analyser.analyse(game, Clock(), depth=6).nodes for _ in range(2))
    analyser.forget()
    assert warm < cold == analyser.analyse(game, Clock(), depth=6).nodes


def test_threads_search_together_and_end_together(gomoku):
    game = gomoku(LEVEL_GAME)
    found = analyse(
        game, 1, seconds=600, nodes=10**30, threads=3, on_update=lambda so_far: so_far.depth == 7
    )
    assert found.depth == 7


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_can_be_cancelled_and_the_analyser_used_again(gomoku, threads):
    game, stop = gomoku(LEVEL_GAME), Event()
    analyser = Analyser(game.rules)
    with pytest.raises(Cancelled):
        analyser.analyse(game, Clock(600, stop), threads=threads, on_update=lambda _: stop.set())
    assert analyser.analyse(game, Clock(), depth=2).depth == 2


def test_with_no_time_at_all_it_still_blocks(gomoku):
    game = gomoku("h8g8i8a1j8a3k8")
    assert Analyser(game.rules).analyse(game, Clock(0)).candidates[0].point.name == "l8"


def test_given_moves_are_scored_even_if_they_win_or_foul(gomoku):
    game = gomoku("h8a1i8a3j9a5j10a7", rule="renju")
    among = [Point.parse("j8"), Point.parse("g8")]
    found = Analyser(game.rules).analyse(game, Clock(), 2, nodes=2000, among=among)
    assert (found.candidates[1].point.name, found.candidates[1].plies) == ("j8", -1)
    best = analyse(gomoku("h8a1i8a3j8a5k8a7"), nodes=100).candidates
    assert {(each.point.name, each.plies) for each in best} == {("g8", 1), ("l8", 1)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("size", [(5, 5), (26, 26), (1, 9), (12, 8)], ids=str)
def test_whole_games_are_legal_and_an_announced_win_comes(kind, size):
    game, rng = Game(Board(*size), win_length=5, **kind), random.Random(1)
    analyser, announced = Analyser(game.rules), None
    while not game.outcome:
        best = analyser.analyse(game, Clock(), nodes=1500).candidates[0]
        if best.plies and best.plies > 0:
            announced = announced or game.to_move
            played_out(game, best.line)
        is_careless = game.move_count in (3, 5) and not best.plies
        game = game.play(rng.choice(game.free_points()) if is_careless else best.point)
    assert announced == game.winner and (game.winner or size != (26, 26))


@pytest.mark.slow
def test_it_finds_the_forced_wins_of_the_corpus(corpus, gomoku):
    kinds = {"freestyle": {}, "exact": {"exact": True}, "renju": {"rule": "renju"}}
    with (corpus / "data/forced-wins.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[::5]
    games = [gomoku(row["moves"], **kinds[row["rule"]]) for row in rows]
    assert sum(analyse(game, 1, nodes=100_000).candidates[0].chance == 1 for game in games) >= 17


def test_what_cannot_be_analysed_is_refused_with_the_reason(gomoku):
    with pytest.raises(ValueError, match="more than 0"):
        analyse(gomoku(), nodes=0)
    with pytest.raises(GameOver):
        analyse(gomoku("h8a1i8a3j8a5k8a7l8"))


def test_a_move_in_doubt_gets_more_of_the_clock():
    def stops_at(points):
        timing = TimeManager(GameClock(16.0))
        for depth, point in enumerate(points, 1):
            best = Candidate(Point(point, 1), 0, 0.5, (), None)
            if timing.is_enough(Analysis((best,), depth, 0, depth / 10)):
                return depth

    assert stops_at([1] * 40) < stops_at([1, 2] * 20)
    assert TimeManager(GameClock(0.1, 5.0)).most < 0.1


@pytest.mark.parametrize("rule", [None, "renju"])
def test_openings_are_level_distinct_and_repeatable(rule):
    rules = Rules(Board(11, 11), 5, rule=rule)
    book, again = (list(islice(level_openings(rules, range(3, 6), 2000, 7), 6)) for _ in range(2))
    assert book == again
    assert len({game.symmetric_key for game in book}) == 6
    for game in book:
        assert 3 <= game.move_count <= 5
        assert abs(analyse(game, 1, nodes=2000).candidates[0].score) <= LEVEL
