"""The environments beside OpenSpiel's gomoku and Ludax's variants, on the same games.

A step is one move, and then a new observation and action mask. OpenSpiel is driven in two ways: by
the methods that its own environment and Shimmy call, which give lists, and by the fastest way found
here, which reads both arrays from an observer's buffer. Ludax steps, restarts and observes all its
games in one jitted and vmapped call, on every core, and its time to compile is left out.
"""

import random
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from measure import chosen_parts, least_time, random_game, report
from open_spiel.python.observation import make_observation

from tttlang import Game, rl

SIDE, GAMES, ROUNDS = 15, 256, 7
GOMOKU = pyspiel.load_game("gomoku")
# OpenSpiel's planes are Black's, White's and the turn. Ours are the mover's, the rival's and the
# free cells. Its game mnk has the free cells too, but is several times slower than gomoku.
PLANES = np.array([[0, 1, 2], [1, 0, 2]])

Arrays = Iterator[tuple[np.ndarray, np.ndarray]]


def usual_openspiel(games: list[list[int]]) -> Arrays:
    for moves in games:
        state = GOMOKU.new_initial_state()
        for turn, move in enumerate(moves):
            planes = np.array(state.observation_tensor(), np.int8).reshape(3, SIDE, SIDE)
            planes = planes.take(PLANES[turn & 1], 0)
            mask = np.array(state.legal_actions_mask(), np.int8)
            planes[2] = mask.reshape(SIDE, SIDE)
            yield planes, mask
            state.apply_action(move)
            if state.is_terminal():
                state.rewards()


def tuned_openspiel(games: list[list[int]]) -> Arrays:
    observer = make_observation(GOMOKU)
    buffer = observer.tensor.reshape(3, SIDE, SIDE)
    for moves in games:
        state = GOMOKU.new_initial_state()
        for turn, move in enumerate(moves):
            observer.set_from(state, 0)
            planes = buffer.take(PLANES[turn & 1], 0).astype(np.int8)
            planes[2] = free = planes[0] == planes[1]
            yield planes, free.ravel().view(np.int8)
            state.apply_action(move)
            if state.is_terminal():
                state.rewards()


def pettingzoo(games: list[list[int]]) -> Arrays:
    env = rl.env(SIDE, SIDE, 5)
    for moves in games:
        env.reset()
        for move in moves:
            seen = env.last()[0]
            yield seen["observation"], seen["action_mask"]
            env.step(move)


def gymnasium(games: list[list[int]]) -> Arrays:
    env = rl.GymEnv(SIDE, SIDE, 5, opponent=None)
    for moves in games:
        seen = env.reset()[0]
        for move in moves:
            yield seen["observation"], seen["action_mask"]
            seen = env.step(move)[0]


def vector(env: rl.VectorEnv, actions: np.ndarray) -> Arrays:
    seen = env.reset()[0]
    for row in actions:
        yield seen["observation"], seen["action_mask"]
        seen = env.step(row)[0]


def in_columns(games: list[list[int]], steps: int) -> np.ndarray:
    """Each game over and over, with -1 for the step that begins it again."""
    return np.array([np.resize([*moves, -1], steps) for moves in games]).T.copy()


def seconds(run: Callable[[], Arrays]) -> float:
    return least_time(lambda: deque(run(), maxlen=0))


def check_alike(games: list[list[int]]) -> None:
    drivers = (tuned_openspiel, pettingzoo, gymnasium)
    for moves in games:
        batches = vector(rl.VectorEnv(1, SIDE, SIDE, 5, opponent=None), np.array([moves]).T)
        runs = [*(drive([moves]) for drive in drivers), ((a[0], b[0]) for a, b in batches)]
        for expected, *others in zip(usual_openspiel([moves]), *runs, strict=True):
            for arrays in others:
                for one, other in zip(expected, arrays, strict=True):
                    assert one.dtype == other.dtype and np.array_equal(one, other)


