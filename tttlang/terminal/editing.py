"""The language's highlighting and completion, for the shell's prompt."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from tttlang.engine.specs import list_bots
from tttlang.game.values import MIN_PLAYERS
from tttlang.language.completion import Context, last_word, suggestions
from tttlang.language.highlighting import pieces
from tttlang.session.session import Session

_STYLES = {
    "keyword": "bold ansiblue",
    "number": "ansimagenta",
    "string": "ansigreen",
    "comment": "italic ansibrightblack",
    None: "",
}


class Highlighter(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def fragments(index: int) -> StyleAndTextTuples:
            line = document.lines[index]
            return [(_STYLES[kind], text) for kind, text in pieces(line, in_shell=True)]

        return fragments


class Suggester(Completer):
    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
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
