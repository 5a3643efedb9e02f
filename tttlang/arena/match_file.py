"""The match's .ttt file: each game is appended as it ends, and a resume reads them back."""

import os
import re
from array import array
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from tttlang.arena.openings import Opening
from tttlang.arena.results import Result, result_of
from tttlang.arena.schedule import Plan
from tttlang.files import replacing
from tttlang.formats.assumptions import Assumptions
from tttlang.formats.reading import read_events
from tttlang.formats.script import script_text
from tttlang.game.record import Record
from tttlang.game.text import PLAIN_SPACES
from tttlang.interpreter.events import Closed, Moved, Opened
from tttlang.language.lines import LineReader

_HEADER = re.compile(r"# ttt match, seed ([0-9]{1,30}), settings ([0-9a-f]+)")
_MOST_GAMES = 100_000_000


class NotResumable(Exception):
    """The file is not this match's, or is damaged before its last game."""


def _header_of(path: Path) -> re.Match[str]:
    with path.open("rb") as stream:
        if header := _HEADER.match(next(iter(LineReader(stream)), "").translate(PLAIN_SPACES)):
            return header
    raise NotResumable("it was not written by ttt match")


def recorded_seed(path: Path) -> int:
    return int(_header_of(path)[1])


class Log:
    def __init__(self, path: Path, plan: Plan, openings: Sequence[Opening]) -> None:
        self.path, self._plan = path, plan
        rules = plan.rules
        # Resuming depends on this staying the same from one version to the next.
        settings = (
            [rules.board.width, rules.board.height, rules.win_length, rules.exact, plan.seats],
            [entrant.text for entrant in plan.entrants],
            [plan.gauntlet, plan.opening_moves, plan.move_time],
            [[list(point) for point in opening] for opening in openings],
        )
        digest = sha256(ascii(settings).encode()).hexdigest()[:12]
        self._header = f"# ttt match, seed {plan.seed}, settings {digest}\n"
        # Where each game's text starts in the file, by number; 0 if it has not been played.
        self._starts, self._lengths = array("Q"), array("I")
        self._size = len(self._header)
        self._in_order = True

    def has(self, number: int) -> bool:
        return number < len(self._starts) and self._starts[number] > 0

    def create(self) -> None:
        with replacing(self.path) as stream:
            stream.write(self._header)

    def resume(self) -> Iterator[Result]:
        """The finished games. The file is written afresh, without a game that was cut off."""
        if _header_of(self.path)[0] != self._header.strip():
            raise NotResumable("it was played with other entrants, rules, openings, times or seed")
        with replacing(self.path) as stream:
            stream.write(self._header)
            for record in self.records():
                result = result_of(self._plan, record, script_text(record))
                if self.has(result.number):
                    raise NotResumable(f"it holds game {result.number + 1} twice")
                stream.write(self._entered(result).decode())
                yield result

    def append(self, result: Result) -> None:
        with self.path.open("ab") as stream:
            stream.write(self._entered(result))

    def records(self) -> Iterator[Record]:
        broken, names = 0, {entrant.name for entrant in self._plan.entrants}
        with self.path.open("rb") as stream:
            for event in read_events(stream, "", Assumptions("ttt")):
                if isinstance(event, Opened):
                    if broken:
                        raise NotResumable(f"its game {broken} is damaged; ttt check may say where")
                    broken = event.number
                elif isinstance(event, Closed) and self._is_whole(event.record):
                    broken = 0
                    yield event.record
                elif isinstance(event, Moved) and event.game.players[0].name not in names:
                    raise NotResumable(f"its game {broken} is not one of this match's")

    def sort(self) -> None:
        """Put the games in the order of the schedule, whatever order they ended in."""
        if self._in_order:
            return
        with replacing(self.path) as target, self.path.open("rb", buffering=0) as source:
            target.write(self._header)
            for start, length in zip(self._starts, self._lengths, strict=True):
                source.seek(start, os.SEEK_SET)
                target.write(source.read(length).decode())

    def _entered(self, result: Result) -> bytes:
        data = f"\n{result.text}".encode()
        missing = result.number + 1 - len(self._starts)
        self._in_order &= missing > 0
        for column in (self._starts, self._lengths):
            column.extend([0] * missing)
        self._starts[result.number], self._lengths[result.number] = self._size, len(data)
        self._size += len(data)
        return data

    def _is_whole(self, record: Record) -> bool:
        game, tags, _ = record
        number, forfeit = tags.get("game", ""), tags.get("forfeit")
        return (
            bool(re.fullmatch("[1-9][0-9]{0,8}", number))
            and int(number) <= _MOST_GAMES
            and len(game.players) == self._plan.seats
            and forfeit in (None, *(str(seat + 1) for seat in range(self._plan.seats)))
            and tags.get("moves") == str(game.move_count)
            and (game.outcome is not None or (forfeit is not None and self._plan.seats > 2))
        )
