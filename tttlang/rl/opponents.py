"""The bots that have the other seats in a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from tttlang.arena.answers import awaited, read_answer
from tttlang.arena.clocks import PlayerClock
from tttlang.arena.entrants.bots import contestant
from tttlang.arena.entrants.contestant import Contestant
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.errors import CannotStart, Forfeit, MatchError
from tttlang.arena.setup.check_match import resolve_entrants, time_control
from tttlang.arena.setup.settings import Settings
from tttlang.engine.general.boards.from_game import cell_of
from tttlang.game import Game, Point, Rules
from tttlang.game.errors import CellTaken, IllegalChoice, OffBoard
from tttlang.rl.batch import EnvBatch
from tttlang.rl.observations import whole_number
from tttlang.rl.runner import ANY_SEAT, EVERY_SEAT

OpponentChoice: TypeAlias = str | Entrant | Callable[[Game], object]


class OpponentError(RuntimeError):
    """The opponent could not start, or gave no legal move. The game cannot go on."""


def batch_and_opponents(
    start: Game, count: int, opponent: OpponentChoice | None, seat: int | None
) -> tuple[EnvBatch, list[Opponent]]:
    """An environment's games, and an opponent for each.

    Self-play needs no opponent, and neither does "random", which the runners play themselves.
    """
    rules = start.rules
    if opponent is None:
        if seat != 0:
            raise ValueError("without an opponent the agent has every seat, so leave `seat` out")
        return EnvBatch(start, count, EVERY_SEAT), []
    latest = rules.seats - 1 if seat is None else whole_number("seat", seat)
    if not 0 <= latest < rules.seats:
        raise ValueError(f"seat is 0 to {rules.seats - 1}, or None for any, not {seat}")
    shortest_game = 1 if rules.win_length == 1 else rules.board.width * rules.board.height
    # For any other start only play can tell, so the runner finds it out.
    if not (rules.added or start.position or start.move_count) and latest >= shortest_game:
        raise ValueError(f"this game is over before seat {latest} has a move")
    is_random = opponent == "random"
    batch = EnvBatch(start, count, ANY_SEAT if seat is None else latest, is_random)
    return batch, [] if is_random else [Opponent(opponent, start, n) for n in range(count)]


class Opponent:
    """The bot in one game of a batch. A program starts with the first game, and runs to `close`."""

    def __init__(self, bot: OpponentChoice, start: Game | Rules, number: int) -> None:
        self._arguments = bot, start, number
        # The pickles of earlier releases give only the rules.
        start = start if isinstance(start, Game) else Game.under(start)
        self._number, self._games = number, -1
        settings = Settings()
        self._contestant: Contestant
        if callable(bot):
            self._name = getattr(bot, "__name__", type(bot).__name__)
            entrant, self._contestant = Entrant("random"), _FunctionBot(bot)
        elif isinstance(bot, str | Entrant):
            try:
                entrants, launches = resolve_entrants([bot], start)
            except MatchError as error:
                raise ValueError(str(error).replace("`size`", "`players`")) from None
            if len(entrants) != 1:
                raise ValueError(f"an opponent is one bot, but {bot} holds {len(entrants)}")
            entrant, self._name = entrants[0], entrants[0].name or entrants[0].spec
            self._contestant = contestant(entrant, launches[0], settings.start_time)
        else:
            raise TypeError(f"an opponent is a spec, an Entrant or a function, not {bot!r:.60}")
        self._control = time_control(entrant, settings)
        self._clock = PlayerClock(self._control)

    def reply(self, batch: EnvBatch) -> None:
        """Moves until it is the agent's turn. Any failure leaves the game unfit to go on."""
        runner = batch.runners[self._number]
        try:
            while True:
                # Asked each time round, since a game that ends without the agent begins again.
                if self._games != runner.games:
                    self._games, self._clock = runner.games, PlayerClock(self._control)
                    self._contestant.begin(batch.game(self._number).restart(), runner.bot_seed)
                if runner.mover == runner.seat or runner.is_over:
                    return
                game = batch.game(self._number)
                runner.play(cell_of(game, self._legal_move(game)))
        except BaseException as error:
            self._contestant.close(politely=False)
            if isinstance(error, CannotStart | Forfeit):
                raise OpponentError(f"the opponent {self._name} {error}") from None
            raise

    def _legal_move(self, game: Game) -> Point:
        point = self._contestant.move(game, self._clock)
        self._clock.stop()
        try:
            game.play(point)
        except (OffBoard, CellTaken):
            raise Forfeit(f"chose {point}, which is not a free cell") from None
        except IllegalChoice as error:
            raise Forfeit(f"made an illegal move: {error}") from None
        return point

    def close(self) -> None:
        """Stop the bot's program, if it has one. The next game starts it again."""
        self._contestant.close(politely=True)
        self._games = -1

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy cannot share a process, so it starts its own and tells it the game so far.
        return Opponent, self._arguments


class _FunctionBot(Contestant):
    """A bot that runs in this process, with no limit on its time."""

    def __init__(self, choose: Callable[[Game], object]) -> None:
        self._choose = choose

    def begin(self, game: Game, seed: int) -> None:
        """Do nothing, since a function needs no notice of a new game."""

    def move(self, game: Game, clock: PlayerClock) -> Point:
        return read_answer(game, awaited(self._choose(game))).point
