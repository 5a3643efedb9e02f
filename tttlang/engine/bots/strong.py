"""The `strong` bot: proofs where they can be had, and alpha-beta search among what they leave."""

from contextlib import suppress
from typing import NamedTuple

from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.from_game import position_of, scored_position_of
from tttlang.engine.general.negamax import DECISIVE, ENTRY_BYTES, WIN, Negamax
from tttlang.engine.general.proofs.prover_driver import Proofs
from tttlang.engine.interface import NoAnswer
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_NODES, BotSpec
from tttlang.game import Game
from tttlang.game.rng import Rng

ROOT_MOVES = 30
_MOST_CELLS_TO_SOLVE = 42
DEEPEST = 100


class Estimate(NamedTuple):
    """The best cell that alpha-beta found, its score, and the last depth that was finished."""

    best: int
    score: int
    depth: int


def strong_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> int:
    """The cell of the bot `strong`: a forced move, a proven one, or the best by search."""
    cells = game.board.width * game.board.height
    usual = NO_NODE_LIMIT // 4 if "time" in spec.options else DEFAULT_NODES * 400 // max(400, cells)
    nodes = spec.integer("nodes", usual)
    memory = spec.integer("memory", DEFAULT_BOT_MEMORY) * MEGABYTE // 2
    search = new_search(game, rng.bits(), memory, nodes)
    position = search.position
    if wins := position.winning_cells(position.mover):
        return wins[0]
    blocks = position.blocks((position.mover + 1) % position.players)
    # Only under caro can one of several blocks be better than another.
    if len(blocks) == 1 or (blocks and not position.closed_five_fails):
        return blocks[0]
    moves = blocks or search.ranked_moves()
    if position.free == cells > _MOST_CELLS_TO_SOLVE or position.is_foul(moves[0]):
        return moves[0]
    if position.players == 2 and "depth" not in spec.options:
        proofs = Proofs(position_of(game), clock, memory, nodes)
        moves = _worth_searching(proofs, moves, nodes, clock)
        nodes = max(nodes // 4, nodes - proofs.nodes)
    if len(moves) == 1:
        return moves[0]
    return deepen(search, moves[:ROOT_MOVES], clock, nodes, spec.integer("depth", DEEPEST)).best


def new_search(game: Game, seed: int, memory: int, nodes: int) -> Negamax:
    """An alpha-beta search at the game's position, with a table that suits these budgets."""
    position = scored_position_of(game)
    entries = min(memory // ENTRY_BYTES, nodes, 3 ** min(position.free, 20))
    return Negamax(position, seed, max(1, entries))


def deepen(search: Negamax, moves: list[int], clock: Clock, nodes: int, deepest: int) -> Estimate:
    """The best of these moves, by searching ever deeper until a budget or the game ends."""
    found = Estimate(moves[0], 0, 0)
    for depth in range(1, min(deepest, search.position.free) + 1):
        search.set_root([found.best, *(move for move in moves if move != found.best)], depth)
        finished = run(search, clock, nodes - search.budget.nodes)
        if search.best >= 0 and (finished or search.score > -DECISIVE):
            found = Estimate(search.best, search.score, depth if finished else found.depth)
        # A win found through forced moves may still be beaten by a quiet one that is shorter.
        if not finished or WIN - abs(found.score) <= depth:
            break
    return found


def _worth_searching(proofs: Proofs, moves: list[int], nodes: int, clock: Clock) -> list[int]:
    """The moves that proofs leave to choose from, by solving or by looking for threats."""
    mover = proofs.position.mover
    if proofs.position.free <= _MOST_CELLS_TO_SOLVE:
        proofs.allow(nodes // 2, clock.share(0.5))
        with suppress(NoAnswer):
            return _perfect_moves(proofs, moves)
    proofs.allow(nodes // 8, clock.share(0.15))
    with suppress(NoAnswer):
        if length := proofs.moves_to_win_by_threats(mover):
            return [_fastest_win(proofs, length)]
    return _safe_moves(proofs, moves, nodes // 4, clock.share(0.35))


def _fastest_win(proofs: Proofs, length: int | None) -> int:
    """The first cell of the shortest win that can be found, once the prover has found one.

    `length` is that win's moves, if they are known.
    """
    best, mover = proofs.best, proofs.position.mover
    with suppress(NoAnswer):
        for plies in proofs.lengths(mover):
            if plies >= 2 * (length or proofs.position.free) - 1:
                break
            if plies > 1 and proofs.wins_in(mover, plies):
                return proofs.best
    return best


def _perfect_moves(proofs: Proofs, moves: list[int]) -> list[int]:
    """The fastest win, the slowest loss, or all the moves that are proved to draw."""
    rival = 1 - proofs.position.mover
    winner, best = proofs.value()
    if winner == 1 - rival:
        return [_fastest_win(proofs, None)]
    if winner == rival:
        _, slowest = proofs.plies_to_win(rival)
        return [slowest if slowest >= 0 else moves[0]]
    # Among the moves that draw, the search picks the one that gives the rival most to get wrong.
    drawing = []
    with suppress(NoAnswer):
        for cell in moves:
            with proofs.after(cell):
                if not proofs.can_win(rival):
                    drawing.append(cell)
    return drawing or ([best] if best >= 0 else moves)


def _safe_moves(proofs: Proofs, moves: list[int], nodes: int, clock: Clock) -> list[int]:
    """The moves not seen to lose to a sequence of threats, or else those that lose slowest."""
    rival = 1 - proofs.position.mover
    lost_in: dict[int, int] = {}
    for index, cell in enumerate(moves[:ROOT_MOVES]):
        proofs.allow(nodes // ROOT_MOVES, clock.share(1 / (ROOT_MOVES - index)))
        with suppress(NoAnswer), proofs.after(cell):
            if length := proofs.moves_to_win_by_threats(rival):
                lost_in[cell] = length
    if safe := [cell for cell in moves[:ROOT_MOVES] if cell not in lost_in]:
        return safe
    return [cell for cell, length in lost_in.items() if length == max(lost_in.values())]
