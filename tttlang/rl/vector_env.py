"""Many games of the Gymnasium environment, stepped together."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tttlang.game import Game
from tttlang.game.rules import RuleName
from tttlang.rl import observations
from tttlang.rl.batch import HasBatch, memory_of
from tttlang.rl.gymnasium_env import runner_seed
from tttlang.rl.observations import Observation, whole_number
from tttlang.rl.opponents import OpponentChoice, batch_and_opponents
from tttlang.rl.rendering import METADATA, RenderMode, checked_mode, render
from tttlang.rl.start import Position, Variant, starting_game

MAX_GAMES = 100_000
MAX_CELLS = 100_000_000

_Step = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class VectorEnv(HasBatch, gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` games of `GymEnv`. Game n plays as that would with the seed `seed + n`.

    The step after a game's end ignores its action, and begins the next game.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        width: int | None = None,
        height: int | None = None,
        win_length: int | None = None,
        players: int | None = None,
        *,
        exact: bool = False,
        rule: RuleName | None = None,
        variant: Variant | None = None,
        position: Position | None = None,
        opponent: OpponentChoice | None = "random",
        seat: int | None = 0,
        render_mode: RenderMode | None = None,
    ) -> None:
        start = starting_game(width, height, win_length, players, exact, rule, variant, position)
        self.rules = rules = start.rules
        self.num_envs = count = whole_number("num_envs", num_envs)
        most = min(MAX_GAMES, MAX_CELLS // (rules.board.width * rules.board.height))
        if not 1 <= count <= most:
            raise ValueError(f"num_envs is 1 to {most:,} on a {rules.board} board, not {count}")
        self.render_mode = checked_mode(render_mode)
        self.single_observation_space = observations.observation_space(rules)
        self.single_action_space = observations.action_space(rules)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._batch, self._opponents = batch_and_opponents(start, count, opponent, seat)
        for runner in self._batch.runners:
            runner.seed(runner_seed(self.np_random))
        self._is_playing = False

    @property
    def games(self) -> tuple[Game, ...]:
        """Each game so far."""
        return tuple(map(self._batch.game, range(self.num_envs)))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin new games, and give their observations and an empty info.

        The option "reset_mask" says which games begin afresh. Without it they all do.
        """
        count = self.num_envs
        seeds: Sequence[int | None] = [None] * count
        if isinstance(seed, Sequence):
            seeds = seed
        elif seed is not None:
            super().reset(seed=seed)
            seeds = range(seed, seed + count)
        chosen = np.asarray((options or {}).get("reset_mask", [True] * count))
        if len(seeds) != count:
            raise ValueError(f"{count} games need {count} seeds, not {len(seeds)}")
        if chosen.shape != (count,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask is an array of {count} truth values")
        if not (self._is_playing or chosen.all()):
            raise ResetNeeded("no games are being played; call reset() without a reset_mask")
        for runner, own_seed, is_chosen in zip(self._batch.runners, seeds, chosen, strict=True):
            if is_chosen:
                if own_seed is not None:
                    runner.seed(runner_seed(seeding.np_random(own_seed)[0]))
                runner.begin()
        return self._observe_after_replies()[0], {}

    def step(self, actions: ArrayLike) -> _Step:
        """Play an action in each game, and give Gymnasium's five results as batches."""
        if not self._is_playing:
            raise ResetNeeded("no games are being played; call reset()")
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, not {cells.dtype}")
        if cells.shape != (self.num_envs,):
            raise ValueError(f"the actions need the shape ({self.num_envs},), not {cells.shape}")
        batch = self._batch
        batch.step_all(batch.runners, memory_of(np.ascontiguousarray(cells, np.int64), "q"))
        return self._observe_after_replies()

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each game, which is true for each legal action."""
        for runner in self._batch.runners:
            runner.write_observation(runner.seat)
        return self._batch.masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Each game as text or as a picture, or None, as `render_mode` says."""
        frames = tuple(render(game, self.render_mode) for game in self.games)
        return frames if self.render_mode in ("ansi", "rgb_array") else None

    def close_extras(self, **kwargs: Any) -> None:
        """Stop the opponents that are programs. Gymnasium's `close` calls this."""
        for opponent in self._opponents:
            opponent.close()

    def _observe_after_replies(self) -> _Step:
        """Lets the opponents reply, and tells how the games stand then."""
        batch, count = self._batch, self.num_envs
        self._is_playing = False  # And it stays so, if an opponent fails.
        for opponent in self._opponents:
            opponent.reply(batch)
        self._is_playing = True
        if self.render_mode == "human":
            self.render()
        rewards = np.empty(count, np.int16)
        ends, illegal = np.empty(count, np.bool_), np.empty(count, np.bool_)
        batch.report_all(
            batch.runners, memory_of(rewards, "h"), memory_of(ends), memory_of(illegal)
        )
        observation = {"observation": batch.planes.copy(), "action_mask": batch.masks.copy()}
        # Gymnasium pairs each key of a vector's info with a mask of the games that have it.
        info = {"illegal_move": illegal, "_illegal_move": illegal.copy()}
        truncations = np.zeros(count, np.bool_)
        return observation, rewards.astype(float), ends, truncations, info if illegal.any() else {}
