"""All that a page needs to draw a game, so that it needs none of the rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tttlang.formats.jsonl import record_data
from tttlang.game.game import Game
from tttlang.game.grid import DIRECTIONS
from tttlang.game.record import Record
from tttlang.game.recorded import full_result_words
from tttlang.game.renju import Foul
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.svg import uses_stones
from tttlang.game.values import Choice


def view_data(record: Record) -> dict[str, Any]:
    """The main line. `notes` and `forbidden` go by the number of moves made."""
    game = record.game
    data = record_data(Record(game, record.tags, record.number))
    for key in ("position", "choices"):
        data[key] = [[stone["player"], stone["x"], stone["y"]] for stone in data[key]]
    notes = [record.note, *(move.note for move in record.moves if record.has_annotated_moves)]
    return data | {
        "rule": str(game.rules),
        "result": full_result_words(game, record.tags),
        "stones": uses_stones(game),
        "black": game.number_of(game.black),
        "notes": {count: note for count, note in enumerate(notes) if note},
        "forbidden": dict(_forbidden(record)) if game.rule == "renju" else {},
    }


def _forbidden(record: Record) -> Iterator[tuple[int, list[tuple[int, int, Foul]]]]:
    black = record.game.black
    windows = _Windows(record.game)
    for game in [record.start, *(move.game for move in record.moves)]:
        for stone in [game.last_choice] if game.last_choice else game.position:
            windows.add(stone)
        if game.to_move == black:
            free = (cell for cell in windows.suspects() if not game.player_at(cell))
            if fouls := [(*cell, foul) for cell in free if (foul := game.play(cell).foul)]:
                yield game.move_count, fouls


class _Windows:
    """Narrows down where Black could foul, so that the cost goes by the stones, not the board.

    A window is five cells in a line, with no white stone. A foul needs windows that hold two
    black stones in two directions, or one that holds three.
    """

    def __init__(self, game: Game) -> None:
        self._board, self._black = game.board, game.black
        # Each window goes by its first cell and its direction.
        self._stones: Counter[tuple[int, int, int, int]] = Counter()
        self._blocked: set[tuple[int, int, int, int]] = set()
        self._promising: set[tuple[int, int, int, int]] = set()

    def add(self, stone: Choice) -> None:
        (x, y), is_black = stone.point, stone.player == self._black
        for dx, dy in DIRECTIONS:
            for back in range(GOMOKU_LENGTH):
                window = (x - back * dx, y - back * dy, dx, dy)
                if not is_black:
                    self._blocked.add(window)
                    self._promising.discard(window)
                elif window not in self._blocked:
                    self._stones[window] += 1
                    if self._stones[window] > 1:
                        self._promising.add(window)

    def suspects(self) -> list[tuple[int, int]]:
        directions: dict[tuple[int, int], tuple[int, int]] = {}
        found = set()
        for window in self._promising:
            x, y, dx, dy = window
            for step in range(GOMOKU_LENGTH):
                cell = (x + step * dx, y + step * dy)
                if directions.setdefault(cell, (dx, dy)) != (dx, dy) or self._stones[window] > 2:
                    found.add(cell)
        return sorted(cell for cell in found if cell in self._board)
