"""The language's colours, as semantic tokens."""

from collections.abc import Sequence
from typing import get_args

from lsprotocol import types

from tttlang.language.highlighting import Kind, Token, tokens
from tttlang.lsp.client import Client
from tttlang.lsp.open_file import OpenFile


def legend_for(client: Client) -> types.SemanticTokensLegend:
    """The kinds of token that this editor is sent. Ours have the protocol's names."""
    ours = get_args(Kind)
    kinds = [kind for kind in ours if kind in (client.token_types or ours)]
    return types.SemanticTokensLegend(token_types=kinds, token_modifiers=[])


def semantic_tokens(
    document: OpenFile, client: Client, within: types.Range | None = None
) -> types.SemanticTokens:
    """The colours of the file, or of a range.

    Each token is five numbers, with its place counted from the token before it.
    """
    lines = document.lines[within.start.line : within.end.line + 1] if within else document.lines
    kinds = legend_for(client).token_types
    data: list[int] = []
    previous_row = 0
    for line in lines:
        row = line.number - 1
        if line.skipped:
            numbers = _encoded(document, row, [Token("comment", 0, len(line.text))], kinds)
        elif (known := document.colours.get(document.written[row])) is not None:
            numbers = known
        else:
            numbers = _encoded(document, row, tokens(line.text), kinds)
            document.colours[document.written[row]] = numbers
        if numbers:
            data += numbers
            data[-len(numbers)] = row - previous_row
            previous_row = row
    return types.SemanticTokens(data)


def _encoded(document: OpenFile, row: int, found: list[Token], kinds: Sequence[str]) -> list[int]:
    """One row's tokens as numbers. The first, which counts rows, is left at 0."""
    numbers: list[int] = []
    previous_start = 0
    for kind, first, last in found:
        if kind not in kinds:
            continue
        start, end = document.character(row, first), document.character(row, last)
        numbers += (0, start - previous_start, end - start, kinds.index(kind), 0)
        previous_start = start
    return numbers
