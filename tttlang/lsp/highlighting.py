"""The language's colours, as semantic tokens."""

from typing import get_args

from lsprotocol import types

from tttlang.language.highlighting import Kind
from tttlang.lsp.document import Document

# Our kinds have the names that the protocol gives them.
LEGEND = types.SemanticTokensLegend(token_types=list(get_args(Kind)), token_modifiers=[])
_INDEX = {kind: index for index, kind in enumerate(LEGEND.token_types)}


def semantic_tokens(document: Document, within: types.Range | None = None) -> types.SemanticTokens:
    """Each token is five numbers, with its place counted from the token before it."""
    rows = range(len(document.texts))
    data: list[int] = []
    previous_row = 0
    for row in rows[within.start.line : within.end.line + 1] if within else rows:
        previous_start = 0
        for kind, first, last in document.tokens(row):
            start, end = document.character(row, first), document.character(row, last)
            data += (row - previous_row, start - previous_start, end - start, _INDEX[kind], 0)
            previous_row, previous_start = row, start
    return types.SemanticTokens(data)
