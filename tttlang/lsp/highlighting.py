"""The language's colours, as semantic tokens."""

from typing import get_args

from lsprotocol import types

from tttlang.language.highlighting import Kind, Token, tokens
from tttlang.lsp.open_file import OpenFile

# Our kinds have the names that the protocol gives them.
LEGEND = types.SemanticTokensLegend(token_types=list(get_args(Kind)), token_modifiers=[])
_INDEX = {kind: index for index, kind in enumerate(LEGEND.token_types)}


def semantic_tokens(document: OpenFile, within: types.Range | None = None) -> types.SemanticTokens:
    """The colours of the file, or of a range.

    Each token is five numbers, with its place counted from the token before it.
    """
    lines = document.lines[within.start.line : within.end.line + 1] if within else document.lines
    data: list[int] = []
    previous_row = 0
    for line in lines:
        row = line.number - 1
        if line.skipped:
            numbers = _encoded(document, row, [Token("comment", 0, len(line.text))])
        elif (known := document.colours.get(document.written[row])) is not None:
            numbers = known
        else:
            numbers = _encoded(document, row, tokens(line.text))
            document.colours[document.written[row]] = numbers
        if numbers:
            data += numbers
            data[-len(numbers)] = row - previous_row
            previous_row = row
    return types.SemanticTokens(data)


def _encoded(document: OpenFile, row: int, found: list[Token]) -> list[int]:
    """One row's tokens as numbers. The first, which counts rows, is left at 0."""
    numbers: list[int] = []
    previous_start = 0
    for kind, first, last in found:
        start, end = document.character(row, first), document.character(row, last)
        numbers += (0, start - previous_start, end - start, _INDEX[kind], 0)
        previous_start = start
    return numbers
