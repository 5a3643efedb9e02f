"""Opens a session from a file, and saves it without losing anything that the file holds."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tttlang.engine.interface import NewEngine
from tttlang.formats.detect import is_script, kind_of
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.registry import FORMATS, SCRIPT, WRITTEN_FORMATS, extension, writer_for
from tttlang.game import Record
from tttlang.interpreter.events import Opened, Output
from tttlang.interpreter.results import pick
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, first_error
from tttlang.pipeline import run_file
from tttlang.session.document import Document
from tttlang.session.run_document import run_game
from tttlang.session.session import Session
from tttlang.textio.decoding import BOM, decode, raw_lines
from tttlang.textio.display import counted
from tttlang.textio.errors import Unreadable
from tttlang.textio.files import changing, is_same_file

_CHANGED = "it has changed since it was read"


class WouldReplace(Exception):
    """The file holds something that the session does not, and a save would lose it."""


@dataclass
class Loaded:
    """One game of a file. After an error there is no session, and `record` is as it stood."""

    session: Session | None
    record: Record | None
    diagnostics: list[Diagnostic]
    games: int
    """How many the file has; of another format, at least as many as were read."""
    outputs: list[Output] = field(default_factory=list)
    is_script: bool = True
    omitted: frozenset[str] = frozenset()
    """What a record of another format holds that the session does not."""


def load(
    data: bytes,
    name: str,
    new_engine: NewEngine,
    options: ReadOptions = DEFAULT_READ_OPTIONS,
    number: int | None = None,
) -> Loaded:
    """Open a session at the game with this number, or else the last. Raises Unreadable."""
    if is_script(data, name, options):
        return load_document(Document.at_game(*decode(data, options.encoding), number), new_engine)
    picked = pick(run_file(io.BytesIO(data), name, options, new_engine, False), number)
    is_whole = picked.closed and not first_error(picked.diagnostics)
    session = Session.of_record(picked.record, new_engine) if picked.record and is_whole else None
    return Loaded(
        session, picked.record, picked.diagnostics, picked.games_seen, [], False, picked.omitted
    )


def load_document(
    document: Document, new_engine: NewEngine, leave_open: bool = False, seed: int | None = None
) -> Loaded:
    """Open a session at a document's game.

    Only that game is run, so the others cost no search and may have errors.
    """
    run = run_game(document, new_engine, leave_open, seed)
    session = Session(new_engine, document, run.interpreter) if run.interpreter else None
    return Loaded(session, run.record, run.diagnostics, document.games, run.outputs)


def is_script_name(path: str) -> bool:
    """Return whether a file of this name is written as a script."""
    return extension(path) == "ttt" or extension(path) not in WRITTEN_FORMATS


class Storage:
    """Knows which files a session came from or went to, and what they held then."""

    def __init__(self, session: Session, path: str | None = None, data: bytes = b"") -> None:
        """Take the `path` and `data` of the script that the session was loaded from, if any."""
        self.session = session
        self.path = path
        self._known = {os.path.realpath(path): data} if path else {}
        self._exported_game = session.games_begun
        self._remember_saved(session.settled_document())

    @property
    def is_saved(self) -> bool:
        """Whether the script is as it was last saved or loaded."""
        # The shell asks after every line, so counting lines comes first. Settling may add one.
        is_near = 0 <= self._saved_lines - self.session.document.line_count <= 1
        return is_near and self.session.settled_document().raw() == self._saved

    def forget_saved(self) -> None:
        """Count nothing as saved, as for a game that was brought back from the journal."""
        self._remember_saved(Document(games=0))

    def save(
        self,
        path: str,
        may_replace: Callable[[str], bool] = lambda _: False,
        options: ReadOptions = DEFAULT_READ_OPTIONS,
    ) -> set[str]:
        """Write the session to a file, and return what the file's format left out.

        If the file holds anything that would be lost, `may_replace` is told why, and unless it
        agrees WouldReplace is raised.
        """
        session, is_script = self.session, is_script_name(path)
        session.close_variations()
        record, document = session.record, session.settled_document()
        if not (self.path and is_same_file(path, self.path)):
            document = self._without_saved_games(document)
        if is_script:
            data, lost = document.encoding.encode(document.raw()), set[str]()
        else:
            data, lost = _exported(record, path, options)
            lost |= _beyond_the_record(document)
        if self._exported_game != session.games_begun:
            # A file of another format was given one game, which a later game must not replace.
            self._known = {k: v for k, v in self._known.items() if is_script_name(k)}
            self._exported_game = session.games_begun

        with changing(path) as file:
            held, known = file.read(), self._known.get(os.path.realpath(path))
            if held != known and not _keeps_every_line(held, data):
                why = _what_it_holds(held, path, options) if known is None else _CHANGED
                if not may_replace(why):
                    raise WouldReplace(why)
                # An editor knows nothing of the lock, and may have saved during the question.
                if file.read() != held:
                    raise WouldReplace(_CHANGED)
            file.write(data)

        if is_script:
            session.document = replace(document, body=session.document.body)
            # An earlier script may hold games that this one has now left behind.
            self._known = {k: v for k, v in self._known.items() if not is_script_name(k)}
            self.path = path
        self._known[os.path.realpath(path)] = data
        if is_script or not (lost or extension(path) not in FORMATS):
            self._remember_saved(document)
        return lost

    def append_to(self, path: str) -> None:
        """Make this the session's file. Games that it holds stay, above the session's.

        Raises ScriptError, Unreadable or WouldReplace if it is no script that a game can follow.
        """
        if self.path is not None and is_same_file(path, self.path):
            return
        with changing(path) as file:
            data = file.read()
        if kind_of(data, path, None) != SCRIPT:
            raise WouldReplace("it holds a record in another format, which no script can follow")
        raw, encoding = decode(data)
        if raw.strip(BOM).strip():
            target = Document.at_game(raw, encoding)
            has_statements = any(entry.statement for entry in target.body) or target.tail.strip()
            faults = run_game(target.copy(), None).diagnostics if has_statements else []
            if first_error(faults):
                raise ScriptError(*(fault.in_source(path) for fault in faults))
            self.session.document = target.with_game_of(self.session.document)
        self.path, self._known = path, {os.path.realpath(path): data}

    def _remember_saved(self, document: Document) -> None:
        self._saved, self._saved_games = document.raw(), document.games
        self._saved_lines = document.line_count

    def _without_saved_games(self, document: Document) -> Document:
        """Return the script without the earlier games that are fully saved in another file."""
        saved = self._saved
        if not (self._saved_games and document.number > self._saved_games):
            return document
        if not document.before.startswith(saved):
            return document
        mark = BOM if saved.startswith(BOM) else ""
        above = list(raw_lines(mark + document.before[len(saved) :].lstrip("\r\n")))
        number, games = document.number - self._saved_games, document.games - self._saved_games
        return replace(document, above=above, number=number, games=games)


def _exported(record: Record, path: str, options: ReadOptions) -> tuple[bytes, set[str]]:
    stream = io.StringIO()
    writer = writer_for(extension(path), stream, path, options)
    writer.add(record)
    writer.finish()
    return stream.getvalue().encode(errors="replace"), writer.lost


def _keeps_every_line(old: bytes, new: bytes) -> bool:
    remaining = iter(new.splitlines())
    return all(line in remaining for line in old.splitlines())


def _what_it_holds(data: bytes, path: str, options: ReadOptions) -> str:
    try:
        events = run_file(io.BytesIO(data), path, options._replace(format=None), None, False)
        games = sum(isinstance(event, Opened) for event in events)
    except Unreadable:
        games = 0
    return f"it holds {counted(games, 'game') if games else 'other work'}, which this would replace"


def _beyond_the_record(document: Document) -> set[str]:
    """Return what a script holds that only a script can."""
    held = {
        "the other games": document.games > 1,
        "comments": document.has_comments(),
        "claims": any(isinstance(entry.statement, ast.Claim) for entry in document.body),
    }
    return {what for what, applies in held.items() if applies}
