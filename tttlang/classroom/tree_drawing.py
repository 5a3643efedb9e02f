"""Draws a game tree as text, as SVG and as Graphviz's DOT."""

import textwrap
from collections.abc import Iterator
from html import escape
from math import ceil, isinf

from tttlang.classroom.game_tree import GameTree, Node, TooLarge
from tttlang.game import Game, Point
from tttlang.game.row_numbers import cell_name
from tttlang.game.rules.base import Mark
from tttlang.render.board_svg import SEAT_COLOURS, xml_text
from tttlang.render.board_text import MARK_MEANINGS, board_text
from tttlang.textio.display import counted

_MOST_CELLS_DRAWN = 200_000
_CELL, _LINE, _MARGIN, _LAYER_GAP = 14, 14, 12, 6
_LEAST_WIDTH, _SLIDE_WIDTH = 720, 1280
_LEVEL_NAMES, _LEVEL_GAP, _STACK_GAP, _TICK = 56, 44, 7, 8
_KEY_LINE, _KEY_WIDTH, _KEY_LETTER, _SAMPLE = 17, 620, 6.3, 34
# A browser prints the picture on one sheet, whatever the paper.
_PRINT_STYLE = "@page{size:landscape;margin:10mm}@media print{svg:root{width:100%;height:100%}}"
_BEST, _PLAIN, _CUT = "#1d7a43", "#333333", "#767676"
_DASHES = "A dashed branch is cut: alpha-beta never looks at it."
_VALUE_LOOK = 'font-size="15" font-weight="bold"'
_MARK_LOOKS: dict[Mark, str] = {
    "blocked": 'fill="#555555"',
    "lifted": 'fill="#e4e4e4"',
    "vanishing": 'fill="#ffe9a8"',
}
_MARK_COLOURS: dict[Mark, str] = {"blocked": "Dark", "lifted": "Grey", "vanishing": "Yellow"}


def _signed(score: float) -> str:
    return "0" if not score else f"{'+' if score > 0 else '-'}{'∞' if isinf(score) else 1}"


def _move_label(node: Node) -> str:
    choice = node.game.last_choice
    assert choice
    return f"{choice.player.sign} {cell_name(choice.point, node.game.board)}"


def _value_label(node: Node) -> str:
    return node.relation + _signed(node.found)


def _role(node: Node) -> str:
    return "" if node.game.outcome else "max" if node.maximises else "min"


def _bounds_label(node: Node) -> str:
    if node.bounds is None:
        return ""
    alpha, beta = map(_signed, node.bounds)
    return f"cut: α={alpha} ≥ β={beta}" if node.is_cut else f"α={alpha} β={beta}"


def _key(tree: GameTree) -> list[str]:
    """The sentences that say how to read a tree's figures."""
    first, second = (player.sign for player in tree.root.game.players)
    values = (
        f"{first} maximises (max) and {second} minimises (min): +1 is a win for {first}, "
        f"-1 for {second}, and 0 a draw."
    )
    if tree.root.bounds is None:
        return [values]
    return [
        values,
        f"On entering a position, {first} is sure of at least α, and {second} of at most β.",
        "Moves are searched in the order drawn, and each takes its parent's α and β as they stand.",
        "A higher value raises a max parent's α, and a lower one lowers a min parent's β.",
        "Once α ≥ β, the parent's other moves are cut. ≤ or ≥ marks a value that cuts left open.",
        "Cut positions, and the lowest ones drawn, show their true values.",
    ]


def _best_line(tree: GameTree) -> str:
    names = (cell_name(point, tree.root.game.board) for point in tree.best_line)
    line = " ".join(names) or "none, for the game is over"
    return f"Best line: {line}"


def _visits(tree: GameTree) -> str:
    return (
        f"In the whole search, minimax visits {counted(tree.minimax_visits, 'position')}, "
        f"and alpha-beta {tree.alpha_beta_visits:,}."
    )


