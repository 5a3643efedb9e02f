"""Games in plain words."""

from tttlang.game.game import Game
from tttlang.game.values import Player, Point, cell_name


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


def move_name(point: Point) -> str:
    return f"{cell_name(point)} {point}"


def solved_words(game: Game, winner: Player | None, best: Point | None) -> str:
    if best is None:
        return f"The game is over. {result_words(game)}."
    result = f"{winner} wins" if winner else "it is a draw"
    return f"With perfect play, {result}. A best move for {game.to_move}: {move_name(best)}."
