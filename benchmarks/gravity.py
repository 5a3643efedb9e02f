"""Measures the solver for games with gravity: Connect Four beside BitBully, and other boards.

The sets are Pascal Pons's, in data/connect-four of the folder that TTT_CORPUS names. Both solvers
run on one thread, without a book, and start each position with an empty table. Our time is that of
the whole `solve` call, with the making of its table. BitBully's is that of its search alone.
"""

import argparse
import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

from measure import report

from tttlang import Game
from tttlang.engine import solve

EASY_SETS = ("L3_R1", "L2_R1")
HARD_SETS = ("L2_R2", "L1_R1", "L1_R2", "L1_R3")
# The winning player's number, and the choice that wins, from github.com/ChristopheSteininger/c4.
PUBLISHED = dict.fromkeys(("4x4", "5x4", "7x4", "5x5", "6x5", "7x5"), (None, None)) | {
    "6x4": (2, 24),
    "8x4": (2, 32),
    "6x6": (2, 36),
    "8x5": (1, 39),
    "7x6": (1, 41),
}
SECONDS = 3600


def read_set(name: str) -> list[tuple[str, int]]:
    """Each position's columns, and its score."""
    path = Path(os.environ.get("TTT_CORPUS", "../shared"), "data/connect-four", f"Test_{name}")
    return [(line.split()[0], int(line.split()[1])) for line in path.read_text().splitlines()]


def ours(columns: str, clock: Callable[[], float]) -> tuple[int, float]:
    """The position's score as the sets give it, and the seconds that it took."""
    game = Game(variant="connect-four")
    for column in columns:
        game = game.play("abcdefg"[int(column) - 1])
    start = clock()
    solution = solve(game, seconds=SECONDS, threads=1, fastest=True)
    seconds = clock() - start
    if solution.plies is None:
        return 0, seconds
    score = 22 - (len(columns) + solution.plies + 1) // 2
    return score if solution.winner == game.to_move else -score, seconds


def bitbully(positions: list[tuple[str, int]], clock: Callable[[], float]) -> list[float]:
    """The seconds that BitBully takes for each position."""
    from bitbully import bitbully_core

    solver, times = bitbully_core.BitBullyCore(), []
    for columns, score in positions:
        board = bitbully_core.BoardCore()
        for column in columns:
            board.play(int(column) - 1)
        solver.resetTranspositionTable()
        start = clock()
        found = solver.mtdf(board, 0)
        times.append(clock() - start)
        if found != score:
            raise RuntimeError(f"BitBully gives {columns} the score {found}, not {score}")
    return times


def measure_set(name: str, every: int, peer_every: int, clock: Callable[[], float]) -> None:
    positions = read_set(name)[::every]
    scores, times = zip(*(ours(columns, clock) for columns, _ in positions), strict=True)
    wrong = sum(found != score for found, (_, score) in zip(scores, positions, strict=True))
    report(f"{name}: wrong scores of {len(positions)}", wrong, at_most=0)
    report(f"{name}: mean ms", 1000 * fmean(times), at_most=1 if name in EASY_SETS else None)
    if peer_every:
        sample = positions[::peer_every]
        mean, peer = fmean(times[::peer_every]), fmean(bitbully(sample, clock))
        if peer_every > 1:
            report(f"{name}: mean ms on BitBully's {len(sample)}", 1000 * mean)
        report(f"{name}: BitBully's mean ms on {len(sample)}", 1000 * peer)
        target = 0.5 if name in HARD_SETS else None
        report(f"{name}: our time over BitBully's", mean / peer, at_most=target)


def measure_board(size: str, threads: int, clock: Callable[[], float], *rules: str) -> None:
    game = Game(variant=[f"GAME {size}", "WIN_LENGTH 4", "RULE GRAVITY", *rules])
    start = clock()
    solution = solve(game, seconds=SECONDS, memory=1024, threads=threads, fastest=True)
    seconds = clock() - start
    found = solution.winner and game.number_of(solution.winner), solution.plies
    result = "player {} wins on choice {}".format(*found) if solution.winner else "a draw"
    if not rules:
        result += ", as published" if found == PUBLISHED[size] else ", WRONG"
    name = f"{size}{' misère' * bool(rules)}"
    target = 60 if name == "7x6" else None
    report(f"{name}: {result}; seconds", seconds, at_most=target)
    report(f"{name}: nodes", solution.nodes)


def main() -> None:
    parts = (*EASY_SETS, *HARD_SETS, "empty", "sizes", "misere")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--every", type=int, default=1, help="take every n-th position of a set")
    parser.add_argument(
        "--peer-every", type=int, default=1, help="give BitBully every n-th of those, or 0 for none"
    )
    parser.add_argument("--threads", type=int, default=2, help="for the empty boards")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    clock = time.process_time if options.cpu_time else time.perf_counter
    ours("121212", clock)  # Loads the solver.
    for part in options.parts or parts:
        if part == "empty":
            measure_board("7x6", options.threads, clock)
        elif part == "sizes":
            for size in list(PUBLISHED)[:-1]:
                measure_board(size, options.threads, clock)
        elif part == "misere":
            for size in ("5x5", "6x5", "6x6"):
                measure_board(size, options.threads, clock, "RULE MISERE")
        else:
            measure_set(part, options.every, options.peer_every, clock)


if __name__ == "__main__":
    main()
