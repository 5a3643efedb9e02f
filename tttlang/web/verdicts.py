"""The page's short answers: who wins with perfect play, and what a move is worth."""

from threading import Event
from typing import Any

from tttlang.engine.interface import Limit, NoAnswer
from tttlang.engine.solver import solve_within
from tttlang.game import Game
from tttlang.game.describe import describe_solution
from tttlang.render.board_svg import as_drawn
from tttlang.web.analysis import best_lines
from tttlang.web.page_errors import Problem

# For each step of effort. The last is within the server's limit on a silent search.
_SOLVING_SECONDS = (5, 15, 45)


def perfect_play(game: Game, effort: int, stop: Event) -> dict[str, Any]:
    """Who wins from here and by which move, or that it is too large to say."""
    if len(game.players) > 2:
        raise Problem("With more than two players, who wins depends on who helps whom.")
    seconds, *longer = _SOLVING_SECONDS[max(0, min(effort, len(_SOLVING_SECONDS) - 1)) :]
    try:
        winner, best, *_ = solve_within(game, Limit(seconds, stop=stop))
    except NoAnswer:
        more = f"Ask again to allow {longer[0]} s." if longer else "ttt solve can take longer."
        return {"words": f"This game is too large to say in {seconds} s. {more}", "point": None}
    return {"words": as_drawn(game, describe_solution(game, winner, best)), "point": best}


def last_move_value(game: Game, effort: int, stop: Event) -> dict[str, Any]:
    """The chance of winning for whoever moved last, or None if unknown. A draw counts as half."""
    if game.last_choice is None:
        raise Problem("No move has been made.")
    player = game.last_choice.player
    if game.outcome:
        return {"chance": float(game.winner == player) if game.winner else 0.5}
    lines = best_lines(game, effort, stop, lambda _: None)["lines"]
    chance = lines[0]["chance"] if lines else None
    return {"chance": chance if chance is None or game.to_move == player else 1 - chance}
