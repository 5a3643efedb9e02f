"""pbrain-ttt: the `master` bot as a Gomocup engine. Nothing but the protocol may be printed."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread, Timer
from typing import TypeAlias

import tttlang
from tttlang.arena.gomocup.protocol import OPPOSING_STONE, OWN_STONE, numbered_rules
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.interface import MAX_THREADS, Cancelled, GameClock, Limit
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, MASTER
from tttlang.game import Board, Choice, Game, Point, Rules
from tttlang.game.errors import BadPosition
from tttlang.game.rng import fresh_seed
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.values import MAX_SIDE, default_players

_Stones: TypeAlias = dict[Point, int]
"""The owner of each stone: OWN_STONE or OPPOSING_STONE."""

_DEFAULT_TURN_MS = 1000
_MARGIN_SECONDS = 0.02
_INTERPRETER_MEGABYTES = 24
_NETWORK_MEGABYTES = 16
# Each INFO key that limits a search, with the bot's option and its greatest value.
_OPTIONS = {
    "max_node": ("nodes", 10**12),
    "max_depth": ("depth", 100),
    "thread_num": ("threads", MAX_THREADS),
}
_MOVE_NOW = re.compile(r"INFO\s+timeout_turn\s+0+", re.IGNORECASE)
_SECONDS_AFTER_END = 0.2
_LONGEST_LINE = 10_000


class CommandError(Exception):
    """The command is understood, but cannot be done. It is answered with ERROR."""


class MoveNow(Event):
    """The signal to stop thinking, which the thread that reads ahead sets."""

    is_permanent = False

    def set_permanently(self) -> None:
        """Cut short this search and every later one, because END has come."""
        self.is_permanent = True
        self.set()

    def acknowledge(self) -> None:
        """Clear the signal, now that the line which set it has been reached."""
        self.clear()
        if self.is_permanent:
            self.set()


class Brain:
    """The state of one conversation with a manager: the board, its stones and the settings."""

    def __init__(self, move_now: MoveNow, say: Callable[[str], None]) -> None:
        self._move_now, self._say = move_now, say
        self._size: Board | None = None
        self._stones: _Stones = {}
        self._info: dict[str, str] = {}
        self._engine = BuiltInEngine()

    def answers(self, lines: Iterator[str]) -> Iterator[str]:
        """Carry out each command, and yield the answers of those that have one."""
        for line in lines:
            if _MOVE_NOW.fullmatch(line):
                self._move_now.acknowledge()
            command, rest = [*line.split(maxsplit=1), ""][:2]
            try:
                if answer := self._answer(command.upper(), rest, lines):
                    yield answer
            except CommandError as error:
                yield f"ERROR {error}"

    def _answer(self, command: str, rest: str, lines: Iterator[str]) -> str | None:
        match command:
            case "INFO":
                key, value = [*rest.split(maxsplit=1), "", ""][:2]
                self._info[key.lower()] = value
                if key.lower() == "rule":
                    self._prepare()
                return None
            case "ABOUT":
                return f'name="ttt", version="{tttlang.__version__}", author="the tttlang project"'
            case "START":
                return self._start(*_numbers(rest, 1) * 2)
            case "RECTSTART":
                return self._start(*_numbers(rest, 2))
            case "RESTART":
                return self._start(self._board().width, self._board().height)
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                x, y = _numbers(rest, 2)
                return self._move(self._with_stone(self._stones, x, y, OPPOSING_STONE))
            case "BOARD":
                return self._move(self._position(_until_done(lines)))
            case "PLAY":
                x, y = _numbers(rest, 2)
                self._stones = self._with_stone(self._stones, x, y, OWN_STONE)
                return f"{x},{y}"
            case "TAKEBACK":
                if self._stones.pop(self._cell(*_numbers(rest, 2)), None) is None:
                    raise CommandError("there is no stone there")
                return "OK"
            case "SWAP2BOARD":
                _until_done(lines)
        return "UNKNOWN command"

    def _start(self, width: int, height: int) -> str:
        if not (min(width, height) >= GOMOKU_LENGTH and max(width, height) <= MAX_SIDE):
            self._size = None
            raise CommandError(f"a side of the board is {GOMOKU_LENGTH} to {MAX_SIDE}")
        self._size, self._stones, self._engine = Board(width, height), {}, BuiltInEngine()
        self._prepare()
        return "OK"

    def _prepare(self) -> None:
        """Load what the engine needs while no clock runs. A bad rule is reported at a move."""
        with suppress(CommandError):
            self._engine.prepare(self._rules(), self._spec())

    def _board(self) -> Board:
        if self._size is None:
            raise CommandError("there is no board before START")
        return self._size

    def _rules(self) -> Rules:
        try:
            return numbered_rules(self._setting("rule", 0), self._board())
        except ValueError as error:
            raise CommandError(str(error)) from None

    def _cell(self, x: int, y: int) -> Point:
        if (point := Point(x + 1, y + 1)) not in self._board():
            raise CommandError(f"{x},{y} is off the board")
        return point

    def _with_stone(self, stones: _Stones, x: int, y: int, owner: int) -> _Stones:
        if (cell := self._cell(x, y)) in stones:
            raise CommandError(f"{x},{y} is taken")
        return {**stones, cell: owner}

    def _position(self, rows: list[str]) -> _Stones:
        stones: _Stones = {}
        for x, y, owner in (_numbers(row, 3) for row in rows):
            if owner not in (OWN_STONE, OPPOSING_STONE):
                raise CommandError("continuous games are not played")
            stones[self._cell(x, y)] = owner
        if len(stones) < len(rows):
            raise CommandError("a cell has two stones")
        return stones

    def _setting(self, key: str, default: int) -> int:
        try:
            return int(self._info.get(key, default))
        except ValueError:
            raise CommandError(f"{key} is not a whole number") from None

    def _move(self, stones: _Stones) -> str:
        began = time.monotonic()
        rules = self._rules()
        if len(stones) == rules.board.width * rules.board.height:
            raise CommandError("the board is full")
        spec = self._spec()
        self._engine.prepare(rules, spec)  # The rule may have come after START.
        if game := _game(rules, stones):
            point = self._think(game, spec, time.monotonic() - began)
        else:
            point = next(free for free in Game.under(rules).free_points() if free not in stones)
        self._stones = {**stones, point: OWN_STONE}
        if "time_left" in self._info:
            spent = round((time.monotonic() - began) * 1000)
            self._info["time_left"] = str(self._setting("time_left", 0) - spent)
        return f"{point.x - 1},{point.y - 1}"

    def _spec(self) -> str:
        """The spec of the strongest bot that fits the memory allowed, with the INFO limits."""
        memory = DEFAULT_BOT_MEMORY + _NETWORK_MEGABYTES
        if allowed := self._setting("max_memory", 0):
            memory = min(memory, (allowed >> 20) - _INTERPRETER_MEGABYTES)
        if memory < 1:
            raise CommandError(f"at least {_INTERPRETER_MEGABYTES + 1} MB of memory are needed")
        options = {
            option: min(value, most)
            for key, (option, most) in _OPTIONS.items()
            if (value := self._setting(key, 0)) > 0
        }
        if memory > _NETWORK_MEGABYTES:
            name, options["memory"] = MASTER, memory - _NETWORK_MEGABYTES
        else:
            name, options["memory"] = "strong", memory
            options.pop("threads", None)
        return f"{name}:{','.join(f'{option}={value}' for option, value in options.items())}"

    def _think(self, game: Game, spec: str, spent: float) -> Point:
        found: list[Point] = []

        def tell(analysis: Analysis) -> None:
            best = analysis.candidates[0]
            found.append(best.point)
            line = " ".join(f"{x - 1},{y - 1}" for x, y in best.line)
            figures = f"depth {analysis.depth} score {best.score_text} nodes {analysis.nodes}"
            self._say(f"MESSAGE {figures} line {line}")

        seconds = _thinking_seconds(self._setting("timeout_turn", _DEFAULT_TURN_MS)) - spent
        clock = self._game_clock(spent)
        if clock and not spec.startswith(MASTER):
            seconds = min(seconds, TimeManager(clock).usual)
        spec += f",time={max(0.002, seconds):.3f}"
        try:
            limit = Limit(stop=self._move_now, clock=clock)
            return self._engine.move(game, spec, fresh_seed(), limit, tell)
        except Cancelled:
            return found[-1] if found else self._engine.move(game, spec, fresh_seed(), Limit(0.02))

    def _game_clock(self, spent: float) -> GameClock | None:
        if match := self._setting("timeout_match", 0):
            self._info.setdefault("time_left", str(match))
        if "time_left" not in self._info or self._info.get("timeout_match") == "0":
            return None
        return GameClock(_thinking_seconds(self._setting("time_left", 0)) - spent)


def _thinking_seconds(milliseconds: int) -> float:
    """The seconds to think for, with some kept back for the answer to arrive."""
    return max(0, min(milliseconds, 86_400_000)) / 1000 * 0.9 - _MARGIN_SECONDS


def _game(rules: Rules, stones: _Stones) -> Game | None:
    """The position with us to move, or None if it is won already, so that any move will do."""
    black, white = default_players()
    ours = sum(owner == OWN_STONE for owner in stones.values())
    we, they = (black, white) if 2 * ours >= len(stones) else (white, black)
    position = [Choice(we if owner == OWN_STONE else they, at) for at, owner in stones.items()]
    try:
        game = Game.under(rules, (black, white), we, position)
    except BadPosition:
        return None
    return None if game.outcome else game


def _numbers(text: str, count: int) -> list[int]:
    if not re.fullmatch(r"[\s,]+".join(["-?[0-9]{1,9}"] * count), text):
        raise CommandError(f"expected {count} whole number{'s' * (count > 1)}")
    return [int(number) for number in re.split(r"[\s,]+", text)]


def _until_done(lines: Iterator[str]) -> list[str]:
    rows: list[str] = []
    for line in lines:
        if line.upper() == "DONE":
            return rows
        if len(rows) <= MAX_SIDE * MAX_SIDE:
            rows.append(line)
    raise EOFError


def _listen(commands: SimpleQueue[str | None], move_now: MoveNow) -> None:
    """Read the commands ahead, so that a line can cut a search short. The move is still given."""
    unfinished = b""
    while data := os.read(0, 1 << 16) or (unfinished and b"\n"):
        *lines, unfinished = re.split(b"[\r\n]", unfinished[:_LONGEST_LINE] + data)
        words = [line.decode("utf-8-sig", "replace").strip() for line in lines]
        ends = [word.upper() for word in [*words, "END"]].index("END")
        for word in filter(None, words[:ends]):
            if _MOVE_NOW.fullmatch(word):
                move_now.set()
            commands.put(word)
        if ends < len(words):
            timer = Timer(_SECONDS_AFTER_END, move_now.set_permanently)
            timer.daemon = True
            timer.start()
            break
    commands.put(None)


def _say(line: str) -> None:
    os.write(1, f"{line}\n".encode())


def main() -> None:
    """Speak the protocol on standard input and output until END, or the end of the input."""
    commands: SimpleQueue[str | None] = SimpleQueue()
    move_now = MoveNow()
    Thread(target=_listen, args=[commands, move_now], daemon=True).start()
    try:
        with suppress(EOFError, OSError):
            for answer in Brain(move_now, _say).answers(iter(commands.get, None)):
                _say(answer)
    except KeyboardInterrupt:
        sys.exit(130)
