"""Finds what no sensible player misses: a win in this turn, a needless loss, a threat to block.

Every verdict comes from playing the choices, so it holds under any rule. A turn may be several
choices, and a choice may lose the game for the one who makes it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from tttlang.engine.bots.any_rules.budget import Budget, Spent
from tttlang.engine.bots.any_rules.guide import Guide
from tttlang.engine.clock import Clock
from tttlang.game import Game, Point

MOST_CANDIDATES = 30
MOST_CHOICES_AHEAD = 100
"""How far a search follows a game, which keeps it well within the recursion limit."""
_NODES_TO_WIN, _NODES_TO_BLOCK = 15_000, 30_000
_MOST_TURNS = 4
_FIRST_WIDTH, _WIDENING = 2, 3


def sound_moves(
    game: Game, guide: Guide, clock: Clock, preferred: Sequence[Point] = ()
) -> list[Point]:
    """The moves that are left to choose from: the `preferred` ones first, then the guide's.

    They are those that win in this turn, if any do. Otherwise they are some after which no
    other player wins in their next turn or, failing those, some that do not lose at once.
    """
    moves, losing = list(dict.fromkeys([*preferred, *guide.ranked(game)])), set()
    if len(moves) == 1:
        return moves
    # Every cell is tried once, however short the time.
    mover, keeps_turn = game.to_move, False
    for point in moves:
        clock.is_up()
        after = game.play(point)
        if (winner := after.winner) is mover:
            return [point]
        if winner:
            losing.add(point)
        keeps_turn = keeps_turn or after.to_move is mover
    moves = [point for point in moves if point not in losing] or moves

    def keeping(must_win: bool, turns: int, nodes: int) -> list[Point]:
        budget = Budget(nodes, clock.share(0.4), guide.nodes_a_choice)
        return _Lookahead(game, guide, budget, must_win).good_moves(moves, turns, len(preferred))

    if keeps_turn and (wins := keeping(True, 1, _NODES_TO_WIN)):
        return wins[:MOST_CANDIDATES]
    # The next player's threats come first. Those of later players are met if they can be as well.
    for turns in range(2, min(len(game.players), _MOST_TURNS) + 1):
        moves = keeping(False, turns, _NODES_TO_BLOCK // (turns - 1)) or moves
    return moves[:MOST_CANDIDATES]


class _Lookahead:
    """Asks whether the mover can win within a few turns or, without `must_win`, survive them.

    Two turns of two choices on a large board are too many to try. So it tries only the guide's
    first few cells in each position, and then ever more, until it has tried all or is out of nodes.
    """

    def __init__(self, root: Game, guide: Guide, budget: Budget, must_win: bool) -> None:
        self._root, self._guide, self._budget, self._must_win = root, guide, budget, must_win
        self._width, self._is_narrow = _FIRST_WIDTH, True
        self._known: dict[int, bool] = {}

    def good_moves(self, moves: list[Point], turns: int, preferred: int) -> list[Point]:
        """Those of the moves that reach the aim, by the widest search that was finished."""
        good: list[Point] = []
        with suppress(Spent):
            while self._is_narrow:
                tried = moves[: preferred + max(self._width, MOST_CANDIDATES)]
                self._is_narrow, self._known = len(tried) < len(moves), {}
                found = (at for at in tried if self._is_good(self._root, at, turns))
                if self._must_win:
                    # A win stays one however wide the search, so even an unfinished pass counts.
                    for point in found:
                        good += [point] * (point not in good)
                else:
                    good = list(islice(found, MOST_CANDIDATES))
                self._width *= _WIDENING
        return good

    def _is_good(self, game: Game, point: Point, turns: int) -> bool:
        """Whether this choice reaches the aim, with so many turns left, its own among them."""
        after, mover, player = self._budget.play(game, point), game.to_move, self._root.to_move
        if winner := after.winner:
            return winner is player
        turns -= after.to_move is not mover
        is_too_far = after.move_count - self._root.move_count >= MOST_CHOICES_AHEAD
        if after.outcome or not turns or is_too_far:
            return not self._must_win
        if (key := hash((after.key, turns))) not in self._known:
            assert mover
            self._guide.enter(point, game.number_of(mover), after, self._budget)
            try:
                replies = self._replies(after, turns)
                self._known[key] = any(replies) if after.to_move is player else all(replies)
            finally:
                self._guide.leave()
        return self._known[key]

    def _replies(self, game: Game, turns: int) -> Iterator[bool]:
        points = self._guide.ranked(game, self._budget)
        yield from (self._is_good(game, point, turns) for point in points[: self._width])
        # Only a reader that was not satisfied by those comes this far.
        self._is_narrow |= len(points) > self._width
