"""Wins by continuous fours: none is missed, and none is walked into."""

import random
import re
from contextlib import suppress

import pytest
from fours_reference import GaveUp, wins_by_fours

from tttlang import Board, Choice, Game, Point, load
from tttlang.engine import analyse, choose_move
from tttlang.engine.gomoku import native
from tttlang.engine.gomoku.native_bridge import new_searcher, set_position

RENJU, FREE, EXACT, CARO = {"rule": "renju"}, {}, {"exact": True}, {"rule": "caro"}
# The rule, whether White attacks, Black's stones and White's. The quick look misses all these.
WINS = [
    (RENJU, 1, "c6c10d12e14f10g9h15i9j11k9l6l8l11l14n11", "d2e11g10i10i11i12j10k6k12m9n4n7o10o11"),
    (RENJU, 0, "b9g10g11h8i8i11i13j10k6k10k12m9o1o12", "a6b5g12g13h12h13i9j1j7j11k4k9l11m13o7"),
    (FREE, 1, "a15d13e7h5h12i8i9j11k9l11m2m10m11n6n10", "b8e8g10i11i12j10k7k10k12l6m9n7o8o14"),
    (FREE, 0, "b14c1d5g10i11i12j10k10l15m9m15n6n7o8", "a8a11d7g7h8i9j11j15k9k13l2l12o3o10o13"),
    (EXACT, 1, "d13d14e12f13f15g4g8i9j8j11k9l11m11n1n13", "c1g10i8i11i12j10k7k10k12l5m9n7o10o12"),
    (EXACT, 0, "g2g10g15h4i11i12j10k7k10k12l7m9o4o8", "a7a13b4c11e7h12i9j11k9l8l11l12n15o3o15"),
    (CARO, 1, "a9a13a14e10e14i9i15j9j12l13l15m6n6n7n12", "d1d10f4g15h6h15j8j10k2k7m9o9o10o13"),
    (CARO, 0, "a12a15g10h8h10i8i11i12k10l12l14o4o5o15", "a3c1e12f1g9h1h12i9i14k9k15l7m4m10n10"),
]
OF_36_FOURS = (
    RENJU,
    1,
    "f1m1m2c3n3a4b4d4e5f5l6e7j7n7c8e8c9i9j9k9o9b10d10e10f10j11m11c12m12o13l14",
    "d1g1o1c2h2o2f3h3c4a5b5d5m5o5b6l7o8a9d9m9a10c10g10j10k10e11i11n11k12o12a13c14c15o15",
)
every_win = pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win[0]}-{win[1]}")


def position(kind, mover, *stones, size=15):
    players = Game().players
    choices = [
        Choice(player, Point.parse(name))
        for player, names in zip(players, stones, strict=True)
        for name in re.findall(r"[a-z][0-9]+", names)
    ]
    board = Board(size, size)
    return Game(board, win_length=5, **kind, position=choices, first_player=players[mover])


def long_win(game):
    searcher = set_position(new_searcher(game.rules), game)
    searcher.begin(native.Table(64), 0)
    return searcher.long_win(searcher.legal_moves(), 10**6, bool)


def test_whites_win_is_reported_whatever_the_budget(corpus):
    (record,) = load(corpus / "faults/white-fours.ttt")
    for nodes in (1, 20_000):
        best = analyse(record.game, nodes=nodes).candidates[0]
        assert (best.point.name, best.chance) == ("i10", 1)
        assert record.game.play_all(best.line).winner == record.game.to_move
    assert choose_move(record.game, "master:depth=1").name == "i10"


@pytest.mark.parametrize("win", [*WINS, OF_36_FOURS], ids=lambda win: f"{win[0]}-{win[1]}")
def test_master_plays_a_long_win_out_with_one_node_a_move(win):
    game = start = position(*win)
    searcher = set_position(new_searcher(game.rules), game)
    assert not searcher.win_by_fours(10**5)
    while not game.outcome:
        assert game.to_move != start.to_move or analyse(game, 1, nodes=1).candidates[0].chance == 1
        game = game.play(choose_move(game, "master:nodes=1", seed=1))
    assert game.winner == start.to_move


@every_win
def test_master_does_not_walk_into_a_long_win(win):
    game = position(win[0], 1 - win[1], *win[2:])
    for nodes in (1, 300):
        assert not long_win(game.play(choose_move(game, f"master:nodes={nodes}", seed=1)))


def test_a_four_that_only_puts_off_the_loss_is_seen_to_lose():
    # White's four on e1 leaves time to stop one threat, but not two.
    game = position(FREE, 1, "e8f8g8a1", "b1c1d1")
    searcher = set_position(new_searcher(game.rules), game)
    searcher.begin(native.Table(64), 0, 10**6)
    assert searcher.ceiling(Point.parse("o15"), bool) < 0
    assert searcher.ceiling(Point.parse("e1"), bool) == native.WON
    lost = position(FREE, 1, "e8f8g8e13f13g13a1", "b1c1d1")
    set_position(searcher, lost).begin(native.Table(64), 0, 10**6)
    assert searcher.ceiling(Point.parse("e1"), bool) == 6 - native.WON


@pytest.mark.slow
@pytest.mark.parametrize("kind", [RENJU, FREE, EXACT, CARO, CARO | EXACT], ids=str)
def test_it_finds_a_win_just_where_a_naive_search_does(kind):
    rng, answers = random.Random(1), []
    cells = [f"{column}{row}" for column in "abcdefgh" for row in range(1, 9)]
    while len(answers) < 60:
        rng.shuffle(cells)
        with suppress(GaveUp, ValueError):
            game = position(
                kind, rng.randrange(2), *map("".join, (cells[:11], cells[-11:])), size=8
            )
            if not game.outcome and not set_position(new_searcher(game.rules), game).open_fours():
                answers.append(wins_by_fours(game, 100))
                assert bool(long_win(game)) == answers[-1]
    assert 3 < sum(answers) < 57
