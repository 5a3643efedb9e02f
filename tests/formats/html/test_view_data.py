import json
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


@pytest.mark.parametrize(
    "variant",
    [
        ["GAME 40x40", "WIN_LENGTH 20", "RULE GRAVITY"],
        ["GAME 40x40", "WIN_LENGTH 20", "MAX_STONES 30", "BLOCKED a1 b7 z9", "TURN_LENGTH 2"],
        ["GAME 25x25", "WIN_LENGTH 5", "RULE ULTIMATE"],
    ],
)
def test_a_move_of_a_variant_adds_little_however_large_the_board(variant):
    rng, game = random.Random(1), Game(variant=variant)
    empty = len(json.dumps(view_data(Record(game))))
    for _ in range(80):
        game = game.play(rng.choice(game.legal_points()))
    assert len(json.dumps(view_data(Record(game)))) - empty < 80 * 400


def test_a_plain_game_is_given_as_no_more_than_its_moves():
    view = view_data(Record(Game().play("b2").play("a1").play("c3")))
    assert view["movers"] == {3: 2} and not {"changes", "variant", "layers"} & view.keys()
