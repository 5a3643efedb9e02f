"""Listing and counting games under any rules."""

from collections import Counter

import pytest
from hypothesis import given, settings
from variant_reference import variant_endgames

from tttlang import Game
from tttlang.engine import NoAnswer, count_games, enumerate_games


def naive_games(naive, path=()):
    if naive.ending:
        yield naive.winner, path
    for point in naive.legal():
        yield from naive_games(naive.play(point), (*path, point))


@settings(max_examples=15)
@given(variant_endgames(most_free=5))
def test_the_games_are_those_of_the_reference(pair):
    game, naive = pair
    games = [
        (None if seat is None else game.players[seat], path) for seat, path in naive_games(naive)
    ]
    assert list(enumerate_games(game)) == games
    counts = {(total.moves, total.winner): total.games for total in count_games(game)}
    assert counts == Counter((len(path), winner) for winner, path in games)


@pytest.mark.parametrize(
    ("variant", "games", "by_winner"),
    [
        ("misere", 255_168, {"X": 77_904, "O": 131_184}),
        ("notakto", 23_232, {"X": 12_864}),
        ("RULE WRAP", 204_336, {None: 0}),
        ("GAME ultimate\nMOVE_LIMIT 1", 81, {}),
        ("GAME ultimate\nMOVE_LIMIT 2", 720, {}),
        ("GAME ultimate\nMOVE_LIMIT 3", 6_336, {}),
        pytest.param("GAME connect-four\nMOVE_LIMIT 7", 823_536, {}, marks=pytest.mark.slow),
    ],
)
def test_the_published_numbers_of_games(variant, games, by_winner):
    found = Counter()
    for total in count_games(Game(variant=variant)):
        found[total.winner and total.winner.sign] += total.games
    assert (found.total(), {sign: found[sign] for sign in by_winner}) == (games, by_winner)


@pytest.mark.parametrize(
    "variant",
    [
        "GAME 7x1\nWIN_LENGTH 2\nMAX_STONES 2\nMOVE_LIMIT 6",
        "GAME 4x4\nWIN_LENGTH 2\nRULE ULTIMATE\nMOVE_LIMIT 6",
        "GAME 6x1\nWIN_LENGTH 3\nWIN_CAPTURES 2\nTURN_LENGTH 2 FIRST 1",
    ],
)
def test_mirror_images_are_merged_only_if_what_the_rules_remember_is_mirrored_too(variant):
    game = Game(variant=variant)
    listed = Counter((len(path), winner) for winner, path in enumerate_games(game))
    assert {(total.moves, total.winner): total.games for total in count_games(game)} == listed


def test_counting_says_which_budget_ran_out():
    with pytest.raises(NoAnswer, match="in 1 MB"):
        count_games(Game(variant="connect-four"), memory=1)
    with pytest.raises(NoAnswer, match=r"in 0\.01 s"):
        count_games(Game(variant="connect-four"), seconds=0.01)
    with pytest.raises(NoAnswer, match=r"more than 10\^18"):
        count_games(Game(variant="GAME 4x1\nMAX_STONES 1"))


def test_a_listed_game_may_be_longer_than_the_board_and_the_recursion_limit():
    game = Game(variant="GAME 3x1\nMAX_STONES 1\nMOVE_LIMIT 1500")
    assert [len(path) for _, path in enumerate_games(game)] == [1500] * 6


def test_the_command_counts_and_lists_a_variant(ttt_in_process):
    ttt = ttt_in_process
    totals = ttt("enumerate", "--variant", "notakto", "--count").stdout.splitlines()[-1]
    assert totals.split() == ["all", "12864", "10368", "0", "23232"]
    rows = ttt("enumerate", "--variant", "misere", "--limit", "1").stdout
    assert rows == "7,2,0,1,2,3,4,5,6,10,10\n"
    assert "over a billion" in ttt("enumerate", "--variant", "connect-four").stderr
