"""The match's .ttt file: each game is appended as it ends, and a resume reads them back.

People add comments, notes, claims and games of their own to it, and save it in other encodings.
So its text is only ever appended to, or moved in whole games. The one thing that is taken out is
what we wrote of a last game that was cut off.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from tttlang.arena.clocks import TimeControl
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.output.cut_off_game import (
    STRAY_START,
    added_by_hand,
    is_comment,
    is_cut_game,
    kept_of_set_up,
)
from tttlang.arena.ratings.results import Result
from tttlang.arena.referee import MatchPlan, match_result
from tttlang.arena.setup.opening import Opening
from tttlang.arena.setup.schedule import Schedule
from tttlang.arena.setup.settings import MAX_GAMES, Settings
from tttlang.game import Record
from tttlang.game.result_tags import recorded_outcome
from tttlang.interpreter.events import Abandoned, Closed
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import statement_of
from tttlang.language.split import Section, split_games
from tttlang.pipeline import run_script
from tttlang.textio.decoding import BOM, Encoding
from tttlang.textio.files import changing

_HEADING = re.compile(r"#\s+ttt\s+match,\s+seed\s+([0-9]{1,30}),\s+settings\s+([0-9a-f]+)")
_NUMBER_TAG = re.compile(r'(?:^|[\r\n])\s*TAG\s+game\s+"?([1-9][0-9]{0,8})\b', re.I)
_LAST_NUMBER = 10 * MAX_GAMES


class NotResumable(Exception):
    """The file is not this match's, or is damaged before its last game."""


def settings_digest(
    schedule: Schedule,
    entrants: Sequence[Entrant],
    controls: Sequence[TimeControl],
    openings: Sequence[Opening],
    settings: Settings,
) -> str:
    """Return a hash of all that would make the games of a resumed match unlike its earlier ones."""
    rules, move_time = schedule.rules, settings.move_time and float(settings.move_time)
    # Saved matches depend on these four staying as they are, down to their spelling.
    facts: tuple[object, ...] = (
        [rules.board.width, rules.board.height, rules.win_length, rules.exact, rules.seats],
        [entrant.spec for entrant in entrants],
        [schedule.gauntlet, schedule.opening_moves, move_time],
        [[list(point) for point in opening.moves] for opening in openings],
    )
    # Any other setting adds a fact only where it is used.
    others: dict[str, object] = {
        "rule": rules.rule,
        "variant": rules.variant,
        "draw_after": settings.draw_after,
        "shuffle": settings.shuffle,
        "transform": settings.transform,
        "about_names": settings.about_names,
        "retries": settings.retries,
    }
    for number, (entrant, control) in enumerate(zip(entrants, controls, strict=True)):
        is_timed = control != TimeControl(move_time)
        others[f"name {number}"] = entrant.name
        others[f"time {number}"] = is_timed and [float(each or 0) for each in control]
        others[f"info {number}"] = sorted(f"{key} {it}" for key, it in entrant.info().items())
    for number, (_, position, first_seat) in enumerate(openings):
        stones = [[seat, *point] for seat, point in position]
        others[f"position {number}"] = stones and [first_seat, stones]
    facts += tuple((key, value) for key, value in others.items() if value)
    return sha256(ascii(facts).encode()).hexdigest()[:12]


def heading_of(path: Path) -> tuple[int, str]:
    """Return the seed of a saved match, and the digest of its settings."""
    try:
        heading = _HEADING.search("".join(next(_sections(path, _encoding_of(path))).lines))
    except UnicodeError:
        heading = None
    if heading is None:
        raise NotResumable("it was not written by ttt match")
    return int(heading[1]), heading[2]


