"""Finds the positions that can never be won, in a small game whose stones vanish.

Such a game comes back to the same stones with fewer moves left. To a search those are new
positions, so it proves a draw again for every count of moves, which for `vanishing` is millions.
Retrograde analysis leaves the count out, and works back from the wins. Whoever cannot win without
the limit cannot win with it, since the limit only turns unfinished games into draws.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice
from math import perm

from tttlang.engine.any_rules.table import game_bytes
from tttlang.engine.clock import Clock
from tttlang.engine.search import COMPILED
from tttlang.game import Game, Player
from tttlang.game.rules.board import Blocked, Gravity, Layers, Wrap
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import Exact, LoseLength, Misere, Shared
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import MoveLimit, TurnLength

# The rules that are known not to look at how many moves are left, and the limit itself.
_KNOWN_RULES = (
    *(Layers, Exact, Wrap, Blocked, Gravity, Shapes, Captures, MaxStones),
    *(Shared, Misere, LoseLength, TurnLength, MoveLimit),
)
_MOST_POSITIONS = 40_000
_POSITIONS_A_SLICE = 100
_NODES_A_SLICE = 200_000 if COMPILED else 2000


class Retrograde:
    """The analysis of one game, from its start. It knows nothing until it is complete."""

    def __init__(self, game: Game, memory: int) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._winnable: dict[Player, set[int]] = {}
        most = min(_MOST_POSITIONS, memory // (game_bytes(game) + 600))
        self._steps = self._analyse(game, most) if _is_suited(game, most) else iter(())

    def advance(self, nodes: int, clock: Clock) -> None:
        """Work for about as long as a search of so many nodes takes, or until memory is full."""
        for _ in islice(self._steps, nodes // _NODES_A_SLICE):
            if clock.is_up():
                break

    def rules_out(self, game: Game, player: Player) -> bool:
        """Whether the player is known to have no forced win in this position."""
        if game.outcome:
            return game.winner != player
        return bool(self._winnable) and self._numbers[_key(game)] not in self._winnable[player]

    def _analyse(self, game: Game, most: int) -> Iterator[None]:
        # Breadth first, so that each position is met with the most moves that it can have left.
        queue = deque([game.restart()])
        numbers = {_key(queue[0]): 0}
        movers: list[Player | None] = []
        choices: list[int] = []
        parents: list[list[int]] = [[]]
        won_from: dict[Player, list[int]] = {player: [] for player in game.players}
        while queue:
            before, number = queue.popleft(), len(movers)
            afters = [before.play(point) for point in before.legal_points()]
            movers.append(before.to_move)
            choices.append(len(afters))
            for after in afters:
                if after.winner:
                    won_from[after.winner].append(number)
                elif not after.outcome:
                    child = numbers.setdefault(_key(after), len(numbers))
                    if child == len(parents):
                        parents.append([])
                        queue.append(after)
                    parents[child].append(number)
            if len(numbers) > most:
                return
            if number % _POSITIONS_A_SLICE == 0:
                yield
        self._numbers = numbers
        for player, pending in won_from.items():
            # A position is won once one of the player's choices is, or all of the rival's.
            needed = [1 if mover == player else n for mover, n in zip(movers, choices, strict=True)]
            self._winnable[player] = set()
            while pending:
                needed[number := pending.pop()] -= 1
                if needed[number] == 0:
                    self._winnable[player].add(number)
                    pending += parents[number]


def _is_suited(game: Game, most: int) -> bool:
    """Whether the analysis is sound for the rules, and the positions recur and seem few enough."""
    rules, cells = game.rules, game.board.width * game.board.height
    stones = next((2 * rule.most for rule in rules.added if isinstance(rule, MaxStones)), cells)
    return (
        rules.has_only(*_KNOWN_RULES)
        and stones < cells
        and 2 * perm(cells, min(stones, 10)) // len(rules.rulebook.symmetries) <= most
    )


def _key(game: Game) -> Hashable:
    """Like `Game.symmetric_key`, but the same however many moves are left."""
    rulebook, state = game.rules.rulebook, game.state
    state = replace(state, memory={**state.memory, MoveLimit: 0})
    return state.seat, rulebook.least_image(state.grid, state)
