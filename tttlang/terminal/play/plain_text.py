"""Play by plain lines: the opening questions, and whole games where input is piped."""

import sys
from collections.abc import Callable, Iterator

from tttlang.game.describe import describe_result, ruler_names
from tttlang.game.signs import sign_fault
from tttlang.interpreter import events
from tttlang.render.board_text import board_text
from tttlang.render.colour import painter
from tttlang.render.report import players_line
from tttlang.session.seats import LEVELS
from tttlang.terminal.play.typed_input import (
    COMMANDS,
    PlayInput,
    describe_event,
    what_to_type,
)

Ask = Callable[[str], str]
"""Puts a question, and raises EOFError if there is nobody left to answer."""


def ask_from_lines(lines: Iterator[str]) -> Ask:
    """An Ask that prints each question, and takes its answer from piped lines."""

    def ask(question: str) -> str:
        print(question, flush=True)
        if (answer := next(lines, None)) is None:
            raise EOFError
        return answer

    return ask


def _opening_answer(ask: Ask, question: str) -> str:
    """Ask an opening question. Only whole words are commands, since H or Q may be a sign."""
    while (answer := ask(question).strip()).lower() == "help":
        print("Enter takes the answer in brackets, and quit leaves. ttt help play has the options.")
    if answer.lower() in ("quit", "exit"):
        raise EOFError
    return answer


def ask_sign(ask: Ask) -> str:
    """Ask for the player's sign until a valid one is given."""
    while fault := sign_fault(
        sign := _opening_answer(ask, "Your sign, such as X or O [X]: ") or "X"
    ):
        print(f"Try again: {fault}.")
    return sign.upper() if sign in "xo" else sign


def ask_level(ask: Ask) -> str:
    """Ask for a level until a valid one is given, and give the spec of its bot."""
    question = "Level: weak, medium, strong or master [medium]: "
    while True:
        answer = _opening_answer(ask, question).lower() or "medium"
        for number, (level, spec) in enumerate(LEVELS.items(), 1):
            if level.startswith(answer) or answer in (spec, str(number)):
                return spec
        print("Try again: type weak, medium, strong or master.")


def play_by_lines(typed: PlayInput, ask: Ask) -> None:
    """Play games by question and answer, and print the board after each move."""
    paint, series, session = painter(sys.stdout), typed.series, typed.series.session

    def show(new_events: Iterator[events.Event]) -> None:
        for event in new_events:
            if (text := describe_event(event)) is not None:
                print(text)
            if isinstance(event, events.Moved | events.Undone):
                print(board_text(event.game, paint), flush=True)

    while True:
        print(f"{session.game.rules}: {players_line(session.game, paint)}")
        print(f"Type {what_to_type(session.game)}, or {', '.join(COMMANDS)}.")
        print(board_text(session.game, paint))
        show(typed.let_bots_move())
        while True:
            if session.game.outcome:
                result = describe_result(session.game, ruler_names(session.game.board))
                print(f"{result}.\n{series.score()}")
                answer = ask("Another game? [y/n] ")
                if answer.strip().lower() in ("y", "yes"):
                    break
                if typed.command_in(answer) not in ("undo", "help"):
                    return
            elif typed.command_in(answer := ask(f"{session.game.to_move} to move: ")) == "quit":
                return
            if answer.strip():
                show(typed.submit(answer))
        series.next_game()
