"""The exceptions that say why a choice or a set-up is refused."""


class IllegalChoice(ValueError):
    """The rules do not allow this choice."""


class UnknownPlayer(IllegalChoice):
    """The player is not in this game."""


class GameOver(IllegalChoice):
    """The game has already ended."""


class WrongTurn(IllegalChoice):
    """Another player is to move."""


class OffBoard(IllegalChoice):
    """The point is outside the board."""


class CellTaken(IllegalChoice):
    """Someone has already chosen the point."""


class NotAllowed(IllegalChoice):
    """The point is free, but a rule such as gravity forbids it."""


class Unsupported(ValueError):
    """A bot, a search or a format does not know one of the game's rules."""


class BadRules(ValueError):
    """The settings of a game do not go together.

    `code` is that of the script's diagnostic, and `culprits` names the rules that are at odds.
    """

    def __init__(self, code: str, message: str, *culprits: str) -> None:
        super().__init__(message)
        self.code, self.culprits = code, culprits


class BadPosition(ValueError):
    """No game can start from these stones. `row` is where the fault lies, from 1."""

    def __init__(self, message: str, row: int = 1) -> None:
        super().__init__(message)
        self.row = row
