"""Marks a student's answers against a key, and writes the gradebook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, TextIO

from tttlang.classroom.exercises import Exercise, read_exercises
from tttlang.classroom.file_summary import FileSummary, unfinished_error
from tttlang.engine.interface import NewEngine
from tttlang.formats.options import ReadOptions
from tttlang.game import Game, Record
from tttlang.game.describe import usual_spelling
from tttlang.interpreter.events import Closed, Event, Opened
from tttlang.interpreter.interpreter import Interpreter
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, first_error
from tttlang.session.seats import HUMAN, seat_key
from tttlang.textio.spreadsheet import SafeCsv

_WRONG = "wrong-answer"


class Marker:
    """Marks files of answers against one key, whose games must all be valid."""

    def __init__(
        self, key: Sequence[Exercise], options: ReadOptions, new_engine: NewEngine
    ) -> None:
        self._key, self._options, self._new_engine = key, options, new_engine

    def blank(self, source: str) -> FileSummary:
        """A summary for a student's file, with every answer wrong until it has been marked."""
        summary = FileSummary(source)
        summary.marks = [False] * len(self._key)
        return summary

    def mark(self, stream: BinaryIO, summary: FileSummary) -> Iterator[Event]:
        """Fill in a `blank` summary's marks, and yield the file's valid games and its faults."""
        assert summary.marks is not None
        answered = 0
        # Without an engine, no line of a student's can make the teacher wait.
        for answer in read_exercises(stream, summary.source, self._options, None):
            if answer.number:
                yield Opened(answer.number)
            yield from answer.diagnostics
            if answer.closed:
                yield answer.closed
            answered = answer.number
            if 0 < answered <= len(self._key) and not first_error(answer.diagnostics):
                if fault := self._fault(answer, self._key[answered - 1]):
                    yield fault
                is_undecided = fault and fault.code == "no-answer"
                summary.marks[answered - 1] = None if is_undecided else fault is None
        if 0 < answered < len(self._key):
            message = f"game {answered + 1} is missing"
            help = f"the key has {len(self._key)} games"
            yield Opened(answered + 1)
            yield Diagnostic("error", _WRONG, message, 1, help=help)

    def write_gradebook(self, summaries: Iterable[FileSummary], stream: TextIO) -> None:
        """Write a row of CSV for each file. A mark is 1, 0, or empty if it is undecided."""
        header = ["source", "ok", "score", *(f"game_{each.number}" for each in self._key), "fault"]
        table = SafeCsv(stream, header)
        for row in summaries:
            marks = [None if mark is None else int(mark) for mark in row.marks or ()]
            table.add([row.source, not row.fault, row.score, *marks, row.fault])

    def _fault(self, answer: Exercise, question: Exercise) -> Diagnostic | None:
        """Why this is not a right answer to the key's game, or None if it is one."""
        name = f"game {answer.number}"
        if answer.bot_line:
            return _error(answer.bot_line, _WRONG, f"{name} seats a bot")
        assert answer.closed
        record, line = answer.record, answer.closed.opening_line
        if difference := _difference(record.start, question.record.start):
            return _error(line, _WRONG, f"{name} is not the key's: {difference}")
        if _was_played_by_a_bot(record):
            return _error(line, _WRONG, f"{name} was played with a bot, as its tags say")
        if record.game.outcome is None:
            return unfinished_error(answer.closed)
        if record.game.outcome.resigned:
            return _error(line, "unfinished", f"{name} was resigned, not played out")
        first = next((point for _, point in record.game.choices), None)
        if question.best and first and first not in question.best_openings:
            # Students may be shown this, so it does not quote the key's line.
            cell = usual_spelling(record.game.board)(first)
            return _error(line, _WRONG, f"{name} begins with {cell}, which is not a best move")
        at_the_end = (claim for claim in question.claims if claim is not question.best)
        return self._failed_claim(answer.closed, at_the_end)

    def _failed_claim(self, closed: Closed, claims: Iterable[ast.Line]) -> Diagnostic | None:
        interpreter = Interpreter.at(closed.record, self._new_engine)
        for line in claims:
            claim = interpreter.expected_error or line
            try:
                list(interpreter.execute(line))
            except ScriptError as error:
                found = error.diagnostics[0]
                assert claim.statement
                message = f"game {closed.record.number}: {found.message}"
                help = f"line {claim.number} of the key says {claim.statement}"
                return _error(closed.opening_line, found.code, message, help)
        return None


def _error(line: ast.Line, code: str, message: str, help: str | None = None) -> Diagnostic:
    assert line.statement
    return line.error(code, message, line.statement.keyword, help)


def _difference(start: Game, wanted: Game) -> str | None:
    """How an answer's starting position differs from the key's, in words, or None.

    Players are compared by number, so names and signs are the student's to choose.
    """

    def stones(game: Game) -> list[object]:
        return [(game.number_of(player), point) for player, point in game.position]

    if len(start.players) != len(wanted.players):
        return f"it must have {len(wanted.players)} players"
    if start.rules != wanted.rules:
        # Words can be the same for other rules, as in "2 cells blocked". Statements cannot.
        if wanted.variant and str(start.rules) == str(wanted.rules):
            missing = (line for line in wanted.variant if line not in start.rules.statements())
            return f"its rules must have {next(missing, wanted.variant[-1])[:80]}"
        return f"its rule must be {wanted.rules}"
    if stones(start) != stones(wanted):
        return "it starts from another position"
    first = wanted.number_of(wanted.first_player)
    return None if start.number_of(start.first_player) == first else f"player {first} must begin"


def _was_played_by_a_bot(record: Record) -> bool:
    """Whether the record's tags say that a bot had a seat.

    Play, the shell and the page save a bot's moves as choices, and its seat as a tag.
    """
    numbers = range(1, len(record.game.players) + 1)
    return any(record.tags.get(seat_key(number), HUMAN) != HUMAN for number in numbers)
