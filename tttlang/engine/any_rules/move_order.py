"""Guesses which choices to try first. A bad guess costs time, and never a wrong answer."""

from collections import Counter

from tttlang.game import Game, Point

_REACH = 2  # How many steps along a line a stone makes a cell interesting.


class MoveOrder:
    """Orders choices by the history heuristic, which starts from nearness to stones and centre."""

    def __init__(self, game: Game) -> None:
        self.killers: dict[int, Point] = {}
        """By the number of choices made, the choice that last got its player's way there."""
        geometry, board = game.rules.geometry, game.board
        near: Counter[tuple[int, int]] = Counter()
        for stone in game.stones():
            for direction, both_ways in enumerate(geometry.neighbours(stone)):
                for way, cell in enumerate(both_ways):
                    for closeness in range(_REACH, 0, -1):
                        if cell:
                            near[cell] += closeness
                            cell = geometry.neighbours(cell)[direction][way]

        def first_score(x: int, y: int) -> float:
            across = (x - 1) % geometry.layer_width - (geometry.layer_width - 1) / 2
            return near[x, y] + 1 / (2 + across**2 + (y - (board.height + 1) / 2) ** 2)

        columns, rows = range(1, board.width + 1), range(1, board.height + 1)
        self._scores = {Point(x, y): first_score(x, y) for y in rows for x in columns}

    def choices(self, game: Game, first: Point | None = None) -> list[Point]:
        """The legal cells, the likeliest first: `first`, then the killer, then by their scores."""
        points = sorted(game.legal_points(), key=self._scores.__getitem__, reverse=True)
        for favourite in (self.killers.get(game.move_count), first):
            if favourite and favourite in points:
                points.remove(favourite)
                points.insert(0, favourite)
        return points

    def reward(self, game: Game, point: Point, was_first: bool) -> None:
        """Note that this choice got its player's way."""
        self.killers[game.move_count] = point
        # Where any choice will do, the first one does, and that says nothing of the cell.
        if not was_first:
            self._scores[point] += 1


def next_to_own_stones(game: Game, points: list[Point]) -> list[Point]:
    """Those of the cells that touch a stone of the player to move."""
    neighbours, mover = game.rules.geometry.neighbours, game.to_move
    own = (stone for stone, owner in game.stones().items() if owner is mover)
    near = {cell for stone in own for both_ways in neighbours(stone) for cell in both_ways}
    return [point for point in points if point in near]
