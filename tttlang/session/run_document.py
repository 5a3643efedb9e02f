"""Runs the game of a document, and writes down what came of its bots and its random draw."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tttlang.engine.interface import NewEngine
from tttlang.game import Game, Record
from tttlang.interpreter import events
from tttlang.interpreter.interpreter import Interpreter, undoable_steps
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, encoding_warning, first_error
from tttlang.language.parser import statement_of
from tttlang.session.document import Document, Entry
from tttlang.session.script_editor import ScriptEditor
from tttlang.session.seats import seat_tag
from tttlang.textio.decoding import has_undecoded_bytes, raw_lines

_MOST_DIAGNOSTICS = 1000


@dataclass
class GameRun:
    """What running one game gave. After an error there is no interpreter."""

    interpreter: Interpreter | None = None
    record: Record | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    outputs: list[events.Output] = field(default_factory=list)


def run_game(
    document: Document,
    new_engine: NewEngine | None,
    leave_open: bool = False,
    seed: int | None = None,
) -> GameRun:
    """Run the document's game, and write its bots' moves and its first player into it.

    With `leave_open` the end of the text implies nothing, as in a shell that is still going. `seed`
    stands in for a fresh one, where the game has no SEED.
    """
    run, recorder = GameRun(), _BotMoveRecorder(document)
    runner = ScriptRunner(new_engine, games_before=document.number - 1)

    def lines() -> Iterator[ast.Line | Diagnostic]:
        for line in recorder.lines(with_tail=not leave_open):
            yield line
            is_opening = isinstance(line, ast.Line) and isinstance(line.statement, ast.NewGame)
            if is_opening and runner.latest and seed is not None:
                runner.latest.setup.seed = seed

    for event in runner.events(lines(), leave_open):
        recorder.observe(event)
        if isinstance(event, Diagnostic) and len(run.diagnostics) < _MOST_DIAGNOSTICS:
            run.diagnostics.append(event)
        elif isinstance(event, events.Closed | events.Abandoned):
            run.record = event.record
        elif isinstance(event, events.Output):
            run.outputs.append(event)
    if runner.latest and not first_error(run.diagnostics):
        run.interpreter = runner.latest
        recorder.settle(run.interpreter)
    return run


class _BotMoveRecorder:
    """Copies the body as it runs, and puts in the lines that stand for what bots did.

    The runner takes a line only once the one before has given all its events, so each event
    belongs to the line that was handed out last. Bots that an implied START sets going move
    before that line's own statement, and all others after it.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._editor = ScriptEditor(replace(document, body=[]))
        self._waiting: Entry | None = None
        self._game: Game | None = None
        self._is_bots_move = False

    def lines(self, with_tail: bool) -> Iterator[ast.Line | Diagnostic]:
        document, read = self._document, self._document.encoding.read
        tail = [Entry(raw, statement_of(read(raw))) for raw in raw_lines(document.tail)]
        first = 1 + len(document.above)
        warns = document.encoding.is_legacy and not document.encoding.code_page
        for index, entry in enumerate(document.body + tail * with_tail):
            if warns and has_undecoded_bytes(entry.raw):
                warns = False
                yield encoding_warning(first + index, read(entry.raw))
            self._waiting = entry if index < len(document.body) else None
            if not isinstance(entry.statement, ast.Action):
                self._copy_line()
            if entry.statement:
                yield ast.Line(first + index, read(entry.raw), entry.statement)
            self._copy_line()

    def observe(self, event: events.Event) -> None:
        if isinstance(event, events.Thinking):
            self._is_bots_move = True
        elif isinstance(event, events.Moved) and self._is_bots_move:
            self._is_bots_move = False
            self._editor.choice(event.game)
        elif isinstance(event, events.Undone):
            undo = self._waiting and self._waiting.statement
            assert isinstance(undo, ast.Undo) and self._game
            self._copy_line()
            asked = undo.steps.value if undo.steps else 1
            # With bots seated, UNDO went on until a person was to move.
            if more := undoable_steps(self._game) - undoable_steps(event.game) - asked:
                self._editor.undo_line(more)
        elif isinstance(event, events.Moved | events.Resigned):
            self._copy_line()
        self._game = getattr(event, "game", self._game)

    def settle(self, interpreter: Interpreter) -> None:
        """Give the document the copied body, with its PLAYER_BOT lines made tags."""
        document = self._document
        document.body = self._editor.document.body
        for index, entry in enumerate(document.body):
            if isinstance(entry.statement, ast.PlayerBot):
                entry = document.body[index] = document.restated(entry, seat_tag(entry.statement))
            if isinstance(entry.statement, ast.Tag):
                interpreter.tags[entry.statement.key.value] = entry.statement.value.value
        if interpreter.game:
            self._editor.first_player(interpreter.game)
        interpreter.forget_line_numbers()

    def _copy_line(self) -> None:
        if self._waiting:
            self._editor.document.add(self._waiting)
        self._waiting = None
