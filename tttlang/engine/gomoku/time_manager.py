"""Shares a game's clock out among its moves."""

from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.interface import GameClock
from tttlang.game import Point

_MOVES_TO_PLAN_FOR = 16
_MOST_OF_WHAT_IS_LEFT = 0.3
_WORRYING_FALL = 40


class TimeManager:
    """Decides the time for one move: more if it is in doubt, and less if it is clear."""

    def __init__(self, game_clock: GameClock) -> None:
        left, increment = game_clock
        share = left / _MOVES_TO_PLAN_FOR + 0.8 * increment
        self.most = max(0.001, min(3 * share, _MOST_OF_WHAT_IS_LEFT * left))
        self.usual = max(0.001, min(share, self.most))
        self._earlier: list[tuple[Point, int]] = []

    def is_enough(self, analysis: Analysis) -> bool:
        """Whether to stop at this depth. The next would take about half as long again."""
        best = analysis.candidates[0]
        in_doubt = any(
            point != best.point or score > best.score + _WORRYING_FALL
            for point, score in self._earlier[-3:]
        )
        self._earlier.append((best.point, best.score))
        return analysis.seconds > self.usual * (1.4 if in_doubt else 0.55)
