"""Checks what `ttt match` was given, before any game is played."""

import shutil
from math import comb

from tttlang.arena.openings import Opening, read_openings
from tttlang.arena.players import contestant
from tttlang.arena.process import Forfeit
from tttlang.arena.schedule import Plan
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.game.game import Game
from tttlang.language.diagnostics import Diagnostic

MAX_ENTRANTS = 64
MAX_GAMES = 10_000_000
_MOST_TABLES = 10_000


def check_plan(reporter: Reporter, plan: Plan, is_local: bool) -> None:
    count, rules = len(plan.entrants), plan.rules
    if not plan.seats <= count <= MAX_ENTRANTS:
        reporter.give_up(
            f"games of {plan.seats} players need {plan.seats} to {MAX_ENTRANTS} entrants"
        )
    if comb(count - plan.gauntlet, plan.seats - plan.gauntlet) > _MOST_TABLES:
        reporter.give_up(f"that makes over {_MOST_TABLES:,} pairings; use fewer entrants")
    for entrant in plan.entrants:
        if entrant.kind == "pbrain" and (rules.win_length, plan.seats) != (5, 2):
            reporter.give_up(
                f"{entrant.name}: the Gomocup protocol is for two players and five in a row; "
                "try --size 15x15 --win-length 5"
            )
        if is_local and entrant.kind == "pbrain" and not shutil.which(entrant.command[0]):
            reporter.give_up(f"{entrant.name}: there is no program {entrant.command[0]} to run")
        if is_local and entrant.kind == "py":
            trial = contestant(entrant, plan)
            try:
                trial.begin(rules, 0)
            except Forfeit as error:
                reporter.give_up(f"cannot load {entrant.name}: it {error}")
            finally:
                trial.close(politely=False)


def openings_in(reporter: Reporter, path: str, rules: Game) -> list[Opening]:
    openings = []
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            for found in read_openings(stream, source, rules):
                if isinstance(found, Diagnostic):
                    reporter.diagnose(source, found)
                else:
                    openings.append(found)
    reporter.stop_at_errors()
    if not openings:
        reporter.give_up(f"there are no openings in {path}", FAILED)
    return openings
