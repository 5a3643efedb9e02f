"""`ttt convert`: writes the games of files and folders in another format."""

import os
from glob import escape, glob
from pathlib import Path
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.game_output import To, output_format, protect_inputs, whole_output, writing_games
from tttlang.cli.inputs import GameInput, read_key
from tttlang.cli.paths import files_in_paths
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine import DEFAULT_ENGINE
from tttlang.formats.registry import EXTENSIONS


def command(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="IN and OUT or, with --out, files and folders. - is a standard stream.",
        ),
    ],
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="FILE", help="Write the sound games of all the paths here."),
    ] = None,
    target_format: To = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an output that lies among the inputs.")
    ] = False,
    game: options.GameNumber = None,
    read_options: options.Reading = DEFAULT_FLAGS,
    review: options.ReviewFlag = False,
    worksheet: Annotated[
        bool, typer.Option("--worksheet", help="Puzzles as an .html page to print.")
    ] = False,
    handout: Annotated[
        bool, typer.Option("--handout", help="Puzzles as a .ttt script without the solutions.")
    ] = False,
) -> None:
    """Convert games between formats, or to a picture or a page."""
    with Reporter() as reporter:
        if out is None and (len(paths) != 2 or os.path.isdir(paths[0])):
            reporter.fail("give IN and OUT, or name the output of files and folders with --out")
        sources, target = (paths[:1], paths[1]) if out is None else (paths, out)
        kind = output_format(target, target_format)
        if worksheet and kind != "html":
            reporter.fail(
                "--worksheet writes an .html file, which a browser prints or saves as PDF"
            )
        if handout and kind != "ttt":
            reporter.fail("--handout writes a .ttt file")
        if review and (kind != "html" or worksheet):
            reporter.fail("--review is for the .html page that replays games")
        of_one_file = "--worksheet" * worksheet or "--handout" * handout or "--game" * bool(game)
        is_one_file = len(sources) == 1 and not os.path.isdir(sources[0])
        if of_one_file and not is_one_file:
            reporter.fail(f"{of_one_file} takes one file")
        # Nobody types a wildcard for an option that takes one file.
        may_be_wildcard = not of_one_file and (out is not None or _are_all_of_a_kind(paths))
        protect_inputs(reporter, sources, target, force or not may_be_wildcard)
        if worksheet or handout:
            from tttlang.classroom import worksheets

            with whole_output(reporter, target) as stream:
                # The key's own name, such as key.ttt, is no heading for the students.
                title = "Puzzles" if target == "-" else Path(target).stem
                key = read_key(reporter, sources[0], read_options, DEFAULT_ENGINE, game)
                page = worksheets.worksheet(key, title) if worksheet else worksheets.handout(key)
                stream.writelines(page)
            return
        if review:
            from tttlang.cli.commands.review import default_review_marks
        pick_one = "pick one with --game" if is_one_file else "name one file, and its --game"
        with writing_games(reporter, target, kind, read_options, pick_one) as output:
            for path in files_in_paths(sources, EXTENSIONS, reporter, target):
                given = GameInput(path, read_options, game)
                for record in given.records(reporter, omitted=output.omitted, bar=not review):
                    output.add(path, record, default_review_marks(record.game) if review else None)
            if out is None and reporter.errors and output.writer.count:
                reporter.fail("nothing was written; --out writes the games that are sound", FAILED)


def _are_all_of_a_kind(paths: list[str]) -> bool:
    """Whether IN and OUT are just what a shell makes of a pattern such as `*.sgf`.

    Any other OUT is replaced without --force, as programs that call `convert` expect.
    """
    folder, suffix = os.path.dirname(paths[0]), os.path.splitext(paths[0])[1]
    return set(glob(os.path.join(escape(folder), f"*{escape(suffix)}"))) == set(paths)
