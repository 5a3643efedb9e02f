"""The board as terminal text, with the legend of its marks.

Whatever a rule adds to the picture comes from `Game`, so a new rule is drawn with no change here.
No mark needs colour, and none can be taken for a sign: a sign is one character, and a mark is a
pair of brackets, a blank, or a cell filled from edge to edge.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tttlang.game import Board, Game, Point
from tttlang.game.row_numbers import row_number
from tttlang.game.rules.base import Mark, Markings, Region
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
# How wide a board may grow to part its marks: by itself, and as a window with a panel beside it.
_MOST_COLUMNS, _MOST_COLUMNS_OF_A_WINDOW = 79, 52
_NO_MARKINGS = Markings({}, [], [])


class Window(NamedTuple):
    """The part of a board that is drawn."""

    columns: range
    rows: range


@dataclass(frozen=True)
class BoardLayout:
    """Where on the terminal the cells of a window stand, given the gaps and frames between them.

    Columns and lines count from 0 at the top left of what `board_lines` gives.
    """

    board: Board
    layers: int
    frames: tuple[tuple[Point, Point], ...]
    """The first and the last cell of each region."""
    window: Window
    cell: int
    """The width of a cell, with its brackets."""

    @cached_property
    def margin(self) -> int:
        """How many columns of the terminal the row numbers take, with their spaces."""
        return len(str(self.board.height)) + 2

    @cached_property
    def gaps(self) -> dict[int, str]:
        """What stands to the left of a column, if anything. An edge has a frame, but no gap."""
        first, stop = self.window.columns.start, self.window.columns.stop
        shown = ((x, gap) for x, gap in sorted(self._all_gaps.items()) if first <= x <= stop)
        return {x: gap for x, gap in shown if gap == _FRAME or first < x < stop}

    @cached_property
    def framed_rows(self) -> set[int]:
        """The rows that have a line of a frame above them."""
        return {y for first, last in self.frames for y in (first.y, last.y + 1)}

    @cached_property
    def rulers_above(self) -> list[str]:
        """The names of any layers, and then the letters of the columns."""
        columns, side, names = self.window.columns, self.board.width // self.layers, {}
        for layer, group in groupby(columns, lambda x: (x - 1) // side + 1):
            first, *others = group
            names[first] = f"layer {layer}" if len(others) > 1 else f"z{layer}"
        letters = self._ruler({x: column_letters(x) for x in columns})
        return [self._ruler(names), letters] if self.layers > 1 else [letters]

    @cached_property
    def ruler_below(self) -> str:
        """The numbers of the columns."""
        return self._ruler({x: str(x) for x in self.window.columns})

    @property
    def width(self) -> int:
        """How many of the terminal's columns the window takes."""
        return self._left(self.window.columns.stop)

    @property
    def height(self) -> int:
        """How many lines the window takes, with its rulers."""
        return self._top(self.window.rows.stop) + 1

    def column_at(self, column: int) -> int | None:
        """The board's column at this column of the terminal, if there is one."""
        columns = self.window.columns
        return next((x for x in columns if 0 <= column - self._left(x) < self.cell), None)

    def row_at(self, line: int) -> int | None:
        """The board's row on this line, if there is one."""
        return next((y for y in self.window.rows if self._top(y) == line), None)

    def capacity(self, columns: int, lines: int) -> tuple[int, int]:
        """How many columns and rows of the board fit in this room, wherever it is scrolled to."""
        across = [len(self._all_gaps.get(x, "")) for x in range(1, self.board.width + 2)]
        down = [int(y in self.framed_rows) for y in range(1, self.board.height + 2)]
        return (
            _most_cells(across, self.cell, columns - self.margin),
            _most_cells(down, 1, lines - len(self.rulers_above) - 1),
        )

    @cached_property
    def _all_gaps(self) -> dict[int, str]:
        side = self.board.width // self.layers
        gaps = {z * side + 1: _LAYER_GAP for z in range(1, self.layers)}
        return gaps | {x: _FRAME for first, last in self.frames for x in (first.x, last.x + 1)}

    def _left(self, x: int) -> int:
        gaps = sum(len(gap) for before, gap in self.gaps.items() if before <= x)
        return self.margin + (x - self.window.columns.start) * self.cell + gaps

    def _top(self, y: int) -> int:
        first = self.window.rows.start
        frames = sum(first <= framed <= y for framed in self.framed_rows)
        return len(self.rulers_above) + y - first + frames

    def _ruler(self, names: Mapping[int, str]) -> str:
        line = ""
        for x, name in names.items():
            line = f"{line:{self._left(x)}} {name}"
        return line


