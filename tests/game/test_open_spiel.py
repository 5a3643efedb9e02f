"""Random games agree with OpenSpiel's in their legal moves, their mover and their result."""

import os
import random

import pytest

from tttlang import Game

if os.environ.get("CI"):
    import pyspiel
else:
    pyspiel = pytest.importorskip("pyspiel")


def play_alike(game, state, actions_of, rng):
    """Play one random game in both. `actions_of` gives the actions that make up a choice."""
    while not game.outcome:
        assert state.current_player() == game.number_of(game.to_move) - 1
        by_actions = {actions_of(state, x - 1, y - 1): (x, y) for x, y in game.legal_points()}
        assert sorted(by_actions) == sorted(turns(state))
        actions = rng.choice(sorted(by_actions))
        game = game.play(by_actions[actions])
        for action in actions:
            state.apply_action(action)
    assert state.is_terminal()
    returns = {None: [0, 0], game.players[0]: [1, -1], game.players[1]: [-1, 1]}
    assert state.returns() == returns[game.winner]


def turns(state):
    """Each sequence of actions after which the other player moves, or the game is over."""
    for action in state.legal_actions():
        after = state.child(action)
        if after.current_player() == state.current_player():
            yield from ((action, *rest) for rest in turns(after))
        else:
            yield (action,)


def test_connect_four():
    theirs, rng = pyspiel.load_game("connect_four"), random.Random(1)
    for _ in range(50):
        state = theirs.new_initial_state()
        play_alike(Game(variant="connect-four"), state, lambda _, x, y: (x,), rng)


def test_ultimate():
    def actions_of(state, x, y):
        # Where any small board will do, OpenSpiel has the player choose it as an action of its own.
        board, cell = 3 * (y // 3) + x // 3, 3 * (y % 3) + x % 3
        chooses_board = state.action_to_string(state.legal_actions()[0]).startswith("Choose")
        return (board, cell) if chooses_board else (cell,)

    theirs, rng = pyspiel.load_game("ultimate_tic_tac_toe"), random.Random(1)
    for _ in range(10):
        play_alike(Game(variant="ultimate"), theirs.new_initial_state(), actions_of, rng)


@pytest.mark.parametrize("anti", [False, True])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("size", "dims", "connect"), [(5, 2, 4), (4, 3, 4), (4, 3, 3)])
def test_gomoku_with_layers_wrapping_and_misere(size, dims, connect, wrap, anti):
    settings = {"size": size, "dims": dims, "connect": connect, "wrap": wrap, "anti": anti}
    theirs, rng = pyspiel.load_game("gomoku", settings), random.Random(1)
    statements = [f"GAME {'x'.join([str(size)] * dims)}", f"WIN_LENGTH {connect}"]
    game = Game(variant=statements + ["RULE WRAP"] * wrap + ["RULE MISERE"] * anti)

    def actions_of(_, x, y):
        return ((x // size * size + y) * size + x % size,)

    for _ in range(3):
        play_alike(game, theirs.new_initial_state(), actions_of, rng)
