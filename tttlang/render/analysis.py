"""The best moves of a position, as text and as data."""

from dataclasses import asdict
from typing import Any

from tttlang.engine.gomoku.results import Analysis, Candidate
from tttlang.game import Game
from tttlang.game.describe import number_or_none
from tttlang.game.row_numbers import cell_name
from tttlang.render.board_text import board_lines
from tttlang.textio.display import Paint, counted

_LONGEST_LINE = 12


def _chance_text(candidate: Candidate) -> str:
    percent = round(100 * candidate.chance)
    # 0% and 100% are kept for results that are proved, or that the search has seen.
    return f"{percent if candidate.plies or candidate.proved else min(max(percent, 1), 99)}%"


def analysis_text(game: Game, analysis: Analysis, paint: Paint) -> str:
    """The board with the moves numbered on it, and then their rows."""
    labels = {
        each.point: (str(rank), "bold green" if rank == 1 else "yellow")
        for rank, each in enumerate(analysis.candidates, 1)
    }
    board = "\n".join(board_lines(game, paint, labels=labels))
    against = ", if all the others play against them" * (len(game.players) > 2)
    heading = f"The best moves for {game.to_move}{against}:"
    return f"{board}\n\n{heading}\n{candidates_text(game, analysis, paint)}"


def candidates_text(game: Game, analysis: Analysis, paint: Paint) -> str:
    """A table of the best moves, with the score, chance and line of each."""
    candidates = analysis.candidates
    has_proofs = any(each.proved for each in candidates)
    lines = [paint(f"    move  score  chance  {'proved  ' * has_proofs}line", "dim")]
    for rank, each in enumerate(candidates, 1):
        shown = each.line if each.plies else each.line[:_LONGEST_LINE]
        move, *line = (cell_name(point, game.board) for point in (each.point, *shown))
        figures = f"{move:<4} {each.score_text:>6} {_chance_text(each):>7}"
        if has_proofs:
            figures += f"  {'yes' if each.proved else 'no':<6}"
        row = f"{rank:>2}. {figures}  {' '.join(line)}"
        lines.append(paint(row, "bold") if rank == 1 else row)
    if any(each.plies or (each.proved and each.score) for each in candidates):
        lines.append("W wins and L loses, with the moves to the end.")
    if any(each.proved and not each.score for each in candidates):
        lines.append("D draws.")
    if not has_proofs and any(each.plies for each in candidates):
        lines.append("None of this is proved.")
    work = f"{counted(analysis.nodes, 'position')} in {analysis.seconds:.1f} s"
    return "\n".join([*lines, paint(f"Depth {analysis.depth}; {work}.", "dim")])


def analysis_data(game: Game, analysis: Analysis) -> dict[str, Any]:
    """An analysis as the data that `--json` prints."""
    return {"to_move": number_or_none(game, game.to_move), **asdict(analysis)}
