"""The rule that an SGF game names, and renju records that break it."""

import pytest
from record_files import read, written

from tttlang import Game
from tttlang.game.result_tags import describe_recorded_result


def sgf(head, points):
    moves = (f";{'BW'[turn % 2]}[{point}]" for turn, point in enumerate(points.split()))
    return f"(;{head}{''.join(moves)})"


OVERLINE = "aa ac ba cc ca ec ea gc fa ic da"
DOUBLE_THREE = "hh aa ih ca jf ea jg ga jh"


@pytest.mark.parametrize(
    ("name", "rule", "exact", "is_tag"),
    [
        *[(name, "renju", False, True) for name in ("Renju", "4", "Soosyrv-8", "taraguchi-10")],
        *[(name, "caro", name == "9", True) for name in ("Caro", "8", "9")],
        *[
            (name, None, name in "1 Standard", False)
            for name in ("0", "1", "Freestyle", "Standard")
        ],
        ("Gomoku", None, False, True),
    ],
)
def test_ru_sets_the_rule_and_is_written_back(name, rule, exact, is_tag):
    (record,) = read("sgf", f"(;RU[{name}])").records
    assert (record.game.rule, record.game.exact) == (rule, exact)
    assert record.tags == ({"rules": name} if is_tag else {})
    assert not is_tag or f"RU[{name}]" in written("sgf", record)[0]


def test_an_assumed_rule_only_fills_a_gap():
    rules = [read("sgf", f"(;RU[{n}])", rule="renju").games[0].rule for n in ("Gomoku", "0", "8")]
    assert rules == ["renju", None, "caro"]


def test_a_renju_overline_is_a_foul():
    assert read("sgf", sgf("RU[0]", OVERLINE)).games[0].winner.sign == "X"
    (game,) = read("sgf", sgf("RU[Renju]", OVERLINE)).games
    assert (game.winner.sign, game.foul) == ("O", "overline")


@pytest.mark.parametrize(("moves", "foul"), [(OVERLINE, "11: d1"), (DOUBLE_THREE, "9: j8")])
def test_play_past_an_unclaimed_foul_is_read_without_the_rule(moves, foul):
    (record,), (warning,) = read("sgf", sgf("RU[Renju]RE[W+F]", f"{moves} oo mo"))
    assert (record.game.rule, record.game.status) == (None, "unfinished")
    assert record.game.move_count == len(moves.split()) + 2
    assert warning.severity == "warning" and f"move {foul} is a foul" in warning.message
    assert "Player 2 (O) wins by forfeit" in describe_recorded_result(record.game, record.tags)
    assert read("sgf", written("sgf", record)[0]) == ((record,), ())


def test_renju_tags_as_the_first_version_wrote_them():
    (exact,) = read("sgf", "(;RU[Standard]XT[rules:Renju];B[hh])").records
    assert (exact.game.rule, exact.game.exact, exact.tags) == (None, True, {"rules": "Renju"})
    (record,), (warning,) = read("sgf", "(;PL[W]RE[B+R]RU[Renju];W[hh])")
    assert (record.game.rule, warning.code) == (None, "white-begins")
    assert "Player 1 (X) wins" in describe_recorded_result(record.game, record.tags)
    (game,) = read("sgf", sgf("RU[Renju]XR[1]", DOUBLE_THREE)).games
    assert game.outcome.resigned == game.black


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        ("Soosõrv-8,SOOSYRV 8,RIF,Yamaguchi,Standard Renju,Renju Swap2", "15x15, renju"),
        ("Swap2,Gomoku Pro,gomoku (long pro),Exact", "15x15, exactly 5 in a row wins"),
        ("Freestyle Swap2,Free-style gomoku,Gomoku,?,", "15x15, 5 in a row wins"),
        ("Connect6,connect 6", str(Game(variant="connect6").rules)),
    ],
)
def test_the_usual_names_are_known_and_survive_a_save(names, rules):
    for name in names.split(","):
        (record,), warnings = read("sgf", f"(;RU[{name}];B[hh])")
        assert str(record.game.rules).startswith(rules) and not warnings
        assert read("sgf", written("sgf", record)[0]) == ((record,), ())


@pytest.mark.parametrize(
    ("name", "assumed"),
    [("Japanese", "5 in"), ("7", "5 in"), ("Carousel", "5 in"), ("Standard Pente", "exactly 5 in")],
)
def test_any_other_name_gets_a_warning_until_the_rule_is_given(name, assumed):
    (record,), (warning,) = read("sgf", f"(;\nRU[{name}];B[hh])")
    assert (warning.code, warning.line, record.tags) == ("unknown-rule", 2, {"rules": name})
    assert f"'{name}'" in warning.message and f"read as 15x15, {assumed}" in warning.message
    (record,), warnings = read("sgf", f"(;RU[{name}])", rule="caro")
    assert (record.game.rule, record.game.exact, warnings) == ("caro", False, ())
