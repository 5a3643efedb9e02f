"""A position as an SVG picture, with move numbers, the cells that decided it, and a legend."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape

from tttlang.game import Game, Player, Point
from tttlang.game.describe import describe_result, respelt, ruler_names
from tttlang.game.row_numbers import row_number
from tttlang.game.rules.base import Region
from tttlang.game.signs import DEFAULT_SIGNS
from tttlang.game.values import column_letters
from tttlang.render.board_text import (
    MARK_MEANINGS,
    deciding_cells_meaning,
    has_winning_line,
    markings_of,
    refused_points,
    was_lost,
)
from tttlang.textio.display import width as text_width

SEAT_COLOURS = ("#c2362b", "#1f62c4", "#1d7a43", "#9035b5", "#9a6200", "#0b7a85")
_DISC_COLOURS = ("#f0594b", "#f7d038", "#5cc983", "#cf94ea", "#f5a04c", "#6fd6e0")
_INK, _FAINT_INK, _PAPER, _WOOD, _FRAME = "#24221d", "#5b5140", "#faf8f3", "#e8c583", "#2456ad"
_MARGIN = 28
_LAYER_GAP, _LAYER_NAME = 22, 18
_CAPTION_LINE = 18
_CAPTION_LETTER = 7.5
_KEY_LINE, _KEY_SIZE = 24, 20
_LEAST_WIDTH = 200


def uses_stones(game: Game) -> bool:
    """Whether a game is drawn in black and white stones: gomoku's kin, with the default signs."""
    signs, geometry = [player.sign for player in game.players], game.rules.geometry
    is_large = game.win_length is not None and game.win_length >= 5 and geometry.layer_width >= 9
    return signs == ["X", "O"] and is_large and not (geometry.has_gravity or geometry.small_board)


def uses_discs(game: Game) -> bool:
    """Whether a game is drawn as discs in a frame: under gravity, with the default signs."""
    signs = [player.sign for player in game.players]
    return game.rules.geometry.has_gravity and signs == list(DEFAULT_SIGNS[: len(signs)])


def stone_colour(game: Game, player: Player) -> str:
    """The colour of a player's stones: "black" or "white"."""
    return "black" if player == game.black else "white"


def as_drawn(game: Game, words: str) -> str:
    """Reword a text about a game, to name players and cells as its picture shows them."""
    if game.outcome and game.outcome.line and (ending := game.state.ending):
        # Sentences word the deed's verb in their own ways, and keep the rest.
        cells = ending.deed.partition(" ")[2]
        words = words.replace(cells, respelt(cells, ruler_names(game.board)))
    for player in game.players if uses_stones(game) else ():
        colour = stone_colour(game, player)
        named = player.name if player.name.lower() == colour else f"{player.name} ({colour})"
        words = words.replace(str(player), named)
        if game.variant:  # A remark gives counts by sign, as in "Captured pairs: X 1, O 0".
            words = re.sub(rf"(?<=[:,] ){player.sign}(?= \d)", colour, words)
    return words


