"""`ttt run --trace`: each statement beside what it did."""

import re

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from reference import EXAMPLES


def rows(ttt, script):
    """Each traced row as (line, effect), with the headings and results between them."""
    output = ttt("run", "--trace", "-", input=script.replace("; ", "\n")).stdout
    pattern = r"^ *(\d*) \| .{28}(.*)|^(<stdin>, game \d|Unfinished|Abandoned|Player.* wins)"
    return [other or f"{at or 'bot'} {did}" for at, did, other in re.findall(pattern, output, re.M)]


@pytest.mark.parametrize(
    ("script", "beginnings"),
    [
        (
            "GAME 3x3; PLAYERS 3 # a crowd, for so small a board; EXPECT TURN 1; GAME 4x4; START",
            "1 Game 1 opens; 2 Set-up: 3 players; <stdin>; 3 The claim holds; Unfinished; "
            "4 Game 2 opens; 5 The set-up ends; <stdin>; Unfinished",
        ),
        (
            "GAME 3x3; EXPECT ERROR off-board; PLAYER_CHOICE 1 d4; PLAYER_CHOICE 1 a1; UNDO",
            "1 Game; <stdin>; 2 The next; 3 Refused with off-board; 4 Move 1; 5 Back; Unfinished",
        ),
        (
            "GAME 3x3; ROW X..; ROW ...; ROW ..O; PLAYER_BOT 1 rules; PLAYER_CHOICE 2 b3",
            "1 Game; 2 Set-up; 3 Set-up; 4 Set-up; 5 A bot; <stdin>; bot Move 1; 6 Move 2; "
            "bot Move 3; Player 1 (X) wins",
        ),
        (
            "...; GAME 3x3; EXPECT DRAW; EXPECT MOVES 0; GAME 3x3; EXIT; SHOW",
            "1 Skipped; 2 Game 1; <stdin>; 3 Error; Abandoned; 4 Skipped; 5 Game 2; "
            "6 The game's text ends; <stdin>; Unfinished; 7 Skipped",
        ),
        (
            "GAME 3x3; PLAYER_CHOICE 1 a1; VARIATION; PLAYER_CHOICE 1 b2; END_VARIATION; "
            "VARIATION; GAME 3x3",
            "1 Game; <stdin>; 2 Move 1; 3 A variation; 4 Move 1; 5 The variation ends; "
            "6 A variation; Abandoned; 7 Game 2 opens; <stdin>; Unfinished",
        ),
    ],
)
def test_each_statement_is_told_in_its_turn(ttt, script, beginnings):
    found, wanted = rows(ttt, script), beginnings.split("; ")
    assert [row[: len(start)] for row, start in zip(found, wanted, strict=True)] == wanted


@pytest.mark.parametrize("script", ["", "...\n", "...\nGAME 3x3\n", "SHOW\n", "GAME 0x0\nUNDO x\n"])
def test_tracing_changes_no_diagnostic(ttt, script):
    plain, traced = ttt("run", "-", input=script), ttt("run", "--trace", "-", input=script)
    assert (traced.returncode, traced.stderr) == (plain.returncode, plain.stderr)


def test_a_record_traces_its_moves_and_json_stays_json(ttt):
    output = ttt("run", "--trace", "-", input="(;GM[4]SZ[15];B[hh];W[aa])").stdout
    assert len(re.findall("^Move ", output, re.M)) == 2 and " | " not in output
    words = "run", "--json", EXAMPLES / "classic.ttt"
    assert ttt(*words, "--trace").stdout == ttt(*words).stdout
