"""What the page can ask for. Its script comes with every request, and is the user's own text."""

from itertools import islice
from threading import Event
from typing import Any

from tttlang.engine.interface import Cancelled, Limit
from tttlang.engine.loading import built_in
from tttlang.formats.view import view_data
from tttlang.game.record import Record
from tttlang.game.values import Point
from tttlang.interpreter import events
from tttlang.interpreter.script import Runner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import unify_newlines
from tttlang.language.parser import parse_lines
from tttlang.render.diagnostics import diagnostic_data
from tttlang.render.report import advice_words
from tttlang.session.document import Document
from tttlang.session.encoding import Encoding
from tttlang.session.loading import run_game
from tttlang.session.session import Session
from tttlang.session.storage import load_document

THINKING_SECONDS = 5.0
_SHOWN = 100


class Problem(Exception):
    """Something to tell the user in place of an answer."""


class Page:
    """A script that has been run. Its last game is the one on the board."""

    def __init__(self, script: str, stop: Event) -> None:
        """Once `stop` is set, any search of this page's raises Cancelled."""
        self.stop = stop
        limit = Limit(THINKING_SECONDS, stop=stop)
        new_engine = built_in(limit, limit)
        self._document = Document.at_game(unify_newlines(script), Encoding())
        self._earlier: list[Diagnostic] = []
        self._advice: list[events.Output] = []
        if self._document.before:
            lines = parse_lines(self._document.texts(self._document.before))
            for event in Runner(new_engine, tells_moves=False).events(lines):
                if stop.is_set():
                    raise Cancelled
                if isinstance(event, Diagnostic) and len(self._earlier) < _SHOWN:
                    self._earlier.append(event)
                elif isinstance(event, events.Output):
                    self._advice.append(event)
        self._loaded = load_document(self._document, new_engine)
        self._advice += self._loaded.outputs

    @property
    def script(self) -> str:
        """With what came of its bots and its random draw, so that it gives this game again."""
        return self._document.raw()

    @property
    def session(self) -> Session:
        if self._loaded.session is None:
            raise Problem("Mend the script first.")
        return self._loaded.session

    @property
    def record(self) -> Record:
        return self.session.record

    def state(self) -> dict[str, Any]:
        session = self._loaded.session
        record = session.record if session else self._loaded.record
        view = record and view_data(record)
        if view and session is None:
            view["result"] = "The script has an error, and the game stops here"
        elif view and record and record.game.to_move:
            view["result"] = f"{record.game.to_move} is to move"
        advice = [each for each in self._advice if not isinstance(each, events.Shown)]
        diagnostics = self._earlier + self._loaded.diagnostics
        return {
            "script": self.script,
            "view": view,
            "playable": session is not None,
            "bots": list(session.bots) if session else [],
            "undo": session is not None and session.can_undo,
            "advice": [advice_words(event) for event in advice[-_SHOWN:]],
            "diagnostics": [diagnostic_data("script", each) for each in diagnostics[:_SHOWN]],
        }

    def play(self, point: Point) -> dict[str, Any]:
        return self._after(list(self.session.play(point)))

    def undo(self) -> dict[str, Any]:
        return self._after(list(self.session.undo()))

    def resign(self) -> dict[str, Any]:
        if (player := self.session.person_to_resign()) is None:
            raise Problem("Only bots are playing.")
        return self._after(list(self.session.resign(player)))

    def let_one_bot_move(self) -> dict[str, Any]:
        happenings = self.session.let_bots_move()
        ends = (each for each in happenings if isinstance(each, events.Moved | Diagnostic))
        return self._after(list(islice(ends, 1)))

    def hint(self) -> dict[str, Any]:
        (event,) = _without_errors(list(self.session.hint()))
        assert isinstance(event, events.Hinted)
        return {"point": event.point, "words": advice_words(event)}

    def _after(self, happened: list[events.Event]) -> dict[str, Any]:
        _without_errors(happened)
        if self._loaded.diagnostics:  # These are warnings, whose lines may have moved.
            self._loaded.diagnostics = run_game(self.session.document.copy(), None).diagnostics
        return self.state()


def _without_errors(happened: list[events.Event]) -> list[events.Event]:
    for event in happened:
        if isinstance(event, Diagnostic):
            raise Problem(f"{event.message[0].upper()}{event.message[1:]}.")
    return happened
