"""Highlighting and completion, both drawn from the grammar."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from tttlang.engine.specs import list_bots
from tttlang.language.keywords import SHELL_USAGES, STATEMENTS
from tttlang.language.parser import Prefix, scan
from tttlang.session.session import Session

_KEYWORD_STYLE = "bold ansiblue"
_STYLES = {
    "COMMENT": "italic ansibrightblack",
    **dict.fromkeys(("STRING", "TEXT", "SIGN", "KEY", "BOT_SPEC"), "ansigreen"),
    **dict.fromkeys(("NUMBER", "NEGATIVE", "SIZE", "CELL_NAME", "SHORT_CELL_NAME"), "ansimagenta"),
    **dict.fromkeys(("OPEN", "CLOSE", "COMMA", "DOTS"), ""),
}


class Highlighter(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def fragments(index: int) -> StyleAndTextTuples:
            text, done = document.lines[index], 0
            pieces: StyleAndTextTuples = []
            for terminal, (column, length) in scan(text).tokens:
                start = column - 1
                style = _STYLES.get(terminal, _KEYWORD_STYLE)
                pieces += [("", text[done:start]), (style, text[start : start + length])]
                done = start + length
            return [*pieces, ("", text[done:])]

        return fragments


class Suggester(Completer):
    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        before = document.current_line_before_cursor
        word = before.rpartition(" ")[2]
        prefix = scan(before[: len(before) - len(word)])
        if [terminal for terminal, _ in prefix.tokens] in (["SAVE"], ["LOAD"]):
            yield from PathCompleter(expanduser=True).get_completions(Document(word), event)
            return
        for candidate in self._candidates(prefix):
            if candidate.lower().startswith(word.lower()):
                usage = SHELL_USAGES.get(candidate)
                yield Completion(candidate, -len(word), display_meta=usage.meaning if usage else "")

    def _candidates(self, prefix: Prefix) -> Iterator[str]:
        said = [terminal for terminal, _ in prefix.tokens]
        game = self._session().preview()
        yield from sorted(prefix.expected - {*_STYLES, "SIZE", "$END"})
        if said == ["HELP"]:
            yield from SHELL_USAGES
        elif "BOT_SPEC" in prefix.expected:
            yield from ("human", *(bot.name for bot in list_bots()))
        elif said == ["GAME"]:
            yield from ("3x3", "4x4", "5x5", "15x15")
        elif game and game.to_move and said == ["PLAYER_CHOICE"]:
            yield str(game.number_of(game.to_move))
        elif game and game.to_move and prefix.expected & {"CELL_NAME", "SHORT_CELL_NAME"}:
            yield from (point.name for point in game.free_points())
            yield from map(str, game.free_points() if said else ())
        elif game and "NUMBER" in prefix.expected and said and _names_a_player(said[-1]):
            yield from map(str, range(1, len(game.players) + 1))


def _names_a_player(keyword: str) -> bool:
    return keyword == "WINNER" or (keyword in STATEMENTS and " p" in STATEMENTS[keyword].form)
