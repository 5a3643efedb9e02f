"""A game that only repeats an earlier one is no evidence."""

import random
from pathlib import Path

import pytest

from tttlang import Board, Rules
from tttlang.arena import run_match
from tttlang.arena.ratings.elo import rate
from tttlang.arena.ratings.results import NOBODY, Result
from tttlang.arena.ratings.sprt import Sprt
from tttlang.arena.ratings.standings import Standings

HERE = Path(__file__).parent


def add_set(standings, number, opening, plays, winners, forfeiter=NOBODY):
    for seating, play, winner in zip([(0, 1), (1, 0)], plays, winners, strict=True):
        result = Result(number, seating, winner, forfeiter, "", opening, hash((opening, play)))
        standings.add(result, 2)


def fixed_equals(rng, book):
    """The winners of each opening's two games, between equals who always play it alike."""
    return [(rng.randrange(2), rng.randrange(2)) for _ in range(book)]


@pytest.mark.parametrize("book", [3, 10, 40])
def test_fixed_equals_on_a_small_book_are_seldom_told_apart(book):
    rng, test, called_stronger, held = random.Random(book), Sprt(0, 20), 0, 0
    for _ in range(200):
        winners, standings, number = fixed_equals(rng, book), Standings(), 0
        while not standings.is_exhausted(book):
            add_set(standings, number, number % book, (0, 0), winners[number % book])
            number += 1
        assert standings.counted_games == 2 * book and number <= book + max(book, 10)
        called_stronger += test.verdict(standings.sets()) is True
        rating = rate(2, standings.sets())[0]
        held += rating.low <= 0 <= rating.high
    assert called_stronger <= 10 and held >= 185


def test_coincidences_of_random_players_count():
    """One game is far commoner than the others, so to drop its repeats would reverse the result."""
    rng, standings = random.Random(1), Standings()
    for number in range(500):
        plays = [0 if rng.random() < 0.8 else rng.randrange(1, 99) for _ in range(2)]
        add_set(standings, number, number % 100, plays, [int(play > 0) for play in plays])
    assert standings.counted_games == 1000 > 2 * standings.distinct_games
    assert rate(2, standings.sets())[0].low > 100


def test_one_forfeit_does_not_make_fixed_players_random():
    standings = Standings()
    for number in range(50):
        add_set(standings, number, 0, (0, 0), (0, 0))
    add_set(standings, 50, 0, (1, 1), (1, 1), forfeiter=0)
    assert standings.counted_games == 4


def test_every_forfeit_of_a_random_player_counts():
    standings = Standings()
    for number in range(0, 100, 2):
        add_set(standings, number, 0, (0, 0), (1, 1), forfeiter=0)
        add_set(standings, number + 1, 0, (number + 1, 1), (0, 0))
    assert standings.counted_games == 200 and abs(rate(2, standings.sets())[0].elo) < 1


@pytest.mark.slow
def test_twins_get_no_verdict():
    entrants = [f"py:{HERE / 'twins.py'}:{name}" for name in "ab"]
    book = HERE / "ten-openings.txt"
    summary = run_match(entrants, Rules(Board(15, 15), 5), openings=book, sprt=True, seed=1)
    data = summary.data()
    assert (data["games"], data["distinct_games"], data["counted_games"]) == (40, 20, 20)
    assert data["sprt"]["stronger"] is None
    assert "40 games, 20 distinct" in str(summary) and "would only be repeats" in str(summary)


def test_random_bots_on_a_tiny_board_count_in_full():
    data = run_match(["random", "random"], Rules(Board(2, 2), 2), games=201, seed=1).data()
    assert data["counted_games"] == 201 and data["distinct_games"] <= 48


def test_the_mirror_image_of_a_game_is_a_repeat():
    Path("book.txt").write_text("a1b2b1a2c2a3b3\n")
    Path("bot.py").write_text(
        "def choose(game):\n"
        "    first = game.choices[0].point\n"
        "    return min(game.free_points(), key=lambda p: abs(p.x - first.x) + abs(p.y - first.y))"
    )
    entrants = ["py:bot.py:choose"] * 2
    data = run_match(entrants, openings="book.txt", transform=True).data()
    assert (data["games"], data["counted_games"]) == (16, 2)
