"""The manager's end of the Gomocup protocol, which makes another's brain a contestant."""

import re
import time
from collections.abc import Mapping
from itertools import chain, zip_longest

from tttlang.arena.clocks import UNTIMED_SECONDS, PlayerClock, TimeControl
from tttlang.arena.entrants.contestant import Program
from tttlang.arena.errors import CannotStart, Forfeit, TimedOut
from tttlang.arena.gomocup.protocol import OPPOSING_STONE, OWN_STONE, rule_number
from tttlang.arena.processes.process import Process
from tttlang.game import Board, Choice, Game, Point
from tttlang.game.result_tags import ForfeitKind

_DEFAULT_TURN_SECONDS = 1.0
_SECONDS_FOR_A_SMALL_ANSWER = 2.0
# Rapfi prints its move before it stops thinking, and drops a command that comes in between.
_PAUSE_SECONDS = 0.003
# Not 0, which means no limit too, because some brains then overrun their turn.
_ENDLESS_MS = 1_000_000_000
_NAME = re.compile(r'\bname\s*=\s*"')
# Piskvork reads two numbers and ignores the rest of the line, so some brains add a remark.
_MOVE = re.compile(r"([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})(?![,.]?[0-9])")
_NOT_UNDERSTOOD = re.compile(r"UNKNOWN|ERROR.*\bUNKNOWN\s+(COMMAND|INFO|KEY|OPTION|PARAMETER)")


