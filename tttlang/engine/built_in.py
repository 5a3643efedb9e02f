"""Our own engine, behind the Engine interface."""

from collections.abc import Callable

from tttlang.engine import claims
from tttlang.engine.bots.master import master_move
from tttlang.engine.bots.minimax import minimax_move
from tttlang.engine.bots.simple import RandomBot, mcts_move, medium_move, rules_move
from tttlang.engine.bots.strong import strong_move
from tttlang.engine.clock import Clock
from tttlang.engine.general.boards.from_game import geometry_of, point_of
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.core import new_searcher, plays
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.interface import MAX_MEMORY, SOLVING, Limit, Mistake, Solution
from tttlang.engine.solver import solve_within
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, MASTER, Spec, parse_spec
from tttlang.game.errors import GameOver
from tttlang.game.game import Game
from tttlang.game.rng import Rng, fresh_seed
from tttlang.game.rules import Rules
from tttlang.game.values import Player, Point

_OWN_SPECS = Limit(memory=MAX_MEMORY)


class BuiltInEngine:
    """The bots and the solver. Make one for each game, and use it on one thread at a time."""

    def __init__(self, solving: Limit = SOLVING, moving: Limit = _OWN_SPECS) -> None:
        self._solving, self._moving = solving, moving
        self._bots: dict[str, Callable[[Game, Spec, Rng, Clock], int]] = {
            "random": RandomBot(),
            "weak": RandomBot(),
            "minimax": minimax_move,
            "rules": rules_move,
            "medium": medium_move,
            "mcts": mcts_move,
            "strong": strong_move,
            MASTER: strong_move,  # Where the five-in-a-row core cannot play.
        }
        self._thinkers: dict[tuple[Rules, Player | None], Analyser] = {}

    def prepare(self, rules: Rules, spec: str) -> None:
        """Does now what would otherwise take time from the bot's first move."""
        if parse_spec(spec).name == MASTER and plays(rules):
            new_searcher(rules)
        else:
            geometry_of(rules)

    def move(
        self,
        game: Game,
        spec: str,
        seed: int,
        limit: Limit | None = None,
        on_update: Callable[[Analysis], object] | None = None,
    ) -> Point:
        """`limit` replaces the engine's own for this move. It can only cut the spec short.

        `on_update` hears what `master` has found at each depth.
        """
        bot, limit = parse_spec(spec), limit or self._moving
        bot.options["memory"] = min(limit.memory, bot.whole("memory", DEFAULT_BOT_MEMORY))
        if game.outcome:
            raise GameOver("the game is over")
        chance = Rng(seed, game.move_count)
        pace = TimeManager(limit.clock) if limit.clock and bot.name == MASTER else None
        is_master = bot.name == MASTER and plays(game.rules)
        if pace and not is_master:
            bot.options["time"] = min(pace.usual, bot.options.get("time", pace.usual))
        thinker = self._thinker(game) if is_master else None
        clock = Clock.of(limit).at_most(bot.options.get("time"))
        if thinker:
            return master_move(thinker, game, bot, chance.bits(), clock, pace, on_update)
        return point_of(game, self._bots[bot.name](game, bot, chance, clock))

    def _thinker(self, game: Game) -> Analyser:
        """Each player has their own, so that two masters do not read each other's thoughts."""
        if (key := (game.rules, game.to_move)) not in self._thinkers:
            self._thinkers[key] = Analyser(game.rules)
        return self._thinkers[key]

    def solve(self, game: Game) -> Solution:
        return solve_within(game, self._solving)

    def fastest_win(self, game: Game) -> tuple[Player, int] | None:
        return claims.fastest_win(game, self._solving)

    def first_mistake(self, game: Game, player: Player | None) -> Mistake | None:
        return claims.first_mistake(game, player, self._solving)


def choose_move(game: Game, spec: str = "strong", *, seed: int | None = None) -> Point:
    """The move of a built-in bot. With a seed and no `time` option it is always the same."""
    return BuiltInEngine().move(game, spec, fresh_seed() if seed is None else seed)
