"""Lists and counts every game that can follow a position."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tttlang.engine.any_rules.every_game import count_by_length, list_games
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.from_game import (
    cell_of,
    has_fast_board,
    player_of,
    point_of,
    position_of,
)
from tttlang.engine.general.count_games import GameCounter
from tttlang.engine.general.list_games import Walker
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.game import Game, Player, Point
from tttlang.game.rng import Rng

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
    cells = game.board.width * game.board.height
    limit = NO_NODE_LIMIT if limit is None else min(limit, NO_NODE_LIMIT)
    if game.outcome or not has_fast_board(game.rules):
        for winner, points in islice(enumerate_games(game), limit):
            row = [len(points), game.number_of(winner) if winner else 0]
            row += [cell_of(game, point) for point in points] + [cells + 1] * (cells - len(points))
            yield f"{','.join(map(str, row))}\n".encode()
        return
    first = game.number_of(game.first_player)
    walker = Walker(position_of(game), first)
    walker.rows_left = limit
    while walker.rows_left and not walker.finished:
        run(walker, Clock())
        yield walker.rows()


def enumerate_games(game: Game) -> Iterator[tuple[Player | None, tuple[Point, ...]]]:
    """The winner and the further moves of every game from here, in order of those moves."""
    if game.outcome:
        return iter([(game.winner, ())])
    return _compiled_games(game) if has_fast_board(game.rules) else list_games(game)


def _compiled_games(game: Game) -> Iterator[tuple[Player | None, tuple[Point, ...]]]:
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
    count = _compiled_totals if has_fast_board(game.rules) else _totals_under_any_rules
    try:
        totals = count(game, clock, memory * MEGABYTE)
    except OverflowError:
        raise NoAnswer("there are too many games to count: more than 10^18") from None
    if totals is not None:
        return totals
    if clock.is_up():
        raise NoAnswer(f"the games could not be counted in {seconds:g} s")
    raise NoAnswer(f"there are too many positions to count the games in {memory} MB")


def _totals_under_any_rules(game: Game, clock: Clock, memory: int) -> tuple[Total, ...] | None:
    counts = count_by_length(game, clock, memory)
    if counts is None:
        return None
    totals = (Total(moves, winner, games) for (moves, winner), games in counts.items())
    winners = (*game.players, None)
    return tuple(sorted(totals, key=lambda total: (total.moves, winners.index(total.winner))))


def _compiled_totals(game: Game, clock: Clock, memory: int) -> tuple[Total, ...] | None:
    position = position_of(game)
    counter = GameCounter(position, memory)
    if not run(counter, clock):
        if counter.overflowed:
            raise OverflowError
        return None
    totals = []
    for moves in range(1, position.free + 1):
        last_mover = position.mover + moves - 1
        totals.append(Total(moves, player_of(game, last_mover), counter.games(moves, False)))
        totals.append(Total(moves, player_of(game, last_mover + 1), counter.games(moves, True)))
    totals.append(Total(position.free, None, counter.draws()))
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
