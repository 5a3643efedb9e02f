"""The shell's prompt on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.lexers import Lexer

from tttlang.engine.specs import list_bots
from tttlang.game.values import MIN_PLAYERS
from tttlang.language.completion import Context, last_word, suggestions
from tttlang.language.highlighting import pieces
from tttlang.render.colour import painter, seat_style
from tttlang.session.journal import state_folder
from tttlang.session.session import Session
from tttlang.terminal.shell.shell import Shell
from tttlang.terminal.shell.wrapping import fitted
from tttlang.textio.decoding import text_lines, unify_newlines
from tttlang.textio.display import printable_line

_STYLES = {
    "keyword": "bold ansiblue",
    "number": "ansimagenta",
    "string": "ansigreen",
    "comment": "italic ansibrightblack",
    None: "",
}


def converse(shell: Shell) -> None:
    """Prompt for lines and hand them to the shell, until EXIT or Ctrl-D."""
    keys = KeyBindings()

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        text = unify_newlines(event.data)
        if "\n" in text:
            event.app.erase_when_done = True  # Each of the lines gets a prompt of its own.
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

    def echo(text: str) -> None:
        shown = FormattedText(_coloured(printable_line(text)))
        sys.stdout.flush()
        print_formatted_text(ANSI(_prompt_text(shell)), shown, sep="")

    shell.confirm = _confirm
    if not shell.session.has_game:
        shell.show()
    unfinished = ""
    while not shell.finished:
        try:
            shell.explain_spelling()
            typed, unfinished = unfinished, ""
            prompt.app.erase_when_done = False
            *pasted, last = text_lines(prompt.prompt(ANSI(_prompt_text(shell)), default=typed))
            if pasted:
                shell.take_pasted(pasted, echo)
                unfinished = last
            else:
                shell.take_typed(last)
        except KeyboardInterrupt:
            continue
        except EOFError:
            break


def _prompt_text(shell: Shell) -> str:
    game = shell.session.preview()
    if game is None:
        return "set-up> "
    where = "variation: " * bool(shell.session.depth)
    if expectation := shell.session.expectation:
        return f"{where}{str(expectation.statement).lower()}> "
    if game.to_move is None:
        return f"{where}game over> "
    sign = painter(sys.stdout)(game.to_move.sign, seat_style(game.number_of(game.to_move) - 1))
    return f"{where}{game.to_move.name} ({sign})> "


def _confirm(question: str) -> bool:
    try:
        answer = PromptSession[str](f"{fitted(question.rstrip())} ").prompt()
        return answer.strip().lower() in ("y", "yes")
    except (KeyboardInterrupt, EOFError):
        return False


def _history() -> History:
    try:
        path = state_folder() / "history"
        path.open("a").close()
    except OSError:
        return InMemoryHistory()
    return _BestEffortHistory(path)


class _BestEffortHistory(FileHistory):
    """A history whose full disk does not stop the prompt."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


class Highlighter(Lexer):
    """Colours the line as it is typed."""

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        """Return the function that gives the coloured pieces of a line."""
        return lambda index: _coloured(document.lines[index])


def _coloured(line: str) -> StyleAndTextTuples:
    return [(_STYLES[kind], text) for kind, text in pieces(line, in_shell=True)]


class Suggester(Completer):
    """Completes keywords, players, legal cells, bots and file names."""

    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        """Give what may come at the cursor, in the position as it stands."""
        before = document.current_line_before_cursor
        word = last_word(before)
        if before.removesuffix(word).upper().split() in (["SAVE"], ["LOAD"]):
            yield from PathCompleter(expanduser=True).get_completions(Document(word), event)
            return
        game = self._session().preview()
        bots = {bot.name: bot.description for bot in list_bots()}
        context = Context(game, len(game.players) if game else MIN_PLAYERS, bots, in_shell=True)
        for text, _, meaning in suggestions(before, context):
            yield Completion(text, -len(word), display_meta=meaning)
