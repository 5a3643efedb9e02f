"""The shapes of observations and actions, and their symmetries."""

from operator import index
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from tttlang.engine.general.boards import from_game
from tttlang.game import Board, Game, Point, Rules
from tttlang.game.symmetry import permutations
from tttlang.game.symmetry import symmetries as symmetries_of
from tttlang.rl.planes import VARIANT_TYPE, highest_values, mask_of, planes_of

Observation: TypeAlias = dict[str, NDArray[Any]]


def action_space(rules: Rules) -> "spaces.Discrete[np.int64]":
    """The space of actions, which are the cells numbered row by row from 0."""
    return spaces.Discrete(rules.board.width * rules.board.height)


def observation_space(rules: Rules) -> spaces.Space[Any]:
    """The space of observations, each with its planes and its mask of legal actions."""
    cells, highest = rules.board.width * rules.board.height, highest_values(rules)
    return spaces.Dict(
        observation=spaces.Box(0, highest if rules.added else 1, highest.shape, highest.dtype.type),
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


def next_seat(game: Game) -> int:
    """The place in `game.players` of whoever is to move or, at the end, follows the last mover."""
    if game.to_move:
        return game.number_of(game.to_move) - 1
    if game.last_choice:
        return game.number_of(game.last_choice.player) % game.rules.seats
    return game.number_of(game.first_player) - 1


def observe(game: Game) -> Observation:
    """What an environment would show the player whose turn it is, for any game."""
    return {"observation": planes_of(game, next_seat(game)), "action_mask": mask_of(game)}


def symmetries(
    observation: Observation, policy: ArrayLike | None = None, *, rules: Rules | None = None
) -> list[tuple[Observation, NDArray[Any] | None]]:
    """The observation in each way that its board can be turned or mirrored, itself first.

    `policy` has a value for each action, and is turned alike. Both may be batches. A variant needs
    its `rules`, because they may not keep every symmetry: under gravity, down must stay down.
    """
    planes, mask = observation["observation"], observation["action_mask"]
    height, width = planes.shape[-2:]
    board = Board(width, height)
    if rules is None and planes.dtype == VARIANT_TYPE:
        raise ValueError("a variant's symmetries depend on its rules, so give rules=env.rules")
    if rules and rules.board != board:
        raise ValueError(f"the rules are for a {rules.board} board, not for {board}")
    values = None if policy is None else np.asarray(policy)
    if values is not None and values.shape[-1:] != (height * width,):
        raise ValueError(
            f"a policy has a value for each of the {height * width} actions, "
            f"but this has the shape {values.shape}"
        )
    flat = planes.reshape(*planes.shape[:-2], height * width)
    found = []
    for symmetry, permutation in zip(symmetries_of(board), permutations(board), strict=True):
        if rules and symmetry not in rules.rulebook.symmetries:
            continue
        sources = np.array(permutation)
        turned = {
            "observation": flat.take(sources, axis=-1).reshape(planes.shape),
            "action_mask": mask.take(sources, axis=-1),
        }
        found.append((turned, None if values is None else values.take(sources, axis=-1)))
    return found
