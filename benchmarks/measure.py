"""Timing and reporting, shared by the benchmarks."""

import argparse
import compileall
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

import tttlang
from tttlang import Board, Game, Player
from tttlang.game.rules import RuleName

TTT = str(Path(sys.executable).with_name("ttt"))
PLAYERS = (Player("Player 1", "X"), Player("Player 2", "O"))

# An installed copy has its bytecode ready; a checkout may not.
compileall.compile_dir(Path(tttlang.__file__).parent, quiet=1)

# A child inherits its parent's peak memory, so a small process in between does the measuring.
_MEASURER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[2:])
_, status, usage = os.wait4(child.pid, 0)
figures = time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status)
os.write(int(sys.argv[1]), " ".join(map(str, figures)).encode())
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def command(*words: object, status: int = 0, output: int = subprocess.DEVNULL) -> Usage:
    reader, writer = os.pipe()
    subprocess.run(
        [sys.executable, "-S", "-c", _MEASURER, str(writer), *map(str, words)],
        stdout=output,
        stderr=subprocess.DEVNULL,
        pass_fds=[writer],
        check=True,
    )
    os.close(writer)
    with open(reader) as figures:
        seconds, megabytes, found = map(float, figures.read().split())
    if found != status:
        raise RuntimeError(f"{words} ended with status {found}")
    return Usage(seconds, megabytes)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def least_time(work: Callable[[], object]) -> float:
    """Wall or CPU time, whichever is less: other programs cost nothing, and further cores help."""
    start = time.process_time()
    return min(timed(work), time.process_time() - start)


def chosen_parts(description: str, parts: Collection[str]) -> list[str]:
    """The parts that the command line names, or else all."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part {min(unknown)}; the parts are {', '.join(parts)}")
    return chosen or list(parts)


def report(
    what: str, value: float, *, at_least: float | None = None, at_most: float | None = None
) -> None:
    verdict = ""
    if at_least is not None:
        verdict = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    figure = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
    print(f"{what:<68}{figure:>12}  {verdict}".rstrip(), flush=True)


def random_game(
    rng: random.Random,
    side: int,
    length: int,
    moves: int | None = None,
    rule: RuleName | None = None,
) -> Game:
    game = Game(Board(side, side), PLAYERS, win_length=length, rule=rule)
    for point in rng.sample(game.free_points(), side * side)[:moves]:
        game = game.play(point)
        if game.outcome:
            break
    return game
