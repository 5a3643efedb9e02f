"""Alpha-beta search under any rules, for turns of any length and any number of players.

Scores are those of the side to move, which need not change with a choice. Depths are counted in
quarters of a choice. Past depth 0 the search follows only threats and captures.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import GOING_ON
from tttlang.engine.general.lookahead.evaluation import Evaluation
from tttlang.engine.general.lookahead.patterns import CAPTURE, FORCING
from tttlang.engine.search import Search

WIN = 30_000
"""The score of a win, less one for each choice that it takes."""
DEEPEST = 100
"""How far a line is followed, which keeps the search well within any stack."""
DECISIVE = WIN - 1000
ENTRY_BYTES = 16
WIDEST = 64
"""How many moves of one position are tried, at the most."""

_WIN, _DECISIVE, _DEEPEST, _WIDEST = WIN, DECISIVE, DEEPEST, WIDEST
_GOING_ON = GOING_ON
_FORCINGS, _CAPTURES = 1023 * FORCING, 1023 * CAPTURE
_CHOICE = 4
_REACH, _ATTACKS_TRIED = 6, 3  # Past depth 0: for how many choices, and with how many moves each.
_MOST_TO_TRY_ALL, _NARROWEST = 16, 6
_ALL, _BLOCKS, _ATTACKS = 0, 1, 2
_AT_LEAST, _AT_MOST = 1, 2
_FIRST = 1 << 50


class AlphaBeta(Search):
    """Scores one move of the root at a time, and keeps its table from each to the next.

    With `trusts_threats`, only blocks and captures are tried against a threat. With `trusts_order`,
    unlikely moves are left out where there are many. A `width` above 0 makes the search a plain
    one, which tries so many moves everywhere and looks exactly as deep as it is asked to.
    """

    def __init__(self, evaluation: Evaluation, entries: int) -> None:
        Search.__init__(self)
        self.evaluation, self.board = evaluation, evaluation.board
        self.board.budget = self.budget
        self.trusts_threats = self.trusts_order = False
        self.width = 0
        cells, windows = self.board.cells, self.evaluation.windows
        self.effort = 1000 + 4 * cells + 20 * windows.starts[windows.count] // cells
        self.entries, self.keys, self.table = entries, zeros("Q", entries), zeros("q", entries)
        # Each ply has a stretch of these for its moves.
        self.moves = zeros("i", (_DEEPEST + 1) * (cells + 1))
        self.ranks = zeros("q", (_DEEPEST + 1) * (cells + 1))

    def ask(self, cell: int, index: int, choices: int, alpha: int, beta: int) -> None:
        """Set up the search of a move, as the `index`th of the root, so many choices deep."""
        self.cell, self.index, self.depth = cell, index, choices * _CHOICE
        self.alpha, self.beta = alpha, beta

    def work(self) -> None:
        """Find the `score` of that move. Outside alpha and beta it is only a bound."""
        depth = self.depth - _CHOICE
        self.score = self.try_move(self.cell, self.index, depth, self.alpha, self.beta, 0)

    def urgencies(self) -> dict[int, int]:
        """A number for each legal cell: the highest for a win at once, the lowest for a loss."""
        found = {}
        for index in range(self.board.legal_cells(self.moves, 0)):
            cell = self.moves[index]
            score = self.final_score(self.board.outcome_of(cell), 0, 1)
            found[cell] = score * (_FIRST // _WIN) + self.evaluation.urgency(cell, 0)
        return found

    def line_after(self, cell: int) -> list[int]:
        """The play that the table expects, from this move of the root on."""
        line: list[int] = []
        while self.board.allows(cell) and len(line) < _DEEPEST:
            line.append(cell)
            if self.evaluation.play(cell) == _GOING_ON:
                side = self.board.mover != self.evaluation.seat
                is_won = self.evaluation.choices_to_win(side)
                cell = (
                    self.evaluation.winning_cell
                    if is_won
                    else (self.entry(self.board.key()) & 0xFFFF) - 1
                )
        for cell in reversed(line):
            self.evaluation.take_back(cell)
        return line

    def try_move(self, cell: int, index: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of a move, with `depth` left after it.

        A move that is not the first is expected to be worse, which a narrow window shows sooner,
        and a late one is given less depth unless it surprises.
        """
        if self.budget.spend(self.effort):
            return 0
        side = self.board.mover != self.evaluation.seat
        outcome = self.evaluation.play(cell)
        if outcome != _GOING_ON:
            score = self.final_score(outcome, side, ply + 1)
        else:
            score, less = alpha + 1, self.reduction(index, depth)
            if less:
                score = self.search_for(side, depth - less, alpha, alpha + 1, ply + 1)
            if score > alpha and index and beta > alpha + 1:
                score = self.search_for(side, depth, alpha, alpha + 1, ply + 1)
                if alpha < score < beta:
                    score = self.search_for(side, depth, alpha, beta, ply + 1)
            elif score > alpha:
                score = self.search_for(side, depth, alpha, beta, ply + 1)
        self.evaluation.take_back(cell)
        return score

    def reduction(self, index: int, depth: int) -> int:
        """How much less deeply a late move is searched at first. None, if the end is in reach."""
        if self.width or index < 2 or depth < 2 * _CHOICE or self.sees_the_end(depth):
            return 0
        return min(depth - _CHOICE, _CHOICE + min(index, 16) * depth // 20)

    def sees_the_end(self, depth: int) -> bool:
        """Whether no game from here can last longer than this depth."""
        return depth >= _CHOICE * (self.board.max_moves - self.board.move_count)

    def final_score(self, outcome: int, side: int, ply: int) -> int:
        """What an outcome is worth to a side."""
        if not 0 <= outcome < self.board.players:
            return 0
        return _WIN - ply if (outcome != self.evaluation.seat) == side else ply - _WIN

    def search_for(self, side: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of the position for this side, whoever is to move."""
        if (self.board.mover != self.evaluation.seat) == side:
            return self.search(side, depth, alpha, beta, ply)
        return -self.search(1 - side, depth, -beta, -alpha, ply)

    def search(self, side: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score of an unfinished position for the side to move."""
        if _WIN - ply - 1 <= alpha:  # No win from here is as fast as one that is known.
            return alpha
        if ply >= _DEEPEST or (self.width and depth <= 0):
            return self.guess(side)
        choices = self.evaluation.choices_to_win(side)
        if choices:
            return _WIN - ply - choices
        is_spent = depth <= -_CHOICE * max(_REACH // self.board.turn_length, 1)
        if (self.trusts_threats or depth <= 0) and self.evaluation.is_threatened(side):
            if is_spent and not (self.trusts_threats and self.board.turn_length == 1):
                return self.guess(side)
            return self.search_moves(_BLOCKS, -_WIN, side, depth, alpha, beta, ply)
        if depth > 0:
            return self.search_moves(_ALL, -_WIN, side, depth, alpha, beta, ply)
        score = self.guess(side)
        can_attack = self.evaluation.forcings[side] or self.evaluation.captures[side]
        if score >= beta or is_spent or not can_attack or self.board.players > 2:
            return score
        return self.search_moves(_ATTACKS, score, side, depth, max(alpha, score), beta, ply)

    def search_moves(
        self, kind: int, best_score: int, side: int, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The score of the best move of a kind, unless `best_score` is better than that."""
        key = self.board.key() ^ self.width  # A plain search's results hold only for its width.
        entry = self.entry(key)
        best = (entry & 0xFFFF) - 1
        if entry and (entry >> 32 & 0xFFFF) - _WIN >= depth:
            score = self.shifted((entry >> 16 & 0xFFFF) - _WIN, -ply)
            if entry >> 48 & _AT_LEAST and score >= beta:
                return score
            if entry >> 48 & _AT_MOST and score <= alpha:
                return score

        start = ply * (self.board.cells + 1)
        count = self.list_moves(kind, side, depth, best, ply)
        width, cost, bound = self.beam(kind, count, depth), _CHOICE, _AT_MOST
        if kind == _BLOCKS and self.trusts_threats and not self.width:
            cost = count > 1  # Meeting a threat leaves little choice.
        for index in range(min(count, _WIDEST)):
            # While every move so far loses, the rest get their chance too.
            if index >= width and best_score > -_DECISIVE:
                break
            cell = self.pick(start + index, start + count)
            score = self.try_move(cell, index, depth - cost, alpha, beta, ply)
            if self.budget.halted:
                return 0
            if score > best_score:
                best_score = score
                if score > alpha or best < 0 or score < -_DECISIVE:
                    best = cell
            if score > alpha:
                alpha, bound = score, _AT_LEAST | _AT_MOST
            if score >= beta:
                bound = _AT_LEAST
                break
        self.store(key, best, self.shifted(best_score, ply), depth, bound)
        return best_score

    def beam(self, kind: int, count: int, depth: int) -> int:
        """How many of so many moves are worth a search."""
        if self.width:
            return self.width
        if kind == _ATTACKS:
            return _ATTACKS_TRIED
        if self.trusts_order and count > _MOST_TO_TRY_ALL and not self.sees_the_end(depth):
            return _NARROWEST + 2 * max(depth, 0) // _CHOICE
        return count

    def list_moves(self, kind: int, side: int, depth: int, first: int, ply: int) -> int:
        """Write the moves of a kind and their ranks in the ply's stretch, and give their number."""
        start = end = ply * (self.board.cells + 1)
        is_sequel = kind == _ATTACKS and depth <= -_CHOICE
        if is_sequel:
            self.evaluation.mark_sequels(side)
        for index in range(start, start + self.board.legal_cells(self.moves, start)):
            cell = self.moves[index]
            tally = self.evaluation.tallies[2 * cell + side]
            if kind != _ALL and not tally & _CAPTURES:
                if kind == _BLOCKS:
                    if not self.evaluation.is_threat(cell, 1 - side):
                        continue
                elif not tally & _FORCINGS or (
                    is_sequel and self.evaluation.marks[cell] != self.evaluation.mark
                ):
                    continue
            rank = _FIRST if cell == first else self.evaluation.urgency(cell, side)
            self.moves[end], self.ranks[end] = cell, rank
            end += 1
        return end - start

    def pick(self, start: int, end: int) -> int:
        """Bring the move of the highest rank in a stretch to its start, and give it."""
        best, rank = start, self.ranks[start]
        for index in range(start + 1, end):
            if self.ranks[index] > rank:
                best, rank = index, self.ranks[index]
        cell = self.moves[best]
        self.moves[best], self.ranks[best] = self.moves[start], self.ranks[start]
        self.moves[start] = cell
        return cell

    def guess(self, side: int) -> int:
        """The evaluation, kept well clear of the scores of wins and losses."""
        return max(-_DECISIVE // 2, min(self.evaluation.score(side), _DECISIVE // 2))

    def shifted(self, score: int, plies: int) -> int:
        """A score as seen from so many choices later, which matters to a win or a loss."""
        return (
            score + plies if score > _DECISIVE else score - plies if score < -_DECISIVE else score
        )

    def entry(self, key: int) -> int:
        """What the table holds of a position, or 0: a cell, a score, a depth and a bound."""
        slot = (key >> 32) * self.entries >> 32
        return self.table[slot] if self.keys[slot] == key else 0

    def store(self, key: int, cell: int, score: int, depth: int, bound: int) -> None:
        """Note a result, in 16 bits for each number, unless it would oust a much deeper one."""
        slot = (key >> 32) * self.entries >> 32
        known_depth = (self.table[slot] >> 32 & 0xFFFF) - _WIN
        if self.keys[slot] == key or known_depth <= depth + 2 * _CHOICE:
            entry = bound << 16 | depth + _WIN
            self.keys[slot], self.table[slot] = key, (entry << 16 | score + _WIN) << 16 | cell + 1
