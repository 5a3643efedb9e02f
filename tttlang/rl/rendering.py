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
_BLOCKED, _OPEN, _BORDERS = (112, 108, 100), (222, 240, 220), (70, 66, 60)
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

    A disc for each stone, with a dot on the last and a hole in one that vanishes next. Shading
    marks the deciding cells, blocked ones and open small boards. Dark lines part layers and
    small boards.
    """
    width, height, markings = game.board.width, game.board.height, game.markings
    # Video encoders want an even number of pixels each way.
    side = max(_SMALLEST_CELL, _SIDE // max(width, height) // 2 * 2)
    colours = [list(bytes.fromhex(colour)) for colour in _SEAT_COLOURS.split()]
    cells = np.empty((height, width, side, side, 3), np.uint8)
    cells[:] = _PAPER
    for first, last, status, seat in markings.regions:
        region = cells[first.y - 1 : last.y, first.x - 1 : last.x]
        if seat is not None:
            region[:] = np.average([_PAPER, colours[seat]], axis=0, weights=[3, 1])
        elif status == "open":
            region[:] = _OPEN
    for x, y in (game.outcome and game.outcome.line) or ():
        cells[y - 1, x - 1] = _WINNING
    cells[:, :, 0] = cells[:, :, :, 0] = cells[-1, :, -1] = cells[:, -1, :, -1] = _LINES

    offsets = np.arange(side) / side - 0.5
    distance = np.hypot(offsets[:, None], offsets)
    for (x, y), player in game.stones().items():
        cells[y - 1, x - 1][distance < 0.38] = colours[game.number_of(player) - 1]
    for (x, y), mark in markings.cells.items():
        if mark == "blocked":
            cells[y - 1, x - 1] = _BLOCKED
        elif mark == "vanishing":
            cells[y - 1, x - 1][distance < 0.26] = _PAPER
    if game.last_choice:
        x, y = game.last_choice.point
        cells[y - 1, x - 1][distance < 0.1] = _PAPER

    geometry = game.rules.geometry
    columns, rows = geometry.small_board or geometry.layer_width, geometry.small_board or height
    cells[:, columns::columns, :, :2] = cells[rows::rows, :, :2] = _BORDERS
    return cells.swapaxes(1, 2).reshape(height * side, width * side, 3)
