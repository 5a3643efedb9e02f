"""The solver for games with gravity, which turns each question into one about a score.

A score is for the player to move. It is 0 for a draw, and otherwise the number of cells that are
free just before the game's last move, negative if that player loses.
"""

from dataclasses import dataclass

from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.any_rules.win_search import UNLIMITED
from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import cell_of, seat_of
from tttlang.engine.general.proofs.prover_driver import ProvenResult
from tttlang.engine.gravity.searcher import Position, Searcher
from tttlang.engine.interface import NoAnswer
from tttlang.game import Game
from tttlang.game.rules.turns import MoveLimit

_FIRST_EFFORT = 16_000
_CELLS_A_DOUBLING = 2.6
"""Short wins get 2 ** (free cells / this) nodes, a small part of what a whole proof takes."""


@dataclass
class _Known:
    """What has been proved of one position's score."""

    game: Game
    position: Position
    free: int
    least_win: int
    """The lowest score of a win. It is more than 1 if the move limit comes before a full board."""
    lower: int
    upper: int
    best: int = -1
    """A cell that gets the lower bound."""
    effort: int = 0
    """The nodes that have been allowed for short wins."""


class GravityProofs(GameProofs):
    """`GameProofs` for the rules that `takes_rules` accepts. All its questions share one table."""

    def __init__(self, game: Game, clock: Clock, memory: int, threads: int = 1) -> None:
        super().__init__(game, clock, memory, threads)
        self._scores = Searcher(game.rules, memory, threads)
        self._latest: _Known | None = None

    @property
    def nodes(self) -> int:
        """How many positions all the searches have visited so far."""
        return self._scores.nodes

    def favourites(self, most: int) -> list[int]:
        """The legal cells, from the middle outwards."""
        game = self.game
        points = sorted(game.legal_points(), key=lambda at: abs(2 * at.x - game.board.width - 1))
        return [cell_of(game, point) for point in points[:most]]

    def value(self) -> ProvenResult:
        """The result of perfect play."""
        if self.game.outcome:
            return ProvenResult(self._winner(), -1)
        known, mover = self._known(), self.mover
        # Whoever does not get the last cell is the likelier to win, which saves a question.
        for seat in (1 - mover, mover) if known.free % 2 else (mover, 1 - mover):
            if self.can_win(seat):
                return ProvenResult(seat, known.best)
        return ProvenResult(None, known.best)

    def can_win(self, seat: int) -> bool:
        """Whether the seat can force a win, however long that takes."""
        return self.wins_in(seat, UNLIMITED)

    def wins_in(self, seat: int, plies: int) -> bool:
        """Whether the seat can force the game to be won within so many moves of both sides."""
        if self.game.outcome:
            return seat == self._winner() and plies >= 0
        known = self._known()
        score = max(known.free + 1 - plies, known.least_win)
        return self._reaches(score) if seat == self.mover else not self._reaches(1 - score)

    def plies_to_win(self, seat: int) -> tuple[int, int]:
        """The length of perfect play for a seat known to win, and its first cell or -1."""
        if self.game.outcome:
            return 0, -1
        known = self._known()
        self.can_win(seat)
        # To find a faster win is far cheaper than to rule one out, so that is done only once.
        while known.lower < known.upper:
            self._reaches(known.lower + 1 if seat == self.mover else known.upper)
        return known.free + 1 - abs(known.lower), known.best

    def moves_to_win(self, seat: int, most: int = UNLIMITED) -> int | None:
        """How many moves of its own the seat's fastest win takes, or None if more than `most`."""
        waits = seat != self.mover
        if not self.wins_in(seat, 2 * most + waits):
            return None
        return (self.plies_to_win(seat)[0] + 1 - waits) // 2

    def plies_to_draw(self) -> int:
        """The length of a drawn game, which fills the board or reaches the move limit."""
        return 0 if self.game.outcome else self._known().free + 1 - self._known().least_win

    def winning_move(self) -> int:
        """A move that keeps the win of the seat to move."""
        self.can_win(self.mover)
        return self._known().best

    def defences(self, most: int) -> list[int]:
        """Some moves of a seat that is known to lose, those that hold out longest first."""
        winner, scores = 1 - self.mover, {}
        for cell in self.favourites(UNLIMITED):
            with self.after(cell):
                self.can_win(winner)
                scores[cell] = UNLIMITED if self.game.outcome else self._known().lower
        return sorted(scores, key=scores.__getitem__)[:most]

    def _winner(self) -> int | None:
        return seat_of(self.game, self.game.winner) if self.game.winner else None

    def _known(self) -> _Known:
        game = self.game
        if self._latest is None or self._latest.game is not game:
            position = self._scores.position_of(game)
            free = plies = position.empty.bit_count()
            for rule in game.rules.added:
                if isinstance(rule, MoveLimit):
                    plies = min(free, rule.limit - game.move_count)
            # The lower bound starts under every score, so that some search names a move for it.
            self._latest = _Known(game, position, free, free + 1 - plies, -free - 1, free)
        return self._latest

    def _reaches(self, need: int) -> bool:
        """Whether the mover can get this score.

        A search for any win may take far longer to find a short one than a search for that does.
        So the two take turns, of growing length, until short wins have had their share.
        """
        known = self._known()
        share = int(2 ** (known.free / _CELLS_A_DOUBLING))
        while known.lower < need <= known.upper:
            if turn := min(max(known.effort, _FIRST_EFFORT), share - known.effort):
                self._seek_short_wins(need, self.nodes + turn)
                known.effort += turn
            if known.lower < need <= known.upper:
                self._search_for(need, self.nodes + turn if known.effort < share else NO_NODE_LIMIT)
        return known.lower >= need

    def _seek_short_wins(self, need: int, node_limit: int) -> None:
        """Close in on the score from its extremes, until `need` is settled or the nodes end."""
        known = self._known()
        while known.lower < need <= known.upper and self.nodes < node_limit:
            self._search_for(
                known.upper if known.upper >= -known.lower else known.lower + 1, node_limit
            )

    def _search_for(self, need: int, node_limit: int) -> None:
        """Move one of the bounds past this score, unless `nodes` reaches the limit first."""
        known, limit = self._known(), min(node_limit, self._node_limit)
        if answer := self._scores.search(known.position, need, limit, self.clock):
            score, point = answer
            if score >= need:
                known.lower, known.best = score, cell_of(self.game, point)
            else:
                known.upper = score
        elif self.nodes >= self._node_limit or self.clock.is_up():
            raise NoAnswer("the solver's budget ran out before it had a proof")
