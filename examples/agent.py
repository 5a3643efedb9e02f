"""An agent for `ttt match py:examples/agent.py:choose:care=0.9 random --retries 3`.

It has the shape of one that asks a language model: it is async, it explains each move, and now and
then it names a cell that is taken.
"""

import asyncio
import random

from tttlang import Game


async def choose(game: Game, care: float = 0.7, error: str | None = None) -> tuple[str, str]:
    """Give a cell and a note. `error` says what was wrong, if this move was asked for before."""
    await asyncio.sleep(0)  # Here it would wait for the model.
    if error is None and game.last_choice and random.random() > care:
        return game.last_choice.point.name, "That one looks good."
    cell = random.choice(game.legal_points()).name
    return cell, f"{error}. So {cell}." if error else f"{cell} is free."
