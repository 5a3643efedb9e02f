"""Naive rules that share nothing with the product, and random games to compare them on."""

from functools import cache
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from tttlang import Board, Game, Player

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def new_game(width=3, height=3, win_length=3, exact=False, players=2, moves="", first=0):
    seats = [Player(f"Player {n + 1}", "XOABCDEFGHIJKLMN"[n]) for n in range(players)]
    game = Game(
        Board(width, height), seats, win_length=win_length, exact=exact, first_player=seats[first]
    )
    for name in moves.split():
        game = game.play((ord(name[0]) - ord("a") + 1, int(name[1:])))
    return game


def winning_runs(stones, length, exact):
    """Every winning run on a whole board, given as {(x, y): owner}, in the language's order."""
    found = []
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        for (x, y), owner in stones.items():
            if stones.get((x - dx, y - dy)) == owner:
                continue
            run = []
            while stones.get((x + dx * len(run), y + dy * len(run))) == owner:
                run.append((x + dx * len(run), y + dy * len(run)))
            if len(run) == length or (len(run) > length and not exact):
                found.append((owner, sorted(run)))
    return found


@st.composite
def setups(draw, max_side=7, max_players=16, max_length=6):
    """An empty game, and an order in which to fill its board."""
    width, height = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    players = draw(st.one_of(st.just(2), st.integers(2, max_players)))
    longest = min(max(width, height), max_length)
    length = draw(st.one_of(st.integers(1, longest), st.integers(min(3, longest), longest)))
    first = draw(st.integers(0, players - 1))
    cells = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]
    draw(st.randoms(use_true_random=True)).shuffle(cells)
    return new_game(width, height, length, draw(st.booleans()), players, first=first), cells


@st.composite
def games(draw, **limits):
    game, cells = draw(setups(**limits))
    for cell in cells[: len(cells) - draw(st.integers(0, len(cells)))]:
        if game.outcome is None:
            game = game.play(cell)
    return game


def minimax(game):
    """For each free cell of a two-player game: (the winner or None, the moves to the end)."""
    cells = [
        (x, y) for y in range(1, game.board.height + 1) for x in range(1, game.board.width + 1)
    ]

    @cache
    def after(stones, cell, mover):
        stones = stones | {(cell, mover)}
        if winning_runs(dict(stones), game.win_length, game.exact):
            return mover, 1
        free = [each for each in cells if each not in dict(stones)]
        if not free:
            return None, 1
        winner, plies = best_for(1 - mover, [after(stones, each, 1 - mover) for each in free])
        return winner, plies + 1

    stones = frozenset((tuple(c.point), game.players.index(c.player)) for c in game.choices)
    mover = game.players.index(game.to_move)
    values = {cell: after(stones, cell, mover) for cell in cells if cell not in dict(stones)}
    return {cell: (None if w is None else game.players[w], n) for cell, (w, n) in values.items()}


def best_for(mover, values):
    """The fastest win, or else a draw, or else the slowest loss."""
    wins = [value for value in values if value[0] == mover]
    draws = [value for value in values if value[0] is None]
    return min(wins, key=lambda v: v[1]) if wins else max(draws or values, key=lambda v: v[1])


@st.composite
def endgames(draw, most_free=8, max_players=2):
    """Unfinished games with few free cells, reached by avoiding wins where that is possible."""
    game, cells = draw(setups(max_side=6, max_players=max_players, max_length=4))
    free = draw(st.integers(1, most_free) | st.just(most_free))
    for cell in cells * 3:
        if len(cells) - game.move_count > free and not game.player_at(cell):
            game = game if game.play(cell).outcome else game.play(cell)
    assume(len(cells) - game.move_count <= most_free)
    return game
