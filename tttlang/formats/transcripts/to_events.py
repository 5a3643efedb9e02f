"""Checks the games of other formats by our rules, and tells them as the interpreter's events."""

from collections.abc import Iterable, Iterator

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.infer_rules import (
    rules_for,
    unknown_rule_warning,
    with_option_help,
    without_unclaimed_foul,
)
from tttlang.formats.transcripts.to_statements import opening_line, statements
from tttlang.formats.transcripts.transcript import BadRecord, Transcript
from tttlang.formats.transcripts.validate import checked_record, lifting_error
from tttlang.game import Point, Rules
from tttlang.game.describe import usual_spelling
from tttlang.interpreter import events
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened, Started
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.diagnostics import Diagnostic

_ILLEGAL_CHOICES = ("game-over", "wrong-turn", "off-board", "cell-taken", "not-allowed")
_PLAY = (events.Moved, events.Noted, events.VariationOpened, events.VariationClosed)


def transcript_events(
    transcripts: Iterable[Transcript], options: ReadOptions, move_events: bool
) -> Iterator[Event]:
    """Give the events that a script of the same games would, errors included."""
    count = 0
    try:
        for count, transcript in enumerate(transcripts, 1):
            yield Opened(count)
            yield from _game_events(transcript, count, options, move_events)
            yield from transcript.warnings
        if count == 0:
            yield Diagnostic("error", "no-game", "there is no game here", 1)
    except BadRecord as error:
        yield Opened(count + 1)
        yield error.diagnostic


def _game_events(
    transcript: Transcript, number: int, options: ReadOptions, move_events: bool
) -> Iterator[Event]:
    """The events of one game.

    A sound game is played directly. The interpreter runs only to explain an error, or to tell of
    each move.
    """
    if transcript.fault and not transcript.main_line.moves:
        yield transcript.fault
        return
    try:
        rules = rules_for(transcript, options)
    except BadRecord as error:
        yield error.diagnostic
        return
    if assumed := unknown_rule_warning(transcript, rules, options):
        yield assumed
    if fault := _position_error(transcript, rules):
        yield with_option_help(fault, transcript, rules, options)
        return
    if transcript.lifted and (fault := lifting_error(transcript, rules)):
        yield fault
        return
    record = checked_record(transcript, rules, number)
    if record is None and (lenient := without_unclaimed_foul(transcript, rules)):
        rules, warning = lenient
        yield warning
    if record and not (move_events or transcript.fault):
        yield Started(record.start, number)
        yield from _closing_events(transcript, Closed(record, opening_line(transcript, rules)))
        return
    moves_made = 0
    for event in ScriptRunner(None, number - 1).events(statements(transcript, rules)):
        if isinstance(event, Diagnostic):
            if event.code in _ILLEGAL_CHOICES and _is_about_a_move(event, transcript, moves_made):
                event = event._replace(message=f"move {moves_made + 1}: {event.message}")
            yield with_option_help(event, transcript, rules, options)
        elif isinstance(event, Closed):
            yield from _closing_events(transcript, event)
        elif isinstance(event, _PLAY):
            moves_made = moves_made if isinstance(event, events.Noted) else event.game.move_count
            if move_events:
                yield event
        elif not isinstance(event, Opened):
            yield event


def _is_about_a_move(diagnostic: Diagnostic, transcript: Transcript, moves_made: int) -> bool:
    """Whether a move was illegal, rather than a resignation after the game's end."""
    is_at_the_end = moves_made == len(transcript.main_line.moves)
    return not (is_at_the_end and transcript.resigned and diagnostic.code == "game-over")


def _closing_events(transcript: Transcript, closed: Closed) -> Iterator[Event]:
    if transcript.fault:
        yield transcript.fault
        yield Abandoned(closed.record.number, closed.record)
        return
    if transcript.omitted:
        yield Omitted(frozenset(transcript.omitted))
    yield closed


def _position_error(transcript: Transcript, rules: Rules) -> Diagnostic | None:
    """The error in a record's starting stones, of the kinds that ROW lines cannot have."""
    taken = set()
    for player, point, place in transcript.position:
        if not 1 <= player <= rules.seats:
            return place.error(f"there is no player {player}", code="unknown-player")
        if point not in rules.board:
            return place.error(
                f"in the position, {rules.geometry.off_board(Point(*point))}", code="off-board"
            )
        if point in taken:
            cell = usual_spelling(rules.board)(Point(*point))
            return place.error(f"the position has {cell} twice", code="bad-position")
        taken.add(point)
    return None
