import os
import shutil
import sys
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Annotated, BinaryIO, cast

import typer

from tttlang.cli.options import Paths
from tttlang.cli.paths import expand
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.files import reason, replacing
from tttlang.formats.registry import is_foreign
from tttlang.game.display import printable
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.formatter import Edit, reformat, unified_diff
from tttlang.language.lines import LineReader, encoding_warning


def command(
    paths: Paths,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing: print a diff, and exit 1.")
    ] = False,
) -> None:
    """Rewrite scripts in the one canonical layout."""
    with Reporter() as reporter:
        for path in expand(paths, (".ttt",), reporter):
            if is_foreign(path) or (os.path.exists(path) and not os.path.isfile(path)):
                reporter.complain(f"cannot format {path}: fmt is for .ttt scripts")
                continue
            for source, stream in reporter.each_file([path]):
                with reporter.reading(source), TemporaryFile() as original:
                    # A copy can be read twice even if it came from a pipe.
                    shutil.copyfileobj(stream, original)
                    _format(path, source, original, check, reporter)


def _format(path: str, source: str, original: BinaryIO, check: bool, reporter: Reporter) -> None:
    with TemporaryFile("w+", encoding="utf-8", errors="replace", newline="") as formatted:
        errors = reporter.errors
        for edit in _edits(original):
            if isinstance(edit, Diagnostic):
                reporter.diagnose(source, edit)
            elif edit.new is not None:
                formatted.write(edit.new + "\n")
        if reporter.errors > errors:
            return
        formatted.seek(0)
        changed = not _same_bytes(original, cast(BinaryIO, formatted.buffer))
        formatted.seek(0)
        if check:
            if changed:
                reporter.note_status(FAILED)
                _print_diff(source, original)
        elif path == "-":
            shutil.copyfileobj(formatted, sys.stdout)
        elif changed:
            try:
                with replacing(path) as target:
                    shutil.copyfileobj(formatted, target)
            except OSError as error:
                reporter.complain(f"cannot write {path}: {reason(error)}")
            else:
                print(f"Formatted {printable(source)}")


def _edits(original: BinaryIO) -> Iterator[Edit | Diagnostic]:
    original.seek(0)
    reader = LineReader(original)
    number = 0
    for edit in reformat(reader):
        if isinstance(edit, Edit) and edit.old is not None:
            number += 1
            if number == reader.first_legacy_line:
                yield encoding_warning(number, edit.old)
        yield edit


def _same_bytes(one: BinaryIO, other: BinaryIO) -> bool:
    one.seek(0)
    while chunk := one.read(1 << 16):
        if chunk != other.read(len(chunk)):
            return False
    return not other.read(1)


def _print_diff(source: str, original: BinaryIO) -> None:
    line = None
    for line in unified_diff((edit for edit in _edits(original) if isinstance(edit, Edit)), source):
        print("\t".join(map(printable, line.split("\t"))))
    if line is None:
        print(f"{printable(source)}: would be saved as plain UTF-8, with LF after every line")
