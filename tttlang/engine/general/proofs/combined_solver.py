"""The solver's proofs: the prover's, and beside them the searches that reach further."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress

from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import empty_listed_position, position_of
from tttlang.engine.general.proofs.dfpn import HIGHEST_ORDER, Dfpn
from tttlang.engine.general.proofs.pairing import PairingRepair
from tttlang.engine.general.proofs.prover_driver import MOST_CELLS_OF_A_SMALL_BOARD, Proofs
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


class DeepProofs(Proofs):
    """Rounds of the prover take turns with df-pn, which finds wins, and with a search for pairs."""

    def __init__(self, game: Game, clock: Clock, memory: int, threads: int = 1) -> None:
        super().__init__(position_of(game), clock, memory // 2)
        self._game, self._memory = game, memory // 2
        self.threads = threads
        self._dfpn: Dfpn | None = None

    def wins_by_threats(self, seat: int) -> bool:
        """Whether df-pn, given the whole budget, proves the seat's win. False proves nothing."""
        return any(self._threats(seat))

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
        while True:
            self._prover.learns = self._prover.budget.nodes > _NODES_BEFORE_LEARNING
            try:
                next(prover)
            except StopIteration as end:
                return bool(end.value)
            if next(threats, False):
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
