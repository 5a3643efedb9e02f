"""Guesses who stands better, and which moves to try first.

The weights for gravity and for ultimate were fitted to the results of self-play at Connect Four
and at 9x9 ultimate. In a score, each 200 are meant to multiply the odds of winning by e.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import FREE, Board
from tttlang.engine.general.lookahead.patterns import FORCING, THREAT, THREAT_WORTH, URGENCY_SHIFT
from tttlang.engine.general.lookahead.tallies import Tallies
from tttlang.engine.general.lookahead.windows import Windows
from tttlang.engine.search import SplitMix
from tttlang.game import Rules

_FREE, _URGENCY_SHIFT, _THREAT_WORTH = FREE, URGENCY_SHIFT, THREAT_WORTH
_THREATS, _FORCINGS = 1023 * THREAT, 1023 * FORCING
_A_PAIR, _LAST_PAIR = 50, 450

# Under gravity. A threat is *good* if its owner gets its cell once everything else is filled.
_TEMPO, _GOOD_ODD_THREAT, _GOOD_EVEN_THREAT, _BAD_THREAT = 50, 350, 190, 48
_ROWS_IN_SIGHT = 8

# Under ultimate, where chances are counted in parts of _SURE.
_SURE, _SURE_LINE, _DOUBT, _FREE_CHOICE_PERCENT = 1 << 10, 480, 54, 60


class Evaluation(Tallies):
    """Judges by the lines and shapes under way, and by the captured pairs."""

    def __init__(self, rules: Rules, board: Board, windows: Windows, seed: int) -> None:
        Tallies.__init__(self, rules, board, windows)
        self.choose_biases(seed)

    def choose_biases(self, seed: int) -> None:
        """Of cells that are alike, let central ones come first, and then let the seed decide."""
        rng, self.biases = SplitMix(seed), zeros("i", self.board.cells)
        for cell in range(self.board.cells):
            across = abs(2 * (cell % self.board.width) - self.board.width + 1)
            down = abs(2 * (cell // self.board.width) - self.board.height + 1)
            self.biases[cell] = max(0, 12 - across - down) + rng.below(4)

    def score(self, side: int) -> int:
        """How much better the side to move seems to stand."""
        # The mover's windows are worth up to a quarter more, by how much of the turn is left.
        tempo = 16 * self.board.turn_left // self.board.turn_length
        lead = self.worths[side] - self.worths[1 - side] + (self.worths[side] * tempo >> 6)
        return lead + self.lead_in_pairs(side)

    def lead_in_pairs(self, side: int) -> int:
        """What the side's captures are worth, less the other's. The last count for the most."""
        if not self.winning_pairs:
            return 0
        own, rivals = self.pairs_of(side), self.pairs_of(1 - side)
        lead = _A_PAIR * (own - rivals) + _LAST_PAIR // (self.winning_pairs - own)
        lead -= _LAST_PAIR // (self.winning_pairs - rivals)
        return -lead if self.board.is_misere else lead

    def urgency(self, cell: int, side: int) -> int:
        """How promising a move of the side seems, for what it builds and for what it blocks."""
        own = self.tallies[2 * cell + side] >> _URGENCY_SHIFT
        rivals = self.tallies[2 * cell + 1 - side] >> _URGENCY_SHIFT
        return 10 * own + 8 * rivals + self.biases[cell]


class GravityEvaluation(Evaluation):
    """Also asks who must in the end give way below each threat, where two players alternate."""

    def score(self, side: int) -> int:
        """Threats count by their cells, and not by their windows."""
        lead = self.worths[side] - self.worths[1 - side]
        lead = 2 * (lead - _THREAT_WORTH * (self.threats[side] - self.threats[1 - side]))
        for index in range(self.board.legal_cells(self.legal, 0)):
            lead += self.column_lead(self.legal[index], side)
        return lead + _TEMPO + self.lead_in_pairs(side)

    def column_lead(self, lowest: int, side: int) -> int:
        """The side's lead in the threats above a column's lowest free cell.

        A cell's *heir* is the side that gets it if all else is filled first. The cell is *odd* if
        it has an odd number of cells above it, as the odd rows of a board of six rows have.
        """
        lead, cell, above = 0, lowest, lowest // self.board.width
        highest = max(0, lowest - _ROWS_IN_SIGHT * self.board.width)
        while cell >= highest and self.board.stones[cell] == _FREE:
            heir, is_odd = side ^ ((self.board.free - above - 1) & 1), above & 1
            sign = 1 if heir == side else -1
            heirs, others = self.tallies[2 * cell + heir], self.tallies[2 * cell + 1 - heir]
            if heirs & _THREATS:  # Nothing above it will ever be played.
                return lead + sign * (_GOOD_ODD_THREAT if is_odd else _GOOD_EVEN_THREAT)
            if others & _THREATS:
                lead -= sign * _BAD_THREAT
            elif cell != lowest:
                # A window that lacks two stones is worth more to either side if this cell is odd.
                heirs, others = (heirs & _FORCINGS) >> 10, (others & _FORCINGS) >> 10
                lead += sign * (26 * heirs - 12 * others if is_odd else 5 * heirs + 14 * others)
            cell, above = cell - self.board.width, above - 1
        return lead

    def urgency(self, cell: int, side: int) -> int:
        """A move is bad if it gives the rival the cell above, where either has a threat."""
        urgency, above = Evaluation.urgency(self, cell, side), cell - self.board.width
        if above >= 0 and self.tallies[2 * above + 1 - side] & _THREATS:
            return urgency - 64 * _THREAT_WORTH
        if above >= 0 and self.tallies[2 * above + side] & _THREATS:
            return urgency - 16 * _THREAT_WORTH
        return urgency


class UltimateEvaluation(Evaluation):
    """Turns each small board's windows into chances of winning it, and multiplies those in line."""

    def __init__(self, rules: Rules, board: Board, windows: Windows, seed: int) -> None:
        Evaluation.__init__(self, rules, board, windows, seed)
        self.size = rules.geometry.small_board
        self.chances = zeros("q", 2 * self.size * self.size)

    def score(self, side: int) -> int:
        """Compares the sides' chances of a line of small boards."""
        for square in range(self.size * self.size):
            owner = self.board.owners[square]
            if owner == _FREE:
                own, rivals = self.worths[2 * square + side], self.worths[2 * square + 1 - side]
                if square == self.board.due:
                    own *= 2
                self.chances[2 * square + side] = self.chance(own, rivals)
                self.chances[2 * square + 1 - side] = self.chance(rivals, own)
            else:
                self.chances[2 * square] = _SURE * (owner == self.seat)
                self.chances[2 * square + 1] = _SURE * (self.seat != owner < self.board.players)
        own = self.line_chances(side)
        if self.board.due < 0:
            own += own * _FREE_CHOICE_PERCENT // 100
        lead = (own - self.line_chances(1 - side)) * _SURE_LINE >> 30
        return -lead if self.board.is_misere else lead

    def chance(self, own: int, rivals: int) -> int:
        """The chance of winning an open small board, from the worths of both sides' windows."""
        return _SURE * own // (own + (7 * rivals >> 4) + _DOUBT)

    def line_chances(self, side: int) -> int:
        """The sum of the side's chances of each line of small boards. A sure one is 2 ** 30."""
        size = self.size
        total = self.line_chance(side, 0, size + 1) + self.line_chance(side, size - 1, size - 1)
        for index in range(size):
            total += self.line_chance(side, index * size, 1) + self.line_chance(side, index, size)
        return total

    def line_chance(self, side: int, first: int, step: int) -> int:
        """The side's chance of winning all the small boards of one line."""
        chance = 1 << 30
        for index in range(self.size):
            chance = chance * self.chances[2 * (first + index * step) + side] >> 10
        return chance
