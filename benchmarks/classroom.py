"""Making puzzles and marking a class. Marking stands beside a plain check of the same files."""

import tempfile
from pathlib import Path

from measure import TTT, command, report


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        marking(Path(scratch))
        puzzles(Path(scratch))
