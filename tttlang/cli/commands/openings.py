"""`ttt openings`: makes a book of balanced gomoku openings."""

import re
import sys
from contextlib import nullcontext
from itertools import islice
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import (
    GameInput,
)
from tttlang.cli.paths import require_new
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import NO_ANSWER, Reporter
from tttlang.engine.gomoku.native_bridge import require
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.formats.registry import extension, writer_for
from tttlang.game import Record
from tttlang.game.rng import fresh_seed
from tttlang.textio.files import replacing

_FORMATS = ("pos", "ttt", "sgf", "jsonl")
_MOST_STONES = 20


def command(
    kind: options.KindOfGame = DEFAULT_READ_OPTIONS,
    count: Annotated[
        int, typer.Option("--count", min=1, max=10**6, help="How many openings.")
    ] = 100,
    stones: Annotated[
        str, typer.Option("--stones", metavar="N[-M]", help="How many moves each has.")
    ] = "3-6",
    nodes: Annotated[
        int, typer.Option("--nodes", min=1, help="Positions to search in judging each.")
    ] = 100_000,
    seed: options.Seed = None,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="FILE", help=f"Write a .{', .'.join(_FORMATS)} file."),
    ] = None,
    force: options.Force = False,
) -> None:
    """Make a book of level openings of five in a row, for matches."""
    written = options.format_of(extension(out), _FORMATS, "--out") if out else "pos"
    with Reporter() as reporter:
        require_new(reporter, out, force)
        rules = GameInput(read_options=kind.as_gomoku()).position(reporter).rules
        try:
            require(rules)
        except ValueError as error:
            reporter.fail(str(error))
        from tttlang.engine.gomoku.openings import level_openings

        book = level_openings(
            rules, _lengths(stones), nodes, fresh_seed() if seed is None else seed
        )
        made = 0
        with replacing(out) if out else nullcontext(sys.stdout) as stream:
            writer = writer_for(written or "pos", stream, out or "")
            with LateProgress(count) as progress:
                for made, game in enumerate(islice(book, count), 1):
                    if stream.isatty():
                        progress.hide()
                    writer.add(Record(game, {}, made))
                    progress.update(made, f"{made} openings")
            if not made:
                reporter.fail("found no level opening; try other --stones", NO_ANSWER)
            writer.finish()
        if made < count:
            reporter.error(f"found only {made} level openings; try other --stones", NO_ANSWER)


def _lengths(text: str) -> range:
    """The numbers of stones that --stones allows."""
    ends = re.fullmatch(r" *([0-9]{1,3})(?: *- *([0-9]{1,3}))? *", text)
    if not (ends and 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= _MOST_STONES):
        message = f"write a number from 1 to {_MOST_STONES}, or a range such as 3-6"
        raise typer.BadParameter(message, param_hint="--stones")
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)
