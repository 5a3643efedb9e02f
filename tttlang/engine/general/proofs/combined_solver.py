"""The solver's proofs: the prover's, and beside them the searches that reach further."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, repeat, zip_longest

from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import empty_listed_position, position_of
from tttlang.engine.general.proofs.dfpn import HIGHEST_ORDER, Dfpn
from tttlang.engine.general.proofs.pairing import PairingRepair
from tttlang.engine.general.proofs.prover_driver import MOST_CELLS_OF_A_SMALL_BOARD, Proofs
from tttlang.engine.gomoku.guided_proof import GuidedProof, can_prove
from tttlang.engine.interface import NoAnswer
from tttlang.game import Game

# Nodes of df-pn in the first round: most of the time on a large board, and little on a small one.
_FIRST_NODES_IF_LARGE, _FIRST_NODES_IF_SMALL, _FIRST_NODES_IF_TINY = 5000, 1200, 300
_MOST_CELLS_OF_A_TINY_BOARD = 36
_SHORTEST_LINE = 4
# Pairs are worth a long search only where lines are long, and so overlap most.
_SHORTEST_LINE_TO_PAIR = 7
_FIRST_REPAIRS_A_WINDOW, _MOST_REPAIRS = 16, 2_000_000
_NODES_OF_A_BRIEF_TRY = 3000
# Ordering moves by their history pays only in a long search.
_NODES_BEFORE_LEARNING = 500_000
# The guided search joins in once the others have had about as long as its network takes to load.
_ROUNDS_BEFORE_GUIDANCE, _FIRST_GUIDED_NODES = 1, 20_000
# Its rounds grow faster than the others' if the network expects a win, and slower if a loss.
_PROMISING_SCORE, _UNPROMISING_SCORE = 100, -100


class DeepProofs(Proofs):
    """Rounds of the prover take turns with df-pn, which finds wins, and with a search for pairs.

    At freestyle gomoku, a search that the network guides finds the longest wins.
    """

    def __init__(self, game: Game, clock: Clock, memory: int, threads: int = 1) -> None:
        self._guided_memory = memory // 2 if can_prove(game.rules) else 0
        self._game, self._memory = game, (memory - self._guided_memory) // 2
        super().__init__(position_of(game), clock, self._memory)
        self.threads = threads
        self._dfpn: Dfpn | None = None
        self._guided: GuidedProof | None = None

    @property
    def progress(self) -> str:
        """How far a long proof has come, in words, or nothing if that is not known."""
        return self._guided.progress if self._guided else ""

    def wins_by_threats(self, seat: int) -> bool:
        """Whether the searches for wins prove the seat's, given the whole budget.

        False proves nothing.
        """
        return any(chain.from_iterable(zip_longest(self._guided_rounds(seat), self._threats(seat))))

    def winning_move(self) -> int:
        """A cell that keeps the mover's known win: the fastest way if that is easily found."""
        mover = self.position.mover
        with self._briefly():
            return self.plies_to_win(mover)[1]
        for _ in self._attempt(mover):
            pass
        return self.best

    def defences(self, most: int) -> list[int]:
        """The best tries of a mover known to lose, the longest first as far as is known."""
        winner, cells = 1 - self.position.mover, []
        with self._briefly():
            cells.append(self.plies_to_win(winner)[1])
        if self._guided and (guided := self._guided_for(winner)).leader.is_proved:
            cells += guided.main_defences()
        if self._dfpn and (dfpn := self._dfpn_for(winner)).recall():
            cells += dfpn.main_moves()
        if len(cells) < 2:
            cells += self.favourites(most)
        return [cell for cell in dict.fromkeys(cells) if cell >= 0][:most]

    @contextmanager
    def _briefly(self) -> Iterator[None]:
        """Gives up the block, with no error, after a few nodes."""
        limit = self._node_limit
        self._node_limit = min(limit, self.nodes + _NODES_OF_A_BRIEF_TRY)
        try:
            with suppress(NoAnswer):
                yield
        finally:
            self._node_limit = limit

    def _attempt(self, seat: int) -> Generator[None, None, bool]:
        prover, threats, pairs = super()._attempt(seat), self._threats(seat), self._pairs(seat)
        guided = self._guided_rounds(seat)
        while True:
            self._prover.learns = self._prover.budget.nodes > _NODES_BEFORE_LEARNING
            try:
                next(prover)
            except StopIteration as end:
                return bool(end.value)
            if next(guided, False) or next(threats, False):
                return True
            if next(pairs, False):
                self.best = -1
                return False
            yield

    def _threats(self, seat: int) -> Iterator[bool]:
        """After each round of df-pn, whether it has proved the seat's win. It ends if it cannot."""
        if self.position.length < _SHORTEST_LINE:
            return
        nodes = _FIRST_NODES_IF_TINY
        if self.position.free > MOST_CELLS_OF_A_SMALL_BOARD:
            nodes = _FIRST_NODES_IF_LARGE
        elif self.position.free > _MOST_CELLS_OF_A_TINY_BOARD:
            nodes = _FIRST_NODES_IF_SMALL
        if self._dfpn and self._dfpn.is_out_of_memory():
            self._dfpn = None
        orders = list(range(1, HIGHEST_ORDER + 1))
        while orders and not (dfpn := self._dfpn_for(seat)).is_out_of_memory():
            # The lowest order that may still succeed gets most, and the side to move more.
            share = nodes if seat == self.position.mover else nodes // 2
            is_proved = dfpn.recall()
            for order in list(orders):
                if is_proved or share < nodes // 8:
                    break
                dfpn.order = order
                if self._run(dfpn, share):
                    is_proved = dfpn.is_proved()
                    orders.remove(order)
                else:
                    share //= 5
            if is_proved and seat == self.position.mover:
                (self.best,) = dfpn.main_moves()
            yield is_proved
            nodes = min(4 * nodes, NO_NODE_LIMIT)

    def _guided_rounds(self, seat: int) -> Iterator[bool]:
        """After each round of the guided search, whether it has proved the seat's win."""
        if not self._guided_memory:
            return
        if self._guided is None:
            yield from repeat(False, _ROUNDS_BEFORE_GUIDANCE)
        score = self._guided_for(seat).leader.score()
        growth = 8 if score > _PROMISING_SCORE else 4 if score > _UNPROMISING_SCORE else 2
        if self.position.free <= MOST_CELLS_OF_A_SMALL_BOARD:
            growth = 2  # Here the prover can search to the end, and most games are drawn.
        nodes = _FIRST_GUIDED_NODES * growth // 8
        while not (guided := self._guided_for(seat)).leader.has_given_up:
            guided.run(min(nodes, self._node_limit - self.nodes), self.clock)
            if not guided.leader.is_proved:
                self._check_budget()
            elif seat == self.position.mover:
                self.best = guided.leader.move
            yield guided.leader.is_proved
            nodes = min(growth * nodes, NO_NODE_LIMIT)

    def _pairs(self, seat: int) -> Iterator[bool]:
        """After each round, whether a pairing holds the seat."""
        position = self.position
        if position.length < _SHORTEST_LINE_TO_PAIR or position.fouling_seat == 1 - seat:
            return
        repair, steps = PairingRepair(position, seat), _FIRST_REPAIRS_A_WINDOW * position.windows
        while repair.budget.nodes < _MOST_REPAIRS:
            yield self._run(repair, steps)
            steps *= 4

    def _dfpn_for(self, seat: int) -> Dfpn:
        if self._dfpn is None:
            self._dfpn = Dfpn(empty_listed_position(self._game), self._memory)
        self._dfpn.position.copy_from(self.position)
        self._dfpn.attacker = seat
        return self._dfpn

    def _guided_for(self, seat: int) -> GuidedProof:
        if self._guided is None:
            self._guided = GuidedProof(self._game.rules, self._guided_memory, self.threads)
        self._turn_to(self._guided)
        self._guided.set_up(self.position.owners(), seat, self.position.mover)
        return self._guided
