"""Built-in bots and Python functions as contestants, and the choice among the three kinds."""

import json
import re
from threading import Event
from typing import TYPE_CHECKING

from tttlang.arena.clocks import PlayerClock
from tttlang.arena.entrants.contestant import Contestant, Program
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.entrants.gomocup_engine import GomocupEngine
from tttlang.arena.entrants.launch import Launch
from tttlang.arena.errors import CannotStart, Forfeit, TimedOut
from tttlang.arena.processes.process import Process, python_module
from tttlang.engine.interface import MAX_MEMORY, GameClock, Limit
from tttlang.engine.specs import MASTER, list_bots, parse_spec
from tttlang.game import Game, Point
from tttlang.game.result_tags import ForfeitKind

if TYPE_CHECKING:
    from tttlang.engine.built_in import BuiltInEngine

_UNTIMED = Limit(None, MAX_MEMORY)
_MOVE = re.compile(r'(-?[0-9]{1,9}),(-?[0-9]{1,9})(?: (".*"))?')
_FAILURE = re.compile(rf"(.*) \[({'|'.join(ForfeitKind)})\]")


def contestant(
    entrant: Entrant, launch: Launch, start_time: float, stop: Event | None = None
) -> Contestant:
    """Make the contestant for an entrant of any kind.

    It starts no process until its first game. Setting `stop` ends a wait for its program.
    """
    if entrant.kind == "bot":
        return BuiltInBot(entrant.spec)
    kind = PythonBot if entrant.kind == "py" else GomocupEngine
    return kind(entrant, launch, start_time, stop)


class BuiltInBot(Contestant):
    """One of our own bots, which plays in this process."""

    def __init__(self, spec: str) -> None:
        self._spec, self._seed = spec, 0
        self._engine: BuiltInEngine | None = None
        name, options = parse_spec(spec)
        known = next(bot.options for bot in list_bots() if bot.name == name)
        self._own_seconds = options.get("time")
        self._takes_time = any(option.name == "time" for option in known)
        self._plans_time = name == MASTER

    def begin(self, game: Game, seed: int) -> None:
        """Make a fresh engine, so that no game depends on an earlier one."""
        # Imported here, so that a worker with only programs to run loads no search.
        from tttlang.engine.built_in import BuiltInEngine

        self._seed, self._engine = seed, BuiltInEngine()
        self._engine.prepare(game.rules, self._spec)

    def move(self, game: Game, clock: PlayerClock) -> Point:
        """Search for a move, within the bot's share of its clock."""
        assert self._engine
        spec, seconds, control = self._spec, clock.fair_share(), clock.control
        game_clock = None if clock.left is None else GameClock(clock.left, control.increment)
        if seconds and self._takes_time and not (game_clock and self._plans_time):
            # A limit only cuts a search short. The option also lifts the bot's count of nodes.
            spec += f",time={min(seconds, self._own_seconds or seconds):.6f}"
        # In a variant, even a bot that has no such option can think for longer than its share.
        cut_at = seconds if game.rules.added and not self._takes_time else control.move_time
        limit = Limit(cut_at, MAX_MEMORY, clock=game_clock) if seconds else _UNTIMED
        allowed = clock.start()
        point = self._engine.move(game, spec, self._seed, limit)
        if game_clock and clock.elapsed() > allowed:
            raise TimedOut("ran out of time")
        return point


class PythonBot(Program):
    """A user's Python function, which processes/python_host.py runs in a process of its own."""

    def begin(self, game: Game, seed: int) -> None:
        """Start the host if it is not running, and send it the new game."""
        host = python_module("tttlang.arena.processes.python_host", *self._launch.command)
        if_late = f"took over {self._start_time:g} s to load"
        process = self._process or self._start(host, self._greeting(), if_late)
        setup = {
            "seed": seed,
            "size": [game.board.width, game.board.height],
            "line": [game.win_length, game.exact, game.rule],
            "variant": game.variant,
            "players": [[player.name, player.sign] for player in game.players],
            "first": game.players.index(game.first_player),
            "position": [[game.players.index(owner), *point] for owner, point in game.position],
        }
        self._moves_sent = 0
        if not game.variant:
            process.send(json.dumps(setup))
            return
        # The host loads the parser to read a variant, and that must not cost the bot its time.
        try:
            process.ask([json.dumps(setup)], self._start_time, if_late)
            self._await_ok(process)
        except Forfeit as failure:
            self.close(politely=False)
            raise CannotStart(str(failure)) from None

    def _greeting(self) -> list[str]:
        parameters, function = json.dumps(dict(self._entrant.parameters)), self._launch.function
        return [parameters, function] if function else [parameters]

    def _log(self, mark: str, line: str) -> None:
        super()._log(mark, "(the function)" if line and line is self._launch.function else line)

    def move(self, game: Game, clock: PlayerClock) -> Point:
        """Send the moves made since the last request, and wait for the function's answer."""
        moves = [choice.point for choice in game.choices[self._moves_sent :]]
        self._moves_sent = game.move_count
        return self._ask({"moves": moves}, clock.start())

    def retry(self, clock: PlayerClock, failure: Forfeit) -> Point:
        """Call the function again, with the failure as its `error` if it takes one."""
        return self._ask({"moves": [], "error": f"The last try {failure}"}, clock.remaining())

    def _ask(self, request: dict[str, object], seconds: float) -> Point:
        assert self._process
        self.can_retry = False  # Only a host that answers is there to be asked again.
        self._process.ask([json.dumps(request)], seconds)
        answer = self._process.receive()
        if move := _MOVE.fullmatch(answer):
            self.can_retry, self.note = True, json.loads(move[3] or '""')
            return Point(int(move[1]), int(move[2]))
        if failure := _FAILURE.fullmatch(answer):
            self.can_retry = True
            raise Forfeit(failure[1], ForfeitKind(failure[2]))
        raise Forfeit(answer, ForfeitKind.CRASH)

    def _await_ok(self, process: Process) -> None:
        if (answer := process.receive()) != "OK":
            raise Forfeit(answer)
