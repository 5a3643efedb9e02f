"""Judges the moves with which a person answers a puzzle, and plays the defence."""

from contextlib import suppress
from dataclasses import replace

from tttlang.classroom.exercises import Exercise, task_for
from tttlang.classroom.puzzles.puzzle import best_move
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.claims import fastest_win
from tttlang.engine.general.boards.from_game import point_of
from tttlang.engine.interface import Limit, NoAnswer
from tttlang.engine.solver import proofs_of, solve_within
from tttlang.game import Game, Point
from tttlang.game.row_numbers import cell_name

# A person waits for these searches, which may well fail, so they get only a part of the time.
_PART_FOR_LENGTH, _PART_FOR_A_MOVE, _FEWEST_SECONDS = 1 / 30, 1 / 6, 2


class Judge:
    """The judge of one puzzle. Its methods raise NoAnswer if the limit is not enough.

    Only perfect play solves a puzzle. But that no quicker win exists is far harder to prove than a
    long win itself, so where the fastest is not known, any move that keeps the win is right.
    """

    def __init__(self, puzzle: Exercise, limit: Limit) -> None:
        self._limit, self._engine = limit, BuiltInEngine(limit)
        start, goal = puzzle.record.start, puzzle.goal
        mover = start.first_player
        self._takes_any_win = False
        self.task = task_for(mover)
        """What the player must do. Where no claim says, the solver does."""
        if not (goal and goal.moves):
            with suppress(NoAnswer):
                winner, moves = solve_within(start, limit).winner, None
                if winner == mover:
                    with suppress(NoAnswer):
                        _, moves = fastest_win(start, self._part(_PART_FOR_LENGTH)) or (None, None)
                    self._takes_any_win = not moves
                self.task = task_for(mover, winner is None, winner, moves)
        if goal:
            self.task = puzzle.task

    def objection(self, after: Game) -> str | None:
        """Why the player's latest move is wrong, or None if it is right."""
        before = after.undo()
        if not self._takes_any_win:
            mistake = self._engine.first_mistake(after, before.to_move)
            return f"{cell_name(mistake.better, after.board)} is better" if mistake else None
        try:
            if solve_within(after, self._part(_PART_FOR_A_MOVE)).winner == before.to_move:
                return None
            doubt = ""
        except NoAnswer:
            doubt = ", and no win was found after your move; --solve-time allows a longer search"
        better = self._engine.solve(before).best
        assert better
        if before.play(better) == after:
            return None
        return f"{cell_name(better, after.board)} wins{doubt}"

    def defence(self, game: Game) -> Point:
        """The opponent's reply: the best, or else the one that is known to hold out longest."""
        if not self._takes_any_win:
            return best_move(game, self._engine)
        proofs = proofs_of(game, self._limit)
        proofs.value()
        return point_of(game, proofs.defences(1)[0])

    def _part(self, part: float) -> Limit:
        seconds = self._limit.seconds
        return replace(
            self._limit, seconds=seconds and min(seconds, max(_FEWEST_SECONDS, part * seconds))
        )
