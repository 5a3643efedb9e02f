"""Searches one position deeper and deeper, on one thread."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tttlang.engine.gomoku.native_bridge import native
from tttlang.game import Point

MAX_DEPTH = 60
_FOURS_BUDGET = 3000
_WINDOW = 30
_FIRST_WINDOW_DEPTH = 4
# Once the result is known, a few more depths look for a quicker win or a longer defence.
_DEPTHS_AFTER_DECIDED = 4


class ScoredLine(NamedTuple):
    """A move's score for the mover, and the play expected from that move on."""

    score: int
    points: Sequence[Point]


def is_decisive(score: int) -> bool:
    """Whether the score is a win or a loss that the search has seen to its end."""
    return abs(score) > native.DECISIVE


def ranked(searcher: native.Searcher, points: Sequence[Point]) -> list[Point]:
    """The moves in the learned order, best first."""
    logits = searcher.logits(points)
    return sorted(logits, key=logits.__getitem__, reverse=True)


def moves_to_search(searcher: native.Searcher) -> list[Point]:
    """The moves worth searching. A lost player still blocks something, if that is no foul."""
    if moves := searcher.sensible_moves():
        return moves
    legal = searcher.legal_moves()
    threats = searcher.fives(of_rival=True) or searcher.open_fours(of_rival=True)
    return [point for point in legal if point in threats] or legal


def with_forced_moves(searcher: native.Searcher, line: ScoredLine) -> ScoredLine:
    """A decided line with the forced moves that the search did not need to play."""
    points = list(line.points)
    if not is_decisive(line.score) or points[0] in searcher.fives():
        return line
    if points[0] not in searcher.legal_moves():
        return line
    for point in points:
        searcher.play(point)
    last: list[Point] = []
    while not (last := searcher.fives()[:1]):
        if (len(points) % 2 == 0) == (line.score > 0):
            win = searcher.win_by_fours(_FOURS_BUDGET)
            moves = [win[0]] if win else []
        else:
            is_forced = searcher.open_fours(of_rival=True)
            moves = ranked(searcher, moves_to_search(searcher)) if is_forced else []
        if not moves:
            break
        points.append(moves[0])
        searcher.play(moves[0])
    for _ in points:
        searcher.undo()
    return ScoredLine(line.score, points + last)


class Deepening:
    """Iterative deepening, which keeps the best `count` moves in `lines`, never empty."""

    def __init__(
        self,
        searcher: native.Searcher,
        moves: Sequence[Point],
        count: int,
        nodes: int,
        fours: int,
        is_time_up: Callable[[], bool],
    ) -> None:
        """The search may visit so many `nodes`, and apart from those try so many `fours`."""
        self._searcher, self._nodes, self._is_time_up = searcher, nodes, is_time_up
        fives, legal = searcher.fives(), set(searcher.legal_moves())
        # Fives and fouls end the game, so they need no search.
        self._settled = [ScoredLine(native.WON - 1, [move]) for move in moves if move in fives]
        self._settled += [ScoredLine(1 - native.WON, [move]) for move in moves if move not in legal]
        self._moves = ranked(searcher, [m for m in moves if m in legal and m not in fives])
        self._count = count
        self._wins = self._wins_by_fours(fours, count - len(fives))
        self._searched = self._first_guesses()
        self.depth = 0

    def _wins_by_fours(self, budget: int, count: int) -> list[ScoredLine]:
        """Up to `count` moves that win by fours. The search proper would prune most long ones."""
        wins, rest = [], list(self._moves)
        if (quick := self._searcher.win_by_fours(_FOURS_BUDGET)) and quick[0] in rest:
            wins.append(ScoredLine(native.WON - quick[1], [quick[0]]))
            rest.remove(quick[0])
        while len(wins) < count and (
            win := self._searcher.long_win(rest, budget, self._is_time_up)
        ):
            plies, points = win
            wins.append(ScoredLine(native.WON - plies, points))
            rest.remove(points[0])
        return wins

    def _first_guesses(self) -> list[ScoredLine]:
        """The lines before any search: the network's first moves that do not lose to fours."""
        score, guesses, safe = self._searcher.score(), [], 0
        for move in self._moves:
            ceiling = self._searcher.ceiling(move, self._is_time_up)
            guesses.append(ScoredLine(min(score, ceiling), [move]))
            if (safe := safe + (ceiling == native.WON)) == self._count:
                break
        return sorted(guesses, key=lambda line: -line.score)[: self._count]

    @property
    def lines(self) -> list[ScoredLine]:
        """The best lines so far, best first."""
        lines = [*self._settled, *self._searched, *self._wins]
        best: dict[Point, ScoredLine] = {}
        for line in sorted(lines, key=lambda line: -line.score):
            best.setdefault(line.points[0], line)
        return list(best.values())[: self._count]

    def run(self, first_depth: int = 1, last_depth: int = MAX_DEPTH) -> Iterator[None]:
        """Search one depth after another, and yield each time that one is finished."""
        decided = 0
        for depth in range(first_depth, min(last_depth, MAX_DEPTH) + 1):
            for place in range(len(self._searched)):
                if not self._search(place, depth):
                    return
            self._searched.sort(key=lambda line: -line.score)
            self.depth = depth
            yield
            decided = decided + 1 if all(is_decisive(line.score) for line in self.lines) else 0
            if decided > _DEPTHS_AFTER_DECIDED:
                return

    def _search(self, place: int, depth: int) -> bool:
        """Finds the best move that no earlier place has. False if the budget ran out."""
        taken = {line.points[0] for line in self._searched[:place]}
        rest = [move for move in self._moves if move not in taken]
        expected, window = self._searched[place].score, _WINDOW
        alpha, beta = -native.WON, native.WON
        if depth >= _FIRST_WINDOW_DEPTH and not is_decisive(expected):
            alpha, beta = expected - window, expected + window
        while True:
            moves = [self._searched[place].points[0], *rest]
            score, points, is_finished = self._searcher.search(
                moves, depth, alpha, beta, self._nodes, self._is_time_up
            )
            if points:
                later = [line for line in self._searched[place:] if line.points[0] != points[0]]
                kept = len(self._searched) - place - 1
                self._searched[place:] = [ScoredLine(score, points), *later[:kept]]
            if not is_finished or alpha < score < beta:
                return is_finished
            window *= 2
            if score <= alpha:
                alpha = -native.WON if is_decisive(score) else max(-native.WON, score - window)
            else:
                beta = native.WON if is_decisive(score) else min(native.WON, score + window)
