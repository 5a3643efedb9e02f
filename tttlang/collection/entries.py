"""Turns each position of a game into an entry of the index: 16 bytes, equal under every symmetry.

    stones (7) | memory (3) | next move and result (2) | the game's number (4)

`stones` is a Zobrist hash of the rules and the stones, and `memory` a hash of who is to move and of
what the rules remember. The entry is made once for each symmetry, and the least counts. So a
position is found by how its entry begins, and the next move is always turned the same way.

The entries for all symmetries lie side by side in one long integer, which one XOR updates.
"""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import accumulate, compress, cycle, islice, pairwise, repeat
from operator import xor
from struct import Struct
from typing import NamedTuple, TypeAlias

from tttlang.collection.symmetries import turns_of
from tttlang.game import Game, Point, Rules
from tttlang.game.rules.base import State

UNKNOWN, WIN, DRAW, LOSS = range(4)
"""A game's result for the player who is to move."""
RESULT_BITS = 2

_Cell: TypeAlias = tuple[int, int]

_SIZE = 16
_MOVE_SHIFT, _MEMORY_SHIFT, _STONES_SHIFT = 32 + RESULT_BITS, 48, 72


def bucket_of(entry: bytes) -> int:
    """Which of 4,096 lists holds an entry. Taking the least has not skewed these bits."""
    return entry[5] << 4 | entry[6] >> 4


def with_black_first(game: Game) -> Game:
    """The same moves, begun by the first seat, so that it is all one who opened a game."""
    if game.black == game.players[0]:
        return game
    return Game.under(game.rules).play_all([point for _, point in game.choices])


class Hits(NamedTuple):
    """The entries of one position, as two columns: 100,000 pairs would take too long to make."""

    codes: Sequence[int]
    """Each holds a next move and a result."""
    numbers: Sequence[int]

    def among(self, games: Container[int]) -> "Hits":
        """Those of the games that have these numbers."""
        kept = list(map(games.__contains__, self.numbers))
        return Hits(*(list(compress(column, kept)) for column in self))


class Target(NamedTuple):
    """What the entries of one position look like."""

    stones: bytes
    pattern: re.Pattern[bytes]
    """Matches such an entry, and captures its end."""
    moves: dict[int, Point]
    """The move in the position asked about, by its code in an entry."""

    def hits(self, entries: bytes) -> Hits:
        """Pick out this position's entries."""
        ends = self.pattern.findall(entries)
        fields = Struct(">" + "HI" * len(ends)).unpack(b"".join(ends))
        return Hits(fields[::2], fields[1::2])

    def without_repeats(self, hits: Hits) -> Iterable[int]:
        """The codes, each move only once for a game. Where stones are lifted, one may come back."""
        pairs = zip(reversed(hits.codes), reversed(hits.numbers), strict=True)
        return {(self.moves.get(code >> RESULT_BITS), game): code for code, game in pairs}.values()

    def tally(self, codes: Iterable[int]) -> Counter[tuple[Point, int]]:
        """How many games made each move, with each result."""
        tally: Counter[tuple[Point, int]] = Counter()
        for code, games in Counter(codes).items():
            move, result = divmod(code, 1 << RESULT_BITS)
            if move:
                tally[self.moves[move], result] += games
        return tally


