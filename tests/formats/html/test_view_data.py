import random

import pytest

from tttlang import Board, Game, Record
from tttlang.formats.html.view_data import view_data


@pytest.mark.parametrize("seed", range(12))
def test_the_page_is_given_every_forbidden_cell_and_no_other(seed):
    rng = random.Random(seed)
    game = Game.from_position("X.X........./" * 2 + "............/" * 10, rule="renju")
    game = game if seed % 2 else Game(Board(12, 12), rule="renju")
    expected = {}
    while True:
        if fouls := game.forbidden_points():
            expected[game.move_count] = sorted((*cell, kind) for cell, kind in fouls.items())
        quiet = [cell for cell in game.free_points() if not game.play(cell).outcome]
        if not quiet:
            break
        game = game.play(rng.choice(quiet))
    assert expected and view_data(Record(game))["forbidden"] == expected
