"""Draws a game in each of Gymnasium's render modes."""

from typing import Literal, TypeAlias, get_args

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from tttlang.game import Game

RenderMode: TypeAlias = Literal["human", "ansi", "rgb_array"]
Frame: TypeAlias = str | NDArray[np.uint8] | None

METADATA = {"render_modes": list(get_args(RenderMode)), "render_fps": 2}

_PAPER, _LINES, _WINNING = (250, 248, 243), (201, 194, 178), (255, 224, 138)
_SEAT_COLOURS = (
    "c2362b 1f62c4 1d7a43 9035b5 9a6200 0b7a85 1c1c1e e8710a "
    "e57fb0 6fb7f0 8fbf26 808080 5c2e0e 0a1f66 c9b400 35d0b0"
)
_SIDE, _SMALLEST_CELL = 384, 8


def checked_mode(mode: RenderMode | None) -> str | None:
    """The render mode as given, or a ValueError if there is no such mode."""
    if mode not in (None, *get_args(RenderMode)):
        raise ValueError(f"render_mode is 'human', 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> Frame:
    """The game as an array of pixels or as text. In the mode "human" it is printed instead."""
    if mode == "rgb_array":
        return picture(game)
    if mode == "ansi":
        return str(game)
    if mode == "human":
        print(game, end="\n\n")
    else:
        logger.warn("render() draws nothing, because the environment has no render_mode")
    return None


def picture(game: Game) -> NDArray[np.uint8]:
    """The board as an array of RGB pixels.

    A disc for each stone, with a dot on the last, and the winning line's cells shaded.
    """
    width, height = game.board.width, game.board.height
    # Video encoders want an even number of pixels each way.
    side = max(_SMALLEST_CELL, _SIDE // max(width, height) // 2 * 2)
    cells = np.empty((height, width, side, side, 3), np.uint8)
    cells[:] = _PAPER
    for x, y in (game.outcome and game.outcome.line) or ():
        cells[y - 1, x - 1] = _WINNING
    cells[:, :, 0] = cells[:, :, :, 0] = cells[-1, :, -1] = cells[:, -1, :, -1] = _LINES

    offsets = np.arange(side) / side - 0.5
    distance = np.hypot(offsets[:, None], offsets)
    colours = dict(zip(game.players, _SEAT_COLOURS.split(), strict=False))
    for player, (x, y) in game.choices:
        cells[y - 1, x - 1][distance < 0.38] = list(bytes.fromhex(colours[player]))
    if game.last_choice:
        x, y = game.last_choice.point
        cells[y - 1, x - 1][distance < 0.1] = _PAPER
    return cells.swapaxes(1, 2).reshape(height * side, width * side, 3)
