"""All that a page needs to draw a game, so that it needs none of the rules.

assets/view.d.ts describes the same data for the page's side.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tttlang.game import Choice, Game, Record
from tttlang.game.describe import describe_result
from tttlang.game.grid import DIRECTIONS
from tttlang.game.result_tags import describe_full_result, describe_recorded_result
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.tree import all_notes, walk
from tttlang.game.values import Foul
from tttlang.render.board_svg import as_drawn, uses_stones


def heading_data(record: Record) -> dict[str, Any]:
    """What a list of games shows of one, and searches."""
    game = record.game
    recorded = None if game.outcome else describe_recorded_result(game, record.tags)
    return {
        "players": [{"name": player.name, "sign": player.sign} for player in game.players],
        "stones": uses_stones(game),
        "black": game.number_of(game.black),
        "rule": str(game.rules),
        "result": as_drawn(game, recorded or describe_full_result(game, record.tags)),
        "tags": dict(record.tags),
    }


def view_data(record: Record) -> dict[str, Any]:
    """The data from which a page replays a record.

    Positions are numbered as `walk` does: 0 is the start, then come the main line's, then each
    variation's.
    """
    game = record.game
    numbers = {player: number for number, player in enumerate(game.players, 1)}

    def stones(choices: Iterable[Choice]) -> list[tuple[int, int, int]]:
        return [(numbers[player], x, y) for player, (x, y) in choices]

    endings = {game.move_count: _ending(game, describe_full_result(game, record.tags))}
    forbidden = {}
    if game.rule == "renju":
        forbidden = dict(_forbidden([record.start, *(move.game for move in record.moves)], 0))
    variations = []
    for line, first, after in islice(walk(record), 1, None) if record.has_annotated_moves else ():
        variations.append({"after": after, "choices": stones(move.choice for move in line)})
        if (end := line[-1].game).outcome:
            endings[first + len(line) - 1] = _ending(end, describe_result(end))
        if game.rule == "renju":
            forbidden |= _forbidden([move.game for move in line], first)
    recorded = describe_recorded_result(game, record.tags)
    return heading_data(record) | {
        "width": game.board.width,
        "height": game.board.height,
        "turns": [numbers[game.first_player]]
        + [(seat + 1) % len(numbers) + 1 for seat in range(len(numbers))],
        "position": stones(game.position),
        "choices": stones(game.choices),
        "variations": variations,
        "notes": {number: note for number, note in all_notes(record).items() if note},
        "endings": {number: ending for number, ending in endings.items() if ending},
        "recorded": recorded and as_drawn(game, recorded),
        "forbidden": forbidden,
    }


def _ending(game: Game, words: str) -> dict[str, Any] | None:
    if game.outcome is None:
        return None
    resigned = game.outcome.resigned is not None
    return {"words": as_drawn(game, words), "line": game.outcome.line or [], "resigned": resigned}


def _forbidden(games: list[Game], first: int) -> Iterator[tuple[int, list[tuple[int, int, Foul]]]]:
    """The cells where Black would foul, for each position of a line that has any."""
    candidates = _FoulCandidates(games[0])
    for number, game in enumerate(games, first):
        new_stone = game.last_choice if number > first else None
        for stone in [new_stone] if new_stone else [*game.position, *game.choices]:
            candidates.add(stone)
        if game.to_move == game.black:
            free = (cell for cell in candidates.cells() if not game.player_at(cell))
            if fouls := [(*cell, foul) for cell in free if (foul := game.play(cell).foul)]:
                yield number, fouls


class _FoulCandidates:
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
        """Count a new stone in every window that holds it."""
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

    def cells(self) -> list[tuple[int, int]]:
        """The cells where a foul is possible, whether or not they are free."""
        directions: dict[tuple[int, int], tuple[int, int]] = {}
        found = set()
        for window in self._promising:
            x, y, dx, dy = window
            for step in range(GOMOKU_LENGTH):
                cell = (x + step * dx, y + step * dy)
                if directions.setdefault(cell, (dx, dy)) != (dx, dy) or self._stones[window] > 2:
                    found.add(cell)
        return sorted(cell for cell in found if cell in self._board)
