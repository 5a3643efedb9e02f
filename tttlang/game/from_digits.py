"""Finds a game that reaches a board given without its moves."""

from collections.abc import Iterator, Set
from itertools import zip_longest
from math import isqrt

from tttlang.game.game import Game
from tttlang.game.grid import DIRECTIONS
from tttlang.game.rules import RuleName
from tttlang.game.values import Board, Choice, Point, default_players
from tttlang.textio.display import counted

_MOST_TRIES = 20_000


class Unreachable(ValueError):
    """No order of play leads to this board."""


def game_from_state(
    state: str,
    board: Board | None = None,
    *,
    win_length: int | None = None,
    exact: bool = False,
    players: int = 2,
    rule: RuleName | None = None,
) -> Game:
    """Make up an order of moves that reaches a board, and give that game.

    `state` has a digit a cell, row by row: 1 is free, 2 the first player, 3 the second. A board
    that play cannot reach raises ValueError. Under a rule, the stones become the starting position.
    """
    side = isqrt(len(state))
    if board is None and (side == 0 or side * side != len(state)):
        raise ValueError(f"{counted(len(state), 'digit')} make no square, so the size is needed")
    board = board or Board(side, side)
    if len(state) != board.width * board.height:
        raise ValueError(
            f"a {board} board needs {board.width * board.height} digits, not {len(state)}"
        )
    game = Game(board, default_players(players), win_length=win_length, exact=exact, rule=rule)
    digits = "123456789"[: players + 1]
    if wrong := next((digit for digit in state if digit not in digits), None):
        raise ValueError(f"{wrong!r} is no cell: 1 is free, and 2 to {digits[-1]} are the players")
    stones = [
        {
            point
            for point, digit in zip(game.free_points(), state, strict=True)
            if int(digit) == n + 2
        }
        for n in range(players)
    ]
    counts = [len(own) for own in stones]
    if counts != sorted(counts, reverse=True) or counts[0] - counts[-1] > 1:
        have = ", ".join(map(str, counts))
        raise Unreachable(f"the players take turns, so they cannot have {have} cells")
    if rule:
        # Under renju and caro the order of the moves decides the result, so none is made up.
        owners = zip(game.players, stones, strict=True)
        return Game.under(game.rules, position=[Choice(p, at) for p, own in owners for at in own])
    last = (sum(counts) - 1) % players
    orders = [_MoveOrderFinder(game, n + 1).order(own, n == last) for n, own in enumerate(stones)]
    for turn in zip_longest(*orders):
        for point in filter(None, turn):
            game = game.play(point)
    return game


class _MoveOrderFinder:
    """Orders one player's stones, by taking them off so that no earlier position holds a win."""

    def __init__(self, game: Game, number: int) -> None:
        self._length, self._exact, self._number = game.win_length or 0, game.exact, number
        self._tries = 0

    def order(self, stones: Set[Point], moved_last: bool) -> list[Point]:
        lines = [set(run) for run in self._runs(stones) if self._wins(run)]
        if lines and not moved_last:
            raise Unreachable(f"player {self._number} has a line, but someone moved after it")
        for final in sorted(set.intersection(*lines)) if lines else [None]:
            earlier = frozenset(stones - {final})
            if not self._has_win(earlier) and (order := self._unwind(earlier)) is not None:
                return [*order, final] if final else order
        raise Unreachable(f"player {self._number} would have won before making all these moves")

    def _unwind(self, start: frozenset[Point]) -> list[Point] | None:
        seen = {start}
        pending: list[tuple[frozenset[Point], list[Point]]] = [(start, [])]
        while pending:
            stones, later = pending.pop()
            # Only a run that is too long can turn into a win by losing a stone.
            risky = {
                point for run in self._runs(stones) if len(run) > self._length for point in run
            }
            if not risky:
                return [*sorted(stones), *later]
            for point in sorted(risky):
                self._tries += 1 + len(stones) // 20
                if self._tries > _MOST_TRIES:
                    raise ValueError("it has too many overlines to tell whether play can reach it")
                if (fewer := stones - {point}) not in seen and not self._has_win(fewer):
                    seen.add(fewer)
                    pending.append((fewer, [point, *later]))
        return None

    def _has_win(self, stones: Set[Point]) -> bool:
        return any(map(self._wins, self._runs(stones)))

    def _wins(self, run: list[Point]) -> bool:
        return len(run) == self._length or (len(run) > self._length and not self._exact)

    def _runs(self, stones: Set[Point]) -> Iterator[list[Point]]:
        for dx, dy in DIRECTIONS:
            for start in stones:
                if (start.x - dx, start.y - dy) not in stones:
                    run = [start]
                    while (following := Point(run[-1].x + dx, run[-1].y + dy)) in stones:
                        run.append(following)
                    yield run