# One layout serves every position of a game, and with it the rulers that it has worked out.
_shared_layout = lru_cache(maxsize=32)(BoardLayout)


def board_layout(game: Game, window: Window | None = None, cell: int | None = None) -> BoardLayout:
    """The layout of the board, or of a window of it. `cell` may be wider than the signs need.

    Where brackets would touch, each cell gets a space more, if there is room for that. In a
    window that waits for the game's end, so that no cell moves from under the pointer.
    """
    board, layers = game.board, game.rules.geometry.layers if game.rules.added else 1
    frames = tuple((each.first, each.last) for each in markings_of(game).regions)
    whole = Window(range(1, board.width + 1), range(1, board.height + 1))
    cell = cell or _cell_width(game)
    if (game.outcome or (game.rules.added and not window)) and _touching(_brackets(game)):
        spaced = _shared_layout(board, layers, frames, whole, cell + 1)
        room = _MOST_COLUMNS_OF_A_WINDOW if window else _MOST_COLUMNS
        if spaced.width <= room and window in (None, whole):
            return spaced
    return _shared_layout(board, layers, frames, window or whole, cell)


def _brackets(game: Game) -> dict[Point, str]:
    """The pair of brackets around each cell that has one."""
    marks = markings_of(game).cells
    brackets = {point: _BRACKETS[mark] for point, mark in marks.items() if mark in _BRACKETS}
    brackets |= dict.fromkeys((game.outcome and game.outcome.line) or (), "()")
    if choice := game.last_choice:
        # A stone that is both the last and marked has one bracket of each kind.
        last = choice.point
        brackets[last] = "[" + (brackets[last][1] if last in marks else "]")
    return brackets


def _touching(brackets: Mapping[Point, str]) -> list[tuple[Point, Point]]:
    """The pairs of bracketed cells that stand side by side, the left one first."""
    return [(at, right) for at in brackets if (right := Point(at.x + 1, at.y)) in brackets]


def _joined(brackets: Mapping[Point, str], layout: BoardLayout) -> dict[Point, str]:
    """The brackets for a board with no room between them: a run of cells shares one pair."""
    joined = dict(brackets)
    for left, right in _touching(brackets):
        kinds = {brackets[left], brackets[right]}
        if right.x not in layout.gaps and (len(kinds) == 1 or kinds == {"()", "[]"}):
            if brackets[left] != "[]":
                joined[left] = joined[left][0] + " "
            if brackets[right] != "[]":
                joined[right] = " " + joined[right][1]
    return joined