class GomocupEngine(Program):
    """A program that speaks the Gomocup protocol, called a brain."""

    _can_restart = True
    _has_moved = False
    _answered = 0.0
    _about: str | None = None
    """Its answer to ABOUT, which is empty if it gives none, and None until it has been asked."""

    def begin(self, game: Game, seed: int) -> None:
        """Start or restart the brain, and send it the rule and its settings."""
        self._has_moved = False
        self._pause_after_answer()
        process = self._restarted() or self._start_on(game.board)
        if self._about is None:
            self._about = self._ask_about(process)
            if not self._about:  # It may have crashed of it, or may answer out of turn.
                process = self._start_on(game.board)
        settings = {"max_memory": 0, "game_type": 1, "rule": rule_number(game.rules)}
        process.send(*_info(settings | self._entrant.info()))
        if _NAME.search(self._about):
            self._await_settings(process)

    def _start_on(self, board: Board) -> Process:
        width, height = board.width, board.height
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        if_late = f"did not answer START within {self._start_time:g} s"
        try:
            return self._start(self._launch.command, [start], if_late)
        except CannotStart as error:
            if str(error).startswith(("refused", "cannot be run")) or self._entrant.folder:
                raise
            # Many brains look for their files in the current folder, and die without them.
            where = f'it ran in {self._launch.folder}; an entrant\'s "folder" changes that'
            raise CannotStart(f"{error} ({where})") from None

    def _await_ok(self, process: Process) -> None:
        while (answer := process.receive()).upper() != "OK":
            if answer.upper().startswith(("ERROR", "UNKNOWN")):
                raise Forfeit(f"refused the board: {answer[:100]}")

    def _ask_about(self, process: Process) -> str:
        process.ask(["ABOUT"], _SECONDS_FOR_A_SMALL_ANSWER)
        try:
            while _first_word(answer := process.receive()) in ("MESSAGE", "DEBUG"):
                pass
        except Forfeit:
            return ""
        return answer

    def _await_settings(self, process: Process) -> None:
        """Wait until the brain has taken in its settings, so that its first move is not late.

        It may take seconds to make its tables. INFO has no answer, so it is the answer to a
        harmless question that shows it to be ready.
        """
        process.ask(["ABOUT"], self._start_time, f"took over {self._start_time:g} s")
        try:
            while not _NAME.search(process.receive()):
                pass
        except Forfeit as failure:
            self.close(politely=False)
            raise CannotStart(f"was sent its INFO settings, and {failure}") from None

    def _restarted(self) -> Process | None:
        if self._process and self._can_restart:
            try:
                self._process.ask(["RESTART"], _SECONDS_FOR_A_SMALL_ANSWER)
                self._await_ok(self._process)
                return self._process
            except Forfeit:
                self._can_restart = False
        return None

    def own_name(self) -> str | None:
        """The name and version in its answer to ABOUT, if it gave one."""
        if not (answer := self._about) or _first_word(answer) in ("ERROR", "UNKNOWN"):
            return None
        facts = dict(re.findall(r'(\w+)\s*=\s*"([^"]*)"', answer))
        # Old brains send free text, and some versions run on into how they were built.
        return " ".join([facts.get("name", answer[:40]), *facts.get("version", "").split()[:1]])

    def move(self, game: Game, clock: PlayerClock) -> Point:
        """Send the times and the position, and read lines until one is a move or a refusal."""
        if self._entrant.send_board and self._has_moved:
            self._clear_board(game)
        assert self._process
        times = {} if self._has_moved else self._time_limits(clock.control)
        times["time_left"] = _ENDLESS_MS if clock.left is None else _milliseconds(clock.left)
        lines = _info({key: ms for key, ms in times.items() if key not in self._entrant.options})
        request = self._position(game)
        self._pause_after_answer()
        self._process.ask([*lines, *request], clock.start())
        self._has_moved, self.message = True, ""
        has_suggested, stray = False, ""
        try:
            while not (cell := _MOVE.match(answer := self._process.receive())):
                word, rest = _first_word(answer), answer.partition(" ")[2].strip()
                if word == "MESSAGE":
                    self.message = rest
                elif word == "SUGGEST" and not has_suggested:
                    has_suggested = True
                    self._process.send(f"PLAY {rest}")
                elif _refuses(answer, _first_word(request[0])):
                    raise Forfeit(f"refused to move: {answer[:100]}", ForfeitKind.NO_MOVE)
                elif word != "DEBUG":
                    stray = answer
        except TimedOut as late:
            raise TimedOut(f"{late} after saying {stray[:100]}" if stray else str(late)) from None
        self._answered = time.monotonic()
        return Point(int(cell[1]) + 1, int(cell[2]) + 1)

    def _clear_board(self, game: Game) -> None:
        """Restart the brain in mid-game, as BOARD requires. No clock runs meanwhile."""
        try:
            self.begin(game, seed=0)
        except CannotStart as failure:
            raise Forfeit(f"was restarted for BOARD, and {failure}", ForfeitKind.CRASH) from None

    def _pause_after_answer(self) -> None:
        time.sleep(max(0, self._answered + _PAUSE_SECONDS - time.monotonic()))

    def _time_limits(self, control: TimeControl) -> dict[str, int]:
        # A limit on nodes or depth is meant to end the search, so no short turn may end it first.
        is_limited = self._entrant.nodes or self._entrant.depth
        default = 0.8 * UNTIMED_SECONDS if is_limited else _DEFAULT_TURN_SECONDS
        return {
            "timeout_turn": _milliseconds(control.move_time or control.clock or default),
            "timeout_match": _milliseconds(control.clock) if control.clock else _ENDLESS_MS,
        }

    def _position(self, game: Game) -> list[str]:
        """The lines that ask for a move: BEGIN or TURN where they are enough, or else BOARD."""
        last = game.last_choice
        if not self._entrant.send_board:
            if not (last or game.position):
                return ["BEGIN"]
            if last and (self._has_moved or (game.move_count == 1 and not game.position)):
                return [f"TURN {last.point.x - 1},{last.point.y - 1}"]
        stones = (
            f"{x - 1},{y - 1},{OWN_STONE if owner == game.to_move else OPPOSING_STONE}"
            for owner, (x, y) in [*_in_turn(game), *game.choices]
        )
        return ["BOARD", *stones, "DONE"]


def _refuses(answer: str, command: str) -> bool:
    """Whether a line says that no move will come in answer to this command.

    A line about an unknown command may answer an INFO that went before, so it counts only if it
    names this one. Rapfi reads the value of an unknown key as a command, says "ERROR Unknown
    command: VALUE", and then moves.
    """
    answer = answer.upper()
    if _NOT_UNDERSTOOD.match(answer):
        return command in re.findall(r"\w+", answer)
    return bool(re.match(r"ERROR\b", answer))


def _in_turn(game: Game) -> list[Choice]:
    """The starting stones, Black's and White's in turn, since renju needs an order of play."""
    sides = ([stone for stone in game.position if stone.player == each] for each in game.players)
    return list(filter(None, chain.from_iterable(zip_longest(*sides))))


def _info(settings: Mapping[str, object]) -> list[str]:
    return [f"INFO {key} {value}" for key, value in settings.items()]


def _first_word(line: str) -> str:
    return line.split(maxsplit=1)[0].upper() if line.strip() else ""


def _milliseconds(seconds: float) -> int:
    return max(0, round(1000 * seconds))
