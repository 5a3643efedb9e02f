"""The one canonical layout of a script."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import MAX_LINE_LENGTH, PLAIN_SPACES
from tttlang.language.parser import Parsed, parse
from tttlang.language.printer import spell

_CONTEXT = 3


class Edit(NamedTuple):
    """What becomes of one line. None stands for no line."""

    old: str | None
    new: str | None


def reformat(texts: Iterable[str]) -> Iterator[Edit | Diagnostic]:
    """An edit for every line, and a diagnostic for each that is no statement."""
    blanks: list[str] = []
    seen_text = after_exit = after_comment = False
    for number, text in enumerate(texts, 1):
        statement, new = (_short_line if len(text) <= 80 else _line)(text)
        if new == "":
            blanks.append(text)
            continue
        opens_game = isinstance(statement, ast.NewGame) or (
            isinstance(statement, ast.Invalid) and statement.opens_game
        )
        after_exit = after_exit and not opens_game
        if after_exit and statement is not None and len(text) <= MAX_LINE_LENGTH:
            new = text
        elif isinstance(statement, ast.Invalid):
            yield ast.Line(number, text, statement).error(*statement[:4])
        elif isinstance(statement, ast.Bare) and statement.word == "EXIT":
            after_exit = True

        if seen_text and (blanks or (opens_game and not after_comment)):
            yield Edit(blanks.pop() if blanks else None, "")
        yield from (Edit(blank, None) for blank in blanks)
        yield Edit(text, new)
        blanks.clear()
        seen_text, after_comment = True, statement is None
    yield from (Edit(blank, None) for blank in blanks)


def _line(text: str) -> tuple[ast.Statement | None, str]:
    parsed = parse(text)
    if isinstance(parsed.statement, ast.Invalid):
        return parsed.statement, text
    new = _spelled(parsed)
    return parsed.statement, new if len(new) <= MAX_LINE_LENGTH else text


_short_line = lru_cache(maxsize=20_000)(_line)


def _spelled(parsed: Parsed) -> str:
    statement, comment = parsed
    if statement is None:
        return comment or ""
    if comment is None:
        return spell(statement)
    # After bare text only "# " starts a comment, so "#note" needs the text quoted.
    tight = comment.translate(PLAIN_SPACES)[1:2] not in ("", " ")
    return f"{spell(statement, quote_text=tight)}  {comment}"


def unified_diff(edits: Iterable[Edit], name: str) -> Iterator[str]:
    """The edits as a diff. They are already aligned, so this is linear, as difflib is not."""
    old_at = new_at = 1
    hunk: list[Edit] = []
    unchanged: deque[Edit] = deque(maxlen=2 * _CONTEXT + 1)
    header = [f"--- {name}", f"+++ {name}"]
    start = (1, 1)

    def close() -> Iterator[str]:
        hunk.extend(list(unchanged)[:_CONTEXT])
        old_count = sum(edit.old is not None for edit in hunk)
        new_count = sum(edit.new is not None for edit in hunk)
        yield from header
        header.clear()
        yield f"@@ -{start[0]},{old_count} +{start[1] if new_count else 0},{new_count} @@"
        for old, new in hunk:
            if old == new:
                yield f" {old}"
                continue
            if old is not None:
                yield f"-{old}"
            if new is not None:
                yield f"+{new}"
        hunk.clear()

    for edit in edits:
        if edit.old == edit.new:
            unchanged.append(edit)
            if hunk and len(unchanged) == unchanged.maxlen:
                yield from close()
        else:
            lead = list(unchanged) if hunk else list(unchanged)[-_CONTEXT:]
            if not hunk:
                start = (old_at - len(lead), new_at - len(lead))
            hunk += [*lead, edit]
            unchanged.clear()
        old_at += edit.old is not None
        new_at += edit.new is not None
    if hunk:
        yield from close()
