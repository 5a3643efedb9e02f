"""RenLib's libraries: one tree of moves on 15x15, stored depth first at two bytes a node."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, TypeAlias

from tttlang.formats.detect import OLD_RENLIB, RENLIB
from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.transcript import (
    BadRecord,
    Place,
    TooLarge,
    Transcript,
    TranscriptBranch,
)
from tttlang.game import Point
from tttlang.game.row_numbers import flipped
from tttlang.game.rules import GOMOKU_BOARD
from tttlang.language.diagnostics import Span
from tttlang.textio.decoding import can_decode, read_some, unify_newlines

MAX_NODES = 500_000
MAX_BYTES = 50_000_000
_HEADER_SIZE = 20
_NEWEST_VERSION = b"\3\4"
_HAS_SIBLING, _IS_LEAF, _OLD_COMMENT, _MARKED, _COMMENT = 0x80, 0x40, 0x20, 0x10, 0x08
_START, _NO_MOVE, _EXTENDED = 0x04, 0x02, 0x01
_LABEL = 0x01
"""A flag of the second extension byte."""
_POINTS = {16 * (y - 1) + x: Point(x, y) for x in range(1, 16) for y in range(1, 16)}
_SWEDISH = str.maketrans("}{|][\\", "åäöÅÄÖ")

_Position: TypeAlias = tuple[TranscriptBranch, int] | None
"""A branch and a number of its moves, or None in a part of the tree that is left out."""


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read a library as one game, with all its other lines as variations."""
    data = bytearray()
    while len(data) <= MAX_BYTES and (more := read_some(stream, 1 << 20)):
        data += more
    if len(data) > MAX_BYTES:
        raise TooLarge(f"a library has at most {MAX_BYTES:,} bytes").at(_byte(0))
    if data:
        yield _Library(bytes(data), options).transcript()


def _byte(offset: int) -> Place:
    """A library has no lines, so its bytes count as the columns of line 1."""
    return Place(1, "", Span(offset + 1, 1))


