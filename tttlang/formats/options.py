"""What the user supplies for records that do not say, and how messages ask for it."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from tttlang.game import Board, Rules
from tttlang.game.rules import GOMOKU_BOARD, GOMOKU_LENGTH, RuleName
from tttlang.game.rules.base import Rule
from tttlang.game.values import MIN_PLAYERS
from tttlang.textio.decoding import codec_named

OptionName: TypeAlias = Literal["board", "win_length", "exact", "rule", "encoding"]
Spelling: TypeAlias = Callable[[dict[OptionName, object]], str]
"""Gives settings as the user would give them: as options, as keyword arguments or in words."""


def in_words(settings: dict[OptionName, object]) -> str:
    """Spell settings in plain words, for a front end that has neither flags nor keywords."""
    words = {
        "board": "a {} board",
        "win_length": "a win length of {}",
        "exact": "the exact rule",
        "rule": "the {} rule",
        "encoding": "the encoding {}",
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
    encoding: str | None = None
    """Python's name of the code page for text that is not Unicode, where its file names none."""
    names_gomoku: bool = False
    """Whether a rule of gomoku was given by its name, so that a new game's board is 15x15."""

    def rules(self, seats: int | None = None) -> Rules:
        """The rules of a new game. Raises ValueError if the settings do not go together."""
        seats = seats or self.seats or MIN_PLAYERS
        board = self.board or (GOMOKU_BOARD if self.names_gomoku else None)
        return Rules.given(board, self.win_length, self.exact, self.rule, seats, self.added)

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


def code_page(name: str | None) -> str | None:
    """The value of `ReadOptions.encoding` for a name that the user gave. Raises ValueError."""
    codec = None if name is None else codec_named(name.lower())
    if name is not None and codec is None:
        raise ValueError(f"{name!r} is not a code page, such as gbk, shift_jis or cp1251")
    return codec
