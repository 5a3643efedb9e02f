"""The one canonical layout of a script."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.keywords import MAX_DEPTH
from tttlang.language.printer import INDENT, format_line
from tttlang.language.whole_script import script_lines
from tttlang.textio.decoding import MAX_LINE_LENGTH

_CONTEXT = 3


class Edit(NamedTuple):
    """What becomes of one line. None stands for no line."""

    old: str | None
    new: str | None


def reformat(texts: Iterable[str]) -> Iterator[Edit | Diagnostic]:
    """Give an edit for every line, and a diagnostic for each that is no statement."""
    blanks: list[str] = []
    seen_text = after_comment = False
    for line in script_lines(texts):
        if error := line.syntax_error():
            yield error
        new = line.text if error or line.skipped else _laid_out(line)
        if new == "":
            blanks.append(line.text)
            continue
        if seen_text and (blanks or (ast.opens_game(line.statement) and not after_comment)):
            yield Edit(blanks.pop() if blanks else None, "")
        yield from (Edit(blank, None) for blank in blanks)
        yield Edit(line.text, new)
        blanks.clear()
        seen_text, after_comment = True, line.statement is None and not line.skipped
    yield from (Edit(blank, None) for blank in blanks)


def _laid_out(line: ast.Line) -> str:
    new = format_line(line.statement, line.comment)
    new = new and INDENT * min(line.depth, MAX_DEPTH) + new
    return new if len(new) <= MAX_LINE_LENGTH else line.text


def unified_diff(edits: Iterable[Edit], name: str) -> Iterator[str]:
    """Give the edits as a diff. They are already aligned, so this is linear, as difflib is not."""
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
