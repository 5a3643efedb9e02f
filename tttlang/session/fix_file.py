"""Applies the fixes that a script's diagnostics carry, and keeps every other byte."""

import io

from tttlang.formats.detect import is_script
from tttlang.formats.options import ReadOptions
from tttlang.language.diagnostics import Diagnostic
from tttlang.pipeline import run_file
from tttlang.textio.decoding import decode, raw_lines
from tttlang.textio.files import changing

# One fix can uncover the next: a line may hold two errors, and a fixed set-up names the players.
_MOST_PASSES = 8


def fix_file(path: str, options: ReadOptions) -> list[int]:
    """Fix a script in place, and return which lines changed. Raises OSError or Unreadable."""
    changed: set[int] = set()
    with changing(path) as file:
        data = file.read()
        for _ in range(_MOST_PASSES if is_script(data, path, options) else 0):
            events = run_file(io.BytesIO(data), path, options, None, False)
            fixes = {e.line: e.fix for e in events if isinstance(e, Diagnostic) and e.fix}
            if not fixes:
                break
            raw, encoding = decode(data, options.encoding)
            lines = list(raw_lines(raw))
            for number, fix in fixes.items():
                lines[number - 1] = encoding.edited(lines[number - 1], fix.applied_to)
            data = encoding.encode("".join(lines))
            changed |= set(fixes)
        if changed:
            file.write(data)
    return sorted(changed)
