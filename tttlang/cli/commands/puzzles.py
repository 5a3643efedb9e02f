"""`ttt puzzles`: makes puzzles, or finds them in recorded games."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from tttlang.classroom.puzzles.finder import Finder
from tttlang.classroom.puzzles.puzzle import GRADES, Puzzle, cell_values, puzzle_data, puzzle_script
from tttlang.cli import options
from tttlang.cli.inputs import (
    GameInput,
)
from tttlang.cli.paths import files_in_paths
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, NO_ANSWER, Reporter, source_name
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine.interface import Limit
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import EXTENSIONS
from tttlang.game.rng import fresh_seed
from tttlang.textio.display import counted

_COUNT, _WIN_IN = 10, 2


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Records or folders to find them in."),
    ] = None,
    read_options: options.Reading = DEFAULT_FLAGS,
    win_in: Annotated[
        int | None,
        typer.Option("--win-in", min=1, max=100, help=f"Moves to the win [default: {_WIN_IN}]."),
    ] = None,
    hold: Annotated[bool, typer.Option("--hold", help="Only one move holds the draw.")] = False,
    count: Annotated[
        int | None,
        typer.Option(
            "--count", min=1, max=10**9, help=f"How many [default: {_COUNT}; from records, all]."
        ),
    ] = None,
    grade: Annotated[
        str | None, typer.Option("--grade", metavar="NAME", help=f"Only {', '.join(GRADES)} ones.")
    ] = None,
    seed: options.Seed = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="A line each, with the value of every cell.")
    ] = False,
    solve_time: options.SolveTime = 1.0,
    memory: options.Memory = 16,
    patience: Annotated[
        float, typer.Option("--patience", min=0.001, help="Seconds to look for the next one.")
    ] = 30.0,
) -> None:
    """Make puzzles that have one right move, or find them in records."""
    if grade is not None and (grade := grade.lower()) not in GRADES:
        raise typer.BadParameter(f"the grades are {', '.join(GRADES)}", param_hint="--grade")
    limit = Limit(solve_time, memory)
    with Reporter() as reporter:
        if hold and win_in:
            reporter.fail("give --win-in or --hold, not both")
        finder = Finder(None if hold else win_in or _WIN_IN, limit, grade)
        if paths:
            puzzles = _found_in_records(reporter, finder, paths, read_options)
        else:
            rules = GameInput(read_options=read_options).position(reporter).rules
            if rules.seats != 2:
                reporter.fail("puzzles are for two players only")
            count = count or _COUNT
            puzzles = finder.invent(rules, fresh_seed() if seed is None else seed, patience)
        found = 0
        with LateProgress(count) as progress:
            for found, puzzle in enumerate(islice(puzzles, count), 1):
                if as_json:
                    print(json.dumps(puzzle_data(puzzle, cell_values(puzzle, limit))))
                else:
                    print("\n" * (found > 1) + puzzle_script(puzzle), end="")
                if not sys.stdout.isatty():
                    progress.update(found, counted(found, "puzzle"))
        if finder.undecided:
            passed = counted(finder.undecided, "position")
            reporter.message(f"ttt: the solver left {passed} undecided; --solve-time allows more")
        if found != count:
            _say_why_it_ended(reporter, finder, found, bool(paths), patience)


def _found_in_records(
    reporter: Reporter, finder: Finder, paths: list[str], read_options: ReadOptions
) -> Iterator[Puzzle]:
    for path in files_in_paths(paths, EXTENSIONS, reporter):
        for game, _, number in GameInput(path, read_options).records(reporter):
            where = f"{source_name(path)}, game {number}"
            if len(game.players) == 2:
                yield from finder.mine(game, where)
            else:
                reporter.error(f"{where}: puzzles are for two players only", FAILED)


def _say_why_it_ended(
    reporter: Reporter, finder: Finder, found: int, from_records: bool, patience: float
) -> None:
    start = f"ttt: found {counted(found, 'puzzle')}"
    if from_records:
        reporter.message(f"{start} in the records")
    elif not finder.has_tried_all:
        reporter.note_status(NO_ANSWER)
        reporter.message(f"{start}, and then none for {patience:g} s; --patience allows more")
    elif finder.undecided:
        reporter.note_status(NO_ANSWER)
        reporter.message(f"{start}; no more exist, unless among the undecided positions")
    else:
        reporter.message(f"{start}; no more exist")
