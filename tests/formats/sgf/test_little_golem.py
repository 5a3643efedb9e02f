"""Little Golem's Connect6, whose rows count from the bottom."""

import pytest
from record_files import read

from tttlang import Game

HEAD = "(;FF[4]EV[null]PB[Ann]PW[Bo];B[j10]"


def names(game):
    return " ".join(point.name for _, point in game.choices)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [("", "j10"), (";W[h9i11];B[a1s19]", "j10 h11 i9 a19 s1"), (";W[H9 I11]", "j10 h11 i9")],
)
def test_a_game_is_known_by_its_first_move(moves, expected):
    (game,), diagnostics = (result := read("sgf", f"{HEAD}{moves})")).games, result.diagnostics
    assert game.rules == Game(variant="connect6").rules
    assert (names(game), diagnostics) == (expected, ())


@pytest.mark.parametrize(("last", "count"), [("o10a9", 12), ("a9o10", 13)])
def test_a_game_ends_with_the_stone_that_makes_six(last, count):
    (game,) = read("sgf", f"{HEAD};W[a1a2];B[k10l10];W[c1c2];B[m10n10];W[e1e2];B[{last}])").games
    assert (game.winner.name, game.move_count) == ("Ann", count)


def test_a_resignation_is_the_recorded_result():
    (record,) = read("sgf", f"{HEAD};W[resign])").records
    assert (record.game.move_count, record.tags["result"]) == (1, "B+R")


@pytest.mark.parametrize(
    ("moves", "culprit", "words"),
    [
        (";W[h9h9]", "h9", "move 3: h9 is already taken"),
        (";W[h9t3]", "t3", "t3 is off"),
        (";W[h9];B[a1a2]", "a1", "not the turn"),
        (";W[h9i9k9]", "W[h9i9k9]", "not a turn"),
    ],
)
def test_an_error_points_at_its_cell(moves, culprit, words):
    (error,) = read("sgf", f"{HEAD}{moves})").diagnostics
    assert error.text[error.column - 1 :][: error.length] == culprit and words in error.message
