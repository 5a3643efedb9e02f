"""Runs the prover of c/prover.h, which `master`'s network guides, on one thread or several."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from threading import Event

from tttlang.engine.clock import Clock, in_parallel
from tttlang.engine.gomoku.native_bridge import native, new_prover, plays
from tttlang.engine.search import Search
from tttlang.game import Point, Rules
from tttlang.game.row_numbers import cell_name

_NODES_BETWEEN_CHECKS = 8000
_FEWEST_NODES_FOR_THREADS = 100_000


def can_prove(rules: Rules) -> bool:
    """Whether the prover is built and is sound for these rules: its zones are for freestyle."""
    return rules.has_only() and plays(rules)


class GuidedProof(Search):
    """A search for one seat's win at a time. Only its "yes" is an answer.

    Its table serves every position and both seats. Cells are numbered row by row, from 0.
    """

    def __init__(self, rules: Rules, memory: int, threads: int = 1) -> None:
        super().__init__()
        self._rules = rules
        self._provers = [new_prover(rules, memory)]
        self._threads = min(threads, native.MOST_PROVERS)
        self._question: tuple[list[int], int, bool] = ([], 0, True)
        self.progress = ""
        """How far the running search has come, in words."""
        self.leader = self._provers[0]
        """The prover that has the answer after a run."""

    def set_up(self, owners: Sequence[int], attacker: int, mover: int) -> None:
        """Turn to an unfinished position, given as each cell's seat or -1, and recall its state."""
        self._question = list(owners), attacker, attacker == mover
        self.leader.set_up(*self._question)
        self._advance(self.leader, 0)

    def run(self, nodes: int, clock: Clock) -> None:
        """Search until the win is proved or given up, or the nodes or the time run out."""
        threads = self._threads if nodes >= _FEWEST_NODES_FOR_THREADS else 1
        while len(self._provers) < threads:
            self._provers.append(new_prover(self._rules, 0, self.leader))
        end, is_over = self.budget.nodes + nodes, Event()

        def work(prover: native.Prover, clock: Clock) -> None:
            prover.set_up(*self._question)
            while not is_over.is_set() and self.budget.nodes < end and not clock.is_up():
                self._advance(prover, min(_NODES_BETWEEN_CHECKS, end - self.budget.nodes))
                if prover.is_proved or prover.has_given_up:
                    is_over.set()
                elif prover is self.leader:
                    self._note_progress()

        in_parallel([partial(work, prover) for prover in self._provers[:threads]], threads, clock)
        if not self.leader.is_proved:
            self._advance(self.leader, 0)  # Another thread may have finished the proof.

    def main_defences(self) -> list[int]:
        """The defences of a proved position that took a search, the hardest first."""
        owners, attacker, _ = self._question
        works = {}
        for cell in (cell for cell, owner in enumerate(owners) if owner < 0):
            self.set_up([*owners[:cell], 1 - attacker, *owners[cell + 1 :]], attacker, attacker)
            if self.leader.is_proved and self.leader.work:
                works[cell] = self.leader.work
        return sorted(works, key=lambda cell: -works[cell])

    def _note_progress(self) -> None:
        left, cell = self.leader.open_defences, self.leader.move
        if left is not None:
            y, x = divmod(cell, self._rules.board.width)
            attack = f" to {cell_name(Point(x + 1, y + 1), self._rules.board)}" if cell >= 0 else ""
            self.progress = f"defences{attack} left to refute: {left}"

    def _advance(self, prover: native.Prover, nodes: int) -> None:
        prover.run(nodes)
        self.budget.nodes = sum(each.nodes for each in self._provers)
