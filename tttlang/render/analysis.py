"""Solutions and reviews, as text and as data."""

from typing import Any

from tttlang.engine.reviewing import Review, Verdict
from tttlang.engine.solving import CellValue, Solution
from tttlang.formats.jsonl import number_or_none
from tttlang.game.diagram import board_lines
from tttlang.game.display import Paint, pad, width
from tttlang.game.game import Game
from tttlang.game.marks import Marks
from tttlang.game.words import counted, solved_words

_STYLES = {"win": "bold green", "draw": "yellow", "loss": "red"}
_SYMBOLS = {
    "best": "",
    "fair": "",
    "slower win": "?!",
    "faster loss": "?!",
    "missed win": "?",
    "blunder": "??",
    "lets the opponent win next move": "??",
}


def cell_label(game: Game, value: CellValue) -> tuple[str, str]:
    """Short text for a cell, and what it is for the mover: a win, a draw or a loss."""
    if value.winner is None:
        return "D", "draw"
    return (
        (f"W{value.plies}", "win") if value.winner == game.to_move else (f"L{value.plies}", "loss")
    )


def solution_text(game: Game, solution: Solution, paint: Paint) -> str:
    labelled = ((value.point, *cell_label(game, value)) for value in solution.cells)
    lines = board_lines(
        game, paint, labels={at: (text, _STYLES[kind]) for at, text, kind in labelled}
    )
    lines.append("")
    if solution.cells:
        lines.append(f"For {game.to_move}: W wins, D draws, L loses, with the moves to the end.")
    lines.append(paint(solved_words(game, solution.winner, solution.best), "bold"))
    lines.append(paint(f"Searched {counted(solution.nodes, 'position')}.", "dim"))
    return "\n".join(lines)


def solution_data(game: Game, solution: Solution, with_cells: bool) -> dict[str, Any]:
    data: dict[str, Any] = {
        "winner": number_or_none(game, solution.winner),
        "best": solution.best,
        "nodes": solution.nodes,
    }
    if with_cells:
        data["cells"] = [
            {"x": x, "y": y, "winner": number_or_none(game, winner), "plies": plies}
            for (x, y), winner, plies in solution.cells
        ]
    return data


def symbol(verdict: Verdict) -> str:
    return _SYMBOLS[verdict.mark]


def verdict_words(verdict: Verdict) -> str:
    words = f"{verdict.mark} ({'proven' if verdict.proven else 'estimate'})"
    return f"{words}; better: {verdict.better.name}" if verdict.better else words


def losing_words(game: Game, review: Review) -> str:
    verdict = review.losing_move
    if verdict is None:
        return "No single move was found that lost the game." if game.winner else ""
    player, point = verdict.choice
    lost = "lost the game" if verdict.proven else "probably lost the game"
    instead = f"; play {verdict.better.name} instead" if verdict.better else ""
    return f"Move {verdict.number}, {point.name} by {player}, {lost}{instead}."


def review_text(game: Game, review: Review, paint: Paint) -> str:
    columns = max(width(player.sign) for player in game.players)
    rows = []
    for verdict in review.verdicts:
        player, point = verdict.choice
        cell = point.name + symbol(verdict)
        move = f"{verdict.number:>4}. {pad(player.sign, columns)} {cell:<7}"
        words = verdict_words(verdict)
        rows.append(f"{move} {paint(words, 'bold red') if symbol(verdict) else words}")
    return "\n".join([*rows, "", paint(losing_words(game, review), "bold")]).rstrip()


def review_data(game: Game, review: Review) -> dict[str, Any]:
    def data(verdict: Verdict) -> dict[str, Any]:
        player, (x, y) = verdict.choice
        move = {"number": verdict.number, "player": game.number_of(player), "x": x, "y": y}
        return move | {"mark": verdict.mark, "proven": verdict.proven, "better": verdict.better}

    losing = review.losing_move
    return {"moves": list(map(data, review.verdicts)), "losing_move": losing and data(losing)}


def marks_of(game: Game, review: Review) -> Marks:
    return Marks(
        tuple(map(symbol, review.verdicts)),
        tuple(map(verdict_words, review.verdicts)),
        losing_words(game, review),
    )
