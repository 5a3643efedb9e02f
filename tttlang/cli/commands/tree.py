from typing import Annotated

import typer

from tttlang.classroom.game_tree import TooLarge, game_tree
from tttlang.classroom.tree_drawing import DRAWINGS
from tttlang.cli import options
from tttlang.cli.inputs import after_moves, pick_game, position, report
from tttlang.cli.paths import check_destination
from tttlang.cli.reporter import Reporter
from tttlang.engine.specs import BadBot
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.formats.registry import FORMATS, extension
from tttlang.textio.files import is_same_file, replacing

_BY_EXTENSION = {"svg": "svg", "dot": "dot", "gv": "dot"}
_OTHER_PICTURES = ("png", "jpg", "jpeg", "gif", "pdf", "html")


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Start from where its game stands.")
    ] = None,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    moves: Annotated[
        str | None, typer.Option("--moves", help='Moves to play first, such as "b2 a1".')
    ] = None,
    state: options.State = None,
    rows: options.Position = None,
    game: options.GameNumber = None,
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
    """Draw the game tree, with each position's minimax value."""
    kind = options.format_of(drawing, tuple(DRAWINGS), "--to")
    draw = DRAWINGS[kind or _BY_EXTENSION.get(extension(out or ""), "text")]
    with Reporter() as reporter:
        if out and (extension(out) in FORMATS or (file and is_same_file(file, out))):
            reporter.give_up(f"{out} is the name of a record; write to a .txt, .svg or .dot file")
        if not kind and extension(out or "") in _OTHER_PICTURES:
            reporter.give_up(f"a tree cannot be drawn as {out}; write to a .txt, .svg or .dot file")
        check_destination(reporter, out)
        if file is None:
            start = position(reporter, read_options, state=state, rows=rows)
        elif state is None and rows is None:
            report(reporter, file, picked := pick_game(reporter, file, game, read_options))
            reporter.stop_at_errors()
            assert picked.record
            start = picked.record.game
            if start.outcome and start.position:  # A solved puzzle has no tree at its end.
                start = picked.record.start
        else:
            reporter.give_up("give a file, --state or --position, but only one")
        try:
            tree = game_tree(after_moves(reporter, start, moves or ""), depth, alpha_beta)
            text = "\n".join(draw(tree))
        except BadBot as error:
            reporter.give_up(f"{error}; --moves or --position starts later in the game")
        except TooLarge as error:
            reporter.give_up(f"{error}; give a smaller --depth")
        if out is None:
            print(text)
        else:
            with replacing(out) as stream:
                print(text, file=stream)
