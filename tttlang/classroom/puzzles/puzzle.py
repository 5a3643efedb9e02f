"""What makes a position a puzzle, how hard it is, and how it is written down."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tttlang.classroom.exercises import task_as_drawn, task_for
from tttlang.classroom.puzzles.threats import blocking_points, completing_points, threatening_points
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.claims import fastest_win, only_win_in
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.interface import CellValue, Engine, Limit, NoAnswer
from tttlang.engine.solver import proven_cells, solve_within
from tttlang.formats.script_writer import setup_lines, tag_line
from tttlang.game import Choice, Game, Point
from tttlang.game.position_rows import write_rows
from tttlang.game.values import default_players

GRADES = ("easy", "medium", "hard")
_MOST_FOR_EASY, _MOST_FOR_MEDIUM = 2, 3


@dataclass(frozen=True)
class Puzzle:
    """A position with one right move."""

    start: Game
    solution: Game
    """The same game, played out perfectly by both sides."""
    win_in: int | None
    """The moves that the win takes, or None where the task is to hold the draw."""
    difficulty: int
    source: str | None = None
    """Where in a record it was found."""

    @property
    def grade(self) -> str:
        """The difficulty as a word: easy, medium or hard."""
        return GRADES[(self.difficulty > _MOST_FOR_EASY) + (self.difficulty > _MOST_FOR_MEDIUM)]


def puzzle_in(start: Game, win_in: int | None, limit: Limit) -> Puzzle | None:
    """The puzzle that a position makes, if just one move wins in `win_in` or, without that, draws.

    `start` is unfinished, and has no choices. The limit is for each question to the solver, and
    NoAnswer is raised if it is not enough.
    """
    if win_in:
        point, depth = only_win_in(start, win_in, limit), win_in
    else:
        point, depth = _only_draw(start, limit)
    if point is None:
        return None
    solution = played_out(start.play(point), BuiltInEngine(limit))
    return Puzzle(start, solution, win_in, _difficulty(start, point, depth))


def _only_draw(start: Game, limit: Limit) -> tuple[Point | None, int]:
    """The one move that draws, if all others lose, and the winner's moves in the slowest loss."""
    if solve_within(start, limit).winner:
        return None, 0
    cells = _all_cells(start, limit)
    draws = [cell.point for cell in cells if cell.winner is None]
    losses = [cell for cell in cells if cell.winner]
    if len(draws) != 1 or not losses:
        return None, 0
    slowest = max(losses, key=lambda cell: cell.plies)
    if has_fast_board(start.rules):  # Turns alternate, so the solver need not be asked again.
        return draws[0], max(1, slowest.plies // 2)
    _, moves = fastest_win(start.play(slowest.point), limit) or (None, 0)
    return draws[0], max(1, moves)


def _difficulty(start: Game, point: Point, depth: int) -> int:
    """The winner's moves that must be seen ahead, and a point for each way to be misled."""
    if point in blocking_points(start) or point in completing_points(start):
        return depth
    threats = set(threatening_points(start))
    return depth + (point not in threats) + bool(threats - {point})


def _all_cells(start: Game, limit: Limit) -> tuple[CellValue, ...]:
    return solve_within(start, replace(limit, threads=1), all_cells=True).cells


def cell_values(puzzle: Puzzle, limit: Limit) -> dict[Point, CellValue]:
    """The value of each legal cell of the puzzle that can be proved within the limit.

    It tries all the cells together. Failing that, in a plain game, each gets its share of the time.
    """
    start, solution = puzzle.start, puzzle.solution
    right = solution.choices[0].point
    values = {right: CellValue(right, solution.winner, solution.move_count)}
    if not has_fast_board(start.rules):
        return values | proven_cells(start, replace(limit, threads=1))
    with suppress(NoAnswer):
        return {cell.point: cell for cell in _all_cells(start, limit)}
    assert limit.seconds
    free = start.legal_points()
    engine = BuiltInEngine(replace(limit, seconds=limit.seconds / len(free)))
    for point in set(free) - {right}:
        after = start.play(point)
        with suppress(NoAnswer):
            if after.outcome:
                values[point] = CellValue(point, after.winner, 1)
            elif engine.solve(after).winner is None:
                values[point] = CellValue(point, None, len(free))
            else:
                end = played_out(after, engine)
                values[point] = CellValue(point, end.winner, end.move_count)
    return values


def puzzle_script(puzzle: Puzzle) -> str:
    """The puzzle as a script, with its solution and the claims that check it."""
    start, mover = puzzle.start, puzzle.start.first_player
    result = f"WINNER {start.number_of(mover)}" if puzzle.win_in else "DRAW"
    lines = [*setup_lines(start), tag_line("difficulty", str(puzzle.difficulty))]
    lines.append(tag_line("grade", puzzle.grade))
    if puzzle.source:
        lines.append(tag_line("source", puzzle.source))
    task = task_for(mover, not puzzle.win_in, mover, puzzle.win_in)
    lines.append(f"NOTE {task_as_drawn(start, task)}.")
    lines.append(f"EXPECT SOLVED {result}" + (f" IN {puzzle.win_in}" if puzzle.win_in else ""))
    for player, point in puzzle.solution.choices:
        lines.append(f"PLAYER_CHOICE {start.number_of(player)} {point}")
    return "".join(f"{line}\n" for line in (*lines, f"EXPECT {result}", "EXPECT PERFECT"))


def puzzle_data(puzzle: Puzzle, values: dict[Point, CellValue]) -> dict[str, Any]:
    """The puzzle as the values of a line of JSON, with the value of each legal cell."""
    start = puzzle.start

    def cell(point: Point) -> dict[str, Any]:
        data = {"x": point.x, "y": point.y, "value": None, "plies": None}
        if value := values.get(point):
            score = 0 if value.winner is None else 1 if value.winner == start.to_move else -1
            data |= {"value": score, "plies": value.plies}
        return data

    return {
        "width": start.board.width,
        "height": start.board.height,
        "win_length": start.win_length,
        "exact": start.exact,
        "rule": start.rule,
        **({"variant": start.variant} if start.variant else {}),
        "position": "/".join(write_rows(start.position, start.board)).replace(" ", ""),
        "to_move": start.number_of(start.first_player),
        "goal": "win" if puzzle.win_in else "hold",
        "win_in": puzzle.win_in,
        "solution": [choice.point for choice in puzzle.solution.choices],
        "difficulty": puzzle.difficulty,
        "grade": puzzle.grade,
        "found_in": puzzle.source,
        "cells": [cell(point) for point in start.legal_points()],
    }


def as_position(game: Game) -> Game:
    """The stones of an unfinished game as a starting position, with Black as X.

    That is the game as its ROW lines are read back, so it has forgotten whatever the rules
    remember besides the stones, such as captured pairs. It may even be over, or raise BadPosition.
    """
    assert game.to_move
    black, players = game.black, default_players()
    stones = [Choice(players[owner != black], at) for at, owner in game.stones().items()]
    return Game.under(game.rules, players, players[game.to_move != black], stones)


def best_move(game: Game, engine: Engine) -> Point:
    """A move of perfect play, for a player whose earlier moves were perfect. Raises NoAnswer.

    Among equals it blocks a threat, as a person would even when all is lost.
    """
    for point in completing_points(game):
        if game.play(point).winner == game.to_move:
            return point
    # The solver judges a game's moves from the first. Where the stones are the whole position,
    # starting from them spares it the earlier ones.
    start, blocks = as_position(game) if has_fast_board(game.rules) else game, blocking_points(game)
    natural = blocks[0] if blocks else engine.solve(start).best
    assert natural
    mistake = engine.first_mistake(start.play(natural), start.to_move)
    return mistake.better if mistake else natural


def played_out(game: Game, engine: Engine) -> Game:
    """The game after perfect play by both sides to its end. Raises NoAnswer."""
    while not game.outcome:
        game = game.play(best_move(game, engine))
    return game
