"""The stones and moves that a game of a match begins with, before its entrants play."""

from collections.abc import Sequence
from typing import NamedTuple

from tttlang.game import Board, Choice, Game, Player, Point, Rules
from tttlang.game.symmetry import Symmetry
from tttlang.game.values import default_players


class Opening(NamedTuple):
    """How a game begins: moves from an empty board, or from stones that belong to seats."""

    moves: tuple[Point, ...] = ()
    position: tuple[tuple[int, Point], ...] = ()
    first_seat: int = 0

    @classmethod
    def of(cls, game: Game) -> "Opening":
        """The opening that leads to the game as it stands.

        On an empty board the first seat begins, whoever began in the game.
        """
        moves = tuple(choice.point for choice in game.choices)
        if not game.position:
            return cls(moves)
        seat_of = game.players.index
        stones = tuple((seat_of(owner), point) for owner, point in game.position)
        return cls(moves, stones, seat_of(game.first_player))

    def start(self, rules: Rules, players: Sequence[Player]) -> Game:
        """The game before the opening's moves."""
        stones = [Choice(players[seat], point) for seat, point in self.position]
        return Game.under(rules, players, players[self.first_seat], stones)

    def end(self, rules: Rules) -> Game:
        """The game after the opening's moves. Raises IllegalChoice."""
        return self.start(rules, default_players(rules.seats)).play_all(self.moves)

    def image(self, board: Board, symmetry: Symmetry) -> "Opening":
        """The opening, turned or mirrored by one of the board's symmetries."""
        moves = tuple(symmetry.image(board, point) for point in self.moves)
        stones = tuple((seat, symmetry.image(board, point)) for seat, point in self.position)
        return Opening(moves, stones, self.first_seat)
