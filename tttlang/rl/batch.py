"""The games of one environment, with the NumPy arrays that their observations are written to."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tttlang.engine.general.arrays import Numbers
from tttlang.engine.general.boards.from_game import asks_rulebook, board_of, point_of
from tttlang.game import Game, Rules
from tttlang.rl.observer import Observer
from tttlang.rl.planes import highest_values, planes_of
from tttlang.rl.runner import EVERY_SEAT, GameRunner, report_all, write_masks


def memory_of(array: NDArray[Any], kind: str = "B") -> Numbers:
    """The array's memory as plain numbers, so that uncompiled code meets none of NumPy's."""
    memory: Any = array.data
    return cast(Numbers, memory.cast("B") if kind == "B" else memory.cast("B").cast(kind))


class EnvBatch:
    """A runner for each game. Row n of `planes` and `masks` is game n's last observation."""

    def __init__(
        self, start: Game | Rules, count: int = 1, seat: int = EVERY_SEAT, replies: bool = False
    ) -> None:
        self._arguments = start, count, seat, replies
        # The pickles of earlier releases give only the rules.
        self._start = start = start if isinstance(start, Game) else Game.under(start)
        self._highest = highest_values(start.rules)
        stand_in = self._write_planes if asks_rulebook(start.rules) else None
        self._observer = Observer(start, len(self._highest), stand_in)
        self.runners = [
            GameRunner(board_of(start), self._observer, row, seat, replies) for row in range(count)
        ]
        self.renew_arrays()
        self.rewards = np.empty(count, np.int16)
        self.ends, self.illegal_moves = np.empty((2, count), np.bool_)
        # To copy these small arrays at each step costs less than to get at new ones' memory.
        self._results = (
            memory_of(self.rewards, "h"),
            *map(memory_of, (self.ends, self.illegal_moves)),
        )
        # For a single game, which cannot spare the time to look these up at each step.
        self.runner = self.runners[0]
        self.first_planes, self.first_mask = self.planes[0], self.masks[0]
        self._known: dict[int, tuple[int, Game]] = {}

    def renew_arrays(self) -> None:
        """Write to new `planes` and `masks`, so that the last ones can be given away uncopied."""
        count, highest = len(self.runners), self._highest
        self.planes = np.empty((count, *highest.shape), highest.dtype)
        self.masks = np.empty((count, self.runners[0].cells), np.int8)
        kind = "B" if highest.itemsize == 1 else "h"
        self._observer.aim(memory_of(self.planes, kind), memory_of(self.masks))

    def report(self, actions: Numbers | None) -> int:
        """Play any actions, and write every game's arrays anew. Gives how many games forfeited."""
        self.renew_arrays()
        rewards, ends, illegal_moves = self._results
        return report_all(self.runners, rewards, ends, illegal_moves, actions)

    def _write_planes(self, row: int, place: int) -> None:
        self.planes[row] = planes_of(self.game(row), place)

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

    def sampling_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game, or all actions if it is over.

        Maskable samplers refuse an empty mask, and are still asked for an action in such a game.
        """
        masks = np.empty(self.masks.shape, np.bool_)
        write_masks(self.runners, memory_of(masks))
        for number, runner in enumerate(self.runners):
            if runner.is_over:
                masks[number] = True
        return masks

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
