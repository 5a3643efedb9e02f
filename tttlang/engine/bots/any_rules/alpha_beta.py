"""Alpha-beta search over `Game`, for turns of any length and any number of players.

It is not negamax, since the side to move need not change with a choice. Every score is that of
the player to move at the root, and all the others are taken to play against that one.
"""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from tttlang.engine.bots.any_rules.budget import Budget, Spent
from tttlang.engine.bots.any_rules.guide import Guide
from tttlang.engine.bots.any_rules.tactics import MOST_CHOICES_AHEAD
from tttlang.game import Game, Point

WIN = 1 << 50
"""The score of a win, less one for each choice that it takes."""
DECISIVE = WIN // 2
_ENTRY_BYTES = 300
_MOST_CELLS_TO_TRY_ALL, _WIDTH = 16, 10
_FORCED_CHOICES = 4


class Verdict(NamedTuple):
    """The best move that a search found."""

    best: Point
    score: float = 0
    is_certain: bool = False
    """Whether the search saw every line that matters to its end."""


class _Entry(NamedTuple):
    turns: float
    """How deep the position was searched: without end, if nothing was guessed."""
    least: float
    most: float
    best: Point


class AlphaBeta:
    """The search below one position. Its depth is counted in turns."""

    def __init__(
        self, root: Game, guide: Guide, budget: Budget, memory: int, follows_threats: bool = True
    ) -> None:
        self._root, self._guide, self._budget = root, guide, budget
        self._follows_threats = follows_threats
        assert root.to_move
        self._player, self._number = root.to_move, root.number_of(root.to_move)
        self._table: dict[int, _Entry] = {}
        self._most_entries = memory // _ENTRY_BYTES
        self._guesses = self._last_forced = 0

    def deepen(self, moves: list[Point], deepest: int) -> Verdict:
        """The best of these moves, by searching ever deeper until the budget or the game ends."""
        found = Verdict(moves[0])
        with suppress(Spent):
            for turns in range(1, deepest + 1):
                guesses, alpha = self._guesses, -inf
                for point in sorted(moves, key=lambda point: point != found.best):
                    if (score := self.score(point, turns, alpha)) > alpha:
                        alpha, found = score, Verdict(point, score)
                if self._guesses == guesses or WIN - alpha <= turns:
                    return found._replace(is_certain=self._guesses == guesses)
        return found

    def score(self, point: Point, turns: int, alpha: float = -inf) -> float:
        """The score of a move at the root, if that is above `alpha`. Raises Spent."""
        if self._follows_threats:
            self._last_forced = 2 * turns * self._guide.turn_length + _FORCED_CHOICES
        after = self._budget.play(self._root, point)
        return self._score_of_choice(self._root, point, after, turns, 1, alpha, inf)

    def _score_of_choice(
        self,
        game: Game,
        point: Point,
        after: Game,
        turns: int,
        cost: int,
        alpha: float,
        beta: float,
    ) -> float:
        """The score of `after`. If the choice ends a turn, that takes `cost` off the depth."""
        if outcome := after.outcome:
            win = WIN - (after.move_count - self._root.move_count)
            return 0 if outcome.winner is None else win if outcome.winner is self._player else -win
        mover = game.to_move
        assert mover
        self._guide.enter(point, game.number_of(mover), after, self._budget)
        try:
            return self._search(after, turns - cost * (after.to_move is not mover), alpha, beta)
        finally:
            self._guide.leave()

    def _search(self, game: Game, turns: int, alpha: float, beta: float) -> float:
        guide, ahead = self._guide, game.move_count - self._root.move_count
        # No win from here can be faster than one that is already known.
        if (fastest := WIN - ahead - 1) <= alpha or -fastest >= beta:
            return fastest if fastest <= alpha else -fastest
        may_be_forced = ahead < self._last_forced and guide.has_threats()
        if ahead >= MOST_CHOICES_AHEAD or not (turns > 0 or may_be_forced):
            return self._guess()

        key = hash((game.key, ahead))
        entry = self._table.get(key)
        if entry and entry.turns >= turns:
            _, least, most, _ = entry
            if least >= beta or most <= alpha or least == most:
                self._guesses += entry.turns != inf
                return least if least >= beta else most
        guesses, points = self._guesses, guide.ranked(game, self._budget)
        # Meeting a threat leaves little choice, so it costs no depth, and goes on past the horizon.
        is_forced = may_be_forced and guide.is_threat(points[0])
        if turns <= 0:
            score = self._guess()
            if not is_forced:
                return score
            points = list(filter(guide.is_threat, points[:_WIDTH]))
        if entry and entry.best in points:
            points.insert(0, points.pop(points.index(entry.best)))
        score, best = self._best_of(game, points, turns, not is_forced, alpha, beta)
        if entry or len(self._table) < self._most_entries:
            least, most = score if score > alpha else -inf, score if score < beta else inf
            self._table[key] = _Entry(inf if self._guesses == guesses else turns, least, most, best)
        return score

    def _best_of(
        self, game: Game, points: list[Point], turns: int, cost: int, alpha: float, beta: float
    ) -> tuple[float, Point]:
        maximises = game.to_move is self._player
        best_score, best = -inf if maximises else inf, points[0]
        width = len(points) if len(points) <= _MOST_CELLS_TO_TRY_ALL else _WIDTH
        for point in points:
            if not width:
                self._guesses += 1
                break
            after = self._budget.play(game, point)
            # A choice that ends the game is cheap, and must not crowd out those that do not lose.
            width -= after.outcome is None
            score = self._score_of_choice(game, point, after, turns, cost, alpha, beta)
            if maximises and score > best_score:
                best_score, best, alpha = score, point, max(alpha, score)
            elif not maximises and score < best_score:
                best_score, best, beta = score, point, min(beta, score)
            if alpha >= beta:
                break
        return best_score, best

    def _guess(self) -> float:
        self._guesses += 1
        return self._guide.lead(self._number)
