"""Says why a move is refused, loses or fails to win, and which stones that is about."""

from dataclasses import replace
from typing import NamedTuple

from tttlang.game import Game, Point, Record
from tttlang.game.describe import respelt, ruler_names, sentence
from tttlang.game.errors import IllegalChoice
from tttlang.game.grid import DIRECTIONS, FREE
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.rules.renju import Renju
from tttlang.game.tree import walk
from tttlang.web.page_errors import NeedsConfirming, Problem

_FOULS = {
    "double-three": "two open threes at once",
    "double-four": "two fours at once",
    "overline": "more than five in a row",
}


class Explanation(NamedTuple):
    """A sentence about a move, and the cells that the board marks while it shows."""

    words: str
    cells: tuple[Point, ...]


def refusal(game: Game, point: Point, error: IllegalChoice) -> Problem:
    """Why the rules refuse a cell. Under ultimate, the move before is what ruled it out."""
    words, last = sentence(respelt(str(error), ruler_names(game.board))), game.last_choice
    if point not in game.board:
        return Problem(words)
    if game.rules.geometry.has_gravity:
        return Problem(words, cells=[cell for cell in game.stones() if cell.x == point.x])
    if game.rules.geometry.small_board and last and not game.player_at(point):
        return Problem(words, cells=[last.point])
    return Problem(words, cells=[point])


def foul_warning(after: Game) -> NeedsConfirming | None:
    """The warning for the move that would lead to this game, if that move is a foul."""
    if not (after.foul and after.last_choice):
        return None
    point, name = after.last_choice.point, ruler_names(after.board)
    words = (
        f"Careful: {name(point)} makes {_FOULS[after.foul]}, a foul that loses for Black. "
        "Choose it again to play it."
    )
    return NeedsConfirming(words, cells=_foul_stones(after, point))


def explanations(record: Record) -> dict[int, Explanation]:
    """Each move whose effect may surprise, by the number that `walk` gives to its position."""
    if not (record.game.rule or record.game.exact):
        return {}
    return {
        number: explanation
        for line in walk(record)
        for number, move in enumerate(line.moves, line.first)
        if (explanation := _explanation(move.game, move.choice.point))
    }


def _explanation(game: Game, point: Point) -> Explanation | None:
    """Why the stone just placed is a foul, or why its line has not won."""
    name = ruler_names(game.board)
    if game.foul:
        words = f"{name(point)} makes {_FOULS[game.foul]}, which renju forbids to Black."
        return Explanation(words, _foul_stones(game, point))
    length = game.win_length
    if not length or game.winner:
        return None
    for cells, _ in game.rules.geometry.runs(game.state.grid, point, length):
        first, last = cells[0], cells[-1]
        words = f"The {len(cells)} in a row from {name(first)} to {name(last)} do not win"
        if len(cells) > length:
            return Explanation(f"{words}: a line must be exactly {length} long.", cells)
        dx, dy = cells[1].x - first.x, cells[1].y - first.y
        ends = Point(first.x - dx, first.y - dy), Point(last.x + dx, last.y + dy)
        reason = f"{name(ends[0])} and {name(ends[1])} block both ends"
        return Explanation(f"{words}: {reason}.", (*cells, *ends))
    return None


def _foul_stones(game: Game, point: Point) -> tuple[Point, ...]:
    """The stones that make a foul: those in line with it that it cannot do without."""
    state = replace(game.state, grid=[row.copy() for row in game.state.grid])
    needed = [point]
    for distance in range(GOMOKU_LENGTH, 0, -1):
        for dx, dy in DIRECTIONS:
            for reach in (distance, -distance):
                x, y = cell = Point(point.x + reach * dx, point.y + reach * dy)
                if cell not in game.board or game.player_at(cell) != game.black:
                    continue
                stone, state.grid[y][x] = state.grid[y][x], FREE
                without = Renju().loses(state, point)
                if not without or without.foul != game.foul:
                    state.grid[y][x] = stone
                    needed.append(cell)
    return tuple(needed)
