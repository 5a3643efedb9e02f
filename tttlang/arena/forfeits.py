"""The kinds of forfeit, and how to tell which one a record shows."""

import re
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum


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
    ForfeitKind.TIME: "^it (ran|had run) out of time|^(?!it ).*(time forfeit|timeout)",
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
