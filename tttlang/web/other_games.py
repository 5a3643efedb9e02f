"""Checks the games of the page's script that are not on the board, without any search."""

from collections.abc import Iterator
from functools import lru_cache
from threading import Event
from typing import Any, NamedTuple

from tttlang.engine.interface import Cancelled
from tttlang.formats.html.view_data import heading_data
from tttlang.game import Record
from tttlang.interpreter.results import GameInFile, pick
from tttlang.language.diagnostics import Diagnostic, first_error
from tttlang.language.split import raw_games
from tttlang.pipeline import run_script
from tttlang.textio.decoding import Encoding

_REMEMBERED_LENGTH = 10_000
_MOST_DIAGNOSTICS = 100
_UNPLAYED: dict[str, Any] = {
    "players": [],
    "rule": "",
    "result": "Bots have yet to play",
    "tags": {},
}


class GameList(NamedTuple):
    """What the page's list of games shows of a script, and the script's faults."""

    headings: list[dict[str, Any] | None]
    """A game with an error has none."""
    diagnostics: list[Diagnostic]


def checked_games(script: str, stop: Event) -> GameList:
    """Check each game of a script. Raises Cancelled once `stop` is set."""
    checked, lines_above = GameList([], []), 0
    for text in _texts(script, stop):
        heading, diagnostics = (_remembered if len(text) < _REMEMBERED_LENGTH else _checked)(text)
        checked.headings.append(heading)
        if len(checked.diagnostics) < _MOST_DIAGNOSTICS:
            checked.diagnostics.extend(d._replace(line=d.line + lines_above) for d in diagnostics)
        lines_above += text.count("\n")
    return checked


def records_in(script: str, stop: Event) -> Iterator[Record | None]:
    """Give the record of each game of a script.

    None stands for a game that has an error, or bots whose moves are not written down.
    """
    for picked in map(_picked, _texts(script, stop)):
        yield picked.record if picked.closed else None


def _texts(script: str, stop: Event) -> Iterator[str]:
    for lines in raw_games(script, Encoding()):
        if stop.is_set():
            raise Cancelled
        yield "".join(lines)


def _picked(text: str) -> GameInFile:
    return pick(run_script(text, None, move_events=False), None)


def _checked(text: str) -> tuple[dict[str, Any] | None, list[Diagnostic]]:
    picked = _picked(text)
    if first_error(picked.diagnostics):
        return None, picked.diagnostics[:_MOST_DIAGNOSTICS]
    return heading_data(picked.record) if picked.record else _UNPLAYED, picked.diagnostics


# Typing changes one game, so that the others need not be played through at every key.
_remembered = lru_cache(maxsize=10_000)(_checked)
