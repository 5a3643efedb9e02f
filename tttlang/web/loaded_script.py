"""The page's script once it has been run, and the changes that a click makes to it.

The text comes with every request and is the user's own, so the server only caches it.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from threading import Event, Lock
from typing import Any, NamedTuple

from tttlang.engine import engine_factory
from tttlang.engine.interface import Limit
from tttlang.formats.html.view_data import heading_data, view_data
from tttlang.game import Choice, Point, Record
from tttlang.game.describe import sentence
from tttlang.game.errors import IllegalChoice
from tttlang.game.result_tags import RESULT_TAGS
from tttlang.game.row_numbers import cell_name
from tttlang.game.values import column_letters
from tttlang.interpreter import events
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, diagnostic_data
from tttlang.language.parser import parse_lines
from tttlang.render.board_svg import as_drawn
from tttlang.render.report import describe_advice
from tttlang.session.document import Document
from tttlang.session.lines_by_move import Route, move_indexes
from tttlang.session.run_document import run_game
from tttlang.session.session import Session
from tttlang.session.storage import load_document
from tttlang.session.tree_editor import TreeEditor, position_at
from tttlang.textio.decoding import Encoding, text_lines, unify_newlines
from tttlang.web.explanations import explanations, foul_warning, refusal
from tttlang.web.other_games import checked_games
from tttlang.web.page_errors import Problem

THINKING_SECONDS = 5.0
_MOST_MESSAGES = 100
_CACHED_SCRIPTS = 8
_RESULT_SET_ASIDE = "The recorded result is set aside until the main line is as it was."
_RESULT_RESTORED = "The main line is as it was, so its recorded result is back."


class ScriptGame(NamedTuple):
    """Says which game a request is about: the script's text, and a game in it."""

    script: str
    game: int | None = None
    """The number of the game on the board. None is the last."""
    seed: int | None = None
    """The seed of a game without a SEED, so that its bots do not play anew at each key."""


