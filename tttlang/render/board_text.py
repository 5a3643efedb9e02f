"""The board as terminal text."""

from collections.abc import Mapping
from typing import NamedTuple

from tttlang.game import Game, Point
from tttlang.game.values import column_letters
from tttlang.render.colour import seat_style
from tttlang.textio.display import Paint, plain, width

LEGEND = "[ ] last move, ( ) winning line"


class Window(NamedTuple):
    """The part of a board that is drawn."""

    columns: range
    rows: range


def margin_width(game: Game) -> int:
    """How many columns of the terminal the row numbers take, with their spaces."""
    return len(str(game.board.height)) + 2


def cell_width(game: Game) -> int:
    """How many columns of the terminal a cell takes, with its brackets."""
    return max(width(player.sign) for player in game.players) + 2


def board_text(game: Game, paint: Paint = plain) -> str:
    """The whole board as text, with the legend of any forbidden cells."""
    return "\n".join(filter(None, [*board_lines(game, paint), forbidden_legend(game, paint)]))


def forbidden_legend(game: Game, paint: Paint = plain) -> str:
    """The line that explains the mark on forbidden cells, or "" if there are none."""
    if not game.forbidden_points():
        return ""
    return paint(f"{_forbidden_mark(game)} forbidden for {game.to_move}", "dim")


def _forbidden_mark(game: Game) -> str:
    return next(mark for mark in "!?*" if all(player.sign != mark for player in game.players))


def board_lines(
    game: Game,
    paint: Paint = plain,
    *,
    window: Window | None = None,
    cursor: Point | None = None,
    labels: Mapping[Point, tuple[str, str]] | None = None,
) -> list[str]:
    """The lines that draw a board: letters above, then the rows, then column numbers.

    `labels` puts text and a style in free cells. Brackets mark the last move, the winning line and
    the cursor, so none of them needs colour.
    """
    forbidden = dict.fromkeys(game.forbidden_points(), (_forbidden_mark(game), "bold red"))
    labels = forbidden | dict(labels or {})
    columns, rows = window or (range(1, game.board.width + 1), range(1, game.board.height + 1))
    inner = max([cell_width(game) - 2, *(width(text) for text, _ in labels.values())])
    margin = margin_width(game)
    signs = {
        player.sign: (player.sign, seat_style(seat)) for seat, player in enumerate(game.players)
    }
    marks = dict.fromkeys((game.outcome and game.outcome.line) or (), "()")
    winning = set(marks)
    if game.last_choice:
        marks[game.last_choice.point] = "[]"
    if cursor:
        marks[cursor] = "><"

    def draw(text: str, style: str, brackets: str = "  ") -> str:
        text += " " * (inner - width(text))
        if brackets == "  ":
            return f" {paint(text, style)} "
        return paint(f"{brackets[0]}{text}{brackets[1]}", style)

    free = draw(".", "dim")

    def cell(point: tuple[int, int]) -> str:
        player = game.player_at(point)
        if player is None and point not in labels and point != cursor:
            return free
        point = Point(*point)
        text, style = signs[player.sign] if player else labels.get(point, (".", "bold"))
        if point in winning or point == cursor:
            style += " reverse"
        return draw(text, style, marks.get(point, "  "))

    def ruler(names: list[str]) -> str:
        return paint(
            " " * margin + "".join(f" {name:<{inner + 1}}" for name in names).rstrip(), "dim"
        )

    return [
        ruler([column_letters(x) for x in columns]),
        *(
            (paint(f"{y:>{margin - 1}} ", "dim") + "".join(cell((x, y)) for x in columns)).rstrip()
            for y in rows
        ),
        ruler([str(x) for x in columns]),
    ]
