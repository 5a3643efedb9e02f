"""How long the solver takes to prove that Black wins freestyle gomoku after h8 and each reply.

    python benchmarks/gomoku_proof.py [REPLY...] [--seconds S] [--threads N] [--memory MB]

A reply is a cell, `near` for the 9 within three cells of h8, `far` for the other 26, or `empty`
for the whole game as one proof. By default it takes all 35 that differ, each with a new table.
"""

import argparse
import time

from measure import PLAYERS, report

from tttlang import Board, Game, Point
from tttlang.engine import NoAnswer, solve

CENTRE, MOST_NEAR_STEPS = 8, 3
MOST_SECONDS_IF_FAR, MOST_SECONDS_IF_NEAR = 10, 600


def distinct_replies() -> dict[str, int]:
    """One of each set of replies that symmetry makes alike, with its steps from the centre."""
    return {
        Point(CENTRE + across, CENTRE + steps).name: steps
        for steps in range(7, 0, -1)
        for across in range(steps, -1, -1)
    }


def seconds_to_prove(reply: str, options: argparse.Namespace) -> float:
    """Prints the proof's figures. The time is infinite if there is no proof."""
    game = Game(Board(15, 15), PLAYERS, win_length=5)
    if reply != "empty":
        game = game.play("h8").play(reply)
    start, cpu_start = time.perf_counter(), time.process_time()
    try:
        found = solve(game, seconds=options.seconds, memory=options.memory, threads=options.threads)
    except NoAnswer:
        print(f"{reply:<6}no proof in {options.seconds:g} s", flush=True)
        return float("inf")
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    assert found.winner == PLAYERS[0] and found.best
    figures = f"{seconds:8.1f} s{cpu:8.1f} s of CPU{found.nodes:15,} positions"
    print(f"{reply:<6}{found.best.name:<4}wins{figures}", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies", nargs="*", default=["far", "near"])
    parser.add_argument("--seconds", type=float, default=600, help="for each reply")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--memory", type=int, default=4096, help="in megabytes")
    options = parser.parse_args()
    replies = distinct_replies()
    far = [reply for reply, steps in replies.items() if steps > MOST_NEAR_STEPS]
    groups = {
        "far": (far, MOST_SECONDS_IF_FAR),
        "near": ([reply for reply in replies if reply not in far], MOST_SECONDS_IF_NEAR),
    }
    for name in options.replies:
        if name not in groups:
            seconds_to_prove(name, options)
            continue
        members, most = groups[name]
        times = [seconds_to_prove(reply, options) for reply in members]
        report(f"the slowest of the {len(members)} {name} replies, s", max(times), at_most=most)
        report("  all of them, s", sum(times))


if __name__ == "__main__":
    main()