class LoadedScript:
    """A script, with one of its games run and on the board.

    Each method that changes it gives its new `state`, or raises Problem.
    """

    def __init__(self, which: ScriptGame, stop: Event, names_cells: bool = True) -> None:
        """Once `stop` is set, any search of this page's raises Cancelled.

        `names_cells` says how new moves are written, as it does for a Document.
        """
        self.stop = stop
        limit = Limit(THINKING_SECONDS, stop=stop)
        self._document = Document.at_game(unify_newlines(which.script), Encoding(), which.game)
        self._document.names_cells = names_cells
        statements = [entry.statement for entry in self._document.body]
        self._loaded = load_document(self._document, engine_factory(limit, limit), seed=which.seed)
        self._rewritten = _describe_rewriting(statements) if self._loaded.session else ""
        self._had_result = self._has_result()
        self._list_other_games()

    @property
    def document(self) -> Document:
        """The script with its bots' moves and its random draw written in, so it replays alike."""
        return self._loaded.session.document if self._loaded.session else self._document

    @property
    def session(self) -> Session:
        """The live game. Raises Problem if its script has an error."""
        if self._loaded.session is None:
            raise Problem("Mend the script first.")
        return self._loaded.session

    @property
    def record(self) -> Record:
        """The game's record. Raises Problem if its script has an error."""
        return self.session.record

    @property
    def shown(self) -> Record | None:
        """The record as far as the game goes, even if the script has an error."""
        return self.record if self._loaded.session else self._loaded.record

    def state(self, route: Route | None = None) -> dict[str, Any]:
        """All that the page draws. `route` is the position to show, if it should change."""
        session, document, record = self._loaded.session, self.document, self.shown
        advice = [each for each in self._loaded.outputs if not isinstance(each, events.Shown)]
        first_line = 1 + document.before.count("\n")
        later = first_line - 1 + document.raw_game().count("\n")
        diagnostics = [
            *self._loaded.diagnostics,
            *self._above.diagnostics,
            *(each._replace(line=each.line + later) for each in self._below.diagnostics),
        ]
        heading = heading_data(record) if session and record else None
        return {
            "script": document.raw(),
            "game": document.number,
            "line": first_line,
            "games": [*self._above.headings, heading, *self._below.headings],
            "view": record and view_data(record),
            "route": route,
            "move_lines": [first_line + n for n in move_indexes(document.body)] if session else [],
            "explanations": explanations(record) if record else {},
            "rewritten": self._rewritten,
            "playable": session is not None,
            "bots": list(session.bots) if session else [],
            "undo": session is not None and session.can_undo,
            "advice": [
                as_drawn(each.game, describe_advice(each)) for each in advice[-_MOST_MESSAGES:]
            ],
            "diagnostics": [
                diagnostic_data("script", each) for each in diagnostics[:_MOST_MESSAGES]
            ],
        }

    def edit(self, change: Callable[[TreeEditor], Route]) -> dict[str, Any]:
        """Change the tree of moves, and show the position whose route `change` gives."""
        return self._state_after(route=change(TreeEditor(self.session)))

    def play(self, route: Route, point: Point, is_sure: bool) -> dict[str, Any]:
        """Take a cell in the position at this route. Where stones fall, only its column counts.

        A foul is played only if the user `is_sure`.
        """
        game = position_at(self.record, route)
        try:
            if game.rules.geometry.has_gravity and point in game.board:
                point = game.locate(column_letters(point.x))
            after = game.play(point)
        except IllegalChoice as error:
            raise refusal(game, point, error) from None
        if not is_sure and (warning := foul_warning(after)):
            raise warning
        return self.edit(lambda it: it.play(route, point))

    def set_up(self, stones: Iterable[tuple[int, Point]], first: int) -> dict[str, Any]:
        """Start from these stones, each with its player's number, and with `first` to move."""
        players = dict(enumerate(self.session.game.players, 1))
        try:
            choices = [Choice(players[number], point) for number, point in stones]
            TreeEditor(self.session).set_up(choices, players[first])
        except KeyError:
            raise Problem("The game has no such player.") from None
        except ValueError as error:
            raise Problem(sentence(as_drawn(self.session.game, str(error)))) from None
        return self._state_of_new_game()

    def rematch(self) -> dict[str, Any]:
        """Add a game like this one, with the seats swapped."""
        TreeEditor(self.session).rematch()
        return self._state_of_new_game()

    def execute(self, statements: str) -> dict[str, Any]:
        """Carry out statements at the end of the game."""
        lines = (each for each in parse_lines(text_lines(statements)) if isinstance(each, ast.Line))
        happened = [event for line in lines for event in self.session.execute(line)]
        return self._state_after([*happened, *self.session.end_expectation()])

    def undo(self) -> dict[str, Any]:
        """Take moves back until it is a person's turn."""
        return self._state_after(self.session.undo())

    def resign(self) -> dict[str, Any]:
        """Resign for the person to move or, on a bot's turn, for the first person."""
        if (player := self.session.person_to_resign()) is None:
            raise Problem("Only bots are playing.")
        return self._state_after(self.session.resign(player))

    def let_one_bot_move(self) -> dict[str, Any]:
        """Play one move for the bot whose turn it is."""
        steps = self.session.let_bots_move()
        ends = (each for each in steps if isinstance(each, events.Moved | Diagnostic))
        return self._state_after(islice(ends, 1))

    def hint(self, route: Route) -> dict[str, Any]:
        """A move for the position at this route, with the words to show. It changes nothing."""
        game = position_at(self.record, route)
        if game.outcome:
            raise Problem("The game is over.")
        point = self.session.hint_at(game)
        words = f"Hint for {game.to_move}: {cell_name(point, game.board)}."
        return {"point": point, "words": as_drawn(game, words)}

    def _list_other_games(self) -> None:
        self._above = checked_games(self.document.before, self.stop)
        self._below = checked_games(self.document.after, self.stop)

    def _has_result(self) -> bool:
        """Whether the game's tags record a result."""
        session = self._loaded.session
        return bool(session and any(map(session.tags.get, RESULT_TAGS)))

    def _state_of_new_game(self) -> dict[str, Any]:
        self._loaded.outputs, self._had_result = [], self._has_result()
        self._list_other_games()
        return self._state_after(route=())

    def _state_after(
        self, new_events: Iterable[events.Event] = (), route: Route | None = None
    ) -> dict[str, Any]:
        """Take the events, which does their work, and give the state. A diagnostic is a Problem."""
        for event in list(new_events):
            if isinstance(event, Diagnostic):
                raise Problem(sentence(event.message))
        if self._loaded.diagnostics:  # These are warnings, whose lines may have moved.
            self._loaded.diagnostics = run_game(self.document.copy(), None).diagnostics
        had_result, self._had_result, self._rewritten = self._had_result, self._has_result(), ""
        if had_result == self._had_result:
            return self.state(route)
        return self.state(route) | {"words": _RESULT_SET_ASIDE if had_result else _RESULT_RESTORED}


def _describe_rewriting(statements: list[ast.Statement | None]) -> str:
    """Say what running a game writes over these statements, or give "" if nothing."""
    changes = []
    if any(isinstance(each, ast.PlayerBot) for each in statements):
        changes.append("PLAYER_BOT became TAG bot, with any moves of its bot written out")
    if any(isinstance(each, ast.FirstPlayer) and each.player is None for each in statements):
        changes.append("FIRST_PLAYER RANDOM became the player who was drawn")
    return f"So that the script replays this game, {', and '.join(changes)}." if changes else ""


class ScriptCache:
    """The scripts loaded last, so that a move does not run its whole script again.

    One is found by its text and its game. One that is gone, or in use, is simply loaded again.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: dict[tuple[str, int | None], LoadedScript] = {}

    def take(self, which: ScriptGame) -> LoadedScript | None:
        """Remove the script from the cache, if it is there, for one request to change."""
        with self._lock:
            loaded = self._idle.pop((which.script, which.game), None)
        # A stop that came just as the last answer was given would end this request too.
        return loaded if loaded and not loaded.stop.is_set() else None

    def put(self, loaded: LoadedScript) -> None:
        """Keep a script under the text that it now has, in place of the oldest if need be."""
        with self._lock:
            self._idle[loaded.document.raw(), loaded.document.number] = loaded
            if len(self._idle) > _CACHED_SCRIPTS:
                del self._idle[next(iter(self._idle))]

    def record(self, which: ScriptGame, stop: Event) -> Record:
        """The game's record, for work that only reads it and must not make a click wait."""
        with self._lock:
            if loaded := self._idle.get((which.script, which.game)):
                return loaded.record
        return LoadedScript(which, stop).record
