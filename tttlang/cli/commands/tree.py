"""`ttt tree`: draws the game tree below a position."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from tttlang.classroom.game_tree import TooLarge, game_tree
from tttlang.classroom.tree_drawing import DRAWINGS
from tttlang.cli import options
from tttlang.cli.inputs import (
    FileOrPosition,
)
from tttlang.cli.reporter import Reporter
from tttlang.engine.specs import BadBot
from tttlang.formats.registry import FORMATS, extension
from tttlang.game import Record
from tttlang.textio.files import is_same_file, replacing

_BY_EXTENSION = {"svg": "svg", "dot": "dot", "gv": "dot"}
_OTHER_PICTURES = ("png", "jpg", "jpeg", "gif", "pdf", "html")


def command(
    given: FileOrPosition,
    depth: Annotated[int, typer.Option("--depth", min=0, help="How many moves to draw.")] = 2,
    alpha_beta: Annotated[
        bool, typer.Option("--alpha-beta", help="Show its bounds, and the branches that it cuts.")
    ] = False,
    drawing: Annotated[
        str | None, typer.Option("--to", metavar="FORMAT", help=f"Draw {', '.join(DRAWINGS)}.")
    ] = None,
    out: Annotated[
        str | None, typer.Option("--out", metavar="FILE", help="Write it to this file.")
    ] = None,
) -> None:
    """Draw the game tree, with each position's minimax value.

    With a file, it starts from where the game stands.
    """
    kind = options.format_of(drawing, tuple(DRAWINGS), "--to")
    draw = DRAWINGS[kind or _BY_EXTENSION.get(extension(out or ""), "text")]
    with Reporter() as reporter:
        if out and (extension(out) in FORMATS or (given.file and is_same_file(given.file, out))):
            reporter.fail(f"{out} is the name of a record; write to a .txt, .svg or .dot file")
        if not kind and extension(out or "") in _OTHER_PICTURES:
            reporter.fail(f"a tree cannot be drawn as {out}; write to a .txt, .svg or .dot file")
        # The file is opened before the work, so one that cannot be written costs no wait.
        with nullcontext(sys.stdout) if out is None else replacing(out) as stream:
            record = given.record(reporter)
            # A solved puzzle has no tree at its end, so its tree is drawn from its start.
            start = record.start if record.game.outcome and record.game.position else record.game
            try:
                tree = game_tree(given.after_moves(reporter, Record(start)).game, depth, alpha_beta)
                print("\n".join(draw(tree)), file=stream)
            except BadBot as error:
                reporter.fail(f"{error}; --moves or --position starts later in the game")
            except TooLarge as error:
                reporter.fail(f"{error}; give a smaller --depth")
