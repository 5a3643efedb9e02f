"""Converting many gomoku games, beside sgfmill's parser, which checks no moves."""

import random
import sys
import tempfile
from pathlib import Path

from measure import TTT, command, random_game, report

from tttlang import Record
from tttlang.formats.script import script_text

SGFMILL = (
    "import sys, sgfmill.sgf_grammar as g; g.parse_sgf_collection(open(sys.argv[1], 'rb').read())"
)

if __name__ == "__main__":
    rng = random.Random(1)
    thousand = "".join(script_text(Record(random_game(rng, 15, 5), {})) for _ in range(1000))
    with tempfile.TemporaryDirectory() as scratch:
        few, many = Path(scratch, "few.ttt"), Path(scratch, "many.ttt")
        few.write_text(thousand)
        many.write_text(thousand * 10)
        for source, target in [("ttt", "sgf"), ("sgf", "jsonl"), ("jsonl", "pos"), ("pos", "ttt")]:
            small, large = (
                command(
                    TTT, "convert", path.with_suffix(f".{source}"), path.with_suffix(f".{target}")
                )
                for path in (few, many)
            )
            report(f"10,000 games from {source} to {target}, s", large.seconds)
            report("  times as long as 1,000", large.seconds / small.seconds)
            report("  MB", large.megabytes, at_most=100)
        peer = command(sys.executable, "-c", SGFMILL, many.with_suffix(".sgf"))
        report("sgfmill parses the same SGF, s", peer.seconds)
        report("  MB", peer.megabytes)
