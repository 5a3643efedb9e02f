"""Draws a game tree as text, as SVG and as Graphviz's DOT."""

from collections.abc import Iterator
from html import escape
from math import isinf

from tttlang.classroom.game_tree import GameTree, Node, TooLarge
from tttlang.game import Game, Point
from tttlang.game.rules.base import Mark
from tttlang.render.board_svg import SEAT_COLOURS, xml_text
from tttlang.render.board_text import MARK_MEANINGS, board_text
from tttlang.textio.display import counted

_MOST_CELLS_DRAWN = 200_000
_CELL, _GAP, _LINE, _MARGIN, _LEAST_WIDTH = 14, 12, 14, 12, 640
_LAYER_GAP = 6
_BEST, _PLAIN, _CUT = "#1d7a43", "#555555", "#999999"
_MARK_LOOKS: dict[Mark, str] = {
    "blocked": f'fill="{_PLAIN}"',
    "lifted": 'fill="#e4e4e4"',
    "vanishing": 'fill="#ffe9a8"',
}
_MARK_COLOURS: dict[Mark, str] = {"blocked": "Dark", "lifted": "Grey", "vanishing": "Yellow"}


def _signed(score: float) -> str:
    return "0" if not score else f"{'+' if score > 0 else '-'}{'∞' if isinf(score) else 1}"


def _move_label(node: Node) -> str:
    choice = node.game.last_choice
    assert choice
    return f"{choice.player.sign} {choice.point.name}"


def _bounds_label(node: Node) -> str:
    if node.bounds is None:
        return ""
    alpha, beta = map(_signed, node.bounds)
    return f"cut: α={alpha} ≥ β={beta}" if node.is_cut else f"α={alpha} β={beta}"


def _summary(tree: GameTree) -> list[str]:
    game = tree.root.game
    first, second = (player.sign for player in game.players)
    line = " ".join(point.name for point in tree.best_line) or "none, for the game is over"
    return [
        f"{first} maximises and {second} minimises: +1 is a win for {first}, -1 for {second}, "
        "and 0 a draw.",
        f"Best line: {line}",
        f"In the whole search, minimax visits {counted(tree.minimax_visits, 'position')}, "
        f"and alpha-beta {tree.alpha_beta_visits:,}.",
    ]


def _colour(node: Node) -> str:
    return _BEST if node.is_best else _CUT if node.is_cut else _PLAIN


def _check_size(tree: GameTree) -> None:
    board = tree.root.game.board
    if board.width * board.height * sum(1 for _ in tree.root.walk()) > _MOST_CELLS_DRAWN:
        raise TooLarge(f"the boards of that tree have over {_MOST_CELLS_DRAWN:,} cells in all")


def _rows(game: Game) -> Iterator[str]:
    """The board as rows of signs, with a bar between its layers or its small boards."""
    geometry, board = game.rules.geometry, game.board
    blocked = next(sign for sign in "#%/" if all(sign != each.sign for each in game.players))
    signs = dict.fromkeys(geometry.blocked, blocked)
    signs |= {point: player.sign for point, player in game.stones().items()}
    part = geometry.small_board or geometry.layer_width
    for y in range(1, board.height + 1):
        cells = [signs.get(Point(x, y), ".") for x in range(1, board.width + 1)]
        yield " | ".join(" ".join(cells[x : x + part]) for x in range(0, board.width, part))


def as_text(tree: GameTree) -> Iterator[str]:
    """The lines of the tree as an indented list, under a drawing of its first position."""

    def label(node: Node) -> str:
        game = node.game
        end = game.outcome and (f"{game.winner.sign} wins" if game.winner else "draw")
        score = f"{_signed(node.score):>2}{' *' if node.is_best else '  '}"
        return "  ".join(filter(None, [score, _bounds_label(node), end])).rstrip()

    def branches(node: Node, indent: str) -> Iterator[str]:
        for child in node.children:
            is_last = child is node.children[-1]
            yield f"{indent}{'└' if is_last else '├'}─ {_move_label(child)}  {label(child)}"
            yield from branches(child, indent + ("   " if is_last else "│  "))

    game = tree.root.game
    yield f"{game.rules}\n{board_text(game)}\n"
    yield f"{f'{game.to_move.sign} to move' if game.to_move else 'The end'}  {label(tree.root)}"
    yield from branches(tree.root, "")
    yield "\n* marks the best line."
    yield from _summary(tree)


def as_dot(tree: GameTree) -> Iterator[str]:
    """The lines of the tree as a Graphviz graph. Raises TooLarge."""

    def label(lines: list[str]) -> str:
        # Graphviz reads entities and backslashes in a label, and a sign may be either.
        escaped = (escape(line, False).replace("\\", "\\\\").replace('"', '\\"') for line in lines)
        return '"' + "\\n".join(filter(None, escaped)) + '"'

    def style(node: Node) -> str:
        dashes = ", style=dashed" * node.is_cut
        return f'color="{_colour(node)}"{", penwidth=2.5" * node.is_best}{dashes}'

    _check_size(tree)
    numbers = {id(node): number for number, node in enumerate(tree.root.walk())}
    yield "digraph tree {"
    yield f"  label={label(_summary(tree))}; labelloc=t; ordering=out;"
    yield '  node [shape=box, fontname="monospace"];'
    for number, node in enumerate(tree.root.walk()):
        lines = [*_rows(node.game), _signed(node.score), _bounds_label(node)]
        yield f"  n{number} [label={label(lines)}, {style(node)}];"
        for child in node.children:
            edge = f"n{number} -> n{numbers[id(child)]}"
            yield f"  {edge} [label={label([_move_label(child)])}, {style(child)}];"
    yield "}"


