import json
import re
import subprocess

import pytest
import typer
from pseudo_terminal import Terminal
from reference import EXAMPLES
from rich.cells import cell_len

import tttlang
from tttlang.cli.app import build_app
from tttlang.cli.quick_start import BARE_COMMANDS, QUICK_COMMANDS, quick_arguments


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


def test_json_loads_neither_rich_nor_typer(ttt):
    done = ttt("run", "--json", EXAMPLES / "emoji.ttt", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert " lark" in done.stderr and not re.search(" (rich|typer)", done.stderr)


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


@pytest.mark.posix("head")
def test_piped_into_head(tmp_path):
    (tmp_path / "many.ttt").write_text("GAME 20x20\n" * 2000)
    done = subprocess.run(
        "ttt run many.ttt | head -1", shell=True, cwd=tmp_path, capture_output=True
    )
    assert done.stderr == b"" and done.stdout.startswith(b"many.ttt, game 1")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.ttt", "no such file"), (".", "folder"), ("a.png", "not a text file")]
)
def test_an_unreadable_file_gets_one_line_and_the_rest_still_run(ttt, tmp_path, name, cause):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    done = ttt("run", name, EXAMPLES / "draw.ttt")
    assert done.returncode == 2 and "Draw" in done.stdout
    assert done.stderr.count("\n") == 1 and cause in done.stderr


def test_diagnostics_past_a_hundred_are_counted(ttt):
    done = ttt("run", "-", input="GAME 3x3\n" + "oops\n" * 130)
    assert done.stderr.count("error[syntax]") == 100 and "30 more diagnostics" in done.stderr


@pytest.mark.posix("a control character in a file's name")
def test_text_cannot_steer_the_terminal(ttt, tmp_path):
    (tmp_path / "\x1b[2J.ttt").write_text("GAME 3x3\nSHOW\n\x1b[2J \u202e\n")
    done = ttt("run", "\x1b[2J.ttt")
    assert "U+001B" in done.stderr and not set(done.stdout + done.stderr) & {"\x1b", "\u202e"}


def test_version_and_completion(ttt):
    assert ttt("--version").stdout.startswith(f"ttt {tttlang.__version__}")
    words = {"_TTT_COMPLETE": "complete_bash", "COMP_WORDS": "ttt ch", "COMP_CWORD": "1"}
    assert ttt(env=words).stdout.split() == ["check"]


@pytest.mark.parametrize("name", QUICK_COMMANDS)
def test_the_shortcut_reads_a_flag_as_typer_does_or_leaves_it_to_typer(name):
    known = 0
    for each in typer.main.get_command(build_app(name)).commands[name].params[1:]:
        if found := quick_arguments(name, ["a.ttt", each.opts[0]]):
            assert each.default is False and list(found.values()) == [["a.ttt"], True]
            assert found[each.name] is True
            known += 1
    assert (
        known >= (1 if name == "fmt" else 3) and quick_arguments(name, ["a.ttt", "--help"]) is None
    )


@pytest.mark.parametrize("name", BARE_COMMANDS)
def test_a_bare_command_needs_no_pydantic_and_does_as_through_typer(ttt, tmp_path, name):
    (tmp_path / "a.pos").write_text("t20")
    bare = ttt(name, input="LOAD a.pos", env={"PYTHONPROFILEIMPORTTIME": "1"})
    through_typer = ttt(name, "--", input="LOAD a.pos")
    assert (bare.returncode, bare.stdout) == (through_typer.returncode, through_typer.stdout)
    assert re.sub("import time:.*\n", "", bare.stderr) == through_typer.stderr
    assert "pydantic" not in bare.stderr


@pytest.mark.parametrize("name", ["replay", "convert", "review"])
def test_other_commands_take_a_file_and_its_flags(ttt, tmp_path, name):
    (tmp_path / "a.pos").write_text("a1a2b1b2d1d2c1")
    arguments = [name, "a.pos", *["-"] * (name == "convert"), "--size", "4x2"]
    loose, exact = (ttt(*arguments, "--win-length", 3, *more) for more in ([], ["--exact"]))
    assert (loose.returncode, exact.returncode) == (0, 0)
    assert not re.search("exact", loose.stdout, re.I) and re.search("exact", exact.stdout, re.I)
    assert ttt(name, "gone.pos", *arguments[2:]).returncode == 2


@pytest.mark.parametrize("arguments", ["--version", "--help", "bots", "run --help"])
@pytest.mark.posix("/dev/full")
def test_a_full_disk_gets_one_line(arguments):
    done = subprocess.run(f"ttt {arguments} >/dev/full", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "ttt: cannot write the output: no space left on device\n",
    )


@pytest.mark.posix("bash")
def test_running_out_of_memory_gets_one_line():
    command = "ulimit -v 600000; ttt solve --size 7 --win-length 5 --memory 30000"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "enough memory" in done.stderr


def test_an_error_in_a_variation_draws_the_variation(ttt):
    script = "GAME 3x3\nPLAYER_CHOICE 1 b2\nVARIATION\nPLAYER_CHOICE 1 a1\nPLAYER_CHOICE 2 a1"
    output = ttt("run", "-", input=script).stdout
    assert " 1 [X] .  .\n 2  .  .  ." in output and "error in a variation" in output
