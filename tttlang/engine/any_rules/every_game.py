"""Lists and counts every game that can follow an unfinished position, under any rules."""

from collections import Counter
from collections.abc import Hashable, Iterator

from tttlang.engine.any_rules.table import game_bytes, size_of
from tttlang.engine.clock import Clock
from tttlang.game import Game, Player, Point

_MOST_GAMES = 10**18


def list_games(game: Game) -> Iterator[tuple[Player | None, tuple[Point, ...]]]:
    """The winner and the further moves of every game, in order of those moves."""
    path: list[Point] = []
    # Each earlier position, with how many of its choices are done. Their lists of cells are made
    # again on the way back, since a long game on a large board could not keep them all.
    stack = [(game, 0)]
    while stack:
        game, done = stack.pop()
        del path[len(stack) :]
        for number, point in enumerate(game.legal_points()[done:], done + 1):
            after = game.play(point)
            if not after.outcome:
                stack += (game, number), (after, 0)
                path.append(point)
                break
            yield after.winner, (*path, point)


def count_by_length(
    game: Game, clock: Clock, memory: int
) -> Counter[tuple[int, Player | None]] | None:
    """How many games end after each number of moves with each winner, or None past the budget.

    It goes forward a choice at a time, and counts the ways to each position. `memory` is in bytes.
    Raises OverflowError if there are more than 10^18 games.
    """
    totals: Counter[tuple[int, Player | None]] = Counter()
    layer, moves = [(game, 1)], 0
    while layer:
        if totals.total() + sum(ways for _, ways in layer) > _MOST_GAMES:
            raise OverflowError
        following: dict[Hashable, tuple[Game, int]] = {}
        moves += 1
        entry_bytes = game_bytes(game) + size_of(layer[0][0].symmetric_key)
        for before, ways in layer:
            for point in before.legal_points():
                if clock.is_up() or len(following) * entry_bytes > memory:
                    return None
                after = before.play(point)
                if after.outcome:
                    totals[moves, after.winner] += ways
                else:
                    first, earlier = following.get(key := after.symmetric_key, (after, 0))
                    following[key] = first, earlier + ways
        layer = list(following.values())
        # A game keeps the states that led to it, so the layer's memory may never come back.
        memory -= len(layer) * game_bytes(game)
    return totals
