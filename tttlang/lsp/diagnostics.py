"""Diagnostics as the editor shows them, and the quick fixes that go with them."""

from collections.abc import Iterator

from lsprotocol import types

from tttlang.game import Point
from tttlang.language import ast
from tttlang.language.diagnostics import SHOWN_PER_FILE, Diagnostic, Fix
from tttlang.language.keywords import STATEMENTS
from tttlang.language.syntax_errors import guessed_keyword
from tttlang.lsp.checking import game_after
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


def quick_fixes(document: OpenFile, uri: str, asked: types.Range) -> list[types.CodeAction]:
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
                    is_preferred=diagnostic.fix is not None,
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
        case "wrong-turn", ast.PlayerChoice(_, player, _):
            game = game_after(document.lines, line.number - 1).game
            if game and game.to_move:
                yield Fix(*player.span, str(game.number_of(game.to_move)))
        case "off-board", ast.PlayerChoice(_, _, cell):
            game = game_after(document.lines, line.number - 1).game
            swapped = Point(cell.point.y, cell.point.x)
            if game and swapped in game.board and game.player_at(swapped) is None:
                yield Fix(*cell.span, str(swapped))
