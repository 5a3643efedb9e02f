"""Errors and warnings, each tied to a place in a file."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Span(NamedTuple):
    """A stretch of one line. Columns count characters from 1."""

    column: int
    length: int


class Diagnostic(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    message: str
    line: int
    column: int = 1
    length: int = 1
    help: str | None = None
    text: str = ""
    """The line of source that it points into."""


class Unreadable(Exception):
    """The input is not text, so it has no lines to point at."""


def first_error(diagnostics: Iterable[Diagnostic]) -> Diagnostic | None:
    return next((each for each in diagnostics if each.severity == "error"), None)
