"""Moves as people paste them: `h8 h9 i8`, or `1. h8 {centre} 1... h9` with headers and a result."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.pos import CELL, cell_of
from tttlang.formats.transcripts.rule_names import take_rule
from tttlang.formats.transcripts.transcript import (
    BadRecord,
    Place,
    RecordLines,
    TooLarge,
    Transcript,
)
from tttlang.game import Game, Point
from tttlang.game.errors import IllegalChoice
from tttlang.game.values import MIN_PLAYERS
from tttlang.language.diagnostics import Span
from tttlang.textio.characters import PLAIN_SPACES, REFUSED_CHARACTER

_HEADER = re.compile(r'\s*\[(\w+)\s+["“](.*)["”]\s*\]\s*$')
_RESULTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "Draw", "½-½": "Draw", "*": ""}
_BESIDE_MOVES = (
    r"\{(?P<note>[^}]*+)(?P<closed>\})?|(?P<result>1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)"
    r"|(?P<number>[0-9]{1,9})\s*+(?:(?P<again>(?:\.\s*+)?(?:\.\.\.|…))|[.)])"
)
_PIECE = re.compile(rf"{_BESIDE_MOVES}|{CELL}|[^\s,;{{]+")
# A typed move may also be (2,2), 2,2 or a column.
_TYPED_PIECE = re.compile(
    rf"{_BESIDE_MOVES}|(?P<move>\([^()]*+\)|[A-Za-z]++[0-9]++(?=[A-Za-z,;])|[^\s,;{{][^\s;{{]*)"
)
_FIRST_NUMBER = re.compile(r"\s*1\s*[.)](?!\.|\s*(\.\.\.|…))")
_PLAYERS = {"black": 1, "white": 2}
_TAGS = {"site": "place"}
_RULE_KEYS = ("rule", "rules", "variant")
_UNCLOSED = "this note has no closing }"
_MISSING = "a move or a line may be missing, or there twice"


def split_moves(text: str, seats: int | None = MIN_PLAYERS) -> tuple[list[str], dict[int, str]]:
    """The words that name the moves of one game, and its notes by the number of their move.

    Move numbers and a result are dropped. The numbers must fit the moves of so many `seats`; with
    None, as for a variant or a game that has begun, they need only count up. Raises ValueError.

    >>> split_moves("1. h8 {centre} 1... h9 2. (9,8)")
    (['h8', 'h9', '(9,8)'], {1: 'centre'})
    """
    words: list[str] = []
    notes: dict[int, list[str]] = {}
    numbers, has_ended = _Numbers(), False
    for piece in _TYPED_PIECE.finditer(text):
        if piece["note"] is not None:
            if not piece["closed"]:
                raise ValueError("a note has no closing }")
            notes.setdefault(len(words), []).extend(piece["note"].split())
        elif has_ended:
            raise ValueError(f"{piece[0]!r} comes after the result")
        elif piece["number"]:
            number, count = int(piece["number"]), len(words)
            if seats is None and not numbers.latest:
                numbers.latest = number - (not piece["again"])
            counts = None if seats is None else {"move": count, "round": count / seats}
            if not numbers.accepts(number, bool(piece["again"]), counts):
                raise ValueError(f"{_out_of_step(number)}; {_MISSING}")
        elif piece["move"]:
            words.append(piece["move"].rstrip(","))
        else:
            has_ended = True
    return words, {at: REFUSED_CHARACTER.sub("", " ".join(n)) for at, n in notes.items() if n}


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of a list."""
    return MoveList.games(stream, options)


