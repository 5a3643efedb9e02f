"""What the user supplies for records that do not say, and how messages ask for it."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from tttlang.game import Board, Rules
from tttlang.game.rules import GOMOKU_BOARD, GOMOKU_LENGTH, RuleName
from tttlang.game.rules.base import Rule
from tttlang.game.values import MIN_PLAYERS

OptionName: TypeAlias = Literal["board", "win_length", "exact", "rule"]
Spelling: TypeAlias = Callable[[dict[OptionName, object]], str]
"""Gives settings as the user would give them: as options, as keyword arguments or in words."""


def in_words(settings: dict[OptionName, object]) -> str:
    """Spell settings in plain words, for a front end that has neither flags nor keywords."""
    words = {
        "board": "a {} board",
        "win_length": "a win length of {}",
        "exact": "the exact rule",
        "rule": "the {} rule",
    }
    return " and ".join(words[name].format(value) for name, value in settings.items())


class ReadOptions(NamedTuple):
    """The format, board and rule to assume where a record does not state them."""

    format: str | None = None
    board: Board | None = None
    win_length: int | None = None
    exact: bool = False
    rule: RuleName | None = None
    flip_rows: bool = False
    """Whether row 1 of a move list is at the bottom."""
    spell: Spelling = in_words
    added: tuple[Rule, ...] = ()
    """The further rules of a variant."""
    seats: int | None = None
    """How many play the variant."""
    is_variants_board: bool = False
    """Whether the board is only the one that came with the variant, which a position may change."""

    def rules(self, seats: int | None = None) -> Rules:
        """The rules of a new game. Raises ValueError if the settings do not go together."""
        seats = seats or self.seats or MIN_PLAYERS
        return Rules.given(self.board, self.win_length, self.exact, self.rule, seats, self.added)

    def under(self, rules: Rules) -> "ReadOptions":
        """These options, with all that these rules say in place of their own."""
        line = self._replace(win_length=rules.win_length, exact=rules.exact, rule=rules.rule)
        line = line._replace(is_variants_board=self.is_variants_board or self.board is None)
        return line._replace(board=rules.board, added=rules.added, seats=rules.seats)

    def as_gomoku(self, has_size: bool = False) -> "ReadOptions":
        """These options, with five in a row for a win length that is not given.

        A board that is not given is 15x15, unless `has_size` says that it comes from elsewhere.
        """
        if self.added:  # A variant says all, and one that has no win length means that.
            return self
        board = self.board or (None if has_size else GOMOKU_BOARD)
        return self._replace(board=board, win_length=self.win_length or GOMOKU_LENGTH)


DEFAULT_READ_OPTIONS = ReadOptions()
