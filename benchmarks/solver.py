"""How far the solver reaches, and whether it can refute what a review says.

    python benchmarks/solver.py SHARED [PART...]

SHARED is the folder with data/forced-wins.tsv, data/records and faults.
"""

import argparse
import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

from measure import PLAYERS, report, timed

import tttlang
from tttlang import Board, Game, Player
from tttlang.engine import NoAnswer, Review, review, solve

CHECK_SECONDS = 2
LONGEST_GAME = 60


def forced_wins(shared: Path) -> None:
    with open(shared / "data/forced-wins.tsv") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    proved = refuted = 0
    for row in rows:
        game = Game(
            Board(15, 15), PLAYERS, win_length=5, rule="renju" if row["rule"] == "renju" else None
        )
        for name in re.findall(r"[a-z]\d+", row["moves"]):
            game = game.play(name)
        try:
            winner = solve(game, seconds=1).winner
        except NoAnswer:
            continue
        proved += winner == game.to_move
        refuted += winner != game.to_move
    report(f"of {len(rows)} forced wins, proved in 1 s each", proved, at_least=85)
    report("  refuted", refuted)


def seconds_to_solve(width: int, height: int, length: int, winner: Player | None) -> float:
    def work() -> None:
        game = Game(Board(width, height), PLAYERS, win_length=length)
        assert solve(game, seconds=600).winner == winner

    return timed(work)


def empty_boards(_: Path) -> None:
    sizes = [size for size in product(range(5, 13), repeat=2) if size != (5, 5)]
    seconds, (width, height) = max((seconds_to_solve(*size, 4, PLAYERS[0]), size) for size in sizes)
    report(f"four in a row, 6x5 to 12x12: the slowest, {width}x{height}, s", seconds, at_most=1)
    report("nine in a row on 19x19, s", seconds_to_solve(19, 19, 9, None), at_most=1)
    report("four in a row on 9x4, s", seconds_to_solve(9, 4, 4, PLAYERS[0]), at_most=60)


def real_games(shared: Path) -> Iterator[tuple[str, Game]]:
    """The games that once showed faults, and the tournament games that are not long."""
    for name, options in [
        ("review-a.pos", {"board": Board(20, 20)}),
        ("review-b.pos", {"exact": True}),
        ("review-c.psq", {}),
    ]:
        (record,) = tttlang.load(shared / "faults" / name, **options)
        yield name, record.game
    for path in sorted(shared.glob("data/records/gomocup*.psq")):
        rule = next((rule for rule in ("renju", "caro") if rule in path.name), None)
        try:
            (record,) = tttlang.load(path, rule=rule, exact="standard" in path.name)
        except tttlang.ScriptError:
            continue  # The corpus holds broken records too.
        if record.game.move_count <= LONGEST_GAME:
            yield path.name, record.game


def proved_winner(game: Game) -> Player | None:
    try:
        return solve(game, seconds=CHECK_SECONDS).winner
    except NoAnswer:
        return None


def checks(game: Game, result: Review) -> Iterator[tuple[str, int, bool]]:
    """Each claim that a proof could refute: its kind, its move's number, and whether it stands."""
    before = game.restart()
    for number, (mover, point), mark, _, better in result.verdicts:
        rival = game.players[1 - game.players.index(mover)]
        if mark in ("blunder", "missed win"):
            is_wrong = proved_winner(before) == rival or proved_winner(before.play(point)) == mover
            yield f"{mark}s", number, not is_wrong
        # A slower loss is a loss too, and so is the block of one threat among several.
        if better and mark not in ("faster loss", "lets the opponent win next move"):
            yield "better moves", number, proved_winner(before.play(better)) != rival
        before = before.play(point)
    if game.winner:
        number = result.losing_move.number if result.losing_move else 0
        yield "turning points", number, bool(number) and result.verdicts[number - 1].mark != "best"


def reviews(shared: Path, step: int) -> None:
    made, refuted = Counter[str](), Counter[str]()
    games = list(real_games(shared))
    games[3:] = games[3::step]
    for name, game in games:
        for kind, number, stands in checks(game, review(game)):
            made[kind] += 1
            if not stands:
                refuted[kind] += 1
                print(f"{name}, move {number}: one of the {kind} is refuted")
    report("games reviewed", len(games))
    for kind, count in sorted(made.items()):
        report(f"  of {count} {kind}, refuted in {CHECK_SECONDS} s", refuted[kind], at_most=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", help="wins, boards or reviews; by default all")
    parser.add_argument("--step", type=int, default=1, help="review only every so many games")
    options = parser.parse_args()
    parts = {
        "wins": forced_wins,
        "boards": empty_boards,
        "reviews": partial(reviews, step=options.step),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or parts:
        parts[part](options.shared)


if __name__ == "__main__":
    main()
