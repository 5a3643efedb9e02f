"""Play by plain lines: the opening questions, and whole games where input is piped."""

import sys
from collections.abc import Callable, Iterator

from tttlang.game.describe import describe_result
from tttlang.game.signs import sign_fault
from tttlang.interpreter import events
from tttlang.language.diagnostics import Diagnostic
from tttlang.render.board_text import board_text
from tttlang.render.colour import painter
from tttlang.render.report import describe_advice, describe_move, players_line
from tttlang.session.seats import LEVELS
from tttlang.terminal.play.typed_input import COMMANDS, PlayInput, command_named, refusal_words

Ask = Callable[[str], str]
"""Puts a question, and raises EOFError if there is nobody left to answer."""


def asker(lines: Iterator[str]) -> Ask:
    def ask(question: str) -> str:
        print(question, flush=True)
        if (answer := next(lines, None)) is None:
            raise EOFError
        return answer

    return ask


def _opening_answer(ask: Ask, question: str) -> str:
    """Only whole words are commands here, since H or Q may be somebody's sign."""
    while (answer := ask(question).strip()).lower() == "help":
        print("Enter takes the answer in brackets, and quit leaves. ttt help play has the options.")
    if answer.lower() in ("quit", "exit"):
        raise EOFError
    return answer


def ask_sign(ask: Ask) -> str:
    while fault := sign_fault(
        sign := _opening_answer(ask, "Your sign, such as X or O [X]: ") or "X"
    ):
        print(f"Try again: {fault}.")
    return sign.upper() if sign in "xo" else sign


def ask_level(ask: Ask) -> str:
    question = "Level: weak, medium, strong or master [medium]: "
    while True:
        answer = _opening_answer(ask, question).lower() or "medium"
        for number, (level, spec) in enumerate(LEVELS.items(), 1):
            if level.startswith(answer) or answer in (spec, str(number)):
                return spec
        print("Try again: type weak, medium, strong or master.")


def play_by_lines(typed: PlayInput, ask: Ask) -> None:
    paint, series, session = painter(sys.stdout), typed.series, typed.series.session

    def show(happenings: Iterator[events.Event]) -> None:
        for event in happenings:
            match event:
                case Diagnostic():
                    print(refusal_words(event))
                case events.Moved(game):
                    print(f"{describe_move(game)}\n{board_text(game, paint)}", flush=True)
                case events.Undone(game):
                    print(f"Taken back.\n{board_text(game, paint)}")
                case events.Hinted():
                    print(describe_advice(event))
                case events.Noted(text):
                    print(text)

    while True:
        print(f"{session.game.rules}: {players_line(session.game, paint)}")
        print(
            f"Type a cell such as b2, or {', '.join(COMMANDS)}.\n{board_text(session.game, paint)}"
        )
        show(typed.let_bots_move())
        while True:
            if session.game.outcome:
                print(f"{describe_result(session.game)}.\n{series.score()}")
                answer = ask("Another game? [y/n] ")
                if answer.strip().lower() in ("y", "yes"):
                    break
                if command_named(answer) not in ("undo", "help"):
                    return
            elif command_named(answer := ask(f"{session.game.to_move} to move: ")) == "quit":
                return
            if answer.strip():
                show(typed.take(answer))
        series.next_game()
