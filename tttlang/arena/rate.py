"""Rates the players of games that were played elsewhere, or earlier."""

import pickle
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import takewhile
from tempfile import TemporaryFile

from tttlang.arena.errors import MatchError, explaining_os_errors
from tttlang.arena.output.lock_outputs import reserve_report
from tttlang.arena.output.report import REPLAYS_OF_A_CROWD, Reviewer, write_report
from tttlang.arena.ratings.elo import MOST_EXACT
from tttlang.arena.ratings.results import Result, result_of
from tttlang.arena.ratings.standings import Standings
from tttlang.arena.ratings.summary import Summary
from tttlang.arena.setup.check_match import is_large
from tttlang.game import Record, Rules
from tttlang.game.result_tags import recorded_outcome
from tttlang.textio.display import counted
from tttlang.textio.files import PathName

# With fewer moves than this, two games of the same players may well be alike by chance.
_TELLING_MOVES = 10
# c-gomoku-cli's words for its forfeits, and for the moves of an opening.
_FORFEIT_TEXT = re.compile("time forfeit|opponent illegal move|opponent crash")
_OPENING_NOTE = "opening move"


def rate_records(records: Iterable[Record], *, report: PathName | None = None) -> Summary:
    """Rate the players by their names. Where the moves show no result, a recorded one counts.

    `report` names an HTML page to write. Raises MatchError if no game can be rated.
    """
    return rate_and_report(records, report)


def rate_and_report(
    records: Iterable[Record], report: PathName | None, review: Reviewer | None = None
) -> Summary:
    """Rate the records as `rate_records` does, with the marks of `review` in the report."""
    numbers: dict[str, int] = {}
    standings, kinds, skipped = Standings(), set[Rules](), Counter[str]()
    with ExitStack() as cleanup:
        if report:
            reserve_report(report, (), cleanup)
        # The page begins with the ratings, and the records may be a stream that is read only once.
        kept = cleanup.enter_context(closing(_KeptRecords(report))) if report else None
        for record in records:
            if why := _why_unrated(record):
                skipped[why] += 1
                continue
            names = (player.name for player in record.game.players)
            seating = tuple(numbers.setdefault(name, len(numbers)) for name in names)
            standings.add(*_result(record, seating, standings.games))
            kinds.add(record.game.rules)
            if kept and (len(numbers) <= MOST_EXACT or standings.games <= REPLAYS_OF_A_CROWD):
                kept.add(record)
        remarks = [f"Not rated: {counted(count, 'game')} {why}." for why, count in skipped.items()]
        if not standings.games:
            raise MatchError(" ".join(["there are no games to rate.", *remarks]))
        rules = kinds.pop() if len(kinds) == 1 else None
        summary = Summary(standings, list(numbers), rules, remarks=remarks)
        if report and kept:
            write_report(report, summary, kept, review)
        return summary


def _why_unrated(record: Record) -> str | None:
    game, tags, _ = record
    if len({player.name for player in game.players}) < len(game.players):
        return "in which two players have one name"
    is_over = game.outcome or recorded_outcome(game, tags)
    if not is_over and (len(game.players) == 2 or _forfeit_seat(record) is None):
        return "with no result"
    return None


def _result(record: Record, seating: tuple[int, ...], serial: int) -> tuple[Result, int]:
    """The game's result, and how many games make up its set. No other game has this `serial`."""
    game, tags, _ = record
    stated = tags.get("opening_moves", "")
    opening_moves = None
    if re.fullmatch("[0-9]{1,9}", stated):
        opening_moves = int(stated)
    elif record.has_annotated_moves:
        noted = takewhile(lambda move: move.note == _OPENING_NOTE, record.moves)
        opening_moves = sum(1 for _ in noted) or None
    if opening_moves is None:
        # On a large board, two games that are alike from end to end are not so by chance.
        as_opening = game.move_count if is_large(game.board) else 0
        result = result_of(record, None, seating, as_opening, _forfeit_seat(record))
        if not game.outcome and (not game.move_count or 0 < as_opening < _TELLING_MOVES):
            # Too little was recorded to show a repeat, unless the event and round are alike too.
            mark = hash((result.play, frozenset(tags.items()) if game.move_count else serial))
            result = result._replace(opening=mark, play=mark)
        return result, 1
    result = result_of(record, None, seating, opening_moves, _forfeit_seat(record))
    # Our own matches say which games made a set. Another's are paired as their openings come.
    key: Hashable = (frozenset(seating), result.opening, stated and tags.get("round"))
    return result._replace(set_key=key), len(seating)


def _forfeit_seat(record: Record) -> int | None:
    """The seat that forfeited, by our own tags or by another manager's result."""
    game, tags, _ = record
    seats = [str(seat + 1) for seat in range(len(game.players))]
    if tags.get("forfeit") in seats:
        return seats.index(tags["forfeit"])
    recorded = None if game.outcome else recorded_outcome(game, tags)
    by_default = tags.get("result", "").strip()[2:3].upper() in ("T", "F")
    if (
        recorded
        and recorded.winner
        and (by_default or _FORFEIT_TEXT.search(tags.get("termination", "")))
    ):
        return 1 - game.players.index(recorded.winner)
    return None


class _KeptRecords:
    """Holds the records of a report in a temporary file. A failure of that is the report's."""

    def __init__(self, report: PathName) -> None:
        self._name = f"a temporary file for {report}"
        with explaining_os_errors("write", self._name):
            self._file = TemporaryFile()  # noqa: SIM115

    def add(self, record: Record) -> None:
        with explaining_os_errors("write", self._name):
            pickle.dump(record, self._file)

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        with suppress(EOFError):
            while True:
                yield pickle.load(self._file)

    def close(self) -> None:
        with suppress(OSError):  # After a failed write, closing tries that write again.
            self._file.close()
