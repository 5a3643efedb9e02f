"""The page's Values and Review."""

from threading import Event
from typing import Any

from tttlang.engine.bots import promising_points
from tttlang.engine.interface import Limit
from tttlang.engine.reviewing import DEFAULT_SECONDS_A_MOVE, review_within
from tttlang.engine.solving import proven_cells
from tttlang.game.cursor import Cursor
from tttlang.game.record import Record
from tttlang.game.words import counted
from tttlang.render.analysis import cell_label, marks_of

_VALUES_SECONDS = 1.5
_REVIEW_SECONDS = 30.0
_RANKED = 9


def values(record: Record, count: int, stop: Event) -> dict[str, Any]:
    """Labels for the free cells after `count` moves."""
    game = Cursor(record).go(count)
    if game.outcome:
        return {"notes": [], "words": ""}
    notes, words = {}, []
    if len(game.players) == 2:
        for point, value in proven_cells(game, Limit(_VALUES_SECONDS, stop=stop)).items():
            text, kind = cell_label(game, value)
            length = f" in {counted(value.plies, 'move')}" if value.winner else ""
            notes[point] = {"text": text, "kind": kind, "words": f"a {kind}{length}"}
    if notes:
        words.append("W wins, D draws, L loses, with the moves to the end.")
    if len(notes) < len(game.free_points()):
        ranked = promising_points(game, Limit(_VALUES_SECONDS / 2, stop=stop))
        for rank, point in enumerate([each for each in ranked if each not in notes][:_RANKED], 1):
            notes[point] = {
                "text": f"~{rank}",
                "kind": "guess",
                "words": f"estimated choice {rank}",
            }
        words.append("~1 is the best estimate among the cells that are not proven.")
    cells = [{"x": x, "y": y, **note} for (x, y), note in notes.items()]
    return {"notes": cells, "words": f"For {game.to_move}: {' '.join(words)}"}


def review(record: Record, stop: Event) -> dict[str, Any]:
    game = record.game
    seconds = min(DEFAULT_SECONDS_A_MOVE, _REVIEW_SECONDS / (game.move_count + 1))
    return marks_of(game, review_within(game, Limit(seconds, stop=stop)))._asdict()
