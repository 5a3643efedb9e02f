"""Why a move is refused."""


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
