"""Opens the set-up again in a game that has started, but in which no move stands."""

from typing import NamedTuple

from tttlang.engine.interface import NewEngine
from tttlang.interpreter.interpreter import Interpreter
from tttlang.language import ast
from tttlang.session.document import Document, Entry
from tttlang.session.lines_by_move import flatten, outline


class Reopened(NamedTuple):
    """A game's script and interpreter as they would be had it never started."""

    document: Document
    interpreter: Interpreter
    commented_out: int
    """How many statements have become comments."""


def reopened(document: Document, started: Interpreter, new_engine: NewEngine) -> Reopened:
    """Take out each line that starts the game or needs it started. The arguments stay as they are.

    Those are START, questions, claims, and moves that were undone. Under other rules they might
    fail, so they stay only as comments.
    """
    document, count = document.copy(), 0
    body: list[Entry] = []
    for item in outline(document.body).head:
        is_play = not isinstance(item, Entry) or isinstance(item.statement, ast.Action | ast.Start)
        for entry in flatten([item]):
            if not (entry.is_disposable and isinstance(entry.statement, ast.Start)):
                body.append(entry.commented_out() if is_play else entry)
                count += body[-1] is not entry
    document.replace_from(0, body)

    opening, *lines = (
        ast.Line(0, document.encoding.read(entry.raw), entry.statement)
        for entry in body[document.last_index(ast.opens_game) :]
        if entry.statement
    )
    assert isinstance(opening.statement, ast.NewGame)
    interpreter = Interpreter(opening, opening.statement, started.number, new_engine)
    for line in lines:
        list(interpreter.execute(line))
    interpreter.setup.release_warnings()  # They were given when the game started.
    interpreter.setup.seed = started.setup.seed
    return Reopened(document, interpreter, count)
