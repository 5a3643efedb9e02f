"""The solver for games of winning sets, on Qubic and other boards, beside the one for any rules.

    python benchmarks/qubic.py [PART...] [--seconds N]

The solver for any rules gets N seconds a board, and a tenth of a second a random position.
"""

import argparse
import random
import time
from collections.abc import Callable

from measure import TTT, command, report

from tttlang import Game
from tttlang.engine import NoAnswer
from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.clock import MEGABYTE, Clock
from tttlang.engine.interface import DEFAULT_MEMORY
from tttlang.engine.solver import AnyProofs, new_proofs

SOLVERS: dict[str, Callable[[Game, Clock, int], AnyProofs]] = {
    "winning sets": new_proofs,
    "any rules": GameProofs,
}
BOARDS = (
    "GAME qubic",
    "GAME qubic; RULE WRAP",
    "GAME 4x4x2; WIN_LENGTH 4",
    "GAME 5x5; WIN_LENGTH 4; RULE WRAP",
    "GAME 5x5; WIN_LENGTH 4; BLOCKED a1",
    "GAME 7x7; WIN_SHAPE XXXX",
    "GAME 8x8; WIN_SHAPE XX/XX",
)
RESULTS = {0: "first wins", 1: "second wins", None: "draw"}
POSITIONS, SECONDS_A_POSITION = 100, 0.1


def attempt(solver: str, game: Game, seconds: float) -> tuple[str | None, float]:
    start = time.perf_counter()
    proofs = SOLVERS[solver](game, Clock(seconds), DEFAULT_MEMORY * MEGABYTE)
    try:
        result = RESULTS[proofs.value().winner]
    except NoAnswer:
        result = None
    return result, time.perf_counter() - start


def whole_game(_: float) -> None:
    for threads in (1, 2):
        usage = command(TTT, "solve", "--variant", "qubic", "--threads", threads)
        report(f"ttt solve --variant qubic --threads {threads}, s", usage.seconds, at_most=300)
        report("  peak memory, MB", usage.megabytes)


def boards(seconds: float) -> None:
    for board in BOARDS:
        print(board, flush=True)
        for solver, limit in zip(SOLVERS, (60, seconds), strict=True):
            result, spent = attempt(solver, Game(variant=board.split("; ")), limit)
            report(f"  {solver}: {result or 'no answer'}, s", spent)


def positions(_: float) -> None:
    rng = random.Random(1)
    games: list[Game] = []
    while len(games) < POSITIONS:
        game = Game(variant="qubic")
        for point in rng.sample(game.free_points(), rng.randint(6, 20)):
            game = game if game.outcome else game.play(point)
        games += [] if game.outcome else [game]
    columns = []
    for solver in SOLVERS:
        columns.append([attempt(solver, game, SECONDS_A_POSITION)[0] for game in games])
        solved = sum(map(bool, columns[-1]))
        report(f"{solver}: of {POSITIONS} random Qubic positions, solved in 0.1 s each", solved)
    report(
        "  answers that differ",
        sum(len(set(row) - {None}) > 1 for row in zip(*columns, strict=True)),
        at_most=0,
    )


PARTS = {"whole-game": whole_game, "boards": boards, "positions": positions}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.seconds)


if __name__ == "__main__":
    main()
