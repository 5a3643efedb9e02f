"""A game as another format tells it, before anyone has checked its moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import BinaryIO, Literal, NamedTuple, Self, TypeAlias

from tttlang.formats.options import ReadOptions
from tttlang.formats.script_writer import NOT_IN_A_KEY, tag_line
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.tree import Branch
from tttlang.interpreter.interpreter import MAX_NOTE_LENGTH
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Span, encoding_warning
from tttlang.language.keywords import MAX_DEPTH
from tttlang.textio.characters import REFUSED_CHARACTER, code_point
from tttlang.textio.decoding import MAX_LINE_LENGTH, LineReader

MAX_RECORD_LINE = 10_000_000
# One more than the largest board holds and the largest move limit allows, so that a record cut
# here still fails on a move.
MAX_MOVES = 10_001
_MAX_WARNINGS = 100
_IN_NOTES = {"\t": " ", "\n": "\n"}


class Place(NamedTuple):
    """A stretch of one line of a record, with that line's number and text."""

    number: int
    text: str
    span: Span

    @classmethod
    def whole_line(cls, number: int, text: str) -> Place:
        """The place that covers all of a line."""
        return cls(number, text, Span(1, max(1, len(text))))

    def line(self, statement: ast.Statement) -> ast.Line:
        """A script's line that holds the statement, and points to this place."""
        return ast.Line(self.number, self.text, statement)

    def error(self, message: str, help: str | None = None, code: str = "bad-record") -> Diagnostic:
        """An error that points to this place."""
        return Diagnostic("error", code, message, self.number, *self.span, help, self.text)

    def warning(self, code: str, message: str, help: str | None = None) -> Diagnostic:
        """A warning that points to this place."""
        return Diagnostic("warning", code, message, self.number, *self.span, help, self.text)


Locator: TypeAlias = Place | Callable[[], Place]
"""A place, or a way to find it. In SGF, finding one for every property would cost too much."""


class BadRecord(Exception):
    """A record cannot be read any further. `diagnostic` says where and why."""

    def __init__(
        self, place: Place, message: str, help: str | None = None, code: str = "bad-record"
    ) -> None:
        super().__init__(message)
        self.diagnostic = place.error(message, help, code)


class TooLarge(Exception):
    """A note or a tree is larger than the language allows. The reader knows where."""

    def at(self, place: Place) -> BadRecord:
        """The error for the place that the reader has come to."""
        return BadRecord(place, str(self), code="too-large")


class Stone(NamedTuple):
    """A stone of the starting position, and where the record sets it."""

    player: int
    point: tuple[int, int]
    place: Place


@dataclass(eq=False)
class TranscriptBranch(Branch[tuple[int, int]]):
    """A line of play as a record tells it: each move's cell, player and place in the file."""

    players: list[int] = field(default_factory=list)
    """It stays empty for a bare list of moves, where the rules say who makes each."""
    _places: list[Iterable[Place]] = field(default_factory=list)

    def extend(
        self, players: Iterable[int], points: Iterable[tuple[int, int]], places: Iterable[Place]
    ) -> None:
        """Add moves. `places` may be lazy: it is read only for a diagnostic or an observer."""
        if len(self.moves) < MAX_MOVES:
            self.players += players
            self.moves += points
            self._places.append(places)

    @cached_property
    def places(self) -> list[Place]:
        """Where each move is written. Ask only once the last move has been added."""
        return list(chain.from_iterable(self._places))

    def add_note(self, number: int, text: str) -> None:
        """Add a line to a note. Raises TooLarge if a script could not hold the whole."""
        if len(self.notes.get(number, "")) + (number in self.notes) + len(text) > MAX_NOTE_LENGTH:
            raise TooLarge(f"a note has at most {MAX_NOTE_LENGTH:,} characters")
        super().add_note(number, text)

    def nest_variation(self, number: int) -> Self:
        """Begin a variation. Raises TooLarge if a script could not nest it so deep."""
        if self.depth == MAX_DEPTH:
            raise TooLarge(f"variations nest at most {MAX_DEPTH} deep")
        return super().nest_variation(number)


