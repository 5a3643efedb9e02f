"""The page's opening explorer: what a collection's games played in a position, and those games."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from threading import Event
from typing import Any, TypeVar

from tttlang.collection.found import Found
from tttlang.collection.questions import Filters, Question, on_same_board
from tttlang.collection.search import reached_at, search, stored_record
from tttlang.collection.sources import sources_in
from tttlang.engine.interface import Cancelled
from tttlang.formats.options import ReadOptions
from tttlang.game import Game, Record, Rules
from tttlang.game.describe import sentence
from tttlang.interpreter.events import Closed
from tttlang.pipeline import run_file
from tttlang.textio.display import printable
from tttlang.textio.errors import Unreadable
from tttlang.web.analysis import SendProgress
from tttlang.web.new_game import named_script
from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, describe_fault
from tttlang.web.page_errors import Problem

MAX_LISTED_GAMES = 1000
_MOST_BOARDS = _MOST_FAULTS = 20
_SECONDS_BETWEEN_NEWS = 0.25
_Result = TypeVar("_Result")


class Explorer:
    """Searches one folder or file for the page. It only ever reads the collection.

    The searches take turns in a thread of their own. So indexing goes on when the request that
    began it is dropped, as it is at each move.
    """

    def __init__(self, path: str, options: ReadOptions) -> None:
        self.name = printable(os.path.basename(os.path.abspath(path)))
        self._path, self._options = path, options
        self._worker = ThreadPoolExecutor(1)
        self._closed = Event()
        self._progress: dict[str, Any] | None = None
        """How far the indexing has come, while there is any."""
        self._listed: set[str] = set()
        """The files whose games the page was offered. It can open no others."""

    def first_script(self) -> str | None:
        """An empty board under the first game's rules, which needs no index, or None if no game."""
        return next((_empty_board(record.game.rules) for record in self._records()), None)

    def table(
        self, game: Game, player: str, most: int, stop: Event, send_progress: SendProgress
    ) -> dict[str, Any]:
        """The moves played next in a position, and up to `most` of its games, the last first."""
        filters = Filters(players=(player,) if player.strip() else ())

        def work() -> dict[str, Any]:
            found = self._search(on_same_board(game), filters)
            games = found.games[: -1 - max(0, min(most, MAX_LISTED_GAMES)) : -1]
            self._listed.update(each.source for each in games)
            listed = ("source", "number", "players", "date", "result")
            errors = [each for each in found.diagnostics if each.severity == "error"]
            faults = errors + [each for each in found.diagnostics if each.severity != "error"]
            return {
                "next": list(map(asdict, found.next)),
                "games": [
                    {name: getattr(each, name) for name in listed} | {"stamp": _stamp(each.source)}
                    for each in games
                ],
                "count": len(found.games),
                "total": found.total,
                "has_more": len(games) < min(len(found.games), MAX_LISTED_GAMES),
                "boards": [(str(each), _empty_board(each)) for each in found.rules[:_MOST_BOARDS]],
                "faults": [describe_fault(each, each.source) for each in faults[:_MOST_FAULTS]],
            }

        return self._in_turn(work, stop, send_progress)

    def opened(
        self,
        source: str,
        number: int,
        stamp: str,
        position: Game,
        stop: Event,
        send_progress: SendProgress,
    ) -> dict[str, Any]:
        """A listed game as a script with a name of its own, and the route to this position.

        `stamp` is what it was listed with: in a changed file, the number may be another game's.
        The answer's `origin` is the same each time that this game of this file is opened.
        """
        if source not in self._listed:
            raise Problem("The collection has no such game.")
        if not (now := _stamp(source)) or now != stamp:
            what = "has changed" if now else "has gone"
            raise Problem(f"{printable(source)} {what}, so the list is made afresh.")

        def work() -> Record:
            self._search(lambda rules: None, Filters())  # A lost index is made anew, with progress.
            try:
                return stored_record(source, number, self._options)
            except LookupError as error:
                raise Problem(sentence(printable(str(error)))) from None

        record = self._in_turn(work, stop, send_progress)
        if len(script := named_script(record)) > MAX_SCRIPT_LENGTH:
            raise Problem("That game is too long for the page.")
        stem = printable(os.path.basename(source)).split(".")[0]
        route = [0] * (reached_at(record.game, position) or 0)
        origin = sha256(ascii((os.path.abspath(source), script)).encode()).hexdigest()
        return {"script": script, "name": f"{stem}-{number}.ttt", "route": route, "origin": origin}

    def close(self) -> None:
        """End the indexing, and the searches that wait for it."""
        self._closed.set()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _records(self) -> Iterator[Record]:
        """The games as far as they can be read. A search reports what cannot."""
        for source in sources_in(self._path, lambda name, why: None):
            with suppress(OSError, Unreadable), open(source.name, "rb") as stream:
                events = run_file(stream, source.name, self._options, None, move_events=False)
                yield from (event.record for event in events if isinstance(event, Closed))

    def _search(self, question: Question, filters: Filters) -> Found:
        def note_progress(done: int, total: int, doing: str) -> None:
            if self._closed.is_set():
                raise Cancelled
            self._progress = {"part": done / max(1, total), "doing": doing}

        try:
            return search([self._path], question, self._options, filters, note_progress)
        finally:
            self._progress = None

    def _in_turn(
        self, work: Callable[[], _Result], stop: Event, send_progress: SendProgress
    ) -> _Result:
        """Have the searches' thread do some work, and tell how the indexing goes meanwhile."""
        job = self._worker.submit(work)
        while not wait([job], _SECONDS_BETWEEN_NEWS).done:
            if stop.is_set():
                job.cancel()
                raise Cancelled
            send_progress(self._progress)
        try:
            return job.result()
        except OSError as error:
            raise Problem(sentence(printable(str(error)))) from None


def _stamp(path: str) -> str:
    """What tells one version of a file from another, or "" if the file has gone."""
    with suppress(OSError):
        status = os.stat(path)
        return f"{status.st_mtime_ns} {status.st_size}"
    return ""


def _empty_board(rules: Rules) -> str:
    return named_script(Record(Game.under(rules), {}))
