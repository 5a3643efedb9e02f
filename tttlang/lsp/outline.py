"""A script's games and their variations, for the outline and for folding."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from lsprotocol import types

from tttlang.game.result_tags import describe_ending
from tttlang.language import ast
from tttlang.language.keywords import MAX_DEPTH
from tttlang.lsp.document import Document


@dataclass
class _Block:
    """A game or a variation, from the row of its first statement to that of its last."""

    name: str
    kind: types.SymbolKind
    first: int
    last: int
    detail: str | None = None
    children: list[_Block] = field(default_factory=list)


def symbols(document: Document) -> list[types.DocumentSymbol]:
    def symbol(block: _Block) -> types.DocumentSymbol:
        heading = document.range(block.first, 0, len(document.texts[block.first]))
        children = [symbol(child) for child in block.children]
        place = _range(document, block)
        return types.DocumentSymbol(
            block.name, block.kind, place, heading, block.detail, children=children
        )

    return [symbol(game) for game in _games(document)]


def flat_symbols(document: Document, uri: str) -> list[types.SymbolInformation]:
    """For an editor that takes no tree."""
    return [
        types.SymbolInformation(
            location=types.Location(uri, _range(document, block)), name=block.name, kind=block.kind
        )
        for block in _flattened(_games(document))
    ]


def folds(document: Document) -> list[types.FoldingRange]:
    blocks = _flattened(_games(document))
    return [types.FoldingRange(each.first, each.last) for each in blocks if each.last > each.first]


def _range(document: Document, block: _Block) -> types.Range:
    return types.Range(types.Position(block.first, 0), document.end_of(block.last))


def _flattened(blocks: list[_Block]) -> Iterator[_Block]:
    for block in blocks:
        yield block
        yield from _flattened(block.children)


def _games(document: Document) -> list[_Block]:
    """Read from the syntax alone, so that an illegal move leaves the outline whole."""
    games: list[_Block] = []
    path: list[_Block] = []  # The game, then the variations that are open in it.
    for row, line in enumerate(document.lines):
        statement = line.statement
        if ast.opens_game(statement):
            games.append(_game(document, row, len(games) + 1))
            path = [games[-1]]
        if statement is None or not path:
            continue
        del path[1 + line.depth + isinstance(statement, ast.EndVariation) :]
        if isinstance(statement, ast.Variation) and line.depth < MAX_DEPTH:
            path[-1].children.append(_Block("Variation", types.SymbolKind.Namespace, row, row))
            path.append(path[-1].children[-1])
        elif isinstance(statement, ast.PlayerChoice) and path[-1].name == "Variation":
            path[-1].name += f" {statement.cell.point}"
        for block in path:
            block.last = row
    return games


def _game(document: Document, row: int, number: int) -> _Block:
    block = _Block(f"Game {number}", types.SymbolKind.Module, row, row)
    if isinstance(opening := document.lines[row].statement, ast.NewGame):
        block.name += f": {opening.width}x{opening.height}"
    if record := document.checked.records.get(row + 1):
        block.detail = describe_ending(record.game, record.tags)
    return block
