"""Judges each move of a game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tttlang.engine.general.boards import cell_of, point_of, position_of
from tttlang.engine.general.negamax import DECISIVE
from tttlang.engine.general.proofs import Proofs
from tttlang.engine.general.strong import DEEPEST, ROOT_MOVES, alternative, deepen, new_search
from tttlang.engine.interface import DEFAULT_MEMORY, Limit, NoAnswer
from tttlang.engine.running import MEGABYTE, NO_NODE_LIMIT, Clock, in_parallel, run, thread_count
from tttlang.game.game import Game
from tttlang.game.values import Choice, Point

DEFAULT_SECONDS_A_MOVE = 0.5
# Drops in the search's score. An open three in gomoku is worth about 250.
_AS_GOOD, _BLUNDER = 25, 400


class Verdict(NamedTuple):
    number: int
    choice: Choice
    mark: str
    proven: bool
    better: Point | None


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    losing_move: Verdict | None
    """The move after which the loser could no longer save the game."""


@dataclass
class _Findings:
    """About one position. Results are the mover's: 1 a win, 0 a draw, -1 a loss, None unknown."""

    result: int | None = None
    plies: int | None = None
    best: int = -1
    """Proven to keep the result, if that is known. Otherwise the search's choice."""
    drop: int = 0
    """How much worse than its own choice the search found the move that was played."""
    throws_win: bool = False
    looks_lost: bool = False
    """The search, which does not try every move, found none that holds."""
    wins: tuple[int, ...] = ()
    blocks: tuple[int, ...] = ()
    saving_block: int = -1
    """A block after which the next player has no win at once."""


def review(
    game: Game,
    *,
    seconds: float = DEFAULT_SECONDS_A_MOVE,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
) -> Review:
    """Mark every move, spending at most `seconds` on each."""
    return review_within(game, Limit(seconds, memory, threads))


def review_within(
    game: Game, limit: Limit, on_position: Callable[[], None] | None = None
) -> Review:
    """The limit's time is for each move. `on_position` is called as each position is taken up."""
    workers, choices = thread_count(limit), game.choices
    clock, seconds = Clock(stop=limit.stop), limit.seconds
    share = limit.memory * MEGABYTE // workers // 2
    games = list(accumulate((point for _, point in choices), Game.play, initial=game.restart()))
    cells = [cell_of(game, point) for _, point in choices]

    def examine(count: int, clock: Clock) -> _Findings:
        if on_position:
            on_position()
        if games[count].outcome is None:
            played = cells[count] if count < len(cells) else None
            return _examine(games[count], played, clock.at_most(seconds), share)
        if len(game.players) > 2:
            return _Findings()
        return _Findings(1 if game.foul else -games[count].hasAWinner(), 0)

    found = in_parallel([partial(examine, n) for n in range(len(games))], workers, clock)
    for count in reversed(range(len(choices))):
        before, after, played = found[count], found[count + 1], cells[count]
        # What was proved later in the game can settle a position that was too hard by itself.
        if before.result is None and after.result is not None:
            if after.result == -1 or before.blocks == (played,):
                before.result, before.best, before.drop = -after.result, played, 0
            elif after.result == 1:
                before.best = alternative(games[count], played, clock.at_most(seconds), share)
    verdicts = []
    for index, choice in enumerate(choices):
        played = cell_of(game, choice.point)
        mark, proven, better = _judge(played, found[index], found[index + 1])
        offer = point_of(game, better) if mark != "best" and better not in (played, -1) else None
        verdicts.append(Verdict(index + 1, choice, mark, proven, offer))
    return Review(tuple(verdicts), _losing_move(game, verdicts, found))


def _examine(game: Game, played: int | None, clock: Clock, memory: int) -> _Findings:
    search = new_search(game, 0, memory, NO_NODE_LIMIT)
    position = search.position
    following = (position.mover + 1) % position.players
    found = _Findings(
        wins=tuple(position.winning_cells(position.mover)), blocks=tuple(position.blocks(following))
    )
    for cell in found.blocks:
        position.play(cell)
        if not position.winning_cells(following):
            found.saving_block = cell
        position.take_back(cell)
    if position.players == 2:
        with suppress(NoAnswer):
            _prove(Proofs(position_of(game), clock.share(0.6), memory), found)
    if played is not None and not found.wins:
        moves = list(found.blocks) or search.ranked_moves()[:ROOT_MOVES]
        is_settled = found.result == 0 or found.plies is not None
        estimate = deepen(
            search, moves, clock.share(0.5), NO_NODE_LIMIT, 2 if is_settled else DEEPEST
        )
        found.best = found.best if found.best >= 0 else estimate.best
        found.looks_lost = position.players == 2 and estimate.score < -DECISIVE
        search.set_root([played], max(1, estimate.depth))
        if played != estimate.best and run(search, clock.share(2.0)):
            found.drop = estimate.score - search.score
            found.throws_win = estimate.score > DECISIVE > search.score
        elif played != estimate.best:
            found.drop = _AS_GOOD + 1
    return found


def _prove(proofs: Proofs, found: _Findings) -> None:
    """Fills in as much as can be proved before the budget ends."""
    mover = proofs.position.mover
    winner, found.best = proofs.value()
    found.result = 0 if winner is None else 1 if winner == mover else -1
    if winner is not None:
        found.plies, found.best = proofs.plies_to_win(winner)


def _judge(played: int, before: _Findings, after: _Findings) -> tuple[str, bool, int]:
    """The mark, whether it is proven, and a better cell."""
    had = before.result
    has = None if after.result is None else -after.result
    known = had is not None and has is not None
    if played in before.wins:
        return "best", True, -1
    best = before.wins[0] if before.wins else before.best
    if before.wins or had == 1:
        if has != 1:
            is_best = has is None and played == best
            return ("best", False, -1) if is_best else ("missed win", has is not None, best)
        if before.plies is None or after.plies is None:
            kept = not before.wins and (played == best or before.drop <= 0)
            return "best" if kept else "slower win", bool(before.wins), best
        return "best" if after.plies + 1 == before.plies else "slower win", True, best
    if after.wins and before.saving_block >= 0:
        return "lets the opponent win next move", True, before.saving_block
    if had == -1 or (had is None and before.looks_lost):
        if before.plies is None or after.plies is None:
            return "best" if before.drop <= _AS_GOOD else "faster loss", False, best
        return "best" if after.plies + 1 == before.plies else "faster loss", True, best
    if has == -1 and played != best:
        return "blunder", known, best
    if known or has == 1:
        return "best", known, -1
    if before.throws_win:
        return "missed win", False, best
    mark = "best" if before.drop <= _AS_GOOD else "fair" if before.drop < _BLUNDER else "blunder"
    return mark, False, best


def _losing_move(game: Game, verdicts: list[Verdict], found: list[_Findings]) -> Verdict | None:
    if game.winner is None:
        return None
    if len(game.players) > 2:
        return next((each for each in verdicts[-2:] if each.mark.startswith("lets")), None)
    lost_later = False
    for verdict in reversed(verdicts):
        before, after = found[verdict.number - 1], found[verdict.number]
        was_lost = before.looks_lost if before.result is None else before.result == -1
        if verdict.choice.player == game.winner:
            continue
        if not was_lost:
            is_proven = before.result is not None and after.result == 1
            is_lost = after.result == 1 or (after.result is None and lost_later)
            return verdict._replace(proven=is_proven) if is_lost else None
        lost_later = True
    return None
