"""What the engine found, drawn on the board that it is about."""

from collections.abc import Sequence

from tttlang.engine.reviewer.verdicts import Review
from tttlang.engine.solver import CellValue
from tttlang.game.describe import describe_result
from tttlang.game.game import Game
from tttlang.game.values import Point
from tttlang.render.board_svg import as_drawn, uses_stones
from tttlang.render.notebook.markup import aside, board, card, scrolling, table, verdict
from tttlang.render.notebook.records import setting
from tttlang.render.review import describe_losing_move, describe_verdict, percent, symbol
from tttlang.render.solution import cell_label

_COLOURS = {"win": "#1d7a43", "draw": "#6b6659", "loss": "#b3261e", "advice": "#1f62c4"}
_STAR = "★"


def advice_html(game: Game, words: str, best: Point | None, cells: Sequence[CellValue] = ()) -> str:
    """The position with the value of each of `cells` or, without them, a star on the best move."""
    labels = {}
    for value in cells:
        label, kind = cell_label(game, value)
        labels[value.point] = label, _COLOURS[kind]
    legend = cells and f"For {game.to_move}: W wins, D draws, L loses, with the moves to the end."
    return card(
        board(game, labels or _starred(best)),
        verdict(game, words),
        setting(game),
        aside(as_drawn(game, legend or "")),
    )


def review_html(game: Game, review: Review) -> str:
    """The marks beside the last position, and then the position after the move that lost."""
    has_chances = any(chance is not None for chance in review.chances)
    rows = []
    for each, chance in zip(review.verdicts, review.chances, strict=True):
        player, point = each.choice
        side = ("black" if player == game.black else "white") if uses_stones(game) else player.sign
        cells = [str(each.number), side, point.name + symbol(each), describe_verdict(each)]
        cells += ["" if chance is None else percent(chance)] * has_chances
        rows.append((cells, "font-weight:bold;color:#e0483a" if symbol(each) else ""))
    headings = ["Move", "Player", "Cell", "Mark"] + ["Chance"] * has_chances
    losing = review.losing_move
    cards = card(
        board(game),
        verdict(game, f"{describe_result(game)}."),
        setting(game),
        "" if losing else aside(describe_losing_move(game, review)),
        aside("Each chance is the mover's, after the move. A draw is 50%." * has_chances),
        scrolling(table(headings, rows)) if rows else "",
    )
    if losing:
        then = game.restart().play_all([point for _, point in game.choices[: losing.number]])
        picture = board(then, _starred(losing.better))
        cards += card(picture, verdict(game, describe_losing_move(game, review)))
    return cards


def _starred(point: Point | None) -> dict[Point, tuple[str, str]]:
    return {point: (_STAR, _COLOURS["advice"])} if point else {}
