from hypothesis import given, settings
from reference import setups

from tttlang.engine.general.negamax import Negamax
from tttlang.engine.general.runs import Runs
from tttlang.engine.running import Scene, cell_of
from tttlang.game.values import Point


@settings(max_examples=200)
@given(setups())
def test_both_of_the_engines_boards_equal_game(setup):
    game, cells = setup
    board, players = game.board, len(game.players)
    windows = Scene.of(game).build(Negamax, 0, 1)
    runs = Runs(board.width, board.height, game.win_length, game.exact, players, 0)
    for point in cells:
        winning = [cell_of(game, free) for free in game.free_points() if game.play(free).winner]
        assert windows.winning_cells(game.move_count % players) == winning
        detour = cell_of(game, game.free_points()[0])
        windows.play(detour)
        windows.take_back(detour)
        cell, game = cell_of(game, Point(*point)), game.play(point)
        assert windows.play(cell) == runs.play(cell) == game.hasAWinner()
        if game.outcome:
            return
