"""Finds the best moves of a position under any rules, with their scores and lines."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, thread_count
from tttlang.engine.general.boards.from_game import cell_of, point_of
from tttlang.engine.general.lookahead.alpha_beta import DECISIVE, WIDEST, WIN
from tttlang.engine.general.lookahead.ranking import Line, Ranking, likeliest, new_search
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.native_bridge import plays
from tttlang.engine.gomoku.results import Analysis, Candidate
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.engine.proved_moves import ProvedLines, is_worth_solving
from tttlang.engine.solver import new_proofs
from tttlang.game import Game, Point
from tttlang.game.errors import GameOver

DEFAULT_COUNT = 3
DEFAULT_SECONDS = 2.0
_SCORE_PER_LOGIT = 200
_LAST_PROOFS = 0.1
"""The part of a budget that is kept for proving the wins and losses that a search has seen."""


def analyse(
    game: Game,
    count: int = DEFAULT_COUNT,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    on_update: Callable[[Analysis], object] | None = None,
) -> Analysis:
    """The best `count` moves of a game, with their results proved where that is in reach.

    It searches for `seconds` or for `nodes`, whichever ends first, and for two seconds if it has
    neither. With `nodes` alone the result is always the same. `on_update` is called as the search
    deepens, and ends it by returning True. Raises ValueError for a game that is over.
    """
    if count < 1 or (nodes is not None and nodes < 1) or (seconds is not None and not seconds > 0):
        raise ValueError("count, seconds and nodes must be more than 0")
    limit = Limit(seconds or (None if nodes else DEFAULT_SECONDS), memory, threads)
    clock, threads = Clock.of(limit), thread_count(limit)
    return analyse_within(
        game, clock, count, nodes, memory=memory, threads=threads, on_update=on_update
    )


def analyse_within(
    game: Game,
    clock: Clock,
    count: int = 1,
    nodes: int | None = None,
    *,
    among: Iterable[Point] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int = 1,
    proves: bool = True,
    on_update: Callable[[Analysis], object] | None = None,
) -> Analysis:
    """The best `count` of the moves `among`, or of all, until the clock or the nodes run out.

    There is always at least one. With `nodes` and a clock that has no end, the result is always
    the same. Without `proves`, the solver is not asked, and all are searched to the same depth.
    """
    if game.outcome:
        raise GameOver("the game is over")
    nodes = min(nodes or NO_NODE_LIMIT, NO_NODE_LIMIT)
    threads = threads if clock.deadline < math.inf else 1
    study = _Study(game, clock, count, nodes, memory, threads, on_update)
    proves = proves and len(game.players) == 2
    return study.by_master(among, proves) if plays(game.rules) else study.by_strong(among, proves)


class _Study:
    """One analysis, which shares its budget between a search and the solver."""

    def __init__(
        self,
        game: Game,
        clock: Clock,
        count: int,
        nodes: int,
        memory: int,
        threads: int,
        on_update: Callable[[Analysis], object] | None,
    ) -> None:
        self._game, self._clock, self._count, self._nodes = game, clock, count, nodes
        self._memory, self._threads, self._on_update = memory, threads, on_update
        self._began, self._is_stopped = time.monotonic(), False
        self._proved: ProvedLines | None = None

    def by_master(self, among: Iterable[Point] | None, proves: bool) -> Analysis:
        """Search with the core for five in a row, and then prove what that has seen."""
        game, clock = self._game, self._clock.share(1 - proves * _LAST_PROOFS / 2)
        found = Analyser(game.rules, self._memory).analyse(
            game,
            clock,
            self._count,
            self._nodes,
            among=among,
            threads=self._threads,
            on_update=self._report,
        )
        if not proves or self._is_stopped or not any(each.plies for each in found.candidates):
            return found
        seen = [Line(it.score, [cell_of(game, at) for at in it.line]) for it in found.candidates]
        proved = self._solver()
        proved.confirm(seen, self._clock, int(self._nodes * _LAST_PROOFS))
        candidates = [
            self._candidate(proved.lines[cell]) if (cell := line.cells[0]) in proved.lines else each
            for each, line in zip(found.candidates, seen, strict=True)
        ]
        candidates.sort(key=lambda each: -each.score)
        return replace(found, candidates=tuple(candidates), seconds=time.monotonic() - self._began)

    def by_strong(self, among: Iterable[Point] | None, proves: bool) -> Analysis:
        """Search for a while, solve what can be solved, and search on among the other moves."""
        game, clock, nodes, count = self._game, self._clock, self._nodes, self._count
        search = new_search(game, 0, self._memory * MEGABYTE // 2, nodes, clock)
        cells = [cell_of(game, point) for point in among or ()]
        ranking = Ranking(search, likeliest(search, max(count, 2 * WIDEST), cells), count)
        ranking.glance()
        if proves and is_worth_solving(game):
            self._deepen(ranking, clock.share(0.1), nodes // 10)
            if not self._is_stopped:
                proved = self._solver()
                proved.solve(ranking.moves, clock.share(0.65), nodes // 2)
                proved.confirm(ranking.lines, clock, 0)
                ranking.leave_out(proved.lines)
                self._report(self._analysis(ranking))
        part = 1 - proves * _LAST_PROOFS
        self._deepen(ranking, clock.share(part), int(nodes * part) - self._spent(ranking))
        if (
            proves
            and not self._is_stopped
            and any(abs(it.score) > DECISIVE for it in ranking.lines)
        ):
            self._solver().confirm(ranking.lines, clock, nodes - self._spent(ranking))
        return self._analysis(ranking)

    def _solver(self) -> ProvedLines:
        if self._proved is None:
            proofs = new_proofs(
                self._game, self._clock, self._memory * MEGABYTE // 2, self._threads
            )
            self._proved = ProvedLines(self._game, proofs)
        return self._proved

    def _spent(self, ranking: Ranking) -> int:
        return ranking.search.budget.nodes + (self._proved.proofs.nodes if self._proved else 0)

    def _deepen(self, ranking: Ranking, clock: Clock, nodes: int) -> None:
        for _ in () if self._is_stopped else ranking.deepen(clock, nodes):
            if self._report(self._analysis(ranking)):
                break

    def _report(self, analysis: Analysis) -> bool:
        """Pass on what has been found, and say whether the caller has heard enough."""
        self._is_stopped = self._on_update is not None and self._on_update(analysis) is True
        return self._is_stopped

    def _analysis(self, ranking: Ranking) -> Analysis:
        """The best of the proved lines and of those that the search has found."""
        proved = self._proved.lines if self._proved else {}
        lines = [line for line in ranking.lines if line.cells[0] not in proved]
        if self._proved and self._proved.is_drawn:  # No move is better than a proved draw then.
            lines = [line._replace(score=min(line.score, -1)) for line in lines]
        lines = sorted([*proved.values(), *lines], key=lambda line: -line.score)
        candidates = tuple(map(self._candidate, lines[: self._count]))
        seconds = time.monotonic() - self._began
        return Analysis(candidates, ranking.depth, self._spent(ranking), seconds)

    def _candidate(self, line: Line) -> Candidate:
        score, points = line.score, tuple(point_of(self._game, cell) for cell in line.cells)
        is_proved = self._proved is not None and line.cells[0] in self._proved.lines
        if abs(score) < DECISIVE:
            chance = 1 / (1 + math.exp(-score / _SCORE_PER_LOGIT))
            return Candidate(points[0], score, chance, points, None, is_proved)
        plies = None if abs(score) == DECISIVE else WIN - score if score > 0 else -WIN - score
        return Candidate(points[0], score, float(score > 0), points, plies, is_proved)
