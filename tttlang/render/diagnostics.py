"""A diagnostic as data."""

from typing import Any

from tttlang.language.diagnostics import Diagnostic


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
        "fix": diagnostic.fix and diagnostic.fix._asdict(),
    }