class MatchFile:
    """A match's file of games, and which games it holds. They are numbered from 0.

    The caller holds the file's lock for the whole match.
    """

    def __init__(self, path: Path, terms: MatchPlan) -> None:
        self.path, self._terms = path, terms
        self._played = bytearray()
        self._in_order = True

    def has(self, number: int) -> bool:
        """Return whether the file holds this game."""
        return number < len(self._played) and bool(self._played[number])

    def create(self, digest: str) -> None:
        """Start the file with the heading by which a resume knows it."""
        heading = f"# ttt match, seed {self._terms.schedule.seed}, settings {digest}\n"
        with changing(self.path) as file:
            file.write(heading.encode())

    def resume(self) -> Iterator[Result]:
        """Give the results of the finished games, and then make the file ready for more."""
        with changing(self.path) as file:
            encoding, start = _encoding_of(self.path), 0
            for section, record, kept in self._read(encoding):
                if record:
                    number = int(record.tags["game"]) - 1
                    if self.has(number):
                        raise NotResumable(f"it holds game {number + 1} twice")
                    self._mark_played(number)
                    yield match_result(self._terms.schedule, record)
                text, ending = "".join(section.lines), encoding.ended("".join(kept))
                start += 0 if section.is_last else len(encoding.encode(text))
            if ending != text:
                with file.replacing() as target, self.path.open("rb") as source:
                    for done in range(0, start, 1 << 20):
                        target.write(source.read(min(1 << 20, start - done)))
                    target.write(encoding.encode(ending))

    def append(self, number: int, text: str) -> None:
        """Add a finished game's script, in the file's own encoding and line endings."""
        with changing(self.path) as file:
            # It is looked at afresh each time, because an editor may have saved it since the last.
            encoding = _encoding_of(self.path)
            file.append(encoding.encode(f"\n{text}".replace("\n", encoding.newline)))
        self._mark_played(number)

    def records(self) -> Iterator[Record]:
        """Give the match's finished games, in the file's order."""
        return (record for _, record, _ in self._read(_encoding_of(self.path)) if record)

    def sort(self) -> None:
        """Put the games in the order of the schedule, whatever order they ended in."""
        if self._in_order:
            return
        # Where each game's bytes are, by its number. Place 0 is for the text before the first.
        starts, lengths = (array("Q", [0]) * (len(self._played) + 1) for _ in range(2))
        with changing(self.path) as file, file.replacing() as target:
            encoding, place, start = _encoding_of(self.path), 0, 0
            for section in _sections(self.path, encoding):
                text = "".join(section.lines)
                number = int(tag[1]) if (tag := _NUMBER_TAG.search(text)) else 0
                # Any game that is not ours stays behind the one that it follows.
                if 0 < number < len(starts) and not lengths[number]:
                    place, starts[number] = number, start
                size = len(encoding.encode(text))
                lengths[place] += size
                start += size
            with self.path.open("rb", buffering=0) as source:
                for start, length in zip(starts, lengths, strict=True):
                    source.seek(start)
                    text = encoding.decode(source.read(length))
                    target.write(encoding.encode(encoding.ended(text)))
        self._in_order = True

    def _mark_played(self, number: int) -> None:
        missing = number + 1 - len(self._played)
        self._in_order &= missing > 0
        self._played += bytes(max(0, missing))
        self._played[number] = 1

    def _read(self, encoding: Encoding) -> Iterator[tuple[Section[str], Record | None, list[str]]]:
        """Give each section, its game if that is one of the match's, and the lines to keep."""
        try:
            for section in _sections(self.path, encoding):
                yield section, *self._game_in(section)
        except UnicodeError:
            raise NotResumable("it is not whole UTF-16 text") from None

    def _game_in(self, section: Section[str]) -> tuple[Record | None, list[str]]:
        lines = section.lines
        if section.is_last and lines and STRAY_START.fullmatch(lines[-1]):
            lines = lines[:-1]
        # A byte order mark may stand before any line, where files have been joined.
        texts = (line.removeprefix(BOM).strip() for line in lines)
        statements = {n: text for n, text in enumerate(texts) if text and not is_comment(text)}
        if not statements:
            return None, lines
        record, fault = _parsed(lines)
        if record and not fault and self._is_whole(record):
            if not self._is_scheduled(record):
                raise NotResumable(f"its game {record.tags['game']} is not one of this match's")
            return record, lines
        if section.is_last and (kept := self._if_cut_off(lines, statements, not fault)) is not None:
            return None, kept
        if fault:
            raise NotResumable(f"line {section.start + fault.line}: {fault.message}")
        names = {player.name for player in record.game.players} if record else set()
        if record and "game" in record.tags and names <= set(self._terms.names):
            line = section.start + min(statements) + 1
            raise NotResumable(f"line {line}: this game's moves are not those that its tags state")
        return None, lines

    def _if_cut_off(
        self, lines: list[str], statements: dict[int, str], is_valid: bool
    ) -> list[str] | None:
        """Return the lines to keep of our own cut-off game, or None if it may not be that."""
        # The last statement may have been cut anywhere, so it counts only if it is whole and valid.
        *earlier, last = statements
        is_sound = is_valid and lines[last].endswith(("\n", "\r"))
        record, fault = _parsed(lines if is_sound else lines[:last])
        if not record or fault or "game" not in record.tags:
            return kept_of_set_up(lines, self._terms.schedule.rules, self._terms.names, is_valid)
        texts = [statements[number] for number in earlier + [last] * is_sound]
        is_due = self._is_scheduled(record) and not self.has(int(record.tags["game"]) - 1)
        if not (is_due and is_cut_game(record, texts)):
            return None
        return [
            *added_by_hand(lines[: last + 1], record.game),
            *filter(is_comment, lines[last + 1 :]),
        ]

    def _is_whole(self, record: Record) -> bool:
        """Return whether a game has the referee's tags, and has ended as they say."""
        game, tags, _ = record
        forfeit, seats = tags.get("forfeit"), len(game.players)
        is_over = game.outcome or recorded_outcome(game, tags) or (forfeit and seats > 2)
        return bool(
            _number_of(record)
            and re.fullmatch("[0-9]{1,9}", tags.get("opening_moves", "0"))
            and forfeit in (None, *(str(seat + 1) for seat in range(seats)))
            and tags.get("moves") == str(game.move_count)
            and is_over
        )

    def _is_scheduled(self, record: Record) -> bool:
        """Return whether the game has the players that the schedule gives to its number."""
        if not (number := _number_of(record)):
            return False
        due = [self._terms.names[entrant] for entrant in self._terms.schedule.seating(number - 1)]
        return [player.name for player in record.game.players] == due


