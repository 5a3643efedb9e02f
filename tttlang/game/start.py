"""The start of a game, which all of its later positions share."""

from collections.abc import Iterable
from operator import index

from tttlang.game.errors import BadPosition, IllegalChoice, UnknownPlayer
from tttlang.game.grid import FreeCells, empty_grid
from tttlang.game.rules import Rules
from tttlang.game.signs import sign_key
from tttlang.game.values import Choice, Player, Point, WinningLine


class Start:
    """The rules, the players and the first stones, checked once and then shared."""

    def __init__(
        self,
        rules: Rules,
        players: tuple[Player, ...],
        first_player: Player | None,
        position: Iterable[Choice],
    ) -> None:
        if not all(isinstance(player, Player) for player in players):
            raise TypeError("each player is a Player")
        if len(players) != rules.seats:
            raise ValueError(f"these rules are for {rules.seats} players, not {len(players)}")
        if len({sign_key(player.sign) for player in players}) < len(players):
            raise ValueError("two players cannot have the same sign")
        if first_player is not None and first_player not in players:
            raise UnknownPlayer(f"the first player, {first_player!r}, is not one of the players")
        self.rules, self.players = rules, players

        self.grid = empty_grid(rules.board)
        stones, counts = [], [0] * rules.seats
        for player, (x, y) in position:
            seat, point = self.seat_of(player), Point(index(x), index(y))
            try:
                self.grid = rules.place(self.grid, *point, seat + 1)
            except IllegalChoice as error:
                raise BadPosition(f"in the position, {error}") from None
            stones.append(Choice(players[seat], point))
            counts[seat] += 1
        self.position = tuple(sorted(stones, key=lambda stone: stone.point[::-1]))
        self.free_cell_count = rules.board.width * rules.board.height - len(stones)

        self.first_seat = self.seat_of(first_player) if first_player else rules.opening_seat(counts)
        self.black = rules.black_seat(self.first_seat, bool(stones)) + 1
        """Black's stone."""
        # The rules' answers for each seat, kept because every move asks.
        seats = range(rules.seats)
        self.next_seats = tuple(map(rules.seat_after, seats))
        self.can_foul = tuple(rules.has_fouls(seat + 1, self.black) for seat in seats)
        self.line = self._winning_line()
        self.free_cells = FreeCells()

    def seat_of(self, player: Player) -> int:
        """The player's seat, from 0. Raises UnknownPlayer."""
        try:
            return self.players.index(player)
        except ValueError:
            raise UnknownPlayer(f"{player} is not in this game") from None

    def _winning_line(self) -> WinningLine | None:
        """The line through the first winning stone, if the position is won already."""
        lines: dict[Player, WinningLine] = {}
        for player, (x, y) in self.position:
            if player not in lines and (
                line := self.rules.winning_line(self.grid, x, y, self.black)
            ):
                lines[player] = line
        if len(lines) > 1:
            first, second, *_ = lines
            raise BadPosition(f"both {first} and {second} have a winning line")
        return next(iter(lines.values()), None)