@dataclass
class Transcript:
    """All that a reader found in one game's record. None of it has been checked by the rules."""

    place: Place
    size: tuple[int, int] | None = None
    stated: ReadOptions | None = None
    """The win length and the rule, or the whole variant, where the record gives them."""
    unknown_rule: tuple[str, Locator] | None = None
    """A name for the rule that is not known, and its place. `stated` is then a guess at best."""
    usual_length: int = GOMOKU_LENGTH
    player_count: int | None = None
    first_player: int | None = 1
    """None leaves it to the position."""
    names: dict[int, str] = field(default_factory=dict)
    signs: dict[int, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    position: list[Stone] = field(default_factory=list)
    main_line: TranscriptBranch = field(default_factory=TranscriptBranch)
    lifted: dict[tuple[TranscriptBranch, int], list[tuple[int, int]]] = field(default_factory=dict)
    """The sorted cells that the record says were emptied, by the branch and number of the move."""
    resigned: int | None = None
    claim: tuple[Literal["won", "draw", "unfinished"], int | None] | None = None
    """A status and winner that the moves must bear out."""
    omitted: set[str] = field(default_factory=set)
    """What the record holds that a game has no room for."""
    warnings: list[Diagnostic] = field(default_factory=list)
    fault: Diagnostic | None = None
    """Why the record could not be read past the moves so far."""

    def add_move(self, point: tuple[int, int], place: Place) -> None:
        """Add a move to the main line, for a format that does not say who made it."""
        self.main_line.extend((), [point], [place])

    def set_name(self, player: int, name: str, where: Locator) -> None:
        """Name a player, with a warning if any of the record's text is lost by it."""
        name = self._as_one_line(name, "a name", where)
        self.warn_if_replaced("this player's name", self.names.get(player), name, where)
        self.names[player] = name

    def set_tag(self, key: str, value: str, where: Locator) -> None:
        """Set a tag as a script could, with a warning if any of the record's text is lost by it."""
        key = self._as_one_line(NOT_IN_A_KEY.sub("_", key) or "_", "a tag", where)
        value, what = self._as_one_line(value, "a tag", where), f"the tag {key:.40}"
        self.warn_if_replaced(what, self.tags.get(key), value, where)
        self.tags[key] = value
        if len(tag_line(key, value)) > MAX_LINE_LENGTH:
            del self.tags[key]
            limit = f"{MAX_LINE_LENGTH:,} characters"
            self.omitted.add(f"tags over {limit}")
            self.warn(where, "too-large", f"{what} is left out: a tag's line has at most {limit}")

    def as_note(self, text: str, where: Locator) -> str:
        """The text less what no note can hold, with a warning if that is more than white space."""
        if text.isprintable():
            return text
        self._warn_if_refused(text, "a note", where)
        return REFUSED_CHARACTER.sub(lambda found: _IN_NOTES.get(found[0], ""), text)

    def warn_if_replaced(self, what: str, old: str | None, new: str, where: Locator) -> None:
        """Warn that a later value takes the place of an earlier one, if they differ."""
        if old and old != new:
            self.warn(where, "set-twice", f"{what} is given twice, and the later one counts")

    def warn(self, where: Locator, code: str, message: str) -> None:
        """Add a warning, unless the game has it already, or has more than anyone would read."""
        if len(self.warnings) < _MAX_WARNINGS:
            warning = (where() if callable(where) else where).warning(code, message)
            if warning not in self.warnings:
                self.warnings.append(warning)

    def _as_one_line(self, text: str, what: str, where: Locator) -> str:
        if text.isprintable():
            return text
        self._warn_if_refused(text, what, where)
        return REFUSED_CHARACTER.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)

    def _warn_if_refused(self, text: str, what: str, where: Locator) -> None:
        if found := REFUSED_CHARACTER.search("".join(text.split())):
            message = f"{what} cannot hold {code_point(found[0])}, and is read without it"
            self.warn(where, "encoding", message)


class RecordLines:
    """Reads a record's lines, less the blank ones. One that is too long raises BadRecord."""

    def __init__(self, stream: BinaryIO, code_page: str | None = None) -> None:
        self._lines = LineReader(stream, MAX_RECORD_LINE, code_page)
        self._warnings: list[Diagnostic] = []

    def __iter__(self) -> Iterator[Place]:
        for number, text in enumerate(self._lines, 1):
            if len(text) > MAX_RECORD_LINE:
                message = f"a line of a record has at most {MAX_RECORD_LINE:,} characters"
                raise BadRecord(Place.whole_line(number, ""), message)
            if number == self._lines.first_legacy_line:
                self._warnings.append(encoding_warning(number, text))
            if text.strip():
                yield Place.whole_line(number, text)

    @property
    def ends_mid_line(self) -> bool:
        """Whether the file's last line has no line break."""
        return self._lines.ends_mid_line

    def finished(self, game: Transcript) -> Transcript:
        """The game, with the warning about an encoding if one is due."""
        game.warnings += self._warnings
        self._warnings = []
        return game
