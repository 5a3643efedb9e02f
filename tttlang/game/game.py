"""The game as an immutable value."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from operator import index
from typing import Any, Literal

from tttlang.game import grid
from tttlang.game.errors import BadPosition, GameOver, WrongTurn
from tttlang.game.position_rows import cells_of, read_rows
from tttlang.game.renju import Foul
from tttlang.game.rules import Rule, Rules
from tttlang.game.start import Start
from tttlang.game.values import Board, Choice, Player, Point, default_players
from tttlang.game.values import Outcome as Outcome


class Game:
    """A board, its players, and the choices made so far. `Game()` is tic-tac-toe.

    A game never changes: each method that plays gives a new one. Illegal choices raise a
    subclass of IllegalChoice.

    >>> Game(Board(15, 15), win_length=5).play("h8").to_move.sign
    'O'
    """

    __slots__ = ("_count", "_grid", "_history", "_outcome", "_seat", "_start")

    def __init__(
        self,
        board: Board | None = None,
        players: Iterable[Player] | None = None,
        choices: Iterable[Choice] = (),
        *,
        win_length: int | None = None,
        exact: bool = False,
        first_player: Player | None = None,
        rule: Rule | None = None,
        position: Iterable[Choice] = (),
    ) -> None:
        """Set up a game, and play the choices.

        `position` holds the stones that stand on the board before the first choice.
        """
        players = default_players() if players is None else tuple(players)
        rules = Rules.given(board, win_length, exact, rule, len(players))
        self._begin(Start(rules, players, first_player, position))
        played = self
        for choice in choices:
            played = played.addChoice(choice)
        if played is not self:
            self._take_state(played)

    def addChoice(self, choice: Choice) -> Game:
        """The game after this choice, which must be of the player whose turn it is."""
        player, point = choice
        due = self._start.players[self._seat]
        if player is not due and player != due:
            self.number_of(player)
            if self._outcome is None:
                raise WrongTurn(f"it is the turn of {due}, not of {player}")
        return self.play(point)

    def hasAWinner(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None

    # The first names are those of the sketch that the language began from. These are Python's.
    add_choice = addChoice
    has_a_winner = hasAWinner

    def play(self, point: tuple[int, int] | str) -> Game:
        """The game after the player to move takes the cell, given as a point or as "b2"."""
        x, y = Point.parse(point) if isinstance(point, str) else point
        if self._outcome is not None:
            raise GameOver("the game is over")
        if type(x) is not int or type(y) is not int:
            x, y = index(x), index(y)
        start, seat = self._start, self._seat
        rules = start.rules

        game = object.__new__(type(self))
        game._start = start
        game._grid = stones = rules.place(self._grid, x, y, seat + 1)
        game._history = (x, y, self._history)
        game._count = count = self._count + 1
        game._seat = start.next_seats[seat]
        game._outcome = None
        if line := rules.winning_line(stones, x, y, start.black):
            game._outcome = Outcome(start.players[seat], line)
        elif start.can_foul[seat] and rules.fouls(stones, [Point(x, y)], start.black):
            game._outcome = Outcome(start.players[game._seat])
        elif count == start.free_cell_count:
            game._outcome = Outcome()
        return game

    @classmethod
    def under(
        cls,
        rules: Rules,
        players: Iterable[Player] | None = None,
        first_player: Player | None = None,
        position: Iterable[Choice] = (),
    ) -> Game:
        """A game with no moves, under rules that are already known."""
        players = default_players(rules.seats) if players is None else tuple(players)
        game = object.__new__(cls)
        game._begin(Start(rules, players, first_player, position))
        return game

    @classmethod
    def from_position(
        cls,
        rows: str | Iterable[str],
        players: Iterable[Player] | None = None,
        *,
        win_length: int | None = None,
        exact: bool = False,
        first_player: Player | None = None,
        rule: Rule | None = None,
    ) -> Game:
        """A game that starts from rows such as "XO./.X./..O", on a board of their size."""
        lines = rows.replace("/", "\n").splitlines() if isinstance(rows, str) else rows
        texts = [row for row in lines if row.strip()]
        if not texts:
            raise BadPosition("there are no rows")
        players = default_players() if players is None else tuple(players)
        board = Board(len(cells_of(texts[0])), len(texts))
        position = read_rows(texts, board, players)
        rules = Rules.given(board, win_length, exact, rule, len(players))
        return cls.under(rules, players, first_player, position)

    @property
    def rules(self) -> Rules:
        """The board, the winning line and the number of players, as one value."""
        return self._start.rules

    @property
    def board(self) -> Board:
        """The size of the board."""
        return self._start.rules.board

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, in the order of their numbers."""
        return self._start.players

    @property
    def win_length(self) -> int:
        """How many in a row win."""
        return self._start.rules.win_length

    @property
    def exact(self) -> bool:
        """Whether a longer run fails to win."""
        return self._start.rules.exact

    @property
    def rule(self) -> Rule | None:
        """The named rule, "renju" or "caro", if there is one."""
        return self._start.rules.rule

    @property
    def first_player(self) -> Player:
        """Who makes the first choice."""
        return self._start.players[self._start.first_seat]

    @property
    def black(self) -> Player:
        """Who has the black stones: whoever begins or, from a position, the first player listed."""
        return self._start.players[self._start.black - 1]

    @property
    def position(self) -> tuple[Choice, ...]:
        """The stones that the game started with, row by row. They are not choices."""
        return self._start.position

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The moves so far, in order."""
        start = self._start
        return tuple(
            Choice(start.players[start.rules.seat_after(start.first_seat, turn)], Point(x, y))
            for turn, (x, y) in enumerate(self._moves())
        )

    @property
    def move_count(self) -> int:
        """How many choices have been made."""
        return self._count

    @property
    def last_choice(self) -> Choice | None:
        """The latest choice, or None before the first."""
        if self._history is None:
            return None
        x, y, _ = self._history
        return Choice(self._start.players[self._grid[y][x] - 1], Point(x, y))

    @property
    def to_move(self) -> Player | None:
        """Whose turn it is, or None once the game is over."""
        return self._start.players[self._seat] if self._outcome is None else None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it is unfinished."""
        return self._outcome

    @property
    def winner(self) -> Player | None:
        """Who has won, if anyone."""
        return self._outcome.winner if self._outcome else None

    @property
    def status(self) -> Literal["won", "draw", "unfinished"]:
        """How the game stands, in one word."""
        if self._outcome is None:
            return "unfinished"
        return "draw" if self._outcome.winner is None else "won"

    @property
    def foul(self) -> Foul | None:
        """The kind of foul that ended a game of renju, if one did."""
        outcome, last = self._outcome, self.last_choice
        if not (outcome and last and outcome.winner) or outcome.line or outcome.resigned:
            return None
        return self.rules.fouls(self._grid, [last.point], self._start.black)[last.point]

    @property
    def key(self) -> Hashable:
        """A value that is equal for the same rules, stones and mover, in any order of moves."""
        return self._key_of(b"".join(self._grid))

    @property
    def symmetric_key(self) -> Hashable:
        """A value like `key` that is also equal for positions that are turned or mirrored."""
        return self._key_of(min(grid.images(self.board, self._grid)))

    def number_of(self, player: Player) -> int:
        """The player's number in a script, from 1."""
        return self._start.seat_of(player) + 1

    def player_at(self, point: tuple[int, int] | str) -> Player | None:
        """Whose stone is on the cell, if it is not free."""
        x, y = Point.parse(point) if isinstance(point, str) else point
        if (x, y) not in self._start.rules.board:
            raise self.rules.off_board(x, y)
        stone = self._grid[y][x]
        return self._start.players[stone - 1] if stone else None

    def free_points(self) -> list[Point]:
        """The cells that nobody has taken, row by row."""
        return self._start.free_cells.points(self._grid, self._history)

    def forbidden_points(self) -> dict[Point, Foul]:
        """The cells on which the player to move would foul, each with the kind of foul.

        Only Black under renju has such cells.
        """
        black = self._start.black
        if self._outcome or not self.rules.has_fouls(self._seat + 1, black):
            return {}
        return self.rules.fouls(self._grid, self.free_points(), black)

    def play_all(self, points: Sequence[tuple[int, int]]) -> Game:
        """The game after each of these points is played in turn.

        It is faster than `play`, because it makes no game in between.
        """
        start, early = self._start, points[:-1]
        count = self._count + len(early)
        if (
            early
            and self._outcome is None
            and count < start.free_cell_count
            and not any(start.can_foul)
        ):
            # Runs only grow, so if none is long enough before the last move, none was earlier.
            stones = start.rules.place_all(self._grid, early, self._seat)
            if stones and not start.rules.has_long_run(stones):
                game = self._copy()
                game._grid, game._count = stones, count
                game._seat = start.rules.seat_after(self._seat, len(early))
                for x, y in early:
                    game._history = (x, y, game._history)
                return game.play(points[-1])
        return reduce(Game.play, points, self)

    def resign(self, player: Player) -> Game:
        """The game after this player gives up, on anyone's turn. It needs two players."""
        seat = self._start.seat_of(player)
        if len(self.players) != 2:
            raise ValueError("only a game of two players can be resigned")
        if self._outcome is not None:
            raise GameOver("the game is over")
        game = self._copy()
        game._outcome = Outcome(self.players[1 - seat], resigned=self.players[seat])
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
        game._grid = self._grid.copy()
        game._grid[y] = self._grid[y].copy()
        game._grid[y][x] = grid.FREE
        game._count -= 1
        game._seat = self.rules.seat_after(self._seat, -1)
        return game

    def restart(
        self, players: Iterable[Player] | None = None, first_player: Player | None = None
    ) -> Game:
        """The game before any move. Other players take over the seats, with their stones."""
        start = self._start
        players = start.players if players is None else tuple(players)
        position = [Choice(players[start.seat_of(owner)], at) for owner, at in start.position]
        return self.under(start.rules, players, first_player or players[start.first_seat], position)

    def __str__(self) -> str:
        from tttlang.render.board_text import board_text

        return board_text(self)

    def _repr_svg_(self) -> str:
        """How notebooks show a game."""
        from tttlang.render.board_svg import svg

        return svg(self)

    def _begin(self, start: Start) -> None:
        self._start = start
        self._grid = start.grid
        self._history: grid.History = None
        self._count = 0
        self._seat = start.first_seat
        self._outcome: Outcome | None = None
        if start.line:
            self._outcome = Outcome(self.player_at(start.line[0]), start.line)
        elif not start.free_cell_count:
            self._outcome = Outcome()

    def _key_of(self, cells: bytes) -> Hashable:
        mover = None if self._outcome else self._seat
        return self.rules, self._start.can_foul, mover, cells

    def _moves(self) -> list[tuple[int, int]]:
        moves = []
        history = self._history
        while history is not None:
            x, y, history = history
            moves.append((x, y))
        return moves[::-1]

    def _copy(self) -> Game:
        game = object.__new__(type(self))
        game._take_state(self)
        return game

    def _take_state(self, other: Game) -> None:
        for slot in Game.__slots__:
            setattr(self, slot, getattr(other, slot))

    def __getstate__(self) -> tuple[Any, ...]:
        # Flat, because pickle and == would recurse once for each move of the linked history.
        # Stored pickles hold this tuple, so it may only grow at its end.
        resigned = self._outcome.resigned if self._outcome else None
        setup = (self.board, self.players, self.win_length, self.exact, self.first_player)
        return (*setup, tuple(self._moves()), resigned, self.rule, self.position)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        board, players, win_length, exact, first, moves, resigned, *newer = state
        rule, position = newer or (None, ())
        rules = Rules(board, win_length, exact, rule, len(players))
        game = Game.under(rules, players, first, position)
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
            f"win_length={self.win_length}, exact={self.exact}, first_player={self.first_player!r}"
        )
        text += f", rule={self.rule!r}" if self.rule else ""
        text += f", position={self.position!r})" if self.position else ")"
        if self._outcome and self._outcome.resigned:
            text += f".resign({self._outcome.resigned!r})"
        return text
