"""Reads the games that a command works on."""

import os
from collections.abc import Iterator

from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import Reporter, source_name
from tttlang.engine.interface import NewEngine
from tttlang.engine.loading import BUILT_IN
from tttlang.formats.options import Assumptions
from tttlang.game.record import Record
from tttlang.interpreter.events import Closed, Omitted
from tttlang.language.diagnostics import Diagnostic
from tttlang.pipeline import Picked, pick, read_events
from tttlang.textio.display import counted, printable


def pick_game(
    reporter: Reporter,
    path: str,
    number: int | None,
    assumed: Assumptions,
    new_engine: NewEngine = BUILT_IN,
) -> Picked:
    """The first game unless a number is given. Its diagnostics are left to the caller."""
    picked = _picked(reporter, path, number or 1, assumed, new_engine)
    if number and 0 < picked.games_seen < number:
        reporter.give_up(no_such_game(path, number, picked.games_seen))
    if number is None and picked.games_seen > 1:
        reporter.tell(f"{printable(source_name(path))} has more games; --game N picks another.")
    return picked


def _picked(
    reporter: Reporter, path: str, number: int | None, assumed: Assumptions, new_engine: NewEngine
) -> Picked:
    """Empty if the file cannot be read, which is reported."""
    picked = Picked()
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            picked = pick(read_events(stream, source, assumed, new_engine, False), number)
    return picked


def each_record(
    reporter: Reporter,
    path: str,
    number: int | None,
    assumed: Assumptions,
    new_engine: NewEngine = BUILT_IN,
    *,
    omitted: set[str] | None = None,
    bar: bool = False,
) -> Iterator[Record]:
    """Every valid game, or the numbered one. `omitted` collects what the reading passed over."""
    omitted = set() if omitted is None else omitted
    if number is not None:
        picked = pick_game(reporter, path, number, assumed, new_engine)
        report(reporter, path, picked)
        omitted |= picked.omitted
        if picked.closed:
            yield picked.closed.record
        return
    total = os.path.getsize(path) if os.path.isfile(path) else None
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source), LateProgress(total) as progress:
            for event in read_events(stream, source, assumed, new_engine, False):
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
