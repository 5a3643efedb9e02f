"""The game as an immutable value."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import cycle, starmap
from operator import index, itemgetter
from typing import Any, Literal

from tttlang.game import grid
from tttlang.game.errors import BadPosition, GameOver, WrongTurn
from tttlang.game.position_rows import cells_of, read_rows
from tttlang.game.rules import RuleName, Rules
from tttlang.game.rules.base import Markings, State
from tttlang.game.rules.rulebook import FULL, win_by
from tttlang.game.start import Start
from tttlang.game.values import Board, Choice, Foul, Player, Point, default_players
from tttlang.game.values import Outcome as Outcome


class Game:
    """A board, its players, and the choices made so far. `Game()` is tic-tac-toe.

    A game never changes: each method that plays gives a new one. Illegal choices raise a
    subclass of IllegalChoice.

    >>> Game(Board(15, 15), win_length=5).play("h8").to_move.sign
    'O'
    """

    __slots__ = ("_count", "_grid", "_history", "_outcome", "_seat", "_start", "_state")

    def __init__(
        self,
        board: Board | None = None,
        players: Iterable[Player] | None = None,
        choices: Iterable[Choice] = (),
        *,
        win_length: int | None = None,
        exact: bool = False,
        first_player: Player | None = None,
        rule: RuleName | None = None,
        position: Iterable[Choice] = (),
        variant: str | Iterable[str] | None = None,
    ) -> None:
        """Set up a game, and play the choices.

        `position` holds the stones that stand on the board before the first choice. `variant` is
        a game's name or its set-up statements, which the other arguments then change.
        """
        self._begin(
            _start(board, players, win_length, exact, rule, variant, first_player, position)
        )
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
        """The game after the player to move takes the cell, given as a point or as in a script."""
        if self._outcome is not None:
            raise GameOver("the game is over")
        x, y = self.locate(point) if isinstance(point, str) else point
        if type(x) is not int or type(y) is not int:
            x, y = index(x), index(y)
        start, seat = self._start, self._seat
        rulebook = start.rulebook

        game = object.__new__(type(self))
        game._start = start
        game._history = (x, y, self._history)
        game._count = count = self._count + 1
        if self._state is not None:
            game._enter(rulebook.after(self._state, tuple.__new__(Point, (x, y))))
            return game
        # The same steps for a simple game, in which only a line or a full board ends play.
        game._grid = stones = rulebook.place(self._grid, x, y, seat + 1)
        game._seat = start.next_seats[seat]
        game._state = game._outcome = None
        if line := rulebook.winning_line(stones, x, y, start.black):
            game._outcome = Outcome(start.players[seat], line)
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
        rule: RuleName | None = None,
        variant: str | Iterable[str] | None = None,
    ) -> Game:
        """A game that starts from rows such as "XO./.X./..O", on a board of their size."""
        lines = rows.replace("/", "\n").splitlines() if isinstance(rows, str) else rows
        texts = [row for row in lines if row.strip()]
        if not texts:
            raise BadPosition("there are no rows")
        board = Board(len(cells_of(texts[0])), len(texts))
        empty = _start(board, players, win_length, exact, rule, variant, None, ())
        position = read_rows(texts, board, empty.players)
        return cls.under(empty.rules, empty.players, first_player, position)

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
    def win_length(self) -> int | None:
        """How many in a row win, or None if only shapes do."""
        return self._start.rules.win_length

    @property
    def exact(self) -> bool:
        """Whether a longer run fails to win."""
        return self._start.rules.exact

    @property
    def rule(self) -> RuleName | None:
        """The named rule, "renju" or "caro", if there is one."""
        return self._start.rules.rule

    @property
    def variant(self) -> tuple[str, ...] | None:
        """The statements that give the rules, or None for a plain game, renju or caro."""
        return self._start.rules.variant

    @property
    def first_player(self) -> Player:
        """Who makes the first choice."""
        return self._start.players[self._start.first_seat]

    @property
    def black(self) -> Player:
        """Who has the black stones: whoever begins or, from a position, the first player listed."""
        return self._start.players[self._start.black]

    @property
    def position(self) -> tuple[Choice, ...]:
        """The stones that the game started with, row by row. They are not choices."""
        return self._start.position

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The moves so far, in order."""
        start, points = self._start, starmap(Point, self._moves())
        if self._state is None:
            players = start.players[start.first_seat :] + start.players[: start.first_seat]
            return tuple(map(Choice, cycle(players), points))
        choosers, state = [], self._state
        while state.previous:
            state = state.previous
            choosers.append(start.players[state.seat])
        return tuple(map(Choice, reversed(choosers), points))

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
        before = self._state and self._state.previous
        seat = before.seat if before else self._grid[y][x] - 1
        return Choice(self._start.players[seat], Point(x, y))

    @property
    def lifted(self) -> tuple[Point, ...]:
        """The cells that the latest choice emptied, sorted."""
        return tuple(sorted(self._state.lifted)) if self._state else ()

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
    def ending(self) -> str | None:
        """What ended the game, such as "line", "full" or "resignation", or None if nothing has."""
        if self._outcome and self._outcome.resigned:
            return "resignation"
        return ending.kind if (ending := self.state.ending) else None

    @property
    def foul(self) -> Foul | None:
        """The kind of foul that ended a game of renju, if one did."""
        return self._state.ending.foul if self._state and self._state.ending else None

    @property
    def state(self) -> State:
        """The position as the rules see it. A resignation is no part of it."""
        if self._state is not None:
            return self._state
        start, outcome, seat, ending = self._start, self._outcome, self._seat, None
        if outcome and not outcome.resigned:
            ending = win_by(outcome.line) if outcome.line else FULL
            seat = (seat - 1) % len(start.players) if self._history else seat
        return replace(start.state, grid=self._grid, seat=seat, ending=ending)

    @property
    def markings(self) -> Markings:
        """What a picture of the position shows besides the stones."""
        markings = self._start.rulebook.markings(self.state, self.players)
        return markings._replace(remarks=[]) if self.ending == "resignation" else markings

    @property
    def key(self) -> Hashable:
        """A value that is equal for positions that play on alike, whatever moves led to them."""
        memory = tuple(self._state.memory.values()) if self._state else None
        return self._key_of(b"".join(self._grid), memory)

    @property
    def symmetric_key(self) -> Hashable:
        """A value like `key` that is also equal for positions that are turned or mirrored."""
        return self._key_of(*self._start.rulebook.least_image(self._grid, self._state))

    def number_of(self, player: Player) -> int:
        """The player's number in a script, from 1."""
        return self._start.seat_of(player) + 1

    def locate(self, name: str) -> Point:
        """The cell that "b2", "(2,3,1)" or, under gravity, a column such as "d" stands for."""
        return self._start.rulebook.geometry.locate(self._grid, name)

    def player_at(self, point: tuple[int, int] | str) -> Player | None:
        """Whose stone is on the cell, if it is not free."""
        x, y = self.locate(point) if isinstance(point, str) else point
        if (x, y) not in self._start.rules.board:
            raise self._start.rulebook.geometry.off_board(Point(x, y))
        stone = self._grid[y][x]
        return self._start.players[stone - 1] if 0 < stone < grid.BLOCKED else None

    def stones(self) -> dict[Point, Player]:
        """The stones that are on the board now, with their owners."""
        return {
            point: player
            for stone, player in enumerate(self.players, 1)
            for point in grid.points_holding(self._grid, stone)
        }

    def free_points(self) -> list[Point]:
        """The cells that nobody has taken, row by row. The rules may not allow them all."""
        return self._start.free_cells.points(self._grid, None if self._state else self._history)

    def legal_points(self) -> list[Point]:
        """The cells that the player to move may take, row by row. A finished game has none."""
        if self._outcome:
            return []
        if self._state and (rulebook := self._start.rulebook).refuses_cells:
            return sorted(rulebook.legal_points(self._state), key=itemgetter(1, 0))
        return self.free_points()

    def forbidden_points(self) -> dict[Point, Foul]:
        """The cells on which the player to move would foul, each with the kind of foul.

        Only Black under renju has such cells.
        """
        if self._outcome or not self._state:
            return {}
        return self._start.rulebook.fouls(self._state)

    def play_all(self, points: Sequence[tuple[int, int]]) -> Game:
        """The game after each of these points is played in turn.

        For a simple game it is faster than `play`, because it makes no game in between.
        """
        start, early, seats = self._start, points[:-1], len(self.players)
        count = self._count + len(early)
        if early and not (self._outcome or self._state) and count < start.free_cell_count:
            turns = [(self._seat + turn) % seats + 1 for turn in range(seats)]
            stones = grid.filled(self._grid, early, turns)
            # Runs only grow, so if none is long enough before the last move, none was earlier.
            if stones and not grid.has_run(stones, start.rules.win_length or 1, turns):
                game = self._copy()
                game._grid, game._count = stones, count
                game._seat = (self._seat + len(early)) % seats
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
        game._count -= 1
        if self._state and self._state.previous:
            game._enter(self._state.previous)
            return game
        game._grid = self._grid.copy()
        game._grid[y] = self._grid[y].copy()
        game._grid[y][x] = grid.FREE
        game._seat = (self._seat - 1) % len(self.players)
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
        self._history: grid.History = None
        self._count = 0
        self._state: State | None = None
        self._enter(start.state)
        if start.rulebook.is_simple:
            self._state = None

    def _enter(self, state: State) -> None:
        self._state = state
        self._grid, self._seat = state.grid, state.seat
        self._outcome: Outcome | None = None
        if ending := state.ending:
            # Only games of two players can be lost by a choice.
            seat = {"win": state.seat, "loss": 1 - state.seat, "draw": None}[ending.result]
            winner = None if seat is None else self._start.players[seat]
            self._outcome = Outcome(winner, tuple(sorted(ending.cells)) if ending.cells else None)

    def _key_of(self, cells: bytes, memory: Hashable) -> Hashable:
        return self._start.rules_key, None if self._outcome else self._seat, cells, memory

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
        state = (*setup, tuple(self._moves()), resigned, self.rule, self.position)
        return (*state, self.rules) if self.rules.added else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        board, players, win_length, exact, first, moves, resigned, *newer = state
        rule, position, *variant = newer or (None, ())
        rules = variant[0] if variant else Rules(board, win_length, exact, rule, len(players))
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
        text += f", variant={self.variant!r}" if self.variant else ""
        text += f", position={self.position!r})" if self.position else ")"
        if self._outcome and self._outcome.resigned:
            text += f".resign({self._outcome.resigned!r})"
        return text


def _start(
    board: Board | None,
    players: Iterable[Player] | None,
    win_length: int | None,
    exact: bool,
    rule: RuleName | None,
    variant: str | Iterable[str] | None,
    first_player: Player | None,
    position: Iterable[Choice],
) -> Start:
    """The start that Game's arguments describe."""
    players = None if players is None else tuple(players)
    if variant is None:
        players = default_players() if players is None else players
        rules = Rules.given(board, win_length, exact, rule, len(players))
        return Start(rules, players, first_player, position)
    # Only the interpreter reads statements. It loads the parser, so it waits until now.
    from tttlang.interpreter.variants import variant_game

    seats = None if players is None else len(players)
    game = variant_game(variant, board, win_length, exact, rule, seats).restart(players)
    if position := tuple(position):
        return Start(game.rules, game.players, first_player, position)
    return Start(game.rules, game.players, first_player or game.first_player, game.position)
