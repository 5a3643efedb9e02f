from collections import Counter

import pytest
from hypothesis import given, settings
from reference import crowded, endgames, new_game, tricky

from tttlang import Game
from tttlang.engine import NoAnswer, count_games, enumerate_games


def walk(game, moves=()):
    if game.outcome:
        yield game.winner, moves
    else:
        for point in game.free_points():
            yield from walk(game.play(point), (*moves, point))


@settings(max_examples=120)
@given(endgames(most_free=6, max_players=4) | crowded(most_free=5))
def test_listing_and_counting_equal_a_walk_of_game(game):
    check_against_a_walk(game)


@pytest.mark.parametrize("rule", ["renju", "caro"])
def test_they_do_with_fouls_and_closed_fives(rule):
    unfinished = 0
    for seed in range(12):
        game = tricky(seed, rule)
        while len(free := game.free_points()) > 6 and not game.outcome:
            game = game.play(free[0])
        check_against_a_walk(game)
        unfinished += not game.outcome
    assert unfinished


def check_against_a_walk(game):
    truth = list(walk(game))
    assert list(enumerate_games(game)) == truth
    counted = {(total.moves, total.winner): total.games for total in count_games(game)}
    assert counted == Counter((len(moves), winner) for winner, moves in truth)


def test_three_players_from_a_position_that_play_cannot_reach():
    players = new_game(players=3).players
    game = Game.from_position("XX./AA./O..", players, first_player=players[1])
    check_against_a_walk(game)


def test_every_game_of_3x3(ttt):
    rows = ttt("enumerate").stdout.splitlines()
    assert rows[0] == "7,1,0,1,2,3,4,5,6,10,10" and len(set(rows)) == 255_168
    assert Counter(row[2] for row in rows) == {"1": 131_184, "2": 77_904, "0": 46_080}
    last = ttt("enumerate", "--count").stdout.splitlines()[-1]
    assert last.split() == ["all", "131184", "77904", "46080", "255168"]


@pytest.mark.slow
def test_a_huge_listing_needs_a_limit(ttt):
    refused = ttt("enumerate", "--size", "4x4")
    assert refused.returncode == 2 and "--limit" in refused.stderr
    rows = ttt("enumerate", "--size", "4x4", "--players", 3, "--limit", 2).stdout.splitlines()
    _, moves = next(walk(new_game(4, 4, players=3)))
    assert len(rows) == 2 and rows[0].split(",")[2:] == [
        *(str(4 * y + x - 5) for x, y in moves),
        *["17"] * (16 - len(moves)),
    ]


def test_counting_stays_inside_its_memory():
    with pytest.raises(NoAnswer, match="1 MB"):
        count_games(new_game(5, 5, 4), memory=1)
