"""The variants' definition, word for word and with no thought of speed, and random mixes of rules.

It shares nothing with the product. A cell is (x, y, z) from 0 here, and (x, y) from 1 outside.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

from hypothesis import assume
from hypothesis import strategies as st

from tttlang import Choice, Game
from tttlang.game.errors import BadPosition


@dataclass(frozen=True)
class Mix:
    width: int = 3
    height: int = 3
    depth: int = 1
    players: int = 2
    length: int | None = 3
    exact: bool = False
    words: tuple = ()
    blocked: tuple = ()
    shapes: tuple = ()
    captures: int = 0
    max_stones: int = 0
    lose_length: int = 0
    move_limit: int = 0
    turn: tuple = (1, 1)

    def statements(self):
        numbers = {
            "WIN_CAPTURES": self.captures,
            "MAX_STONES": self.max_stones,
            "LOSE_LENGTH": self.lose_length,
            "MOVE_LIMIT": self.move_limit,
        }
        lines = [f"GAME {self.width}x{self.height}x{self.depth}", f"PLAYERS {self.players}"]
        lines += [f"WIN_LENGTH {self.length}{' EXACT' * self.exact}"] * bool(self.length)
        lines += [f"RULE {word}" for word in self.words]
        lines += [f"BLOCKED ({x + 1},{y + 1},{z + 1})" for x, y, z in self.blocked]
        lines += [f"WIN_SHAPE {shape}" for shape in self.shapes]
        lines += [f"{word} {number}" for word, number in numbers.items() if number]
        return lines + ["TURN_LENGTH {} FIRST {}".format(*self.turn)] * (self.turn != (1, 1))

    def game(self):
        return Game(variant=self.statements())

    def start(self):
        return Naive(self, left=self.turn[1], pairs=(0,) * self.players)

    def flat(self, cell):
        return cell[0] + cell[2] * self.width + 1, cell[1] + 1

    def moved(self, cell, step, times=1):
        sides = self.width, self.height, self.depth
        cell = tuple(at + times * by for at, by in zip(cell, step, strict=True))
        if "WRAP" in self.words:
            return tuple(at % side for at, side in zip(cell, sides, strict=True))
        return cell

    @cached_property
    def cells(self):
        every = product(range(self.width), range(self.height), range(self.depth))
        return {self.flat(cell): cell for cell in every if cell not in self.blocked}

    @cached_property
    def steps(self):
        """All 8 or 26, so each direction is here both ways."""
        depths = (-1, 0, 1) if self.depth > 1 else (0,)
        return [step for step in product((-1, 0, 1), (-1, 0, 1), depths) if any(step)]

    def runs(self, held, cell):
        for step in self.steps:
            run = {cell}
            for way in (1, -1):
                at = self.moved(cell, step, way)
                while at in held and at not in run:
                    run.add(at)
                    at = self.moved(at, step, way)
            yield frozenset(run)

    @cached_property
    def placed_shapes(self):
        found, cells = set(), set(self.cells.values())
        for shape in self.shapes:
            rows = enumerate(shape.split("/"))
            offsets = [(x, y) for y, row in rows for x, sign in enumerate(row) if sign == "X"]
            for turn in range(8):
                offsets = [(y, x) if turn == 4 else (-y, x) for x, y in offsets]
                left, top = offsets[0]
                for cell in cells:
                    placed = {self.moved(cell, (x - left, y - top, 0)) for x, y in offsets}
                    if len(placed) == len(offsets) and placed <= cells:
                        found.add(frozenset(placed))
        return found

    def can_be_won(self):
        cells = set(self.cells.values())
        runs = (run for cell in cells for run in self.runs(cells, cell))
        return bool(
            self.placed_shapes or (self.length and any(len(r) >= self.length for r in runs))
        )


@dataclass(frozen=True)
class Naive:
    """A position. `stones` holds (cell, seat) from the oldest on, and seats count from 0."""

    mix: Mix
    stones: tuple = ()
    mover: int = 0
    left: int = 1
    count: int = 0
    pairs: tuple = ()
    last: tuple | None = None
    ending: str | None = None
    winner: int | None = None
    lines: frozenset = frozenset()
    """Each set of cells that could be given as the one that decided the game."""
    lifted: tuple = ()

    def board(self):
        return {self.mix.flat(cell): seat for cell, seat in self.stones}

    def legal(self):
        mix, taken = self.mix, self.board()
        free = [] if self.ending else [at for at in mix.cells if at not in taken]
        if "GRAVITY" in mix.words:
            free = [(x, y) for x, y in free if not any(a == x and b > y for a, b in free)]
        if "ULTIMATE" in mix.words:
            k, won = mix.length, self.small_winners()
            free = [(x, y) for x, y in free if ((x - 1) // k, (y - 1) // k) not in won]
            named = self.last and (self.last[0] % k, self.last[1] % k)
            free = [(x, y) for x, y in free if ((x - 1) // k, (y - 1) // k) == named] or free
        return sorted(free, key=lambda at: at[::-1])

    def small_winners(self):
        k, held = self.mix.length, {}
        for (x, y, _), seat in self.stones:
            held.setdefault(((x // k, y // k), seat), set()).add((x % k, y % k))
        return {board: seat for (board, seat), own in held.items() if _square_lines(own, k)}

    def play(self, point):
        mix, seat, cell = self.mix, self.mover, self.mix.cells[tuple(point)]
        stones, pairs = dict(self.stones) | {cell: seat}, set()
        for step in mix.steps if mix.captures else ():
            one, two, end = (mix.moved(cell, step, times) for times in (1, 2, 3))
            is_pair = stones.get(one, seat) != seat and stones.get(one) == stones.get(two)
            if len({cell, one, two, end}) == 4 and is_pair and stones.get(end) == seat:
                pairs.add(frozenset((one, two)))
        lifted = set().union(*pairs)
        own = [at for at, owner in stones.items() if owner == seat]
        if mix.max_stones and len(own) > mix.max_stones:
            lifted.add(own[0])
        after = replace(
            self,
            stones=tuple(each for each in stones.items() if each[0] not in lifted),
            count=self.count + 1,
            pairs=tuple(n + len(pairs) * (each == seat) for each, n in enumerate(self.pairs)),
            last=cell if "ULTIMATE" in mix.words else None,
            lifted=tuple(sorted(map(mix.flat, lifted))),
            left=self.left - 1 or mix.turn[0],
            mover=seat if self.left > 1 else (seat + 1) % mix.players,
        )
        return after.judged(cell, seat)

    def judged(self, cell, seat):
        mix = self.mix
        held = {at for at, owner in self.stones if owner == seat or "SHARED" in mix.words}
        runs = set(mix.runs(held, cell))
        lines = [run for run in runs if mix.length and len(run) >= mix.length]
        lines = [run for run in lines if len(run) == mix.length or not mix.exact]
        if "ULTIMATE" in mix.words:
            own = {board for board, owner in self.small_winners().items() if owner == seat}
            k, every = mix.length, mix.cells.values()
            lines = [
                {at for at in every if (at[0] // k, at[1] // k) in line}
                for line in _square_lines(own, k)
            ]
        lines = lines or [each for each in mix.placed_shapes if cell in each and each <= held]

        def ended(ending, winner, lines=()):
            lines = frozenset(tuple(sorted(map(mix.flat, line))) for line in lines)
            return replace(self, ending=ending, winner=winner, lines=lines)

        if lines or 0 < mix.captures <= self.pairs[seat]:
            if "MISERE" in mix.words:
                return ended("misere", 1 - seat, lines)
            return ended("line" if lines else "captures", seat, lines)
        if losing := [run for run in runs if 0 < mix.lose_length <= len(run)]:
            return ended("lose-length", 1 - seat, losing)
        if self.count == (mix.move_limit or (100 if mix.max_stones else None)):
            return ended("move-limit", None)
        return self if self.legal() else ended("full", None)


def _square_lines(held, k):
    each = range(k)
    lines = [{(x, y) for x in each} for y in each] + [{(x, y) for y in each} for x in each]
    lines += [{(n, n) for n in each}, {(n, k - 1 - n) for n in each}]
    return [line for line in lines if line <= held]


def perfect_play(naive):
    """For each legal cell of a two-player game: (the winning seat or None, the choices to the end).

    The winner hurries and the loser delays. A draw's length is that of some drawing line.
    """

    @cache
    def values(position):
        found = {}
        for point in position.legal():
            after = position.play(point)
            winner, plies = after.winner, 0
            if not after.ending:
                # The order of the stones matters only if the oldest can be lifted.
                stones = after.stones if after.mix.max_stones else tuple(sorted(after.stones))
                onward = values(replace(after, stones=stones, lifted=())).values()
                winner, plies = best_value(after.mover, onward)
            found[point] = winner, plies + 1
        return found

    return values(naive)


def best_value(seat, values):
    """The fastest win, or else a draw, or else the slowest loss."""
    return max(
        values, key=lambda v: (0, 0) if v[0] is None else (1, -v[1]) if v[0] == seat else (-1, v[1])
    )


_SHAPES = ("XX", "XXX", "XX/X.", "XX/XX", "X.X", "X./.X", "XX./.XX", "XXX/X..", "..X/X../.X.")


def random_mix(rng, most_cells=36, most_players=3):
    """Rules that go together, on a board where they can be won."""
    if most_cells >= 16 and rng.random() < 0.1:
        k = rng.choice([2, 3] if most_cells >= 36 else [2])
        words = ("ULTIMATE", "MISERE")[: rng.randint(1, 2)]
        return Mix(k * k, k * k, length=k, words=words, move_limit=rng.choice([0, 0, 9, 40]))

    def maybe(low, high):
        return rng.randint(low, high) if rng.random() < 0.25 else 0

    while True:
        sides = rng.randint(1, 6), rng.randint(1, 6), maybe(2, 3) or 1
        cells = list(product(*map(range, sides)))
        players = maybe(2, most_players) or 2
        words = ("WRAP", "GRAVITY", "SHARED", "MISERE")[: 4 if players == 2 else 3]
        shapes = tuple(rng.sample(_SHAPES, maybe(1, 2)))
        length = None if shapes and rng.random() < 0.6 else rng.choice([1, 2, 3, 3, 3, 4, 4, 5])
        max_stones = maybe(1, 4)
        mix = Mix(
            *sides,
            players,
            length,
            exact=bool(length and maybe(1, 1)),
            words=tuple(word for word in words if maybe(1, 1)),
            blocked=tuple(rng.sample(cells, min(len(cells), maybe(1, 3)))),
            shapes=shapes,
            captures=maybe(1, 2),
            max_stones=max_stones,
            lose_length=maybe(2, 3) if players == 2 else 0,
            move_limit=rng.randint(4, 14) if max_stones else maybe(1, 20),
            turn=(rng.randint(1, 3), rng.randint(1, 2)) if maybe(1, 1) else (1, 1),
        )
        if 4 <= len(cells) <= most_cells and mix.can_be_won():
            return mix


def random_start(rng, most_cells=36):
    """A game under a random mix, which any player begins, and sometimes from a position."""
    empty = random_mix(rng, most_cells, 4).game()
    points = list(empty.rules.geometry.points())
    chosen = rng.sample(points, rng.randint(0, len(points)) * (rng.random() < 0.3))
    stones = [Choice(rng.choice(empty.players), point) for point in chosen]
    try:
        return Game.under(empty.rules, empty.players, rng.choice(empty.players), stones)
    except BadPosition:
        return empty


@st.composite
def mixes(draw, **limits):
    return random_mix(draw(st.randoms(use_true_random=True)), **limits)


@st.composite
def variant_games(draw, unfinished=False, **limits):
    """A game of random choices under a random mix, as a Game and as its naive twin."""
    rng = draw(st.randoms(use_true_random=True))
    mix = random_mix(rng, **limits)
    game, naive = mix.game(), mix.start()
    for _ in range(rng.randint(0, len(mix.cells) + 3)):
        if naive.ending:
            break
        point = rng.choice(naive.legal())
        if unfinished and naive.play(point).ending:
            continue
        game, naive = game.play(point), naive.play(point)
    return game, naive


@st.composite
def variant_endgames(draw, most_free=7, most_cells=16):
    """An unfinished game of two players that `perfect_play` solves in a moment."""
    rng = draw(st.randoms(use_true_random=True))
    mix = random_mix(rng, most_cells, 2)
    game, naive = mix.game(), mix.start()

    def is_small():
        if mix.max_stones:
            return mix.move_limit - naive.count <= most_free - 2
        return len(mix.cells) - len(naive.stones) <= most_free - bool(mix.captures)

    for _ in range(60):
        if not is_small() and not naive.play(point := rng.choice(naive.legal())).ending:
            game, naive = game.play(point), naive.play(point)
    assume(is_small())
    return game, naive
