"""A diagnostic as text, with its line and a caret, or as data."""

from typing import Any

from tttlang.game.display import Paint, plain, printable, width
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import PLAIN_SPACES

_BEFORE, _AFTER = 60, 100


def diagnostic_text(source: str, diagnostic: Diagnostic, paint: Paint = plain) -> str:
    style = "bold red" if diagnostic.severity == "error" else "bold yellow"
    place = f"{printable(source)}:{diagnostic.line}:{diagnostic.column}:"
    kind = paint(f"{diagnostic.severity}[{diagnostic.code}]", style)
    lines = [f"{place} {kind}: {printable(diagnostic.message)}"]
    if diagnostic.text:
        before, culprit, after = _excerpt(diagnostic)
        number = f"  {diagnostic.line}"
        carets = paint("^" * max(1, width(culprit)), style)
        lines.append(f"{paint(f'{number} |', 'dim')} {before}{culprit}{after}".rstrip(" "))
        lines.append(f"{paint(' ' * len(number) + ' |', 'dim')} {' ' * width(before)}{carets}")
    if diagnostic.help:
        lines.append(f"  {paint('help:', 'bold cyan')} {printable(diagnostic.help)}")
    return "\n".join(lines)


def _excerpt(diagnostic: Diagnostic) -> list[str]:
    """The line around the culprit, in three parts. A long one is cut at both ends."""
    text, start = diagnostic.text, diagnostic.column - 1
    limit = start + _AFTER
    end = min(start + diagnostic.length, limit)
    before = text[:start] if start <= _BEFORE else "…" + text[start - _BEFORE : start]
    after = text[end:limit] + ("…" if len(text) > limit else "")
    return [printable(part.translate(PLAIN_SPACES)) for part in (before, text[start:end], after)]


def diagnostic_data(source: str, diagnostic: Diagnostic) -> dict[str, Any]:
    return {
        "source": source,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "length": diagnostic.length,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
    }
