"""How a match scales with jobs and with games, and how the Gomocup brain keeps its limits."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from measure import TTT, command, report


def brain_limits(milliseconds: int, megabytes: int) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([TTT, "brain"], stdin=pipe, stdout=pipe, text=True, bufsize=1) as brain:
        assert brain.stdin and brain.stdout
        print(
            f"INFO timeout_turn {milliseconds}\nINFO max_memory {megabytes << 20}", file=brain.stdin
        )
        slowest = largest = 0.0
        for x in range(3, 15):
            print("START 20", file=brain.stdin)
            brain.stdout.readline()
            start = time.perf_counter()
            print(f"BOARD\n{x},9,2\n{x + 1},10,1\n{x + 1},8,2\nDONE", file=brain.stdin)
            largest = max(largest, peak_while_thinking(brain.pid, 0.7 * milliseconds / 1000))
            assert "," in brain.stdout.readline()
            slowest = max(slowest, time.perf_counter() - start)
    report(
        f"the brain's slowest move of 12, given {milliseconds} ms, ms",
        slowest * 1000,
        at_most=milliseconds,
    )
    report(f"  MB, given {megabytes}", largest, at_most=megabytes)


def peak_while_thinking(pid: int, seconds: float) -> float:
    end, peak = time.perf_counter() + seconds, 0
    while time.perf_counter() < end:
        peak = max(peak, psutil.Process(pid).memory_info().rss)
        time.sleep(0.005)
    return peak / 2**20


if __name__ == "__main__":
    games = 360
    match = [TTT, "match", "mcts:playouts=3000", "strong:nodes=10000", "--size", "15x15"]
    match += ["--win-length", "5", "--seed", "1", "--games", str(games), "--jobs"]
    # A shared machine's speed drifts, so each run is compared only with its neighbour.
    rounds = [[command(*match, jobs).seconds for jobs in (1, 2)] for _ in range(5)]
    gains = [one / two for one, two in rounds]
    report("gomoku games a second, one job", games / median(one for one, _ in rounds))
    label = f"  two jobs, times one (median of 5, from {min(gains):.2f} to {max(gains):.2f})"
    report(label, median(gains), at_least=1.7)
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (
            command(
                TTT,
                "match",
                "rules",
                "random",
                "--jobs",
                2,
                "--games",
                count,
                "--out",
                Path(scratch, f"{count}.ttt"),
            )
            for count in (10_000, 100_000)
        )
    report("3x3 games a second, two jobs, each written out", 100_000 / many.seconds)
    report("largest process at 10,000 games, MB", few.megabytes)
    report("  at 100,000 games, times that", many.megabytes / few.megabytes, at_most=1.1)
    brain_limits(100, 30)
    brain_limits(1000, 70)
