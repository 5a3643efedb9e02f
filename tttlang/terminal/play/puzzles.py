"""Poses puzzles in turn, answers with the best defence, and says whether each was solved."""

import sys
from collections.abc import Sequence

from tttlang.classroom.exercises import Exercise, task_for
from tttlang.classroom.puzzles.puzzle import best_move
from tttlang.engine.interface import Engine, NoAnswer
from tttlang.game import Game, Record
from tttlang.game.describe import describe_result, move_name
from tttlang.interpreter.interpreter import Interpreter
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError
from tttlang.render.board_text import board_text
from tttlang.render.colour import painter
from tttlang.render.report import describe_move
from tttlang.terminal.play.plain_text import Ask
from tttlang.terminal.play.typed_input import (
    command_named,
    describe_refusal,
    typed_move,
    what_to_type,
)
from tttlang.textio.display import counted


def pose_puzzles(puzzles: Sequence[Exercise], engine: Engine, ask: Ask, row_first: bool) -> None:
    """Pose each puzzle, all of which are for two players, and print the score at the end."""
    player, solved = _PuzzlePlayer(engine, ask, row_first), 0
    last_help = None
    try:
        for puzzle in puzzles:
            if (help := _help(puzzle.record.start)) != last_help:
                print(last_help := help)
            print(f"\nPuzzle {puzzle.number}: {_task(puzzle, engine)}. {puzzle.record.game.rules}.")
            try:
                solved += player.pose(puzzle.record.start)
            except NoAnswer:
                print("Not judged: the solver found no answer in the time that it has.")
    finally:
        print(f"\nSolved {solved} of {counted(len(puzzles), 'puzzle')}.")


def _help(game: Game) -> str:
    return f"Type {what_to_type(game)}. skip goes on to the next puzzle, and quit stops."


def _task(puzzle: Exercise, engine: Engine) -> str:
    """What the player must do. Where no claim says, the solver does, as it judges the answer."""
    if puzzle.goal:
        return puzzle.task
    mover = puzzle.record.start.first_player
    try:
        winner, moves = engine.fastest_win(puzzle.record.start) or (None, None)
    except NoAnswer:
        return task_for(mover)
    return task_for(mover, winner is None, winner, moves)


class _PuzzlePlayer:
    """Plays the defence in puzzles, and judges the moves that are typed."""

    def __init__(self, engine: Engine, ask: Ask, row_first: bool) -> None:
        self._engine, self._ask, self._row_first = engine, ask, row_first
        self._paint = painter(sys.stdout)

    def pose(self, game: Game) -> bool:
        """Play one puzzle out, and say whether it was solved. Any best move will do."""
        solver = game.to_move
        print(board_text(game, self._paint))
        while not game.outcome:
            if game.to_move != solver:
                game = game.play(best_move(game, self._engine))
            elif (after := self._answer(game)) is None:
                print("Skipped.")
                return False
            elif mistake := self._engine.first_mistake(after, solver):
                verdict = self._paint("Not solved", "bold red")
                print(f"{verdict}: {move_name(mistake.better)} is better.")
                return False
            else:
                game = after
            print(f"{describe_move(game)}\n{board_text(game, self._paint)}")
        print(f"{self._paint('Solved', 'bold green')}. {describe_result(game, move_name)}.")
        return True

    def _answer(self, game: Game) -> Game | None:
        """The game after a legal move, or None for a skip. Raises EOFError for quit."""
        # Under gravity a single letter is a column.
        skips = ("skip",) if game.rules.geometry.has_gravity else ("skip", "s")
        while (text := self._ask(f"{game.to_move} to move: ").strip()).lower() not in skips:
            command = command_named(text, game)
            if command == "quit":
                raise EOFError
            if command or not text:
                print(_help(game))
                continue
            try:
                move, _ = typed_move(text, game, self._row_first)
                interpreter = Interpreter.at(Record(game), None)
                list(interpreter.execute(ast.Line(0, text, move)))
            except ScriptError as error:
                print(describe_refusal(error.diagnostics[0]))
            else:
                return interpreter.game
        return None
