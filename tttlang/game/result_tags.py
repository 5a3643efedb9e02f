"""What a record's tags say about how its game ended."""

import re
from collections.abc import Mapping

from tttlang.game.describe import describe_result
from tttlang.game.game import Game, Outcome
from tttlang.game.values import Player
from tttlang.textio.display import counted

RESULT_TAGS = ("result", "psq_result", "termination", "forfeit")
"""These describe the end of one line of play, and are untrue of any other."""

_WIN = re.compile(r"([BW])(?:\+(.*))?", re.I)
_REASONS = {"R": " by resignation", "T": " on time", "F": " by forfeit"}


def colours(game: Game) -> tuple[Player, ...]:
    """The players whom records call B and W: by number, except that renju's Black is always B."""
    return (
        game.players[::-1]
        if game.rule == "renju" and game.black != game.players[0]
        else game.players
    )


def recorded_outcome(game: Game, tags: Mapping[str, str]) -> Outcome | None:
    """The win or draw that the tag `result` states, whatever the moves show."""
    result = tags.get("result", "").strip()
    if (win := _WIN.fullmatch(result)) and len(game.players) == 2:
        return Outcome(colours(game)["BW".index(win[1].upper())])
    return Outcome() if result.lower() in ("0", "draw") else None


def contradicts(game: Game, tags: Mapping[str, str]) -> bool:
    """Whether the game is over, and the tag `result` states another result."""
    recorded = recorded_outcome(game, tags)
    return bool(game.outcome and recorded and recorded.winner != game.winner)


def describe_recorded_result(game: Game, tags: Mapping[str, str]) -> str | None:
    """Say what result the tags claim, if the moves do not show it."""
    claim, termination = tags.get("result", "").strip(), tags.get("termination")
    recorded = recorded_outcome(game, tags)
    if game.outcome and not contradicts(game, tags):
        return None
    if recorded and recorded.winner:
        claim = f"{recorded.winner} wins{_REASONS.get(claim[2:3].upper(), '')}"
    elif recorded:
        claim = "a draw"
    if not (claim or termination):
        return None
    words = f"{claim} ({termination})" if claim and termination else claim or termination
    return f"Recorded result, which the moves do not show: {words}"


def describe_ending(game: Game, tags: Mapping[str, str]) -> str:
    """Say how the game stands, telling a forfeit from the resignation that records it."""
    loser = game.outcome and game.outcome.resigned
    if not loser or tags.get("forfeit") != str(game.number_of(loser)):
        return describe_result(game)
    why = tags.get("termination", "").removeprefix(f"{loser.name} forfeits: ")
    words = f"{game.winner} wins: {loser} forfeited after {counted(game.move_count, 'move')}"
    return f"{words} ({why})" if why else words


def describe_full_result(game: Game, tags: Mapping[str, str]) -> str:
    """Say how the game stands, and then any other result that its tags claim."""
    return ". ".join(
        filter(None, [describe_ending(game, tags), describe_recorded_result(game, tags)])
    )
