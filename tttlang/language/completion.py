"""What may be typed next: the grammar says which kind of word, and the game which values."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from tttlang.game import Game
from tttlang.game.row_numbers import as_counted
from tttlang.game.values import column_letters
from tttlang.language.diagnostics import CODES
from tttlang.language.keywords import KEYWORDS, SHELL_USAGES
from tttlang.language.named_games import NAMES, summary_of
from tttlang.language.parser import scan
from tttlang.textio.characters import PLAIN_SPACES

_SIZES = ("3x3", "4x4", "5x5", "15x15")


class Suggestion(NamedTuple):
    """A word that may be typed next, with what it means."""

    text: str
    kind: Literal["keyword", "player", "cell", "value"]
    meaning: str = ""


class Context(NamedTuple):
    """What completion knows of the game, at the line that is being typed."""

    game: Game | None
    """The position, if it is known."""
    players: int
    bots: Mapping[str, str]
    """The description of each built-in bot, by name."""
    in_shell: bool = False


def last_word(before: str) -> str:
    """The half-typed word that a suggestion replaces."""
    return before.translate(PLAIN_SPACES).rpartition(" ")[2]


def suggestions(before: str, context: Context) -> Iterator[Suggestion]:
    """Give the words that may complete `before`, the text of a line up to the cursor."""
    word = last_word(before)
    candidates = _candidates(before[: len(before) - len(word)], context)
    return (each for each in candidates if each.text.lower().startswith(word.lower()))


def _candidates(before: str, context: Context) -> Iterator[Suggestion]:
    prefix = scan(before, in_shell=context.in_shell)
    said, game = [terminal for terminal, _ in prefix.tokens], context.game
    for keyword in SHELL_USAGES if said == ["HELP"] else sorted(prefix.expected & KEYWORDS.keys()):
        yield Suggestion(keyword, "keyword", KEYWORDS[keyword].meaning)
    if "BOT_SPEC" in prefix.expected:
        yield Suggestion("human", "value", "hands the seat back")
        yield from (Suggestion(name, "value", meaning) for name, meaning in context.bots.items())
    elif "SIZE" in prefix.expected:
        yield from (Suggestion(size, "value") for size in _SIZES)
        yield from (Suggestion(name, "value", summary_of(name)) for name in NAMES)
    elif "CODE" in prefix.expected:
        yield from (Suggestion(code, "value") for code in CODES)
    elif said[:1] == ["BLOCKED"] or said == ["EXPECT", "CELL"]:
        points = game.rules.geometry.points() if game else ()
        yield from (Suggestion(point.name, "cell") for point in points)
    elif "OPEN" in prefix.expected:
        yield from _legal_cells(game, in_statement=bool(said)) if game and game.to_move else ()
    elif "NUMBER" in prefix.expected and (_names_a_player(said[-1]) or "FREE" in prefix.expected):
        for number in range(1, context.players + 1):
            player = game.players[number - 1] if game else None
            if not game or said != ["PLAYER_CHOICE"] or player == game.to_move:
                yield Suggestion(str(number), "player", str(player or ""))


def _legal_cells(game: Game, in_statement: bool) -> Iterator[Suggestion]:
    """The cells that may be played. A statement counts rows as a script does, and takes pairs."""
    legal = game.legal_points()
    names = {at: (at if in_statement else as_counted(at, game.board)).name for at in legal}
    for point in sorted(legal) if game.rules.geometry.has_gravity else ():
        yield Suggestion(column_letters(point.x), "cell", f"falls to {names[point]}")
    fouls = {point: f"a foul ({foul})" for point, foul in game.forbidden_points().items()}
    for point in legal:
        yield Suggestion(names[point], "cell", fouls.get(point, ""))
    for point in legal if in_statement else ():
        yield Suggestion(str(point), "cell", fouls.get(point, ""))


def _names_a_player(terminal: str) -> bool:
    form = KEYWORDS[terminal].form if terminal in KEYWORDS else ""
    return f"{terminal} p" in form or f"{terminal} [p]" in form
