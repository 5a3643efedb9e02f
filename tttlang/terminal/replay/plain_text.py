"""Replay as plain text, for a pipe."""

import sys

from tttlang.game import Move, Record
from tttlang.game.cursor import Cursor
from tttlang.language.printer import INDENT
from tttlang.render.board_text import board_text
from tttlang.render.colour import painter
from tttlang.render.report import describe_move, heading, note_text, result_text
from tttlang.render.review import ReviewMarks, note_as_shown
from tttlang.textio.display import Paint


def print_replay(
    source: str, record: Record, marks: ReviewMarks, at: int | None, is_whole: bool
) -> None:
    """Print every position of the main line, or the one after `at` moves."""
    paint, cursor = painter(sys.stdout), Cursor(record)
    print(heading(source, record.number, record.game, paint))
    for count in range(record.game.move_count + 1) if at is None else [at]:
        game = cursor.go(count)
        print(f"\n{describe_move(game)}{marks.after(count)}\n{board_text(game, paint)}")
        if cursor.note is not None:
            print(note_text(note_as_shown(cursor.note, game.board), paint))
        for variation in cursor.alternatives():
            _print_variation(variation, paint, "")
    if cursor.at_end and is_whole:
        print(f"\n{result_text(record.game, record.tags, paint)}")
    if cursor.at_end and marks.summary:
        print(marks.summary)


def _print_variation(moves: tuple[Move, ...], paint: Paint, indent: str) -> None:
    print(f"{indent}Instead of move {moves[0].game.move_count}:")
    indent += INDENT
    for move in moves:
        print(indent + describe_move(move.game))
        if move.note is not None:
            for line in note_text(note_as_shown(move.note, move.game.board), paint).split("\n"):
                print(indent + line)
        for variation in move.variations:
            _print_variation(variation, paint, indent)
