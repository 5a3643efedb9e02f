"""Learns tic-tac-toe by Q-learning in self-play, and reports how often its move is perfect."""

import numpy as np
from numpy.typing import NDArray

from tttlang import Game, engine, rl

GAMES_AT_ONCE, STEPS, EXPLORATION = 256, 400, 0.8
PLACE_VALUES = 3 ** np.arange(9)
values = np.zeros((3**9, 9))
"""What each move is worth to whoever makes it, in each position."""


def state(seen: dict[str, NDArray[np.int8]]) -> NDArray[np.int64]:
    """A position, or each of a batch, as a number in base 3."""
    planes = seen["observation"].reshape(-1, 3, 9)
    return (planes[:, 0] + 2 * planes[:, 1]) @ PLACE_VALUES


def legal_values(seen: dict[str, NDArray[np.int8]]) -> NDArray[np.float64]:
    return np.where(seen["action_mask"], values[state(seen)], -np.inf)


def perfect_moves(game: Game, found: dict[object, tuple[Game, set[int]]]) -> None:
    """Adds every unfinished position from this one on, with the moves that keep its result."""
    if game.outcome is None and game.key not in found:
        solution = engine.solve(game, all_cells=True, threads=1, memory=1)
        best = [cell.point for cell in solution.cells if cell.winner == solution.winner]
        found[game.key] = game, {3 * (y - 1) + x - 1 for x, y in best}
        for point in game.legal_points():
            perfect_moves(game.play(point), found)


def main() -> None:
    found: dict[object, tuple[Game, set[int]]] = {}
    perfect_moves(Game(), found)
    exam = [(rl.observe(game), best) for game, best in found.values()]

    games, rng = rl.VectorEnv(GAMES_AT_ONCE, opponent=None), np.random.default_rng(0)
    seen, _ = games.reset(seed=0)
    for step in range(STEPS + 1):
        if step % (STEPS // 4) == 0:
            right = sum(legal_values(each).argmax() in best for each, best in exam)
            score = f"{right:,} of {len(exam):,} positions ({right / len(exam):.1%})"
            print(f"After {step * GAMES_AT_ONCE:,} steps, its move is perfect in {score}")
        at_random = (seen["action_mask"] * rng.random((GAMES_AT_ONCE, 9))).argmax(axis=1)
        explores = rng.random(GAMES_AT_ONCE) < EXPLORATION
        actions = np.where(explores, at_random, legal_values(seen).argmax(axis=1))
        after, rewards, ended, _, _ = games.step(actions)
        # The next position is the rival's, so its best value counts against the mover.
        targets = np.where(ended, rewards, -legal_values(after).max(axis=1))
        # Each move teaches its mirror images too. A game that had ended made no move.
        moved = seen["action_mask"].any(axis=1)
        for image, chosen in rl.symmetries(seen, np.eye(9)[actions]):
            values[state(image)[moved], chosen.argmax(axis=1)[moved]] = targets[moved]
        seen = after


if __name__ == "__main__":
    main()
