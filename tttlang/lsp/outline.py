"""A script's games and their variations, for the outline and for folding."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from lsprotocol import types

from tttlang.game.result_tags import describe_ending
from tttlang.language import ast
from tttlang.language.keywords import MAX_DEPTH
from tttlang.language.split import Section, split_games
from tttlang.lsp.checking import expected_error
from tttlang.lsp.open_file import OpenFile


@dataclass
class _Block:
    """A game or a variation, from the row of its first statement to that of its last."""

    name: str
    kind: types.SymbolKind
    first: int
    last: int
    depth: int = 0
    detail: str | None = None
    children: list[_Block] = field(default_factory=list)


def symbols(document: OpenFile) -> list[types.DocumentSymbol]:
    """Return the outline: each game, with its variations nested in it."""

    def symbol(block: _Block) -> types.DocumentSymbol:
        heading = document.range(block.first, 0, len(document.texts[block.first]))
        children = [symbol(child) for child in block.children]
        place = _range(document, block)
        return types.DocumentSymbol(
            block.name, block.kind, place, heading, block.detail, children=children
        )

    return [symbol(game) for game in _games(document)]


def flat_symbols(document: OpenFile, uri: str) -> list[types.SymbolInformation]:
    """Return the outline as a flat list, for an editor that takes no tree."""
    return [
        types.SymbolInformation(
            location=types.Location(uri, _range(document, block)), name=block.name, kind=block.kind
        )
        for block in _flattened(_games(document))
    ]


def folds(document: OpenFile, most: int | None) -> list[types.FoldingRange]:
    """Return the range of each game and variation that has more than one line.

    If there are more than `most`, the innermost are left out.
    """
    blocks = [each for each in _flattened(_games(document)) if each.last > each.first]
    kept = sorted(blocks, key=lambda block: block.depth)[:most]
    return [types.FoldingRange(*rows) for rows in sorted((each.first, each.last) for each in kept)]


def _range(document: OpenFile, block: _Block) -> types.Range:
    return types.Range(types.Position(block.first, 0), document.end_of(block.last))


def _flattened(blocks: list[_Block]) -> Iterator[_Block]:
    for block in blocks:
        yield block
        yield from _flattened(block.children)


def _games(document: OpenFile) -> list[_Block]:
    """Return the games as the syntax alone gives them, so that an illegal move hides nothing."""
    # With no heading, each game's lines begin at its GAME line.
    _, *games = split_games(document.lines, lambda line: line.statement, lambda _: 0)
    return [_game(document, section, number) for number, section in enumerate(games, 1)]


def _game(document: OpenFile, section: Section[ast.Line], number: int) -> _Block:
    game = _Block(f"Game {number}", types.SymbolKind.Module, section.start, section.start)
    if isinstance(opening := section.lines[0].statement, ast.NewGame):
        game.name += f": {str(opening).removeprefix('GAME ')}"
    if record := document.checked.records.get(section.start + 1):
        game.detail = describe_ending(record.game, record.tags)
    path = [game]  # The game, then the variations that are open in it.
    for row, line in enumerate(section.lines, section.start):
        if (statement := line.statement) is None:
            continue
        del path[1 + line.depth + isinstance(statement, ast.EndVariation) :]
        if isinstance(statement, ast.Variation) and line.depth < MAX_DEPTH:
            variation = _Block("Variation", types.SymbolKind.Namespace, row, row, len(path))
            path[-1].children.append(variation)
            path.append(variation)
        elif (
            isinstance(statement, ast.PlayerChoice)
            and path[-1].name == "Variation"
            and not expected_error(document.lines, row)
        ):
            path[-1].name += f" {statement.cell}"
        for block in path:
            block.last = row
    return game
