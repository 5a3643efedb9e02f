"""Applies the fixes that a script's diagnostics carry, and keeps every other byte."""

import io
from collections.abc import Iterator

from tttlang.formats.detect import is_script
from tttlang.formats.options import ReadOptions
from tttlang.language.diagnostics import Diagnostic, Fix
from tttlang.pipeline import run_file
from tttlang.textio.decoding import BOM, Encoding, decode, has_undecoded_bytes, raw_lines
from tttlang.textio.files import replacing_bytes

# One fix can uncover the next: a line may hold two slips, and a mended set-up names the players.
_MOST_PASSES = 8


def fix_file(path: str, options: ReadOptions) -> list[int]:
    """Gives the numbers of the lines that changed. Raises OSError or Unreadable."""
    with open(path, "rb") as stream:
        data = stream.read()
    changed: set[int] = set()
    for _ in range(_MOST_PASSES if is_script(data, path, options) else 0):
        if not (fixes := dict(_fixes(data, path, options))):
            break
        raw, encoding = decode(data)
        lines = list(raw_lines(raw))
        for number, fix in fixes.items():
            lines[number - 1] = _fixed(lines[number - 1], fix, encoding)
        data = encoding.encode("".join(lines))
        changed |= set(fixes)
    if changed:
        with replacing_bytes(path) as target:
            target.write(data)
    return sorted(changed)


def _fixes(data: bytes, name: str, options: ReadOptions) -> Iterator[tuple[int, Fix]]:
    for event in run_file(io.BytesIO(data), name, options, None, False):
        if isinstance(event, Diagnostic) and event.fix:
            yield event.line, event.fix


def _fixed(raw: str, fix: Fix, encoding: Encoding) -> str:
    mark = BOM if raw.startswith(BOM) else ""
    line = raw.removeprefix(mark)
    if not (encoding.is_legacy and has_undecoded_bytes(line)):
        return mark + fix.applied_to(line)
    # Such a line was read with a character for each byte, and its columns count those.
    narrow = fix.applied_to(encoding.encode(line).decode("latin-1"))
    return mark + narrow.encode("latin-1").decode("utf-8", "surrogateescape")
