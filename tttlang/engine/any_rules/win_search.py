"""Answers one question under any rules: can this player force a win within so many choices?

It is a fail-soft, null-window alpha-beta search on the length of the win. It is not negamax, since
a player may choose twice in a row, and may lose by their own choice. Instead it asks each position
who is to move: the attacker needs one choice that wins in time, and the defender one that does not.
"""

import math
from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from tttlang.engine.any_rules.move_order import MoveOrder, next_to_own_stones
from tttlang.engine.any_rules.retrograde import Retrograde
from tttlang.engine.any_rules.table import Table, game_bytes
from tttlang.game import Game, Player, Point
from tttlang.game.errors import IllegalChoice

UNLIMITED = 1 << 30
"""A depth that no game reaches."""
NEVER = math.inf
"""The length of a win that cannot be forced."""

_NODES_A_SLICE = 200
_NODES_BEFORE_RETROGRADE = 30_000
_SHALLOW = 2  # Up to this depth, to try the choices in turn is as quick as to look at all first.
_PLIES_WITH_SYMMETRY = 3  # Deeper than this, few positions are symmetric, and looking costs more.
_MOST_GAMES_KEPT = 100  # With more choices, a position is made again when its turn comes.
_CELLS_A_GAME = 8  # So many listed cells take about the memory of one game.


class Question(NamedTuple):
    """Whose win is sought, and how its length is counted."""

    attacker: Player
    counts_defences: bool = True
    """Whether the defender's choices count too."""
    is_narrow: bool = False
    """Whether the attacker plays only next to their own stones. Only a win is then a proof."""


class Answer(NamedTuple):
    """What a search to some depth has proved."""

    length: float
    """If this is within the depth, the win takes at most so long. If not, it takes at least so."""
    best: Point | None
    """The choice with which the player to move got their way, if they did."""


class TooDeep(Exception):
    """The line that the search was following would not fit in its memory."""


_Bounds: TypeAlias = tuple[float, float, Point | None]
"""The least and the most that the win can take, and the choice that last got the mover's way."""
_UNKNOWN: _Bounds = (0, NEVER, None)
_Node: TypeAlias = Generator[tuple[Game, float] | None, float, Answer]
"""Yields each position and depth to be searched, and is sent the length. None is a pause."""


class WinSearch:
    """The table and the move order that the questions about one game share."""

    def __init__(self, game: Game, memory: int) -> None:
        self.nodes = 0
        """How many choices have been tried."""
        self.order = MoveOrder(game)
        self._table: Table[_Bounds] = Table(memory // 4)
        self._retrograde = Retrograde(game, memory // 4)
        self._pause_at = _NODES_A_SLICE
        # The other half is for the stacks of two deep searches, one for each player's win.
        self._most_games_held = max(1000, memory // 4 // game_bytes(game))

    def ask(self, game: Game, question: Question, depth: float) -> Generator[None, None, Answer]:
        """Search to this depth, yielding now and then so that the caller can stop or take turns.

        The stack is a list, since a game may be far deeper than Python's recursion limit.
        """
        if game.outcome:
            return Answer(0 if game.winner == question.attacker else NEVER, None)
        held = [0]
        stack = [self._node(game, question, depth, 0, held)]
        length: float = None  # type: ignore[assignment]  # What starts a generator.
        while True:
            try:
                wanted = stack[-1].send(length)
            except StopIteration as end:
                answer: Answer = end.value
                stack.pop()
                if not stack:
                    return answer
                del held[len(stack) + 1 :]
                length = answer.length
                continue
            length = None  # type: ignore[assignment]
            if wanted:
                stack.append(self._node(wanted[0], question, wanted[1], len(stack), held))
            if self.nodes >= self._pause_at:
                self._pause_at = self.nodes + _NODES_A_SLICE
                if depth == UNLIMITED and self.nodes > _NODES_BEFORE_RETROGRADE:
                    next(self._retrograde.steps, None)
                yield

    def _node(
        self, game: Game, question: Question, depth: float, ply: int, held: list[int]
    ) -> _Node:
        """Search one unfinished position. `held[ply]` counts the games that the stack keeps."""
        attacker, counts_defences, is_narrow = question
        attacks = game.to_move is attacker
        cost = 1 if attacks or counts_defences else 0
        if cost > depth:
            return Answer(cost, None)
        # After most defences the same choice wins as after the last, and trying it costs far less
        # than listing a large board's cells.
        if attacks and (killer := self.order.killers.get(game.move_count)) and depth <= _SHALLOW:
            with suppress(IllegalChoice):
                self.nodes += 1
                if game.play(killer).winner is attacker:
                    return Answer(cost, killer)
        key = (attacker is game.players[0], counts_defences, is_narrow, game.key)
        least, most, hint = self._table.get(key) or _UNKNOWN
        # The table's choice may have been for another depth, so the root finds its own.
        if ply and (most <= depth or least > depth):
            return Answer(most if most <= depth else least, None)
        if ply and depth > _SHALLOW and self._retrograde.rules_out(game, attacker):
            return Answer(NEVER, None)

        depth -= cost
        points, is_deep = self.order.choices(game, hint), depth >= _SHALLOW
        if is_narrow and attacks:
            points = next_to_own_stones(game, points) or points[:1]
        first, best = points[0], None
        # The length after the mover's best choice so far. The attacker lowers it; the other raises.
        length: float = NEVER if attacks else 0
        # Choices still to be searched, each with the position that it leads to, if that is made.
        pending: dict[Point, Game | None] = dict.fromkeys(points)
        keeps_games = len(points) <= _MOST_GAMES_KEPT
        held.append(held[-1] + 1 + len(points) // (1 if keeps_games else _CELLS_A_GAME))
        if is_deep:
            if held[-1] > self._most_games_held and ply > _SHALLOW:
                raise TooDeep
            # Before any long search, look for a choice that ends the game the mover's way.
            for point in points:
                self.nodes += 1
                after = game.play(point)
                pending[point] = after if keeps_games else None
                if after.outcome and (after.winner is attacker) == attacks:
                    pending = {point: after}
                    break
            if ply < _PLIES_WITH_SYMMETRY and keeps_games and len(pending) > 1:
                pending = _without_mirror_images(pending)
            yield None

        order, reply = iter(list(pending)), None
        while pending:
            # The cell with which the rival refuted the last choice is often the one to take.
            point = reply if reply and reply in pending else next(order)
            if point not in pending:
                continue
            if (made := pending.pop(point)) is None:
                self.nodes += 1
            after = made or game.play(point)
            if outcome := after.outcome:
                found = 0 if outcome.winner is attacker else NEVER
            elif counts_defences and depth < 1:
                found = 1
            else:
                found = yield after, depth
                reply = self.order.killers.get(after.move_count)
            if (found <= depth) == attacks:
                length, best = found, point
                self.order.reward(game, point, point == first)
                break
            if (found < length) == attacks:
                length = found

        if length <= depth:
            most = min(most, length + cost)
        else:
            least = max(least, length + cost)
        self._table.put(key, (least, most, best or hint))
        return Answer(length + cost, best)


def _without_mirror_images(choices: dict[Point, Game | None]) -> dict[Point, Game | None]:
    """The first of each set of choices whose positions are the same when turned or mirrored."""
    kept: dict[object, Point] = {}
    for point, after in choices.items():
        # A finished game's key does not say who won it.
        kept.setdefault(after.symmetric_key if after and not after.outcome else point, point)
    return {point: choices[point] for point in kept.values()}
