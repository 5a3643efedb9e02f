import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import crowded, new_game, setups

from tttlang import Choice, Game, Point
from tttlang.engine.general.boards.from_game import (
    cell_of,
    point_of,
    position_of,
    scored_position_of,
    seat_of,
)


def check_boards(game, points):
    position = scored_position_of(game)
    for point in points:
        free = game.free_points()
        winning = [at for at in free if game.play(at).winner == game.to_move]
        legal = [at for at in free if at not in game.forbidden_points()]
        assert position.mover == seat_of(game, game.to_move)
        assert position.winning_cells(position.mover) == [cell_of(game, at) for at in winning]
        assert position.choices() == [cell_of(game, at) for at in legal or free]
        position.play(detour := cell_of(game, free[0]))
        position.take_back(detour)
        cell, game = cell_of(game, Point(*point)), game.play(point)
        winner = seat_of(game, game.winner) if game.winner else -1
        assert position.play(cell) == winner
        if game.outcome:
            return


@settings(max_examples=200)
@given(setups())
def test_the_board_of_windows_equals_game(setup):
    check_boards(*setup)


@pytest.mark.slow
@settings(max_examples=150)
@given(crowded(most_free=30, sides=(7, 9)), st.randoms(use_true_random=True))
def test_it_does_under_every_rule_and_from_any_position(game, rng):
    check_boards(game, rng.sample(game.free_points(), len(game.free_points())))


def test_every_foul_of_the_corpus_and_no_other(corpus):
    empty = new_game(15, 15, 5, rule="renju")
    with open(corpus / "data/renju-fouls.tsv") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
        assert len(rows) == 200
        for row in rows:
            sides = zip(empty.players, (row["black"], row["white"]), strict=True)
            stones = [Choice(who, Point.parse(at)) for who, cells in sides for at in cells.split()]
            game = Game.under(empty.rules, empty.players, empty.players[0], stones)
            legal = {point_of(game, cell) for cell in position_of(game).choices()}
            fouls = {Point.parse(foul.split(":")[0]) for foul in row["fouls"].split()}
            assert set(game.free_points()) - legal == fouls, row
