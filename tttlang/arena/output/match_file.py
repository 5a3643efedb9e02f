"""The match's .ttt file: each game is appended as it ends, and a resume reads them back.

People add comments, notes, claims and games of their own to it, and save it in other encodings.
So its text is only ever appended to, or moved in whole blocks. The one thing that is taken out is
what we wrote of a last game that was cut off.
"""

import os
import re
from array import array
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from tttlang.arena.clocks import TimeControl
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.output.blocks import Block, Style, blocks, is_comment, is_statement
from tttlang.arena.ratings.results import Result
from tttlang.arena.referee import Terms, match_result
from tttlang.arena.setup.openings import Opening
from tttlang.arena.setup.schedule import Schedule
from tttlang.arena.setup.settings import MAX_GAMES, Settings
from tttlang.game.record import Record
from tttlang.game.result_tags import recorded_outcome
from tttlang.interpreter.events import Abandoned, Closed
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import LineReader
from tttlang.textio.files import replacing_bytes

_HEADING = re.compile(r"#\s+ttt\s+match,\s+seed\s+([0-9]{1,30}),\s+settings\s+([0-9a-f]+)")
_NUMBER_TAG = re.compile(r'(?:^|[\r\n])\s*TAG\s+game\s+"?([1-9][0-9]{0,8})\b', re.I)
_LAST_NUMBER = 10 * MAX_GAMES
_OUR_WORDS = (
    *("GAME", "PLAYERS", "WIN_LENGTH", "RULE", "PLAYER_NAME", "ROW", "FIRST_PLAYER"),
    *("TAG", "START", "PLAYER_CHOICE", "RESIGN"),
)
_OUR_TAGS = (
    *("game", "round", "date", "opening_moves", "moves"),
    *("forfeit", "termination", "result"),
)


class NotResumable(Exception):
    """The file is not this match's, or is damaged before its last game."""


def settings_digest(
    schedule: Schedule,
    entrants: Sequence[Entrant],
    controls: Sequence[TimeControl],
    openings: Sequence[Opening],
    settings: Settings,
) -> str:
    """Stands for all that would make the games of a resumed match unlike its earlier ones."""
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
        "draw_after": settings.draw_after,
        "shuffle": settings.shuffle,
        "transform": settings.transform,
        "about_names": settings.about_names,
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
    """The seed of a saved match, and the digest of its settings."""
    try:
        heading = _HEADING.search(next(blocks(path, Style.of(path), _HEADING)).text)
    except UnicodeError:
        heading = None
    if heading is None:
        raise NotResumable("it was not written by ttt match")
    return int(heading[1]), heading[2]


