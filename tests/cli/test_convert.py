import json
import subprocess
from xml.etree import ElementTree

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from reference import EXAMPLES, new_game

HOSTILE = "GAME 3x3\nPLAYER_NAME 1 </title><script>&\nPLAYER_SIGN 1 <\nPLAYER_CHOICE 1 b2\n"


def test_a_chain_of_formats_keeps_the_game(ttt):
    source = EXAMPLES / "gomoku.ttt"
    for target in ("a.SGF", "b.jsonl", "c.psq"):
        done = ttt("convert", source, target)
        assert done.returncode == 0
        source = target
    assert "read it back with --exact" in done.stderr and "event" in done.stderr
    before, after = (
        json.loads(ttt("run", "--json", "--exact", path).stdout)
        for path in (EXAMPLES / "gomoku.ttt", source)
    )
    assert after == before | {"source": "c.psq", "tags": {}}


def test_standard_streams(ttt):
    done = ttt("convert", "-", "-", "--from", "pos", "--size", "3", "--win-length", "3", input="B2")
    assert done.stdout == "GAME 3x3\nWIN_LENGTH 3\nSTART\nPLAYER_CHOICE 1 (2,2)\n"


@pytest.mark.parametrize("target", ["out.sgf", "-"])
@pytest.mark.parametrize("second", ["GAME 3x3\nPLAYERS 3", "GAME 3x3\noops"])
def test_a_failure_leaves_no_output(ttt, tmp_path, target, second):
    (tmp_path / "out.sgf").write_text("precious")
    done = ttt("convert", "-", target, "--to", "sgf", input=f"GAME 3x3\n{second}")
    assert (done.returncode, done.stdout) == (1, "")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.sgf", "precious")
    ]


def test_one_of_many_must_be_picked_for_a_picture(ttt):
    many = "GAME 3x3\nGAME 4x4"
    assert "--game" in ttt("convert", "-", "a.svg", input=many).stderr
    assert "4x4" in ttt("convert", "-", "-", "--to", "svg", "--game", 2, input=many).stdout
    assert ttt("convert", "-", "a.svg", "--game", 3, input=many).returncode == 2


@pytest.mark.parametrize("kind", ["pos", "psq"])
def test_notes_and_variations_are_not_dropped_in_silence(ttt, kind):
    done = ttt("convert", "-", "-", "--to", kind, input="(;C[hi](;B[aa])(;B[bb]))")
    assert (done.returncode, done.stderr) == (0, "ttt: not carried over: notes, variations\n")


@pytest.mark.posix("links")
def test_the_input_is_never_replaced(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text(HOSTILE)
    (tmp_path / "soft.sgf").symlink_to("a.ttt")
    (tmp_path / "hard.sgf").hardlink_to(tmp_path / "a.ttt")
    for target in ("./a.ttt", "soft.sgf", "hard.sgf"):
        assert ttt("convert", "a.ttt", target).returncode == 2
    with open(tmp_path / "a.ttt") as stdin:
        command = ["ttt", "convert", "-", "a.ttt"]
        assert subprocess.run(command, stdin=stdin, cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.ttt").read_text() == HOSTILE


def test_the_output_is_checked_before_the_input_is_read(ttt):
    done = ttt("convert", "-", "nowhere/a.sgf", input="oops")
    assert done.stderr == "ttt: cannot write nowhere/a.sgf: no such file or directory\n"


def test_flipped_rows_are_read_and_written(ttt):
    done = ttt("convert", "-", "-", "--flip-rows", input="1. a1 b14")
    assert "1 (1,15)\nPLAYER_CHOICE 2 (2,2)" in done.stdout
    assert (
        ttt("convert", "-", "-", "--to", "pos", "--flip-rows", input=done.stdout).stdout
        == "a1b14\n"
    )


def test_a_picture_shows_the_names_and_the_recorded_result(ttt):
    script = "GAME 15x15\nWIN_LENGTH 5\nPLAYER_NAME 2 Bo\nTAG result W+T\nPLAYER_CHOICE 1 h8"
    picture = ElementTree.fromstring(ttt("convert", "-", "-", "--to", "svg", input=script).stdout)
    words = " ".join(each.text for each in picture.findall("{*}text"))
    assert words.startswith("Player 1 (black), Bo (white)") and "Bo (white) wins on time" in words


def test_names_and_signs_stay_text_in_svg(ttt):
    picture = ElementTree.fromstring(ttt("convert", "-", "-", "--to", "svg", input=HOSTILE).stdout)
    assert picture[0].text.startswith("</title><script>& (<)")
    assert [node.text for node in picture][-2:] == ["<", "1"]


def test_notebooks_get_the_winning_line():
    assert "<line" in new_game(moves="a1 a2 b1 b2 c1")._repr_svg_()
    assert "<line" not in new_game(moves="a1 a2")._repr_svg_()


def test_a_tag_too_long_for_a_script_is_left_out_and_told(ttt):
    done = ttt("convert", "-", "-", "--from", "sgf", input=f"(;GC[{'x' * 10_000}]EV[Cup];B[hh])")
    assert "TAG event Cup\nSTART" in done.stdout and "tags over 10,000" in done.stderr