class MoveList:
    """One game of a list, while it is being read. A site's own kind of list is a subclass."""

    def __init__(self, place: Place, options: ReadOptions) -> None:
        self.game = Transcript(place)
        self._options = options
        self._numbers = _Numbers()
        self._turns: _Turns | None = None
        self._keys: set[str] = set()
        self._latest_line = place.number
        self._has_play = self._has_ended = False
        self._note: list[str] = []
        self._note_opens: Place | None = None

    @classmethod
    def games(cls, stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
        """Read a file, and give each game as it ends."""
        lines = RecordLines(stream, options.encoding)
        current = None
        for line in lines:
            header = _HEADER.match(line.text)
            if current is None or current._ends_before(line, header and header[1].lower()):
                if current:
                    yield lines.finished(current.finished())
                current = cls(line, options)
            current._take_line(line, header)
        if current:
            yield lines.finished(current.finished())

    def finished(self) -> Transcript:
        """The game, once its last line has been read."""
        if self._note_opens and not self.game.fault:
            self.game.fault = self._note_opens.error(_UNCLOSED)
        return self.game

    def take_header(self, key: str, value: str, place: Place) -> None:
        """Take a header that has a value. Its key is in small letters."""
        if key in _PLAYERS:
            self.game.set_name(_PLAYERS[key], value, place)
        else:
            self.game.set_tag(_TAGS.get(key, key), value, place)
        if key in _RULE_KEYS:
            take_rule(self.game, value, place)

    def take_word(self, piece: re.Match[str], place: Place) -> None:
        """Take what is no number, note or result, and so should be a move."""
        if not piece["column"]:
            help = "a list holds numbers, cells and notes, as in 1. h8 {centre} h9 2. h10"
            raise BadRecord(place, "this is not a move", help)
        self.game.add_move(self.cell(piece), place)

    def cell(self, piece: re.Match[str]) -> Point:
        """The cell that a move names."""
        board = self.game.stated and self.game.stated.board
        return cell_of(piece, self._options._replace(board=board) if board else self._options)

    def counts(self) -> dict[str, float] | None:
        """How far the game has gone, in each unit that the list's numbers may be counting."""
        if not self._turns:
            stated = self.game.stated
            self._turns = _Turns(stated if stated and stated.added else self._options)
        return self._turns.counts(self.game.main_line.moves)

    def _ends_before(self, line: Place, key: str | None) -> bool:
        """Whether this line, which is a header if it has a key, begins the next game."""
        follows_gap = line.number > self._latest_line + 1
        if key:
            return self._has_play or (follows_gap and key in self._keys)
        if self._note_opens or not self._has_play:
            return False
        if _FIRST_NUMBER.match(line.text):
            return True
        is_bare = not self._numbers.latest and re.match(rf"\s*{CELL}", line.text)
        return bool(is_bare) and (follows_gap or self._has_ended)

    def _take_line(self, line: Place, header: re.Match[str] | None) -> None:
        if self._note_opens and line.number > self._latest_line + 1:
            self._note.append("\n")
        self._latest_line = line.number
        try:
            if header:
                self._keys.add(key := header[1].lower())
                self._take_value(key, header[2].translate(PLAIN_SPACES), line)
            elif self.game.fault:
                self._has_play = True
            else:
                self._take_play(line)
        except TooLarge as error:
            self.game.fault = error.at(line).diagnostic
        except BadRecord as error:
            self.game.fault = self.game.fault or error.diagnostic

    def _take_value(self, key: str, value: str, place: Place) -> None:
        value = re.sub(r'\\(["\\])', r"\1", value)
        if key == "result":
            value = _RESULTS.get(value.replace("–", "-"), value)
        if value.strip("?.- "):  # That is how a header says that it is not known.
            self.take_header(key, value, place)

    def _take_play(self, line: Place) -> None:
        # A note that an earlier line left open is opened again.
        text, shift = ("{" + line.text, 0) if self._note_opens else (line.text, 1)
        for piece in _PIECE.finditer(text):
            place = Place(line.number, line.text, Span(piece.start() + shift, len(piece[0])))
            if piece["note"] is not None:
                self._take_note(piece["note"], bool(piece["closed"]), place)
                continue
            self._has_play = True
            if self._has_ended:
                raise BadRecord(place, "this comes after the result")
            if piece["number"]:
                number = int(piece["number"])
                if not self._numbers.accepts(number, bool(piece["again"]), self.counts()):
                    raise BadRecord(place, _out_of_step(number), _MISSING)
            elif piece["result"]:
                self._has_ended = True
                self._take_value("result", piece["result"], place)
            else:
                self.take_word(piece, place)

    def _take_note(self, text: str, is_closed: bool, place: Place) -> None:
        """Take a note, or one line of it. Only a blank line within it stays a line break."""
        self._note_opens = self._note_opens or place
        self._note.append(text)
        if is_closed:
            where, line = self._note_opens, self.game.main_line
            paragraphs = " ".join(self._note).split("\n")
            self._note, self._note_opens = [], None
            if note := "\n".join(" ".join(each.split()) for each in paragraphs).strip():
                line.add_note(len(line.moves), self.game.as_note(note, where))


def _out_of_step(number: int) -> str:
    return f"the number {number} does not go with the moves before it"


class _Numbers:
    """Checks a list's move numbers. A lost line or move would swap the colours in silence."""

    def __init__(self) -> None:
        self.latest = 0
        self._units = {"move", "turn", "round"}
        """What the numbers may be counting, as far as they have gone."""

    def accepts(self, number: int, is_again: bool, counts: dict[str, float] | None) -> bool:
        """Whether this number can come next. One that `is_again`, as 1..., goes on with a round."""
        self.latest += not is_again
        if counts:
            self._units &= {
                unit
                for unit, count in counts.items()
                if (number - 1 < count < number if is_again else count == number - 1)
            }
        return number == self.latest and bool(self._units)


class _Turns:
    """Counts the turns in a growing list of moves. In a variant, only the game knows those."""

    def __init__(self, options: ReadOptions) -> None:
        self._seats = options.seats or MIN_PLAYERS
        self._game = Game.under(options.rules()) if options.added else None
        self._ended = 0
        self._is_mid_turn = False

    def counts(self, moves: Sequence[tuple[int, int]]) -> dict[str, float] | None:
        """How many moves, turns and rounds have been made, or None after an illegal move."""
        turns: float = len(moves)
        if self._game:
            for point in moves[self._game.move_count :]:
                mover = self._game.to_move
                try:
                    self._game = self._game.play(point)
                except IllegalChoice:
                    return None
                self._is_mid_turn = self._game.to_move == mover
                self._ended += not self._is_mid_turn
            turns = self._ended + self._is_mid_turn / 2
        return {"move": len(moves), "turn": turns, "round": turns / self._seats}
