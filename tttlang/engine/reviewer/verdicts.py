"""Marks each move of a game from the assessments of its positions, and finds the losing move."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.gomoku.native_bridge import plays
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.engine.reviewer.assess_positions import (
    AS_GOOD,
    HOPELESS,
    Assessment,
    Assessor,
)
from tttlang.engine.shared_solver import LOSS, WIN
from tttlang.game import Choice, Game, Point
from tttlang.game.values import NotebookPicture

DEFAULT_SECONDS_A_MOVE = 0.5
_LETS_WIN = "lets the opponent win next move"
_LOSING_MARKS = ("blunder", "missed win", _LETS_WIN)
# By estimate, a blunder costs this much chance, and leaves less than this.
_BLUNDER_COSTS, _BLUNDER_LEAVES = 0.25, 0.3
# Above this chance, a move may well keep a win that only another move was seen to keep.
_MAY_STILL_WIN = 0.7

_Judgement = tuple[str, bool, Point | None]
"""A move's mark, whether that is proven, and a better cell."""


class Verdict(NamedTuple):
    """The mark of one move, whether that mark is proven, and a better cell if there is one."""

    number: int
    choice: Choice
    mark: str
    proven: bool
    better: Point | None


class _ReviewFields(NamedTuple):
    verdicts: tuple[Verdict, ...]
    losing_move: Verdict | None
    """The move after which the loser could no longer save the game."""


class Review(_ReviewFields, NotebookPicture):
    """A verdict on each move. A review unpacks as `verdicts, losing_move`."""

    chances: tuple[float | None, ...] = ()
    """For each move, its player's chance of winning after it, where that is known."""
    _game: Game | None = None
    _assessments: tuple[Assessment, ...] = ()
    """Of the position before each move, and of the one after the last."""


def review(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
) -> Review:
    """Mark every move, spending about `seconds` or `nodes` on each; with neither, half a second.

    With `nodes` alone, the result is always the same.
    """
    return review_within(game, Limit(seconds, memory, threads, nodes=nodes))


def review_within(
    game: Game, limit: Limit, on_position: Callable[[], None] | None = None
) -> Review:
    """Review as `review` does, under a `Limit` for each move.

    `on_position` is called as each move is taken up.
    """
    assessor = Assessor(game, with_default_time(limit))
    found = assessor.assess_all(on_position)
    verdicts, chances, has_two_players = [], [], len(game.players) == 2
    winner_by_play = None if game.ending == "resignation" else game.winner
    for number, choice in enumerate(game.choices, 1):
        before, after = found[number - 1], found[number]
        wins = number == game.move_count and choice.player == winner_by_play
        judged = ("best", True, None) if wins else _judge(before, after, has_two_players)
        if judged[:2] == ("best", False) and not has_fast_board(game.rules):
            # With no evaluation to rank the moves, "best" would claim more than is known.
            judged = ("fair", False, None)
        verdicts.append(Verdict(number, choice, *judged))
        # Only the learned estimates were fitted to results. The others merely rank moves.
        is_known = after.result is not None or plays(game.rules)
        chances.append(after.chance_for(before.mover) if is_known else None)
    result = Review(tuple(verdicts), _losing_move(game, verdicts, found))
    result.chances, result._game, result._assessments = tuple(chances), game, tuple(found)
    return result


def with_default_time(limit: Limit) -> Limit:
    """The limit for each move, which has the default time if it names neither time nor nodes."""
    return limit if limit.seconds or limit.nodes else replace(limit, seconds=DEFAULT_SECONDS_A_MOVE)


def _judge(before: Assessment, after: Assessment, has_two_players: bool) -> _Judgement:
    """Judge a move that did not win, from the positions before it and after it."""
    had, has = before.result, after.result_for(before.mover)
    if before.win_at_once:
        is_kept = has_two_players and after.chance_for(before.mover) >= _MAY_STILL_WIN
        return "slower win" if is_kept else "missed win", has is not None, before.win_at_once
    if after.win_at_once and before.block and had != WIN:
        return _LETS_WIN, True, before.block
    if had is None or has is None:
        return _judge_by_estimate(before, after, has_two_players)
    if has < had:
        return "missed win" if had == WIN else "blunder", True, before.best
    if before.plies is None or after.plies is None:
        return "best", had not in (WIN, LOSS), None
    if after.plies + 1 == before.plies:
        return "best", True, None
    return "slower win" if had == WIN else "faster loss", True, before.best


def _judge_by_estimate(before: Assessment, after: Assessment, has_two_players: bool) -> _Judgement:
    """As `_judge`, where the result before the move or after it has no proof."""
    chance = before.played_chance if after.result is None else after.chance_for(before.mover)
    better, better_chance = before.other, before.other_chance
    if before.result is not None:
        better, better_chance = before.best, before.chance
    if better_chance < max(HOPELESS, chance + AS_GOOD):
        return "best", False, None
    if has_two_players:
        # The reply is judged by the next position's own estimate. A harsh mark must agree with it.
        chance = max(chance, after.chance_for(before.mover))
    if better_chance == 1 and chance < _MAY_STILL_WIN:
        return "missed win", False, better
    is_costly = better_chance - chance >= _BLUNDER_COSTS and chance < _BLUNDER_LEAVES
    is_lost = after.result_for(before.mover) == LOSS
    return "blunder" if is_costly or is_lost else "fair", False, better


def _losing_move(game: Game, verdicts: list[Verdict], found: list[Assessment]) -> Verdict | None:
    """The loser's last move in a position that was not lost, if its mark says that it lost."""
    if game.winner is None:
        return None
    if len(game.players) > 2:
        return next((each for each in verdicts[-2:] if each.mark == _LETS_WIN), None)
    for verdict in reversed(verdicts):
        before, after = found[verdict.number - 1], found[verdict.number]
        if verdict.choice.player != game.winner and before.chance >= HOPELESS:
            if (
                verdict.mark not in _LOSING_MARKS
                or after.chance_for(before.mover) >= _BLUNDER_LEAVES
            ):
                return None
            is_lost = after.result_for(before.mover) == LOSS
            return verdict._replace(proven=before.result is not None and is_lost)
    return None
