"""The shapes of observations and actions, and their symmetries."""

from operator import index
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from tttlang.engine.general.boards import from_game
from tttlang.game import Board, Game, Point, Rules
from tttlang.game.symmetry import permutations

Observation: TypeAlias = dict[str, NDArray[np.int8]]


def planes_shape(rules: Rules) -> tuple[int, int, int]:
    """The shape of an observation: a plane for each seat, and one for the free cells."""
    return rules.seats + 1, rules.board.height, rules.board.width


def action_space(rules: Rules) -> "spaces.Discrete[np.int64]":
    """The space of actions, which are the cells numbered row by row from 0."""
    return spaces.Discrete(rules.board.width * rules.board.height)


def observation_space(rules: Rules) -> spaces.Space[Any]:
    """The space of observations, each with its planes and its mask of legal actions."""
    cells = rules.board.width * rules.board.height
    return spaces.Dict(
        observation=spaces.Box(0, 1, planes_shape(rules), np.int8),
        action_mask=spaces.Box(0, 1, (cells,), np.int8),
    )


def whole_number(name: str, number: Any) -> int:
    """The value as a plain int, or a TypeError that names it. NumPy's integers will do."""
    try:
        return index(number)
    except TypeError:
        raise TypeError(f"{name} is a whole number, not {number!r:.60}") from None


def checked_action(action: Any, cells: int) -> int:
    """The action as a plain number. The compiled code trusts it to be on the board."""
    cell = whole_number("an action", action)
    if not 0 <= cell < cells:
        raise ValueError(f"an action is 0 to {cells - 1}, not {cell}")
    return cell


def point_of(game: Game, action: Any) -> Point:
    """The cell of the game's board that an action names."""
    return from_game.point_of(game, checked_action(action, game.board.width * game.board.height))


def observe(game: Game) -> Observation:
    """What an environment would show the player whose turn it is, for any game."""
    rules = game.rules
    mover = (game.number_of(game.first_player) - 1 + game.move_count) % rules.seats
    planes = np.zeros(planes_shape(rules), np.int8)
    for player, (x, y) in game.position + game.choices:
        planes[(game.number_of(player) - 1 - mover) % rules.seats, y - 1, x - 1] = 1
    planes[-1] = 1 - planes.sum(axis=0)
    mask = planes[-1] * np.int8(game.outcome is None)
    fouls = game.forbidden_points()
    if len(fouls) < mask.sum():
        for x, y in fouls:
            mask[y - 1, x - 1] = 0
    return {"observation": planes, "action_mask": mask.ravel()}


def symmetries(
    observation: Observation, policy: ArrayLike | None = None
) -> list[tuple[Observation, NDArray[Any] | None]]:
    """The observation in each way that its board can be turned or mirrored, itself first.

    `policy` has a value for each action, and is turned alike. Both may be batches.
    """
    planes, mask = observation["observation"], observation["action_mask"]
    height, width = planes.shape[-2:]
    values = None if policy is None else np.asarray(policy)
    if values is not None and values.shape[-1:] != (height * width,):
        raise ValueError(
            f"a policy has a value for each of the {height * width} actions, "
            f"but this has the shape {values.shape}"
        )
    flat = planes.reshape(*planes.shape[:-2], height * width)
    found = []
    for permutation in permutations(Board(width, height)):
        sources = np.array(permutation)
        turned = {
            "observation": flat.take(sources, axis=-1).reshape(planes.shape),
            "action_mask": mask.take(sources, axis=-1),
        }
        found.append((turned, None if values is None else values.take(sources, axis=-1)))
    return found
