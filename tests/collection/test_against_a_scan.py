"""Holds the search to a scan that replays every game by the naive rules, with no hash or index."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import pytest
from variant_reference import Mix, random_mix

import tttlang
from tttlang import Choice, Game, Record
from tttlang.game.errors import BadPosition


def symmetries(mix):
    """Each way to turn the box after which all that the rules say of cells is still true."""
    sides, cells = (mix.width, mix.height, mix.depth), set(mix.cells.values())
    for axes, flips in product(permutations(range(3)), product((0, 1), repeat=3)):
        turn = {
            cell: tuple(abs(flips[axis] * (sides[axis] - 1) - cell[axis]) for axis in axes)
            for cell in cells
        }
        if (
            tuple(sides[axis] for axis in axes) == sides
            and set(turn.values()) == cells
            and ("GRAVITY" not in mix.words or (axes[1], flips[1]) == (1, 0))
            and (axes[2] == 2 or (mix.depth > 1 and not mix.shapes))
        ):
            yield turn


def seen_as(naive, turn, stones_only):
    """All that tells one position from another, on the turned board."""
    mix, stones = naive.mix, [(turn[cell], seat) for cell, seat in naive.stones]
    if stones_only:
        return set(stones)
    due = set()
    if naive.last:  # Under ultimate: the small board that is due, unless it is closed.
        k, (x, y, _) = mix.length, naive.last
        board = [cell for cell in turn if (cell[0] // k, cell[1] // k) == (x % k, y % k)]
        if (x % k, y % k) not in naive.small_winners() and set(board) - set(dict(naive.stones)):
            due = {turn[cell] for cell in board}
    return (
        sorted(stones, key=lambda stone: stone[1]) if mix.max_stones else set(stones),
        None if naive.ending else naive.mover,
        naive.left,
        naive.pairs,
        naive.count if mix.move_limit else None,
        due,
    )


def scan(games, asked, stones_only):
    """The numbers of the games that reach the position, and the counts for each next move."""
    mix, turns = asked.mix, list(symmetries(asked.mix))
    wanted, numbers, rows = seen_as(asked, turns[0], stones_only), [], {}
    for number, (line, points, winner) in enumerate(games, 1):
        tried = {}
        for naive, point in zip(line, [*points, None], strict=True):
            ways = [turn for turn in turns if seen_as(naive, turn, stones_only) == wanted]
            if ways and number not in numbers:
                numbers.append(number)
            if ways and point:
                images = (mix.flat(turn[mix.cells[point]]) for turn in ways)
                tried.setdefault(min(images, key=lambda at: at[::-1]), naive.mover)
        for point, mover in tried.items():
            result = {None: "", "draw": "draws", mover: "wins"}.get(winner, "losses")
            rows.setdefault(point, Counter()).update(["games", result])
    columns = "games", "wins", "draws", "losses"
    return numbers, {point: [row[name] for name in columns] for point, row in rows.items()}


def random_collection(rng, mix):
    """Games as records and as naive lines. Some are turned, set up, or begun by another player."""
    empty, turns, records, games = mix.game(), list(symmetries(mix)), [], []
    for _ in range(10):
        opener = rng.randrange(mix.players)
        game, line, points = empty.restart(first_player=empty.players[opener]), [mix.start()], []
        if games and rng.random() < 0.5:
            turn, (model, moves, _) = rng.choice(turns), rng.choice(games)
            moves = moves[: rng.randint(0, 12)] * (not model[0].stones)
            plan = [mix.flat(turn[mix.cells[point]]) for point in moves]
            if len(plan) > 4 and rng.random() < 0.5:
                plan[0], plan[2] = plan[2], plan[0]
        else:
            plan = []
            if rng.random() < 0.2 and (set_up := with_one_stone(rng, mix)):
                (game, line[0]), opener = set_up, 0
        for ply in range(rng.randint(len(plan), 16)):
            if not (legal := line[-1].legal()):
                break
            point = plan[ply] if plan[ply:] and plan[ply] in legal else rng.choice(legal)
            game, line, points = game.play(point), [*line, line[-1].play(point)], [*points, point]
        tag = rng.choice(["", "Draw", "B+R", "W+T"][: 4 if mix.players == 2 else 2])
        winner = {"": None, "Draw": "draw", "B+R": opener, "W+T": 1 - opener}[tag]
        if line[-1].ending:
            winner = "draw" if line[-1].winner is None else line[-1].winner
        records.append(Record(game, {"result": tag}))
        games.append((line, points, winner))
    return records, games


def with_one_stone(rng, mix):
    empty, point, mover = mix.game(), rng.choice(mix.start().legal()), rng.randrange(2)
    try:
        game = Game.under(
            empty.rules, None, empty.players[mover], [Choice(empty.players[0], point)]
        )
    except BadPosition:
        return None
    naive = replace(mix.start(), stones=((mix.cells[point], 0),), mover=mover, left=mix.turn[0])
    return None if game.outcome else (game, naive)


NAMED = [
    Mix(),
    Mix(4, 4, 4, length=4),
    Mix(7, 6, length=4, words=("GRAVITY",)),
    Mix(9, 9, words=("ULTIMATE",)),
    Mix(4, 2, length=4, captures=2),
    Mix(2, 2, length=2, max_stones=1, move_limit=14),
]


@pytest.mark.parametrize("seed", range(30))
def test_a_search_finds_what_a_scan_does(seed, tmp_path):
    rng = random.Random(seed)
    mix = NAMED[seed] if seed < len(NAMED) else random_mix(rng, most_cells=18)
    records, games = random_collection(rng, mix)
    tttlang.save(records, path := tmp_path / "games.jsonl")
    remembers = mix.captures or mix.move_limit or mix.turn != (1, 1) or "ULTIMATE" in mix.words
    for record, (line, points, _) in zip(records, games, strict=True):
        ply = rng.choice([0, 1, 2, 3, rng.randint(0, 16), 16])
        ply = min(ply, len(points))
        found = tttlang.find(path, record.start.play_all(points[:ply]))
        rows = {row.point: [row.games, row.wins, row.draws, row.losses] for row in found.next}
        expected = scan(games, line[ply], stones_only=bool(line[0].stones and remembers))
        assert ([game.number for game in found.games], rows) == expected, mix
        assert record.game in [game.record().game for game in found.games]
