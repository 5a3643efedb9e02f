"""Poses puzzles in turn, answers with the best defence, and says whether each was solved."""

import sys
from collections.abc import Sequence

from tttlang.classroom.exercises import Exercise
from tttlang.classroom.puzzles.judge import Judge
from tttlang.engine.interface import Limit, NoAnswer
from tttlang.game import Game, Record
from tttlang.game.describe import describe_result, ruler_names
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


def pose_puzzles(puzzles: Sequence[Exercise], limit: Limit, ask: Ask, row_first: bool) -> None:
    """Pose each puzzle, all of which are for two players, and print the score at the end."""
    player, solved = _PuzzlePlayer(ask, row_first), 0
    last_help = None
    try:
        for puzzle in puzzles:
            if (help := _help(puzzle.record.start)) != last_help:
                print(last_help := help)
            judge = Judge(puzzle, limit)
            print(f"\nPuzzle {puzzle.number}: {judge.task}. {puzzle.record.game.rules}.")
            try:
                solved += player.pose(puzzle.record.start, judge)
            except NoAnswer:
                print("Not judged: the solver found no answer in time; --solve-time allows more.")
    finally:
        print(f"\nSolved {solved} of {counted(len(puzzles), 'puzzle')}.")


def _help(game: Game) -> str:
    return f"Type {what_to_type(game)}. skip goes on to the next puzzle, and quit stops."


class _PuzzlePlayer:
    """Asks for the moves of puzzles, and shows what their judge makes of them."""

    def __init__(self, ask: Ask, row_first: bool) -> None:
        self._ask, self._row_first = ask, row_first
        self._paint = painter(sys.stdout)

    def pose(self, game: Game, judge: Judge) -> bool:
        """Play one puzzle out, and say whether it was solved."""
        solver = game.to_move
        print(board_text(game, self._paint))
        while not game.outcome:
            if game.to_move != solver:
                game = game.play(judge.defence(game))
            elif (after := self._answer(game)) is None:
                print("Skipped.")
                return False
            elif objection := judge.objection(after):
                verdict = self._paint("Not solved", "bold red")
                print(f"{verdict}: {objection}.")
                return False
            else:
                game = after
            print(f"{describe_move(game)}\n{board_text(game, self._paint)}")
        result = describe_result(game, ruler_names(game.board))
        print(f"{self._paint('Solved', 'bold green')}. {result}.")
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
