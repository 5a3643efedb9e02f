"""The options that describe a position of a variant."""

import pytest
import typer

from tttlang import Board, Game, Record
from tttlang.cli.inputs import GameInput
from tttlang.cli.reporter import Reporter
from tttlang.formats.options import ReadOptions

FOUR = Game(variant="connect-four")


@pytest.mark.parametrize("moves", ["d d e", "4 4 5", "445", "d6 D (5,6,1)"])
def test_moves_may_be_columns_under_gravity(moves):
    game = GameInput(moves=moves).after_moves(Reporter(), Record(FOUR)).game
    assert game == FOUR.play_all([(4, 6), (4, 5), (5, 6)])


@pytest.mark.parametrize(("game", "moves"), [(Game(), "b"), (Game(), "5"), (FOUR, "40")])
def test_other_words_are_no_moves(game, moves):
    with pytest.raises(typer.BadParameter):
        GameInput(moves=moves).after_moves(Reporter(), Record(game))


def test_a_position_gives_a_variant_its_size(ttt_in_process):
    rows = "..../..../..../.XO."
    game = GameInput(read_options=ReadOptions().under(FOUR.rules), rows=rows).position(Reporter())
    assert game.board == Board(4, 4) and game.locate("b") == (2, 3)
    for options, words in [
        (["connect-four", "--size", "7x6"], "--position is 4x4, but --size is 7x6"),
        (["ultimate"], "see --variant and --position"),
    ]:
        done = ttt_in_process("solve", "--position", rows, "--variant", *options)
        assert done.returncode == 2 and words in done.stderr and done.stderr.count("\n") == 1
