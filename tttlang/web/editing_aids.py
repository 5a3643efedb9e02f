"""Colours and suggestions for the page's script, as the shell and the language server give."""

from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any

from tttlang.engine.specs import list_bots
from tttlang.game.values import MIN_PLAYERS
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.completion import Context, last_word, suggestions
from tttlang.language.diagnostics import ScriptError
from tttlang.language.highlighting import pieces
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import text_lines

_MOST_SUGGESTIONS = 8


def colours(lines: str) -> dict[str, Any]:
    """Each line cut into pieces, with the kind of token that each is."""
    return {"lines": [pieces(line) for line in lines.split("\n")]}


def suggested(text: str) -> dict[str, Any]:
    """What may be typed next, given a game's text from its GAME line to the caret."""
    above, _, before = text.rpartition("\n")
    found = islice(suggestions(before, _context(above)), _MOST_SUGGESTIONS)
    return {"word": last_word(before), "suggestions": [each._asdict() for each in found]}


def _context(above: str) -> Context:
    """How the game stands after this text, which decides the cells and players on offer."""
    bots = {bot.name: bot.description for bot in list_bots()}
    runner = ScriptRunner(None, move_events=False)
    deque(runner.events(parse_lines(text_lines(above)), leave_open=True), maxlen=0)
    if (latest := runner.latest) is None:
        return Context(None, MIN_PLAYERS, bots)
    game = latest.game
    with suppress(ScriptError):
        game = game or latest.setup.build()
    return Context(game, latest.setup.player_count, bots)