def _summary(tree: GameTree) -> list[str]:
    return [*_key(tree), _best_line(tree), _visits(tree)]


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
        score = f"{_value_label(node):>3}{' *' if node.is_best else '  '}"
        return "  ".join(filter(None, [score, _role(node) or "end", _bounds_label(node), end]))

    def branches(node: Node, indent: str) -> Iterator[str]:
        for child in node.children:
            is_last = child is node.children[-1]
            yield f"{indent}{'└' if is_last else '├'}─ {_move_label(child)} {label(child)}"
            yield from branches(child, indent + ("   " if is_last else "│  "))

    game = tree.root.game
    yield f"{game.rules}\n{board_text(game)}\n"
    yield f"{f'{game.to_move.sign} to move' if game.to_move else 'The end'} {label(tree.root)}"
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
    caption = [*_summary(tree), _DASHES if tree.root.bounds else ""]
    yield f"  label={label(caption)}; labelloc=t; ordering=out;"
    yield '  node [shape=box, fontname="monospace"];'
    for number, node in enumerate(tree.root.walk()):
        lines = [*_rows(node.game), f"{_role(node)} {_value_label(node)}".strip()]
        lines.append(_bounds_label(node))
        yield f"  n{number} [label={label(lines)}, {style(node)}];"
        for child in node.children:
            edge = f"n{number} -> n{numbers[id(child)]}"
            yield f"  {edge} [label={label([_move_label(child)])}, {style(child)}];"
    yield "}"


def as_svg(tree: GameTree) -> Iterator[str]:
    """The lines of the tree as an SVG picture with a board for each node. Raises TooLarge."""
    _check_size(tree)
    picture = _SvgLayout(tree)
    boards = picture.place(tree.root, 0)[1]
    width = max(picture.right + _MARGIN, _LEAST_WIDTH)
    key, bottom = _svg_key(tree, width, picture.bottom + _MARGIN)
    height = bottom + _MARGIN
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="Arial, sans-serif" font-size="12">'
    )
    yield f"<title>A game tree: {xml_text(str(tree.root.game.rules))}</title>"
    yield f"<style>{_PRINT_STYLE}</style>"
    yield f'<rect width="{width}" height="{height}" fill="#fff"/>'
    yield from [*picture.level_names(), *boards, '<g font-size="13">', *key, "</g>\n</svg>"]


def _svg_key(tree: GameTree, width: int, top: int) -> tuple[list[str], int]:
    """The key below a picture, with a sample of each kind of branch, and where it ends."""
    shown = {mark for node in tree.root.walk() for mark in node.game.markings.cells.values()}
    marks = [f"{_MARK_COLOURS[mark]}: {MARK_MEANINGS[mark]}." for mark in sorted(shown)]
    samples = {f"{_best_line(tree)}.": _stroke(tree.root)}
    if cut := next((n for n in tree.root.walk() if n.is_cut and not n.is_best), None):
        samples[_DASHES] = _stroke(cut)
    parts, left, y = [], _MARGIN, top + _KEY_LINE
    for words, stroke in samples.items():
        parts.append(f'<path d="M{left} {y - 4}h{_SAMPLE - 6}" {stroke}/>')
        parts.append(_text(left + _SAMPLE, y, words, _PLAIN))
        left += 2 * _SAMPLE + int(len(words) * _KEY_LETTER)
    sentences = [*_key(tree), *marks, _visits(tree)]
    letters = int(_KEY_WIDTH / _KEY_LETTER)
    lines = [line for words in sentences for line in textwrap.wrap(words, letters)]
    rows = ceil(len(lines) / (2 if width >= 2 * (_KEY_WIDTH + _MARGIN) else 1))
    for index, line in enumerate(lines):
        column, row = divmod(index, rows)
        parts.append(_text(_MARGIN + column * _KEY_WIDTH, y + (row + 1) * _KEY_LINE, line, _PLAIN))
    return parts, y + rows * _KEY_LINE


