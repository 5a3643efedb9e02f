"""The Gymnasium environment, in which the agent has one seat and a bot has the others."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from tttlang.game import Game
from tttlang.game.rules import RuleName
from tttlang.rl import observations
from tttlang.rl.batch import HasBatch
from tttlang.rl.observations import Observation, checked_action
from tttlang.rl.opponents import OpponentChoice, batch_and_opponents
from tttlang.rl.rendering import METADATA, Frame, RenderMode, checked_mode, render
from tttlang.rl.start import Position, Variant, starting_game


def runner_seed(generator: np.random.Generator) -> int:
    """A seed for a runner's own random numbers, which go on from game to game."""
    return int(generator.integers(1 << 63))


class GymEnv(HasBatch, gymnasium.Env[Observation, Any]):
    """A Gymnasium environment. A step is the agent's move and the replies to it.

    `seat` counts from 0, the first to move, and None draws one for each game. With
    `opponent=None` the agent moves for every seat in turn.
    """

    metadata = METADATA

    def __init__(
        self,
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
        self.render_mode = checked_mode(render_mode)
        self.observation_space = observations.observation_space(rules)
        self.action_space = observations.action_space(rules)
        self._batch, self._opponents = batch_and_opponents(start, 1, opponent, seat)
        self._seeded_by: np.random.Generator | None = None
        self._is_playing = False

    @property
    def game(self) -> Game:
        """The game so far."""
        return self._batch.game()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game, and give the agent's first observation and an empty info."""
        super().reset(seed=seed)
        if self.np_random is not self._seeded_by:
            self._seeded_by = self.np_random
            self._batch.runner.seed(runner_seed(self.np_random))
        self._batch.runner.begin()
        return self._observe_after_replies(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the agent's move and the replies, and give Gymnasium's five results."""
        if not self._is_playing:
            raise ResetNeeded("no game is being played; call reset()")
        runner = self._batch.runner
        runner.act(checked_action(action, runner.cells))
        observation = self._observe_after_replies()
        if self._is_playing:
            return observation, 0.0, False, False, {}
        info = {"illegal_move": True} if runner.illegal_mover >= 0 else {}
        return observation, float(runner.last_reward()), True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The present mask, as MaskablePPO asks for it. It is all true once the game is over."""
        mask: NDArray[np.bool_] = self._batch.sampling_masks()[0]
        return mask

    def render(self) -> Frame:
        """The game as text or as a picture, or None, as `render_mode` says."""
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """Stop the opponent, if it is a program."""
        for opponent in self._opponents:
            opponent.close()

    def _observe_after_replies(self) -> Observation:
        """Lets the opponent reply, and gives what the agent sees then."""
        batch, runner = self._batch, self._batch.runner
        if self._opponents:
            self._is_playing = False  # And it stays so, if the opponent fails.
            self._opponents[0].reply(batch)
        self._is_playing = not runner.is_over
        if self.render_mode == "human":
            self.render()
        runner.write_observation(runner.seat)
        return {"observation": batch.first_planes.copy(), "action_mask": batch.first_mask.copy()}
