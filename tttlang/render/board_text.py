"""The board as terminal text, with the legend of its marks.

Whatever a rule adds to the picture comes from `Game`, so a new rule is drawn with no change here.
No mark needs colour, and none can be taken for a sign: a sign is one character, and a mark is a
pair of brackets, a blank, or a cell filled from edge to edge.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tttlang.game import Game, Point
from tttlang.game.rules.base import Mark, Region
from tttlang.game.values import column_letters
from tttlang.render.colour import seat_style
from tttlang.textio.display import Paint, plain, width

MARK_MEANINGS: dict[Mark, str] = {
    "blocked": "blocked",
    "lifted": "just lifted",
    "vanishing": "vanishes next",
}
_BRACKETS: dict[Mark, str] = {"lifted": "~~", "vanishing": "{}"}
_LAYER_GAP, _FRAME = "   ", "|"


class Window(NamedTuple):
    """The part of a board that is drawn."""

    columns: range
    rows: range


class BoardLayout:
    """Where on the terminal the cells of a window stand, given the gaps and frames between them.

    Columns and lines count from 0 at the top left of what `board_lines` gives.
    """

    def __init__(self, game: Game, window: Window | None = None, cell: int | None = None) -> None:
        """`cell` is the width of a cell, if that is more than the signs need."""
        board, geometry = game.board, game.rules.geometry
        self.window = window or Window(range(1, board.width + 1), range(1, board.height + 1))
        self.margin, self.cell = _margin_width(game), cell or _cell_width(game)
        self.regions = regions = game.markings.regions
        self._board = board
        # The letters and, above them, any names of layers.
        self._lines_above = 1 + (geometry.layers > 1)
        # What stands to the left of a column, and which rows have a line of a frame above them.
        self._gaps = {z * geometry.layer_width + 1: _LAYER_GAP for z in range(1, geometry.layers)}
        self._gaps |= {x: _FRAME for each in regions for x in (each.first.x, each.last.x + 1)}
        self.framed_rows = {y for each in regions for y in (each.first.y, each.last.y + 1)}

        columns, rows = self.window
        self.lefts: dict[int, int] = {}
        self.tops: dict[int, int] = {}
        left, top = self.margin, self._lines_above
        for x in columns:
            self.lefts[x] = left = left + len(self.gap_before(x))
            left += self.cell
        for y in rows:
            self.tops[y] = top = top + (y in self.framed_rows)
            top += 1
        self.width = left + len(self.gap_before(columns.stop))
        self.height = top + (rows.stop in self.framed_rows) + 1

    def gap_before(self, x: int) -> str:
        """What stands between a column and the one before. An edge has a frame, but no gap."""
        gap, columns = self._gaps.get(x, ""), self.window.columns
        return gap.strip() if x in (columns.start, columns.stop) else gap

    def column_at(self, column: int) -> int | None:
        """The board's column at this column of the terminal, if there is one."""
        return next((x for x, left in self.lefts.items() if 0 <= column - left < self.cell), None)

    def row_at(self, line: int) -> int | None:
        """The board's row on this line, if there is one."""
        return next((y for y, top in self.tops.items() if top == line), None)

    def capacity(self, columns: int, lines: int) -> tuple[int, int]:
        """How many columns and rows of the board fit in this room, wherever it is scrolled to."""
        across = [len(self._gaps.get(x, "")) for x in range(1, self._board.width + 2)]
        down = [int(y in self.framed_rows) for y in range(1, self._board.height + 2)]
        return (
            _most_cells(across, self.cell, columns - self.margin),
            _most_cells(down, 1, lines - self._lines_above - 1),
        )


