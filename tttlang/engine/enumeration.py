"""Lists and counts every game that can follow a position."""

from collections.abc import Iterator
from typing import NamedTuple

from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.from_game import asks_rulebook, board_of, player_of, point_of
from tttlang.engine.general.count_games import GameCounter
from tttlang.engine.general.list_games import Walker
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.game import Game, Player, Point
from tttlang.game.rng import Rng
from tttlang.game.symmetry import symmetries

_SAMPLES = 40


class Total(NamedTuple):
    """How many games end after this many more moves, with this winner."""

    moves: int
    winner: Player | None
    games: int


def csv_chunks(game: Game, limit: int | None = None) -> Iterator[bytes]:
    """Every game from here, or the first `limit`, as chunks of CSV.

    A row has the number of moves, the winner's number or 0, and the cells. It is padded to the
    number of cells, which only a game that lifts stones can outlast.
    """
    limit = NO_NODE_LIMIT if limit is None else min(limit, NO_NODE_LIMIT)
    if game.outcome:
        cells, winner = game.board.width * game.board.height, game.winner
        if limit:
            yield f"0,{game.number_of(winner) if winner else 0}{f',{cells + 1}' * cells}\n".encode()
        return
    walker = Walker(board_of(game), game.number_of(game.first_player))
    walker.rows_left = limit
    while walker.rows_left and not walker.finished:
        run(walker, Clock())
        yield walker.rows()


def enumerate_games(game: Game) -> Iterator[tuple[Player | None, tuple[Point, ...]]]:
    """The winner and the further moves of every game from here, in order of those moves."""
    winners = (None, *game.players)
    points = [point_of(game, cell) for cell in range(game.board.width * game.board.height)]
    for chunk in csv_chunks(game):
        for row in chunk.splitlines():
            moves, winner, *cells = map(int, row.split(b","))
            yield winners[winner], tuple(points[cell] for cell in cells[:moves])


def count_games(
    game: Game, *, seconds: float = DEFAULT_SECONDS, memory: int = DEFAULT_MEMORY
) -> tuple[Total, ...]:
    """How many games can follow, by length and winner. Raises NoAnswer past the budget."""
    if game.outcome:
        return (Total(0, game.winner, 1),)
    clock = Clock.of(Limit(seconds, memory))
    board, rules = board_of(game), game.rules
    kept = rules.rulebook.symmetries[: 1 if asks_rulebook(rules) else None]
    counter = GameCounter(board, list(map(symmetries(game.board).index, kept)), memory * MEGABYTE)
    mover, players = board.mover, board.players
    if not run(counter, clock):
        if counter.overflowed:
            raise NoAnswer("there are too many games to count: more than 10^18")
        if clock.is_up():
            raise NoAnswer(f"the games could not be counted in {seconds:g} s")
        raise NoAnswer(f"there are too many positions to count the games in {memory} MB")
    totals = []
    for moves in range(1, counter.longest + 1):
        # Where turns are single moves, whoever made the last one comes first.
        for seat in range(mover + moves - 1, mover + moves - 1 + players):
            totals.append(Total(moves, player_of(game, seat), counter.games(moves, seat % players)))
        totals.append(Total(moves, None, counter.games(moves, players)))
    return tuple(total for total in totals if total.games)


def has_more_games_than(game: Game, bound: int) -> bool:
    """Whether more than `bound` games seem to follow this position.

    It uses Knuth's estimate: along a random game, multiply the number of choices at each move.
    """
    rng, total = Rng(0), 0
    for _ in range(_SAMPLES):
        position, product = game, 1
        while position.outcome is None:
            legal = position.legal_points()
            product *= len(legal)
            if total + product > bound * _SAMPLES:
                return True
            position = position.play(legal[rng.below(len(legal))])
        total += product
    return False
