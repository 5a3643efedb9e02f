"""A result that a record claims, where the moves do not show it."""

import re
from collections.abc import Mapping

from tttlang.game.game import Game
from tttlang.game.words import result_words

_WIN = re.compile(r"([BW])(?:\+(.*))?", re.I)
_REASONS = {"R": " by resignation", "T": " on time", "F": " by forfeit"}


def recorded_words(game: Game, tags: Mapping[str, str]) -> str | None:
    result, termination = tags.get("result", "").strip(), tags.get("termination")
    claim = result
    if (win := _WIN.fullmatch(result)) and len(game.players) == 2:
        winner = game.players["BW".index(win[1].upper())]
        if winner == game.winner:
            return None
        claim = f"{winner} wins{_REASONS.get((win[2] or '')[:1].upper(), '')}"
    elif result.lower() in ("0", "draw"):
        if game.status == "draw":
            return None
        claim = "a draw"
    elif game.outcome:
        return None
    if not (claim or termination):
        return None
    words = f"{claim} ({termination})" if claim and termination else claim or termination
    return f"Recorded result, which the moves do not show: {words}"


def full_result_words(game: Game, tags: Mapping[str, str]) -> str:
    recorded = recorded_words(game, tags)
    return f"{result_words(game)}. {recorded}" if recorded else result_words(game)
