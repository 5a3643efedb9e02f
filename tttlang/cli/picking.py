"""Reads the one game that a command works on."""

from tttlang.cli.reporter import Reporter, source_name
from tttlang.game.words import counted
from tttlang.records.assumptions import Assumptions
from tttlang.records.reading import Picked, pick, read_events
from tttlang.render.terminal import printable


def pick_game(reporter: Reporter, path: str, number: int | None, assumed: Assumptions) -> Picked:
    """The first game unless a number is given. Its diagnostics are left to the caller."""
    picked = Picked()
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            picked = pick(read_events(stream, source, assumed), number or 1)
    if number and 0 < picked.games_seen < number:
        reporter.give_up(no_such_game(path, number, picked.games_seen))
    if number is None and picked.games_seen > 1:
        reporter.tell(f"{printable(source_name(path))} has more games; --game N picks another.")
    return picked


def report(reporter: Reporter, path: str, picked: Picked) -> None:
    with reporter.reading(source_name(path)):
        for diagnostic in picked.diagnostics:
            reporter.diagnose(source_name(path), diagnostic)


def no_such_game(path: str, number: int, count: int) -> str:
    return f"there is no game {number}: {source_name(path)} has {counted(count, 'game')}"