def _number_of(record: Record) -> int:
    """Return the number that a game's tag gives it, or 0 if no match would give that."""
    number = record.tags.get("game", "")
    is_ours = re.fullmatch("[1-9][0-9]{0,8}", number) and int(number) <= _LAST_NUMBER
    return int(number) if is_ours else 0


def _encoding_of(path: Path) -> Encoding:
    with path.open("rb") as stream:
        return Encoding.of_head(stream)


def _sections(path: Path, encoding: Encoding) -> Iterator[Section[str]]:
    with encoding.open(path) as lines:
        yield from split_games(
            lines, lambda line: statement_of(encoding.read(line)), _heading_length
        )


def _heading_length(gap: list[str]) -> int:
    """Count the lines that move with a game: the comments that touch it, and one blank above."""
    cut = len(gap)
    while cut and gap[cut - 1].strip() and not _HEADING.search(gap[cut - 1]):
        cut -= 1
    return len(gap) - cut + (cut > 0 and gap[cut - 1].isspace())


def _parsed(lines: Sequence[str]) -> tuple[Record | None, Diagnostic | None]:
    """Return the game as far as it goes, and its first error. Claims are passed over."""
    text = "".join(lines)
    if "EXPECT" in text.upper():
        text = "".join("#\n" if line.lstrip()[:6].upper() == "EXPECT" else line for line in lines)
    record = fault = None
    for event in run_script(BytesIO(Encoding().encode(text)), None, move_events=False):
        if isinstance(event, Closed | Abandoned):
            record = record or event.record
        elif isinstance(event, Diagnostic) and event.severity == "error":
            fault = fault or event
    return record, fault
