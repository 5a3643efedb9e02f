"""How a match scales with jobs and games, the Gomocup brain's limits, and rating a database."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import correlation, fmean, median

import psutil
from measure import TTT, Usage, chosen_parts, command, report

from tttlang import Board, Game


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


def matches() -> None:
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


def brain() -> None:
    brain_limits(100, 30)
    brain_limits(1000, 70)


def write_database(path: Path, players: int, games: int) -> list[float]:
    """Write a RIF file of renju games of 40 moves, and give each player's true rating.

    The players are in clubs of 100, some play far more than others, and a tenth of the games are
    between clubs. The moves are those of 2,000 random games, and the results go by the ratings.
    """
    rng, lines = random.Random(1), []
    while len(lines) < 2000:
        game = Game(Board(15, 15), win_length=5, rule="renju")
        centre = [point for point in game.free_points() if 3 < min(point) <= max(point) < 13]
        for point in rng.sample(centre, 40):
            game = game if game.outcome else game.play(point)
        if not game.outcome:
            lines.append(" ".join(point.name for _, point in game.choices))
    levels = [rng.gauss(0, 150) for _ in range(players // 100)]
    elos = [rng.gauss(levels[n // 100], 200) for n in range(players)]
    keenness = [rng.lognormvariate(0, 1) for _ in elos]
    with path.open("w") as file:
        file.write('<database>\n<rules><rule id="1" name="RIF"/></rules>\n<players>\n')
        file.writelines(f'<player id="{n + 1}" name="{n}"/>\n' for n in range(players))
        file.write("</players>\n<games>\n")
        for number, black in enumerate(rng.choices(range(players), keenness, k=games), 1):
            club, white = black // 100 * 100, black
            while white == black:
                white = rng.randrange(players) if rng.random() < 0.1 else club + rng.randrange(100)
            won = rng.random() < 1 / (1 + 10 ** ((elos[white] - elos[black]) / 400))
            file.write(
                f'<game id="{number}" rule="1" black="{black + 1}" white="{white + 1}" '
                f'bresult="{won:d}">\n<move>{rng.choice(lines)}</move>\n</game>\n'
            )
        file.write("</games>\n</database>\n")
    return elos


def rate(players: int) -> Usage:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        database, games = Path(scratch, "games.rif"), 15 * players
        elos = write_database(database, players, games)
        usage = command(TTT, "rate", database, "--json", output=output.fileno())
        output.seek(0)
        entrants = json.load(output)["entrants"]
    report(f"rating {players:,} players over {games:,} games, seconds", usage.seconds, at_most=180)
    report("  MB", usage.megabytes, at_most=300)
    mean = fmean(elos)
    truths = [elos[int(each["name"])] - mean for each in entrants]
    intervals = (each["elo_interval"] for each in entrants)
    held = fmean(low <= true <= high for true, (low, high) in zip(truths, intervals, strict=True))
    report("  95% intervals that hold the true rating, %", 100 * held)
    report("  correlation with the true ratings", correlation(truths, [e["elo"] for e in entrants]))
    return usage


def ratings() -> None:
    tenth, whole = rate(1000), rate(10_000)
    report("  seconds, times those of a tenth", whole.seconds / tenth.seconds)


PARTS = {"matches": matches, "brain": brain, "ratings": ratings}

if __name__ == "__main__":
    for part in chosen_parts(__doc__, PARTS):
        PARTS[part]()
