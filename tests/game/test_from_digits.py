"""Finding a game that reaches a given board."""

from itertools import product

import pytest
from hypothesis import given
from reference import games, new_game

from tttlang import Board
from tttlang.engine import game_from_state


def state_of(game):
    cells = product(range(1, game.board.height + 1), range(1, game.board.width + 1))
    owners = (game.player_at((x, y)) for y, x in cells)
    first, players = game.players.index(game.first_player), len(game.players)
    return "".join(str(2 + (game.players.index(p) - first) % players if p else 1) for p in owners)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "length", "exact"), [(3, 3, 3, False), (4, 2, 2, True), (8, 1, 2, True)]
)
def test_a_state_is_accepted_exactly_if_play_reaches_it(width, height, length, exact):
    reached, pending = set(), [new_game(width, height, length, exact)]
    while pending:
        if (state := state_of(game := pending.pop())) not in reached:
            reached.add(state)
            pending += [] if game.outcome else map(game.play, game.free_points())
    accepted = set()
    for digits in map("".join, product("123", repeat=width * height)):
        try:
            found = game_from_state(digits, Board(width, height), win_length=length, exact=exact)
        except ValueError:
            continue
        assert state_of(found) == digits
        accepted.add(digits)
    assert accepted == reached


@given(games(max_players=8))
def test_any_played_board_is_reachable(game):
    rules = {"win_length": game.win_length, "exact": game.exact, "players": len(game.players)}
    found = game_from_state(state_of(game), game.board, **rules)
    assert (state_of(found), found.status) == (state_of(game), game.status)
