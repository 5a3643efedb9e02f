"""The help and the fix that a mistaken line gets."""

import json

import pytest

import tttlang

SETUP = "GAME 3x3\nPLAYER_NAME 1 Ada\nPLAYER_NAME 2 Bo Peep\n"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("PLAYER_CHOICE X (1,1)", "PLAYER_CHOICE 1 (1,1)"),
        ("PLAYER1_CHOICE (1,1)", "PLAYER_CHOICE 1 (1,1)"),
        ("PLAYER_CHOICE Ada (1,1)", "PLAYER_CHOICE 1 (1,1)"),
        ("1. PLAYER_CHOICE 1 (1,1)", "PLAYER_CHOICE 1 (1,1)"),
        ("player_choice o b2 # mine", "player_choice 2 b2 # mine"),
        ("PLAYER_CHOICE Bo Peep 2 3", "PLAYER_CHOICE 2 2 3"),
        ("PLAYER_CHOICE X(1,1)", "PLAYER_CHOICE 1(1,1)"),
        ("EXPECT WINNER O", "EXPECT WINNER 2"),
        ("PLAYER CHOICE 1 b2", "PLAYER_CHOICE 1 b2"),
        ("PLAYER_CHOISE 1 b2", "PLAYER_CHOICE 1 b2"),
        ("PLAYER_CHOICE 1 (2,2", "PLAYER_CHOICE 1 (2,2)"),
        ("EXPECT WIN 1", "EXPECT WINNER 1"),
        ("PLAYERS3", "PLAYERS 3"),
        ("GAME 4 by 3", "GAME 4x3"),
        ("START // go", "START # go"),
    ],
)
def test_the_help_and_the_fix_give_the_line_that_was_meant(line, meant):
    (found,) = tttlang.run(f"{SETUP}{line}\n").diagnostics
    assert found.help.endswith(meant) and found.fix.applied_to(line) == meant
    assert len(found) == 8


@pytest.mark.parametrize(
    "lines",
    [
        "PLAYER_CHOICE Cy (1,1)",
        "PLAYER_NAME 2 X\nPLAYER_CHOICE X (1,1)",
        "PLAYER_SIGN one O\nPLAYER_CHOICE O (1,1)",
        "PLAYER_CHOICE (1,1)",
        "PLAYER_CHOICE b2",
        "END",
        "EDIT",
        "PLAYER_TIME 1 30",
        "MOVE 1 b2",
        "1. b2",
    ],
)
def test_a_guess_is_no_fix(lines):
    found = tttlang.run(f"{SETUP}{lines}\n").diagnostics
    assert found and not any(each.fix for each in found)


def test_a_guess_keeps_the_cell_and_takes_the_player_to_move():
    for line in (
        "PLAYER_CHOICE Cy (1,1)",
        "PLAYER_CHOICE (1,1)",
        "(1,1)",
        "2. (1,1)",
        "MOVE 2 (1,1)",
    ):
        (found,) = tttlang.run(f"GAME 3x3\nPLAYER_CHOICE 1 b2\n{line}").diagnostics
        assert found.help.endswith("PLAYER_CHOICE 2 (1,1)")


def test_the_games_own_signs_decide(ttt):
    script = "GAME 3x3\nPLAYER_SIGN 1 O\nPLAYER_CHOICE O a1\nPLAYER_CHOICE X b1\n"
    lines = ttt("check", "-", "--json", input=script).stdout.splitlines()
    fixes = [{"column": 15, "length": 1, "text": number} for number in "12"]
    assert [json.loads(line)["fix"] for line in lines] == fixes


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        pytest.param("utf-8-sig", marks=pytest.mark.slow),
        pytest.param("utf-16", marks=pytest.mark.slow),
        pytest.param("cp1252", marks=pytest.mark.slow),
    ],
)
def test_fix_keeps_every_other_byte(ttt, tmp_path, encoding):
    text = "{}\r\nplayer_name 1 René\r\t{}\t# é\n\n{}  \r\nplayer_choice {} c3\nEXIT\n1. START"
    wrong = text.format("game 3*3", "1. player_choice René a1", "PLAYER2_CHOICE b2", "x")
    right = text.format("game 3x3", "player_choice 1 a1", "PLAYER_CHOICE 2 b2", "1")
    (tmp_path / "a.ttt").write_bytes(wrong.encode(encoding))
    done = ttt("check", "--fix", "a.ttt")
    assert done.returncode == 0 and "Fixed 4 lines of a.ttt" in done.stderr
    assert (tmp_path / "a.ttt").read_bytes() == right.encode(encoding)
    assert "Fixed" not in ttt("check", "--fix", "a.ttt").stderr
