"""Many games of the Gymnasium environment, stepped together."""

from collections.abc import Mapping, Sequence
from itertools import compress
from types import MappingProxyType
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tttlang.engine.general.arrays import Numbers
from tttlang.engine.general.boards.board import most_moves
from tttlang.game import Game
from tttlang.game.rules import RuleName
from tttlang.rl import observations
from tttlang.rl.batch import HasBatch, memory_of
from tttlang.rl.gymnasium_env import runner_seed
from tttlang.rl.observations import Observation, whole_number
from tttlang.rl.opponents import OpponentChoice, batch_and_opponents
from tttlang.rl.rendering import METADATA, RenderMode, checked_mode, render
from tttlang.rl.runner import check_actions, step_all
from tttlang.rl.start import Position, Variant, starting_game

MAX_GAMES = 100_000
MAX_CELLS = 100_000_000

_Step = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class VectorEnv(HasBatch, gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` games of `GymEnv`. Game n plays as that would with the seed `seed + n`.

    `max_episode_steps` and `autoreset_mode` mean what they do in Gymnasium. By default, the step
    after a game's end ignores its action, and begins the next game.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    # The pickles of earlier releases lack these three.
    autoreset_mode = AutoresetMode.NEXT_STEP
    max_episode_steps: int | None = None
    _set_attributes: Mapping[str, Sequence[Any]] = MappingProxyType({})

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
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        start = starting_game(width, height, win_length, players, exact, rule, variant, position)
        self.rules = rules = start.rules
        self.num_envs = count = whole_number("num_envs", num_envs)
        # A board keeps its moves, and where stones are lifted those can outnumber its cells.
        size = max(rules.board.width * rules.board.height, most_moves(rules))
        most = min(MAX_GAMES, MAX_CELLS // size)
        if not 1 <= count <= most:
            raise ValueError(f"num_envs is 1 to {most:,} on a {rules.board} board, not {count}")
        self.render_mode = checked_mode(render_mode)
        self.max_episode_steps = _step_limit(max_episode_steps)
        self._steps = np.zeros(count, np.int64)
        """How many steps each game has had. They are counted only where there is a limit."""
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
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
        if self.max_episode_steps:
            self._steps[chosen] = 0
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
        batch, cells = self._batch, np.ascontiguousarray(cells, np.int64)
        if self.autoreset_mode is AutoresetMode.NEXT_STEP and not self.max_episode_steps:
            # The runners do all of this by themselves, in compiled code.
            check_actions(batch.runners, numbers := memory_of(cells, "q"))
            if not self._opponents:
                return self._report(numbers)
            step_all(batch.runners, numbers)
            return self._observe_after_replies()
        self._act_or_begin(cells)
        observation, rewards, ends, _, info = self._observe_after_replies()
        truncations = self._truncations()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (ended := ends | truncations).any():
            info = self._final_info(observation, info, ended)
            self._begin(ended)
            observation = self._observe_after_replies()[0]
        return observation, rewards, ends, truncations, info

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each game, which is true for each legal action, or all true if it is over."""
        return self._batch.sampling_masks()

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what this method or attribute of a `GymEnv` gives.

        The games are no separate environments, so they cannot be reset, stepped or closed so.
        """
        values = self._set_attributes.get(name) or self._attribute_of_each(name)
        return tuple(each(*args, **kwargs) if callable(each) else each for each in values)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call` without arguments, as in Gymnasium's own vector environments."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Give each game an attribute: its own value from a list or a tuple, or else this one."""
        if name == "game":
            raise AttributeError("game cannot be set; `position` says where the games begin")
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"{self.num_envs} games need as many values, not {len(values)}")
        self._set_attributes = {**self._set_attributes, name: tuple(values)}

    def render(self) -> tuple[Any, ...] | None:
        """Each game as text or as a picture, or None, as `render_mode` says."""
        frames = self.call("render")
        return None if all(frame is None for frame in frames) else frames

    def close_extras(self, **kwargs: Any) -> None:
        """Stop the opponents that are programs. Gymnasium's `close` calls this."""
        for opponent in self._opponents:
            opponent.close()

    def _attribute_of_each(self, name: str) -> Sequence[Any]:
        match name:
            case "action_masks":
                return list(self.action_masks())
            case "game":
                return self.games
            case "render":
                return list(map(render, self.games, self.call("render_mode")))
            case "action_space" | "observation_space":
                return [getattr(self, f"single_{name}")] * self.num_envs
            case "rules" | "render_mode" | "metadata" | "spec":
                return [getattr(self, name)] * self.num_envs
        raise AttributeError(f"a game of a VectorEnv has no attribute {name!r}")

    def _truncations(self) -> NDArray[np.bool_]:
        """Which games have had all their steps. As with `TimeLimit`, they may be over as well."""
        if not self.max_episode_steps:
            return np.zeros(self.num_envs, np.bool_)
        return self._steps >= self.max_episode_steps

    def _act_or_begin(self, cells: NDArray[np.int64]) -> None:
        """Play an action in each game that goes on, and begin anew those that have ended."""
        batch = self._batch
        ended = self._truncations() | [runner.is_over for runner in batch.runners]
        if self.autoreset_mode is AutoresetMode.DISABLED and ended.any():
            raise ResetNeeded(f"game {ended.argmax()} has ended; call reset() with a reset_mask")
        # Checked here, because `check_actions` knows nothing of truncation.
        if (off_board := ~ended & ((cells < 0) | (cells >= batch.runner.cells))).any():
            last, number = batch.runner.cells - 1, off_board.argmax()
            raise ValueError(f"an action is 0 to {last}, not {cells[number]} (in game {number})")
        if going_on := list(compress(batch.runners, (~ended).tolist())):
            step_all(going_on, memory_of(cells[~ended], "q"))
        self._steps += 1
        self._begin(ended)

    def _begin(self, chosen: NDArray[np.bool_]) -> None:
        for number in chosen.nonzero()[0].tolist():
            self._batch.runners[number].begin()
        self._steps[chosen] = 0

    def _final_info(
        self, observation: Observation, info: dict[str, Any], ended: NDArray[np.bool_]
    ) -> dict[str, Any]:
        """The info that holds the last observation and info of games that begin again at once."""
        final = np.full(self.num_envs, None, object)
        for number in ended.nonzero()[0].tolist():
            final[number] = {key: rows[number].copy() for key, rows in observation.items()}
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": info,
            "_final_info": ended.copy(),
        }

    def _observe_after_replies(self) -> _Step:
        """Lets the opponents reply, and tells how the games stand then."""
        self._is_playing = False  # And it stays so, if an opponent fails.
        for opponent in self._opponents:
            opponent.reply(self._batch)
        self._is_playing = True
        return self._report()

    def _report(self, actions: Numbers | None = None) -> _Step:
        """Tells how the games stand, after any actions that no opponent need answer."""
        batch = self._batch
        forfeits = batch.report(actions)
        if self.render_mode == "human":
            self.render()
        observation = {"observation": batch.planes, "action_mask": batch.masks}
        # Gymnasium pairs each key of a vector's info with a mask of the games that have it.
        keys = ("illegal_move", "_illegal_move")
        info = {key: batch.illegal_moves.copy() for key in keys} if forfeits else {}
        truncations = np.zeros(self.num_envs, np.bool_)
        return observation, batch.rewards.astype(float), batch.ends.copy(), truncations, info


def _step_limit(steps: int | None) -> int | None:
    if steps is None or steps == -1:  # As for gymnasium.make, -1 is no limit.
        return None
    if (limit := whole_number("max_episode_steps", steps)) < 1:
        raise ValueError(f"max_episode_steps is at least 1, not {limit}")
    return limit
