"""What the editor shows under the pointer: a keyword's help, and the game after the line."""

import re
from collections.abc import Iterator

from lsprotocol import types

from tttlang.game import Game
from tttlang.game.describe import describe_result
from tttlang.language import ast
from tttlang.language.highlighting import tokens
from tttlang.language.keywords import KEYWORDS
from tttlang.language.named_games import script_of
from tttlang.lsp.checking import ends_setup, expected_error, game_after, is_before_play
from tttlang.lsp.open_file import OpenFile
from tttlang.render.board_text import Window, board_lines, legend_lines

_MOST_CELLS = 20
"""Along each side. More would not fit in a pop-up."""


def hover(document: OpenFile, position: types.Position, as_markdown: bool) -> types.Hover | None:
    """The pop-up for this position, or None where the line has nothing to show."""
    row, offset = document.row_and_offset(position)
    line = document.lines[row]
    if line.statement is None:
        return None
    parts, place = [], document.range(row, 0, len(line.text))
    for kind, start, end in tokens(line.text):
        if kind == "keyword" and start <= offset < end:
            parts.append(KEYWORDS[line.text[start:end].upper()].explained())
            place = document.range(row, start, end)
    if isinstance(line.statement, ast.NewGame) and line.statement.name:
        parts.append(script_of(line.statement.name).rstrip())
    parts += _describe_position(document, row)
    if not parts:
        return None
    text = "\n\n".join(parts)
    if not as_markdown:
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), place)
    # Inside a fence that they cannot close, users' names and signs are never read as Markdown.
    fence = "``" + max(re.findall("`+", text), key=len, default="`")
    content = types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")
    return types.Hover(content, place)


def _describe_position(document: OpenFile, row: int) -> Iterator[str]:
    game, _, doubt = game_after(document.lines, _end_of_setup(document, row))
    if game and game.variant and is_before_play(document.lines, row):
        yield str(game.rules)
    if game:
        yield "\n".join(_board_lines(game))
    if doubt:
        yield doubt
    elif game:
        if code := expected_error(document.lines, row):
            yield f"Refused with {code}, as expected, so this line changes nothing."
        words = describe_result(game)
        yield f"In this variation: {words}" if _is_in_variation(document, row) else words


def _is_in_variation(document: OpenFile, row: int) -> bool:
    line = document.lines[row]
    return line.depth > 0 or isinstance(line.statement, ast.Variation)


def _end_of_setup(document: OpenFile, row: int) -> int:
    """How many lines to follow. Half a set-up is no game, so a line of one shows the whole."""
    count, lines = row + 1, document.lines
    if is_before_play(lines, row):
        while count < len(lines) and not ends_setup(lines[count].statement):
            count += 1
    return count


def _board_lines(game: Game) -> Iterator[str]:
    board = game.board
    x, y = game.last_choice.point if game.last_choice else (1, 1)
    window = Window(_around(x, board.width), _around(y, board.height))
    yield from board_lines(game, window=window)
    if max(board.width, board.height) > _MOST_CELLS:
        yield f"part of the {board} board"
    yield from legend_lines(game)


def _around(centre: int, side: int) -> range:
    first = max(1, min(centre - _MOST_CELLS // 2, side - _MOST_CELLS + 1))
    return range(first, min(first + _MOST_CELLS, side + 1))
