"""A check's outcome as JUnit XML: a test suite for each file, and a test case for each game.

A case has no `file` or `line`, because the schema of Jenkins's xUnit plug-in allows neither.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from time import perf_counter
from typing import IO, BinaryIO
from xml.etree.ElementTree import Element, tostring

from tttlang.interpreter.events import Event, Opened
from tttlang.language.diagnostics import SHOWN_PER_FILE, Diagnostic
from tttlang.textio.display import printable

# XML 1.0 cannot hold these even as references. `printable` sees to the controls and surrogates.
_NOT_XML = re.compile("[\ufffe\uffff]")


@dataclass
class _Suite:
    source: str
    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    size: int = 0
    """How many bytes its cases take."""


class JUnitReport:
    """Collects the test cases of a check, file after file, and then writes them.

    The counts come before the cases in the XML, so the cases wait in `scratch`, not in memory. With
    `strict`, a warning fails its game.
    """

    def __init__(self, scratch: IO[bytes], strict: bool) -> None:
        self._scratch, self._strict = scratch, strict
        self._suites: list[_Suite] = []

    def watch(self, source: str, events: Iterable[Event], wanted: int = 0) -> Iterator[Event]:
        """Add a case for each game of a file, while passing its events on.

        What stands before the first game counts with it. If the file has fewer games than are
        `wanted`, each that is missing fails.
        """
        self._suites.append(_Suite(source))
        number, began = 0, perf_counter()
        faults: list[Diagnostic] = []
        warnings: list[Diagnostic] = []
        for event in events:
            if isinstance(event, Opened):
                if number:
                    self._add_game(number, perf_counter() - began, faults, warnings)
                    began, faults, warnings = perf_counter(), [], []
                number = event.number
            elif isinstance(event, Diagnostic):
                kept = faults if self._strict or event.severity == "error" else warnings
                if len(kept) < SHOWN_PER_FILE:
                    kept.append(event.in_source(source))
            yield event
        self._add_game(number or min(wanted, 1), perf_counter() - began, faults, warnings)
        for missing in range(max(number, 1) + 1, wanted + 1):
            message = f"game {missing} is missing"
            failure = _problem("failure", "wrong-answer", message, [message])
            self._add_case(f"game {missing}", 0, failure)

    def add_unreadable(self, source: str, why: str) -> None:
        """Add an error for a file that cannot be read, or not to its end."""
        if not self._suites or self._suites[-1].source != source:
            self._suites.append(_Suite(source))
        self._add_case("file", 0, _problem("error", "unreadable", why, [f"{source}: {why}"]))

    def write(self, stream: BinaryIO) -> None:
        """Write the whole report, as UTF-8."""
        total = _Suite("ttt check")
        for suite in self._suites:
            total.counts += suite.counts
            total.seconds += suite.seconds
        stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n' + _start_tag("testsuites", total))
        self._scratch.seek(0)
        for suite in self._suites:
            stream.write(b"  " + _start_tag("testsuite", suite))
            for done in range(0, suite.size, 1 << 16):
                stream.write(self._scratch.read(min(1 << 16, suite.size - done)))
            stream.write(b"  </testsuite>\n")
        stream.write(b"</testsuites>\n")

    def _add_game(
        self, number: int, seconds: float, faults: list[Diagnostic], warnings: list[Diagnostic]
    ) -> None:
        parts = []
        if faults:
            # A claim that the solver could not decide is not known to be false.
            proven = [each for each in faults if each.code != "no-answer"]
            first = min(proven or faults, key=lambda each: each.severity != "error")
            message = f"line {first.line}: {first.message}"
            parts.append(_problem("failure" if proven else "error", first.code, message, faults))
        if warnings:
            parts.append(_element("system-err", warnings))
        self._add_case(f"game {number}" if number else "file", seconds, *parts)

    def _add_case(self, name: str, seconds: float, *parts: Element) -> None:
        suite = self._suites[-1]
        case = Element("testcase", classname=_safe(suite.source), name=name, time=f"{seconds:.3f}")
        case.extend(parts)
        suite.counts.update(each.tag for each in case.iter())
        suite.seconds += seconds
        suite.size += self._scratch.write(f"    {tostring(case, 'unicode')}\n".encode())


def _problem(tag: str, code: str, message: str, details: Iterable[object]) -> Element:
    element = _element(tag, details)
    element.attrib = {"type": code, "message": _safe(message)}
    return element


def _element(tag: str, details: Iterable[object]) -> Element:
    element = Element(tag)
    element.text = "\n".join(_safe(row) for each in details for row in str(each).split("\n"))
    return element


def _start_tag(tag: str, suite: _Suite) -> bytes:
    counts = {"tests": "testcase", "failures": "failure", "errors": "error"}
    element = Element(tag, name=_safe(suite.source))
    element.attrib |= {key: str(suite.counts[counted]) for key, counted in counts.items()}
    element.set("time", f"{suite.seconds:.3f}")
    return f"{tostring(element, 'unicode').removesuffix(' />')}>\n".encode()


def _safe(text: str) -> str:
    return _NOT_XML.sub("\ufffd", printable(text))
