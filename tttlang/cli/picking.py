"""Reads the games that a command works on."""

import os
from collections.abc import Iterator

from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import Reporter, source_name
from tttlang.formats.assumptions import Assumptions
from tttlang.formats.reading import Picked, pick, read_events
from tttlang.game.display import printable
from tttlang.game.game import Game
from tttlang.game.marks import Marks
from tttlang.game.record import Record
from tttlang.game.words import counted
from tttlang.interpreter.events import Closed, Moved, Omitted
from tttlang.interpreter.limits import DEFAULT_LIMITS, Limits
from tttlang.language.diagnostics import Diagnostic


def pick_game(
    reporter: Reporter,
    path: str,
    number: int | None,
    assumed: Assumptions,
    limits: Limits = DEFAULT_LIMITS,
) -> Picked:
    """The first game unless a number is given. Its diagnostics are left to the caller."""
    picked = _picked(reporter, path, number or 1, assumed, limits)
    if number and 0 < picked.games_seen < number:
        reporter.give_up(no_such_game(path, number, picked.games_seen))
    if number is None and picked.games_seen > 1:
        reporter.tell(f"{printable(source_name(path))} has more games; --game N picks another.")
    return picked


def pick_last_game(reporter: Reporter, path: str, assumed: Assumptions) -> Closed:
    """Ends the command if that game has an error."""
    picked = _picked(reporter, path, None, assumed, DEFAULT_LIMITS)
    report(reporter, path, picked)
    reporter.stop_at_errors()
    assert picked.closed
    return picked.closed


def _picked(
    reporter: Reporter, path: str, number: int | None, assumed: Assumptions, limits: Limits
) -> Picked:
    """Empty if the file cannot be read, which is reported."""
    picked = Picked()
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            picked = pick(read_events(stream, source, assumed, limits), number)
    return picked


def each_record(
    reporter: Reporter,
    path: str,
    number: int | None,
    assumed: Assumptions,
    limits: Limits = DEFAULT_LIMITS,
    *,
    omitted: set[str] | None = None,
    bar: bool = False,
) -> Iterator[Record]:
    """Every valid game, or the numbered one. `omitted` collects what the reading passed over."""
    omitted = set() if omitted is None else omitted
    if number is not None:
        picked = pick_game(reporter, path, number, assumed, limits)
        report(reporter, path, picked)
        omitted |= picked.omitted
        if picked.closed:
            yield picked.closed.record
        return
    total = os.path.getsize(path) if os.path.isfile(path) else None
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source), LateProgress(total) as progress:
            for event in read_events(stream, source, assumed, limits):
                if type(event) is Moved:
                    continue
                if isinstance(event, Diagnostic):
                    progress.hide()
                    reporter.diagnose(source, event)
                elif isinstance(event, Omitted):
                    omitted |= event.what
                elif isinstance(event, Closed):
                    if bar:
                        progress.update(stream.tell() if total else 0, source)
                    yield event.record


def report(reporter: Reporter, path: str, picked: Picked) -> None:
    with reporter.reading(source_name(path)):
        for diagnostic in picked.diagnostics:
            reporter.diagnose(source_name(path), diagnostic)


def no_such_game(path: str, number: int, count: int) -> str:
    return f"there is no game {number}: {source_name(path)} has {counted(count, 'game')}"


def reviewed(game: Game) -> Marks:
    from tttlang.cli import reviewing  # It loads the searches, which most commands do not need.

    return reviewing.reviewed(game)