def _most_cells(gaps: Sequence[int], cell: int, room: int) -> int:
    """How many cells in a row always fit. `gaps` has the one before each cell, and a last one."""
    sums = [0, *accumulate(gaps)]
    for count in range(min(len(gaps) - 1, room // cell), 1, -1):
        widest = max(end - start for start, end in zip(sums, sums[count + 1 :], strict=False))
        if count * cell + widest <= room:
            return count
    return 1


def _margin_width(game: Game) -> int:
    """How many columns of the terminal the row numbers take, with their spaces."""
    return len(str(game.board.height)) + 2


def _cell_width(game: Game) -> int:
    """How many columns of the terminal a cell takes, with its brackets."""
    return max(width(player.sign) for player in game.players) + 2


def refused_points(game: Game) -> set[Point]:
    """The free cells that a picture shows as not allowed now.

    Those that are blocked have their own mark, and those in mid-air need none.
    """
    geometry = game.rules.geometry
    if game.outcome or not game.rules.added:
        return set()
    free = [point for point in game.free_points() if point not in geometry.blocked]
    if geometry.has_gravity:
        # They come row by row, so the lowest of each column is the one that stays.
        free = list({point.x: point for point in free}.values())
    return set(free).difference(game.legal_points())


def has_winning_line(game: Game) -> bool:
    """Whether the game was won by cells that lie side by side in a straight line, as drawn."""
    if not (game.outcome and (line := game.outcome.line)) or was_lost(game):
        return False
    steps = {(second.x - first.x, second.y - first.y) for first, second in pairwise(line)}
    layers = {(point.x - 1) // game.rules.geometry.layer_width for point in line}
    return len(layers) == 1 and len(steps) <= 1 and all(abs(n) <= 1 for at in steps for n in at)


def deciding_cells_meaning(game: Game) -> str:
    """What a legend calls the cells that decided the game."""
    if has_winning_line(game):
        return "winning line"
    return "losing cells" if was_lost(game) else "winning cells"


def was_lost(game: Game) -> bool:
    """Whether the last move lost the game for the player who made it."""
    ending = game.state.ending
    return ending is not None and ending.result == "loss"


def board_text(game: Game, paint: Paint = plain) -> str:
    """The whole board as text, with its legend."""
    return "\n".join([*board_lines(game, paint), *legend_lines(game, paint)])


def legend_lines(game: Game, paint: Paint = plain) -> list[str]:
    """The lines below a board: those of `forbidden_legend` and of `markings_legend`."""
    return [*filter(None, [forbidden_legend(game, paint)]), *markings_legend(game, paint)]


def markings_legend(game: Game, paint: Paint = plain) -> list[str]:
    """What a variant's marks on the board mean, and then what its rules remark on it."""
    cells, _, remarks = game.markings
    shown, keys = set(cells.values()), []
    for mark, meaning in MARK_MEANINGS.items():
        if mark in shown:
            look = " ".join(_BRACKETS[mark]) if mark in _BRACKETS else _blocked_mark(game) * 3
            keys.append(f"{look} {meaning}")
    if refused_points(game):
        keys.append("a blank cell may not be taken now")
    return [paint(", ".join(keys), "dim")] * bool(keys) + [f"{remark}." for remark in remarks]


def forbidden_legend(game: Game, paint: Paint = plain) -> str:
    """The line that explains the mark on forbidden cells, or "" if there are none."""
    if not game.forbidden_points():
        return ""
    return paint(f"{_forbidden_mark(game)} forbidden for {game.to_move}", "dim")


def _forbidden_mark(game: Game) -> str:
    return _unlike_the_signs(game, "!?*")


def _blocked_mark(game: Game) -> str:
    return _unlike_the_signs(game, "#%/")


def _unlike_the_signs(game: Game, marks: str) -> str:
    signs = {player.sign for player in game.players}
    return next((mark for mark in marks if mark not in signs), marks[0])


def board_lines(
    game: Game,
    paint: Paint = plain,
    *,
    window: Window | None = None,
    cursor: Point | None = None,
    labels: Mapping[Point, tuple[str, str]] | None = None,
) -> list[str]:
    """The lines that draw a board: letters above, then the rows, then column numbers.

    `labels` puts text and a style in free cells. `legend_lines` explains the marks.
    """
    labels = (
        dict.fromkeys(refused_points(game), (" ", "dim"))
        | dict.fromkeys(game.forbidden_points(), (_forbidden_mark(game), "bold red"))
        | dict(labels or {})
    )
    inner = max([_cell_width(game) - 2, *(width(text) for text, _ in labels.values())])
    layout = BoardLayout(game, window, inner + 2)
    (columns, rows), margin, marks = layout.window, layout.margin, game.markings.cells
    signs = {
        player.sign: (player.sign, seat_style(seat)) for seat, player in enumerate(game.players)
    }
    deciding = set((game.outcome and game.outcome.line) or ())
    brackets = {at: _BRACKETS[mark] for at, mark in marks.items() if mark in _BRACKETS}
    brackets |= dict.fromkeys(deciding, "()")
    if game.last_choice:
        # A stone that is both the last and marked has one bracket of each kind.
        last = game.last_choice.point
        brackets[last] = "[" + (brackets[last][1] if marks.get(last) in _BRACKETS else "]")
    if cursor:
        brackets[cursor] = "><"

    def draw(text: str, style: str, around: str = "  ") -> str:
        text += " " * (inner - width(text))
        if around == "  ":
            return f" {paint(text, style)} "
        return paint(f"{around[0]}{text}{around[1]}", style)

    free, wall, marked = draw(".", "dim"), _blocked_mark(game), {*marks, *brackets}

    def cell(point: tuple[int, int]) -> str:
        player = game.player_at(point)
        if player is None and point not in labels and point not in marked:
            return free
        point = Point(*point)
        text, style = signs[player.sign] if player else labels.get(point, (".", "bold"))
        around = "  "
        if marks.get(point) == "blocked":
            text, style, around = wall * inner, "dim", wall * 2
        if point in deciding or point == cursor:
            style += " reverse"
        return draw(text, style, brackets.get(point, around))

    gaps = {x: paint(gap, "dim") for x in [*columns, columns.stop] if (gap := layout.gap_before(x))}

    def row(y: int) -> str:
        cells = "".join(gaps.get(x, "") + cell((x, y)) for x in columns)
        return (paint(f"{y:>{margin - 1}} ", "dim") + cells + gaps.get(columns.stop, "")).rstrip()

    def ruler(names: Mapping[int, str]) -> str:
        line = ""
        for x, name in names.items():
            line = line.ljust(layout.lefts[x]) + f" {name}"
        return paint(line, "dim")

    lines = [ruler(_layer_names(game, layout))] if game.rules.geometry.layers > 1 else []
    lines.append(ruler({x: column_letters(x) for x in columns}))
    for y in [*rows, rows.stop]:
        if y in layout.framed_rows:
            lines.append(_frame_line(game, layout, y, paint))
        if y in rows:
            lines.append(row(y))
    return [*lines, ruler({x: str(x) for x in columns})]


def _layer_names(game: Game, layout: BoardLayout) -> dict[int, str]:
    """The name of each layer that is in sight, by its first column there."""
    names, layer_width = {}, game.rules.geometry.layer_width
    for layer, group in groupby(layout.window.columns, lambda x: (x - 1) // layer_width + 1):
        columns = list(group)
        names[columns[0]] = f"layer {layer}" if len(columns) > 2 else f"z{layer}"
    return names


def _frame_line(game: Game, layout: BoardLayout, y: int, paint: Paint) -> str:
    """The line of the regions' frames above a row. It says how each region below it stands."""
    columns, rows = layout.window
    below = [each for each in layout.regions if each.first.y == y and y in rows]
    edges = [x for x in columns[1:] if layout.gap_before(x)]

    def corner(x: int) -> str:
        gap = layout.gap_before(x)
        return gap and paint(gap.replace(_FRAME, "+"), "dim")

    line = " " * layout.margin
    for start, stop in pairwise([columns.start, *edges, columns.stop]):
        region = next((each for each in below if each.first.x <= start <= each.last.x), None)
        (title, style), room = _region_title(game, region), (stop - start) * layout.cell
        title = next((each for each in (title and f" {title} ", title) if width(each) <= room), "")
        dash, spare = "=" if region and region.status == "open" else "-", room - width(title)
        line += corner(start) + paint(dash * (spare // 2) + title + dash * -(-spare // 2), style)
    return line + corner(columns.stop)


def _region_title(game: Game, region: Region | None) -> tuple[str, str]:
    """The words on a region's frame, and their style."""
    if region is None or region.status == "waiting":
        return "", "dim"
    if region.seat is not None:
        return f"{game.players[region.seat].sign} won", seat_style(region.seat)
    return region.status, "bold" if region.status == "open" else "dim"
