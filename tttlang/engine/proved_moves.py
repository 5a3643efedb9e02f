"""Asks the exact solver about a position's moves, as far as a small budget lasts.

This is the part of `strong` and `analyse` that does not guess.
"""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from tttlang.engine.clock import Clock
from tttlang.engine.general.boards.from_game import point_of
from tttlang.engine.general.lookahead.alpha_beta import DECISIVE, WIN
from tttlang.engine.general.lookahead.ranking import Line
from tttlang.engine.interface import NoAnswer
from tttlang.engine.solver import AnyProofs
from tttlang.game import Game

_MOST_FREE_CELLS = 64
_LONGEST_DRAWN_LINE = 12


def is_worth_solving(game: Game) -> bool:
    """Whether the game is one for the solver, and near enough to its end to hope for a proof."""
    geometry = game.rules.geometry
    free = game.board.width * game.board.height - len(geometry.blocked) - len(game.stones())
    return len(game.players) == 2 and free <= _MOST_FREE_CELLS // (2 if geometry.small_board else 1)


def perfect_moves(proofs: AnyProofs, moves: list[int]) -> list[int]:
    """The fastest win, the slowest loss, or those of the moves that are proved to draw.

    If the budget ends first it is any win, some that draw or, knowing no better, all the moves.
    """
    mover, kept = proofs.mover, []
    with suppress(NoAnswer):
        winner, best = proofs.value()
        if winner != 1 - mover and best >= 0:
            kept = [best]
        if winner is not None:
            kept = [proofs.or_favourite(proofs.plies_to_win(winner)[1])]
        for cell in moves if winner is None else ():
            with proofs.after(cell) as won_by:
                if cell != best and won_by < 0 and not proofs.can_win(1 - mover):
                    kept.append(cell)
    return kept or moves


class ProvedLines:
    """The moves whose results are proved, each as a line with the score of that result.

    A draw scores 0, and a win of unknown length DECISIVE.
    """

    def __init__(self, game: Game, proofs: AnyProofs) -> None:
        self._game, self.proofs, self._mover = game, proofs, proofs.mover
        self.lines: dict[int, Line] = {}
        self.is_drawn = False
        """Whether the position itself is proved to be a draw."""

    def solve(self, moves: list[int], clock: Clock, nodes: int) -> None:
        """Find the result of the position, then that of each of these moves, and then its line."""
        node_limit = self.proofs.nodes + nodes
        self.proofs.allow(nodes * 2 // 3, clock.share(2 / 3))
        with suppress(NoAnswer):
            winner, best = self.proofs.value()
            self.is_drawn = winner is None
            for cell in sorted(moves, key=lambda cell: cell != best):
                is_known = cell == best or winner == 1 - self._mover
                self.lines[cell] = Line(
                    self._score(winner if is_known else self._winner(cell)), [cell]
                )
        self.proofs.allow(node_limit - self.proofs.nodes, clock)
        with suppress(NoAnswer):
            for cell in sorted(self.lines, key=lambda cell: -self.lines[cell].score):
                self._follow(cell)

    def confirm(self, seen: Sequence[Line], clock: Clock, nodes: int) -> None:
        """Settle the moves that a search has seen to win or lose, and keep its lines if true."""
        seen = [line for line in seen if abs(line.score) > DECISIVE]
        node_limit = self.proofs.nodes + nodes
        for index, line in enumerate(seen):
            cell, among = line.cells[0], min(2, len(seen) - index)
            self.proofs.allow((node_limit - self.proofs.nodes) // among, clock.share(1 / among))
            with suppress(NoAnswer):
                known = self.lines.get(cell) or Line(self._score(self._winner(cell)), [cell])
                is_borne_out = known.score == (DECISIVE if line.score > 0 else -DECISIVE)
                self.lines[cell] = line if is_borne_out else known

    def _score(self, winner: int | None) -> int:
        return 0 if winner is None else DECISIVE if winner == self._mover else -DECISIVE

    def _winner(self, cell: int) -> int | None:
        with self.proofs.after(cell) as won_by:
            if self._game.play(point_of(self._game, cell)).outcome:
                return won_by if won_by >= 0 else None
            return self.proofs.value().winner

    def _follow(self, first: int) -> None:
        """Lengthen a move's line by perfect play, and put the length of a win into its score."""
        game, proofs, cell = self._game, self.proofs, first
        cells: list[int] = []
        score = self.lines[first].score
        winner = self._mover if score > 0 else 1 - self._mover
        with ExitStack() as played:
            while score or len(cells) < _LONGEST_DRAWN_LINE:
                cells.append(cell)
                played.enter_context(proofs.after(cell))
                game, plies = game.play(point_of(game, cell)), 0
                if not game.outcome:
                    plies, cell = proofs.plies_to_win(winner) if score else (0, proofs.value().best)
                if score:
                    length = min(len(cells) + plies, WIN - DECISIVE)
                    score = WIN - length if score > 0 else length - WIN
                self.lines[first] = Line(score, cells)
                if game.outcome:
                    return
                cell = proofs.or_favourite(cell)
