"""The file that `ttt check --junit` writes: which names it may have, and when it is replaced."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

from tttlang.classroom.file_summary import FileSummary
from tttlang.cli.reporter import Reporter, with_flags
from tttlang.formats.registry import FORMATS, extension
from tttlang.interpreter.events import Event
from tttlang.language.diagnostics import Diagnostic
from tttlang.render.junit import JUnitReport
from tttlang.textio.files import is_same_file, replacing_bytes


class JUnitOutput:
    """A check's JUnit report, on its way to a file. If `held` ends first, the file is unchanged."""

    _stream: BinaryIO

    def __init__(
        self, reporter: Reporter, target: str, inputs: list[str], strict: bool, held: ExitStack
    ) -> None:
        """End the command if the report may not be written there."""
        if why := _why_not(target, inputs):
            reporter.fail(f"--junit cannot write {target}: {why}; name a file such as report.xml")
        self._target, self._held = target, held.enter_context(ExitStack())
        scratch = self._held.enter_context(SpooledTemporaryFile(1 << 22))  # noqa: SIM115
        self._report = JUnitReport(scratch, strict)
        reporter.on_unreadable = self._report.add_unreadable

    def open(self) -> None:
        """Take the file, so that a wrong path is found before the work is done.

        Search folders first, because this puts hidden files beside it.
        """
        self._stream = self._held.enter_context(replacing_bytes(self._target))

    def watch(self, row: FileSummary, events: Iterable[Event]) -> Iterator[Event]:
        """Add the games of one file to the report, while passing its events on."""
        advised = (with_flags(each) if isinstance(each, Diagnostic) else each for each in events)
        return self._report.watch(row.source, advised, len(row.marks or ()))

    def finish(self) -> None:
        """Write the report, and put it in the file's place."""
        self._report.write(self._stream)
        self._held.close()


def _why_not(target: str, inputs: list[str]) -> str | None:
    """Why a file must not take the report. An option's value is easily mistaken for an input."""
    if target in ("", "-"):
        return "it is no file's name"
    if any(is_same_file(each, target) for each in inputs):
        return "it is an input too"
    if extension(target) in FORMATS:
        return "that is the name of a script or record"
    if os.path.isfile(target):
        with open(target, "rb") as stream:
            head = stream.read(1024)
        if head.strip() and b"<testsuite" not in head:
            return "it exists, and is not an earlier report"
    return None
