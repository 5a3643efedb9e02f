"""The game as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, Literal, NamedTuple, TypeAlias

from tttlang.game.errors import CellTaken, GameOver, OffBoard, UnknownPlayer, WrongTurn
from tttlang.game.text import sign_key
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, Board, Choice, Player, Point

# Across, down, down-right, up-right: where a move completes several lines, the first counts.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))

# The last move's x and y, then the history before it. Games share their common past.
_History: TypeAlias = "tuple[int, int, _History] | None"


class Outcome(NamedTuple):
    """How a game ended. In a draw all three are None."""

    winner: Player | None = None
    line: tuple[Point, ...] | None = None
    resigned: Player | None = None


class _Rules:
    """What all positions of one game have in common."""

    __slots__ = ("board", "cells", "exact", "first_seat", "players", "win_length")

    def __init__(
        self,
        board: Board,
        players: tuple[Player, ...],
        win_length: int,
        exact: bool,
        first_player: Player | None,
    ) -> None:
        if not isinstance(board, Board):
            raise TypeError(f"the board is a Board, not {board!r}")
        if not all(isinstance(player, Player) for player in players):
            raise TypeError("each player is a Player")
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise ValueError(
                f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}"
            )
        if len({sign_key(player.sign) for player in players}) < len(players):
            raise ValueError("two players cannot have the same sign")
        if not 1 <= index(win_length) <= max(board.width, board.height):
            raise ValueError(f"no line of {win_length} fits on a {board} board")
        if first_player is not None and first_player not in players:
            raise UnknownPlayer(f"the first player, {first_player!r}, is not one of the players")
        self.board = board
        self.cells = board.width * board.height
        self.players = players
        self.win_length = index(win_length)
        self.exact = bool(exact)
        self.first_seat = 0 if first_player is None else players.index(first_player)


class Game:
    """A board, its players, and the choices made so far.

    A game never changes: each method that plays gives a new one. Illegal choices raise a
    subclass of IllegalChoice.
    """

    # _rows holds player numbers (0 is free), inside a free border that ends every run.
    # A move copies one row and shares the rest, so no row is ever changed once it is shared.
    __slots__ = ("_count", "_history", "_outcome", "_rows", "_rules", "_seat")

    def __init__(
        self,
        board: Board,
        players: Iterable[Player],
        choices: Iterable[Choice] = (),
        *,
        win_length: int = 3,
        exact: bool = False,
        first_player: Player | None = None,
    ) -> None:
        self._rules = _Rules(board, tuple(players), win_length, exact, first_player)
        self._rows = [bytearray(board.width + 2)] * (board.height + 2)
        self._history: _History = None
        self._count = 0
        self._seat = self._rules.first_seat
        self._outcome: Outcome | None = None
        played = self
        for choice in choices:
            played = played.addChoice(choice)
        if played is not self:
            self._take_state(played)

    @property
    def board(self) -> Board:
        return self._rules.board

    @property
    def players(self) -> tuple[Player, ...]:
        return self._rules.players

    @property
    def win_length(self) -> int:
        return self._rules.win_length

    @property
    def exact(self) -> bool:
        return self._rules.exact

    @property
    def first_player(self) -> Player:
        return self._rules.players[self._rules.first_seat]

    @property
    def choices(self) -> tuple[Choice, ...]:
        players, first = self._rules.players, self._rules.first_seat
        return tuple(
            Choice(players[turn % len(players)], Point(x, y))
            for turn, (x, y) in enumerate(self._moves(), first)
        )

    @property
    def move_count(self) -> int:
        return self._count

    @property
    def last_choice(self) -> Choice | None:
        if self._history is None:
            return None
        return Choice(self._rules.players[self._seat - 1], Point(*self._history[:2]))

    @property
    def to_move(self) -> Player | None:
        """Whose turn it is, or None once the game is over."""
        return self._rules.players[self._seat] if self._outcome is None else None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it is unfinished."""
        return self._outcome

    @property
    def winner(self) -> Player | None:
        return self._outcome.winner if self._outcome else None

    @property
    def status(self) -> Literal["won", "draw", "unfinished"]:
        if self._outcome is None:
            return "unfinished"
        return "draw" if self._outcome.winner is None else "won"

    def hasAWinner(self) -> bool:
        return self.winner is not None

    def number_of(self, player: Player) -> int:
        """The player's number in a script, from 1."""
        try:
            return self._rules.players.index(player) + 1
        except ValueError:
            raise UnknownPlayer(f"{player} is not in this game") from None

    def player_at(self, point: tuple[int, int]) -> Player | None:
        if point not in self._rules.board:
            raise self._off_board(*point)
        number = self._rows[point[1]][point[0]]
        return self._rules.players[number - 1] if number else None

    def free_points(self) -> list[Point]:
        """The cells that nobody has taken, row by row."""
        columns = range(1, self.board.width + 1)
        return [
            Point(x, y) for y, row in enumerate(self._rows[1:-1], 1) for x in columns if not row[x]
        ]

    def addChoice(self, choice: Choice) -> Game:
        player, point = choice
        due = self._rules.players[self._seat]
        if player is not due and player != due:
            self.number_of(player)
            if self._outcome is None:
                raise WrongTurn(f"it is the turn of {due}, not of {player}")
        return self.play(point)

    add_choice = addChoice
    has_a_winner = hasAWinner

    def play(self, point: tuple[int, int]) -> Game:
        """Take the cell for the player whose turn it is."""
        x, y = point
        rules = self._rules
        board = rules.board
        if self._outcome is not None:
            raise GameOver("the game is over")
        if not (0 < x <= board.width and 0 < y <= board.height):
            raise self._off_board(x, y)
        if type(x) is not int or type(y) is not int:
            x, y = index(x), index(y)
        row = self._rows[y]
        if row[x]:
            raise CellTaken(f"({x},{y}) is already taken")
        number = self._seat + 1
        rows = self._rows.copy()
        row = rows[y] = row.copy()
        row[x] = number

        game = object.__new__(type(self))
        game._rules = rules
        game._rows = rows
        game._history = (x, y, self._history)
        game._count = count = self._count + 1
        game._seat = number % len(rules.players)
        game._outcome = None

        # Most moves touch no stone of their own in most directions; those need no scan.
        above, below, left, right = rows[y - 1], rows[y + 1], x - 1, x + 1
        line = (
            ((row[left] == number or row[right] == number) and game._line(x, y, 1, 0))
            or ((above[x] == number or below[x] == number) and game._line(x, y, 0, 1))
            or ((above[left] == number or below[right] == number) and game._line(x, y, 1, 1))
            or ((below[left] == number or above[right] == number) and game._line(x, y, 1, -1))
            or (rules.win_length == 1 and (Point(x, y),))
        )
        if line:
            game._outcome = Outcome(rules.players[self._seat], line)
        elif count == rules.cells:
            game._outcome = Outcome()
        return game

    def resign(self, player: Player) -> Game:
        """The player gives up, on anyone's turn. For games of two players."""
        number = self.number_of(player)
        if len(self.players) != 2:
            raise ValueError("only a game of two players can be resigned")
        if self._outcome is not None:
            raise GameOver("the game is over")
        game = self._copy()
        game._outcome = Outcome(self.players[2 - number], resigned=self.players[number - 1])
        return game

    def undo(self) -> Game:
        """The game before its last choice, or before its resignation."""
        game = self._copy()
        game._outcome = None
        if self._outcome and self._outcome.resigned:
            return game
        if self._history is None:
            raise ValueError("there is nothing to undo")
        x, y, game._history = self._history
        game._rows = self._rows.copy()
        game._rows[y] = self._rows[y].copy()
        game._rows[y][x] = 0
        game._count -= 1
        game._seat = (self._seat - 1) % len(self.players)
        return game

    def _repr_svg_(self) -> str:
        """How notebooks show a game."""
        from tttlang.game.svg import svg

        return svg(self)

    def _line(self, x: int, y: int, dx: int, dy: int) -> tuple[Point, ...] | None:
        """The run through (x,y), if it wins."""
        rows = self._rows
        number = rows[y][x]
        while rows[y - dy][x - dx] == number:
            x -= dx
            y -= dy
        length = 1
        while rows[y + length * dy][x + length * dx] == number:
            length += 1
        wanted = self._rules.win_length
        if length < wanted or (length > wanted and self._rules.exact):
            return None
        return tuple(Point(x + step * dx, y + step * dy) for step in range(length))

    def _moves(self) -> list[tuple[int, int]]:
        moves = []
        history = self._history
        while history is not None:
            x, y, history = history
            moves.append((x, y))
        return moves[::-1]

    def _off_board(self, x: int, y: int) -> OffBoard:
        return OffBoard(f"({x},{y}) is off the {self.board} board")

    def _copy(self) -> Game:
        game = object.__new__(type(self))
        game._take_state(self)
        return game

    def _take_state(self, other: Game) -> None:
        for slot in Game.__slots__:
            setattr(self, slot, getattr(other, slot))

    def __getstate__(self) -> tuple[Any, ...]:
        # Flat, because pickle and == would recurse once for each move of the linked history.
        resigned = self._outcome.resigned if self._outcome else None
        rules = (self.board, self.players, self.win_length, self.exact, self.first_player)
        return (*rules, tuple(self._moves()), resigned)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        board, players, win_length, exact, first, moves, resigned = state
        game = Game(board, players, win_length=win_length, exact=exact, first_player=first)
        for move in moves:
            game = game.play(move)
        self._take_state(game.resign(resigned) if resigned else game)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._count == other._count and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        text = (
            f"Game({self.board!r}, {self.players!r}, {self.choices!r}, "
            f"win_length={self.win_length}, exact={self.exact}, "
            f"first_player={self.first_player!r})"
        )
        if self._outcome and self._outcome.resigned:
            text += f".resign({self._outcome.resigned!r})"
        return text


def same_rules(game: Game, players: Iterable[Player], first_player: Player | None = None) -> Game:
    """A game with no moves, on this one's board and under its rule."""
    return Game(
        game.board, players, win_length=game.win_length, exact=game.exact, first_player=first_player
    )
