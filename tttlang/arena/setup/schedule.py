"""Which games a match has, who sits where in each, and how each begins.

A pairing is a group of entrants that meet. In each round, every pairing plays a set: one opening,
from every seat. A game's number follows from its round, pairing and rotation alone, so a match can
be resumed or made longer without renumbering.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tttlang.arena.setup.opening import Opening
from tttlang.game import Game, Point, Rules
from tttlang.game.errors import IllegalChoice
from tttlang.game.rng import Rng
from tttlang.game.values import centre

_OPENING_REACH = 3
# Each use of the match's seed draws from a stream of its own. Saved matches depend on these.
_SEATING, _OPENING, _BOTS, _SHUFFLE = 1, 2, 3, 4


@cache
def _pairings(entrants: int, seats: int, gauntlet: bool) -> list[tuple[int, ...]]:
    if gauntlet:
        return [(0, *others) for others in combinations(range(1, entrants), seats - 1)]
    return list(combinations(range(entrants), seats))


class Schedule(NamedTuple):
    """Works out any game's pairing, seats and seeds from its number.

    Entrants, games and rounds are all numbered from 0.
    """

    rules: Rules
    entrants: int
    gauntlet: bool
    seed: int
    opening_moves: int

    @property
    def pairings(self) -> list[tuple[int, ...]]:
        """The groups of entrants that meet, in the order that each round plays them."""
        return _pairings(self.entrants, self.rules.seats, self.gauntlet)

    def numbers(self, games_a_pairing: int) -> Iterator[int]:
        """The numbers of the games to play, in order. A pairing's last set may be short."""
        seats, pairings = self.rules.seats, len(self.pairings)
        for first in range(0, games_a_pairing, seats):
            for pairing in range(pairings):
                start = first * pairings + pairing * seats
                yield from range(start, start + min(seats, games_a_pairing - first))

    def set_of(self, number: int) -> int:
        """The number of the set that a game belongs to."""
        return number // self.rules.seats

    def round_of(self, number: int) -> int:
        """The number of the round that a game belongs to."""
        return self.set_of(number) // len(self.pairings)

    def pairing_of(self, number: int) -> tuple[int, ...]:
        """The entrants who play a game, in the order of their numbers."""
        return self.pairings[self.set_of(number) % len(self.pairings)]

    def seating(self, number: int) -> tuple[int, ...]:
        """The entrant in each seat of a game."""
        order = list(self.pairing_of(number))
        if len(order) > 2:
            # Rotation alone would always put each entrant behind the same one.
            rng = Rng(self.seed, _SEATING, self.set_of(number))
            order.sort(key=lambda _: rng.bits())
        rotation = number % len(order)
        return (*order[rotation:], *order[:rotation])

    def bot_seed(self, number: int, seat: int) -> int:
        """The seed for the bot in one seat of a game."""
        return Rng(self.seed, _BOTS, number, seat).bits()

    def random_opening(self, round_number: int) -> Opening:
        """Draw a round's opening: legal moves near the centre that do not end the game."""
        if not self.opening_moves:
            return Opening()
        game, rng = Game.under(self.rules), Rng(self.seed, _OPENING, round_number)
        x, y = centre(game.board)

        def order(point: Point) -> tuple[int, int]:
            return max(abs(point.x - x), abs(point.y - y), _OPENING_REACH), rng.bits()

        # A cell that is not allowed yet, such as one in mid-air, waits for the next pass.
        waiting = sorted(game.free_points(), key=order)
        while True:
            points, waiting = waiting, []
            for point in points:
                if game.move_count == self.opening_moves:
                    break
                try:
                    after = game.play(point)
                except IllegalChoice:
                    waiting.append(point)
                else:
                    game = game if after.outcome else after
            if len(waiting) == len(points):
                break
        return Opening.of(game)


class Book:
    """A file's openings, in the order that the rounds play them."""

    def __init__(
        self, openings: Sequence[Opening], schedule: Schedule, shuffle: bool, transform: bool
    ) -> None:
        self._openings, self._rules = list(openings), schedule.rules
        if shuffle:
            rng = Rng(schedule.seed, _SHUFFLE)
            self._openings.sort(key=lambda _: rng.bits())
        self._symmetries = self._rules.rulebook.symmetries[: None if transform else 1]
        self.rounds = len(openings) * len(self._symmetries)
        """How many are played before an opening comes again just as it was."""

    def opening(self, round_number: int) -> Opening | None:
        """The opening of a round, turned another way on each pass. None if the book is empty."""
        if not self._openings:
            return None
        passes, place = divmod(round_number, len(self._openings))
        symmetry = self._symmetries[(passes + place) % len(self._symmetries)]
        opening, rules = self._openings[place], self._rules
        image = opening.image(rules.board, symmetry)
        if not (opening.position and rules.added):
            return image
        # A rule may read starting stones in an order, as MAX_STONES does for their ages. Then the
        # image can be another position, or no opening at all.
        with suppress(IllegalChoice):
            if image.end(rules).symmetric_key == opening.end(rules).symmetric_key:
                return image
        return opening
