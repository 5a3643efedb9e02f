"""How strong master is: against another engine, against itself, and among our other bots.

    python benchmarks/master.py --opponent FOLDER/pbrain-rapfi --data DATA [PART...]

DATA is the folder with openings-15x15.pos and forced-wins.tsv.
"""

import argparse
import csv
import json
import re
import shlex
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

from measure import TTT, report

from tttlang import Board, Game, engine

LADDER = [
    "random",
    "rules",
    "mcts",
    "medium",
    "strong",
    "master:nodes=2000",
    "master:nodes=20000",
    "master",
]
# Each part's rules, seconds a move and games.
MATCHES = {
    "target": ("--size 15", 0.1, 200),
    "20x20": ("--size 20", 0.1, 60),
    "exact": ("--size 15 --exact", 0.1, 60),
    "renju": ("--size 15 --rule renju", 0.1, 60),
    "slow": ("--size 15", 1, 24),
}


def ttt(*words: object) -> str:
    return subprocess.check_output([TTT, *map(str, words)], text=True)


def match(first: str, second: str, rules: str, games: int, book: Path | None, *more: object) -> Any:
    """Plays each opening from both sides. Without a book, it makes one."""
    kind = [*rules.split(), "--win-length", 5, "--seed", 1]
    with tempfile.TemporaryDirectory() as scratch:
        if book is None:
            book = Path(scratch, "book.pos")
            ttt("openings", *kind, "--count", games // 2, "--nodes", 20_000, "--out", book)
        words = [first, second, *kind, "--games", games, "--openings", book, *more]
        return json.loads(ttt("match", *words, "--json"))


def report_match(what: str, result: Any, first: str, at_least: float | None = None) -> None:
    ours, theirs = sorted(result["entrants"], key=lambda each: each["name"] != first)
    wins, draws, losses = ours["wins"] - theirs["forfeits"], ours["draws"], ours["losses"]
    points = 100 * (wins + draws / 2) / result["games"]
    report(f"{what}: +{wins} ={draws} -{losses}, % of points", points, at_least=at_least)
    for each in (ours, theirs):
        if times := each["move_ms"]:
            moves = f"mean move {times['mean']:.0f} ms, longest {times['longest']:.0f} ms"
            print(f"  {each['name']}: {moves}, {each['forfeits']} forfeits", flush=True)


def forced_wins(path: Path) -> None:
    kinds: dict[str, Any] = {"freestyle": {}, "exact": {"exact": True}, "renju": {"rule": "renju"}}
    found = 0
    with path.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game = Game(Board(15, 15), win_length=5, **kinds[row["rule"]])
            for name in re.findall(r"[a-z][0-9]+", row["moves"]):
                game = game.play(name)
            found += is_won(engine.analyse(game, seconds=1, threads=1, on_update=is_won))
    report("forced wins that analyse finds in 1 s on one thread, of 100", found, at_least=95)


def is_won(analysis: engine.Analysis) -> bool:
    return analysis.candidates[0].chance == 1


def main() -> None:
    parser = argparse.ArgumentParser(description="How strong master is.")
    parser.add_argument("--opponent", type=Path, required=True)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--games", type=int, help="play only so many in each match with it")
    parts = [*MATCHES, "threads", "wins", "ladder"]
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    opponent = f"opponent=pbrain:{shlex.quote(str(options.opponent))}"
    book = options.data / "openings-15x15.pos"

    for part in options.parts:
        if part in MATCHES:
            rules, seconds, games = MATCHES[part]
            fitting = book if rules == "--size 15" else None
            timing = "--move-time", seconds, "--jobs", 2
            result = match("master", opponent, rules, options.games or games, fitting, *timing)
            report_match(
                f"{rules}, {seconds} s", result, "master", 50 if part == "target" else None
            )
        elif part == "threads":
            result = match(
                "two=master:threads=2", "master", "--size 15", 200, book, "--move-time", 0.05
            )
            report_match("two threads against one, 0.05 s", result, "two")
        elif part == "wins":
            forced_wins(options.data / "forced-wins.tsv")
        else:
            for weaker, stronger in pairwise(LADDER):
                result = match(stronger, weaker, "--size 15", 40, book, "--jobs", 2)
                report_match(f"{stronger} against {weaker}", result, stronger)


if __name__ == "__main__":
    main()
