"""The bots `random`, `rules`, `minimax`, `medium` and `mcts`, on the compiled boards.

Each gives a cell, which is its best so far if its clock runs out.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tttlang.engine.bots.habits import MEDIUM_CANDIDATES, cell_rank, random_point, sensible_points
from tttlang.engine.bots.minimax import perfect_point
from tttlang.engine.bots.strong import ROOT_MOVES, new_search
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, in_parallel, run
from tttlang.engine.general.boards.board import most_moves
from tttlang.engine.general.boards.from_game import (
    asks_rulebook,
    board_of,
    cell_of,
    has_fast_board,
    point_of,
    position_of,
    scored_position_of,
    seat_of,
)
from tttlang.engine.general.mcts import DRAWN, NODE_BYTES, UNKNOWN, Mcts
from tttlang.engine.general.negamax import DECISIVE, Negamax
from tttlang.engine.interface import Limit
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_PLAYOUTS, BotSpec
from tttlang.game import Game, Point
from tttlang.game.rng import Rng

# How far medium may misjudge a move, by win length. With short lines every stone scores more.
_MEDIUM_NOISE = {3: 3000, 4: 400}
_MOST_PLAYOUTS = 1_000_000_000
_SLOWNESS_OF_ASKING = 100


def random_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> int:
    """The cell of the bot `random`: any legal one."""
    return cell_of(game, random_point(game, rng))


def rules_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> int:
    """The cell of the bot `rules`: a win, a block, a corner, the centre or a side, in turn."""
    position = position_of(game)
    if wins := position.winning_cells(position.mover):
        return rng.pick(wins)
    for turn in range(1, position.players):
        if blocks := position.blocks((position.mover + turn) % position.players):
            return rng.pick(blocks)
    rank = partial(cell_rank, game.board.width, game.board.height)
    free = sensible_points(game)
    highest = max(map(rank, free))
    return cell_of(game, rng.pick([point for point in free if rank(point) == highest]))


def minimax_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> int:
    """The cell of the bot `minimax`: a perfect move or, out of time, that of `rules`."""
    point = perfect_point(game, rng, clock)
    return cell_of(game, point) if point else rules_move(game, spec, rng, clock)


def medium_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> int:
    """The cell of the bot `medium`: the best by a shallow search, with noise on the scores."""
    position = scored_position_of(game)
    search = Negamax(position, rng.bits(), 1024)
    search.sees_threats = False
    if wins := position.winning_cells(position.mover):
        return rng.pick(wins)
    blocks = position.blocks((position.mover + 1) % position.players)
    candidates = blocks or search.ranked_moves()[:MEDIUM_CANDIDATES]
    noise = _MEDIUM_NOISE.get(game.win_length or 0, 120)
    scores = {}
    for cell in candidates:
        search.set_root([cell], spec.integer("depth", 2))
        if not run(search, clock):
            break
        scores[cell] = search.score + (abs(search.score) < DECISIVE) * rng.below(noise)
    return max(scores, key=scores.__getitem__, default=candidates[0])


def _grow_trees(
    game: Game, spec: BotSpec, rng: Rng, clock: Clock, moves: Sequence[int]
) -> list[Mcts]:
    """One tree a thread, each with its own seed, so that timing cannot change the result."""
    board, threads = game.board, spec.integer("threads", 1)
    cells = board.width * board.height
    usual = DEFAULT_PLAYOUTS * 225 // max(225, cells, most_moves(game.rules))
    if "time" in spec.options:
        usual = _MOST_PLAYOUTS
    elif asks_rulebook(game.rules):
        usual = usual // _SLOWNESS_OF_ASKING + 1
    playouts = -(-spec.integer("playouts", usual) // threads)
    memory = spec.integer("memory", DEFAULT_BOT_MEMORY) * MEGABYTE // threads
    pool = max(cells + 1, min(memory // NODE_BYTES, (playouts + 1) * cells, 1 << 30))

    def grow(seed: int, clock: Clock) -> Mcts:
        tree = Mcts(board_of(game), seed, pool, moves)
        run(tree, clock, playouts)
        return tree

    return in_parallel([partial(grow, rng.bits()) for _ in range(threads)], threads, clock)


def mcts_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock, moves: Sequence[int] = ()) -> int:
    """The cell of the bot `mcts`: a proven win, or else the move that its trees visited most.

    It plays any rules. A variant must come with the `moves` to choose from, the likeliest first.
    """
    assert game.to_move
    seat = seat_of(game, game.to_move)
    fouls = {cell_of(game, point) for point in game.forbidden_points()}
    visits, rewards = Counter[int](), Counter[int]()
    results: dict[int, int] = {}
    for tree in _grow_trees(game, spec, rng, clock, moves):
        for cell, visited, reward, result in tree.children():
            if cell in fouls:
                continue
            visits[cell] += visited
            rewards[cell] += reward
            if result != UNKNOWN:
                results[cell] = result
    if not visits:
        return moves[0] if moves else rules_move(game, spec, rng, clock)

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
    if not has_fast_board(game.rules):
        from tttlang.engine.analysis import analyse_within

        found = analyse_within(game, clock, ROOT_MOVES, proves=False)
        return [candidate.point for candidate in found.candidates]
    search = new_search(game, 0, MEGABYTE, NO_NODE_LIMIT)
    moves = search.ranked_moves()[:ROOT_MOVES]
    for depth in range(1, min(search.position.free, 6) + 1):
        scores = {}
        for cell in moves:
            search.set_root([cell], depth)
            if run(search, clock):
                scores[cell] = -search.score
        if len(scores) == len(moves):
            moves.sort(key=scores.__getitem__)
    return [point_of(game, cell) for cell in moves]
