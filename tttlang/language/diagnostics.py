"""Errors and warnings, each tied to a place in a file."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from tttlang.textio.characters import PLAIN_SPACES
from tttlang.textio.display import Paint, plain, printable, width

CODES = (
    *("syntax", "no-game", "out-of-range", "no-line-fits", "rule-conflict", "bad-position"),
    *("unknown-player", "bad-sign", "sign-taken", "already-started", "game-over", "wrong-turn"),
    *("off-board", "cell-taken", "not-allowed", "nothing-to-undo", "bad-variation"),
    *("two-players-only", "expect-failed", "bad-bot", "no-answer", "too-large"),
    *("set-twice", "placeholder", "after-exit", "encoding"),
)
"""The codes that a script's lines can get, and so that EXPECT ERROR can name."""
SHOWN_PER_FILE = 100
"""Further diagnostics are only counted."""
_BEFORE, _AFTER = 60, 100


class Span(NamedTuple):
    """A stretch of one line. Columns count characters from 1."""

    column: int
    length: int


NOWHERE = Span(1, 1)
"""The place of what was never written down, such as a click."""


class Fix(NamedTuple):
    """A correction that is certain: `text` takes the place of a stretch of the line."""

    column: int
    length: int
    text: str

    def applied_to(self, line: str) -> str:
        """The corrected line."""
        return line[: self.column - 1] + self.text + line[self.column - 1 + self.length :]


class _Fields(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    message: str
    line: int
    column: int = 1
    length: int = 1
    help: str | None = None
    text: str = ""
    """The line of source that it points into."""


class Diagnostic(_Fields):
    """An error or a warning. `str` gives it as the command line shows it."""

    source = "<string>"
    """The name of its file. It is no field, because programs unpack the eight that there are."""
    fix: Fix | None = None
    """What corrects its line, where that is certain. It is no field either."""

    def in_source(self, source: str) -> Self:
        """The same diagnostic, in a file of this name."""
        clone = type(self)(*self)
        clone.source, clone.fix = source, self.fix
        return clone

    def with_fix(self, fix: Fix | None) -> Self:
        """The same diagnostic, carrying this correction."""
        clone = self.in_source(self.source)
        clone.fix = fix
        return clone

    def _replace(self, /, **changes: Any) -> Self:
        return super()._replace(**changes).in_source(self.source).with_fix(self.fix)

    def __str__(self) -> str:
        return self.painted(plain)

    def painted(self, paint: Paint) -> str:
        """The diagnostic for a terminal: place, message, the line with a caret, and help."""
        style = "bold red" if self.severity == "error" else "bold yellow"
        place = f"{printable(self.source)}:{self.line}:{self.column}:"
        kind = paint(f"{self.severity}[{self.code}]", style)
        lines = [f"{place} {kind}: {printable(self.message)}"]
        if self.text:
            before, culprit, after = self._excerpt()
            number = f"  {self.line}"
            carets = paint("^" * max(1, width(culprit)), style)
            lines.append(f"{paint(f'{number} |', 'dim')} {before}{culprit}{after}".rstrip(" "))
            lines.append(f"{paint(' ' * len(number) + ' |', 'dim')} {' ' * width(before)}{carets}")
        if self.help:
            lines.append(f"  {paint('help:', 'bold cyan')} {printable(self.help)}")
        return "\n".join(lines)

    def _excerpt(self) -> list[str]:
        """The line around the culprit, in three parts. A long one is cut at both ends."""
        text, start = self.text, self.column - 1
        limit = start + _AFTER
        end = min(start + self.length, limit)
        before = text[:start] if start <= _BEFORE else "…" + text[start - _BEFORE : start]
        after = text[end:limit] + ("…" if len(text) > limit else "")
        parts = (before, text[start:end], after)
        return [printable(part.translate(PLAIN_SPACES)) for part in parts]


class ScriptError(ValueError):
    """A script or record has a fault. `diagnostics` says where, and holds at least one error."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def first_error(diagnostics: Iterable[Diagnostic]) -> Diagnostic | None:
    """The first of the diagnostics that is an error, if any is."""
    return next((each for each in diagnostics if each.severity == "error"), None)


def encoding_warning(number: int, text: str) -> Diagnostic:
    """The warning for a line that was read as Windows-1252."""
    column = next((at for at, character in enumerate(text, 1) if not character.isascii()), 1)
    message = "this line is not UTF-8, and was read as Windows-1252"
    return Diagnostic("warning", "encoding", message, number, column, 1, "save it as UTF-8", text)


def unreadable_error(source: str, why: object) -> Diagnostic:
    """The error for a file that cannot be read as text, and so has no line to point at."""
    return Diagnostic("error", "unreadable", str(why), 1).in_source(source)


def diagnostic_data(source: str, diagnostic: Diagnostic) -> dict[str, Any]:
    """The diagnostic as the object that `--json` prints."""
    return {
        "source": source,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "length": diagnostic.length,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "fix": diagnostic.fix and diagnostic.fix._asdict(),
    }
