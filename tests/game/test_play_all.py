from functools import reduce

from hypothesis import given, settings
from hypothesis import strategies as st
from reference import setups

from tttlang import Game, IllegalChoice


@settings(max_examples=300)
@given(setups(), st.integers(0, 49), st.lists(st.tuples(st.integers(-1, 8), st.integers(-1, 8))))
def test_playing_many_moves_at_once_is_playing_each(setup, count, strays):
    game, cells = setup
    points = cells[: count // 2] + strays[:1] + cells[count // 2 : count]

    def result(play):
        try:
            played = play()
        except IllegalChoice as error:
            return type(error), str(error)
        return played, played.outcome, played.key

    assert result(lambda: game.play_all(points)) == result(lambda: reduce(Game.play, points, game))
