"""The compiled search for gravity, against a minimax that makes no cut."""

import random
from functools import cache

import pytest

from tttlang.engine.gravity import native

MEMORY = 1 << 20


class Naive:
    """A board whose cells are bits, numbered as the search numbers them."""

    def __init__(self, width, height, length, is_misere):
        self.rules = width, height, length, is_misere
        bits = {(x, y): 1 << (x * (height + 1) + y) for x in range(width) for y in range(height)}
        self.columns = [[bits[x, y] for y in range(height)] for x in range(width)]
        runs = (
            [(x + i * dx, y + i * dy) for i in range(length)]
            for x, y in bits
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
        lines = [sum(map(bits.get, run)) for run in runs if run[-1] in bits]
        self.lines = {bit: [line for line in lines if line & bit] for bit in bits.values()}
        self.sign = -1 if is_misere else 1
        self.scores = cache(self._scores)

    def completes(self, stones, bit):
        return any(line & (stones | bit) == line for line in self.lines[bit])

    def _scores(self, mine, theirs, empty):
        scores = {}
        for column in self.columns:
            if bit := next((bit for bit in column if bit & empty), 0):
                if self.completes(mine, bit):
                    scores[bit] = self.sign * empty.bit_count()
                else:
                    onward = self.scores(theirs, mine | bit, empty ^ bit).values()
                    scores[bit] = -max(onward, default=0)
        return scores

    def random_position(self, rng, free):
        """Stones that make no line, at times with blocked cells and with gaps under them."""
        gaps, blocked = rng.choice((0, 0, 0.3)), rng.choice((0, 0, 0.1))
        columns = [list(column) for column in self.columns]
        first = rng.randrange(len(columns))
        open_columns = (2 * columns)[first : first + min(len(columns), rng.randint(3, 6))]
        empty, stones = 0, [0, 0]
        while empty.bit_count() < free and any(open_columns):
            column = rng.choice([column for column in open_columns if column])
            empty |= column.pop(rng.randrange(len(column)) if rng.random() < gaps else -1)
        taken = [bit for column in columns for bit in column]
        for bit in rng.sample(taken, len(taken)):
            side = rng.randrange(2)
            side ^= self.completes(stones[side], bit)
            if rng.random() >= blocked and not self.completes(stones[side], bit):
                stones[side] |= bit
        return *stones, empty

    def is_quiet(self, mine, theirs, empty):
        """Whether no line can be made at once."""
        moves = (next((bit for bit in column if bit & empty), 0) for column in self.columns)
        return not any(self.completes(own, bit) for bit in moves if bit for own in (mine, theirs))


def check_random_positions(seed, boards, free):
    rng = random.Random(seed)
    sizes = [(4, 4, 3), (5, 4, 4), (5, 5, 4), (7, 6, 4), (6, 5, 3), (8, 7, 4), (7, 6, 5), (4, 7, 4)]
    sizes += [(9, 7, 4), (16, 7, 4), (10, 9, 5), (3, 40, 3), (32, 3, 3), (5, 1, 2), (1, 9, 2)]
    for number in range(boards):
        naive = Naive(*sizes[number % len(sizes)], is_misere=number % 2)
        # One table serves several positions, so a key that leaves out too much gives a wrong score.
        provers = [native.Prover(*naive.rules, MEMORY, portable) for portable in (False, True)]
        for _ in range(4):
            tries = (naive.random_position(rng, free - rng.randrange(4)) for _ in range(30))
            position = next((at for at in tries if naive.is_quiet(*at)), None)
            position = position or naive.random_position(rng, free)
            check_position(naive, rng.choice(provers), position)
            for bit in naive.scores(*position):
                mine, theirs, empty = position
                if empty != bit and not naive.completes(mine, bit):
                    check_position(naive, rng.choice(provers), (theirs, mine | bit, empty ^ bit))


def check_position(naive, prover, position):
    scores = naive.scores(*position)
    score, free = max(scores.values()), position[2].bit_count()
    for need in sorted(range(-free, free + 1), key=abs, reverse=True):
        prover.set_up(*position)
        bound, best = prover.search(need, 1 << 40, bool)
        if score >= need:
            assert need <= bound <= scores[1 << best], (naive.rules, position, need)
        else:
            assert score <= bound < need, (naive.rules, position, need)


def test_every_bound_holds_in_random_positions():
    check_random_positions(1, boards=30, free=9)


@pytest.mark.slow
def test_every_bound_holds_in_longer_games():
    check_random_positions(2, boards=60, free=11)


def test_a_base_is_paired_with_only_one_other():
    naive = Naive(6, 3, 4, is_misere=False)
    check_position(naive, native.Prover(*naive.rules, MEMORY), (0x46000, 0x31001, 0x700776))


def test_bad_arguments_are_refused():
    for rules in ((10, 12, 4), (0, 6, 4), (7, 6, 0), (7, 6, 8), (33, 1, 3), (1, 61, 3)):
        with pytest.raises(ValueError, match="too large, or no line"):
            native.Prover(*rules, False, MEMORY)
    prover = native.Prover(7, 6, 4, False, MEMORY)
    with pytest.raises(ValueError, match="no position is set up"):
        prover.search(0, 1, bool)
    for position in ((1, 1, 2), (1, 2, 2), (1, 2, 0), (0, 0, 1 << 6), (0, 0, 1 << 49), (-2, 0, 1)):
        with pytest.raises(ValueError, match="no position of this board"):
            prover.set_up(*position)
