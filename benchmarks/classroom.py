"""Making puzzles, marking a class beside a plain check of its files, and auditing its bots."""

import os
import tempfile
from pathlib import Path

from measure import TTT, command, report

BOT = """
import random

def choose(game):
    cells = game.legal_points()
    wins = [cell for cell in cells if game.play(cell).winner]
    return wins[0] if wins else {fallback}
"""


def make(path: Path, *options: str) -> float:
    with path.open("w") as stream:
        return command(TTT, "puzzles", "--seed=1", *options, output=stream.fileno()).seconds


def puzzles(folder: Path) -> None:
    seconds = make(path := folder / "many.ttt", "--size=4x4", "--win-length=4", "--count=10000")
    assert path.read_text().count("GAME") == 10_000
    report("10,000 puzzles on 4x4 with four in a row, s", seconds, at_most=60)


def marking(folder: Path) -> None:
    make(key := folder / "key.ttt", "--count=10")
    (answers := folder / "class").mkdir()
    lines = key.read_text().splitlines(keepends=True)
    answer = "".join(line for line in lines if not line.startswith("EXPECT"))
    for number in range(200):
        (answers / f"{number}.ttt").write_text(f"# Student {number}\n{answer}")
    seconds = command(TTT, "check", answers, "--against", key, "--csv").seconds
    report("200 files of 10 puzzles on 3x3 are marked, s", seconds, at_most=5)
    report("  a plain check of them, s", command(TTT, "check", answers).seconds)


def auditing(folder: Path) -> None:
    """Half of the bots choose at random, and so reach several times as many positions."""
    (bots := folder / "bots").mkdir()
    for number in range(40):
        fallback = "random.choice(cells)" if number % 2 else f"cells[{number} % len(cells)]"
        (bots / f"student_{number}.py").write_text(BOT.format(fallback=fallback))
    before = os.times()
    seconds = command(TTT, "audit", bots, "--csv", status=1).seconds
    report("40 bots on 3x3 are audited, s", seconds, at_most=30)
    report("  CPU time, with the bots' own, s", sum(os.times()[2:4]) - sum(before[2:4]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        marking(Path(scratch))
        auditing(Path(scratch))
        puzzles(Path(scratch))
