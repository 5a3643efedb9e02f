import csv
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import (
    all_cells,
    crowded,
    naive_foul,
    naive_winner,
    new_game,
    setups,
    stones_of,
    winning_runs,
)

from tttlang import Board, Choice, Game, Point


@cache
def walk_of_3x3():
    results, ends = Counter(), {}
    cells = [Point(x, y) for y in (1, 2, 3) for x in (1, 2, 3)]

    def walk(game, marks):
        if game.outcome:
            ends[marks] = game.winner and game.winner.sign
            results[ends[marks]] += 1
            return
        for at, point in enumerate(cells):
            if marks[at] == "b":
                after = marks[:at] + game.to_move.sign.lower() + marks[at + 1 :]
                walk(game.addChoice(Choice(game.to_move, point)), after)

    walk(new_game(), "b" * 9)
    return results, ends


@pytest.mark.slow
def test_a_walk_finds_the_published_number_of_games():
    results, ends = walk_of_3x3()
    assert results == {"X": 131_184, "O": 77_904, None: 46_080}
    assert Counter(ends.values()) == {"X": 626, "O": 316, None: 16}


def test_end_positions_are_those_of_the_uci_data_set(corpus):
    with open(corpus / "data/endgames.csv") as stream:
        published = {"".join(row[:9]): row[9] for row in list(csv.reader(stream))[1:]}
    _, ends = walk_of_3x3()
    assert len(published) == 958
    assert {
        end: "positive" if sign == "X" else "negative" for end, sign in ends.items()
    } == published


def agrees_with_a_whole_board_scan(game, cells):
    stones = {}
    first = game.players.index(game.first_player)
    for turn, cell in enumerate(cells, first):
        player = game.players[turn % len(game.players)]
        assert game.to_move == player
        before, game = game, game.addChoice(Choice(player, Point(*cell)))
        stones[cell] = player
        runs = winning_runs(stones, game.win_length, game.exact)
        assert game.hasAWinner() == bool(runs)
        assert before.player_at(cell) is None and game.player_at(cell) == player
        if runs:
            assert (game.winner, list(game.outcome.line)) == runs[0]
            assert game.undo() == before
            return
    assert game.status == "draw" and game.to_move is None


@settings(max_examples=500)
@given(setups())
def test_game_equals_a_whole_board_scan(setup):
    agrees_with_a_whole_board_scan(*setup)


@settings(max_examples=25)
@given(setups(max_side=100, max_players=3, max_length=3))
def test_game_equals_a_whole_board_scan_on_large_boards(setup):
    agrees_with_a_whole_board_scan(*setup)


@settings(max_examples=150)
@given(
    st.sampled_from(["renju", "caro"]),
    st.booleans(),
    st.integers(0, 1),
    st.randoms(use_true_random=True),
)
def test_renju_and_caro_equal_their_definitions(rule, exact, first, rng):
    game = new_game(9, 8, 5, exact and rule == "caro", first=first, rule=rule)
    for cell in rng.sample(all_cells(game), 72):
        seat = naive_winner(game, stones_of(game), cell, game.players.index(game.to_move))
        before, game = game, game.play(cell)
        assert game.winner == (None if seat is None else game.players[seat])
        if game.outcome:
            assert game.foul == before.forbidden_points().get(cell)
            assert (game.foul is not None) == (game.winner not in (None, before.to_move))
            break


@settings(max_examples=150)
@given(crowded(["renju"], most_free=45, sides=(8, 10)))
def test_forbidden_cells_equal_the_definition(game):
    game = game.restart(first_player=game.black)
    black = {at for at, seat in stones_of(game).items() if seat == 0}
    free = set(map(tuple, game.free_points()))
    verdicts = {cell: naive_foul(black, free, cell) for cell in free}
    assert game.forbidden_points() == {c: v for c, v in verdicts.items() if v not in (None, "five")}


def test_forbidden_cells_are_those_that_three_judges_agree_on(corpus):
    with open(corpus / "data/renju-fouls.tsv") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    black, white = Game().players
    for row in rows:
        stones = [
            Choice(player, Point.parse(name))
            for player, key in ((black, "black"), (white, "white"))
            for name in row[key].split()
        ]
        game = Game(Board(15, 15), rule="renju", position=stones, first_player=black)
        found = {f"{point.name}:{foul}" for point, foul in game.forbidden_points().items()}
        assert found == set(row["fouls"].split()), row
    assert len(rows) > 100
