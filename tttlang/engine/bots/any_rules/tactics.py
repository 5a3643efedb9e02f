"""Finds what no sensible player misses: a win in this turn, a needless loss, a threat to block."""

from collections.abc import Sequence

from tttlang.engine.clock import Clock
from tttlang.engine.general.lookahead.alpha_beta import DECISIVE, DEEPEST, WIDEST, AlphaBeta
from tttlang.engine.general.lookahead.ranking import likeliest, score_of

MOST_CANDIDATES = 30
_NODES_A_QUESTION = 20_000
_MOST_TURNS = 4
_WIDTHS = (2, 6, 18, WIDEST)


def sound_moves(
    search: AlphaBeta, clock: Clock, most: int = MOST_CANDIDATES, preferred: Sequence[int] = ()
) -> list[int]:
    """The cells that are left to choose from: the `preferred` ones first, then the likeliest.

    They are those that win in this turn, if any do. Otherwise they are some after which no
    other player wins in their next turn or, failing those, some that do not lose at once.
    """
    moves = list(dict.fromkeys([*preferred, *likeliest(search, most)]))
    board, outcomes = search.board, {}
    for cell in moves:
        outcomes[cell] = board.push(cell)
        board.pop()
    if wins := [cell for cell in moves if outcomes[cell] == board.mover]:
        return wins[:1]
    moves = [cell for cell in moves if not 0 <= outcomes[cell] < board.players] or moves
    if board.turn_left > 1 and (wins := _above(DECISIVE, search, moves, board.turn_left, clock)):
        return wins[:most]
    # The next player's threats come first. Those of later players are met if they can be as well.
    for turns in range(1, min(board.players, _MOST_TURNS)):
        choices = board.turn_left + turns * board.turn_length
        moves = _above(-DECISIVE, search, moves, choices, clock) or moves
    return moves[:most]


def _above(
    score: int, search: AlphaBeta, moves: list[int], choices: int, clock: Clock
) -> list[int]:
    """The moves that beat a score within so many choices, by the widest search that was finished.

    Two turns of two choices on a large board are too many to try. So it tries only the likeliest
    few cells in each position, and then ever more. Exact threats always are among the first few.
    """
    clock, node_limit = clock.share(0.3), search.budget.nodes + _NODES_A_QUESTION
    choices = min(choices, DEEPEST)
    good: list[int] = []
    for width in _WIDTHS[:1] if search.trusts_threats else _WIDTHS:
        search.width, window = width, (score, score + 1)
        scores = [score_of(search, cell, choices, clock, node_limit, window) for cell in moves]
        found = [cell for cell, each in zip(moves, scores, strict=True) if (each or 0) > score]
        if None in scores:
            good = good or found
            break
        good = found
    search.width = 0
    return good
