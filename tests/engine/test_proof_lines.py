"""The lines that show how a proven win is won."""

import pytest
from reference import new_game

from tttlang.engine import COMPILED
from tttlang.engine.interface import Limit
from tttlang.engine.proof_lines import MAIN_BRANCHES, explain

compiled_only = pytest.mark.skipif(not COMPILED, reason="takes minutes uncompiled")


def ends_of(line):
    yield line[-1].game
    for move in line:
        for variation in move.variations:
            yield from ends_of(variation)


@pytest.mark.parametrize(
    "game",
    [
        new_game(moves="b2 b1"),
        new_game(4, 3, moves="b2"),
        pytest.param(new_game(7, 7, 4), marks=compiled_only),
        pytest.param(new_game(15, 15, 5, moves="h8 a1 i8 a15 j9 o1 j10 o15"), marks=compiled_only),
    ],
)
def test_every_branch_of_a_proof_ends_in_the_win(game):
    solution, line = explain(game, Limit(100), MAIN_BRANCHES)
    ends = list(ends_of(line))
    assert len(ends) > 1 or game.board.width == 3
    assert {end.winner for end in ends} == {solution.winner} == {game.players[0]}
    assert line[0].choice.point == solution.best


@pytest.mark.parametrize("moves", ["", "a1", "b2", "a2 d3", "a1 d3 b2"])
def test_the_fastest_line_is_as_long_as_perfect_play(moves):
    game = new_game(4, 3, moves=moves)
    solution, line = explain(game, Limit(), MAIN_BRANCHES, fastest=True)
    lengths = [end.move_count - game.move_count for end in ends_of(line)]
    assert len(line) == max(lengths) == solution.plies and line[0].choice.point == solution.best