def beside_openspiel() -> None:
    rng = random.Random(1)
    played = (random_game(rng, SIDE, 5) for _ in range(GAMES))
    games = [[(y - 1) * SIDE + x - 1 for _, (x, y) in game.choices] for game in played]
    check_alike(games[:10])
    few, actions = games[:40], in_columns(games, 1000)
    many = rl.VectorEnv(GAMES, SIDE, SIDE, 5, opponent=None)
    runs = {
        "OpenSpiel as usual": (partial(usual_openspiel, few), sum(map(len, few))),
        "OpenSpiel tuned": (partial(tuned_openspiel, games), sum(map(len, games))),
        "rl.env": (partial(pettingzoo, games), sum(map(len, games))),
        "rl.GymEnv": (partial(gymnasium, games), sum(map(len, games))),
        f"rl.VectorEnv of {GAMES} games": (partial(vector, many, actions), (actions >= 0).sum()),
    }
    rounds = [[moves / seconds(run) for run, moves in runs.values()] for _ in range(ROUNDS)]
    rates = dict(zip(runs, map(max, zip(*rounds, strict=True)), strict=True))
    for name, rate in rates.items():
        report(f"{name}, steps/s", rate)
        for peer in list(runs)[:2] if name.startswith("rl.") else ():
            report(f"  times {peer}", rate / rates[peer], at_least=50 if "Vector" in name else 5)


def ludax_driver(name: str) -> Callable[[np.ndarray], Arrays]:
    import jax
    from ludax import LudaxEnvironment, games

    jax.config.update("jax_platforms", "cpu")
    env = LudaxEnvironment(game_str=getattr(games, name))
    start = env.init(jax.random.PRNGKey(0))

    def step(state: Any, action: Any) -> tuple[Any, Any]:
        choose = partial(jax.numpy.where, state.terminated)
        state = jax.tree.map(choose, start, env.step(state, action))
        return state, env.observe(state, state.current_player)

    step_all = jax.jit(jax.vmap(step))
    starts = jax.tree.map(lambda each: jax.numpy.stack([each] * GAMES), start)

    def drive(actions: np.ndarray) -> Arrays:
        states = starts
        for row in actions:
            states, seen = step_all(states, row)
            yield seen.block_until_ready(), states.legal_action_mask

    return drive


def random_cells(start: Game, rng: random.Random) -> list[int]:
    """A random game. It opens in the centre if it can, which Ludax's Pente demands."""
    width, game = start.board.width, start
    if (centre := (width // 2 + 1, start.board.height // 2 + 1)) in start.legal_points():
        game = start.play(centre)
    while not game.outcome:
        game = game.play(rng.choice(game.legal_points()))
    return [(y - 1) * width + x - 1 for _, (x, y) in game.choices]


def share_alike(ours: Arrays, theirs: Arrays) -> float:
    """In what share of the unfinished positions both allow the same moves."""
    next(ours)
    alike = []
    for (_, mask), (_, other) in zip(ours, theirs, strict=False):
        alike += (mask == np.asarray(other)).all(1)[mask.any(1)].tolist()
    return sum(alike) / len(alike)


def beside_ludax(variant: str, name: str) -> None:
    rng, start = random.Random(1), Game(variant=variant)
    games = [random_cells(start, rng) for _ in range(GAMES // 4)] * 4
    actions = in_columns(games, 400).clip(0).astype(np.int32)
    ours = partial(vector, rl.VectorEnv(GAMES, variant=variant, opponent=None), actions)
    theirs = partial(ludax_driver(name), actions)
    report(f"{variant}: masks that equal Ludax's, %", 100 * share_alike(ours(), theirs()))
    rounds = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    our_time, their_time = map(min, zip(*rounds, strict=True))
    report("  Ludax, steps/s", actions.size / their_time)
    report(f"  rl.VectorEnv of {GAMES} games, steps/s", actions.size / our_time)
    report("  times Ludax", their_time / our_time, at_least=10)


PARTS = {
    "gomoku": beside_openspiel,
    "connect-four": partial(beside_ludax, "connect-four", "connect_four"),
    "connect6": partial(beside_ludax, "connect6", "connect_six"),
    "pente": partial(beside_ludax, "pente", "pente"),
}

if __name__ == "__main__":
    for part in chosen_parts(__doc__, PARTS):
        PARTS[part]()
