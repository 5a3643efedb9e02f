"""The shell's prompt on a terminal."""

import sys

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from tttlang.render.colour import painter, seat_style
from tttlang.session.journal import state_folder
from tttlang.terminal.editing import Highlighter, Suggester
from tttlang.terminal.shell import Shell
from tttlang.textio.decoding import text_lines, unify_newlines


def converse(shell: Shell) -> None:
    keys = KeyBindings()

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        text = unify_newlines(event.data)
        if "\n" in text:
            event.app.exit(result=event.current_buffer.text + text)
        else:
            event.current_buffer.insert_text(text)

    prompt: PromptSession[str] = PromptSession(
        history=_history(),
        lexer=Highlighter(),
        completer=Suggester(lambda: shell.session),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        key_bindings=keys,
    )
    shell.confirm = _confirm
    if not shell.session.has_game:
        shell.show()
    unfinished = ""
    while not shell.finished:
        try:
            typed, unfinished = unfinished, ""
            *pasted, last = text_lines(prompt.prompt(ANSI(_prompt_text(shell)), default=typed))
            if not pasted:
                shell.take(last)
            for line in pasted:
                if not shell.finished:
                    shell.take(line)
                    unfinished = last
        except KeyboardInterrupt:
            continue
        except EOFError:
            break


def _prompt_text(shell: Shell) -> str:
    game = shell.session.preview()
    if game is None:
        return "set-up> "
    where = "variation: " * bool(shell.session.depth)
    if game.to_move is None:
        return f"{where}game over> "
    sign = painter(sys.stdout)(game.to_move.sign, seat_style(game.number_of(game.to_move) - 1))
    return f"{where}{game.to_move.name} ({sign})> "


def _confirm(question: str) -> bool:
    try:
        return PromptSession[str](question).prompt().strip().lower() in ("y", "yes")
    except (KeyboardInterrupt, EOFError):
        return False


def _history() -> History:
    try:
        path = state_folder() / "history"
        path.open("a").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
