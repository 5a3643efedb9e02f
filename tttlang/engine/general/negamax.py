"""Alpha-beta search to a fixed depth, for one seat against all the others together.

`search` gives a score for the mover's side. Inside (alpha, beta) it is exact; at or below alpha
it is an upper bound, and at or above beta a lower bound. A win in n plies scores WIN - n, so a
faster win and a slower loss are better.

It plays every rule. With more than 25 free cells it leaves moves out, so its scores are never
taken for proofs.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.scored_position import ScoredPosition
from tttlang.engine.search import Search, SplitMix

WIN = 1 << 29
DECISIVE = WIN - 1000
_WIN = WIN
_EXACT, _AT_LEAST, _AT_MOST = 0, 1, 2
# With this few free cells every move is searched, to full depth. With more, only the best ranked.
_WIDEST = 25
_BEAM = 12
_WORTH_BITS = (1 << 28) - 1

# A table entry is two words: key, and   score + WIN << 32 | move + 1 << 16 | depth << 2 | bound.
ENTRY_BYTES = 16


class Negamax(Search):
    """The alpha-beta search, with a transposition table of `entries` entries."""

    def __init__(self, position: ScoredPosition, seed: int, entries: int) -> None:
        Search.__init__(self)
        self.position = position
        self.rng = SplitMix(seed)
        self.sees_threats = True
        """False for a weak player, who looks no further than `depth`."""
        self.seat = 0
        self.depth = self.root_count = self.score = 0
        self.best = -1
        self.root_moves = zeros("i", self.position.cells)
        self.entries = entries
        self.table = zeros("Q", 2 * entries)
        self.moves = zeros("i", (self.position.max_ply + 2) * _WIDEST)
        self.ranks = zeros("q", _WIDEST)

    def ranked_moves(self) -> list[int]:
        """The mover's choices, best ranked first. Ties go to the centre, and then by the seed."""
        geometry, ranked = self.position.geom, []
        for cell in self.position.choices():
            windows = geometry.through_start[cell + 1] - geometry.through_start[cell]
            ties = -windows, geometry.remoteness(cell), self.rng.bits()
            ranked.append((-self.rank(cell), ties, cell))
        return [each[2] for each in sorted(ranked)]

    def set_root(self, moves: list[int], depth: int) -> None:
        """Say which moves the next run searches, in order, and how deep."""
        self.seat, self.depth, self.root_count = self.position.mover, depth, len(moves)
        for index in range(self.root_count):
            self.root_moves[index] = moves[index]

    def work(self) -> None:
        """Search the root moves. `best` and `score` follow each one, so a halt loses none."""
        self.best, self.score = -1, -_WIN
        for index in range(self.root_count):
            cell = self.root_moves[index]
            score = self.try_move(cell, index, self.depth - 1, self.score, _WIN, 0)
            if self.budget.halted:
                return
            if score > self.score:
                self.best, self.score = cell, score

    def try_move(self, cell: int, index: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of a node's move number `index`, by principal variation search.

        Later moves must first show, in a narrow and perhaps shallower search, that they gain.
        """
        if index:
            reduced = self.position.free > _WIDEST and depth >= 2 and index >= 4
            score = self.search_after(cell, depth - reduced, alpha, alpha + 1, ply)
            if score <= alpha or (score >= beta and not reduced):
                return score
        return self.search_after(cell, depth, alpha, beta, ply)

    def search_after(self, cell: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of a move for its player, searched between these bounds."""
        mover = self.position.mover
        if self.position.forbids(cell):
            return -(_WIN - ply - 1)
        if self.position.place(cell):
            score = _WIN - ply - 1
        elif mover != self.seat and self.position.mover != self.seat:
            score = self.search(depth, alpha, beta, ply + 1)
        else:
            score = -self.search(depth, -beta, -alpha, ply + 1)
        self.position.lift(cell)
        return score

    def search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of the present position, with wins, blocks and forks settled first."""
        effort = self.position.cells + 16 * self.position.length * self.position.length
        if self.budget.spend(effort) or self.position.free == 0:
            return 0
        mover = self.position.mover
        if (depth <= 0 and not self.sees_threats) or ply >= self.position.max_ply:
            return self.estimate()
        if self.position.winning_cell(mover) >= 0:
            return _WIN - ply - 1
        following = mover + 1 if mover + 1 < self.position.players else 0
        if mover == self.seat or following == self.seat:
            block = self.position.winning_cell(following)
            if block >= 0:
                return self.search_blocks(block, following, depth, alpha, beta, ply)
        forker = -1
        # Renju and caro have answers to a fork that `list_moves` omits. An endgame must see them.
        has_more_answers = self.position.has_named_rule and self.position.free <= _WIDEST
        if self.position.players == 2 and self.sees_threats and not has_more_answers:
            if self.position.fork_cell(mover) >= 0:
                return _WIN - ply - 3
            if self.position.fork_cell(following) >= 0:
                forker = following
        if depth <= (-2 if forker >= 0 else 0):
            return self.estimate()
        return self.search_moves(depth, alpha, beta, ply, forker)

    def search_blocks(
        self, cell: int, rival: int, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The score of the mover's best block, where the rival would win on this cell."""
        if self.position.forbids(cell):
            return -(_WIN - ply - (2 if self.position.has_legal_move() else 1))
        score = self.search_after(cell, depth, alpha, beta, ply)
        other = self.position.other_block(rival, cell)
        if other >= 0 and score < beta:
            score = max(score, self.search_after(other, depth, max(alpha, score), beta, ply))
        return score

    def search_moves(self, depth: int, alpha: int, beta: int, ply: int, forker: int) -> int:
        """The score of the mover's best move, from the table or by searching the listed moves."""
        # The number of stones fixes the ply, so a win's distance needs no adjusting in the table.
        key = self.position.keys[0]
        slot = self.position.slot_of(key, self.entries) * 2
        remembered = -1
        if self.table[slot] == key:
            packed = self.table[slot + 1]
            remembered = (packed >> 16) & 0xFFFF
            remembered -= 1
            known_depth = (packed & 0xFFFF) >> 2
            score = packed >> 32
            score -= _WIN
            bound = packed & 3
            if known_depth >= depth + 2 and (
                bound == _EXACT or (score >= beta if bound == _AT_LEAST else score <= alpha)
            ):
                return score

        best, best_cell, bound = -_WIN, -1, _AT_MOST
        for index in range(self.list_moves(ply * _WIDEST, remembered, forker)):
            cell = self.moves[ply * _WIDEST + index]
            score = self.try_move(cell, index, depth - 1, alpha, beta, ply)
            if self.budget.halted:
                return 0
            if score > best:
                best, best_cell = score, cell
            if score >= beta:
                bound = _AT_LEAST
                break
            if score > alpha:
                alpha, bound = score, _EXACT
        packed = best + _WIN
        self.table[slot] = key
        self.table[slot + 1] = (packed << 32) | ((best_cell + 1) << 16) | ((depth + 2) << 2) | bound
        return best

    def list_moves(self, start: int, remembered: int, forker: int) -> int:
        """Put the best ranked moves in `moves` from `start` on, and give their number.

        Against a fork, only cells of the forker's threats and counter-threats can help.
        """
        room = _WIDEST if self.position.free <= _WIDEST or forker >= 0 else _BEAM
        count = 0
        for cell in range(self.position.cells):
            if self.position.owner[cell] >= 0:
                continue
            if forker >= 0 and not (
                self.position.threatens_at(forker, cell)
                or self.position.threatens_at(self.position.mover, cell)
            ):
                continue
            rank = _WIN if cell == remembered else self.rank(cell)
            if count == room and rank <= self.ranks[count - 1]:
                continue
            count = min(count + 1, room)
            index = count - 1
            while index and self.ranks[index - 1] < rank:
                self.ranks[index] = self.ranks[index - 1]
                self.moves[start + index] = self.moves[start + index - 1]
                index -= 1
            self.ranks[index], self.moves[start + index] = rank, cell
        return count

    def rank(self, cell: int) -> int:
        """How promising a cell is: the worth of every seat's open windows through it."""
        rank = 0
        for seat in range(self.position.players):
            worth = self.position.tally_at[seat * self.position.cells + cell] & _WORTH_BITS
            rank += worth * (5 if seat == self.position.mover else 4)
        return rank

    def estimate(self) -> int:
        """The score of a leaf, for the mover's side.

        The searching seat's worth against its strongest rival's. The mover's counts more.
        """
        rival = 0
        for seat in range(self.position.players):
            if seat != self.seat:
                rival = max(rival, self.position.worth(seat))
        if self.position.mover == self.seat:
            return 4 * self.position.worth(self.seat) - 3 * rival
        return 4 * rival - 3 * self.position.worth(self.seat)
