"""Our own engine, behind the Engine interface."""

from collections.abc import Callable

from tttlang.engine import claims
from tttlang.engine.bots import RandomBot, mcts_move, medium_move, rules_move
from tttlang.engine.general.boards import geometry_of, point_of
from tttlang.engine.general.strong import strong_move
from tttlang.engine.interface import MAX_MEMORY, SOLVING, Limit, Slip
from tttlang.engine.running import Clock
from tttlang.engine.solving import Solution, solve_within
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, Spec, parse_spec
from tttlang.game.chance import Chance, fresh_seed
from tttlang.game.errors import GameOver
from tttlang.game.game import Game
from tttlang.game.rules import Rules
from tttlang.game.values import Player, Point

_OWN_SPECS = Limit(memory=MAX_MEMORY)


class BuiltInEngine:
    """The bots and the solver. Make one for each game, and use it on one thread at a time."""

    def __init__(self, solving: Limit = SOLVING, moving: Limit = _OWN_SPECS) -> None:
        self._solving, self._moving = solving, moving
        self._bots: dict[str, Callable[[Game, Spec, Chance, Clock], int]] = {
            "random": RandomBot(),
            "rules": rules_move,
            "medium": medium_move,
            "mcts": mcts_move,
            "strong": strong_move,
        }

    def prepare(self, rules: Rules) -> None:
        """Does now what would otherwise take time from the first move."""
        geometry_of(rules)

    def move(self, game: Game, spec: str, seed: int, limit: Limit | None = None) -> Point:
        """`limit` replaces the engine's own for this move. It can only cut the spec short."""
        bot, limit = parse_spec(spec), limit or self._moving
        bot.options["memory"] = min(limit.memory, bot.whole("memory", DEFAULT_BOT_MEMORY))
        if game.outcome:
            raise GameOver("the game is over")
        clock = Clock.of(limit).at_most(bot.options.get("time"))
        return point_of(game, self._bots[bot.name](game, bot, Chance(seed, game.move_count), clock))

    def solve(self, game: Game) -> Solution:
        return solve_within(game, self._solving)

    def fastest_win(self, game: Game) -> tuple[Player, int] | None:
        return claims.fastest_win(game, self._solving)

    def first_slip(self, game: Game, player: Player | None) -> Slip | None:
        return claims.first_slip(game, player, self._solving)


def choose_move(game: Game, spec: str = "strong", *, seed: int | None = None) -> Point:
    """The move of a built-in bot. With a seed and no `time` option it is always the same."""
    return BuiltInEngine().move(game, spec, fresh_seed() if seed is None else seed)
