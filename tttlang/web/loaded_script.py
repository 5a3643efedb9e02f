"""What the page can ask for. Its script comes with every request, and is the user's own text."""

from collections.abc import Callable, Iterable
from itertools import islice
from threading import Event
from typing import Any, NamedTuple

from tttlang.engine import engine_factory
from tttlang.engine.interface import Limit
from tttlang.formats.html.view_data import heading_data, view_data
from tttlang.game.record import Record
from tttlang.game.values import Choice, Point
from tttlang.interpreter import events
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, diagnostic_data
from tttlang.language.parser import parse_lines
from tttlang.render.board_svg import as_drawn
from tttlang.render.report import describe_advice
from tttlang.session.document import Document
from tttlang.session.outline import Route
from tttlang.session.run_document import run_game
from tttlang.session.session import Session
from tttlang.session.storage import load_document
from tttlang.session.tree_editor import TreeEditor, position_at
from tttlang.textio.decoding import Encoding, text_lines, unify_newlines
from tttlang.web.games import checked_games
from tttlang.web.problems import Problem, sentence

THINKING_SECONDS = 5.0
_SHOWN = 100


class Place(NamedTuple):
    script: str
    game: int | None = None
    """The number of the game on the board. None is the last."""
    seed: int | None = None
    """For a game without a SEED, so that its bots do not play anew at each key that is typed."""


class Page:
    """A script, with one of its games run and on the board."""

    def __init__(self, place: Place, stop: Event) -> None:
        """Once `stop` is set, any search of this page's raises Cancelled."""
        self.stop = stop
        limit = Limit(THINKING_SECONDS, stop=stop)
        self._document = Document.at_game(unify_newlines(place.script), Encoding(), place.game)
        self._loaded = load_document(self._document, engine_factory(limit, limit), seed=place.seed)
        self._list_other_games()

    @property
    def document(self) -> Document:
        """With what came of its bots and its random draw, so that it gives this game again."""
        return self._loaded.session.document if self._loaded.session else self._document

    @property
    def session(self) -> Session:
        if self._loaded.session is None:
            raise Problem("Mend the script first.")
        return self._loaded.session

    @property
    def record(self) -> Record:
        return self.session.record

    @property
    def shown(self) -> Record | None:
        """As far as the game goes, even if the script has an error."""
        return self.record if self._loaded.session else self._loaded.record

    def state(self, route: Route | None = None) -> dict[str, Any]:
        """`route` is the position to show, if the page should not just stay where it is."""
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
            "playable": session is not None,
            "bots": list(session.bots) if session else [],
            "undo": session is not None and session.can_undo,
            "advice": [as_drawn(each.game, describe_advice(each)) for each in advice[-_SHOWN:]],
            "diagnostics": [diagnostic_data("script", each) for each in diagnostics[:_SHOWN]],
        }

    def edit(self, change: Callable[[TreeEditor], Route]) -> dict[str, Any]:
        return self._after(route=change(TreeEditor(self.session)))

    def set_up(self, stones: Iterable[tuple[int, Point]], first: int) -> dict[str, Any]:
        players = dict(enumerate(self.session.game.players, 1))
        try:
            choices = [Choice(players[number], point) for number, point in stones]
            TreeEditor(self.session).set_up(choices, players[first])
        except KeyError:
            raise Problem("The game has no such player.") from None
        except ValueError as error:
            raise Problem(sentence(as_drawn(self.session.game, str(error)))) from None
        self._loaded.outputs = []
        self._list_other_games()
        return self._after(route=())

    def execute(self, statements: str) -> dict[str, Any]:
        lines = (each for each in parse_lines(text_lines(statements)) if isinstance(each, ast.Line))
        return self._after(event for line in lines for event in self.session.execute(line))

    def undo(self) -> dict[str, Any]:
        return self._after(self.session.undo())

    def resign(self) -> dict[str, Any]:
        if (player := self.session.person_to_resign()) is None:
            raise Problem("Only bots are playing.")
        return self._after(self.session.resign(player))

    def let_one_bot_move(self) -> dict[str, Any]:
        happenings = self.session.let_bots_move()
        ends = (each for each in happenings if isinstance(each, events.Moved | Diagnostic))
        return self._after(islice(ends, 1))

    def hint(self, route: Route) -> dict[str, Any]:
        game = position_at(self.record, route)
        if game.outcome:
            raise Problem("The game is over.")
        point = self.session.hint_at(game)
        return {"point": point, "words": as_drawn(game, f"Hint for {game.to_move}: {point.name}.")}

    def _list_other_games(self) -> None:
        self._above = checked_games(self.document.before, self.stop)
        self._below = checked_games(self.document.after, self.stop)

    def _after(
        self, happened: Iterable[events.Event] = (), route: Route | None = None
    ) -> dict[str, Any]:
        for event in list(happened):
            if isinstance(event, Diagnostic):
                raise Problem(sentence(event.message))
        if self._loaded.diagnostics:  # These are warnings, whose lines may have moved.
            self._loaded.diagnostics = run_game(self.document.copy(), None).diagnostics
        return self.state(route)
