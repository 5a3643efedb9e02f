"""`strong` in the variants: against OpenSpiel's C++ MCTSBot, and against our own `mcts`.

Both sides get the same time for each choice, by the wall clock, on one thread.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from measure import report

from tttlang import Game, Point
from tttlang.engine.built_in import BuiltInEngine

OPEN_SPIEL = {
    "connect-four": "connect_four",
    "ultimate": "ultimate_tic_tac_toe",
    "qubic": "gomoku(size=4,dims=3,connect=4)",
}
VARIANTS = (*OPEN_SPIEL, "connect6", "pente")
# Rewards run from -1 to 1 there. This is the constant of OpenSpiel's own example of the bot.
EXPLORATION = 2.0


class Played(NamedTuple):
    points: float
    """For `strong`: 1, a half or 0."""
    seconds: tuple[list[float], list[float]]
    """What each choice took `strong`, and what each took its opponent."""


class OpenSpielPlayer:
    """MCTSBot with its solver on and one random rollout a leaf, bounded only by the clock."""

    def __init__(self, variant: str, seconds: float, seed: int, exploration: float) -> None:
        import pyspiel

        game = pyspiel.load_game(OPEN_SPIEL[variant])
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        self._bot = partial(pyspiel.MCTSBot, game, evaluator, exploration, 10**9, 1000, True)
        self._variant, self._seconds, self._seed = variant, seconds, seed
        self._state, self._followed = game.new_initial_state(), 0

    def __call__(self, game: Game) -> Point:
        for _, point in game.choices[self._followed :]:
            for action in self._actions(point):
                self._state.apply_action(action)
        self._followed = game.move_count
        # One search gives both actions of a free choice at ultimate, so it keeps all its time.
        bot = self._bot(
            self._seed * 100 + game.move_count, False, max_wall_clock_time=self._seconds
        )
        node, points = (
            bot.mcts_search(self._state),
            {self._actions(at): at for at in game.legal_points()},
        )
        actions: tuple[int, ...] = ()
        while actions not in points:
            if not node.children:  # The search ended before it looked past the choice of a board.
                node = bot.mcts_search(self._state.child(*actions))
            node = node.best_child()
            actions += (node.action,)
        return points[actions]

    def _actions(self, point: Point) -> tuple[int, ...]:
        x, y = point.x - 1, point.y - 1
        if self._variant == "connect-four":
            return (x,)
        if self._variant == "qubic":
            return ((x // 4 * 4 + y) * 4 + x % 4,)
        # Where any small board will do, OpenSpiel has the player choose it as an action of its own.
        board, cell = 3 * (y // 3) + x // 3, 3 * (y % 3) + x % 3
        chooses = self._state.action_to_string(self._state.legal_actions()[0]).startswith("Choose")
        return (board, cell) if chooses else (cell,)


def built_in(game: Game, spec: str, seed: int) -> Callable[[Game], Point]:
    engine = BuiltInEngine()
    engine.prepare(game.rules, spec)
    return lambda game: engine.move(game, spec, seed)


def play(variant: str, seconds: float, exploration: float, number: int) -> Played:
    game = Game(variant=variant)
    players = [
        built_in(game, f"strong:time={seconds}", number),
        OpenSpielPlayer(variant, seconds, number, exploration)
        if variant in OPEN_SPIEL
        else built_in(game, f"mcts:time={seconds}", number),
    ]
    ours, spent = game.players[number % 2], ([], [])
    while not game.outcome:
        side, start = game.to_move != ours, time.perf_counter()
        point = players[side](game)
        spent[side].append(time.perf_counter() - start)
        game = game.play(point)
    return Played(float(game.winner == ours) if game.winner else 0.5, spent)


def match(variant: str, options: argparse.Namespace) -> None:
    peer = "OpenSpiel's MCTSBot" if variant in OPEN_SPIEL else "mcts"
    print(f"{variant}: strong against {peer} ", end="", flush=True)
    games, one = [], partial(play, variant, options.time, options.exploration)
    with ProcessPoolExecutor(options.jobs) as pool:
        for played in pool.map(one, range(options.seed, options.seed + options.games)):
            games.append(played)
            print("-=+"[int(2 * played.points)], end="", flush=True)
    points = [played.points for played in games]
    print(f"\n  won {points.count(1)}, drew {points.count(0.5)}, lost {points.count(0)}")
    report("  strong's share of the points, %", 100 * fmean(points), at_least=90)
    for side, name in enumerate(("strong", peer)):
        seconds = [each for played in games for each in played.seconds[side]]
        report(f"  {name}, mean time a move, s", fmean(seconds))
        report(f"  {name}, longest time a move, s", max(seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help=", ".join(VARIANTS))
    parser.add_argument("--games", type=int, default=100, help="of each variant; seats alternate")
    parser.add_argument("--time", type=float, default=0.1, help="seconds a move")
    parser.add_argument("--jobs", type=int, default=1, help="games at a time")
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--exploration", type=float, default=EXPLORATION, help="MCTSBot's uct_c")
    options = parser.parse_args()
    for variant in options.variants or VARIANTS:
        match(variant, options)
