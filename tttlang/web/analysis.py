"""The page's Analyse, Values and Review. Each step of effort allows three times as long."""

from collections.abc import Callable
from itertools import count
from threading import Event
from typing import Any, TypeAlias

from tttlang.engine.bots.simple import promising_points
from tttlang.engine.clock import Clock
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.interface import CellValue, Limit
from tttlang.engine.reviewer.allowances import with_default_nodes
from tttlang.engine.reviewer.verdicts import review_within
from tttlang.engine.solver import proven_cells
from tttlang.engine.specs import DEFAULT_BOT_MEMORY
from tttlang.game import Game, Point
from tttlang.render.board_svg import as_drawn
from tttlang.render.review import ReviewMarks, marks_of
from tttlang.render.solution import cell_label
from tttlang.textio.display import counted

SendProgress: TypeAlias = Callable[[object], None]
"""Sends the page what is known so far, before the answer is ready."""

MAX_EFFORT = 3
_POSITION_SECONDS = 2.0
_RANKING_SECONDS = 0.75
_MOST_MOVES_REVIEWED_IN_FULL = 100
_LINES = 3
_RANKED = 9


def values(game: Game, effort: int, stop: Event) -> dict[str, Any]:
    """A mark for each legal cell: its proven result, or else its rank among the estimates."""
    proven, guesses = _proven_and_guessed(game, effort, stop)
    marks, words = {}, []
    for value in proven:
        text, kind = cell_label(game, value)
        length = f" in {counted(value.plies, 'move')}" if value.winner and value.plies else ""
        marks[value.point] = {"text": text, "kind": kind, "words": f"a {kind}{length}"}
    for rank, point in enumerate(guesses[:_RANKED], 1):
        marks[point] = {"text": f"~{rank}", "kind": "guess", "words": f"estimated choice {rank}"}
    if proven:
        words.append("W wins, D draws, L loses, with the moves to the end.")
    if guesses:
        words.append("~1 is the best estimate among the cells that are not proven.")
    return {
        "marks": [{"x": x, "y": y, **mark} for (x, y), mark in marks.items()],
        "words": as_drawn(game, f"For {game.to_move}: {' '.join(words)}") if words else "",
        "is_final": not guesses or effort >= MAX_EFFORT,
    }


def best_lines(game: Game, effort: int, stop: Event, send_progress: SendProgress) -> dict[str, Any]:
    """The best moves, each with the mover's chance of winning where that can be told."""
    if game.outcome:
        return {"lines": [], "words": "", "is_final": True}
    from tttlang.engine.analysis import analyse_within

    def data(found: Analysis) -> dict[str, Any]:
        lines = [
            {
                "score": each.score_text,
                "chance": each.chance if len(game.players) == 2 else None,
                "cells": each.line,
            }
            for each in found.candidates
        ]
        # A move that is not proven may be better than any that is, except for a win.
        is_final = all(each.proved for each in found.candidates)
        is_proven = is_final or (found.candidates[0].proved and found.candidates[0].score > 0)
        words = "Proven" if is_proven else f"Estimate, depth {found.depth}"
        return {"lines": lines, "words": words, "is_final": is_final or effort >= MAX_EFFORT}

    clock = Clock(_POSITION_SECONDS * _time_factor(effort), stop)
    found = analyse_within(
        game, clock, _LINES, memory=DEFAULT_BOT_MEMORY, on_update=lambda it: send_progress(data(it))
    )
    return data(found)


def review(game: Game, effort: int, stop: Event, send_progress: SendProgress) -> ReviewMarks:
    """The marks of a game's moves. Its progress is sent as a fraction."""
    positions, done = game.move_count + 1, count()
    share = min(1, _MOST_MOVES_REVIEWED_IN_FULL / positions) * _time_factor(effort)
    limit = with_default_nodes(Limit(stop=stop), game, share)
    found = review_within(game, limit, lambda: send_progress(min(1, next(done) / positions)))
    return marks_of(game, found)


def _proven_and_guessed(
    game: Game, effort: int, stop: Event
) -> tuple[list[CellValue], list[Point]]:
    """The cells whose result was proved in time, and the best of the rest in order."""
    if game.outcome:
        return [], []
    limit = Limit(_POSITION_SECONDS * _time_factor(effort), stop=stop)
    if len(game.players) > 2:  # The solver takes two.
        return [], promising_points(game, Limit(_RANKING_SECONDS * _time_factor(effort), stop=stop))
    proven = proven_cells(game, limit)
    if len(proven) == len(game.legal_points()):
        return list(proven.values()), []
    ranked = promising_points(game, Limit(_RANKING_SECONDS, stop=stop))
    return list(proven.values()), [point for point in ranked if point not in proven]


def _time_factor(effort: int) -> float:
    return 3.0 ** max(0, min(effort, MAX_EFFORT))
