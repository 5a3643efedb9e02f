"""Games in plain words."""

from tttlang.game.game import Game
from tttlang.game.values import Point


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rule_words(game: Game) -> str:
    return f"{game.board}, {'exactly ' if game.exact else ''}{game.win_length} in a row wins"


def line_words(line: tuple[Point, ...]) -> str:
    return f"{line[0]} to {line[-1]}" if len(line) > 1 else str(line[0])


def result_words(game: Game) -> str:
    moves = counted(game.move_count, "move")
    outcome = game.outcome
    if outcome is None:
        return f"Unfinished after {moves}: {game.to_move} is to move"
    if outcome.resigned:
        return f"{outcome.winner} wins: {outcome.resigned} resigned after {moves}"
    if outcome.line:
        return f"{outcome.winner} wins after {moves}, on the line {line_words(outcome.line)}"
    return f"Draw after {moves}"
