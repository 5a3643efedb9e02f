"""Naive rules that share nothing with the product, and random games to compare them on."""

import random
from collections import Counter
from functools import cache
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from tttlang import Board, Choice, Game, Player, Point

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def new_game(width=3, height=3, win_length=3, exact=False, players=2, moves="", first=0, rule=None):
    seats = [Player(f"Player {n + 1}", "XOABCDEFGHIJKLMN"[n]) for n in range(players)]
    game = Game(
        Board(width, height),
        seats,
        win_length=win_length,
        exact=exact,
        first_player=seats[first],
        rule=rule,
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


DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


def along(cell, direction, offsets):
    return [(cell[0] + n * direction[0], cell[1] + n * direction[1]) for n in offsets]


def run_through(own, cell, direction):
    run = {cell}
    for sign in (1, -1):
        x, y = cell
        while (other := (x + sign * direction[0], y + sign * direction[1])) in own:
            run.add(other)
            x, y = other
    return run


def naive_foul(black, free, cell):
    """The definition of renju's fouls, word for word: "five", a foul's name, or None."""
    black, free = black | {cell}, free - {cell}
    runs = [len(run_through(black, cell, direction)) for direction in DIRECTIONS]
    if 5 in runs:
        return "five"
    if max(runs) > 5:
        return "overline"

    def fours(own, direction):
        """Each set of four that holds the new stone, with the cells that complete it."""
        found = {}
        for other in set(along(cell, direction, range(-4, 5))) & (free - own):
            five = run_through(own | {other}, other, direction)
            if len(five) == 5 and cell in five:
                found.setdefault(frozenset(five - {other}), []).append(other)
        return found

    if sum(len(fours(black, direction)) for direction in DIRECTIONS) > 1:
        return "double-four"

    def straighteners(direction):
        near = set(along(cell, direction, range(-4, 5)))
        return [
            other
            for other in (near & free if len(near & black) >= 3 else ())
            for four, ends in fours(black | {other}, direction).items()
            if other in four and len(ends) == 2
        ]

    seeming = list(filter(None, map(straighteners, DIRECTIONS)))
    if len(seeming) < 2:
        return None
    threes = sum(any(naive_foul(black, free, other) is None for other in each) for each in seeming)
    return "double-three" if threes > 1 else None


def naive_winner(game, stones, cell, seat):
    """The seat that has won once `seat` takes the cell. `stones` is {(x, y): seat} before it."""
    own = {at for at, owner in stones.items() if owner == seat}
    black = 0 if game.position else game.players.index(game.first_player)
    if game.rule == "renju" and seat == black:
        verdict = naive_foul(own, set(all_cells(game)) - set(stones), cell)
        return verdict and (seat if verdict == "five" else 1 - seat)
    for direction in DIRECTIONS:
        run = sorted(run_through(own, cell, direction))
        ends = along(run[0], direction, [-1]) + along(run[-1], direction, [1])
        if game.rule == "caro" and len(run) == 5 and all(end in stones for end in ends):
            continue
        if len(run) == game.win_length or (len(run) > game.win_length and not game.exact):
            return seat
    return None


def all_cells(game):
    return [(x, y) for y in range(1, game.board.height + 1) for x in range(1, game.board.width + 1)]


def stones_of(game):
    return {tuple(at): game.players.index(who) for who, at in game.position + game.choices}


@st.composite
def crowded(draw, rules=("renju", "caro", None), most_free=7, sides=(5, 8)):
    """An unfinished game from a position that play need not reach, with few free cells."""
    rng = draw(st.randoms(use_true_random=True))
    rule = draw(st.sampled_from(rules))
    exact, length = rule != "renju" and rng.random() < 0.4, 5 if rule else rng.randint(3, 5)
    game = new_game(rng.randint(*sides), rng.randint(*sides), length, exact, rule=rule)
    cells = all_cells(game)
    # The free cells lie close together, mostly in Black's company, so that they make fouls.
    x, y = rng.choice(cells)
    cells.sort(key=lambda at: abs(at[0] - x) + abs(at[1] - y) + 8 * rng.random())
    stones, share = {}, rng.choice([0.5, 0.7, 0.9])
    for cell in cells[rng.randint(max(1, most_free - 2), most_free) :]:
        for seat in (0, 1) if rng.random() < share else (1, 0):
            own = {at for at, owner in stones.items() if owner == seat}
            if all(len(run_through(own, cell, each)) < length for each in DIRECTIONS):
                stones[cell] = seat
                break
    assume(stones and len(cells) - len(stones) <= most_free)
    position = [Choice(game.players[seat], Point(*at)) for at, seat in stones.items()]
    return Game.under(game.rules, game.players, rng.choice(game.players), position)


# Lines to lay across a board; the chance that the next one moves away, rather than cross at the
# free cell *; and the fouls that the board must then hold.
_THEMES = {
    "renju": [
        ("O..XX*.O O..X*X.O O.X*.X.O OO*OX", 0.0, ["double-three"]),
        ("X*XX. XX.*X X.X*X.X XX*.X.X OO*O. OO*OO .OO*.", 0.4, ["double-four"]),
        ("XX*XXX", 1.0, ["overline", "overline"]),
        ("XX*XXX X*XX.X X.X*X. .XX*. OO*O. .OO*.O .O*O..", 0.5, []),
    ],
    "caro": [("OXX*XXO OXX*X.. O.X*XX. .XX*X.O ..X*X.. OX*X... O.XX*..O XX*XX.X", 0.5, [])],
}


def tricky(seed, rule, most_free=8):
    """A crowded game whose free cells make fouls or closed fives, as chance would seldom."""
    rng = random.Random(f"{rule} {seed}")
    game = new_game(8, 8, 5, rule == "caro" and rng.random() < 0.3, rule=rule)
    shapes, spread, fouls = _THEMES[rule][seed % len(_THEMES[rule])]
    while True:
        signs, centre = {}, (5, 5)
        for direction in rng.sample(DIRECTIONS, rng.randint(2, 4)):
            shape = rng.choice(shapes.split())[:: rng.choice([1, -1])]
            if rule == "caro" and rng.random() < 0.4:
                shape = shape.translate(str.maketrans("XO", "OX"))
            line = along(centre, direction, range(-shape.index("*"), 9))
            signs = dict(zip(line, shape.replace("*", "."), strict=False)) | signs
            if rng.random() < spread:
                near = [cell for cell, sign in signs.items() if sign == "."]
                centre = rng.choice(near if spread < 1 else all_cells(game))
        free = {cell for cell in all_cells(game) if signs.get(cell) == "."}
        if not 2 <= len(free) <= most_free:
            continue
        own = [{cell for cell in all_cells(game) if signs.get(cell) == sign} for sign in "XO"]
        for cell in all_cells(game):
            for seat in () if cell in signs else rng.sample([0, 1], 2):
                if all(len(run_through(own[seat], cell, each)) < 5 for each in DIRECTIONS):
                    own[seat].add(cell)
                    break
        stones = {cell: seat for seat in (0, 1) for cell in own[seat]}
        free = set(all_cells(game)) - set(stones)
        if len(free) > most_free or winning_runs(stones, 5, False):
            continue
        if Counter(fouls) <= Counter(naive_foul(own[0], free, cell) for cell in free):
            position = [Choice(game.players[seat], Point(*at)) for at, seat in stones.items()]
            return Game.under(game.rules, game.players, rng.choice(game.players), position)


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
    start = stones_of(game)
    free = [cell for cell in all_cells(game) if cell not in start]

    @cache
    def after(added, cell, mover):
        stones = start | dict(added)
        if (winner := naive_winner(game, stones, cell, mover)) is not None:
            return winner, 1
        added, left = added | {(cell, mover)}, set(free) - {cell, *stones}
        if not left:
            return None, 1
        winner, plies = best_for(1 - mover, [after(added, each, 1 - mover) for each in left])
        return winner, plies + 1

    mover = game.players.index(game.to_move)
    values = {cell: after(frozenset(), cell, mover) for cell in free}
    return {cell: (None if w is None else game.players[w], n) for cell, (w, n) in values.items()}


def minimax_by_game(game, known=None):
    """The same through `Game`, which is ten times as fast and shares nothing with the engine."""
    known = {} if known is None else known
    if (key := game.key) not in known:
        known[key] = {}
        for cell in game.free_points():
            after = game.play(cell)
            winner, plies = after.winner, 0
            if not after.outcome:
                winner, plies = best_for(after.to_move, minimax_by_game(after, known).values())
            known[key][cell] = winner, plies + 1
    return known[key]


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
