"""Plays one game between contestants, and judges it."""

import time
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from tttlang.arena.clocks import PlayerClock, TimeControl, TimeUsed
from tttlang.arena.entrants.contestant import Contestant
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.entrants.launch import Launch
from tttlang.arena.errors import CannotStart, Forfeit, TimedOut
from tttlang.arena.game_text import game_text
from tttlang.arena.processes.process import ProgramLog
from tttlang.arena.ratings.results import Result, result_of
from tttlang.arena.setup.opening import Opening
from tttlang.arena.setup.schedule import Schedule
from tttlang.game import Game, Move, Player, Record
from tttlang.game.errors import IllegalChoice
from tttlang.game.result_tags import ForfeitKind, describe_full_result
from tttlang.game.values import default_players
from tttlang.textio.display import printable

TIME_OUTS_ALLOWED = 3
_LONGEST_MESSAGE = 500


class MatchPlan(NamedTuple):
    """All that decides how a match's games go, so that any worker can play any of them."""

    schedule: Schedule
    entrants: tuple[Entrant, ...]
    launches: tuple[Launch, ...]
    controls: tuple[TimeControl, ...]
    start_time: float
    draw_after: int | None
    keeps_text: bool
    keeps_notes: bool
    keeps_log: bool
    retries: int = 0

    @property
    def names(self) -> list[str]:
        """The entrants' names, in the order of their numbers."""
        return [entrant.name or entrant.spec for entrant in self.entrants]


class GameJob(NamedTuple):
    """A game that is to be played: its number in the schedule, and its opening."""

    number: int
    opening: Opening | None
    """None if the schedule is to draw a random one."""


class PlayedGame(NamedTuple):
    """What a worker sends back of a finished game."""

    number: int
    result: Result
    timed_out: bool
    times: tuple[TimeUsed, ...]
    """The time that each seat used."""
    text: str
    """The game as a script, if the match keeps that."""
    log: str


class StartResult(NamedTuple):
    """What came of starting an entrant: why it failed, or else the name that it gave."""

    entrant: int
    failure: str | None
    own_name: str | None = None
    log: str = ""


def _failed(entrant: int, error: CannotStart, log: ProgramLog | None) -> StartResult:
    return StartResult(entrant, printable(str(error)), log=log.text(f"It {error}") if log else "")


def try_starting(
    terms: MatchPlan, entrant: int, contestant: Contestant, asks_name: bool
) -> StartResult:
    """Start an entrant on an empty board, to see that it can play."""
    log = ProgramLog(f"Starting {terms.names[entrant]}")
    contestant.logger = log.logger_for(terms.names[entrant])
    try:
        contestant.begin(Game.under(terms.schedule.rules), 0)
        name = contestant.own_name() if asks_name else None
        return StartResult(entrant, None, name, log.text("It started."))
    except CannotStart as error:
        return _failed(entrant, error, log)
    finally:
        contestant.logger = None


def play(
    terms: MatchPlan, job: GameJob, contestants: Sequence[Contestant], barred: Collection[int]
) -> PlayedGame | StartResult:
    """Play one game, and return it, or the failure of an entrant that would not start.

    Such an entrant has not lost. Those who are `barred` have run out of time too often, and forfeit
    without being asked.
    """
    referee = _Referee(terms, job, contestants)
    try:
        if not referee.bar(barred):
            if failed := referee.begin():
                return failed
            referee.play()
        return referee.played()
    finally:
        for contestant in referee.seated:
            contestant.logger = None


def match_result(schedule: Schedule, record: Record) -> Result:
    """The result of a game that has the referee's tags."""
    tags = record.tags
    number, forfeit = int(tags["game"]) - 1, tags.get("forfeit")
    seat = int(forfeit) - 1 if forfeit else None
    opening_moves = int(tags.get("opening_moves", 0))
    return result_of(record, schedule.set_of(number), schedule.seating(number), opening_moves, seat)


