"""Estimates for a review, where the solver has no proof. Chances are the mover's, from 0 to 1."""

import math
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.bots.strong import DEEPEST, ROOT_MOVES, deepen, new_search
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.from_game import cell_of, point_of
from tttlang.engine.general.negamax import DECISIVE
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.interface import NoAnswer
from tttlang.game import Game, Point, Rules

# The general search's score that counts as odds of e to 1: about an open three in gomoku.
_SCORE_PER_LOGIT = 250
_EVEN = 0.5
_FURTHEST_LOOK = 40


class Allowance(NamedTuple):
    """What one step may spend. It ends with its time or with its nodes."""

    clock: Clock
    nodes: int


class Comparison(NamedTuple):
    """The move that was played, beside the best of the others if there is one."""

    chance: float
    other: Point | None = None
    other_chance: float = 0.0


class LearnedEstimator:
    """Estimates by the search of `master`, whose table carries later play back to here."""

    def __init__(self, rules: Rules, memory: int, threads: int) -> None:
        self._analyser, self._threads = Analyser(rules, memory), threads

    def compare(
        self,
        game: Game,
        played: Point | None,
        chance: float,
        refuted: Collection[Point],
        allowance: Allowance,
    ) -> Comparison:
        """The played move beside the best other that is not refuted.

        `chance` is what the later positions say of the played move.
        """
        others = [at for at in self._analyser.moves(game) if at != played and at not in refuted]
        if not others:
            return Comparison(chance)
        return Comparison(chance, *self._best(game, others, allowance))

    def check(self, game: Game, move: Point, chance: float, allowance: Allowance) -> float:
        """The chance after a move that `compare` liked, on a second look."""
        # The played move was judged from the position after it, so this one is too.
        after = game.play(move)
        return chance if after.outcome else 1 - self._best(after, None, allowance)[1]

    def _best(
        self, game: Game, among: list[Point] | None, allowance: Allowance
    ) -> tuple[Point, float]:
        clock, nodes = allowance
        analysis = self._analyser.analyse(
            game, clock, nodes=nodes, among=among, threads=self._threads
        )
        return analysis.candidates[0].point, analysis.candidates[0].chance


class GeneralEstimator:
    """Estimates by alpha-beta search, for the compiled boards that `master` does not play."""

    def __init__(self, memory: int) -> None:
        self._memory = memory * MEGABYTE

    def compare(
        self,
        game: Game,
        played: Point | None,
        chance: float,
        refuted: Collection[Point],
        allowance: Allowance,
    ) -> Comparison:
        """The played move beside the best other that is not refuted.

        Scores swing with the depth, so both moves are searched to the same one.
        """
        clock, nodes = allowance
        search = new_search(game, 0, self._memory, NO_NODE_LIMIT)
        position = search.position
        left_out = {cell_of(game, at) for at in (*refuted, played) if at}
        moves = position.blocks((position.mover + 1) % position.players) or search.ranked_moves()
        others = [cell for cell in moves if cell not in left_out][:ROOT_MOVES]
        if not others:
            return Comparison(chance)
        other = deepen(search, others, clock.share(0.7), nodes, DEEPEST)
        if played:
            search.set_root([cell_of(game, played)], max(1, other.depth))
            is_finished = run(search, clock.share(2.0), nodes)
            chance = _chance(search.score if is_finished else other.score)
        return Comparison(chance, point_of(game, other.best), _chance(other.score))

    def check(self, game: Game, move: Point, chance: float, allowance: Allowance) -> float:
        """The chance that `compare` gave, since this search has no second look to offer."""
        return chance


class LookAheadEstimator:
    """Estimates under any rules. It has no evaluation, so a move is even until it is refuted."""

    def __init__(self, proofs: GameProofs) -> None:
        """`proofs` must stand at each position that is asked about."""
        self._proofs = proofs

    def compare(
        self,
        game: Game,
        played: Point | None,
        chance: float,
        refuted: Collection[Point],
        allowance: Allowance,
    ) -> Comparison:
        """The played move and, if it is known to lose, another that holds out as far as is seen."""
        if len(game.players) > 2:
            return Comparison(_EVEN)
        if played and chance >= _EVEN:
            return Comparison(chance)
        proofs, rival = self._proofs, 1 - self._proofs.mover
        left_out = {cell_of(game, at) for at in (*refuted, played) if at}

        def loses(cell: int, plies: int) -> bool:
            with proofs.after(cell) as won_by:
                return won_by == rival or (plies > 0 and proofs.wins_in(rival, plies))

        cells = proofs.favourites(game.board.width * game.board.height)
        others = [cell for cell in reversed(cells) if not (cell in left_out or loses(cell, 0))]
        proofs.allow(allowance.nodes, allowance.clock)
        with suppress(NoAnswer):
            for plies in range(1, _FURTHEST_LOOK):
                while others and loses(others[-1], plies):
                    others.pop()
        return Comparison(
            chance, point_of(game, others[-1]) if others else None, _EVEN * bool(others)
        )

    def check(self, game: Game, move: Point, chance: float, allowance: Allowance) -> float:
        """The chance that `compare` gave, since this search has no second look to offer."""
        return chance


def _chance(score: int) -> float:
    if abs(score) > DECISIVE:
        return float(score > 0)
    return 0.5 + 0.49 * math.tanh(score / _SCORE_PER_LOGIT / 2)
