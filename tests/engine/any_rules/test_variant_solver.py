"""The solver and the claims under any rules, against the naive reference."""

from hypothesis import given, settings
from variant_reference import best_value, perfect_play, variant_endgames

from tttlang.engine import solve


def seat(game, player):
    return player and game.number_of(player) - 1


@settings(max_examples=60)
@given(variant_endgames(most_free=6))
def test_every_cell_has_the_value_of_perfect_play(pair):
    game, naive = pair
    values = perfect_play(naive)
    cells = solve(game, all_cells=True).cells
    assert [cell.point for cell in cells] == list(values)
    for point, winner, plies in cells:
        assert seat(game, winner) == values[point][0]
        assert plies == values[point][1] if winner else plies > 0
    winner, best, *_ = solve(game)
    assert seat(game, winner) == values[best][0] == best_value(naive.mover, values.values())[0]
