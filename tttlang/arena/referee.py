"""Plays games. This is what runs in each worker, local or on a cluster."""

import atexit
import time
from collections.abc import Sequence
from threading import Lock, Timer
from typing import NamedTuple

from tttlang.arena.players import Contestant, contestant
from tttlang.arena.process import Forfeit
from tttlang.arena.results import Result, result_of
from tttlang.arena.schedule import Plan
from tttlang.formats.script import script_text
from tttlang.game.chance import Chance
from tttlang.game.display import printable
from tttlang.game.errors import IllegalChoice
from tttlang.game.record import Record
from tttlang.game.values import Player, Point

BATCH_SECONDS = 0.1
_IDLE_SECONDS = 30


class Job(NamedTuple):
    number: int
    opening: tuple[Point, ...] | None
    """None where the plan draws it."""


class _Bench:
    """Keeps a match's programs running between games. Each thread borrows a set of its own."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: dict[Plan, list[list[Contestant]]] = {}
        self._busy: list[list[Contestant]] = []
        self._timer: Timer | None = None

    def borrow(self, plan: Plan) -> list[Contestant]:
        with self._lock:
            idle = self._idle.get(plan)
            team = idle.pop() if idle else [contestant(entrant, plan) for entrant in plan.entrants]
            self._busy.append(team)
        return team

    def give_back(self, plan: Plan, team: list[Contestant]) -> None:
        with self._lock:
            self._busy.remove(team)
            self._idle.setdefault(plan, []).append(team)
            # A cluster's worker outlives the match, and is not told if the match was killed.
            if self._timer:
                self._timer.cancel()
            self._timer = Timer(_IDLE_SECONDS, self.dismiss)
            self._timer.daemon = True
            self._timer.start()

    def dismiss(self, busy_too: bool = False) -> None:
        with self._lock:
            idle = [team for teams in self._idle.values() for team in teams]
            busy = list(self._busy) if busy_too else []
            self._idle.clear()
        for team in [*busy, *idle]:
            for member in team:
                member.close(politely=team in idle)


_bench = _Bench()
atexit.register(_bench.dismiss, True)


def dismiss(busy_too: bool = False) -> None:
    _bench.dismiss(busy_too)


def play_batch(plan: Plan, jobs: Sequence[Job], wants_text: bool) -> tuple[list[Result], float]:
    """The results of the first few jobs, and the time taken. No result is held back for long."""
    start, results = time.monotonic(), []
    team = _bench.borrow(plan)
    try:
        for job in jobs:
            record = _play(plan, job, team)
            results.append(result_of(plan, record, script_text(record) if wants_text else ""))
            if time.monotonic() - start > BATCH_SECONDS:
                break
    finally:
        _bench.give_back(plan, team)
    return results, time.monotonic() - start


def _play(plan: Plan, job: Job, team: list[Contestant]) -> Record:
    rules, seating, round_number = plan.rules, plan.seating(job.number), plan.round_of(job.number)
    players = [
        Player(plan.entrants[entrant].name, player.sign)
        for entrant, player in zip(seating, rules.players, strict=True)
    ]
    game = rules.restart(players)
    for point in plan.random_opening(round_number) if job.opening is None else job.opening:
        game = game.play(point)
    tags = {
        "game": str(job.number + 1),
        "round": str(round_number + 1),
        "date": time.strftime("%Y-%m-%d"),
        "opening_moves": str(game.move_count),
    }
    seat = 0
    try:
        for seat, entrant in enumerate(seating):
            team[entrant].begin(game, Chance(plan.seed, 3, job.number, seat).bits())
        while game.outcome is None:
            seat = game.move_count % plan.seats
            try:
                game = game.play(team[seating[seat]].move(game))
            except IllegalChoice as error:
                raise Forfeit(f"made an illegal move: {error}") from None
    except Forfeit as forfeit:
        team[seating[seat]].close(politely=False)
        tags["forfeit"] = str(seat + 1)
        tags["termination"] = printable(f"{players[seat].name} forfeits: it {forfeit}")
        if plan.seats == 2:
            game = game.resign(players[seat])
    return Record(game, tags | {"moves": str(game.move_count)})
