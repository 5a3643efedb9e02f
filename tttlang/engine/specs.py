"""The built-in bots, and the specs that name them: `strong`, `mcts:playouts=2000,threads=2`."""

import re
from math import log
from typing import NamedTuple

from tttlang.engine.interface import MAX_MEMORY, MAX_THREADS
from tttlang.game import Game
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.turns import MoveLimit


class BadBot(ValueError):
    """There is no such bot or option, or an option's value is out of range."""


class Option(NamedTuple):
    """An option that a bot's spec may set, with the range of its values."""

    name: str
    meaning: str
    least: float
    most: float


class Bot(NamedTuple):
    """A built-in bot, as `ttt bots` lists it."""

    name: str
    description: str
    options: tuple[Option, ...] = ()


class BotSpec(NamedTuple):
    """A spec that has been parsed: the bot's name, and the options that it sets."""

    name: str
    options: dict[str, float]

    def integer(self, option: str, default: int) -> int:
        """The option's value as a whole number, or the default if the spec leaves it out."""
        return int(self.options.get(option, default))


DEFAULT_PLAYOUTS = 20_000
DEFAULT_NODES = 200_000
DEFAULT_BOT_MEMORY = 64
MINIMAX_CELLS = 12
_MOST_MINIMAX_GAMES = 1_000_000
TOO_LARGE = "this is too large for minimax, which searches every game"

_TIME = Option("time", "seconds a move; a seed then no longer fixes the game", 0.001, 86_400)
_MEMORY = Option("memory", f"megabytes at most ({DEFAULT_BOT_MEMORY})", 1, MAX_MEMORY)
_BOTS = (
    Bot("random", "takes any legal cell"),
    Bot("rules", "wins, else blocks, else takes a corner, the centre or a side"),
    Bot(
        "medium",
        "a shallow search with some chance in it, which a person can beat",
        (Option("depth", "moves to look ahead (2)", 1, 4),),
    ),
    Bot(
        "mcts",
        "Monte Carlo tree search that also proves wins and losses",
        (
            Option(
                "playouts", f"random games a move ({DEFAULT_PLAYOUTS:,}; fewer past 15x15)", 1, 1e9
            ),
            _TIME,
            Option("threads", "trees grown side by side (1)", 1, MAX_THREADS),
            _MEMORY,
        ),
    ),
    Bot(
        "strong",
        "alpha-beta search with threat sequences; perfect where it sees to the end",
        (
            Option("nodes", f"positions a move ({DEFAULT_NODES:,}; fewer past 20x20)", 1, 1e12),
            Option("depth", "moves to look ahead at most, not counting forced ones", 1, 100),
            _TIME,
            _MEMORY,
        ),
    ),
    Bot(
        "master",
        "the best at five in a row, with a learned evaluation; elsewhere it is strong",
        (
            Option("nodes", f"positions a move ({DEFAULT_NODES:,})", 1, 1e12),
            Option("depth", "moves to look ahead at most, along a usual line", 1, 100),
            _TIME,
            Option("threads", "searches side by side, against the clock (1)", 1, MAX_THREADS),
            _MEMORY,
        ),
    ),
    Bot(
        "minimax", f"the plain full search, for two players and at most {MINIMAX_CELLS} free cells"
    ),
    Bot("weak", "another name for random"),
)
MASTER = "master"
"""The one bot that shares out a game's clock by itself."""


def list_bots() -> tuple[Bot, ...]:
    """Every built-in bot, with its description and its options."""
    return _BOTS


def check_game(name: str, game: Game) -> None:
    """Check that the bot of this name can play on from this position, and raise BadBot if not.

    Only minimax has limits. A move limit makes a game smaller for it, and lifted stones larger.
    """
    if name != "minimax":
        return
    if len(game.players) != 2:
        raise BadBot(f"minimax is for two players, not {len(game.players)}")
    if game.outcome:
        return
    rules, memory = {type(rule): rule for rule in game.rules.added}, game.state.memory
    geometry = game.rules.geometry
    free = len(game.free_points()) - len(geometry.blocked)
    if isinstance(captures := rules.get(Captures), Captures):
        # Each pair that can be captured without ending the game frees two cells again.
        pairs = sum(captures.pairs - 1 - captured for captured in memory[Captures])
        free += min(2 * pairs, len(game.stones()))
    if MoveLimit in rules:
        widest = min(free, game.board.width) if geometry.has_gravity else free
        if widest == 1 or memory[MoveLimit] <= (most := int(log(_MOST_MINIMAX_GAMES, widest))):
            return
        if MaxStones in rules:
            limit = f"where stones vanish it takes at most {most} moves, not {memory[MoveLimit]:,}"
            raise BadBot(f"{TOO_LARGE}: {limit}")
    if free > MINIMAX_CELLS:
        raise BadBot(f"{TOO_LARGE}: it takes at most {MINIMAX_CELLS} free cells, not {free:,}")


def parse_spec(text: str) -> BotSpec:
    """The bot and the options that a spec such as "mcts:playouts=2000" names. Raises BadBot."""
    name, *settings = re.split("[:,]", text.lower())
    bot = next((bot for bot in _BOTS if bot.name == name), None)
    if bot is None:
        known = ", ".join(bot.name for bot in _BOTS)
        raise BadBot(f"there is no bot named {name[:40]!r}; the bots are {known}")
    options = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        option = next((option for option in bot.options if option.name == key), None)
        if option is None:
            known = ", ".join(option.name for option in bot.options)
            offer = f"its options are {known}" if known else "it takes none"
            raise BadBot(f"{name} has no option {key[:40]!r}; {offer}")
        form = r"[0-9]*\.?[0-9]+" if option is _TIME else "[0-9]+"
        if not (re.fullmatch(form, value) and option.least <= float(value) <= option.most):
            kind = "a number" if option is _TIME else "a whole number"
            raise BadBot(f"{key} is {kind} from {option.least:g} to {option.most:,.0f}")
        options[key] = float(value)
    return BotSpec(name, options)