def svg(
    game: Game,
    result: str | None = None,
    *,
    captioned: bool = True,
    labels: Mapping[Point, tuple[str, str]] | None = None,
) -> str:
    """Draw a game's position as an SVG document.

    `result` is for a record that knows more about the ending than the moves show. `labels` puts a
    short text, on a patch of the given colour, in free cells. The legend and the rules' remarks
    are part of the position, so they are drawn even without the caption.
    """
    board = _BoardPicture(game)
    players, keys = ", ".join(map(str, game.players)), board.legend()
    ending = as_drawn(game, result or describe_result(game))
    sentences = [f"{as_drawn(game, remark)}." for remark in markings_of(game).remarks]
    if captioned:
        sentences += [f"{game.rules}."] if game.variant else []
        sentences += [as_drawn(game, players), f"{ending}."]
    width = max(board.width, _LEAST_WIDTH) if sentences or keys else board.width
    letters = int((width - 16) / _CAPTION_LETTER)
    caption = [line for words in sentences for line in _wrapped(words, letters)]
    caption_top = board.height + _KEY_LINE * len(keys) + 6
    height = caption_top + _CAPTION_LINE * len(caption) if caption or keys else board.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{xml_text(f'{players}: {game.rules}. {ending}.')}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{board.background}"/>',
        *board.grid(),
    ]
    for row, words in enumerate(caption):
        parts.append(_text(width // 2, caption_top + row * _CAPTION_LINE, 13, _INK, words))
    for row, (mark, meaning) in enumerate(keys.items()):
        x, y = _MARGIN + _KEY_SIZE // 2, board.height + row * _KEY_LINE + 8
        words = _text(x + _KEY_SIZE, y, 13, _INK, meaning)
        parts.append(f'<g text-anchor="start">{board.mark(mark, x, y, _KEY_SIZE)}{words}</g>')
    # In a typewriter's letters, column l cannot be taken for I or 1.
    parts += ['<g font-family="monospace" class="rulers">', *board.rulers(), "</g>"]
    parts += [*board.layer_names(), *board.marks(), *board.stones(), *board.frames()]
    for point, (label, colour) in (labels or {}).items():
        (x, y), half = board.centre(point), 20 if board.cell > 40 else 13
        parts.append(_square(x, y, half, f'rx="5" fill="{colour}"'))
        parts.append(_text(x, y, min(half + 2, 5 * half // (2 * len(label))), "#fff", label))
    return "\n".join([*parts, "</svg>\n"])


class _BoardPicture:
    """The parts of a board's picture: signs in squares, stones on lines, or discs in a frame."""

    def __init__(self, game: Game) -> None:
        self._game, self._geometry = game, game.rules.geometry
        self._has_stones, self._has_discs = uses_stones(game), uses_discs(game)
        self._marks, self._regions, _ = markings_of(game)
        # The frame of a region that is not open says it for all of its cells.
        closed = [region for region in self._regions if region.status != "open"]
        self._refused = [
            at for at in refused_points(game) if not any(_holds(r, at) for r in closed)
        ]
        self._deciding = (game.outcome and game.outcome.line) or ()
        self._has_stroke = has_winning_line(game) and not self._has_discs
        longest = max(game.board.width, game.board.height)
        self.cell = 72 if longest <= 6 else 48 if self._has_discs and longest <= 10 else 34
        self.background = _WOOD if self._has_stones else _PAPER
        self._top = _MARGIN + _LAYER_NAME * (self._geometry.layers > 1)
        right, bottom = self.centre(Point(game.board.width, game.board.height))
        self.width, self.height = right + self.cell // 2 + 10, bottom + self.cell // 2 + 10

    def centre(self, point: Point) -> tuple[int, int]:
        """Where the middle of a cell is."""
        gaps, half = (point.x - 1) // self._geometry.layer_width * _LAYER_GAP, self.cell // 2
        return _MARGIN + gaps + point.x * self.cell - half, self._top + point.y * self.cell - half

    def grid(self) -> Iterator[str]:
        """The empty board: each layer's lines or its frame, on the tints of any regions."""
        cell, stones = self.cell, self._has_stones
        for region in self._regions:
            if region.status == "open":
                yield f'<rect {self._box(region.first, region.last)} fill="#d9f2d0"/>'
        for first, last in self._layers():
            if self._has_discs:
                yield f'<rect {self._box(first, last)} rx="8" fill="{_FRAME}" class="frame"/>'
                continue
            # Stones stand on the lines, and signs between them.
            left, top = (at - (0 if stones else cell // 2) for at in self.centre(first))
            columns, rows = self._geometry.layer_width - stones, last.y - stones
            path = [f"M{left + x * cell} {top}v{rows * cell}" for x in range(columns + 1)]
            path += [f"M{left} {top + y * cell}h{columns * cell}" for y in range(rows + 1)]
            colour = "#7a6134" if stones else "#857d6c"
            yield f'<path d="{"".join(path)}" stroke="{colour}" fill="none"/>'
        for point in self._geometry.points() if self._has_discs else ():
            yield _circle(*self.centre(point), cell * 2 // 5, f'fill="{_PAPER}" class="hole"')

    def rulers(self) -> Iterator[str]:
        """The letters of the columns and the numbers of the rows."""
        board = self._game.board
        for x in range(1, board.width + 1):
            left = self.centre(Point(x, 1))[0]
            yield _text(left, self._top - 13, 12, _FAINT_INK, column_letters(x))
        for y in range(1, board.height + 1):
            yield _text(14, self.centre(Point(1, y))[1], 12, _FAINT_INK, str(row_number(y, board)))

    def layer_names(self) -> Iterator[str]:
        """The name of each layer, if there are several."""
        for z, (first, last) in enumerate(self._layers() if self._geometry.layers > 1 else (), 1):
            middle = (self.centre(first)[0] + self.centre(last)[0]) // 2
            yield _text(middle, 12, 13, _INK, f"layer {z}")

    def marks(self) -> Iterator[str]:
        """What lies under the stones: the cells that decided the game, and the rules' marks."""
        cell, stones = self.cell, self._has_stones
        if self._has_stroke:
            (x1, y1), (x2, y2) = self.centre(self._deciding[0]), self.centre(self._deciding[-1])
            yield (
                f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke-linecap="round" '
                f'stroke="{"#d8352a" if stones else "#ffe08a"}" '
                f'stroke-width="{cell + 3 if stones else cell * 3 // 4}"/>'
            )
        for point in () if self._has_stroke else self._deciding:
            yield self.mark("deciding", *self.centre(point), cell)
        for point in sorted(self._refused):
            yield self.mark("refused", *self.centre(point), cell)
        for point, mark in sorted(self._marks.items()):
            yield self.mark(mark, *self.centre(point), cell)
        for point in self._game.forbidden_points():
            x, y = self.centre(point)
            cross = f"M{x - 6} {y - 6}l12 12m0 -12l-12 12"
            yield f'<path d="{cross}" stroke="#d8352a" stroke-width="3" class="forbidden"/>'

    def mark(self, kind: str, x: int, y: int, cell: int) -> str:
        """One mark, in a cell of this size. Each has its own form, so none needs colour."""
        half, name = cell // 2, f'class="{kind}"'
        if kind == "blocked":
            return _square(x, y, half - 1, f'rx="3" fill="#45413a" {name}')
        if kind == "lifted":
            dots = 'stroke-width="2.5" stroke-linecap="round" stroke-dasharray="0 5"'
            return _circle(x, y, cell * 3 // 10, f'fill="none" stroke="{_INK}" {dots} {name}')
        if kind == "vanishing":
            ink = "#fff" if self._has_discs and cell == self.cell else _INK
            dashes = f'stroke="{ink}" stroke-width="1.5" stroke-dasharray="4 3"'
            return _square(x, y, half - 1 - cell // 36, f'rx="4" fill="none" {dashes} {name}')
        if kind == "refused":
            return _square(x, y, half, f'fill="#45413a" opacity=".16" {name}')
        if kind == "open":
            return _square(x, y, half - 1, 'fill="#d9f2d0" stroke="#1d7a43" stroke-width="3"')
        fill = "#d8352a" if self._has_stones else "#f5b8b0" if was_lost(self._game) else "#ffe08a"
        return _square(x, y, half - 1, f'rx="5" fill="{fill}" stroke="#9a6200" {name}')

    def legend(self) -> dict[str, str]:
        """The kinds of mark that the picture has, each with its meaning."""
        shown = set(self._marks.values())
        keys: dict[str, str] = {m: meaning for m, meaning in MARK_MEANINGS.items() if m in shown}
        if any(region.status == "open" for region in self._regions):
            keys["open"] = "open for this move"
        if self._refused:
            keys["refused"] = "not allowed now"
        if self._deciding and not self._has_stroke:
            keys["deciding"] = deciding_cells_meaning(self._game)
        return keys

    def stones(self) -> Iterator[str]:
        """The stones that stand, each with the number of the move that put it there."""
        game, cell = self._game, self.cell
        # A cell may have been played more than once, and the latest number is the one that stays.
        numbers = {point: number for number, (_, point) in enumerate(game.choices, 1)}
        stones = game.stones()
        for point in sorted(stones, key=lambda at: (numbers.get(at, 0), at.y, at.x)):
            (x, y), player, number = self.centre(point), stones[point], str(numbers.get(point, ""))
            seat = game.number_of(player) - 1
            if self._has_stones:
                fill, ink = ("#1c1c1e", "#fff") if player == game.black else ("#fff", "#1c1c1e")
                yield _circle(x, y, 15, f'fill="{fill}" stroke="#1c1c1e"')
                yield _text(x, y, 13 if len(number) < 4 else 10, ink, number)
            elif self._has_discs:
                # The sign is on the disc, because the words about a game name players by it.
                fill = _DISC_COLOURS[seat % len(_DISC_COLOURS)]
                yield _circle(x, y, cell * 2 // 5, f'fill="{fill}" stroke="{_INK}"')
                yield _text(x, y - cell // 10 * bool(number), cell * 2 // 5, _INK, player.sign)
                yield _text(x, y + cell * 2 // 9, max(8, cell // 5), _INK, number)
            else:
                yield _text(x, y - cell // 16, cell * 9 // 16, _seat_colour(seat), player.sign)
                corner, size = cell * 3 // 10, 12 if cell > 40 else 8
                yield _text(x + corner, y + corner + 2, size, _FAINT_INK, number)

    def frames(self) -> Iterator[str]:
        """The regions' frames, the open ones last so that no other covers them."""
        for region in sorted(self._regions, key=lambda each: each.status == "open"):
            colour, thickness = ("#1d7a43", 4) if region.status == "open" else (_FAINT_INK, 2)
            look = f'fill="none" stroke="{colour}" stroke-width="{thickness}"'
            yield from self._winner_of(region)
            yield f'<rect {self._box(region.first, region.last)} {look} class="{region.status}"/>'

    def _winner_of(self, region: Region) -> Iterator[str]:
        """The winner's sign, as large as the region, over a veil that fades its stones."""
        if region.seat is None:
            return
        (left, top), (right, bottom) = self.centre(region.first), self.centre(region.last)
        x, y, sign = (left + right) // 2, (top + bottom) // 2, self._game.players[region.seat].sign
        size = (min(right - left, bottom - top) + self.cell) * 4 // 5
        yield f'<rect {self._box(region.first, region.last)} fill="{_PAPER}" opacity=".5"/>'
        yield f'<g opacity=".8">{_text(x, y, size, _seat_colour(region.seat), sign)}</g>'

    def _layers(self) -> Iterator[tuple[Point, Point]]:
        """The first and the last cell of each layer."""
        board, side = self._game.board, self._geometry.layer_width
        for x in range(0, board.width, side):
            yield Point(x + 1, 1), Point(x + side, board.height)

    def _box(self, first: Point, last: Point) -> str:
        """The attributes of a rectangle that covers the cells from one corner to the other."""
        (left, top), (right, bottom), cell = self.centre(first), self.centre(last), self.cell
        size = f'width="{right - left + cell}" height="{bottom - top + cell}"'
        return f'x="{left - cell // 2}" y="{top - cell // 2}" {size}'


def _holds(region: Region, point: Point) -> bool:
    return region.first.x <= point.x <= region.last.x and region.first.y <= point.y <= region.last.y


def _seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def _square(x: int, y: int, half: int, look: str) -> str:
    return f'<rect x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" {look}/>'


def _circle(x: int, y: int, radius: int, look: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {look}/>'


def _wrapped(words: str, columns: int) -> list[str]:
    # A line with wide characters gets fewer of them.
    return textwrap.wrap(words, columns * len(words) // max(len(words), text_width(words)))


@lru_cache(maxsize=1024)  # Every picture of a game has the same rulers, and escaping is slow.
def _text(x: int, y: int, size: int, colour: str, text: str) -> str:
    look = f'font-size="{size}" fill="{colour}"'
    return f'<text x="{x}" y="{y}" dy=".35em" {look}>{xml_text(text)}</text>'


def xml_text(text: str) -> str:
    """Escape text for an XML document."""
    # XML has no way to write these two, escaped or not.
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", text))
