"""Indexing and searching a collection, beside a scan that replays every game.

The games are renju of 40 moves. As in real collections, all begin in the centre, openings are
shared, and later moves lie near earlier ones.
"""

import json
import os
import random
import subprocess
import tempfile
import warnings
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from measure import TTT, chosen_parts, command, report, timed

import tttlang
from tttlang import Game, Point, Record
from tttlang.collection.search import stored_record

GAMES, MOVES, PLAYERS = 150_000, 40, 5000
CENTRE = Point(8, 8)
SEARCHES = {
    "a position that every game reaches": ["--moves", "h8"],
    "the same, as JSON": ["--moves", "h8", "--json"],
    "the same, by rule, date and result": [
        *("--moves", "h8", "--json", "--rule", "renju", "--since", "2001", "--result", "black")
    ],
    "an opening of three moves, by one player": ["--moves", "h8 i9 j10", "--player", "7"],
}


def lines_of_play() -> Iterator[list[Point]]:
    """Legal games without end. Playing them is slow, so each is also given turned and reordered."""
    rng = random.Random(1)
    while True:
        game, line = Game(rule="renju").play(CENTRE), [CENTRE]
        while len(line) < MOVES:
            (x, y), reach = rng.choice(line), 1 + (len(line) > 1)
            point = Point(x + rng.randint(-reach, reach), y + rng.randint(-reach, reach))
            if (
                point in game.board
                and point not in line
                and not (after := game.play(point)).outcome
            ):
                game = after
                line.append(point)
        for across, down, swap, _ in product((1, -1), (1, -1), (1, -1), range(2)):
            turned = [Point(*(8 + (x - 8) * across, 8 + (y - 8) * down)[::swap]) for x, y in line]
            # Two of White's moves change places. Now and then that leaves a foul, as real games do.
            at = rng.randrange(1, MOVES - 2, 2)
            turned[at], turned[at + 2] = turned[at + 2], turned[at]
            yield turned


def write_database(path: Path, games: int) -> None:
    rng = random.Random(2)
    with path.open("w") as file:
        file.write('<database>\n<rules>\n<rule id="1" name="RIF" />\n</rules>\n<players>\n')
        for n in range(1, PLAYERS + 1):
            file.write(f'<player id="{n}" name="Player" surname="{n}" />\n')
        file.write("</players>\n<tournaments>\n")
        for n in range(1, 1001):
            file.write(f'<tournament id="{n}" name="Cup {n}" start="{2000 + n % 26}-05-01" />\n')
        file.write("</tournaments>\n<games>\n")
        for n, line in enumerate(islice(lines_of_play(), games), 1):
            black, white = rng.sample(range(1, PLAYERS + 1), 2)
            file.write(
                f'<game id="{n}" publisher="1" tournament="{n % 1000 + 1}" round="1" rule="1" '
                f'black="{black}" white="{white}" bresult="{rng.choice([0, 0.5, 1])}" swap="-">\n'
                f"<move>{' '.join(point.name for point in line)}</move>\n</game>\n"
            )
        file.write("</games>\n</database>\n")


def index_and_search(path: Path, what: str, games: int) -> list[float]:
    """Report the first search and later ones, and give their seconds."""
    cache = path.with_name(f"{path.name} cache")
    os.environ["TTT_CACHE"] = str(cache)
    first = command(TTT, "find", path)
    report(f"indexing {games:,} games in {what}, s", first.seconds, at_most=180 * games / GAMES)
    report("  MB of memory", first.megabytes, at_most=300)
    report("  MB of index", sum(each.stat().st_size for each in cache.iterdir()) / 2**20)
    seconds = [first.seconds]
    for name, words in SEARCHES.items():
        seconds.append(min(command(TTT, "find", path, *words).seconds for _ in range(3)))
        report(f"  {name}, s", seconds[-1], at_most=0.5)
    if len(found := found_by_command(path, "--moves", "h8")) != games:
        raise RuntimeError(f"only {len(found)} games were found")
    return seconds


def found_by_command(path: Path, *words: str) -> list[int]:
    output = subprocess.check_output(
        [TTT, "find", path, "--json", *words], stderr=subprocess.DEVNULL
    )
    return [each["game"] for each in json.loads(output)["games"]]


def beside_a_scan(path: Path) -> None:
    position, found = Game(rule="renju").play("h8").play("i9").play("j10"), []

    def reaches(record: Record) -> bool:
        game = record.start.play_all([point for _, point in record.game.choices[:3]])
        return game.symmetric_key == position.symmetric_key

    def scan() -> None:
        warnings.simplefilter("ignore")  # Those of the fouls.
        found.extend(record.number for record in tttlang.load(path) if reaches(record))

    report("  a scan for an opening, with no index or start-up, s", timed(scan))
    if found != found_by_command(path, "--moves", "h8 i9 j10", "--rule", "renju"):
        raise RuntimeError("the scan found other games")


def tenth(folder: Path) -> list[float]:
    write_database(path := folder / "tenth.rif", GAMES // 10)
    seconds = index_and_search(path, "one RIF file", GAMES // 10)
    beside_a_scan(path)
    return seconds


def whole(folder: Path) -> list[float]:
    write_database(path := folder / "whole.rif", GAMES)
    seconds = index_and_search(path, "one RIF file", GAMES)
    report("  the file, MB", path.stat().st_size / 2**20)
    report("  a search in the library, s", timed(lambda: tttlang.find(path, "h8")))
    report("  opening its last game, s", timed(lambda: stored_record(str(path), GAMES)))
    return seconds


def files(folder: Path, games: int = GAMES // 10) -> list[float]:
    for n, line in enumerate(islice(lines_of_play(), games)):
        path = folder / f"{games} files" / str(n // 1000) / f"{n}.sgf"
        path.parent.mkdir(parents=True, exist_ok=True)
        cells = (f";{'BW'[ply % 2]}[{chr(96 + x)}{chr(96 + y)}]" for ply, (x, y) in enumerate(line))
        path.write_text(f"(;GM[4]SZ[15]RU[renju]DT[2020-05-01]RE[B+R]{''.join(cells)})")
    return index_and_search(folder / f"{games} files", "as many SGF files", games)


PARTS = {"tenth": tenth, "whole": whole, "files": files}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        times = {part: PARTS[part](Path(name)) for part in chosen_parts(__doc__, PARTS)}
    if {"tenth", "whole"} <= set(times):
        indexing, *searches = (a / b for a, b in zip(times["whole"], times["tenth"], strict=True))
        report("ten times the games: times as long to index", indexing)
        report("  times as long to search, at most", max(searches))
