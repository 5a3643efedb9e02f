"""The language's suggestions, as the editor's menu."""

import re
from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from tttlang.engine.specs import list_bots
from tttlang.language.completion import Context, Suggestion, last_word, suggestions
from tttlang.lsp.checking import expected_error, game_after
from tttlang.lsp.client import Client
from tttlang.lsp.open_file import OpenFile

_MOST_ITEMS = 225
"""A gomoku board's cells. The editor asks again at each key, so a longer list soon narrows."""
_CAN_BE_REFUSED = ("PLAYER_CHOICE", "UNDO", "RESIGN")
_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "player": types.CompletionItemKind.EnumMember,
    "cell": types.CompletionItemKind.Value,
    "value": types.CompletionItemKind.Value,
}
_FIRST_KINDS = _KINDS | {"player": types.CompletionItemKind.Value}
"""The same with only the kinds that every editor knows."""


def completions(
    document: OpenFile, params: types.CompletionParams, client: Client
) -> types.CompletionList:
    """What may be typed at the caret: keywords, players, legal cells or values."""
    row, offset = document.row_and_offset(params.position)
    before, after = document.texts[row][:offset], document.texts[row][offset:]
    if params.context and params.context.trigger_character and not before.strip():
        return types.CompletionList(is_incomplete=False, items=[])  # The user is only indenting.
    game, players, doubt = game_after(document.lines, row)
    bots = {bot.name: bot.description for bot in list_bots()}
    suggest = _refusable if expected_error(document.lines, row) else suggestions
    found = suggest(before, Context(None if doubt else game, players, bots))
    word = last_word(before)
    # Many editors close a bracket as it is opened, and the suggestion brings its own.
    closed = word.startswith("(") and after.startswith(")")
    place = document.range(row, offset - len(word), offset + closed)
    kinds = _KINDS if client.takes_new_completion_kinds else _FIRST_KINDS
    items = [
        types.CompletionItem(
            text,
            kind=kinds[kind],
            detail=meaning or None,
            sort_text=f"{index:03}",
            text_edit=types.TextEdit(place, text),
        )
        for index, (text, kind, meaning) in enumerate(islice(found, _MOST_ITEMS))
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def _refusable(before: str, context: Context) -> Iterator[Suggestion]:
    """The suggestions after EXPECT ERROR, where a player out of turn or a taken cell is meant."""
    if cell := re.fullmatch(r"(?i)\s*PLAYER_CHOICE\s+[0-9]+\s+(\S*)", before):
        return suggestions(f"EXPECT CELL {cell[1]}", context)  # That claim takes any cell.
    found = suggestions(before, context._replace(game=None))
    return (each for each in found if each.kind != "keyword" or each.text in _CAN_BE_REFUSED)
