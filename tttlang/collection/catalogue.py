"""Matches a collection's files with their rows in the index, and has the stale ones read again."""

import sqlite3
from collections import Counter
from typing import Any

from tttlang.collection.database import parsed, unpacked
from tttlang.collection.sources import Progress, Source, sources_in
from tttlang.formats.options import ReadOptions
from tttlang.game import Rules
from tttlang.language.diagnostics import Diagnostic, unreadable_error
from tttlang.textio.display import counted


class Catalogue:
    """The files of a collection, as the index has them. It leaves a transaction open to read in."""

    def __init__(
        self,
        database: sqlite3.Connection,
        paths: list[str],
        options: ReadOptions,
        progress: Progress,
    ) -> None:
        self.files: dict[int, str] = {}
        """The name of each file by its id, in the order of the search."""
        self.diagnostics: list[Diagnostic] = []
        self._database = database
        sources: dict[bytes, Source] = {}
        spans = []
        for path in paths:
            if found := {source.path: source for source in sources_in(path, self._complain)}:
                sources.update({key: found[key] for key in found if key not in sources})
                spans.append((min(found), max(found)))
        while True:
            database.execute("BEGIN")
            rows = self._current_rows(spans, sources, options)
            if len(rows) == len(sources):
                break
            database.execute("COMMIT")
            from tttlang.collection.indexing import update

            stale = [source for path, source in sources.items() if path not in rows]
            for failed in update(database, stale, options, progress, self._complain):
                del sources[failed]
        for source in sources.values():
            file, _, problems = rows[source.path]
            self.files[file] = source.name
            if problems != "[]":
                self._recall(source, *parsed(problems))
        counts: Counter[str] = Counter()
        for kinds, files in Counter(row[1] for row in rows.values()).items():
            counts.update({kind: games * files for kind, games in parsed(kinds).items()})
        self.kinds = {self._rules(kind): games for kind, games in counts.most_common()}
        """How many games are played by each set of rules, the commonest first."""

    def _current_rows(
        self, spans: list[tuple[bytes, bytes]], sources: dict[bytes, Source], options: ReadOptions
    ) -> dict[bytes, tuple[int, str, str]]:
        """The id, kinds and problems of each source that is up to date, among these paths."""
        query = "SELECT path, stamp, options, id, kinds, problems FROM files "
        query += "WHERE path BETWEEN ? AND ?"
        rows = {}
        for span in spans:
            for path, stamp, used, *row in self._database.execute(query, span):
                if path in sources and sources[path].is_current(options, stamp, used):
                    rows[path] = tuple(row)
        return rows

    def _rules(self, kind: str) -> Rules:
        found = self._database.execute("SELECT rules FROM kinds WHERE id = ?", [kind]).fetchone()
        rules: Rules = unpacked(found)
        return rules

    def _complain(self, name: str, why: str) -> None:
        self.diagnostics.append(unreadable_error(name, why))

    def _recall(self, source: Source, count: int, kept: list[list[Any]]) -> None:
        """Tell again what was wrong with a file when it was read."""
        problems = [Diagnostic(*fields) for fields in kept]
        if count > len(problems):
            message = f"{source.name} has {counted(count - len(problems), 'more diagnostic')}"
            problems.append(Diagnostic("warning", "not-shown", message, 1, help="see ttt check"))
        self.diagnostics += [each.in_source(source.name) for each in problems]
