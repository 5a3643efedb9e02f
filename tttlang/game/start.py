"""The start of a game, which all of its later positions share."""

import sys
from collections.abc import Iterable
from functools import cached_property
from operator import index

from tttlang.game.errors import BadPosition, IllegalChoice, UnknownPlayer
from tttlang.game.grid import FreeCells
from tttlang.game.rules import Rules
from tttlang.game.signs import sign_key
from tttlang.game.values import Choice, Player, Point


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
        self.rules, self.players, self.rulebook = rules, players, rules.rulebook
        grid, stones, counts = self.rulebook.empty_board(0).grid, [], [0] * rules.seats
        for player, (x, y) in position:
            seat, point = self.seat_of(player), Point(index(x), index(y))
            try:
                grid = self.rulebook.place(grid, *point, seat + 1)
            except IllegalChoice as error:
                row = point.y if point in rules.board else 1
                raise BadPosition(f"in the position, {error}", row) from None
            stones.append(Choice(players[seat], point))
            counts[seat] += 1
        self.position = tuple(sorted(stones, key=lambda stone: stone.point[::-1]))
        self.free_cell_count = rules.board.width * rules.board.height - len(stones)
        # Unless told otherwise, the first of the seats with the fewest stones begins.
        self.first_seat = self.seat_of(first_player) if first_player else counts.index(min(counts))
        self.black = 0 if stones else self.first_seat
        """The seat that has the black stones."""
        self.next_seats = (*range(1, rules.seats), 0)
        self.state = (
            self.rulebook.begin(grid, self.first_seat, self.black)
            if stones
            else self.rulebook.empty_board(self.first_seat)
        )
        self.free_cells = FreeCells()

    @cached_property
    def rules_key(self) -> str:
        """The rules as a string, which unlike the Rules keeps its hash from one use to the next."""
        return sys.intern("\n".join(self.rules.statements()))

    def seat_of(self, player: Player) -> int:
        """The player's seat, from 0. Raises UnknownPlayer."""
        try:
            return self.players.index(player)
        except ValueError:
            raise UnknownPlayer(f"{player} is not in this game") from None
