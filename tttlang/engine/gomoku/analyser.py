"""Finds the best moves of a game's positions, and keeps what it learns from one to the next."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable
from functools import partial
from threading import Event

from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, in_parallel
from tttlang.engine.gomoku.iterative_deepening import (
    MAX_DEPTH,
    Deepening,
    ScoredLine,
    is_decisive,
    moves_to_search,
    with_forced_moves,
)
from tttlang.engine.gomoku.native_bridge import native, new_searcher, set_position
from tttlang.engine.gomoku.results import Analysis, Candidate
from tttlang.game import Game, Point, Rules
from tttlang.game.errors import GameOver
from tttlang.game.rng import Rng

# A table much larger than a search can fill only slows it down, with pages to fetch.
_BYTES_A_NODE = 32
_NODES_A_SECOND = 1_000_000
# Fours are far quicker to try than nodes, and a win by them must not be missed for want of nodes.
_FEWEST_FOURS = 300_000


class Analyser:
    """The search of `master` for games under one set of rules, with its table.

    Use it on one thread at a time.
    """

    def __init__(self, rules: Rules, memory: int = 64) -> None:
        self.rules = rules
        self.memory = memory
        """The most megabytes that the table may take."""
        self._searchers = [new_searcher(rules)]
        self._table: native.Table | None = None

    def forget(self) -> None:
        """Empties the table, so that the next search does not depend on the earlier ones."""
        self._table = None

    def moves(self, game: Game) -> list[Point]:
        """The moves worth searching. They are fouls only if all the free cells are."""
        return moves_to_search(set_position(self._searchers[0], game)) or game.free_points()

    def analyse(
        self,
        game: Game,
        clock: Clock,
        count: int = 1,
        nodes: int | None = None,
        depth: int | None = None,
        among: Iterable[Point] | None = None,
        threads: int = 1,
        seed: int = 0,
        on_update: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """The best `count` of the moves `among`, or of all that are sensible.

        `on_update` hears of each finished depth, and ends the search if it answers True.
        More threads than one are used only against the clock, as they do not repeat themselves.
        """
        if game.outcome:
            raise GameOver("the game is over")
        began = time.monotonic()
        if clock.deadline == math.inf:
            threads = 1
        nodes = min(nodes or NO_NODE_LIMIT, NO_NODE_LIMIT)
        in_time = max(0, clock.deadline - began) * _NODES_A_SECOND
        useful, fours = min(nodes, in_time * threads), int(min(max(nodes, _FEWEST_FOURS), in_time))
        # The first of several equal moves is searched first, and is kept unless another beats it.
        rng = Rng(seed)
        moves = sorted(among or self.moves(game), key=lambda _: rng.bits())
        searchers = self._prepare_searchers(game, threads, useful * _BYTES_A_NODE, fours, seed)
        is_over = Event()

        def analysis_of(deepening: Deepening) -> Analysis:
            lines = (with_forced_moves(searchers[0], line) for line in deepening.lines)
            searched = sum(searcher.nodes for searcher in searchers)
            seconds = time.monotonic() - began
            return Analysis(tuple(map(_candidate, lines)), deepening.depth, searched, seconds)

        def search_on(number: int, clock: Clock) -> Deepening:
            def is_time_up() -> bool:
                return clock.is_up() or is_over.is_set()

            deepening = Deepening(
                searchers[number], moves, count, nodes // threads, fours, is_time_up
            )
            # The other threads only fill the table, and every second one runs a depth ahead.
            for _ in deepening.run(1 + number % 2, depth or MAX_DEPTH):
                if number == 0 and on_update and on_update(analysis_of(deepening)) is True:
                    break
            if number == 0:
                is_over.set()
            return deepening

        jobs = [partial(search_on, number) for number in range(threads)]
        return analysis_of(in_parallel(jobs, threads, clock)[0])

    def _prepare_searchers(
        self, game: Game, threads: int, useful_bytes: float, fours: int, seed: int
    ) -> list[native.Searcher]:
        most = self.memory * MEGABYTE
        size = int(min(most, max(useful_bytes, MEGABYTE)))
        if self._table is None or not size / 4 < self._table.size <= most:
            self._table = native.Table(size)
        self._table.grow_older()
        while len(self._searchers) < threads:
            self._searchers.append(new_searcher(self.rules))
        for number, searcher in enumerate(self._searchers[:threads]):
            set_position(searcher, game).begin(self._table, (seed + (number << 32)) % 2**64, fours)
        return self._searchers[:threads]


def _candidate(line: ScoredLine) -> Candidate:
    score, points = line
    if not is_decisive(score):
        chance = 1 / (1 + math.exp(-score / native.SCORE_PER_LOGIT))
        return Candidate(points[0], score, chance, tuple(points), None)
    plies = native.WON - score if score > 0 else -native.WON - score
    return Candidate(points[0], score, float(score > 0), tuple(points), plies)
