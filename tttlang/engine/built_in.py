"""The built-in engine: the bots and the solver, behind the `Engine` interface."""

from collections.abc import Callable

from tttlang.engine import claims
from tttlang.engine.bots.master import master_move
from tttlang.engine.bots.simple import mcts_move, medium_move, minimax_move, random_move, rules_move
from tttlang.engine.bots.strong import strong_move
from tttlang.engine.clock import Clock
from tttlang.engine.general.boards.from_game import geometry_of, has_fast_board, point_of
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.native_bridge import new_searcher, plays
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.interface import MAX_MEMORY, SOLVING, Limit, Mistake, Solution
from tttlang.engine.solver import solve_within
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, MASTER, BotSpec, parse_spec
from tttlang.game import Game, Player, Point, Rules
from tttlang.game.errors import GameOver
from tttlang.game.rng import Rng, fresh_seed

_OWN_SPECS = Limit(memory=MAX_MEMORY)
_BOT_MOVES = {
    "random": random_move,
    "weak": random_move,
    "minimax": minimax_move,
    "rules": rules_move,
    "medium": medium_move,
    "mcts": mcts_move,
    "strong": strong_move,
    MASTER: strong_move,  # Where the five-in-a-row core cannot play.
}


class BuiltInEngine:
    """The bots and the solver. Make one for each game, and use it on one thread at a time."""

    def __init__(self, solving: Limit = SOLVING, moving: Limit = _OWN_SPECS) -> None:
        self._solving, self._moving = solving, moving
        self._analysers: dict[tuple[Rules, Player | None], Analyser] = {}

    def prepare(self, rules: Rules, spec: str) -> None:
        """Does now what would otherwise take time from the bot's first move."""
        if parse_spec(spec).name == MASTER and plays(rules):
            new_searcher(rules)
        elif has_fast_board(rules):
            geometry_of(rules)
        else:
            from tttlang.engine.general.lookahead.ranking import windows_of

            _moves_under_any_rules()
            windows_of(rules)

    def move(
        self,
        game: Game,
        spec: str,
        seed: int,
        limit: Limit | None = None,
        on_update: Callable[[Analysis], object] | None = None,
    ) -> Point:
        """The move of the bot that the spec names.

        `limit` replaces the engine's own for this move, and can only cut the spec short.
        `on_update` is called with what `master` has found at each depth.
        """
        bot, limit = parse_spec(spec), limit or self._moving
        bot.options["memory"] = min(limit.memory, bot.integer("memory", DEFAULT_BOT_MEMORY))
        if game.outcome:
            raise GameOver("the game is over")
        rng = Rng(seed, game.move_count)
        timing = TimeManager(limit.clock) if limit.clock and bot.name == MASTER else None
        is_master = bot.name == MASTER and plays(game.rules)
        if timing and not is_master:
            bot.options["time"] = min(timing.usual, bot.options.get("time", timing.usual))
        analyser = self._analyser(game) if is_master else None
        clock = Clock.of(limit).at_most(bot.options.get("time"))
        if analyser:
            return master_move(analyser, game, bot, rng.bits(), clock, timing, on_update)
        if not has_fast_board(game.rules):
            return _moves_under_any_rules()[bot.name](game, bot, rng, clock)
        return point_of(game, _BOT_MOVES[bot.name](game, bot, rng, clock))

    def _analyser(self, game: Game) -> Analyser:
        """The mover's own analyser, so that two masters in a game do not share a table."""
        if (key := (game.rules, game.to_move)) not in self._analysers:
            self._analysers[key] = Analyser(game.rules)
        return self._analysers[key]

    def solve(self, game: Game) -> Solution:
        """The result of perfect play, and a move that keeps it."""
        return solve_within(game, self._solving)

    def fastest_win(self, game: Game) -> tuple[Player, int] | None:
        """Who wins, and in how many more moves of their own. None for a draw."""
        return claims.fastest_win(game, self._solving)

    def best_moves(self, game: Game) -> list[Point]:
        """Every choice that perfect play could make in an unfinished game."""
        return claims.best_moves(game, self._solving)

    def first_mistake(self, game: Game, player: Player | None) -> Mistake | None:
        """The first choice, of this player or of anyone, that perfect play would not make."""
        return claims.first_mistake(game, player, self._solving)


def _moves_under_any_rules() -> dict[str, Callable[[Game, BotSpec, Rng, Clock], Point]]:
    """The bots for rules that the compiled boards do not know. Other games never load them."""
    from tttlang.engine.bots.any_rules.moves import BOT_MOVES

    return BOT_MOVES


def choose_move(game: Game, spec: str = "strong", *, seed: int | None = None) -> Point:
    """The move of a built-in bot. With a seed and no `time` option it is always the same."""
    return BuiltInEngine().move(game, spec, fresh_seed() if seed is None else seed)
