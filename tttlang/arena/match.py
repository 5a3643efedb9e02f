"""Runs a match: tries its entrants, has its games played, and records each result as it comes."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from tttlang.arena.clocks import TimeUsed
from tttlang.arena.entrants.entrant import with_unique_names
from tttlang.arena.errors import (
    Interrupted,
    MatchError,
    explaining_bad_values,
    explaining_os_errors,
)
from tttlang.arena.output.lock_outputs import reserve_outputs
from tttlang.arena.output.match_file import MatchFile, NotResumable, heading_of, settings_digest
from tttlang.arena.output.report import write_report
from tttlang.arena.ratings.standings import Standings
from tttlang.arena.ratings.summary import Summary
from tttlang.arena.referee import GameJob, MatchPlan, PlayedGame, StartResult
from tttlang.arena.setup import check_match
from tttlang.arena.setup.check_match import GivenEntrant
from tttlang.arena.setup.match_rules import match_rules
from tttlang.arena.setup.openings_file import OnWarning, read_openings
from tttlang.arena.setup.schedule import Book, Schedule
from tttlang.arena.setup.settings import Settings
from tttlang.arena.setup.toml_config import Config, read_config
from tttlang.arena.workers.cluster import Cluster
from tttlang.arena.workers.dispatch import Workers, dispatch, worker_failure
from tttlang.arena.workers.local import LocalWorkers
from tttlang.arena.workers.tasks import try_entrants
from tttlang.game import Game, Record, Rules
from tttlang.game.rng import fresh_seed
from tttlang.textio.errors import Unreadable
from tttlang.textio.files import PathName, replacing
from tttlang.textio.signals import temporary


def run_match(
    entrants: Iterable[GivenEntrant] = (),
    rules: Rules | None = None,
    *,
    config: PathName | Config | None = None,
    on_game: Callable[[Summary], None] | None = None,
    on_warning: OnWarning | None = None,
    **settings: Any,
) -> Summary:
    """Play the entrants against each other, and rate them. The default game is tic-tac-toe.

    An entrant is a spec, an Entrant, or a function, of which a copy plays in a process of its own.
    A variant's `rules` are those of its game, such as `Game(variant="pente").rules`.
    `settings` are the keys of a configuration file, such as `games=100` or `out="match.ttt"`.
    They and `rules` take the place of what the file `config` says, and `entrants` follow its own.
    `on_game` is called after each game, and `on_warning` with the path of the file of openings and
    each warning about it. Raises MatchError if the match cannot begin or go on.
    """
    if isinstance(entrants, str):
        raise TypeError("the entrants are a list, not one string")
    if not isinstance(config, Config):
        config = Config([], {}, {}, None) if config is None else read_config(config)
    with ExitStack() as cleanup:
        with explaining_bad_values():
            chosen = Settings(**config.settings | settings)
        all_entrants = [*config.entrants, *entrants]
        rules = rules or match_rules(**config.game)
        match = _Match(all_entrants, rules, chosen, config.path, cleanup, on_warning)
        try:
            match.play(on_game)
        except KeyboardInterrupt:
            raise match.end_early(Interrupted()) from None
        except MatchError as error:
            raise match.end_early(error) from None
        return match.conclude()


class _Match:
    """One run of a match, from its checks to its summary."""

    def __init__(
        self,
        given: Iterable[GivenEntrant],
        rules: Rules,
        settings: Settings,
        config: PathName | None,
        cleanup: ExitStack,
        on_warning: OnWarning | None,
    ) -> None:
        """Make every check that needs no program started, and lock the outputs."""
        self._settings = settings
        entrants, launches = check_match.resolve_entrants(given, Game.under(rules))
        # The entrants are pickled for the workers. A function goes packed, with its launch.
        entrants = [replace(each, function=None) for each in entrants]
        check_match.check_entrant_count(len(entrants), rules, settings)
        controls = [check_match.time_control(entrant, settings) for entrant in entrants]
        book = settings.openings
        openings = read_openings(os.fspath(book), rules, on_warning) if book else []
        check_match.check_openings(openings, entrants, rules)

        inputs = [config, settings.openings, *(path for each in launches for path in each.files)]
        self._resumes = reserve_outputs(settings, filter(None, inputs), cleanup)
        # The report is made from the record, so one is kept even if it was not asked for.
        self._path = settings.out or (
            settings.report and Path(cleanup.enter_context(temporary(mkdtemp())), "games")
        )
        with self._explaining_read_errors():
            saved = heading_of(Path(self._path)) if self._path and self._resumes else None
            seed = settings.seed
            if seed is None:
                seed = saved[0] if saved else fresh_seed(4)
            random_moves = check_match.opening_moves(rules, settings)
            schedule = Schedule(rules, len(entrants), settings.gauntlet, seed, random_moves)
            self._digest = settings_digest(schedule, entrants, controls, openings, settings)
            if saved and saved != (seed, self._digest):
                raise NotResumable(
                    "it was played with other entrants, rules, openings, times or seed"
                )
        self._book = Book(openings, schedule, settings.shuffle, settings.transform)
        self._games = check_match.games_a_pairing(schedule, self._book.rounds, settings)
        self._unnamed = entrants
        self._terms = MatchPlan(
            schedule,
            with_unique_names(entrants, {}),
            tuple(launches),
            tuple(controls),
            settings.start_time,
            settings.draw_after,
            keeps_text=bool(self._path),
            keeps_notes=settings.notes,
            keeps_log=bool(settings.log),
            retries=settings.retries or 0,
        )
        self._file: MatchFile | None = None
        self._standings = Standings()
        self._left_out: dict[int, str] = {}
        self._times: dict[int, TimeUsed] = {}

    def play(self, on_game: Callable[[Summary], None] | None) -> None:
        """Start the entrants, and play and record the games that are missing."""
        jobs, address = self._settings.jobs, self._settings.scheduler
        workers = LocalWorkers(jobs or 1) if address is None else Cluster(address, jobs)
        with closing(workers):
            self._try_entrants(workers)
            self._open_file()
            if not self._is_decided():
                for outcome in dispatch(
                    self._terms, self._games_to_play(), workers, self._left_out
                ):
                    if isinstance(outcome, StartResult):
                        self._leave_out([("", outcome)])
                        continue
                    self._record(outcome)
                    if on_game:
                        on_game(self._summary())
                    if self._is_decided():
                        break
        if self._file:
            with explaining_os_errors("write", self._file.path):
                self._file.sort()

    def conclude(self) -> Summary:
        """Write the report, if one was asked for, and return the summary."""
        summary = self._summary()
        if self._settings.report and self._file:
            write_report(self._settings.report, summary, self._saved_records(self._file))
        return summary

    def _saved_records(self, file: MatchFile) -> Iterator[Record]:
        with self._explaining_read_errors("make a report"):
            yield from file.records()

    def end_early(self, ending: MatchError | Interrupted) -> MatchError | Interrupted:
        """Report on what was played, and return the exception to raise, with its summary."""
        if not (self._standings.games and (self._file or not self._path)):
            return ending
        problems = list(ending.problems) if isinstance(ending, MatchError) else []
        try:
            self.conclude()
        except MatchError as error:
            problems += error.problems
        if isinstance(ending, MatchError):
            if self._settings.out:
                problems.append(f"the games so far are in {self._settings.out}; `resume` goes on")
            ending = MatchError(*problems)
        ending.summary = self._summary()
        return ending

    def _try_entrants(self, workers: Workers) -> None:
        if all(entrant.kind == "bot" for entrant in self._unnamed):
            return
        try:
            found = workers.on_each_machine(try_entrants, self._terms, self._settings.about_names)
        except MatchError:
            raise
        except Exception as error:
            raise worker_failure(error) from error
        starts = [(where, start) for where, each in found.items() for start in each]
        if names := {start.entrant: start.own_name for _, start in starts if start.own_name}:
            self._terms = self._terms._replace(entrants=with_unique_names(self._unnamed, names))
        for _, start in starts:
            if self._unnamed[start.entrant].kind != "bot":
                self._log(f"entrant-{start.entrant + 1}", start.log)
        self._leave_out([(where, start) for where, start in starts if start.failure])

    def _leave_out(self, failures: list[tuple[str, StartResult]]) -> None:
        """Go on without those who would not start, or raise MatchError if that is not allowed.

        Each failure comes with where it happened, such as " on WORKER".
        """
        problems = []
        for where, (entrant, failure, _, log) in failures:
            if entrant not in self._left_out:
                self._left_out[entrant] = f"it {failure}"
                problems.append(f"cannot start {self._terms.names[entrant]}{where}: it {failure}")
                self._log(f"entrant-{entrant + 1}", log)
        if problems and not self._pairings_left():
            raise MatchError(*problems)
        if problems and not self._settings.keep_going:
            raise MatchError(*problems, "`keep_going` plays without those who cannot start")

    def _pairings_left(self) -> int:
        pairings, left_out = self._terms.schedule.pairings, self._left_out.keys()
        return sum(map(left_out.isdisjoint, pairings)) if left_out else len(pairings)

    def _open_file(self) -> None:
        if not self._path:
            return
        file = MatchFile(Path(self._path), self._terms)
        with explaining_os_errors("write", self._path), self._explaining_read_errors():
            if self._resumes:
                for result in file.resume():
                    self._standings.add(result, len(result.seating))
            else:
                file.create(self._digest)
        self._file = file

    def _games_to_play(self) -> Iterator[GameJob]:
        schedule = self._terms.schedule
        for number in schedule.numbers(self._games):
            if not (self._file and self._file.has(number)):
                yield GameJob(number, self._book.opening(schedule.round_of(number)))

    def _record(self, played: PlayedGame) -> None:
        if self._file:
            with explaining_os_errors("write", self._file.path):
                self._file.append(played.number, played.text)
        self._standings.add(played.result, len(played.result.seating))
        for entrant, used in zip(played.result.seating, played.times, strict=True):
            control = self._terms.controls[entrant]
            # Without a limit the times are left out, so that a seed fixes all that is printed.
            if used.moves and (control.move_time or control.clock):
                self._times[entrant] = used.plus(self._times.get(entrant, TimeUsed()))
        self._log(f"game-{played.number + 1:04}", played.log)

    def _log(self, name: str, text: str) -> None:
        if self._settings.log:
            path = Path(self._settings.log, f"{name}.log")
            # A log is not worth a wait for the disk after every game.
            with explaining_os_errors("write", path), replacing(path, durable=False) as stream:
                stream.write(text.replace("\n", os.linesep))

    def _is_decided(self) -> bool:
        """Whether the sequential test has its answer, or can never get one."""
        test = self._settings.test
        return test is not None and (
            test.verdict(self._standings.sets(whole_only=True)) is not None
            or self._standings.is_exhausted(self._book.rounds)
        )

    def _summary(self) -> Summary:
        schedule = self._terms.schedule
        return Summary(
            self._standings,
            self._terms.names,
            schedule.rules,
            seed=schedule.seed,
            planned=self._games * self._pairings_left(),
            test=self._settings.test,
            is_exhausted=self._standings.is_exhausted(self._book.rounds),
            left_out=self._left_out,
            times=self._times,
            strict=self._settings.strict,
        )

    @contextmanager
    def _explaining_read_errors(self, purpose: str = "resume") -> Iterator[None]:
        try:
            with explaining_os_errors("read", self._path or ""):
                yield
        except (NotResumable, Unreadable) as error:
            raise MatchError(f"cannot {purpose} from {self._path}: {error}") from None
