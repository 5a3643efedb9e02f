"""The core's own board, held to the project's Rules."""

import csv
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tttlang import Board, Choice, Game, Point
from tttlang.engine.gomoku import native
from tttlang.engine.gomoku.native_bridge import new_searcher, rule_number, set_position, weights
from tttlang.game import Rules

KINDS = [(False, None), (True, None), (False, "renju"), (False, "caro"), (True, "caro")]
every_rule = pytest.mark.parametrize(("exact", "rule"), KINDS)
sides = st.sampled_from([(5, 5), (7, 6), (9, 9), (1, 12), (26, 3), (4, 26)])
seeds = st.integers(0, 2**32)


def crowded_games(rules, seed):
    """Each position of a game in which both sides put off the end, so that shapes pile up."""
    rng, game = random.Random(seed), Game.under(rules)
    while not game.outcome:
        yield game
        free = game.free_points()
        rng.shuffle(free)
        # Stones that go beside their own kind make long runs.
        beside = [
            (x + dx, y + dy)
            for who, (x, y) in game.choices[-6:]
            if who == game.to_move
            for dx, dy in [(rng.randint(-1, 1), rng.randint(-1, 1))]
        ]
        later = (game.play(point) for point in [*(p for p in beside if p in free), *free])
        game = next((each for each in later if not each.outcome), game.play(free[0]))


def fives(game):
    return [p for p in game.free_points() if game.play(p).winner == game.to_move]


@pytest.mark.slow
@every_rule
@settings(max_examples=25)
@given(sides, seeds)
def test_wins_and_fouls_are_those_of_the_rules(exact, rule, size, seed):
    rules = Rules(Board(*size), 5, exact, rule)
    searcher = new_searcher(rules)
    for game in crowded_games(rules, seed):
        if game.last_choice:
            searcher.play(game.last_choice.point)
        fouls = game.forbidden_points()
        assert searcher.legal_moves() == [p for p in game.free_points() if p not in fouls]
        assert searcher.fives() == fives(game)


@pytest.mark.slow
@every_rule
def test_the_blocks_of_a_four_are_all_the_moves_that_stop_it(exact, rule):
    rules = Rules(Board(7, 7), 5, exact, rule)
    searcher, fours = new_searcher(rules), 0
    for game in (game for seed in range(12) for game in crowded_games(rules, seed)):
        if set_position(searcher, game).fives(of_rival=True) and not searcher.fives():
            after = {point: game.play(point) for point in searcher.legal_moves()}
            stops = {point for point, later in after.items() if later.outcome or not fives(later)}
            assert set(searcher.sensible_moves()) == stops
            fours += 1
    assert fours


@pytest.mark.slow
@every_rule
def test_a_win_by_fours_wins_against_any_defence(exact, rule):
    rules = Rules(Board(9, 9), 5, exact, rule)
    searcher, rng, longest = new_searcher(rules), random.Random(1), 0
    for game in (game for seed in range(20) for game in crowded_games(rules, seed)):
        win = set_position(searcher, game).win_by_fours(10_000)
        attacker, plies = game.to_move, win[1] if win else 0
        while win and not (game := game.play(win[0])).outcome:
            defences = set_position(searcher, game).sensible_moves() or game.free_points()
            assert not searcher.fives()
            if (game := game.play(rng.choice(defences))).outcome:
                break
            win = set_position(searcher, game).win_by_fours(10_000)
            assert win
        assert not plies or game.winner == attacker
        longest = max(longest, plies)
    assert longest >= 5


def test_fouls_are_those_of_the_corpus(corpus):
    empty = Game(rule="renju")
    searcher = new_searcher(empty.rules)
    with (corpus / "data/renju-fouls.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
        assert len(rows) == 200
        for row in rows:
            stones = [
                Choice(player, Point.parse(name))
                for player, colour in zip(empty.players, ("black", "white"), strict=True)
                for name in row[colour].split()
            ]
            game = Game(rule="renju", position=stones, first_player=empty.players[0])
            fouls = set(game.free_points()) - set(set_position(searcher, game).legal_moves())
            assert fouls == {Point.parse(foul.split(":")[0]) for foul in row["fouls"].split()}


@settings(max_examples=10)
@given(sides, seeds)
def test_the_evaluation_does_not_depend_on_how_a_position_was_reached(size, seed):
    rules = Rules(Board(*size), 5, rule="renju")
    walked = new_searcher(rules)
    for game in crowded_games(rules, seed):
        if game.last_choice:
            walked.play(game.last_choice.point)
        free = game.free_points()
        walked.play(free[0])
        walked.score()
        walked.undo()
        stones = [(point, who != game.black) for who, point in reversed(game.choices)]
        fresh = new_searcher(rules)
        fresh.set_up(stones, game.to_move != game.black)
        assert (walked.score(), walked.logits(free)) == (fresh.score(), fresh.logits(free))


def test_a_mirrored_position_has_the_same_score(gomoku):
    game = gomoku("c4d5e5b3f7")
    searcher = new_searcher(game.rules)
    scores = set()
    for turn in (lambda x, y: (x, y), lambda x, y: (y, x), lambda x, y: (16 - x, y)):
        searcher.set_up([(Point(*turn(*at)), who != game.black) for who, at in game.choices], True)
        scores.add(searcher.score())
    assert len(scores) == 1


def test_a_processor_without_avx2_searches_the_very_same_tree(gomoku):
    game, results = gomoku("h8i9j7g9"), []
    for portable in (False, True):
        knowledge = native.Knowledge(rule_number(game.rules), weights(), portable)
        searcher = set_position(native.Searcher(knowledge, 15, 15), game)
        searcher.begin(native.Table(1 << 20), 0)
        moves, window = searcher.sensible_moves(), (-native.WON, native.WON)
        found = [searcher.search(moves, depth, *window, 10**5, bool) for depth in range(1, 11)]
        results.append((found, searcher.nodes))
    assert results[0] == results[1]
    assert results[0][1] > 1000


def test_the_binding_refuses_what_would_break_the_board(gomoku):
    searcher = new_searcher(gomoku().rules)
    with pytest.raises(ValueError, match="nothing to undo"):
        searcher.undo()
    searcher.play(Point(1, 1))
    for point in (Point(1, 1), Point(0, 1), Point(16, 1), Point(1, 16)):
        with pytest.raises(ValueError, match=r"taken|off the board"):
            searcher.play(point)
    with pytest.raises(ValueError, match="not for this network"):
        native.Knowledge(0, weights()[:-4])
