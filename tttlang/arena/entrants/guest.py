"""A program that plays outside a match, where a game can go back as well as on."""

from threading import Event, Lock

from tttlang.arena.clocks import DEFAULT_START_TIME, PlayerClock, TimeControl
from tttlang.arena.entrants.bots import contestant
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.entrants.launch import launch_of
from tttlang.arena.errors import CannotStart, Forfeit
from tttlang.arena.gomocup.protocol import rule_number
from tttlang.engine.interface import BotFailed
from tttlang.game import Game, Point, Rules
from tttlang.game.errors import IllegalChoice
from tttlang.textio.display import printable


class Guest:
    """A `py:` or `pbrain:` program that can be asked for a move in any game.

    After an undo, a new game or a new position, it begins again from the game as it is.
    """

    def __init__(self, spec: str, stop: Event) -> None:
        self._entrant = Entrant(spec)
        self._program = contestant(
            self._entrant, launch_of(self._entrant), DEFAULT_START_TIME, stop
        )
        self._lock = Lock()
        self._last_seen: tuple[Game, int] | None = None
        """The game just after its last move, and the seed that it was given."""

    def try_starting(self, rules: Rules) -> None:
        """Start the program, or raise ValueError if it cannot play by these rules."""
        try:
            self._begin(Game.under(rules), 0)
        except BotFailed as failure:
            raise ValueError(str(failure)) from None

    def move(self, game: Game, seed: int) -> Point:
        """Ask the program for a legal move, or raise BotFailed."""
        with self._lock:
            follows, self._last_seen = self._follows(game, seed), None
            try:
                if not follows:
                    self._begin(game, seed)
                point = self._program.move(game, PlayerClock(TimeControl()))
                self._last_seen = game.play(point), seed
            except Forfeit as error:
                raise self._failure(str(error)) from None
            except IllegalChoice as error:
                raise self._failure(f"made an illegal move: {error}") from None
            finally:
                if (
                    self._last_seen is None
                ):  # It may still be thinking, and would answer out of turn.
                    self._program.close(politely=False)
            return point

    def close(self) -> None:
        """End the program."""
        self._program.close(politely=True)

    def _follows(self, game: Game, seed: int) -> bool:
        """Whether only the others' replies have been made since its last move."""
        if self._last_seen is None:
            return False
        seen, mover = self._last_seen[0], game.to_move
        while game.move_count > seen.move_count and (game := game.undo()).to_move != mover:
            pass
        return (game, seed) == self._last_seen and seen.undo().to_move == mover

    def _begin(self, game: Game, seed: int) -> None:
        try:
            if self._entrant.kind == "pbrain":
                rule_number(game.rules)
            self._program.begin(game, seed)
        except (ValueError, OSError) as error:
            raise self._failure(f"cannot play: {error}") from None
        except CannotStart as error:
            raise self._failure(str(error)) from None

    def _failure(self, message: str) -> BotFailed:
        return BotFailed(printable(f"{self._entrant.spec} {message}"))
