"""Lists the positions that play can reach, and estimates how many there are."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator

from tttlang.engine.any_rules.table import game_bytes
from tttlang.engine.clock import MEGABYTE
from tttlang.game import Game, Player, Point
from tttlang.game.rng import Rng

_WALKERS = 1500


def positions_that_fit(game: Game, memory: int) -> int:
    """How many of a game's positions can be kept at once in so many megabytes."""
    return memory * MEGABYTE // (game_bytes(game) + game.board.width * game.board.height)


def reachable_positions(game: Game) -> Iterator[Game]:
    """A shortest game to each position that can follow, this one and the finished ones too."""
    yield game
    seen, queue = {game.key}, deque([game])
    while queue:
        before = queue.popleft()
        for point in before.legal_points():
            after = before.play(point)
            if (key := after.key) not in seen:
                seen.add(key)
                queue.append(after)
                yield after


def has_more_positions_than(game: Game, bound: int, bot: Player | None = None) -> bool:
    """Whether more than `bound` unfinished positions seem to follow this one.

    With `bot`, only that player's positions are counted, and they take the first cell that they
    can. Like most bots, that leads to far fewer positions than a scatter of answers would.

    Random walkers go down the game together. The more of them meet after some number of moves,
    the fewer positions lie at that depth, and Chao's estimator of unseen species says how many.
    It errs on the low side, so whoever then lists the positions needs a limit too.
    """
    if len(game.legal_points()) ** 2 > 2 * bound:
        return True  # Two moves give too many, and walkers would be slow on so large a board.
    rng, total = Rng(0), 0.0
    layer = [] if game.outcome else [(game, _WALKERS)]
    while layer:
        counted = [walkers for each, walkers in layer if bot in (None, each.to_move)]
        alone, pairs = counted.count(1), counted.count(2)
        total += len(counted) + alone * (alone - 1) / (2 * (pairs + 1))
        if total > bound:
            return True
        following: dict[Hashable, tuple[Game, int]] = {}
        for before, walkers in layer:
            for after, count in _steps(before, walkers, min if before.to_move == bot else rng.pick):
                first, earlier = following.get(key := after.key, (after, 0))
                following[key] = first, earlier + count
        layer = list(following.values())
    return False


def _steps(
    game: Game, walkers: int, pick: Callable[[list[Point]], Point]
) -> list[tuple[Game, int]]:
    """Where the walkers go from here, and how many, each by a choice that does not end the game."""
    points = game.legal_points()
    afters: dict[Point, Game] = {}
    taken: Counter[Point] = Counter()
    while points and walkers:
        if (point := pick(points)) not in afters:
            afters[point] = game.play(point)
        if afters[point].outcome:
            points = [other for other in points if other != point]
        else:
            taken[point] += 1
            walkers -= 1
    return [(afters[point], count) for point, count in taken.items()]
