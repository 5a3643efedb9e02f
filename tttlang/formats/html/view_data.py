"""All that a page needs to draw a game, so that it needs none of the rules.

assets/view.d.ts describes the same data for the page's side.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tttlang.formats.html.position_changes import before_resignation, line_changes
from tttlang.game import Choice, Game, Record
from tttlang.game.describe import describe_result
from tttlang.game.grid import DIRECTIONS
from tttlang.game.result_tags import (
    describe_full_result,
    describe_recorded_result,
    recorded_outcome,
)
from tttlang.game.row_numbers import FROM_BOTTOM
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju
from tttlang.game.tree import all_notes, walk
from tttlang.game.values import Foul
from tttlang.render.board_svg import as_drawn, uses_stones


def heading_data(record: Record) -> dict[str, Any]:
    """What a list of games shows of one, and searches."""
    game = record.game
    recorded = None if game.outcome else describe_recorded_result(game, record.tags)
    outcome = game.outcome or recorded_outcome(game, record.tags)
    return {
        "players": [{"name": player.name, "sign": player.sign} for player in game.players],
        "stones": uses_stones(game),
        "drops": game.rules.geometry.has_gravity,
        "black": game.number_of(game.black),
        "rule": str(game.rules),
        "result": as_drawn(game, recorded or describe_full_result(game, record.tags)),
        "winner": outcome and (game.number_of(outcome.winner) if outcome.winner else 0),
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

    recorded = describe_recorded_result(game, record.tags)
    view: dict[str, Any] = heading_data(record) | {
        "width": game.board.width,
        "height": game.board.height,
        "position": stones(game.position),
        "choices": stones(game.choices),
        "variations": [],
        "movers": {},
        "notes": {number: note for number, note in all_notes(record).items() if note},
        "endings": {},
        "recorded": recorded and as_drawn(game, recorded),
        "forbidden": {},
    }
    _add_end(view, game.move_count, game, describe_full_result(game, record.tags))
    if FROM_BOTTOM.get():
        view["from_bottom"] = True
    if game.variant:
        view |= {"variant": game.variant, "layers": game.rules.geometry.layers, "changes": {}}
    # Under these rules the stones say it all, which saves playing the game through again.
    shows_more = not game.rules.has_only(Exact, Caro)
    if shows_more:
        games = [record.start, *(move.game for move in record.moves)]
        _add_positions(view, 0, None, [*games[:-1], game])
    for line, first, after in islice(walk(record), 1, None) if record.has_annotated_moves else ():
        games = [move.game for move in line]
        view["variations"].append((after, stones(move.choice for move in line)))
        _add_end(view, first + len(line) - 1, games[-1], describe_result(games[-1]))
        if shows_more:
            _add_positions(view, first, before_resignation(games[0]).undo(), games)
    return view


def _add_end(view: dict[str, Any], number: int, game: Game, words: str) -> None:
    """Say how the last position of a line stands. In any other, the next move shows who moves."""
    if mover := before_resignation(game).to_move:
        view["movers"][number] = game.number_of(mover)
    if game.outcome:
        ending: dict[str, Any] = {"words": as_drawn(game, words), "line": game.outcome.line or []}
        is_lost = game.outcome.line and game.state.ending and game.state.ending.result == "loss"
        view["endings"][number] = ending | ({"lost": True} if is_lost else {})


def _add_positions(
    view: dict[str, Any], first: int, before: Game | None, games: list[Game]
) -> None:
    """Add what the positions of a line show besides stones. `first` is the number of the first."""
    if games[0].variant:
        changes = enumerate(line_changes(before, games), first)
        view["changes"] |= {number: change for number, change in changes if change}
    games = list(map(before_resignation, games))
    if games[0].rules.has_only(Renju):
        view["forbidden"].update(_renju_fouls(games, first))
        return
    for number, game in enumerate(games, first):
        if fouls := game.forbidden_points():
            view["forbidden"][number] = sorted((*cell, foul) for cell, foul in fouls.items())


def _renju_fouls(
    games: list[Game], first: int
) -> Iterator[tuple[int, list[tuple[int, int, Foul]]]]:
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
