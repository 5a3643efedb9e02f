"""A position as an SVG picture, with move numbers and the winning line."""

import re
import textwrap
from collections.abc import Mapping
from html import escape

from tttlang.game import Game, Player, Point
from tttlang.game.describe import describe_line, describe_result
from tttlang.game.values import column_letters
from tttlang.textio.display import width as text_width

SEAT_COLOURS = ("#c2362b", "#1f62c4", "#1d7a43", "#9035b5", "#9a6200", "#0b7a85")
_MARGIN = 28
_CAPTION_LINE = 18
_CAPTION_LETTER = 7.5
_LEAST_WIDTH = 200


def uses_stones(game: Game) -> bool:
    """Whether a game is drawn in black and white stones: gomoku, with the default signs."""
    signs = [player.sign for player in game.players]
    return signs == ["X", "O"] and (game.win_length or 0) >= 5 and game.board.width >= 9


def stone_colour(game: Game, player: Player) -> str:
    """The colour of a player's stones: "black" or "white"."""
    return "black" if player == game.black else "white"


def as_drawn(game: Game, words: str) -> str:
    """Reword a text about a game, to name players and cells as its picture shows them."""
    if game.outcome and (line := game.outcome.line):
        names = dict.fromkeys([line[0].name, line[-1].name])
        words = words.replace(f"the line {describe_line(line)}", f"the line {' to '.join(names)}")
    for player in game.players if uses_stones(game) else ():
        colour = stone_colour(game, player)
        named = player.name if player.name.lower() == colour else f"{player.name} ({colour})"
        words = words.replace(str(player), named)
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
    short text, on a patch of the given colour, in free cells.
    """
    board, stones = game.board, uses_stones(game)
    cell = 72 if max(board.width, board.height) <= 6 else 34
    width, height = (side * cell + _MARGIN + 10 for side in (board.width, board.height))

    def centre(point: Point) -> tuple[int, int]:
        return _MARGIN + point.x * cell - cell // 2, _MARGIN + point.y * cell - cell // 2

    players = ", ".join(map(str, game.players))
    ending, caption_top = as_drawn(game, result or describe_result(game)), height + 6
    caption: list[str] = []
    if captioned:
        width = max(width, _LEAST_WIDTH)
        for words in (as_drawn(game, players), f"{ending}."):
            caption += _wrapped(words, int((width - 16) / _CAPTION_LETTER))
        height += _CAPTION_LINE * len(caption) + 6
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{xml_text(f'{players}: {game.rules}. {ending}.')}</title>",
        f'<rect width="{width}" height="{height}" rx="8" '
        f'fill="{"#e8c583" if stones else "#faf8f3"}"/>',
        _grid(game, cell, stones),
    ]
    for row, words in enumerate(caption):
        parts.append(_text(width // 2, caption_top + row * _CAPTION_LINE, 13, "#24221d", words))
    for x in range(1, board.width + 1):
        parts.append(_text(centre(Point(x, 1))[0], 15, 12, "#5b5140", column_letters(x)))
    for y in range(1, board.height + 1):
        parts.append(_text(14, centre(Point(1, y))[1], 12, "#5b5140", str(y)))
    if game.outcome and game.outcome.line:
        (x1, y1), (x2, y2) = centre(game.outcome.line[0]), centre(game.outcome.line[-1])
        parts.append(
            f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke-linecap="round" '
            f'stroke="{"#d8352a" if stones else "#ffe08a"}" '
            f'stroke-width="{cell + 3 if stones else cell * 3 // 4}"/>'
        )
    for point in game.forbidden_points():
        x, y = centre(point)
        cross = f"M{x - 6} {y - 6}l12 12m0 -12l-12 12"
        parts.append(f'<path d="{cross}" stroke="#d8352a" stroke-width="3" class="forbidden"/>')
    numbered = [(str(number), choice) for number, choice in enumerate(game.choices, 1)]
    for number, (player, point) in [*(("", stone) for stone in game.position), *numbered]:
        x, y = centre(point)
        if stones:
            fill, ink = ("#1c1c1e", "#fff") if player == game.black else ("#fff", "#1c1c1e")
            parts.append(f'<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="#1c1c1e"/>')
            parts.append(_text(x, y, 13 if len(number) < 4 else 10, ink, number))
        else:
            colour = SEAT_COLOURS[(game.number_of(player) - 1) % len(SEAT_COLOURS)]
            parts.append(_text(x, y - cell // 16, cell * 9 // 16, colour, player.sign))
            corner = cell * 3 // 10
            size = 12 if cell > 40 else 8
            parts.append(_text(x + corner, y + corner + 2, size, "#5b5140", number))
    for point, (label, colour) in (labels or {}).items():
        (x, y), half = centre(point), 20 if cell > 40 else 13
        patch = f'x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}"'
        parts.append(f'<rect {patch} rx="5" fill="{colour}"/>')
        parts.append(_text(x, y, min(half + 2, 5 * half // (2 * len(label))), "#fff", label))
    return "\n".join([*parts, "</svg>\n"])


def _wrapped(words: str, columns: int) -> list[str]:
    # A line with wide characters gets fewer of them.
    return textwrap.wrap(words, columns * len(words) // max(len(words), text_width(words)))


def _grid(game: Game, cell: int, stones: bool) -> str:
    # Stones stand on the lines, and signs between them.
    start = _MARGIN + (cell // 2 if stones else 0)
    columns, rows = game.board.width - stones, game.board.height - stones
    path = [f"M{start + x * cell} {start}v{rows * cell}" for x in range(columns + 1)]
    path += [f"M{start} {start + y * cell}h{columns * cell}" for y in range(rows + 1)]
    return f'<path d="{"".join(path)}" stroke="{"#7a6134" if stones else "#c9c2b2"}" fill="none"/>'


def _text(x: int, y: int, size: int, colour: str, text: str) -> str:
    look = f'font-size="{size}" fill="{colour}"'
    return f'<text x="{x}" y="{y}" dy=".35em" {look}>{xml_text(text)}</text>'


def xml_text(text: str) -> str:
    """Escape text for an XML document."""
    # XML has no way to write these two, escaped or not.
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", text))
