"""The `strong` bot: proofs where they can be had, and alpha-beta search among what they leave."""

from contextlib import suppress
from typing import NamedTuple

from tttlang.engine.general.negamax import DECISIVE, ENTRY_BYTES, WIN, Negamax
from tttlang.engine.general.proofs import Proofs
from tttlang.engine.interface import NoAnswer
from tttlang.engine.running import MEGABYTE, NO_NODE_LIMIT, Clock, Scene, run
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_NODES, Spec
from tttlang.game.chance import Chance

ROOT_MOVES = 30
_MOST_CELLS_TO_SOLVE = 42
DEEPEST = 100


class Estimate(NamedTuple):
    best: int
    score: int
    depth: int


def strong_move(scene: Scene, spec: Spec, chance: Chance, clock: Clock) -> int:
    cells = scene.geometry.cells
    usual = NO_NODE_LIMIT // 4 if "time" in spec.options else DEFAULT_NODES * 400 // max(400, cells)
    nodes = spec.whole("nodes", usual)
    memory = spec.whole("memory", DEFAULT_BOT_MEMORY) * MEGABYTE // 2
    search = new_search(scene, chance.bits(), memory, nodes)
    forced = search.winning_cells(search.mover) or search.winning_cells(
        (search.mover + 1) % search.players
    )
    if forced:
        return forced[0]
    moves = search.ranked_moves()
    if not scene.stones and len(moves) > _MOST_CELLS_TO_SOLVE:
        return moves[0]
    if search.players == 2 and "depth" not in spec.options:
        proofs = Proofs(scene, clock, memory, nodes)
        moves = _worth_searching(proofs, moves, nodes, clock)
        nodes = max(nodes // 4, nodes - proofs.prover.nodes)
    if len(moves) == 1:
        return moves[0]
    return deepen(search, moves[:ROOT_MOVES], clock, nodes, spec.whole("depth", DEEPEST)).best


def alternative(scene: Scene, played: int, clock: Clock, memory: int) -> int:
    """The best-looking move other than this one, or -1 if there is none."""
    search = new_search(scene, 0, memory, NO_NODE_LIMIT)
    moves = [cell for cell in search.ranked_moves() if cell != played]
    if not moves:
        return -1
    moves = _safe_moves(Proofs(scene, clock, memory), moves, NO_NODE_LIMIT, clock.share(0.6))
    return deepen(search, moves, clock, NO_NODE_LIMIT, DEEPEST).best


def new_search(scene: Scene, seed: int, memory: int, nodes: int) -> Negamax:
    free = scene.geometry.cells - len(scene.stones)
    entries = min(memory // ENTRY_BYTES, nodes, 3 ** min(free, 20))
    return scene.build(Negamax, seed, max(1, entries))


def deepen(search: Negamax, moves: list[int], clock: Clock, nodes: int, deepest: int) -> Estimate:
    found = Estimate(moves[0], 0, 0)
    for depth in range(1, min(deepest, search.free) + 1):
        search.set_root([found.best, *(move for move in moves if move != found.best)], depth)
        finished = run(search, clock, nodes - search.nodes)
        if search.best >= 0 and (finished or search.score > -DECISIVE):
            found = Estimate(search.best, search.score, depth if finished else found.depth)
        # A win found through forced moves may still be beaten by a quiet one that is shorter.
        if not finished or WIN - abs(found.score) <= depth:
            break
    return found


def _worth_searching(proofs: Proofs, moves: list[int], nodes: int, clock: Clock) -> list[int]:
    mover = proofs.prover.mover
    if len(moves) <= _MOST_CELLS_TO_SOLVE:
        proofs.allow(nodes // 2, clock.share(0.5))
        with suppress(NoAnswer):
            return _perfect_moves(proofs, moves)
    proofs.allow(nodes // 8, clock.share(0.15))
    with suppress(NoAnswer):
        if length := proofs.moves_to_win_by_threats(mover):
            return [_fastest_win(proofs, length)]
    return _safe_moves(proofs, moves, nodes // 4, clock.share(0.35))


def _fastest_win(proofs: Proofs, length: int | None) -> int:
    """The prover has just found a win, of this length if that is known. Look for a shorter one."""
    best, mover = proofs.prover.best, proofs.prover.mover
    with suppress(NoAnswer):
        for moves in range(2, length or proofs.prover.free):
            if proofs.wins_within(mover, moves):
                return proofs.prover.best
    return best


def _perfect_moves(proofs: Proofs, moves: list[int]) -> list[int]:
    rival = 1 - proofs.prover.mover
    winner, best = proofs.value()
    if winner == 1 - rival:
        return [_fastest_win(proofs, None)]
    if winner == rival:
        length = proofs.moves_to_win(rival)
        proofs.wins_within(rival, length - 1)
        return [proofs.prover.best if proofs.prover.best >= 0 else moves[0]]
    # Among the moves that draw, the search picks the one that gives the rival most to get wrong.
    drawing = []
    with suppress(NoAnswer):
        for cell in moves:
            with proofs.after(cell):
                if not proofs.can_win(rival):
                    drawing.append(cell)
    return drawing or ([best] if best >= 0 else moves)


def _safe_moves(proofs: Proofs, moves: list[int], nodes: int, clock: Clock) -> list[int]:
    """Those not seen to lose to a sequence of threats, or else the ones that lose slowest."""
    rival = 1 - proofs.prover.mover
    lost_in: dict[int, int] = {}
    for index, cell in enumerate(moves[:ROOT_MOVES]):
        proofs.allow(nodes // ROOT_MOVES, clock.share(1 / (ROOT_MOVES - index)))
        with suppress(NoAnswer), proofs.after(cell):
            if length := proofs.moves_to_win_by_threats(rival):
                lost_in[cell] = length
    if safe := [cell for cell in moves[:ROOT_MOVES] if cell not in lost_in]:
        return safe
    return [cell for cell, length in lost_in.items() if length == max(lost_in.values())]
