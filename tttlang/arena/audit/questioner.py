"""Asks a contestant for its move in one position after another, in any order."""

from typing import NamedTuple

from tttlang.arena.clocks import PlayerClock, TimeControl
from tttlang.arena.entrants.contestant import Contestant
from tttlang.arena.errors import CannotStart, Forfeit, TimedOut
from tttlang.engine.specs import BadBot
from tttlang.game import Game
from tttlang.game.errors import IllegalChoice
from tttlang.game.result_tags import ForfeitKind

_MOST_RESTARTS = 4


class Answer(NamedTuple):
    """The game after the bot's move, and the seconds that it took."""

    after: Game
    seconds: float


class Questioner:
    """Puts each position to a bot as a new game, in which the moves so far have been made."""

    def __init__(self, bot: Contestant, start: Game, control: TimeControl) -> None:
        self._bot, self._start, self._control = bot, start, control
        self._restarts = 0
        self.given_up: str | None = None
        """Why more questions would cost too much time, in words that complete "it ..."."""

    def ask(self, game: Game, seed: int) -> Answer:
        """The bot's answer, or else Forfeit."""
        clock = PlayerClock(self._control)
        try:
            self._bot.begin(self._start, seed)
            point = self._bot.move(game, clock)
        except (CannotStart, BadBot) as error:
            self.given_up = "could not play"
            cause = f"gave up: {error}" if isinstance(error, BadBot) else str(error)
            raise Forfeit(cause, ForfeitKind.CRASH) from None
        except Forfeit as error:
            if not self._bot.can_retry:  # It may be dead, or still thinking.
                self._bot.close(politely=False)
                self._restarts += 1
            if isinstance(error, TimedOut):
                self.given_up = "ran out of time"
            elif self._restarts > _MOST_RESTARTS:
                self.given_up = f"had to be restarted {self._restarts} times"
            raise
        seconds = clock.stop()
        try:
            return Answer(game.play(point), seconds)
        except IllegalChoice as error:
            raise Forfeit(f"made an illegal move: {error}", ForfeitKind.ILLEGAL_MOVE) from None
