"""Environments for reinforcement learning, on any board, with any rule and number of players.

`env` makes one for PettingZoo, in which every seat is an agent. `GymEnv` is one for Gymnasium, in
which a bot has the other seats, and `VectorEnv` steps many of those at once.
"""

from importlib.util import find_spec

if not all(map(find_spec, ("numpy", "gymnasium", "pettingzoo"))):
    raise ModuleNotFoundError(
        "tttlang.rl needs tttlang[rl]: in tttlang's folder, pip install '.[rl]'"
    )

import gymnasium

from tttlang.rl.gymnasium_env import GymEnv
from tttlang.rl.observations import observe, point_of, symmetries
from tttlang.rl.opponents import OpponentError
from tttlang.rl.pettingzoo_env import Env as env
from tttlang.rl.vector_env import VectorEnv

__all__ = ["GymEnv", "OpponentError", "VectorEnv", "env", "observe", "point_of", "symmetries"]

gymnasium.register(
    "tttlang/TicTacToe-v0", "tttlang.rl:GymEnv", vector_entry_point="tttlang.rl:VectorEnv"
)
