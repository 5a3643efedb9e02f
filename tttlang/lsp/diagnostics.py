"""Diagnostics as the editor shows them, and the quick fixes that go with them."""

import re
from collections.abc import Iterator

from lsprotocol import types

from tttlang.game import Point
from tttlang.game.values import column_letters
from tttlang.language import ast
from tttlang.language.diagnostics import SHOWN_PER_FILE, Diagnostic, Fix
from tttlang.language.keywords import STATEMENTS
from tttlang.language.syntax_errors import guessed_keyword
from tttlang.lsp.checking import game_after, is_before_play
from tttlang.lsp.client import Client
from tttlang.lsp.open_file import OpenFile
from tttlang.textio.characters import PLAIN_SPACES
from tttlang.textio.display import counted, printable

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
}


def diagnostics(document: OpenFile) -> list[types.Diagnostic]:
    """The file's errors and warnings. Those past the limit are counted in one more."""
    found = document.checked.diagnostics
    shown = [_for_editor(document, each) for each in found[:SHOWN_PER_FILE]]
    if hidden := found[SHOWN_PER_FILE:]:
        place = document.range(hidden[0].line - 1, 0, len(hidden[0].text))
        message = f"{counted(len(hidden), 'more diagnostic')} not shown, from here on"
        shown.append(
            types.Diagnostic(place, message, types.DiagnosticSeverity.Information, source="ttt")
        )
    return shown


def quick_fixes(
    document: OpenFile, uri: str, asked: types.Range, client: Client
) -> list[types.CodeAction]:
    """The corrections on offer for these lines.

    A certain one is marked as preferred, so an editor may apply it without a menu.
    """
    actions = []
    for diagnostic in document.checked.diagnostics[:SHOWN_PER_FILE]:
        row = diagnostic.line - 1
        if not asked.start.line <= row <= asked.end.line:
            continue
        for fix in [diagnostic.fix] if diagnostic.fix else _guesses(document, diagnostic):
            place = document.range(row, fix.column - 1, fix.column - 1 + fix.length)
            fixed = printable(fix.applied_to(document.texts[row]).translate(PLAIN_SPACES).strip())
            adds_line = fix.text.endswith(document.newline)
            actions.append(
                types.CodeAction(
                    f"Add {fix.text.strip()}" if adds_line else f"Change to {fixed}",
                    types.CodeActionKind.QuickFix,
                    diagnostics=[_for_editor(document, diagnostic)],
                    is_preferred=bool(diagnostic.fix) if client.takes_preferred_actions else None,
                    edit=types.WorkspaceEdit({uri: [types.TextEdit(place, fix.text)]}),
                )
            )
    return actions


def _for_editor(document: OpenFile, diagnostic: Diagnostic) -> types.Diagnostic:
    start = diagnostic.column - 1
    return types.Diagnostic(
        document.range(diagnostic.line - 1, start, start + diagnostic.length),
        "\n".join(printable(part) for part in (diagnostic.message, diagnostic.help) if part),
        _SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="ttt",
    )


def _guesses(document: OpenFile, diagnostic: Diagnostic) -> Iterator[Fix]:
    """Corrections that are likely but not certain, which an editor's user can accept."""
    line = document.lines[diagnostic.line - 1]
    match diagnostic.code, line.statement:
        case "no-game", _:
            yield Fix(1, 0, STATEMENTS["GAME"].example + document.newline)
        case "syntax", _:
            if fix := guessed_keyword(line.text.translate(PLAIN_SPACES), line.depth > 0):
                yield fix
            else:
                yield from _meant_rule(document, line, diagnostic.help or "")
                yield from _column_for_number(document, line)
        case "wrong-turn", ast.PlayerChoice(_, player, _):
            game = game_after(document.lines, line.number - 1).game
            if game and game.to_move:
                yield Fix(*player.span, str(game.number_of(game.to_move)))
        case "off-board", ast.PlayerChoice(_, _, cell) if not cell.unresolved:
            game = game_after(document.lines, line.number - 1).game
            swapped = Point(cell.point.y, cell.point.x)
            if game and swapped in game.legal_points():
                yield Fix(*cell.span, str(swapped))
        case "not-allowed", ast.PlayerChoice(_, _, cell):
            game = game_after(document.lines, line.number - 1).game
            if game and game.rules.geometry.has_gravity:
                is_in_layer = (cell.unresolved or "").startswith("(")
                x = (game.locate(str(cell)) if is_in_layer else cell.point).x
                yield from (Fix(*cell.span, at.name) for at in game.legal_points() if at.x == x)


def _meant_rule(document: OpenFile, line: ast.Line, help: str) -> Iterator[Fix]:
    """Put the GAME or RULE that the help asks about in place of the line, but for its comment."""
    meant = re.fullmatch(r"did you mean ((GAME|RULE) \S+)\?", help)
    if meant and (meant[2] == "GAME" or is_before_play(document.lines, line.number - 2)):
        code = line.text.partition("#")[0].rstrip()
        indent = len(code) - len(code.lstrip())
        yield Fix(indent + 1, len(code) - indent, meant[1])


def _column_for_number(document: OpenFile, line: ast.Line) -> Iterator[Fix]:
    """Put a column's letter in place of its number, where stones fall."""
    found = re.match(r"(?i)\s*PLAYER_CHOICE\s+[0-9]+\s+([0-9]{1,3})\s*(#|$)", line.text)
    game = found and game_after(document.lines, line.number - 1).game
    if found and game and game.rules.geometry.has_gravity and (int(found[1]), 1) in game.board:
        yield Fix(found.start(1) + 1, len(found[1]), column_letters(int(found[1])))