class MatchFile:
    """The caller holds the file's lock."""

    def __init__(self, path: Path, terms: Terms) -> None:
        self.path, self._terms = path, terms
        self._played = bytearray()
        self._in_order = True

    def has(self, number: int) -> bool:
        return number < len(self._played) and bool(self._played[number])

    def create(self, digest: str) -> None:
        heading = f"# ttt match, seed {self._terms.schedule.seed}, settings {digest}\n"
        with replacing_bytes(self.path) as stream:
            stream.write(heading.encode())

    def resume(self) -> Iterator[Result]:
        """The finished games. Once all have been read, the file is ready for more."""
        style, start = Style.of(self.path), 0
        for block, record, kept in self._read(style):
            if record:
                number = int(record.tags["game"]) - 1
                if self.has(number):
                    raise NotResumable(f"it holds game {number + 1} twice")
                self._enter(number)
                yield match_result(self._terms.schedule, record)
            if block.is_last and _ended(kept, style) != block.text:
                with replacing_bytes(self.path) as target, self.path.open("rb") as source:
                    for done in range(0, start, 1 << 20):
                        target.write(source.read(min(1 << 20, start - done)))
                    target.write(style.as_it_was(_ended(kept, style)))
            start += len(style.as_it_was(block.text))

    def append(self, number: int, text: str) -> None:
        # It is looked at afresh each time, because an editor may have saved it since the last.
        with open(self.path, "rb+", buffering=0, opener=_for_appending) as stream:
            data = Style.read(stream).as_new(f"\n{text}")
            while data:
                data = data[stream.write(data) :]
        self._enter(number)

    def records(self) -> Iterator[Record]:
        return (record for _, record, _ in self._read(Style.of(self.path)) if record)

    def sort(self) -> None:
        """Put the games in the order of the schedule, whatever order they ended in."""
        if self._in_order:
            return
        # Where each game's bytes are, by its number. Place 0 is for the text before the first.
        starts, lengths = (array("Q", [0]) * (len(self._played) + 1) for _ in range(2))
        style, place, start = Style.of(self.path), 0, 0
        for block in blocks(self.path, style, _HEADING):
            text = block.text
            number = int(tag[1]) if (tag := _NUMBER_TAG.search(text)) else 0
            # Any block that is not a game of ours stays behind the one that it follows.
            if 0 < number < len(starts) and not lengths[number]:
                place, starts[number] = number, start
            size = len(style.as_it_was(text))
            lengths[place] += size
            start += size
        with replacing_bytes(self.path) as target, self.path.open("rb", buffering=0) as source:
            for start, length in zip(starts, lengths, strict=True):
                source.seek(start)
                text = source.read(length).decode(style.encoding, style.errors)
                target.write(style.as_it_was(_ended(text, style)))
        self._in_order = True

    def _enter(self, number: int) -> None:
        missing = number + 1 - len(self._played)
        self._in_order &= missing > 0
        self._played += bytes(max(0, missing))
        self._played[number] = 1

    def _read(self, style: Style) -> Iterator[tuple[Block, Record | None, str]]:
        """Each block, with its game if that is one of the match's, and the text of it to keep."""
        try:
            for block in blocks(self.path, style, _HEADING):
                yield block, *self._game_in(block)
        except UnicodeError:
            raise NotResumable("it is not whole UTF-16 text") from None

    def _game_in(self, block: Block) -> tuple[Record | None, str]:
        lines = block.lines
        if block.is_last and lines and lines[-1] in ("G", "GA", "GAM", "N", "NO", "NOT", "NOTE"):
            lines = lines[:-1]  # The cut fell just after a whole game.
        if not any(map(is_statement, lines)):
            return None, "".join(lines)
        record, fault = _parsed(lines)
        is_ours = record is not None and "game" in record.tags
        if record and is_ours and not fault and self._is_whole(record):
            self._check_players(record)
            return record, "".join(lines)
        statements = [number for number, line in enumerate(lines, 1) if is_statement(line)]
        if block.is_last and (fault is None or fault.line >= statements[-1]):
            before = _parsed(lines[: statements[-1] - 1])[0] if fault else record
            has_begun = any(line.split()[0].upper() == "START" for line in lines if line.split())
            was_whole = before is not None and self._is_whole(before)
            has_moves = record is not None and record.game.move_count > 0
            if not was_whole and (is_ours or not (has_begun or has_moves)):
                return None, _by_hand(lines)
        if fault:
            raise NotResumable(f"line {block.first_line + fault.line - 1}: {fault.message}")
        if is_ours:
            line = block.first_line + statements[0] - 1
            raise NotResumable(f"line {line}: this game's moves are not those that its tags state")
        return None, "".join(lines)

    def _is_whole(self, record: Record) -> bool:
        game, tags, _ = record
        number, forfeit, seats = tags.get("game", ""), tags.get("forfeit"), len(game.players)
        is_over = game.outcome or recorded_outcome(game, tags) or (forfeit and seats > 2)
        return bool(
            re.fullmatch("[1-9][0-9]{0,8}", number)
            and int(number) <= _LAST_NUMBER
            and re.fullmatch("[0-9]{1,9}", tags.get("opening_moves", "0"))
            and forfeit in (None, *(str(seat + 1) for seat in range(seats)))
            and tags.get("moves") == str(game.move_count)
            and is_over
        )

    def _check_players(self, record: Record) -> None:
        names, number = self._terms.names, int(record.tags["game"])
        due = [names[entrant] for entrant in self._terms.schedule.seating(number - 1)]
        if [player.name for player in record.game.players] != due:
            raise NotResumable(f"its game {number} is not one of this match's")


def _for_appending(path: str, flags: int) -> int:
    """Unlike mode "a", this does not start a file with no heading if ours has been moved away."""
    return os.open(path, flags | os.O_APPEND)


def _parsed(lines: Sequence[str]) -> tuple[Record | None, Diagnostic | None]:
    """The game as far as it goes, and its first error. Claims are passed over, not judged."""
    text = "".join(lines)
    if "EXPECT" in text.upper():
        text = "".join("#\n" if line.lstrip()[:6].upper() == "EXPECT" else line for line in lines)
    record = fault = None
    stream = BytesIO(Style().as_it_was(text))
    for event in ScriptRunner(None, move_events=False).events(parse_lines(LineReader(stream))):
        if isinstance(event, Closed | Abandoned):
            record = record or event.record
        elif isinstance(event, Diagnostic) and event.severity == "error":
            fault = fault or event
    return record, fault


def _by_hand(lines: Sequence[str]) -> str:
    """What a person may have added to a game that was cut off, as comments."""
    kept = [line if is_comment(line) else f"# {line}" for line in lines if _is_by_hand(line)]
    return "".join(kept)


def _is_by_hand(line: str) -> bool:
    word, key, *_ = [*line.split(), "", ""]
    # The last line may be any first part of one of ours. A name may end as "#2" does.
    if re.search(r"(^|\s)#(?![0-9])", line) or not any(
        ours.startswith(word) for ours in _OUR_WORDS
    ):
        return not re.match(r"NOTE \"?[0-9]+ ms\b", line)
    return word == "TAG" and not any(ours.startswith(key) for ours in _OUR_TAGS)


def _ended(text: str, style: Style) -> str:
    return text if text.endswith(("\n", "\r")) or not text else text + style.newline
