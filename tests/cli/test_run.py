import json

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import Terminal
from reference import EXAMPLES
from rich.cells import cell_len


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.ttt")), ids=lambda path: path.name)
def test_examples_check_themselves(ttt, example):
    assert "EXPECT" in example.read_text("utf-8")
    done = ttt("run", "--strict", example)
    assert (done.returncode, done.stderr) == (0, "")


def test_standard_input_as_json(ttt):
    done = ttt("run", "--json", "-", input="GAME 3x3\nPLAYER_CHOICE 1 b2\nSHOW\nGAME 4x4")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["choices"], first["to_move"]) == ([{"player": 1, "x": 2, "y": 2}], 2)
    assert (second["game"], second["width"]) == (2, 4)


def test_trace_draws_every_move(ttt):
    output = ttt("run", "--trace", EXAMPLES / "classic.ttt").stdout
    assert output.count("    a  b  c\n") == 7 and "Move 7: Crosses (X) takes c1" in output


def test_wide_signs_keep_the_grid_straight(ttt):
    moves = "PLAYER_CHOICE 1 a1\nPLAYER_CHOICE 2 a2\nPLAYER_CHOICE 1 b1"
    output = ttt("run", "-", input=f"GAME 3x3\nPLAYER_SIGN 1 👩‍🚀\n{moves}").stdout
    rows = output.splitlines()[4:7]
    assert len({cell_len(row) for row in rows}) == 1 and all(row.endswith(".") for row in rows)


def test_an_abandoned_game_is_drawn_as_it_stood(ttt):
    done = ttt("run", "-", input="GAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b2")
    assert done.returncode == 1 and "[X]" in done.stdout and "Abandoned" in done.stdout


@pytest.mark.parametrize(("env", "colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(tmp_path, env, colour):
    with Terminal("run", EXAMPLES / "classic.ttt", cwd=tmp_path, env=env) as terminal:
        assert terminal.finish() == 0
        assert ("\x1b[" in terminal.raw) == colour and " 2  O (X) ." in terminal.text


def test_an_error_in_a_variation_draws_the_variation(ttt):
    script = "GAME 3x3\nPLAYER_CHOICE 1 b2\nVARIATION\nPLAYER_CHOICE 1 a1\nPLAYER_CHOICE 2 a1"
    output = ttt("run", "-", input=script).stdout
    assert " 1 [X] .  .\n 2  .  .  ." in output and "error in a variation" in output
