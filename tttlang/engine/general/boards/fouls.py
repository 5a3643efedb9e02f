"""Black's fouls under renju, for both of the engine's boards. Tests hold it equal to `Game`.

Spots are cells inside a border, and each is free, black or blocked. Along a line, the new stone
makes a run. The free spot at either end of that run is a gap, and filling it would join the run
to the black stones beyond:

    . X . [X] X . X X #      a run of 2; the left gap would make 4, and the right gap 5

A gap that would make 5 is a four. One that would make 4, with open ends, is an apparent three.
"""

from array import array

from tttlang.engine.general.arrays import zeros

_FREE, _BLACK, _BLOCKED = 0, 1, 2
# A false double seems to make two threes, but Black could not make a straight four of both.
_LEGAL, _FALSE_DOUBLE, _FIVE, _FOUL = 0, 1, 2, 3
# Every foul has this many other black stones on its lines, within four cells and not cut off.
_FEWEST_PARTNERS = 4
# A black stone is a partner of 32 cells at most, and each side's move fills one that lacks 4.
_MOST_GAINED = 32 + 4 + 4


class Fouls:
    """A copy of a board's stones, as black or not, that finds renju's fouls."""

    def __init__(self, width: int, height: int) -> None:
        self.cells, stride = width * height, width + 1
        self.steps = array("i", [1, stride, stride + 1, stride - 1])
        self.spots = zeros("i", self.cells)
        self.marks = bytearray([_BLOCKED]) * ((height + 2) * stride + 1)
        for cell in range(self.cells):
            self.spots[cell] = (cell // width + 1) * stride + cell % width + 1
            self.clear(cell)

    def put(self, cell: int, is_black: bool) -> None:
        """Put a stone on a cell."""
        self.marks[self.spots[cell]] = _BLACK if is_black else _BLOCKED

    def clear(self, cell: int) -> None:
        """Take the stone off a cell."""
        self.marks[self.spots[cell]] = _FREE

    def is_foul(self, cell: int) -> bool:
        """Whether Black would foul on this free cell."""
        return self.classify(self.spots[cell]) == _FOUL

    def stays_legal(self, cell: int) -> bool:
        """Whether this free cell is no foul now, and no white stone could make it one."""
        kind = self.classify(self.spots[cell])
        return kind != _FOUL and kind != _FALSE_DOUBLE

    def classify(self, spot: int) -> int:
        """What a black stone on this spot would be: legal, a false double, a five or a foul."""
        is_overline = False
        fours = apparent = 0
        gaps = 0  # Two bits a direction: the ends at which an apparent three has its gap.
        for direction in range(4):
            step = self.steps[direction]
            before, after = self.black_run(spot, -step), self.black_run(spot, step)
            run = before + 1 + after
            if run == 5:
                return _FIVE
            is_overline |= run > 5
            low, high = spot - (before + 1) * step, spot + (after + 1) * step
            below, above = self.joined(low, -step), self.joined(high, step)
            if run + below == 5 or run + above == 5:
                # Both ends of a straight four complete the same four stones.
                fours += 2 if below == above and run < 4 else 1
            elif run < 4:
                if run + below == 4 and above == 1 and self.ends_open(low - below * step, -step):
                    gaps |= 1 << 2 * direction
                if run + above == 4 and below == 1 and self.ends_open(high + above * step, step):
                    gaps |= 2 << 2 * direction
                apparent += gaps >> 2 * direction != 0
        if is_overline or fours > 1:
            return _FOUL
        if apparent < 2:
            return _LEGAL

        self.marks[spot] = _BLACK
        threes = 0
        for direction in range(4):
            step, ends = self.steps[direction], gaps >> 2 * direction
            if (ends & 1 and self.can_straighten(spot, -step)) or (
                ends & 2 and self.can_straighten(spot, step)
            ):
                threes += 1
        self.marks[spot] = _FREE
        return _FOUL if threes > 1 else _FALSE_DOUBLE

    def black_run(self, spot: int, step: int) -> int:
        """How many black stones follow the spot."""
        count = 0
        while self.marks[spot + (count + 1) * step] == _BLACK:
            count += 1
        return count

    def joined(self, gap: int, step: int) -> int:
        """How much longer a stone on the gap would make the run; 0 if the gap is not free."""
        return 1 + self.black_run(gap, step) if self.marks[gap] == _FREE else 0

    def ends_open(self, spot: int, step: int) -> bool:
        """Whether a straight four that ends just before the spot could become exactly five."""
        return self.joined(spot, step) == 1

    def can_straighten(self, spot: int, step: int) -> bool:
        """Whether Black may fill the gap of the three that runs from the spot by this step."""
        return self.classify(spot + (self.black_run(spot, step) + 1) * step) <= _FALSE_DOUBLE

    def may_leave_no_move(self, moves: int) -> bool:
        """Whether Black might have only fouls left, within so many moves of each side.

        A no is certain, and a yes is not.
        """
        lacking = 0
        for cell in range(self.cells):
            spot = self.spots[cell]
            if self.marks[spot] != _FREE:
                continue
            partners = 0
            for ray in range(8):
                step = self.steps[ray >> 1] if ray & 1 else -self.steps[ray >> 1]
                for distance in range(1, 5):
                    if self.marks[spot + distance * step] == _BLOCKED:
                        break
                    partners += self.marks[spot + distance * step] == _BLACK
            lacking += max(0, _FEWEST_PARTNERS - partners)
        return lacking <= _MOST_GAINED * moves