def as_svg(tree: GameTree) -> Iterator[str]:
    """The lines of the tree as an SVG picture with a board for each node. Raises TooLarge."""
    _check_size(tree)
    picture = _SvgLayout(tree)
    picture.place(tree.root, 0)
    width, height = max(picture.right + _MARGIN, _LEAST_WIDTH), picture.bottom + _MARGIN
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">'
    )
    yield f"<title>A game tree: {xml_text(str(tree.root.game.rules))}</title>"
    yield f'<rect width="{width}" height="{height}" fill="#fff"/>'
    for number, line in enumerate([_legend(tree), *_summary(tree)], 1):
        yield f'<text x="{_MARGIN}" y="{_MARGIN + number * _LINE}">{xml_text(line)}</text>'
    yield '<g text-anchor="middle">'
    yield from picture.parts
    yield "</g>\n</svg>"


def _legend(tree: GameTree) -> str:
    shown = {mark for node in tree.root.walk() for mark in node.game.markings.cells.values()}
    marks = (f"{_MARK_COLOURS[mark]}: {MARK_MEANINGS[mark]}." for mark in sorted(shown))
    return " ".join(["The best line is green.", *marks])


class _SvgLayout:
    """Places and draws the boards of a tree.

    Leaves stand side by side, and each other board over the middle of its children.
    """

    def __init__(self, tree: GameTree) -> None:
        board, has_bounds = tree.root.game.board, tree.root.bounds is not None
        self._geometry = tree.root.game.rules.geometry
        self._width, self._height = self._left_of(board.width) + _CELL, board.height * _CELL
        self._column = max(self._width, 100 if has_bounds else 0) + _GAP
        self._tall = self._height + _LINE * (2 if has_bounds else 1) + 4
        self._row = self._tall + 4 * _LINE
        self.right, self.bottom = _MARGIN, 0
        self.parts: list[str] = []

    def place(self, node: Node, level: int) -> int:
        """Draws the node with all below it, and gives its middle."""
        top = _MARGIN + 6 * _LINE + level * self._row
        middles = [self.place(child, level + 1) for child in node.children]
        if middles:
            middle = (middles[0] + middles[-1]) // 2
        else:
            middle = self.right + self._column // 2
            self.right += self._column
        self.bottom = max(self.bottom, top + self._tall)
        for child, x in zip(node.children, middles, strict=True):
            start, end = top + self._tall, top + self._row
            path = f"M{middle} {start}L{x} {end - _LINE}"
            self.parts.append(f'<path d="{path}" {_stroke(child)}/>')
            self.parts.append(_text(x, end - 3, _move_label(child), _colour(child)))
        self.parts += self._board(node, middle - self._width // 2, top)
        for number, line in enumerate(filter(None, [_signed(node.score), _bounds_label(node)]), 1):
            self.parts.append(
                _text(middle, top + self._height + number * _LINE, line, _colour(node))
            )
        return middle

    def _board(self, node: Node, left: int, top: int) -> Iterator[str]:
        game, height = node.game, self._height
        side, (marks, regions, _) = self._geometry.layer_width, game.markings
        layers = [self._left_of(x) for x in range(1, game.board.width + 1, side)]
        grid = [f"M{start + x * _CELL} 0v{height}" for start in layers for x in range(1, side)]
        grid += [f"M{x} {y}h{side * _CELL}" for x in layers for y in range(_CELL, height, _CELL)]
        yield f'<g transform="translate({left} {top})" opacity="{0.5 if node.is_cut else 1}">'
        yield f'<path d="{"".join(grid)}" stroke="#ccc"/>'
        for point, mark in sorted(marks.items()):
            yield f'<rect {self._box(point, point)} {_MARK_LOOKS[mark]} class="{mark}"/>'
        for first, last, status, _ in regions:
            fill = _BEST if status == "open" else "none"
            look = f'fill="{fill}" fill-opacity=".15" stroke="{_PLAIN}" class="{status}"'
            yield f"<rect {self._box(first, last)} {look}/>"
        for start in layers:
            place = f'x="{start}" ' if start else ""
            yield f'<rect {place}width="{side * _CELL}" height="{height}" {_stroke(node)}/>'
        for (x, y), player in game.stones().items():
            colour = SEAT_COLOURS[game.number_of(player) - 1]
            yield _text(self._left_of(x) + _CELL // 2, y * _CELL - 3, player.sign, colour)
        yield "</g>"

    def _left_of(self, x: int) -> int:
        return (x - 1) * _CELL + (x - 1) // self._geometry.layer_width * _LAYER_GAP

    def _box(self, first: Point, last: Point) -> str:
        left, top = self._left_of(first.x), (first.y - 1) * _CELL
        width, height = self._left_of(last.x) + _CELL - left, last.y * _CELL - top
        return f'x="{left}" y="{top}" width="{width}" height="{height}"'


def _stroke(node: Node) -> str:
    dashes = ' stroke-dasharray="4 3"' * node.is_cut
    width = 2.5 if node.is_best else 1
    return f'fill="none" stroke="{_colour(node)}" stroke-width="{width}"{dashes}'


def _text(x: int, y: int, text: str, colour: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{xml_text(text)}</text>'


DRAWINGS = {"text": as_text, "svg": as_svg, "dot": as_dot}
