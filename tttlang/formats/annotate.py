"""Writes what the engine found into a record, as notes and variations.

The notes count rows from the top, so that a file is the same whoever saved it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tttlang.game import Move, Record
from tttlang.game.describe import describe_solution
from tttlang.game.row_numbers import counting_rows
from tttlang.render.review import (
    MARK_SYMBOLS,
    describe_losing_move,
    describe_verdict,
)
from tttlang.render.solution import _with_line

if TYPE_CHECKING:
    from tttlang.engine.interface import Solution
    from tttlang.engine.reviewer.verdicts import Review
_NOTE_PREFIX = "Review: "
_BETTER_NOTE = _NOTE_PREFIX + "the better move."
_CELL = "[a-z]+[0-9]+"
_MARK = "|".join(mark for mark in MARK_SYMBOLS if mark != "best")
_HOW_LOST = "((probably )?lost the game|was the turning point of a game that slipped away)"
# Every line that a review writes into a note. Saved files hold these, so none may be taken out.
_WRITTEN_BY_A_REVIEW = re.compile(
    rf"{_NOTE_PREFIX}(the better move\."
    rf"|({_MARK}) \((proven|estimate)\)(; better: {_CELL})?(; chance of winning [0-9]+%)?"
    rf"|Move [0-9]+, {_CELL} by .* \(\S+\), {_HOW_LOST}(; play {_CELL} instead)?\."
    r"|No single move lost the game: with perfect play it was lost from the start\."
    r"|No single move was found that lost the game\.)"
)


@counting_rows(from_bottom=False)
def reviewed_record(record: Record, review: Review) -> Record:
    """The record with each mark but `best` as a note, and each better move as a variation.

    Its own notes and variations stay. Those of an earlier review give way.
    """
    moves, before = [], record.start
    for move, verdict, chance in zip(record.moves, review.verdicts, review.chances, strict=True):
        text = "" if verdict.mark == "best" else describe_verdict(verdict, before.board)
        if text and chance is not None:
            text += f"; chance of winning {chance:.0%}"
        variations = tuple(line for line in move.variations if not _was_added_by_a_review(line))
        if verdict.better and all(line[0].choice.point != verdict.better for line in variations):
            variations += ((Move(before.play(verdict.better), _BETTER_NOTE),),)
        moves.append(Move(move.game, _with_review_line(move.note, text), variations))
        before = move.game
    note = _with_review_line(record.note, describe_losing_move(record.game, review))
    return Record(*record, note=note, moves=moves)


def _was_added_by_a_review(line: Sequence[Move]) -> bool:
    """Whether a variation is a review's better move, to which nobody has added anything."""
    return len(line) == 1 and line[0].note == _BETTER_NOTE and not line[0].variations


def _with_review_line(note: str | None, text: str) -> str | None:
    """A note with this line of a review in place of an earlier review's."""
    own = [] if note is None else note.split("\n")
    lines = [line for line in own if not _WRITTEN_BY_A_REVIEW.fullmatch(line)]
    lines += [_NOTE_PREFIX + text] if text else []
    return "\n".join(lines) if lines else None


@counting_rows(from_bottom=False)
def proof_record(record: Record, solution: Solution, line: Sequence[Move]) -> Record:
    """The record, played on along the line. Its last move, or else the game, tells the result."""
    summary = describe_solution(record.game, solution.winner, solution.best)
    moves, note = list(record.moves), record.note
    if moves:
        moves[-1] = replace(moves[-1], note=_with_line(moves[-1].note, summary))
    else:
        note = _with_line(note, summary)
    played_on = record._replace(game=line[-1].game) if line else record
    return Record(*played_on, note=note, moves=[*moves, *line])
