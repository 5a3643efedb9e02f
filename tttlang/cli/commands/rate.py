"""`ttt rate`: prints the ratings of the players of recorded games."""

from collections.abc import Iterator

from tttlang.arena.rate import rate_and_report
from tttlang.cli import match_results, options
from tttlang.cli.inputs import GameInput
from tttlang.cli.paths import files_in_paths
from tttlang.cli.reporter import Reporter
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.registry import EXTENSIONS
from tttlang.game import Game, Record
from tttlang.render.review import ReviewMarks


def command(
    paths: options.Paths,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    report: match_results.Report = None,
    as_json: match_results.Json = False,
    review: options.ReviewFlag = False,
) -> None:
    """Rate the players of recorded games."""
    with Reporter() as reporter, match_results.reporting_errors(reporter, as_json):
        if review and not report:
            reporter.fail("--review is for the page that --report writes")
        records = _records(reporter, files_in_paths(paths, EXTENSIONS, reporter), read_options)
        match_results.show(rate_and_report(records, report, _marks if review else None), as_json)


def _marks(game: Game) -> ReviewMarks:
    # Imported here, so that rating without --review does not wait for the engine.
    from tttlang.cli.commands.review import default_review_marks

    return default_review_marks(game)


def _records(reporter: Reporter, files: list[str], read_options: ReadOptions) -> Iterator[Record]:
    for path in files:
        yield from GameInput(path, read_options).records(reporter, bar=True)
