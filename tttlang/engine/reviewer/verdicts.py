"""Marks each move of a game from the assessments of its positions, and finds the losing move."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tttlang.engine.gomoku.native_bridge import plays
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.engine.reviewer.allowances import with_default_nodes
from tttlang.engine.reviewer.assess_positions import HOPELESS, Assessment, Assessor
from tttlang.engine.shared_solver import LOSS, WIN
from tttlang.game import Choice, Game, Player, Point
from tttlang.game.values import NotebookPicture

_LETS_WIN = "lets the opponent win next move"
_LOSING_MARKS = ("blunder", "missed win", _LETS_WIN)
# By estimate, a blunder costs this much chance, and leaves less than this.
_BLUNDER_COSTS, _BLUNDER_LEAVES = 0.25, 0.3
# Above this chance, a move may well keep a win that only another move was seen to keep.
_MAY_STILL_WIN = 0.7
_LEVEL = 0.45
# In a lost position, a move is as good as another only with this part of its small chance.
_AS_GOOD_WHEN_LOST = 0.8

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
    """The move after which the loser could no longer save the game, or else the costliest."""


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
    """Mark every move, spending about `seconds` or `nodes` on each.

    Unless `seconds` are given, the result is always the same.
    """
    return review_within(game, Limit(seconds, memory, threads, nodes=nodes))


def review_within(
    game: Game, limit: Limit, on_position: Callable[[], None] | None = None
) -> Review:
    """Review as `review` does, under a `Limit` for each move.

    `on_position` is called as each move is taken up.
    """
    assessor = Assessor(game, with_default_nodes(limit, game))
    found = assessor.assess_all(on_position)
    verdicts, chances, has_two_players = [], [], len(game.players) == 2
    winner_by_play = None if game.ending == "resignation" else game.winner
    for number, choice in enumerate(game.choices, 1):
        before, after = found[number - 1], found[number]
        wins = number == game.move_count and choice.player == winner_by_play
        judged = (
            ("best", True, None) if wins else _judge(choice.point, before, after, has_two_players)
        )
        verdicts.append(Verdict(number, choice, *judged))
        # Only the learned estimates were fitted to results. The others merely rank moves.
        is_known = after.result is not None or plays(game.rules)
        chances.append(after.chance_for(before.mover) if is_known else None)
    losing = _losing_move(game, verdicts, found)
    if not losing and winner_by_play and has_two_players:
        losing = _turning_point(winner_by_play, verdicts, found)
        if losing:
            verdicts[losing.number - 1] = losing._replace(proven=verdicts[losing.number - 1].proven)
    result = Review(tuple(verdicts), losing)
    result.chances, result._game, result._assessments = tuple(chances), game, tuple(found)
    return result


def _judge(
    played: Point, before: Assessment, after: Assessment, has_two_players: bool
) -> _Judgement:
    """Judge a move that did not win, from the positions before it and after it."""
    had, has = before.result, after.result_for(before.mover)
    if before.win_at_once:
        is_kept = has_two_players and after.chance_for(before.mover) >= _MAY_STILL_WIN
        return "slower win" if is_kept else "missed win", has is not None, before.win_at_once
    if after.win_at_once and before.block and had != WIN:
        return _LETS_WIN, True, before.block
    if has_two_players and max(before.chance, after.chance_for(before.mover)) < HOPELESS:
        return _judge_when_lost(played, before)
    if had is None or has is None:
        return _judge_by_estimate(before, after, has_two_players)
    if has < had:
        return "missed win" if had == WIN else "blunder", True, before.best
    if before.plies is None or after.plies is None:
        return "best", had != WIN, None
    if after.plies + 1 == before.plies:
        return "best", True, None
    return "slower win", True, before.best


def _judge_when_lost(played: Point, before: Assessment) -> _Judgement:
    """As `_judge`, in a position that is lost or hopeless. Only a longest defence is best."""
    is_proved = before.result == LOSS
    if before.longest == played:
        return "best", True, None
    if before.longest:
        return "faster loss", is_proved, before.longest
    is_only_move = before.other is None
    is_best = is_only_move or before.played_chance > _AS_GOOD_WHEN_LOST * before.other_chance
    return "best" if is_best and not is_proved else "fair", False, None


def _judge_by_estimate(before: Assessment, after: Assessment, has_two_players: bool) -> _Judgement:
    """As `_judge`, where the result before the move or after it has no proof."""
    chance, (better, better_chance) = _chance_left(before, after), _best_other(before)
    if better_chance < max(HOPELESS, chance + before.as_good):
        return "best", False, None
    if has_two_players:
        # The reply is judged by the next position's own estimate. A harsh mark must agree with it.
        chance = max(chance, after.chance_for(before.mover))
    if better_chance == 1 and chance < _MAY_STILL_WIN:
        return "missed win", False, better
    is_costly = better_chance - chance >= _BLUNDER_COSTS and chance < _BLUNDER_LEAVES
    is_lost = after.result_for(before.mover) == LOSS
    return "blunder" if is_costly or is_lost else "fair", False, better


def _chance_left(before: Assessment, after: Assessment) -> float:
    """The mover's chance after the played move."""
    return before.played_chance if after.result is None else after.chance_for(before.mover)


def _best_other(before: Assessment) -> tuple[Point | None, float]:
    """The move to set against the played one, and its chance."""
    if before.result is None:
        return before.other, before.other_chance
    return before.best, before.chance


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


def _turning_point(
    winner: Player, verdicts: list[Verdict], found: list[Assessment]
) -> Verdict | None:
    """The loser's costliest move since they last stood level, where no one move lost the game.

    There is none only if they are proved to have been lost from their first move on.
    """
    costs: dict[Verdict, tuple[bool, float]] = {}
    for verdict, (before, after) in zip(verdicts[::-1], list(pairwise(found))[::-1], strict=True):
        if verdict.choice.player == winner or before.result == LOSS:
            continue
        if verdict.proven and verdict.mark not in _LOSING_MARKS:
            break  # All was still well after this move.
        better, chance = _best_other(before)
        has_choice = better not in (None, verdict.choice.point)
        if verdict.mark not in _LOSING_MARKS:
            verdict = Verdict(*verdict[:2], "fair", False, better if has_choice else None)
        costs[verdict] = has_choice, chance - _chance_left(before, after)
        if has_choice and before.chance >= _LEVEL:
            break
    return max(costs, key=costs.__getitem__)._replace(proven=False) if costs else None
