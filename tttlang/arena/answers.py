"""Turns what a Python bot returns into a move and a note, wherever the bot runs."""

from __future__ import annotations

import atexit
import os
from collections.abc import Awaitable
from functools import cache
from operator import index
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from tttlang.arena.errors import Forfeit
from tttlang.game import Game, Point
from tttlang.game.errors import IllegalChoice
from tttlang.game.result_tags import ForfeitKind
from tttlang.textio.display import printable

if TYPE_CHECKING:
    from asyncio import Runner

MAX_NOTE_CHARACTERS = 2000
"""Even at four bytes each, these fit a line of a script, and a line of a bot's output."""
_LARGEST_COORDINATE = 10**9 - 1

_loop_lock = RLock()


class Answer(NamedTuple):
    """The cell that a bot named, which may be illegal, and its note, which may be empty."""

    point: Point
    note: str


def read_answer(game: Game, returned: Any) -> Answer:
    """Read a cell, or a tuple of a cell and a note. Raises Forfeit if it is neither."""
    cell, note = returned, None
    if isinstance(returned, tuple) and len(returned) == 2 and isinstance(returned[1], str | None):
        cell, note = returned
    try:
        x, y = game.locate(cell.strip()) if isinstance(cell, str) else map(index, cell)
        if max(abs(x), abs(y)) <= _LARGEST_COORDINATE:
            return Answer(Point(x, y), _as_note(note or ""))
    except (TypeError, ValueError) as error:
        if game.variant and isinstance(error, IllegalChoice):  # Such as a column that is full.
            raise Forfeit(f"made an illegal move: {error}", ForfeitKind.ILLEGAL_MOVE) from None
    raise Forfeit(f"answered {returned!a:.60}, which is no move", ForfeitKind.NO_MOVE)


def _as_note(text: str) -> str:
    """The text as any script can hold it: in printable lines, and cut if it is too long."""
    lines = text.strip().expandtabs(4).splitlines()[:MAX_NOTE_CHARACTERS]
    note = "\n".join(printable(line.rstrip()) for line in lines)
    return note if len(note) <= MAX_NOTE_CHARACTERS else f"{note[: MAX_NOTE_CHARACTERS - 1]}…"


def awaited(returned: Any) -> Any:
    """What a bot returned, or what came of that if the bot is `async`.

    A process has one event loop for this, because a client or a lock that a bot keeps between its
    moves works only in the loop that first used it.
    """
    if not isinstance(returned, Awaitable):
        return returned
    # Imported here, so that other bots start sooner.
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    async def outcome() -> Any:
        return await returned

    with _loop_lock:
        runner = _runner(os.getpid())
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            # As in a notebook. One thread cannot run two loops.
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(runner.run, outcome()).result()
        return runner.run(outcome())


@cache
def _runner(process_id: int) -> Runner:
    """The runner of a process's event loop. A forked child cannot use its parent's."""
    import asyncio

    # Given a factory, it leaves alone the loop that is set for the caller's thread.
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    atexit.register(runner.get_loop().close)
    return runner
