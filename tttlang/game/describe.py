"""Describes games and results in plain words, for reports and messages."""

import re
from collections.abc import Callable
from typing import TypeAlias

from tttlang.game.game import Game
from tttlang.game.row_numbers import FROM_BOTTOM, as_counted, cell_name
from tttlang.game.values import Board, Player, Point
from tttlang.textio.display import counted

Spelling: TypeAlias = Callable[[Point], str]
"""A way to write a cell. `str` gives "(2,2)", and `move_name` gives "b2"."""


def move_name(point: Point) -> str:
    """Name a cell as a script can, with its row counted from the top: "b2"."""
    return point.name if point.x > 0 and point.y >= 0 else str(point)


def ruler_names(board: Board) -> Spelling:
    """The spelling that names cells as this board's rulers show them to the reader."""
    return lambda point: move_name(as_counted(point, board))


def usual_spelling(board: Board) -> Spelling:
    """A script's "(x,y)" or, where the reader counts rows the other way, the rulers' names."""
    return ruler_names(board) if FROM_BOTTOM.get() else str


def respelt(words: str, spell: Spelling) -> str:
    """The rules' own words, which give each cell as "(x,y)", with another spelling of those."""
    return re.sub(r"\((\d+),(\d+)\)", lambda at: spell(Point(int(at[1]), int(at[2]))), words)


def describe_line(line: tuple[Point, ...]) -> str:
    """Name a winning line by its ends."""
    return f"{line[0]} to {line[-1]}" if len(line) > 1 else str(line[0])


def describe_result(game: Game, spell: Spelling | None = None) -> str:
    """Say how the game stands, in a sentence without its full stop."""
    moves = counted(game.move_count, "move")
    outcome = game.outcome
    if outcome is None:
        return f"Unfinished after {moves}: {game.to_move} is to move"
    if outcome.resigned:
        return f"{outcome.winner} wins: {outcome.resigned} resigned after {moves}"
    ending = game.state.ending
    assert ending
    if game.foul and game.last_choice:
        cell = (spell or ruler_names(game.board))(game.last_choice.point)
        foul = f"{cell} is a foul ({game.foul})"
        return f"{outcome.winner} wins after {moves}: {foul}"
    deed = respelt(ending.deed, spell or usual_spelling(game.board))
    if ending.result == "draw":
        return f"Draw after {moves}" + (f": {deed}" if deed else "")
    if ending.result == "loss":
        loser = game.players[game.state.seat]
        return f"{outcome.winner} wins after {moves}: {loser} {deed}, which loses"
    if deed.startswith("made the line"):
        return f"{outcome.winner} wins after {moves}, on{deed.removeprefix('made')}"
    return f"{outcome.winner} wins after {moves}, having {deed}"


def with_named_cells(game: Game, words: str) -> str:
    """A text that holds the game's result, with that result's cells named as its moves are."""
    return words.replace(describe_result(game), describe_result(game, ruler_names(game.board)))


def sentence(message: str) -> str:
    """A message as a sentence, with a full stop and, unless a cell's name opens it, a capital."""
    first = message[:1] if re.match(r"[a-z]{1,2}[0-9]+ ", message) else message[:1].upper()
    return f"{first}{message[1:]}."


def foul_warning(game: Game, point: Point) -> str | None:
    """The warning for a move that would be a foul, or None if it would not."""
    foul = game.forbidden_points().get(point)
    return foul and f"{cell_name(point, game.board)} is a foul ({foul}), and would lose the game"


def describe_solution(game: Game, winner: Player | None, best: Point | None) -> str:
    """Say who wins with perfect play, and by which move."""
    if best is None:
        return f"The game is over. {describe_result(game)}."
    result = f"{winner} wins" if winner else "it is a draw"
    move = cell_name(best, game.board)
    return f"With perfect play, {result}. A best move for {game.to_move}: {move}."


def number_or_none(game: Game, player: Player | None) -> int | None:
    """The player's number, or None for no player, as JSON gives them."""
    return game.number_of(player) if player else None
