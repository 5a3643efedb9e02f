"""Makes a game from a variant, as the library, the command line and other formats give one."""

from collections.abc import Iterable
from functools import lru_cache

from tttlang.game import Board, Game
from tttlang.game.rules import CLASSIC_BOARD, GOMOKU_BOARD, RuleName
from tttlang.interpreter.setup import Setup
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, ScriptError
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import text_lines


def variant_game(
    variant: str | Iterable[str],
    board: Board | None = None,
    win_length: int | None = None,
    exact: bool = False,
    rule: RuleName | None = None,
    seats: int | None = None,
) -> Game:
    """The game that a name or some set-up statements give, before its first choice.

    The other arguments change it, as later statements would. Without a GAME it is played on
    `board`, or else on the usual one. Raises ScriptError.
    """
    texts = [variant] if isinstance(variant, str) else list(variant)
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("a variant is a game's name, or set-up statements as strings")
    game = _game("\n".join(texts), board, win_length, rule, seats)
    if exact and not game.exact:
        length = game.win_length or 3
        return _game("\n".join(texts), board, length, rule, seats, exact=True)
    return game


# A file of many games gives the same few variants again and again.
@lru_cache(maxsize=64)
def _game(
    text: str,
    board: Board | None,
    win_length: int | None,
    rule: RuleName | None,
    seats: int | None,
    exact: bool = False,
) -> Game:
    texts = text_lines(text.strip() if len(text.split()) == 1 else text)
    if len(text.split()) == 1:
        texts = [f"GAME {texts[0]}"]
    texts += [f"WIN_LENGTH {win_length}{' EXACT' * exact}"] * (win_length is not None)
    texts += [f"RULE {rule}"] * bool(rule) + [f"PLAYERS {seats}"] * (seats is not None)
    lines = [line for line in parse_lines(texts) if isinstance(line, ast.Line)]
    if errors := [error for line in lines if (error := line.syntax_error())]:
        raise ScriptError(*errors)
    if lines and isinstance(opening := lines[0].statement, ast.NewGame):
        setup = Setup(lines.pop(0), opening)
    else:
        usual = GOMOKU_BOARD if rule else CLASSIC_BOARD
        opening = ast.NewGame(NOWHERE, usual.width, usual.height, NOWHERE)
        setup = Setup(ast.Line(1, "", opening), opening)
    if board:
        setup.rules.board = board
    for line in lines:
        assert line.statement
        if isinstance(line.statement, ast.Setting):
            setup.apply(line, line.statement)
        elif not isinstance(line.statement, ast.Note | ast.Start):
            message = "a variant holds one GAME and its set-up statements, and nothing else"
            raise ScriptError(line.error("syntax", message, line.statement.keyword))
    return setup.build()
