"""Reading and writing records, beside sgfmill's parser, which checks no moves."""

import random
import sys
import tempfile
from itertools import islice, product
from pathlib import Path

from measure import TTT, command, random_game, report

import tttlang
from tttlang import Board, Game, Move, Record

SGFMILL = (
    "import sys, sgfmill.sgf_grammar as g; g.parse_sgf_collection(open(sys.argv[1], 'rb').read())"
)


def many_games(folder: Path) -> None:
    rng = random.Random(1)
    thousand = tttlang.dumps(random_game(rng, 15, 5) for _ in range(1000))
    few, many = folder / "few.ttt", folder / "many.ttt"
    few.write_text(thousand)
    many.write_text(thousand * 10)
    for source, target in [("ttt", "sgf"), ("sgf", "jsonl"), ("jsonl", "pos"), ("pos", "ttt")]:
        small, large = (
            command(TTT, "convert", path.with_suffix(f".{source}"), path.with_suffix(f".{target}"))
            for path in (few, many)
        )
        report(f"10,000 games from {source} to {target}, s", large.seconds)
        report("  times as long as 1,000", large.seconds / small.seconds)
        report("  MB", large.megabytes, at_most=100)
    beside_sgfmill(many.with_suffix(".sgf"))


def beside_sgfmill(path: Path) -> None:
    pairs = [
        (command(TTT, "check", path), command(sys.executable, "-c", SGFMILL, path))
        for _ in range(3)
    ]
    ours, peer = map(min, zip(*pairs, strict=True))
    report("ttt check of the 10,000 games as SGF, s", ours.seconds)
    report("  MB", ours.megabytes, at_most=100)
    report("sgfmill only parses them, s", peer.seconds)
    report("  MB", peer.megabytes)
    report("  ttt check takes times as long", ours.seconds / peer.seconds, at_most=1)


def study(variations: int) -> Record:
    """One game whose second move has this many alternatives, of two moves and a note each."""
    opened = Game(Board(20, 20), win_length=5).play("a1")
    cells = opened.free_points()
    pairs = islice((pair for pair in product(cells, cells) if pair[0] != pair[1]), variations)
    lines = tuple(
        (Move(opened.play(one)), Move(opened.play(one).play(other), "A note."))
        for one, other in pairs
    )
    game = opened.play("b2")
    return Record(game, moves=[Move(opened), Move(game, None, lines)])


def many_variations(folder: Path) -> None:
    studies = {folder / f"{count}": study(count) for count in (10_000, 100_000)}
    for kind in ("ttt", "sgf", "jsonl"):
        seconds = []
        for stem, record in studies.items():
            tttlang.save(record, path := stem.with_suffix(f".{kind}"))
            seconds.append(command(TTT, "convert", path, "-", "--to", kind).seconds)
        report(f"100,000 variations read and written as {kind}, s", seconds[1])
        report("  times as long as 10,000", seconds[1] / seconds[0], at_most=15)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        many_games(Path(scratch))
        many_variations(Path(scratch))
