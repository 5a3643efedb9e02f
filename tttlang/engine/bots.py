"""Chooses a move for any of the built-in bots."""

from collections import Counter
from functools import partial

from tttlang.engine.general.mcts import DRAWN, NODE_BYTES, UNKNOWN, Mcts
from tttlang.engine.general.negamax import DECISIVE, Negamax
from tttlang.engine.general.position import Position
from tttlang.engine.general.strong import ROOT_MOVES, new_search, strong_move
from tttlang.engine.interface import Limit
from tttlang.engine.running import (
    MEGABYTE,
    NO_NODE_LIMIT,
    Clock,
    Scene,
    cell_of,
    in_parallel,
    played_cells,
    point_of,
    run,
)
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_PLAYOUTS, Spec, parse_spec
from tttlang.game.chance import Chance, fresh_seed
from tttlang.game.errors import GameOver
from tttlang.game.game import Game
from tttlang.game.values import Point

_MEDIUM_CANDIDATES = 16
# How far medium may misjudge a move, by win length. With short lines every stone scores more.
_MEDIUM_SLIPS = {3: 3000, 4: 400}
_MOST_PLAYOUTS = 1_000_000_000


def choose_move(game: Game, spec: str = "strong", *, seed: int | None = None) -> Point:
    """The move of a built-in bot. With a seed and no `time` option it is always the same."""
    if seed is None:
        seed = fresh_seed()
    return bot_move(game, parse_spec(spec), seed, Clock())


def bot_move(game: Game, spec: Spec, seed: int, clock: Clock) -> Point:
    """If the clock runs out, the bot answers with the best that it has found."""
    if game.outcome:
        raise GameOver("the game is over")
    chance = Chance(seed, game.move_count)
    if spec.name == "random":
        return chance.pick(game.free_points())
    clock = clock.at_most(spec.options.get("time"))
    bot = {"rules": _by_rules, "medium": _medium, "mcts": _mcts, "strong": _strong}[spec.name]
    return point_of(game, bot(game, spec, chance, clock))


def _strong(game: Game, spec: Spec, chance: Chance, clock: Clock) -> int:
    return strong_move(Scene.of(game), spec, chance, clock)


def _by_rules(game: Game, spec: Spec, chance: Chance, clock: Clock) -> int:
    position = Scene.of(game).build(Position, 0)
    for turn in range(position.players):
        if cells := position.winning_cells((position.mover + turn) % position.players):
            return chance.pick(cells)
    width, height = game.board.width, game.board.height

    def rank(point: Point) -> int:
        edges = (point.x in (1, width)) + (point.y in (1, height))
        is_centre = abs(2 * point.x - width - 1) <= 1 and abs(2 * point.y - height - 1) <= 1
        return 3 if edges == 2 else 2 if is_centre else edges

    free = game.free_points()
    highest = max(map(rank, free))
    return cell_of(game, chance.pick([point for point in free if rank(point) == highest]))


def _medium(game: Game, spec: Spec, chance: Chance, clock: Clock) -> int:
    search = Scene.of(game).build(Negamax, chance.bits(), 1024)
    search.sees_threats = False
    if wins := search.winning_cells(search.mover):
        return chance.pick(wins)
    blocks = search.winning_cells((search.mover + 1) % search.players)
    candidates = blocks or search.ranked_moves()[:_MEDIUM_CANDIDATES]
    slip = _MEDIUM_SLIPS.get(game.win_length, 120)
    scores = {}
    for cell in candidates:
        search.set_root([cell], spec.whole("depth", 2))
        if not run(search, clock):
            break
        scores[cell] = search.score + (abs(search.score) < DECISIVE) * chance.below(slip)
    return max(scores, key=scores.__getitem__, default=candidates[0])


def _grow_trees(game: Game, spec: Spec, chance: Chance, clock: Clock) -> list[Mcts]:
    """One tree a thread, each with its own seed, so that timing cannot change the result."""
    board, threads = game.board, spec.whole("threads", 1)
    cells = board.width * board.height
    usual = _MOST_PLAYOUTS if "time" in spec.options else DEFAULT_PLAYOUTS * 225 // max(225, cells)
    playouts = -(-spec.whole("playouts", usual) // threads)
    memory = spec.whole("memory", DEFAULT_BOT_MEMORY) * MEGABYTE // threads
    pool = max(cells + 1, min(memory // NODE_BYTES, (playouts + 1) * cells, 1 << 30))
    rules = board.width, board.height, game.win_length, game.exact, len(game.players)
    moves = played_cells(game)

    def grow(seed: int, clock: Clock) -> Mcts:
        tree = Mcts(*rules, seed, pool)
        for cell in moves:
            tree.play(cell)
        run(tree, clock, playouts)
        return tree

    return in_parallel([partial(grow, chance.bits()) for _ in range(threads)], threads, clock)


def _mcts(game: Game, spec: Spec, chance: Chance, clock: Clock) -> int:
    seat = game.move_count % len(game.players)
    visits, rewards = Counter[int](), Counter[int]()
    results: dict[int, int] = {}
    for tree in _grow_trees(game, spec, chance, clock):
        for cell, visited, reward, result in tree.children():
            visits[cell] += visited
            rewards[cell] += reward
            if result != UNKNOWN:
                results[cell] = result
    if not visits:
        return _by_rules(game, spec, chance, clock)

    def merit(cell: int) -> tuple[int, int, int]:
        result = results.get(cell, UNKNOWN)
        standing = 2 if result == seat else 1 if result in (UNKNOWN, DRAWN) else 0
        return standing, visits[cell], rewards[cell]

    best = max(visits, key=merit)
    # A draw is worth 1 a visit, so this asks whether the favourite is worse than a sure draw.
    draws = [cell for cell, result in results.items() if result == DRAWN]
    if draws and best not in results and rewards[best] < visits[best]:
        return draws[0]
    return best


def promising_points(game: Game, limit: Limit) -> list[Point]:
    """The moves worth a look, best first by as deep a search of each as the time allows."""
    clock = Clock.of(limit)
    search = new_search(Scene.of(game), 0, MEGABYTE, NO_NODE_LIMIT)
    moves = search.ranked_moves()[:ROOT_MOVES]
    for depth in range(1, min(search.free, 6) + 1):
        scores = {}
        for cell in moves:
            search.set_root([cell], depth)
            if run(search, clock):
                scores[cell] = -search.score
        if len(scores) == len(moves):
            moves.sort(key=scores.__getitem__)
    return [point_of(game, cell) for cell in moves]