class Coder:
    """Makes the entries of the games that are played by one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._turns = rules, turns_of(rules)
        remembered = rules.rulebook.empty_board(0).memory
        self._remembering = [rule for rule in rules.all_rules if type(rule) in remembered]
        self._apart = Struct(f"{_SIZE}s" * len(self._turns))
        self._everywhere = self._together(1 for _ in self._turns)
        self._empty = self._everywhere * _digest(rules.statements(), 7) << _STONES_SHIFT
        self._stone = lru_cache(1 << 15)(self._hash_stone)
        self._move = cache(self._code_move)
        self._memory = lru_cache(1 << 12)(self._hash_memory)

    def entries(self, game: Game, number: int, results: list[int]) -> Iterator[bytes]:
        """An entry for the start, and for the position after each move.

        The first seat has the black stones, and `results` has the game's result for each seat.
        """
        tails = [self._everywhere * (result << 32 | number) for result in results]
        hashes, seats, cells = self._positions(game)
        hashes = map(xor, hashes, [*map(self._move, cells), 0])
        hashes = map(xor, hashes, map(tails.__getitem__, seats))
        return map(
            min, map(self._apart.unpack, map(int.to_bytes, hashes, repeat(self._apart.size)))
        )

    def target(self, game: Game) -> Target:
        """What to look for in the entries, to find the position that this game has come to."""
        *_, hashes = self._positions(with_black_first(game))[0]
        images = self._apart.unpack(hashes.to_bytes(self._apart.size))
        # Stones that were set up cannot say what a variant remembers, such as captured pairs.
        stones_only = bool(game.position and game.rules.added and game.state.memory)
        keys = [image[: 7 if stones_only else 10] for image in images]
        least = min(keys)
        turns = [turn for turn, key in zip(self._turns, keys, strict=True) if key == least]
        moves: dict[int, Point] = {}
        for point in self._rules.geometry.points():
            for turn in turns:
                moves.setdefault(self._code(turn(point)), point)
        pattern = re.escape(least) + b"..." * stones_only + b"(.{6})"
        return Target(least[:7], re.compile(pattern, re.DOTALL), moves)

    def _positions(self, game: Game) -> tuple[Iterator[int], list[int], list[_Cell]]:
        """The hashes of each position, the seat that is to move in each, and the cells taken.

        Most of an index's time goes here, so the loops are left to `map` and `accumulate`.
        """
        cells, last, first = game._moves(), game.state, self._empty
        for player, point in game.position:
            first ^= self._stone(point, game.number_of(player) - 1)
        states = _states(last) if self._rules.added and last.previous else []
        if states:
            seats = [state.seat for state in states[:-1]]
            memories = [self._memory(each.seat, *each.memory.values()) for each in states[:-1]]
        else:  # The turns go round, and what is remembered never changes.
            opener, count = game.number_of(game.first_player) - 1, self._rules.seats
            seats = list(islice(cycle(range(count)), opener, opener + len(cells)))
            by_seat = [self._memory(seat, *last.memory.values()) for seat in range(count)]
            memories = list(map(by_seat.__getitem__, seats))
        memories.append(self._memory(None if last.ending else last.seat, *last.memory.values()))
        changes = list(map(self._stone, cells, seats))
        for ply, (before, after) in enumerate(pairwise(states)):
            for x, y in after.lifted:
                changes[ply] ^= self._stone((x, y), before.grid[y][x] - 1)
        hashes = map(xor, accumulate(changes, xor, initial=first), memories)
        return hashes, [*seats, last.seat], cells

    def _hash_stone(self, cell: _Cell, seat: int) -> int:
        hashes = (_stone(turn(Point(*cell)), seat) for turn in self._turns)
        return self._together(hashes) << _STONES_SHIFT

    def _hash_memory(self, seat: int | None, *memory: object) -> int:
        rules = self._remembering
        images = (
            [seat, *(rule.turned(each, turn) for rule, each in zip(rules, memory, strict=True))]
            for turn in self._turns
        )
        return self._together(_digest(image, 3) for image in images) << _MEMORY_SHIFT

    def _code_move(self, cell: _Cell) -> int:
        codes = (self._code(turn(Point(*cell))) for turn in self._turns)
        return self._together(codes) << _MOVE_SHIFT

    def _code(self, point: Point) -> int:
        """A cell's place in reading order, from 1. The code 0 says that no move followed."""
        return (point.y - 1) * self._rules.board.width + point.x

    @staticmethod
    def _together(entries: Iterable[int]) -> int:
        return int.from_bytes(b"".join(entry.to_bytes(_SIZE) for entry in entries))


coder_for = lru_cache(8)(Coder)


def _states(last: State) -> list[State]:
    """The states that a game of a variant went through."""
    states = [last]
    while earlier := states[-1].previous:
        states.append(earlier)
    return states[::-1]


@lru_cache(1 << 15)
def _stone(point: Point, seat: int) -> int:
    return _digest([point, seat], 7)


_as_text = json.JSONEncoder(default=sorted).encode  # A set has no order of its own.


def _digest(value: object, size: int) -> int:
    """A hash of so many bytes, which unlike Python's own is the same in every run."""
    return int.from_bytes(blake2b(_as_text(value).encode(), digest_size=size).digest())
