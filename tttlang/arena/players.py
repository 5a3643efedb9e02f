"""The three kinds of entrant, behind one way of asking for a move."""

import json
import re
import time
from contextlib import suppress
from typing import Protocol

from tttlang.arena.entrants import Entrant, python_command
from tttlang.arena.process import Child, Forfeit
from tttlang.arena.schedule import Plan
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.interface import MAX_MEMORY, Limit
from tttlang.engine.specs import BadBot, parse_spec
from tttlang.game.game import Game
from tttlang.game.values import Point

GRACE_SECONDS = 1.0
UNTIMED_SECONDS = 30.0
"""Without a move time, a program is still forfeited after this long."""
_USUAL_BRAIN_SECONDS = 1.0
_SECONDS_TO_RESTART = 2.0
# Not 0, which means no limit too, because some brains then overrun their turn.
_ENDLESS_MS = 1_000_000_000
_CELL = re.compile(r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})")


class Contestant(Protocol):
    """`begin` and `move` raise Forfeit. After `close`, the next `begin` starts afresh."""

    def begin(self, game: Game, seed: int) -> None: ...

    def move(self, game: Game) -> Point: ...

    def close(self, politely: bool) -> None: ...


def contestant(entrant: Entrant, plan: Plan) -> Contestant:
    if entrant.kind == "bot":
        return _BuiltIn(entrant, plan)
    return _Function(entrant, plan) if entrant.kind == "py" else _Brain(entrant, plan)


class _BuiltIn:
    def __init__(self, entrant: Entrant, plan: Plan) -> None:
        self._spec, self._seed = entrant.text, 0
        self._engine = BuiltInEngine(moving=Limit(plan.move_time, MAX_MEMORY))
        if plan.move_time and "time" not in parse_spec(self._spec).options:
            timed = f"{self._spec},time={max(0.001, plan.move_time):f}"
            with suppress(BadBot):  # Some bots have no such option.
                parse_spec(timed)
                self._spec = timed

    def begin(self, game: Game, seed: int) -> None:
        self._seed = seed

    def move(self, game: Game) -> Point:
        return self._engine.move(game, self._spec, self._seed)

    def close(self, politely: bool) -> None:
        """It has no process to end."""


class _Program:
    def __init__(self, entrant: Entrant, plan: Plan) -> None:
        self._entrant, self._plan = entrant, plan
        self._child: Child | None = None
        self._moves_told = 0

    def close(self, politely: bool) -> None:
        child, self._child = self._child, None
        if child:
            child.close("END" if politely else None)

    def _move_deadline(self) -> float:
        seconds = self._plan.move_time
        return time.monotonic() + (seconds + GRACE_SECONDS if seconds else UNTIMED_SECONDS)

    def _cell(self, answer: str, origin: int) -> Point:
        if not (cell := _CELL.fullmatch(answer)):
            raise Forfeit(f"answered {answer[:100]}, which is no move")
        return Point(int(cell[1]) + 1 - origin, int(cell[2]) + 1 - origin)


class _Function(_Program):
    def begin(self, game: Game, seed: int) -> None:
        if self._child is None:
            self._child = Child(python_command(self._entrant), self._plan.folder)
            self._child.receive(time.monotonic() + self._plan.start_time)
        rules = {
            "seed": seed,
            "size": [game.board.width, game.board.height],
            "players": [[player.name, player.sign] for player in game.players],
            "rule": {"win_length": game.win_length, "exact": game.exact},
        }
        self._child.send(json.dumps(rules))
        self._moves_told = 0

    def move(self, game: Game) -> Point:
        assert self._child
        moves = [choice.point for choice in game.choices[self._moves_told :]]
        self._moves_told = game.move_count
        self._child.send(json.dumps({"moves": moves}))
        return self._cell(self._child.receive(self._move_deadline()), origin=1)


class _Brain(_Program):
    _can_restart = True

    def begin(self, game: Game, seed: int) -> None:
        self._moves_told = 0
        if self._child and self._can_restart:
            try:
                self._child.send("RESTART")
                self._await_ok(self._child, _SECONDS_TO_RESTART)
                return
            except Forfeit:
                self._can_restart = False
        self.close(politely=True)
        self._child = Child(self._entrant.command, self._plan.folder)
        width, height = game.board.width, game.board.height
        self._child.send(f"START {width}" if width == height else f"RECTSTART {width},{height}")
        self._await_ok(self._child, self._plan.start_time)

    def move(self, game: Game) -> Point:
        assert self._child
        lines = [f"INFO time_left {_ENDLESS_MS}", *self._position(game)]
        if not self._moves_told:
            turn = round(1000 * (self._plan.move_time or _USUAL_BRAIN_SECONDS))
            settings = {"timeout_turn": turn, "timeout_match": _ENDLESS_MS, "max_memory": 0}
            settings |= {"game_type": 1, "rule": int(game.exact)}
            lines = [*(f"INFO {key} {value}" for key, value in settings.items()), *lines]
        self._moves_told = game.move_count + 1
        deadline = self._move_deadline()
        self._child.send(*lines)
        while True:
            answer = self._child.receive(deadline)
            word, _, rest = answer.partition(" ")
            if word.upper() == "SUGGEST":
                self._child.send(f"PLAY {rest.strip()}")
            elif word.upper() not in ("MESSAGE", "DEBUG"):
                return self._cell(answer, origin=0)

    def _position(self, game: Game) -> list[str]:
        if game.last_choice is None:
            return ["BEGIN"]
        if game.move_count == self._moves_told + 1:
            x, y = game.last_choice.point
            return [f"TURN {x - 1},{y - 1}"]
        stones = (
            f"{x - 1},{y - 1},{1 if who == game.to_move else 2}" for who, (x, y) in game.choices
        )
        return ["BOARD", *stones, "DONE"]

    def _await_ok(self, child: Child, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (answer := child.receive(deadline)).upper() != "OK":
            if answer.upper().startswith(("ERROR", "UNKNOWN")):
                raise Forfeit(f"refused the board: {answer[:100]}")
