"""Our own engine, behind the Engine interface."""

from tttlang.engine.bots import bot_move
from tttlang.engine.interface import MAX_MEMORY, SOLVING, Limit, Slip
from tttlang.engine.running import Clock, geometry
from tttlang.engine.solving import Solution, Solver, preference
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, parse_spec
from tttlang.game.game import Game
from tttlang.game.rules import Rules
from tttlang.game.values import Player, Point

_OWN_SPECS = Limit(memory=MAX_MEMORY)


class BuiltInEngine:
    """The bots and the solver. Make one for each game, and use it on one thread at a time."""

    def __init__(self, solving: Limit = SOLVING, moving: Limit = _OWN_SPECS) -> None:
        self._solving, self._moving = solving, moving

    def prepare(self, rules: Rules) -> None:
        """Does now what would otherwise take time from the first move."""
        geometry(rules.board.width, rules.board.height, rules.win_length, rules.seats)

    def move(self, game: Game, spec: str, seed: int, limit: Limit | None = None) -> Point:
        """`limit` replaces the engine's own for this move. It can only cut the spec short."""
        bot, limit = parse_spec(spec), limit or self._moving
        bot.options["memory"] = min(limit.memory, bot.whole("memory", DEFAULT_BOT_MEMORY))
        return bot_move(game, bot, seed, Clock(limit.seconds, limit.stop))

    def solve(self, game: Game) -> Solution:
        return Solver(game, self._clock(), self._solving.memory).solve()

    def fastest_win(self, game: Game) -> tuple[Player, int] | None:
        solution = Solver(game, self._clock(), self._solving.memory).solve_cells()
        if solution.winner is None:
            return None
        plies = next((cell.plies for cell in solution.cells if cell.point == solution.best), 0)
        return solution.winner, (plies + (solution.winner == game.to_move)) // 2

    def first_slip(self, game: Game, player: Player | None) -> Slip | None:
        position, clock = game.restart(), self._clock()
        for number, (mover, point) in enumerate(game.choices, 1):
            if player in (None, mover):
                cells = Solver(position, clock, self._solving.memory).solve_cells().cells
                worth = {cell.point: preference(position)(cell) for cell in cells}
                best = max(worth, key=worth.__getitem__)
                if worth[point] < worth[best]:
                    return Slip(number, best)
            position = position.play(point)
        return None

    def _clock(self) -> Clock:
        return Clock(self._solving.seconds, self._solving.stop)
