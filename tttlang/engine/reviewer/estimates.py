"""Estimates for a review, where the solver has no proof. Chances are the mover's, from 0 to 1."""

from collections.abc import Collection
from typing import NamedTuple

from tttlang.engine.analysis import analyse_within
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.reviewer.allowances import Allowance
from tttlang.game import Game, Point, Rules

# A node of this search takes as long as about so many of a variant's solver, and one more for
# each so many legal moves.
_DEARER_THAN_A_PROOF, _MOVES_A_FURTHER_NODE = 10, 20


class Comparison(NamedTuple):
    """The move that was played, beside the best of the others if there is one."""

    chance: float
    other: Point | None = None
    other_chance: float = 0.0


class LearnedEstimator:
    """Estimates by the search of `master`, whose table carries later play back to here."""

    as_good = 0.05
    """Chances this close are not told apart."""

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
    """Estimates by the analysis of any game, for those that `master` does not play."""

    as_good = 0.03
    """Its chances stay nearer to even than the learned ones, so a smaller gap counts."""

    def __init__(self, memory: int) -> None:
        self._memory = memory

    def compare(
        self,
        game: Game,
        played: Point | None,
        chance: float,
        refuted: Collection[Point],
        allowance: Allowance,
    ) -> Comparison:
        """The played move beside the best other that is not refuted.

        Scores swing with the depth, so the two are then searched side by side.
        """
        others = [at for at in game.legal_points() if at != played and at not in refuted]
        if not others:
            return Comparison(chance)
        clock, nodes = allowance
        if not has_fast_board(game.rules):
            nodes = nodes // (_DEARER_THAN_A_PROOF + len(others) // _MOVES_A_FURTHER_NODE) + 1
        (other,) = chances = self._best(game, others, 1, Allowance(clock.share(0.7), nodes))
        if played:
            chances = self._best(game, [played, other], 2, Allowance(clock, nodes // 2 + 1))
            chance = chances[played]
        return Comparison(chance, other, chances[other])

    def check(self, game: Game, move: Point, chance: float, allowance: Allowance) -> float:
        """The chance that `compare` gave, since this search has no second look to offer."""
        return chance

    def _best(
        self, game: Game, among: list[Point], count: int, allowance: Allowance
    ) -> dict[Point, float]:
        clock, nodes = allowance
        analysis = analyse_within(
            game, clock, count, nodes, among=among, memory=self._memory, proves=False
        )
        return {each.point: each.chance for each in analysis.candidates}
