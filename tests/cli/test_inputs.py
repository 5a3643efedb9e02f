"""A file, or a position, as the commands take them."""

import re

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from reference import EXAMPLES

import tttlang


@pytest.mark.parametrize("name", ["replay", "convert", "review"])
def test_other_commands_take_a_file_and_its_flags(ttt, tmp_path, name):
    (tmp_path / "a.pos").write_text("a1a2b1b2d1d2c1")
    arguments = [name, "a.pos", *["-"] * (name == "convert"), "--size", "4x2"]
    loose, exact = (ttt(*arguments, "--win-length", 3, *more) for more in ([], ["--exact"]))
    assert (loose.returncode, exact.returncode) == (0, 0)
    assert not re.search("exact", loose.stdout, re.I) and re.search("exact", exact.stdout, re.I)
    assert ttt(name, "gone.pos", *arguments[2:]).returncode == 2


def test_moves_may_be_a_pos_string(ttt):
    assert (
        ttt("solve", "--moves", "b2b1a1").stdout == ttt("solve", "--moves", "b2 2,1 (1, 1)").stdout
    )


@pytest.mark.parametrize("digits", [20, 400])
@pytest.mark.parametrize(
    "command", ["solve", "analyse", "tree", "review", "replay", "play", "convert"]
)
@pytest.mark.parametrize("name", ["a.ttt", "a.sgf"])
def test_a_game_number_of_any_size_is_past_the_end(ttt, tmp_path, command, digits, name):
    tttlang.save([tttlang.Game()] * 2, tmp_path / name)
    number = "9" * digits
    done = ttt(command, name, *["-"] * (command == "convert"), "--game", number)
    assert done.returncode == 2
    assert done.stderr == f"ttt: there is no game {number}: {name} has 2 games\n"


@pytest.mark.parametrize("command", ["solve", "analyse", "tree", "gui"])
def test_a_file_and_a_position_do_not_go_together(ttt, command):
    done = ttt(command, EXAMPLES / "draw.ttt", "--position", "X../.../...")
    assert (done.returncode, done.stderr) == (2, "ttt: give a file or --position, not both\n")


def test_a_size_is_that_of_each_layer_of_a_variant(ttt):
    flags = ["--variant", "qubic", "--size", "5x4"]
    assert "5x4x4, 4 in a row" in ttt("shell", *flags).stdout
    assert "5x4x4, 4 in a row" in ttt("match", "random", "rules", "--games", 2, *flags).stdout


def test_a_variant_that_a_file_overrules_is_not_dropped_in_silence(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 3x3\nGAME 3x3")
    assert ttt("solve", "a.ttt", "--variant", "notakto").stderr.count("rules of its own") == 1
    assert ttt("solve", "a.ttt", "--variant", "tic-tac-toe").stderr == ""


def test_moves_may_be_pasted_with_numbers_and_notes(ttt_in_process, tmp_path):
    pasted = "{from a book} 1. b2 {centre} 1... b1 2. (1,1) 1-0"
    assert ttt_in_process("solve", "--moves", pasted, "--proof", "a.ttt").returncode == 0
    (record,) = tttlang.load(tmp_path / "a.ttt")
    assert [move.choice.point.name for move in record.moves[:3]] == ["b2", "b1", "a1"]
    assert (record.note, record.moves[0].note) == ("from a book", "centre")
    for text, words in [("1. b2 3. a1", "the number 3"), ("b2 {x", "no closing }")]:
        done = ttt_in_process("solve", "--moves", text)
        assert done.returncode == 2 and words in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "line"), [("freestyle", "5"), ("Standard", "exactly 5")])
def test_freestyle_and_standard_are_gomoku(ttt_in_process, rule, line):
    rules = f"15x15, {line} in a row wins"
    assert rules in ttt_in_process("run", "-", "--rule", rule, input="1. h8").stdout
    assert rules in ttt_in_process("shell", "--rule", rule).stdout
    assert (
        rules
        in ttt_in_process("match", "a=random", "b=random", "--games", 2, "--rule", rule).stdout
    )
