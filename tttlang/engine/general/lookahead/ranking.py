"""Sets up the search of a game's position, and ranks its moves by searching ever deeper."""

import heapq
import time
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from tttlang.engine.clock import NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.board import rule_of
from tttlang.engine.general.boards.from_game import board_of, layout_of
from tttlang.engine.general.lookahead.alpha_beta import DEEPEST, ENTRY_BYTES, WIN, AlphaBeta
from tttlang.engine.general.lookahead.evaluation import (
    Evaluation,
    GravityEvaluation,
    UltimateEvaluation,
)
from tttlang.engine.general.lookahead.windows import Windows
from tttlang.game import Game, Rules
from tttlang.game.rules.board import Blocked, Gravity, Layers, Wrap
from tttlang.game.rules.lifting import Captures
from tttlang.game.rules.lines import LoseLength, Misere
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import MoveLimit, TurnLength

# A table much larger than a search can fill only slows it down, with pages to fetch.
_ENTRIES_A_SECOND, _MOST_ENTRIES = 1_000_000, 1 << 31
_ONLY_PLACING = (Layers, Wrap, Blocked, Shapes, MoveLimit)


class Line(NamedTuple):
    """The play that the search expects after a move, which is its first cell, and its score."""

    score: int
    cells: list[int]


@lru_cache(maxsize=4)
def windows_of(rules: Rules) -> Windows:
    """The windows of a kind of game. The latest few are kept."""
    return Windows(rules, layout_of(rules))


def new_search(game: Game, seed: int, memory: int, nodes: int, clock: Clock) -> AlphaBeta:
    """A search at an unfinished game's position, with a table that suits these budgets."""
    rules, geometry, board = game.rules, game.rules.geometry, board_of(game)
    kind, windows = Evaluation, windows_of(rules)
    if geometry.small_board:
        kind = UltimateEvaluation
    elif geometry.has_gravity and rules.seats == 2 and board.turn_length == 1:
        kind = Evaluation if geometry.is_shared else GravityEvaluation
    useful = min(nodes, (clock.deadline - time.monotonic()) * _ENTRIES_A_SECOND, _MOST_ENTRIES)
    entries = int(min(memory // ENTRY_BYTES, useful, 8 ** min(board.cells, 11)))
    search = AlphaBeta(kind(rules, board, windows, seed), max(entries, 1))
    search.trusts_threats = windows.is_complete and _threats_are_exact(rules)
    search.trusts_order = not (
        geometry.small_board
        or geometry.is_shared
        or rule_of(rules, Misere)
        or rule_of(rules, LoseLength)
    )
    return search


def _threats_are_exact(rules: Rules) -> bool:
    """Whether what looks like a threat is one, and only a block or a capture answers it."""
    return rules.seats == 2 and (
        rules.has_only(*_ONLY_PLACING, TurnLength)
        or rules.has_only(*_ONLY_PLACING, Gravity, Captures, LoseLength)
    )


def likeliest(search: AlphaBeta, most: int, among: Collection[int] | None = None) -> list[int]:
    """The legal cells that look best without a search. A win at once leads, and a loss trails."""
    urgencies = search.urgencies()
    return heapq.nlargest(most, among or urgencies, key=urgencies.__getitem__)


def score_of(
    search: AlphaBeta,
    cell: int,
    choices: int,
    clock: Clock,
    node_limit: int,
    window: tuple[int, int] = (-WIN, WIN),
    index: int = 0,
) -> int | None:
    """A move's score at a depth, or None if the clock or the search's count of nodes ends first."""
    search.ask(cell, index, choices, *window)
    return search.score if run(search, clock, node_limit - search.budget.nodes) else None


class Ranking:
    """The best `count` of some moves. It can go on from where an earlier budget left it."""

    def __init__(self, search: AlphaBeta, moves: list[int], count: int = 1) -> None:
        self.search, self.moves, self._count = search, moves, count
        self.lines: list[Line] = []
        """Best first, and all from one depth. There are none until a search has found them."""
        self.depth = 0
        """The last depth that was finished."""

    def glance(self) -> None:
        """Give `lines` the scores of one choice ahead, so that no budget is too small for some."""
        self.search.width = 1
        self._search_all(1, Clock(), NO_NODE_LIMIT)
        self.search.width = 0

    def leave_out(self, cells: Collection[int]) -> None:
        """Rank only the other moves from now on. The table soon brings back the depth."""
        self.moves = [cell for cell in self.moves if cell not in cells]
        if any(line.cells[0] in cells for line in self.lines) and self.moves:
            self.depth = 0
            self.glance()

    def deepen(self, clock: Clock, nodes: int, deepest: int = DEEPEST) -> Iterator[None]:
        """Search until a budget ends or no more can be learnt, and yield after each depth."""
        node_limit = self.search.budget.nodes + nodes
        while self.moves and self.depth < deepest and not self._is_final():
            if not self._search_all(self.depth + 1, clock, node_limit):
                return
            self.depth += 1
            yield

    def _is_final(self) -> bool:
        board = self.search.board
        # A win found through forced moves may still be beaten by a quiet one that is shorter.
        is_decided = all(WIN - abs(line.score) <= self.depth for line in self.lines)
        return self.depth > 0 and (is_decided or self.depth >= board.max_moves - board.move_count)

    def _search_all(self, depth: int, clock: Clock, node_limit: int) -> bool:
        """Search each move, and say if that was finished. Even if not, a better move counts."""
        lines: list[Line] = []
        count = min(self._count, len(self.moves))
        for index, cell in enumerate(self.moves):
            alpha = lines[-1].score if index >= count else -WIN
            lateness = max(0, index + 1 - count)
            score = score_of(self.search, cell, depth, clock, node_limit, (alpha, WIN), lateness)
            if score is None:
                break
            if score > alpha:
                lines.append(Line(score, self.search.line_after(cell)))
                lines = sorted(lines, key=lambda line: -line.score)[:count]
        if len(lines) == count:
            self.lines = lines
            self.moves = list(dict.fromkeys([*(line.cells[0] for line in lines), *self.moves]))
        return score is not None
