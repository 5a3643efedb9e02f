import os
import re

import pytest

from tttlang import Board, Game
from tttlang.engine.gomoku.native_bridge import IS_BUILT

assert IS_BUILT or not os.environ.get("CI"), "CI must compile the five-in-a-row core"
collect_ignore_glob = [] if IS_BUILT else ["test_*.py"]


@pytest.fixture
def gomoku():
    """Makes a game of five in a row from moves such as "h8i9"."""

    def make(moves="", size=15, **rules):
        game = Game(Board(size, size), win_length=5, **rules)
        for name in re.findall(r"[a-z][0-9]+", moves):
            game = game.play(name)
        return game

    return make
