"""The games of one environment, with the NumPy arrays that their observations are written to."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tttlang.engine.general.arrays import Numbers
from tttlang.engine.general.boards.from_game import playout_board_of, point_of
from tttlang.game import Board, Game, Rules
from tttlang.game.rules import RuleName
from tttlang.rl.observations import planes_shape, whole_number
from tttlang.rl.runner import EVERY_SEAT, GameRunner


def rules_from(
    width: int | None,
    height: int | None,
    win_length: int | None,
    players: int,
    exact: bool,
    rule: RuleName | None,
) -> Rules:
    """The rules that an environment's arguments describe, with the usual values for None."""
    usual = Rules.given(rule=rule).board
    board = Board(
        usual.width if width is None else whole_number("width", width),
        usual.height if height is None else whole_number("height", height),
    )
    length = None if win_length is None else whole_number("win_length", win_length)
    return Rules.given(board, length, exact, rule, whole_number("players", players))


def memory_of(array: NDArray[Any], kind: str = "B") -> Numbers:
    """The array's memory as plain numbers, so that uncompiled code meets none of NumPy's."""
    return cast(Numbers, cast(Any, array.data).cast("B").cast(kind))


class EnvBatch:
    """A `GameRunner` for each game. Row n of `planes` and `masks` is game n's last observation."""

    def __init__(
        self, rules: Rules, count: int = 1, seat: int = EVERY_SEAT, replies: bool = False
    ) -> None:
        self._arguments = rules, count, seat, replies
        self._start = Game.under(rules)
        self.planes = np.zeros((count, *planes_shape(rules)), np.int8)
        self.masks = np.zeros((count, rules.board.width * rules.board.height), np.int8)
        rows = map(memory_of, self.planes), map(memory_of, self.masks)
        self.runners = [
            GameRunner(playout_board_of(self._start), planes, mask, seat, replies)
            for planes, mask in zip(*rows, strict=True)
        ]
        # For a single game, which cannot spare the time to look these up at each step.
        self.runner = self.runners[0]
        self.first_planes, self.first_mask = self.planes[0], self.masks[0]
        self._known: dict[int, tuple[int, Game]] = {}

    def game(self, number: int = 0) -> Game:
        """One of the games as a `Game`. It is made only on request, from the last one given."""
        runner = self.runners[number]
        games, game = self._known.get(number, (0, self._start))
        if games != runner.games:
            game = self._start
        for cell in runner.moves(game.move_count):
            game = game.play(point_of(game, cell))
        self._known[number] = runner.games, game
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        # Copied as they are, the runners would no longer write to the copied arrays.
        return EnvBatch, self._arguments, [runner.saved() for runner in self.runners]

    def __setstate__(self, state: list[tuple[Any, ...]]) -> None:
        for runner, saved in zip(self.runners, state, strict=True):
            runner.restore(saved)


class HasBatch:
    """The base of every environment, which lets it load the pickles of earlier releases."""

    _batch: EnvBatch

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Version 0.2 stored the batch under another name.
        vars(self).update({"_batch" if key == "_hall" else key: state[key] for key in state})
