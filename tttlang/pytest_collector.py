"""Collects scripts for `pytest --ttt`, with a test for each game. Collecting runs nothing."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit
from tttlang.formats.detect import is_script, with_head
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.interpreter.events import Event
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language import ast
from tttlang.language.diagnostics import (
    SHOWN_PER_FILE,
    Diagnostic,
    ScriptError,
    encoding_warning,
    first_error,
    unreadable_error,
)
from tttlang.language.parser import parse_line, statement_of
from tttlang.language.split import split_games
from tttlang.pipeline import run
from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable, reason

_MAX_SECONDS = 1e7


def pytest_configure(config: pytest.Config) -> None:
    """Refuse a limit that the solver cannot take."""
    if not 0 < _solve_time(config) <= _MAX_SECONDS:
        raise pytest.UsageError(f"--ttt-solve-time is above 0, and at most {_MAX_SECONDS:,.0f}")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Take each .ttt file, but for hidden ones, such as the `._` files of macOS."""
    if file_path.suffix.lower() == ".ttt" and not file_path.name.startswith("."):
        return ScriptFile.from_parent(parent, path=file_path)
    return None


class ScriptFile(pytest.File):
    """A script, whose tests are its games."""

    def collect(self) -> Iterable[pytest.Item]:
        """Give a test for each game or, if the file cannot be split so, one for all of it.

        An unreadable file thus fails one test. An error here would stop the whole run.
        """
        with suppress(OSError, Unreadable), self.path.open("rb") as file:
            head, stream = with_head(file)
            is_ours = is_script(head, self.path.name, DEFAULT_READ_OPTIONS)
            if is_ours and (games := list(self._games(LineReader(stream)))):
                return games
        return [FileTest.from_parent(self, name="file")]

    def _games(self, reader: LineReader) -> Iterator[pytest.Item]:
        lines = (ast.Line(at, text, statement_of(text)) for at, text in enumerate(reader, 1))
        sections = split_games(lines, lambda line: line.statement)
        before = next(sections).lines  # What stands before the first game counts with it.
        for number, section in enumerate(sections, 1):
            yield GameTest.from_parent(
                self,
                name=f"game_{number}",
                number=number,
                lines=before + section.lines,
                legacy_line=reader.first_legacy_line,
            )
            before = []


class FileTest(pytest.Item):
    """A test that runs a whole file, and fails with its diagnostics if one is an error."""

    line_number = 1

    def events(self) -> Iterable[Event]:
        """Run what is tested, and give at least its diagnostics."""
        try:
            return run(self.path, solve_time=_solve_time(self.config)).diagnostics
        except OSError as error:
            return [unreadable_error(str(self.path), reason(error))]

    def runtest(self) -> None:
        """Raise ScriptError for errors. Warnings become pytest's, which `-W error` makes fail."""
        source = str(self.path)
        with suppress(ValueError):  # On Windows, it may be on another drive.
            source = os.path.relpath(source, self.config.invocation_params.dir)
        found = [_advised(each, source) for each in self.events() if isinstance(each, Diagnostic)]
        if first_error(found):
            raise ScriptError(*found[:SHOWN_PER_FILE])
        for each in found[:SHOWN_PER_FILE]:
            try:
                warnings.warn_explicit(
                    f"[{each.code}] {each.message}", UserWarning, source, each.line
                )
            except UserWarning:
                raise ScriptError(each) from None

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Show the diagnostics as `ttt check` does, without Python's traceback."""
        if isinstance(excinfo.value, ScriptError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        """The test's file, its line counted from 0, and its heading in reports."""
        return self.path, self.line_number - 1, f"{self.name} of {self.path.name}"


class GameTest(FileTest):
    """A test that runs one game. `-k` finds it also by its heading's comments and by its tags."""

    def __init__(
        self, *, number: int, lines: list[ast.Line], legacy_line: int, **node: Any
    ) -> None:
        super().__init__(**node)
        self._number, self._lines, self._legacy_line = number, lines, legacy_line
        self.line_number = next(line.number for line in lines if ast.opens_game(line.statement))
        for line in lines:
            if isinstance(line.statement, ast.Tag):
                self.extra_keyword_matches.add(line.statement.value.value)
            elif line.number <= self.line_number and "#" in line.text:
                self.extra_keyword_matches.add(parse_line(line.text).comment or "")

    def events(self) -> Iterator[Event]:
        """Run the game alone, as no game depends on another."""
        for line in self._lines:
            if line.number == self._legacy_line:
                yield encoding_warning(line.number, line.text)
        new_engine = engine_factory(Limit(_solve_time(self.config)))
        runner = ScriptRunner(new_engine, self._number - 1, move_events=False)
        yield from runner.events(line for line in self._lines if line.statement)


def _solve_time(config: pytest.Config) -> float:
    given: float | None = config.getoption("ttt_solve_time")
    return DEFAULT_SECONDS if given is None else given


def _advised(diagnostic: Diagnostic, source: str) -> Diagnostic:
    """The diagnostic in its file, with the help that only this plug-in can give."""
    if diagnostic.code == "no-answer":
        diagnostic = diagnostic._replace(help="--ttt-solve-time allows more")
    return diagnostic.in_source(source)
