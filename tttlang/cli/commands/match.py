"""`ttt match`: plays bots against each other, and prints their ratings."""

import sys
from typing import Annotated, Any

import typer

from tttlang.arena import Summary, run_match
from tttlang.arena.errors import Interrupted
from tttlang.arena.setup.match_rules import match_rules
from tttlang.arena.setup.toml_config import read_config
from tttlang.cli import match_options, match_results
from tttlang.cli.options import PLAIN_GOMOKU
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, INTERRUPTED, Reporter, source_name
from tttlang.game import Rules
from tttlang.game.rules import GOMOKU_BOARD, GOMOKU_LENGTH
from tttlang.language.diagnostics import Diagnostic
from tttlang.textio.display import printable

_NONE: match_options.GivenValues = {}


def command(
    entrants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ENTRANT...",
            help="A bot's spec, py:FILE:FUNCTION, pbrain:COMMAND or a folder of .py bots. "
            "NAME=SPEC gives a name.",
        ),
    ] = None,
    config: Annotated[
        str | None,
        typer.Option("--config", metavar="FILE.toml", help="Entrants and settings; flags prevail."),
    ] = None,
    game: match_options.GameFlags = _NONE,
    settings: match_options.SettingFlags = _NONE,
    as_json: match_results.Json = False,
) -> None:
    """Play bots against each other, and rate them."""
    with Reporter() as reporter, match_results.reporting_errors(reporter, as_json):
        saved = read_config(config) if config else None
        # --variant names a whole game, so the file's size or line must not change it.
        if saved and "variant" not in game:
            game = saved.game | game
        if game.get("rule") in PLAIN_GOMOKU:
            usual = {} if "variant" in game else {"board": GOMOKU_BOARD}
            exact = game["rule"] == "standard"
            game = usual | {"win_length": GOMOKU_LENGTH} | game | {"rule": None, "exact": exact}
        try:
            rules = match_rules(**game)
        except ValueError as error:
            reporter.fail(f"{error}; see {'--variant, ' * ('variant' in game)}--size, --win-length")

        out = settings.get("out") or (saved and saved.settings.get("out"))

        def warn(path: str, warning: Diagnostic) -> None:
            reporter.diagnose(source_name(path), warning)

        try:
            summary = _play(entrants or [], rules, config=saved, on_warning=warn, **settings)
            match_results.show(summary, as_json)
            if out and sys.stderr.isatty():
                reporter.message(printable(f"The games are in {out}; ttt replay shows them."))
            if summary.failed:
                why = "forfeited" if summary.forfeits else "was left out"
                reporter.error(f"the match is strict, and an entrant {why}", FAILED)
        except Interrupted as interruption:
            reporter.note_status(INTERRUPTED)
            advice = "; the same command with --resume goes on" if out else ""
            reporter.message(f"Interrupted{advice}.")
            match_results.show(interruption.summary, as_json)


def _play(entrants: list[str], rules: Rules, **settings: Any) -> Summary:
    with LateProgress(1) as progress:

        def show_standings(summary: Summary) -> None:
            if progress.is_due():
                progress.update(summary.games / summary.planned, summary.progress())

        return run_match(entrants, rules, on_game=show_standings, **settings)
