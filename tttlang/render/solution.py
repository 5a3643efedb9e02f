"""A solution as text, as JSON data and as a record with its proof."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from tttlang.game import Game, Move
from tttlang.game.describe import describe_solution, number_or_none
from tttlang.game.row_numbers import cell_name
from tttlang.render.board_text import board_lines
from tttlang.textio.display import Paint, counted

if TYPE_CHECKING:
    from tttlang.engine.interface import CellValue, Solution

_STYLES = {"win": "bold green", "draw": "yellow", "loss": "red"}


def cell_label(game: Game, value: CellValue) -> tuple[str, str]:
    """Short text for a cell, and what it is for the mover: a win, a draw or a loss."""
    if value.winner is None:
        return "D", "draw"
    plies = value.plies or ""
    return (f"W{plies}", "win") if value.winner == game.to_move else (f"L{plies}", "loss")


def cell_legend(game: Game) -> str:
    """The sentence that explains the labels of `cell_label`."""
    return f"For {game.to_move}: W wins, D draws, L loses, with the moves to the end."


def cells_text(game: Game, cells: Sequence[CellValue], paint: Paint) -> str:
    """The board, with the value of each of these cells."""
    labelled = ((value.point, *cell_label(game, value)) for value in cells)
    lines = board_lines(
        game, paint, labels={at: (text, _STYLES[kind]) for at, text, kind in labelled}
    )
    lines.append("")
    if cells:
        lines.append(cell_legend(game))
    if not all(value.plies for value in cells):
        lines.append("A letter alone is a result that was proved without its length.")
    return "\n".join(lines)


def solution_text(game: Game, solution: Solution, line: Sequence[Move], paint: Paint) -> str:
    """The board with its cells' values, then the result, any winning line and the work done."""
    lines = [cells_text(game, solution.cells, paint)]
    lines.append(paint(describe_solution(game, solution.winner, solution.best), "bold"))
    if solution.plies:
        length = counted(solution.plies, "more move")
        lines.append(f"The game lasts {length}, if the winner hurries and the loser delays.")
    if line:
        names = " ".join(cell_name(move.choice.point, game.board) for move in line)
        lines += wrap(f"A winning line: {names}{'.' if line[-1].game.outcome else ' ...'}", 100)
    lines.append(paint(f"Searched {counted(solution.nodes, 'position')}.", "dim"))
    return "\n".join(lines)


def _with_line(note: str | None, line: str) -> str:
    return f"{note}\n{line}" if note else line


def solution_data(
    game: Game, solution: Solution, with_cells: bool, with_plies: bool = False
) -> dict[str, Any]:
    """A solution as the data that `--json` prints."""
    data: dict[str, Any] = {
        "winner": number_or_none(game, solution.winner),
        "best": solution.best,
        "nodes": solution.nodes,
    }
    if with_plies:
        data["plies"] = solution.plies
    if with_cells:
        data["cells"] = [
            {"x": x, "y": y, "winner": number_or_none(game, winner), "plies": plies}
            for (x, y), winner, plies in solution.cells
        ]
    return data
