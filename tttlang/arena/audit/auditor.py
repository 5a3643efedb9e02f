"""Walks through the positions that one bot can reach, and judges its answer in each."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from itertools import zip_longest

from tttlang.arena.audit.findings import Failure, Findings, Mistake
from tttlang.arena.audit.questioner import Questioner
from tttlang.arena.errors import Forfeit
from tttlang.engine.interface import NoAnswer
from tttlang.engine.shared_solver import LOSS, WIN, SharedSolver, result_for
from tttlang.game import Game, Player, Point
from tttlang.game.rng import Rng

_MOST_ORDERS = 4
_SECONDS_OF_A_CHEAP_ANSWER = 0.1

_Walk = Iterator[list[Game]]
"""Gives each position in which the bot is to move, as the games that reach it by different orders
of moves. Before the next is taken, the caller puts the games after the bot's answers in that list,
in their place.
"""


class Auditor:
    """The audit of one bot, which fills in its findings.

    Every game that it holds is one in which the bot really gave each of its moves, after just the
    moves before it. So an example is true even of a bot that looks at the order of moves.
    """

    def __init__(self, found: Findings, bot: Questioner, solver: SharedSolver, seed: int) -> None:
        self._found, self._bot, self._solver, self._seed = found, bot, solver, seed

    def run(self, start: Game, most: int, is_sample: bool, on_position: Callable[[], None]) -> None:
        """Audit from both seats in turn, in at most so many positions."""
        found = self._found
        walk = self._random_games if is_sample else self._every_game
        walks = [walk(start, player) for player in start.players]
        for games in filter(None, (each for both in zip_longest(*walks) for each in both)):
            if self._bot.given_up:
                found.stopped = self._bot.given_up
            elif found.positions == most:
                found.is_sample = is_sample
                found.stopped = None if is_sample else f"reaches over {most:,} positions"
            if not found.is_complete:
                break
            on_position()
            games[:] = self._examine(games)
        found.stopped = found.stopped or self._bot.given_up
        with suppress(NoAnswer):
            if found.mistake:
                found.best = self._solver.perfect_play(found.mistake.game).best
        with suppress(NoAnswer):
            if found.beaten_as and (winner := self._solver.winner(start)):
                found.lost_anyway = next(each for each in start.players if each != winner)

    def _every_game(self, start: Game, bot: Player) -> _Walk:
        """Try every reply, a move at a time, so that a position's orders of moves are all known.

        No position comes again after more moves, since the rules that lift stones keep a count.
        """
        layer = [[start]]
        while layer:
            following: dict[Hashable, list[Game]] = {}
            for games in layer:
                if games[0].to_move == bot:
                    yield games
                else:
                    games = [game.play(at) for at in games[0].legal_points() for game in games]
                for after in games:
                    if not self._is_over(after, bot):
                        _add_order(following.setdefault(after.key, []), after)
            layer = list(following.values())

    def _random_games(self, start: Game, bot: Player) -> _Walk:
        """Play random replies to the end, and again from a random point with an untried reply."""
        rng, seen = Rng(self._seed, start.number_of(bot)), set()
        forks: list[tuple[Game, set[Point]]] = []
        pending = [start]
        while pending or forks:
            if not pending:
                at = rng.below(len(forks))
                forks[at], forks[-1] = forks[-1], forks[at]
                game, tried = forks.pop()
            elif self._is_over(game := pending.pop(), bot) or game.key in seen:
                continue
            else:
                seen.add(game.key)
                tried = set()
            if game.to_move == bot:
                yield (games := [game])
                # Of two answers one is followed now, and the other when that game has ended.
                pending += games
                continue
            untried = [point for point in game.legal_points() if point not in tried]
            pending.append(game.play(reply := rng.pick(untried)))
            if len(untried) > 1:
                forks.append((game, tried | {reply}))

    def _is_over(self, game: Game, bot: Player) -> bool:
        """Whether the game has ended. If the bot has lost it, that is noted."""
        if game.winner not in (None, bot):
            self._found.beaten_as.add(bot)
        return game.outcome is not None

    def _examine(self, games: list[Game]) -> list[Game]:
        """Ask and judge in one position, and give the games after the bot's answers."""
        found = self._found
        found.positions += 1
        afters = self._ask(games)
        answers: dict[Point, Game] = {}
        for after in afters:
            assert after.last_choice
            answers.setdefault(after.last_choice.point, after)
        if len(answers) > 1:
            found.inconsistent += 1
            if _is_shorter(games[0], found.inconsistency):
                found.inconsistency = games[0], tuple(answers)
        is_judged = [self._judge(after) for after in answers.values()]
        found.unjudged += not all(is_judged)
        return afters

    def _ask(self, games: list[Game]) -> list[Game]:
        """Ask after each order of moves, or twice after the only one, with a new seed each time."""
        found = self._found
        rng = Rng(self._seed, found.positions)
        afters: list[Game] = []
        # Once a bot is known to vary, to err and to lose, asking again can change no verdict.
        is_settled = found.inconsistent and found.mistakes and found.beaten_as
        for game in games[:1] if is_settled else games if len(games) > 1 else games * 2:
            try:
                after, seconds = self._bot.ask(game, rng.bits())
            except Forfeit as error:
                found.forfeits += 1
                if _is_shorter(game, found.forfeit):
                    found.forfeit = Failure(game, str(error), error.kind)
                break
            if not (afters and len(games) == 1 and after.last_choice == afters[0].last_choice):
                afters.append(after)
            if seconds > _SECONDS_OF_A_CHEAP_ANSWER:
                break
        return afters

    def _judge(self, after: Game) -> bool:
        """Note it if the latest move worsened the result. False if the solver cannot tell."""
        assert after.last_choice
        found, (bot, point) = self._found, after.last_choice
        try:
            # The later position is the easier, and a move that leaves a win needs no more.
            has = result_for(bot, winner_after := self._solver.winner(after))
            if has == LOSS:
                found.beaten_as.add(bot)  # The proof holds against whatever it plays next.
            if has == WIN:
                return True
            had = result_for(bot, winner_before := self._solver.winner(game := after.undo()))
        except NoAnswer:
            return False
        if has < had:
            found.mistakes += 1
            if _is_shorter(game, found.mistake):
                found.mistake = Mistake(game, point, winner_before, winner_after)
        return True


def _add_order(orders: list[Game], game: Game) -> None:
    """Keep another way to a position, if it is the second, or ends with a move that none does.

    The latest move is the part of the order that bots most often look at.
    """
    if len(orders) < 2 or (
        len(orders) < _MOST_ORDERS and all(each.last_choice != game.last_choice for each in orders)
    ):
        orders.append(game)


def _is_shorter(game: Game, example: tuple[Game, *tuple[object, ...]] | None) -> bool:
    return example is None or game.move_count < example[0].move_count
