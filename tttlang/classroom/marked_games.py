"""Tells which game of a student's file each event of its marking belongs to."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO

from tttlang.classroom.exercises import read_exercises
from tttlang.classroom.file_summary import FileSummary
from tttlang.classroom.marking import Marker
from tttlang.formats.options import ReadOptions
from tttlang.interpreter.events import Event, Opened
from tttlang.language.diagnostics import first_error


def mark_game_by_game(
    marker: Marker, stream: BinaryIO, summary: FileSummary, options: ReadOptions
) -> Iterator[Event]:
    """Give the events of `marker.mark`, with an Opened before those of each game.

    The file is read a second time alongside, to count how many of them each game has.
    """
    data, marks, number = stream.read(), summary.marks or [], 0
    events = marker.mark(BytesIO(data), summary)
    for answer in read_exercises(BytesIO(data), summary.source, options, None):
        if number := answer.number:
            yield Opened(number)
        yield from islice(events, len(answer.diagnostics) + bool(answer.closed))
        if 0 < number <= len(marks) and not first_error(answer.diagnostics):
            # Taking the next event has the game judged. It is the game's own if that went badly.
            following = list(islice(events, 1))
            if marks[number - 1]:
                events = chain(following, events)
            else:
                yield from following
    if 0 < number < len(marks):
        yield Opened(number + 1)
    yield from events
