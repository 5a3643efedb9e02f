"""Prints diagnostics and failures, and turns them into the exit status."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from types import TracebackType
from typing import BinaryIO, NoReturn, Self, TypeVar

from tttlang.game.errors import Unsupported
from tttlang.language.diagnostics import SHOWN_PER_FILE, Diagnostic, diagnostic_data
from tttlang.render.colour import painter
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import Unreadable, reason

FAILED, USAGE, NO_ANSWER, INTERRUPTED = 1, 2, 3, 130
_PRECEDENCE = (0, NO_ANSWER, FAILED, USAGE, INTERRUPTED)

_Event = TypeVar("_Event")


def source_name(path: str) -> str:
    """The name by which messages call a path, of which `-` is standard input."""
    return "<stdin>" if path == "-" else path


def with_flags(diagnostic: Diagnostic) -> Diagnostic:
    """The diagnostic, with the help that only the command line can give."""
    if diagnostic.code == "no-answer":
        return diagnostic._replace(help="--solve-time allows more")
    return diagnostic


def _is_broken_pipe(error: OSError) -> bool:
    """Whether the output's reader has gone, which Windows calls an invalid argument."""
    is_invalid = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return is_invalid or isinstance(error, BrokenPipeError)


class Reporter:
    """Prints what goes wrong in a command, and counts it.

    It wraps the command's work, and leaving the block ends the program with the right status.
    """

    def __init__(self, *, strict: bool = False, as_json: bool = False) -> None:
        self.status = self.errors = self.warnings = 0
        self._strict = strict
        self._as_json = as_json
        self._in_this_file = 0
        self.on_unreadable: Callable[[str, str], None] | None = None
        """Is told the name of each file that cannot be read, and why."""

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if isinstance(error, KeyboardInterrupt):
                self.note_status(INTERRUPTED)
            elif isinstance(error, MemoryError) or getattr(error, "errno", 0) == errno.ENOMEM:
                self.error("there is not enough memory for this; try a smaller job, or --memory")
            elif isinstance(error, Unsupported):
                self.error(str(error))
            elif error is not None and not isinstance(error, SystemExit):
                raise error
            sys.stdout.flush()
        except OSError as failure:
            # Python would try again to flush standard output as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not _is_broken_pipe(failure):
                self.error(f"cannot write {failure.filename or 'the output'}: {reason(failure)}")
        if not (isinstance(error, SystemExit) and error.code and not self.status):
            sys.exit(self.status)

    def note_status(self, status: int) -> None:
        """Exit with this status in the end, unless a graver one is noted."""
        self.status = max(self.status, status, key=_PRECEDENCE.index)

    def error(self, message: str, status: int = USAGE) -> None:
        """Print an error in one line, and go on."""
        self.errors += 1
        self.note_status(status)
        self.message(f"ttt: {printable(message)}")

    def fail(self, message: str, status: int = USAGE) -> NoReturn:
        """Print an error in one line, and end the command."""
        self.error(message, status)
        sys.exit(self.status)

    def stop_at_errors(self) -> None:
        """End the command if any error has been reported."""
        if self.errors:
            sys.exit(self.status)

    def message(self, text: str) -> None:
        """Print to standard error, after all that has been printed to standard output."""
        sys.stdout.flush()
        print(text, file=sys.stderr)

    def diagnose(self, source: str, diagnostic: Diagnostic) -> None:
        """Count a diagnostic of this file, and print it unless the file has had too many."""
        diagnostic = with_flags(diagnostic)
        if diagnostic.severity == "error":
            self.errors += 1
            self.note_status(NO_ANSWER if diagnostic.code == "no-answer" else FAILED)
        else:
            self.warnings += 1
            self.note_status(FAILED if self._strict else 0)
        self._in_this_file += 1
        if self._in_this_file > SHOWN_PER_FILE:
            return
        if self._as_json:
            print(json.dumps(diagnostic_data(source, diagnostic)))
        else:
            self.message(diagnostic.in_source(source).painted(painter(sys.stderr)))

    def unreadable(self, source: str, why: str) -> None:
        """Report a file that cannot be read."""
        if self._as_json:
            print(json.dumps(diagnostic_data(source, Diagnostic("error", "unreadable", why, 1))))
        if self.on_unreadable:
            self.on_unreadable(source, why)
        self.error(f"cannot read {source}: {why}")

    def each_file(self, paths: list[str]) -> Iterator[tuple[str, BinaryIO]]:
        """The name and stream of each file that opens. The others are reported."""
        for path in paths:
            try:
                opened = nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
            except (OSError, ValueError) as error:
                why = reason(error)
                if isinstance(error, FileNotFoundError) and os.path.isfile(f"{path}.ttt"):
                    why += f"; did you mean {path}.ttt?"
                self.unreadable(path, why)
                continue
            with opened as stream:
                yield source_name(path), stream

    @contextmanager
    def required_file(self, path: str) -> Iterator[tuple[str, BinaryIO]]:
        """Open a file that the command cannot do without, and end it if that cannot be read."""
        for source, stream in self.each_file([path]):
            with self.reading(source):
                yield source, stream
                return
        sys.exit(self.status)

    def without_diagnostics(
        self,
        source: str,
        events: Iterable[_Event | Diagnostic],
        make_way: Callable[[], None] = lambda: None,
    ) -> Iterator[_Event]:
        """Print the diagnostics among one file's events as they come, and give the other events.

        `make_way` is called before each is printed, to hide a progress bar.
        """
        with self.reading(source):
            for event in events:
                if isinstance(event, Diagnostic):
                    make_way()
                    self.diagnose(source, event)
                else:
                    yield event

    def diagnose_all(self, source: str, diagnostics: Iterable[Diagnostic]) -> None:
        """Print the diagnostics that were collected from one file."""
        with self.reading(source):
            for diagnostic in diagnostics:
                self.diagnose(source, diagnostic)

    @contextmanager
    def reading(self, source: str) -> Iterator[None]:
        """Wrap the work on one file, so that if it is not text, only its own work ends."""
        self._in_this_file = 0
        try:
            yield
        except Unreadable as error:
            self.unreadable(source, str(error))
        hidden = self._in_this_file - SHOWN_PER_FILE
        if hidden > 0:
            self.message(f"{printable(source)}: {counted(hidden, 'more diagnostic')} not shown")
