"""The PettingZoo environment, in which every seat is an agent."""

from typing import Any

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from tttlang.game import Game
from tttlang.game.rules import RuleName
from tttlang.rl import observations
from tttlang.rl.batch import EnvBatch, HasBatch
from tttlang.rl.observations import Observation, checked_action
from tttlang.rl.rendering import METADATA, Frame, RenderMode, checked_mode, render
from tttlang.rl.start import Position, Variant, starting_game


class Env(HasBatch, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """A PettingZoo AEC environment. The agents are player_0, player_1 and so on, in turn.

    A turn may be several steps. What is left out is as in the `variant`, or else as in tic-tac-toe
    or, under a `rule`, as in gomoku.
    """

    metadata = {**METADATA, "name": "tttlang_v0", "is_parallelizable": False}  # noqa: RUF012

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
        render_mode: RenderMode | None = None,
    ) -> None:
        super().__init__()
        start = starting_game(width, height, win_length, players, exact, rule, variant, position)
        self.rules = rules = start.rules
        self.render_mode = checked_mode(render_mode)
        self._batch = EnvBatch(start)
        self._seats = {f"player_{seat}": seat for seat in range(rules.seats)}
        self.possible_agents = list(self._seats)
        self.observation_spaces = {
            agent: observations.observation_space(rules) for agent in self._seats
        }
        self.action_spaces = {agent: observations.action_space(rules) for agent in self._seats}
        # PettingZoo's wrapper that enforces a reset costs more than a step does.
        self._begin()

    @property
    def game(self) -> Game:
        """The game so far."""
        return self._batch.game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of this agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The space of this agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game. It has no chance in it, so the seed changes nothing."""
        self._begin()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """The board from this agent's side. Its mask is empty unless the turn is its own."""
        batch = self._batch
        batch.runner.write_observation(self._seats[agent])
        return {"observation": batch.first_planes.copy(), "action_mask": batch.first_mask.copy()}

    def step(self, action: Any) -> None:
        """Play the selected agent's move. Once the game is over, each agent steps with None."""
        runner = self._batch.runner
        if runner.is_over:
            if not self.agents:
                raise ResetNeeded("the game is over; call reset()")
            self._was_dead_step(action)
            return
        if runner.play(checked_action(action, runner.cells)):
            self._finish()
        self.agent_selection = self.possible_agents[runner.mover]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Frame:
        """The game as text or as a picture, or None, as `render_mode` says."""
        return render(self.game, self.render_mode)

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _begin(self) -> None:
        self._batch.runner.begin()
        self.agents = agents = self.possible_agents.copy()
        self.agent_selection = agents[0]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}

    def _finish(self) -> None:
        # Only the last move has rewards, so no earlier step need clear or add them.
        runner = self._batch.runner
        self.rewards = {agent: float(runner.reward(seat)) for agent, seat in self._seats.items()}
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)
        if runner.illegal_mover >= 0:
            self.infos[self.agent_selection] = {"illegal_move": True}
