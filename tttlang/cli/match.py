import json
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tttlang.arena.entrants import parse_entrants
from tttlang.arena.executors import NoWorkers
from tttlang.arena.match import Match
from tttlang.arena.match_file import Log, NotResumable, recorded_seed
from tttlang.arena.report import write_report
from tttlang.arena.schedule import Plan
from tttlang.arena.summary import Summary
from tttlang.cli import options
from tttlang.cli.match_setup import MAX_GAMES, check_plan, openings_in
from tttlang.cli.paths import check_destination
from tttlang.cli.positions import position
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import INTERRUPTED, Reporter
from tttlang.files import replacing
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.formats.reading import is_foreign
from tttlang.game.chance import fresh_seed
from tttlang.language.diagnostics import Unreadable

_USUAL_ROUNDS = 10
_SPRT_GAMES = 100_000
_SMALLEST_BOARD_WITH_OPENINGS = 81


def command(
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...", help="A bot's spec, py:FILE:FUNCTION or pbrain:COMMAND."
        ),
    ],
    kind: options.KindOfGame = NO_ASSUMPTIONS,
    players: options.Players = 2,
    games: Annotated[
        int | None,
        typer.Option("--games", min=1, help="For each pairing [default: 10 from each seat]."),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the pairings with the first entrant.")
    ] = False,
    openings: Annotated[
        str | None,
        typer.Option("--openings", metavar="FILE", help="Records, pos strings or offsets."),
    ] = None,
    opening_moves: Annotated[
        int | None,
        typer.Option(
            "--opening-moves",
            min=0,
            help="Random moves to begin with [default: none under 81 cells].",
        ),
    ] = None,
    move_time: Annotated[
        float | None, typer.Option("--move-time", min=0.001, max=86_400, help="Seconds for a move.")
    ] = None,
    start_time: Annotated[
        float,
        typer.Option("--start-time", min=0.1, max=86_400, help="Seconds for a program to start."),
    ] = 10,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", min=1, max=1024, help="Games at once [default: 1, or the cluster's threads]."
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    ] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once it is known whether the first is stronger.")
    ] = False,
    sprt_elo: Annotated[
        float,
        typer.Option("--sprt-elo", min=0.1, max=1000, help="The gain that --sprt must detect."),
    ] = 20,
    out: Annotated[
        str | None, typer.Option("--out", metavar="FILE.ttt", help="Gets each game as it ends.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the match in --out.")
    ] = False,
    report: Annotated[
        str | None, typer.Option("--report", metavar="FILE.html", help="Ratings and replays.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The standings as one line.")] = False,
) -> None:
    """Play bots against each other, and rate them."""
    with Reporter() as reporter, ExitStack() as cleanup:
        try:
            field = parse_entrants(entrants)
        except ValueError as error:
            reporter.give_up(str(error))
        if sprt and len(field) != 2:
            reporter.give_up("--sprt is for two entrants")
        if openings and opening_moves is not None:
            reporter.give_up("give --openings or --opening-moves, not both")
        resumes = _resumes(reporter, out, report, resume)
        rules = position(reporter, kind, players)
        book = openings_in(reporter, openings, rules) if openings else []
        if opening_moves is None:
            is_large = len(rules.free_points()) >= _SMALLEST_BOARD_WITH_OPENINGS
            opening_moves = players + 1 if is_large and not book else 0
        # The report is made from the record, so one is kept even if it was not asked for.
        record = out or (
            report and os.path.join(cleanup.enter_context(TemporaryDirectory()), "games")
        )
        try:
            if seed is None:
                seed = recorded_seed(Path(out)) if out and resumes else fresh_seed(4)
            plan = Plan(
                rules, field, gauntlet, seed, opening_moves, move_time, start_time, os.getcwd()
            )
            check_plan(reporter, plan, is_local=scheduler is None)
            games = games or (_SPRT_GAMES if sprt else players * (len(book) or _USUAL_ROUNDS))
            if games * len(plan.tables) > MAX_GAMES:
                reporter.give_up(f"a match has at most {MAX_GAMES:,} games")
            log = Log(Path(record), plan, book) if record else None
            match = Match(plan, book, log, sprt_elo if sprt else None)
            match.open(resumes)
        except (NotResumable, Unreadable) as error:
            reporter.give_up(f"cannot resume from {out}: {error}")

        try:
            _play(match, games, jobs, scheduler)
        except NoWorkers as error:
            reporter.complain(str(error))
        except KeyboardInterrupt:
            reporter.note_status(INTERRUPTED)
            reporter.tell(
                f"Interrupted{'; the same command with --resume goes on' if out else ''}."
            )
        if match.standings.games:
            summary = Summary(plan, match.standings, match.test)
            if report and log:
                with replacing(report) as stream:
                    write_report(stream, summary, log.records())
            print(json.dumps(summary.data()) if as_json else summary.text())


def _resumes(reporter: Reporter, out: str | None, report: str | None, resume: bool) -> bool:
    check_destination(reporter, out)
    check_destination(reporter, report)
    if out is None:
        if resume:
            reporter.give_up("--resume needs the --out file of the match")
        return False
    if is_foreign(out) or out == "-" or (os.path.exists(out) and not os.path.isfile(out)):
        reporter.give_up("--out writes a .ttt file; ttt convert makes the other formats")
    if report and Path(report).resolve() == Path(out).resolve():
        reporter.give_up("--out and --report need a file each")
    has_games = os.path.isfile(out) and os.path.getsize(out) > 0
    if has_games and not resume:
        reporter.give_up(f"{out} exists; --resume goes on with it, or choose another name")
    return has_games


def _play(match: Match, games: int, jobs: int | None, scheduler: str | None) -> None:
    counts, names = match.standings, [entrant.name for entrant in match.plan.entrants]
    with LateProgress(games * len(match.plan.tables)) as progress:

        def show_standings() -> None:
            if progress.is_due():
                order = sorted(range(len(names)), key=lambda n: counts.losses[n] - counts.wins[n])
                rows = (
                    f"+{counts.wins[n]} ={counts.draws[n]} -{counts.losses[n]}  {names[n]}"
                    for n in order[:10]
                )
                progress.update(counts.games, "\n".join(rows))

        match.play(games, jobs, scheduler, show_standings)