class _Library:
    """Reads the nodes of a library into a transcript."""

    def __init__(self, data: bytes, options: ReadOptions) -> None:
        self._data, self._options = data, options
        self._game = Transcript(_byte(0), (GOMOKU_BOARD.width, GOMOKU_BOARD.height))
        self._at = self._first_node()
        self._place = self._game.place
        self._has_warned_of_encoding = False

    def _first_node(self) -> int:
        if self._data.startswith(OLD_RENLIB):
            return 0
        if not self._data.startswith(RENLIB):
            raise BadRecord(_byte(0), "this is not a RenLib library")
        if len(self._data) < _HEADER_SIZE:
            raise BadRecord(_byte(len(self._data)), "the file is cut off in its header")
        if (version := self._data[8:10]) > _NEWEST_VERSION:
            message = "this library is of version {}.{}, and the newest known is 3.4"
            raise BadRecord(_byte(8), message.format(*version))
        return _HEADER_SIZE

    def transcript(self) -> Transcript:
        try:
            self._read()
        except TooLarge as error:
            # Playing all that came before would take long, and be of no use.
            self._game.fault = error.at(self._place).diagnostic
            self._game.main_line = TranscriptBranch()
        except BadRecord as error:
            self._game.fault = error.diagnostic
        return self._game

    def _nodes(self) -> Iterator[tuple[Place, int, int, str, str]]:
        """Each node's place, cell, flags, comment and label."""
        while self._at + 2 <= len(self._data):
            self._place = _byte(self._at)
            cell, flags = self._data[self._at : self._at + 2]
            self._at += 2
            yield self._place, cell, flags, *self._texts(flags)

    def _read(self) -> None:
        """Read up to the end of the file, which closes every line, as it does in RenLib."""
        nodes = list(islice(self._nodes(), MAX_NODES + 1))
        if len(nodes) > MAX_NODES:
            raise TooLarge(f"a library has at most {MAX_NODES:,} moves and labels")
        here: _Position = (self._game.main_line, 0)
        forks: list[_Position] = []
        for count, (place, cell, flags, comment, label) in enumerate(nodes, 1):
            self._place = place
            if cell and cell not in _POINTS:
                raise BadRecord(place, f"byte {place.span.column} of the library is not a cell")
            if flags & _HAS_SIBLING:
                forks.append(here)
            if flags & (_MARKED | _START):
                self._game.omitted.add("RenLib's marks")
            if label and cell:
                self._add_note(here, f"{label}: {self._name(_POINTS[cell])}")
            if cell and not flags & _NO_MOVE:
                here = self._add_move(here, _POINTS[cell])
                self._add_note(here, comment)
            else:
                # RenLib itself writes this comment on a pass.
                self._add_note(here, "" if comment == "Pass" else comment)
                if cell or count > 1:  # A first node without a cell is the root.
                    if here and not flags & _IS_LEAF and count < len(nodes):
                        self._leave_out_after("a label" if cell else "a pass")
                    here = None
            if flags & _IS_LEAF and forks:
                here = forks.pop()

    def _add_move(self, here: _Position, point: Point) -> _Position:
        if not here:
            return None
        branch, made = here
        if made < len(branch.moves):
            branch = branch.add_variation(made + 1)
        branch.extend((), [point], [self._place])
        return branch, len(branch.moves)

    def _add_note(self, here: _Position, text: str) -> None:
        if here and text:
            here[0].add_note(here[1], self._game.as_note(text, self._place))

    def _leave_out_after(self, what: str) -> None:
        self._game.omitted.add(f"what follows {what}")
        message = f"the moves after {what} are left out, because a game cannot hold them"
        self._game.warn(self._place, "bad-variation", message)

    def _name(self, point: Point) -> str:
        return (flipped(point, GOMOKU_BOARD) if self._options.flip_rows else point).name

    def _texts(self, flags: int) -> tuple[str, str]:
        """Read the comment and the label that may follow a node."""
        has_label = False
        if flags & _EXTENDED:
            has_label = any(byte & _LABEL for byte in self._data[self._at + 1 : self._at + 2])
            self._at += 2
        comment = ""
        if flags & (_OLD_COMMENT | _COMMENT):
            comment = self._old_text() if flags & _OLD_COMMENT else self._text()
            # A backspace parts the title from the body.
            comment = unify_newlines(comment.replace("\b", "\n", 1)).strip()
        return comment, self._text().strip() if has_label else ""

    def _old_text(self) -> str:
        """Read 7-bit Swedish text, whose last character has the top bit set."""
        data = self._data
        end = next((at for at in range(self._at, len(data)) if data[at] & 0x80), -1)
        text = bytes(byte & 0x7F for byte in self._bytes_through(end))
        return text.decode().replace("\0", "").translate(_SWEDISH)

    def _text(self) -> str:
        raw = self._bytes_through(self._data.find(0, self._at)).removesuffix(b"\0")
        if raw.isascii():
            return raw.decode()
        given = self._options.encoding
        codec = next((c for c in (given, "utf-8") if c and can_decode(raw, c)), None)
        if not (codec or self._has_warned_of_encoding):
            self._has_warned_of_encoding = True
            message = f"this text is not {given or 'UTF-8'}, and was read as Windows-1252"
            help = f"name its code page, such as {self._options.spell({'encoding': 'gbk'})}"
            self._game.warnings.append(self._place.warning("encoding", message, help))
        return raw.decode(codec or "cp1252", "replace")

    def _bytes_through(self, last: int) -> bytes:
        """Take the bytes of a text, and pass over the one that makes its length even."""
        if last < 0:
            last = len(self._data)
            self._game.warn(self._place, "bad-record", "the file is cut off in this node's text")
        raw = self._data[self._at : last + 1]
        self._at += len(raw) + len(raw) % 2
        return raw
