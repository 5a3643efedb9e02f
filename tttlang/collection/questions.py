"""What a search asks: a position under each set of rules, and which games are to count."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from tttlang.game import Game, Rules

Question: TypeAlias = Callable[[Rules], Game | None]
"""Gives the position to find among games of these rules, or None to pass them over.

It raises ValueError if the position cannot arise under them.
"""

DRAWN = -1
"""In the index, a game's winner is a seat counted from Black's, this, or NULL if none is known."""
_RESULTS = {
    "black": "winner = 0",
    "white": "winner = 1",
    "draw": f"winner = {DRAWN}",
    "unknown": "winner IS NULL",
    "win": "instr(winner_words, :player0)",
    "loss": f"winner != {DRAWN} AND NOT instr(winner_words, :player0)",
}
_DATE = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?")


def on_same_board(game: Game) -> Question:
    """Ask for a game's position under every rule that has its board and its length of line.

    So renju and gomoku are searched together. A variant matches only its own rules.
    """

    def kind(rules: Rules) -> object:
        return rules if rules.added else (rules.board, rules.win_length, rules.seats)

    def position(rules: Rules) -> Game | None:
        if kind(rules) != kind(game.rules):
            return None
        try:
            start = Game.under(rules, game.players, game.first_player, game.position)
            return start.play_all([point for _, point in game.choices])
        except ValueError:
            return None

    return position


@dataclass(frozen=True)
class Filters:
    """Which games count. Raises ValueError for a date or a result that it does not know."""

    players: tuple[str, ...] = ()
    """Each is a name, or whole words of one, and each must have played."""
    since: str | None = None
    until: str | None = None
    result: str | None = None
    """A win or a loss is that of the first of `players`."""

    def __post_init__(self) -> None:
        for bound in (self.since, self.until):
            if bound is not None and not _is_date(bound):
                raise ValueError(f"a date is such as 2024, 2024-03 or 2024-03-15, not {bound!r}")
        if self.result not in (None, *_RESULTS):
            raise ValueError(f"the result is one of {', '.join(_RESULTS)}, not {self.result!r}")
        if self.result in ("win", "loss") and not self.players:
            raise ValueError(f"a {self.result} needs a player; or ask for black or white")

    def as_sql(self) -> tuple[str, dict[str, object]]:
        """The condition on the table `games`, which is empty if all count, and its parameters."""
        values: dict[str, object] = {f"player{n}": words(p) for n, p in enumerate(self.players)}
        tests = [f"instr(words, :{name})" for name in values]
        if self.since:
            tests.append("date >= :since")
            values["since"] = iso_date(self.since)
        if self.until:
            # The ~ sorts after every day of a month or a year.
            tests.append("date || '~' <= :until")
            values["until"] = f"{iso_date(self.until)}~"
        if self.result:
            tests.append(_RESULTS[self.result])
        return " AND ".join(tests), values


def words(name: str) -> str:
    """A name as it is matched: in small letters, without accents, with spaces round each word."""
    text = unicodedata.normalize("NFKD", name.encode(errors="replace").decode().casefold())
    if not text.isascii():
        text = "".join(each for each in text if not unicodedata.combining(each))
    return f" {' '.join(text.replace(',', ' ').split())} "


def iso_date(text: str) -> str | None:
    """The first date in a tag as YYYY-MM-DD, or as much of that as it gives."""
    found = _DATE.search(text)
    return found and "-".join(part.zfill(2) for part in found.groups() if part)


def _is_date(text: str) -> bool:
    found = _DATE.fullmatch(text)
    try:
        return bool(found and date(*(int(part or 1) for part in found.groups())))
    except ValueError:
        return False
