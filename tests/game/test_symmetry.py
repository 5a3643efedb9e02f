import pytest

from tttlang.game import Board, Point
from tttlang.game.symmetry import permutations, symmetries


def test_the_order_of_a_squares_symmetries_is_fixed():
    board = Board(5, 5)
    images = [symmetry.image(board, Point(1, 2)) for symmetry in symmetries(board)]
    assert images == [(1, 2), (5, 2), (1, 4), (5, 4), (2, 1), (2, 5), (4, 1), (4, 5)]


def test_a_rectangle_is_only_mirrored():
    assert permutations(Board(3, 2)) == (
        (0, 1, 2, 3, 4, 5),
        (2, 1, 0, 5, 4, 3),
        (3, 4, 5, 0, 1, 2),
        (5, 4, 3, 2, 1, 0),
    )


@pytest.mark.parametrize("board", [Board(1, 1), Board(4, 4), Board(2, 5)])
def test_two_symmetries_in_a_row_are_a_third(board):
    table = permutations(board)
    assert {tuple(second[cell] for cell in first) for first in table for second in table} == {
        *table
    }
