"""Reads a key or a student's answers: each game, with what its record does not keep."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from tttlang.engine.interface import NewEngine
from tttlang.formats.detect import is_script, with_head
from tttlang.formats.options import ReadOptions
from tttlang.game import Game, Player, Point, Record
from tttlang.interpreter import events
from tttlang.interpreter.runner import ScriptRunner
from tttlang.interpreter.setup import is_human
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import parse_lines
from tttlang.pipeline import run_file
from tttlang.render.board_svg import stone_colour, uses_stones
from tttlang.textio.decoding import LineReader

_ABOUT_THE_WHOLE_GAME = ast.Expect | ast.ExpectMoves | ast.ExpectPerfect


@dataclass
class Exercise:
    """One game of a file, with the claims and the diagnostics that its record does not keep."""

    number: int
    closed: events.Closed | None = None
    """None if it has an error or, where there is no engine, if a bot was to move."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    goal: ast.Expect | None = None
    """What it claims of perfect play before its first move."""
    last_claims: list[ast.Line] = field(default_factory=list)
    """Those after the last move of its main line, each EXPECT ERROR with its statement."""
    best: ast.Line | None = None
    """Its EXPECT BEST before its first move, which lists the right ways to begin."""
    bot_line: ast.Line | None = None

    @property
    def record(self) -> Record:
        """The record of the game, which must have been read without an error."""
        assert self.closed
        return self.closed.record

    @property
    def best_openings(self) -> list[Point]:
        """The cells that `best` names, if it is there."""
        claim, start = self.best and self.best.statement, self.record.start
        cells = claim.cells if isinstance(claim, ast.ExpectBest) else ()
        return [start.locate(cell.unresolved) if cell.unresolved else cell.point for cell in cells]

    @property
    def claims(self) -> list[ast.Line]:
        """The claims that an answer must meet: `best` at its start, and the others at its end.

        Where this game stops short of its end, what it says of that position holds only there.
        """
        last = self.last_claims
        if not self.record.game.outcome:
            last = [line for line in last if isinstance(line.statement, _ABOUT_THE_WHOLE_GAME)]
        return [self.best, *last] if self.best else last

    @property
    def task(self) -> str:
        """The task in words, such as "X to move and win in 2".

        Without a goal, the game's result tells what it is.
        """
        game, goal = self.record.game, self.goal
        status, winner = game.status, game.winner
        if goal:
            status = goal.status
            winner = game.players[goal.winner.value - 1] if goal.winner else None
        moves = goal.moves.value if goal and goal.moves else None
        return task_for(game.first_player, status == "draw", winner, moves)


def task_for(
    mover: Player, is_draw: bool = False, winner: Player | None = None, moves: int | None = None
) -> str:
    """A puzzle's task in words, from as much as is known of the result."""
    if is_draw or (winner == mover and moves):
        return f"{mover.sign} to move and {f'win in {moves}' if moves else 'hold the draw'}"
    ending = "" if winner is None else " and win" if winner == mover else " and hold out longest"
    return f"{mover.sign} to move{ending}"


def task_as_drawn(start: Game, task: str) -> str:
    """The task, naming the mover by colour where a picture has stones and no signs."""
    if not uses_stones(start):
        return task
    mover = start.first_player
    return stone_colour(start, mover).capitalize() + task.removeprefix(mover.sign)


def read_exercises(
    stream: BinaryIO, name: str, options: ReadOptions, new_engine: NewEngine | None
) -> Iterator[Exercise]:
    """Each game of a file as an exercise. Raises Unreadable.

    Diagnostics from before the first game come as an exercise numbered 0.
    """
    head, stream = with_head(stream)
    reader = _ExerciseReader()
    if is_script(head, name, options):
        lines = parse_lines(LineReader(stream, code_page=options.encoding))
        return reader.read(ScriptRunner(new_engine).events(reader.watch(lines)))
    return reader.read(run_file(stream, name, options, new_engine, False))


class _ExerciseReader:
    """Sees both the lines that go into the interpreter and the events that come out."""

    def __init__(self) -> None:
        self._exercise = Exercise(0)
        self._depth = 0
        self._has_moved = self._has_exited = self._was_refused = False

    def watch(self, lines: Iterable[ast.Line | Diagnostic]) -> Iterator[ast.Line | Diagnostic]:
        """Pass the lines on to the interpreter, and note each once it has been carried out."""
        for line in lines:
            yield line
            # By now the line has been carried out, with any moves of bots that came before it.
            if isinstance(line, ast.Line) and not self._has_exited:
                self._note(line)

    def read(self, run_events: Iterable[events.Event]) -> Iterator[Exercise]:
        """Gather the interpreter's events into exercises."""
        for event in run_events:
            match event:
                case events.Opened(number):
                    if self._exercise.number or self._exercise.diagnostics:
                        yield self._exercise
                    self._exercise, self._depth = Exercise(number), 0
                    self._has_moved = self._has_exited = False
                case Diagnostic() if len(self._exercise.diagnostics) < 1000:
                    self._exercise.diagnostics.append(event)
                case events.Refused():
                    self._was_refused = True
                case events.Closed():
                    self._exercise.closed = event
                case events.VariationOpened() | events.VariationClosed():
                    self._depth += 1 if isinstance(event, events.VariationOpened) else -1
                case events.Moved() | events.Undone() | events.Resigned() if not self._depth:
                    self._has_moved = True
                    self._exercise.last_claims.clear()
        yield self._exercise

    def _note(self, line: ast.Line) -> None:
        statement, exercise = line.statement, self._exercise
        was_refused, self._was_refused = self._was_refused, False
        if isinstance(statement, ast.Exit):
            self._has_exited = True
        elif isinstance(statement, ast.PlayerBot) and not is_human(statement):
            exercise.bot_line = exercise.bot_line or line
        elif (was_refused or isinstance(statement, ast.Claim)) and not self._depth:
            exercise.last_claims.append(line)
            if isinstance(statement, ast.Expect) and statement.solved and not self._has_moved:
                exercise.goal = statement
            elif isinstance(statement, ast.ExpectBest) and not self._has_moved:
                exercise.best = line
