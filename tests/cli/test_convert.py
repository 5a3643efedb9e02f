import json
import subprocess
from xml.etree import ElementTree

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from reference import EXAMPLES, new_game

import tttlang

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


def collection(folder, count):
    """Files a.sgf, b.sgf and so on, whose Black is named after the file. Gives their texts."""
    folder.mkdir(exist_ok=True)
    for name in "abcde"[:count]:
        (folder / f"{name}.sgf").write_text(f"(;GM[4]SZ[15]PB[{name}];B[hh])")
    return texts_in(folder)


def texts_in(folder):
    return {path.name: path.read_text() for path in sorted(folder.iterdir())}


def first_players(path):
    return "".join(record.game.players[0].name for record in tttlang.load(path))


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize("before", [[], ["--to", "ttt"], ["--out"]])
def test_a_wildcard_replaces_none_of_its_files(ttt, tmp_path, count, before):
    files = collection(tmp_path, count)
    done = ttt("convert", *before, *files)
    assert (done.returncode, texts_in(tmp_path)) == (2, files)
    assert "--out" in done.stderr or "Missing argument" in done.stderr


def test_an_output_that_no_wildcard_gave_is_replaced(ttt, tmp_path):
    collection(tmp_path, 4)
    collection(tmp_path / "in", 2)
    (tmp_path / "a.ttt").write_text("old")
    for words in ("a.sgf a.ttt", "in/a.sgf b.sgf", "a.sgf c.sgf", "a.sgf --out d.sgf --force"):
        assert ttt("convert", *words.split()).returncode == 0
        assert first_players(tmp_path / words.replace("--out ", "").split()[1]) == "a"


def test_files_and_folders_are_joined_and_each_game_keeps_its_source(ttt, tmp_path):
    collection(tmp_path / "in", 2)
    done = ttt("convert", "-", "in", "in/a.sgf", "--out", "-", "--to", "jsonl", input="GAME 3x3")
    sources = [json.loads(line)["source"].replace("\\", "/") for line in done.stdout.splitlines()]
    assert (sources, done.stderr) == (["<stdin>", "in/a.sgf", "in/b.sgf", "in/a.sgf"], "")
    assert "--out" in ttt("convert", "in", "all.sgf").stderr


def test_an_output_in_an_input_folder_is_never_read_and_replaced_only_by_force(ttt, tmp_path):
    collection(tmp_path / "in", 3)
    words, joined = ["convert", "in", "--out", "in/all.sgf"], tmp_path / "in/all.sgf"
    assert ttt(*words).returncode == 0
    (tmp_path / "in/a.sgf").unlink()
    assert "--force" in ttt(*words).stderr and first_players(joined) == "abc"
    assert ttt(*words, "in/all.sgf", "--force").returncode == 2
    assert ttt(*words, "--force").returncode == 0 and first_players(joined) == "bc"
    assert [ttt("convert", "in", "--out", "in/all.html").returncode for _ in "12"] == [0, 0]


@pytest.mark.parametrize("option", [["--game", 1], ["--handout"]])
def test_some_options_take_one_file(ttt, tmp_path, option):
    files = collection(tmp_path, 2)
    for paths in (files, ["."]):
        assert "takes one file" in ttt("convert", *paths, "--out", "-", *option).stderr


def test_a_bad_game_is_reported_and_the_others_are_written(ttt, tmp_path):
    collection(tmp_path, 1)
    (tmp_path / "b.sgf").write_text("(;PB[x];B[hh];W[hh])\n(;PB[b];B[hh])")
    (tmp_path / "c.ttt").write_text("GAME 3x3\nPLAYERS 3\n")
    done = ttt("convert", "a.sgf", "b.sgf", "c.ttt", "--out", "all.sgf")
    assert (done.returncode, first_players(tmp_path / "all.sgf")) == (1, "ab")
    assert done.stderr.startswith("b.sgf:1:") and "game 1 of c.ttt as sgf" in done.stderr
    assert done.stderr.endswith("wrote 2 games to all.sgf, but not 1 that sgf cannot hold\n")
    done = ttt("convert", "b.sgf", "b.ttt")
    assert "--out" in done.stderr and not (tmp_path / "b.ttt").exists()


@pytest.mark.parametrize("paths", ["a.sgf missing.sgf", "bad.sgf", "a.sgf b.sgf --to svg"])
def test_a_job_that_cannot_be_done_leaves_the_old_output(ttt, tmp_path, paths):
    collection(tmp_path, 2)
    (tmp_path / "bad.sgf").write_text("(;B[hh];W[hh])")
    (tmp_path / "all.ttt").write_text("precious")
    assert ttt("convert", *paths.split(), "--out", "all.ttt").returncode
    assert (tmp_path / "all.ttt").read_text() == "precious"