def _most_cells(gaps: Sequence[int], cell: int, room: int) -> int:
    """How many cells in a row always fit. `gaps` has the one before each cell, and a last one."""
    sums = [0, *accumulate(gaps)]
    for count in range(min(len(gaps) - 1, room // cell), 1, -1):
        widest = max(end - start for start, end in zip(sums, sums[count + 1 :], strict=False))
        if count * cell + widest <= room:
            return count
    return 1


def _cell_width(game: Game) -> int:
    """How many columns of the terminal a cell takes, with its brackets."""
    return max(width(player.sign) for player in game.players) + 2


def markings_of(game: Game) -> Markings:
    """The game's markings. A plain game has none, and is spared the time that asking takes."""
    return game.markings if game.rules.added else _NO_MARKINGS


def refused_points(game: Game) -> set[Point]:
    """The free cells that a picture shows as not allowed now.

    Those that are blocked have their own mark, and those in mid-air need none.
    """
    if game.outcome or not game.rules.added:
        return set()
    geometry = game.rules.geometry
    free = [point for point in game.free_points() if point not in geometry.blocked]
    if geometry.has_gravity:
        # They come row by row, so the lowest of each column is the one that stays.
        free = list({point.x: point for point in free}.values())
    return set(free).difference(game.legal_points())


def has_winning_line(game: Game) -> bool:
    """Whether the game was won by cells that lie side by side in a straight line, as drawn."""
    if not (game.outcome and (line := game.outcome.line)):
        return False
    if not game.rules.added:
        return True
    if was_lost(game):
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
    if not game.rules.added:
        return []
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
        | {at: (_forbidden_mark(game), "bold red") for at in game.forbidden_points()}
        | dict(labels or {})
    )
    inner = max([_cell_width(game) - 2, *(width(text) for text, _ in labels.values())])
    layout = board_layout(game, window, inner + 2)
    space = " " * (layout.cell - inner - 2)
    brackets = _brackets(game) if space else _joined(_brackets(game), layout)
    cells = _drawn_cells(game, paint, inner, brackets, cursor, labels)
    free = f" {paint('.'.ljust(inner), 'dim')} "
    columns, rows = layout.window

    lines = [paint(line, "dim") for line in layout.rulers_above]
    for y in range(rows.start, rows.stop + 1):
        if y in layout.framed_rows:
            lines.append(_frame_line(game, layout, y, paint))
        if y in rows:
            row = [cells.get((x, y), free) + space for x in columns]
            for x, gap in reversed(layout.gaps.items()):
                row.insert(x - columns.start, paint(gap, "dim"))
            number = paint(f"{row_number(y, game.board):>{layout.margin - 1}} ", "dim")
            lines.append((number + "".join(row)).rstrip())
    return [*lines, paint(layout.ruler_below, "dim")]


def _drawn_cells(
    game: Game,
    paint: Paint,
    inner: int,
    brackets: Mapping[Point, str],
    cursor: Point | None,
    labels: Mapping[Point, tuple[str, str]],
) -> dict[tuple[int, int], str]:
    """Each cell that is more than a plain dot, `inner` wide between its brackets."""

    def draw(text: str, style: str, around: str = "  ") -> str:
        text += " " * (inner - width(text))
        if around == "  " and "reverse" not in style:
            return f" {paint(text, style)} "
        return paint(f"{around[0]}{text}{around[1]}", style)

    looks, brackets = dict(labels), dict(brackets)
    for point, mark in markings_of(game).cells.items():
        if mark == "blocked":
            wall = _blocked_mark(game)
            looks[point], brackets[point] = (wall * inner, "dim"), wall * 2
    deciding = (game.outcome and game.outcome.line) or ()
    if cursor:
        brackets[cursor] = "><"

    cells: dict[tuple[int, int], str] = {at: draw(*look) for at, look in looks.items()}
    signs = {each.sign: (each.sign, seat_style(seat)) for seat, each in enumerate(game.players)}
    stones, drawn = game.stones(), {sign: draw(*look) for sign, look in signs.items()}
    cells |= {point: drawn[player.sign] for point, player in stones.items()}
    for point, around in brackets.items():
        text, style = (
            signs[stones[point].sign] if point in stones else looks.get(point, (".", "bold"))
        )
        cells[point] = draw(
            text, style + " reverse" * (point in deciding or point == cursor), around
        )
    return cells


def _frame_line(game: Game, layout: BoardLayout, y: int, paint: Paint) -> str:
    """The line of the regions' frames above a row. It says how each region below it stands."""
    columns, rows = layout.window
    below = [each for each in game.markings.regions if each.first.y == y and y in rows]
    edges = [x for x in columns[1:] if x in layout.gaps]

    def corner(x: int) -> str:
        gap = layout.gaps.get(x, "")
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
