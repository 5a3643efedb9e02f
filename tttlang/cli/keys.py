"""Reads the file of puzzles that a command works from."""

from tttlang.classroom.exercises import Exercise, read_exercises
from tttlang.cli.picking import no_such_game
from tttlang.cli.reporter import Reporter
from tttlang.engine.interface import NewEngine
from tttlang.formats.options import Assumptions


def read_key(
    reporter: Reporter,
    path: str,
    assumed: Assumptions,
    new_engine: NewEngine,
    number: int | None = None,
) -> list[Exercise]:
    """Every game, or the numbered one. An error in any game ends the command."""
    key = []
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            for exercise in read_exercises(stream, source, assumed, new_engine):
                for diagnostic in exercise.diagnostics:
                    reporter.diagnose(source, diagnostic)
                key += [exercise] if exercise.closed else []
    reporter.stop_at_errors()
    if number and number > len(key):
        reporter.give_up(no_such_game(path, number, len(key)))
    return [key[number - 1]] if number else key