class _SvgLayout:
    """Places and draws the boards of a tree, each with its figures on its right.

    A board stands over the middle of its children. If the lowest boards would be wider than a slide
    side by side, those of one parent hang in a column below it.
    """

    def __init__(self, tree: GameTree) -> None:
        board, self._root = tree.root.game.board, tree.root
        self._geometry = tree.root.game.rules.geometry
        self._width = self._left_of(board.width) + _CELL
        self._height = board.height * _CELL
        self._tall = max(self._height, 3 * _LINE)
        self._column = _TICK + self._width + (83 if tree.root.bounds else 50)
        self.right, self.bottom = _MARGIN + _LEVEL_NAMES, 0
        leaves = sum(not node.children for node in tree.root.walk())
        self._stacks = self.right + leaves * self._column + _MARGIN > _SLIDE_WIDTH

    def level_names(self) -> Iterator[str]:
        """Who moves on each level, and whether they maximise or minimise."""
        nodes, level = [self._root], 0
        while mover := next((node for node in nodes if node.game.to_move), None):
            assert mover.game.to_move
            y, sign = self._top(level) + _LINE, mover.game.to_move.sign
            yield _text(_MARGIN, y, _role(mover).upper(), _PLAIN, 'font-weight="bold"')
            yield _text(_MARGIN, y + _LINE, f"{sign} moves", _PLAIN)
            nodes, level = [child for node in nodes for child in node.children], level + 1

    def place(self, node: Node, level: int) -> tuple[int, list[str]]:
        """The left edge of a node's board, and the drawing of the node with all below it."""
        top, below = self._top(level), self._top(level + 1)
        # The root's own moves stay side by side, or else the tree would be one column.
        is_stack = self._stacks and level and not any(each.children for each in node.children)
        if not node.children or is_stack:
            left = self.right + _TICK
            self.right += self._column
            return left, self._node(node, left, top, list(self._stack(node, left, top, below)))
        placed = [self.place(child, level + 1) for child in node.children]
        left, half, parts = (placed[0][0] + placed[-1][0]) // 2, self._width // 2, []
        for child, (x, drawing) in zip(node.children, placed, strict=True):
            path = f"M{left + half} {top + self._height}v{self._tall - self._height + 4}"
            parts += [f'<path d="{path}L{x + half} {below - 4}v4" {_stroke(child)}/>', *drawing]
        return left, self._node(node, left, top, parts)

    def _stack(self, parent: Node, left: int, top: int, below: int) -> Iterator[str]:
        """A node's children in a column, on a branch that runs down their left."""
        start = previous = top + self._height // 2
        for index, child in enumerate(parent.children):
            y = below + index * (self._tall + _STACK_GAP)
            # A branch goes on from the one above, so that dashes do not fill each other's gaps.
            is_whole = child.is_best or not index
            path = f"M{left} {start}h-6" if is_whole else f"M{left - 6} {previous}"
            previous = y + self._height // 2
            yield f'<path d="{path}V{previous}h6" {_stroke(child)}/>'
            yield from self._node(child, left, y, [])

    def _node(self, node: Node, left: int, top: int, below: list[str]) -> list[str]:
        self.bottom = max(self.bottom, top + self._tall)
        x, colour = left + self._width + 4, _colour(node)
        cut, _, bounds = _bounds_label(node).rpartition(": ")
        move = "" if node is self._root else _move_label(node)
        return [
            '<g class="node">',
            *self._board(node, left, top),
            _text(x, top + _LINE - 4, f"{move} {cut}".strip(), colour),
            _text(x, top + 2 * _LINE - 2, _value_label(node), colour, _VALUE_LOOK),
            _text(x, top + 3 * _LINE - 2, bounds, colour),
            *below,
            "</g>",
        ]

    def _top(self, level: int) -> int:
        return _MARGIN + level * (self._tall + _LEVEL_GAP)

    def _board(self, node: Node, left: int, top: int) -> Iterator[str]:
        game, height = node.game, self._height
        side, (marks, regions, _) = self._geometry.layer_width, game.markings
        layers = [self._left_of(x) for x in range(1, game.board.width + 1, side)]
        grid = [f"M{start + x * _CELL} 0v{height}" for start in layers for x in range(1, side)]
        grid += [f"M{x} {y}h{side * _CELL}" for x in layers for y in range(_CELL, height, _CELL)]
        look = f'opacity="{0.6 if node.is_cut else 1}" text-anchor="middle" font-weight="bold"'
        yield f'<g transform="translate({left} {top})" {look}>'
        yield f'<path d="{"".join(grid)}" stroke="#999"/>'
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


def _text(x: int, y: int, text: str, colour: str, look: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}"{look and " "}{look}>{xml_text(text)}</text>'


DRAWINGS = {"text": as_text, "svg": as_svg, "dot": as_dot}
