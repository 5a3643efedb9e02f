"""What a record's tags say about how its game ended."""

import re
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from tttlang.game.describe import describe_result
from tttlang.game.game import Game, Outcome
from tttlang.game.values import Player
from tttlang.textio.display import counted

RESULT_TAGS = ("result", "psq_result", "termination", "forfeit", "forfeit_kind")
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


class ForfeitKind(StrEnum):
    """Why a game was forfeited. Records and JSON hold these values, so they never change."""

    TIME = "time"
    ILLEGAL_MOVE = "illegal_move"
    """It named a cell that it may not take."""
    NO_MOVE = "no_move"
    """Its answer named no cell."""
    CRASH = "crash"
    FLOOD = "flood"
    """It printed too much."""
    UNKNOWN = "unknown"


# For records without the tag: how the reasons of our releases began, and c-gomoku-cli's words.
_WORDS = {
    ForfeitKind.TIME: "^it (ran|had run) out of time|^(?!it ).*(time forfeit|timeout)|^time$",
    ForfeitKind.ILLEGAL_MOVE: "^it (made an illegal move|chose)|^(?!it ).*opponent illegal move",
    ForfeitKind.NO_MOVE: "^it answered",
    ForfeitKind.CRASH: "^it (crashed|closed its output)|^(?!it ).*opponent crash",
    ForfeitKind.FLOOD: "^it flooded",
}


def recorded_kind(tags: Mapping[str, str], name: str) -> ForfeitKind:
    """The kind of the forfeit of the player with this name, by the tags of the game's record."""
    with suppress(ValueError):
        return ForfeitKind(tags.get("forfeit_kind", ""))
    reason = tags.get("termination", "").removeprefix(f"{name} forfeits: ")
    for kind, words in _WORDS.items():
        if re.match(words, reason):
            return kind
    is_on_time = tags.get("result", "").strip()[1:3].upper() == "+T"
    return ForfeitKind.TIME if is_on_time else ForfeitKind.UNKNOWN