class _Referee:
    """One game in progress, with its clocks, tags and log."""

    def __init__(self, terms: MatchPlan, job: GameJob, contestants: Sequence[Contestant]) -> None:
        schedule, names = terms.schedule, terms.names
        self._terms, self._number = terms, job.number
        self._seating = schedule.seating(job.number)
        self.seated = [contestants[entrant] for entrant in self._seating]
        signs = (player.sign for player in default_players(schedule.rules.seats))
        players = [Player(names[entrant], next(signs)) for entrant in self._seating]

        round_number = schedule.round_of(job.number)
        opening = schedule.random_opening(round_number) if job.opening is None else job.opening
        self._game = opening.start(schedule.rules, players)
        self._moves: list[Move] = []
        for point in opening.moves:
            self._game = self._game.play(point)
            self._moves.append(Move(self._game))
        self._tags = {
            "game": str(job.number + 1),
            "round": str(round_number + 1),
            "date": time.strftime("%Y-%m-%d"),
            "opening_moves": str(len(opening.moves)),
        }
        self._clocks = [PlayerClock(terms.controls[entrant]) for entrant in self._seating]
        self._retries = [0] * len(players)
        self._timed_out = self._has_bots_notes = False
        self._log = None
        if terms.keeps_log:
            who = " against ".join(map(str, players))
            heading = f"Game {job.number + 1} of the match with seed {schedule.seed}: {who}"
            self._log = ProgramLog(heading)

    def bar(self, barred: Collection[int]) -> bool:
        """Forfeit the game if one of its players is barred, and return whether one is."""
        for seat, entrant in enumerate(self._seating):
            if entrant in barred:
                why = f"had run out of time in {TIME_OUTS_ALLOWED} games in a row"
                self._forfeit(seat, TimedOut(why))
                return True
        return False

    def begin(self) -> StartResult | None:
        """Get every player ready, and return the failure of the first that is not."""
        for seat, (entrant, contestant) in enumerate(zip(self._seating, self.seated, strict=True)):
            seed = self._terms.schedule.bot_seed(self._number, seat)
            if self._log:
                contestant.logger = self._log.logger_for(self._game.players[seat].name)
            try:
                try:
                    contestant.begin(self._game, seed)
                except CannotStart:  # It started before the match, so it gets a second chance.
                    contestant.begin(self._game, seed)
            except CannotStart as error:
                return _failed(entrant, error, self._log)
        return None

    def play(self) -> None:
        """Ask for moves until the game ends, is forfeited or reaches its limit of moves."""
        most = self._terms.draw_after
        while mover := self._game.to_move:
            if most and self._game.move_count >= most:
                self._tags |= {"result": "0", "termination": f"drawn at the limit of {most} moves"}
                return
            seat = self._game.players.index(mover)
            try:
                self._move(seat)
            except Forfeit as forfeit:
                self.seated[seat].close(politely=False)
                self._timed_out = isinstance(forfeit, TimedOut)
                self._forfeit(seat, forfeit)
                return

    def _move(self, seat: int) -> None:
        contestant = self.seated[seat]
        self._game = self._after_legal_move(seat)
        seconds, note = self._clocks[seat].stop(), contestant.note
        self._has_bots_notes |= bool(note)
        if self._terms.keeps_notes:
            said = note or printable(" ".join(contestant.message.split())[:_LONGEST_MESSAGE])
            note = f"{round(1000 * seconds)} ms{': ' * bool(said)}{said}"
        self._moves.append(Move(self._game, note or None))

    def _after_legal_move(self, seat: int) -> Game:
        """The game after the seat's move, which is asked for as often as the match allows."""
        contestant, clock = self.seated[seat], self._clocks[seat]
        ask, retries_left = partial(contestant.move, self._game, clock), self._terms.retries
        while True:
            try:
                return self._game.play(ask())
            except IllegalChoice as error:
                failure = Forfeit(f"made an illegal move: {error}", ForfeitKind.ILLEGAL_MOVE)
            except Forfeit as forfeit:
                failure = forfeit
            if not (retries_left and contestant.can_retry):
                raise failure
            ask, retries_left = partial(contestant.retry, clock, failure), retries_left - 1
            self._retries[seat] += 1

    def _forfeit(self, seat: int, why: Forfeit) -> None:
        player = self._game.players[seat]
        self._tags["forfeit"] = str(seat + 1)
        self._tags["forfeit_kind"] = why.kind.value
        self._tags["termination"] = printable(f"{player.name} forfeits: it {why}")
        if len(self._seating) == 2:
            self._game = self._game.resign(player)

    def played(self) -> PlayedGame:
        terms, game = self._terms, self._game
        retries = {"retries": " ".join(map(str, self._retries))} if any(self._retries) else {}
        # The count of moves comes last. By it a resume knows a game that was cut off.
        tags = self._tags | retries | {"moves": str(game.move_count)}
        has_notes = terms.keeps_notes or self._has_bots_notes
        record = Record(game, tags, moves=self._moves if has_notes else None)
        return PlayedGame(
            self._number,
            match_result(terms.schedule, record),
            self._timed_out,
            tuple(clock.used for clock in self._clocks),
            game_text(record, self._has_bots_notes) if terms.keeps_text else "",
            self._log.text(describe_full_result(game, tags)) if self._log else "",
        )
