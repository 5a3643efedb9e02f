"""With --flip-rows, people see and type rows from the bottom. Scripts and JSON do not change."""

import json
import re

import pytest

import tttlang
from tttlang import Game

FLIP = "--flip-rows"
SMALL = ("--size", "3", "--win-length", "3")


@pytest.fixture
def run(ttt_in_process, tmp_path):
    (tmp_path / "won.txt").write_text("1. b2 b1 2. a1 c3 3. a3 a2 4. c1\n")
    (tmp_path / "open.txt").write_text("1. b2 b1 2. a1 c3\n")
    return lambda *words, input="": ttt_in_process(*words, input=input)


def upside_down(text):
    """The text with the rows of each board in the other order, and their numbers with them."""
    rows = re.compile(r"(?m)(^ [1-3] .*\n){3}")
    return rows.sub(lambda board: "".join(board[0].splitlines(True)[::-1]), text)


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        (("replay", "open.txt"), ""),
        (("run", "open.txt", "--trace"), ""),
        (("solve", "--moves", "a1 a2 b1 2,2", "--all"), ""),
        (("solve", "--moves", "a1 a2 b1 b2"), ""),
        (("shell", "open.txt"), "a1\n1,1\n(1,3)\nUNDO\na3\na2\nc1\n"),
        (("play", "open.txt", "--player", "human", "--player", "human"), "a1\na3\na2\n3,1\n"),
    ],
)
def test_the_same_names_give_the_same_words_and_the_mirrored_board(run, words, typed):
    save = [("--save", name) * (words[0] == "play") for name in ("a.ttt", "b.ttt")]
    plain = run(*words, *SMALL, *save[0], input=typed)
    flipped = run(*words, *SMALL, *save[1], FLIP, input=typed)

    def told(done):
        text = re.sub(r"\(([1-3]),([1-3])\)", lambda at: "_abc"[int(at[1])] + at[2], done)
        text = re.sub(r"([a-c][1-3]) to ([a-c][1-3])", lambda at: str(sorted(at.groups())), text)
        return re.sub(r"Searched.*|[ab]\.ttt", "", text)

    assert flipped.stdout != plain.stdout
    assert told(upside_down(flipped.stdout)) == told(plain.stdout)
    assert told(flipped.stderr) == told(plain.stderr)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (("run", "won.txt"), "on the line a3 to c1"),
        (("review", "won.txt"), "Move 2, b1 by"),
        (("analyse", "--moves", "a1 a2 b1 b2", "--nodes", "100"), " 1. c1 "),
        (("tree", "--moves", "a1 a2 b1 b2 c3 a3", "--depth", "1"), "X c1"),
        (("solve", "--moves", "a1 1,1"), "move 2 of --moves: a1 is already taken"),
    ],
)
def test_messages_name_cells_as_the_player_does(run, words, expected):
    done = run(*words, *SMALL, FLIP)
    assert expected in done.stdout + done.stderr


def test_a_diagnostic_names_a_cell_as_its_line_does(run):
    assert "move 2: h9 is already" in run("run", "-", FLIP, input="1. h9 h9").stderr
    assert "move 2: h9 is already" in run("run", "-", FLIP, input="(;B[hg];W[hg])").stderr
    script = "GAME 3x3\nPLAYER_CHOICE 1 a1\nPLAYER_CHOICE 2 a1\nGAME 3x3\nROW XX.\nROW OO.\nROW ..."
    errors = run("run", "-", FLIP, input=f"{script}\nEXPECT BEST a2\n").stderr
    assert "a1 is already" in errors and "EXPECT BEST c1" in errors


def test_scripts_and_json_count_from_the_top(run):
    listed = run("shell", FLIP, input="a1\nPLAYER_CHOICE 2 b1\nLIST\n").stdout
    assert "PLAYER_CHOICE 1 (1,3)\nPLAYER_CHOICE 2 (2,1)\n" in listed
    solved = run("solve", "--moves", "a1 a2 b1 b2", "--json", FLIP).stdout
    assert json.loads(solved)["best"] == [3, 3]
    reviewed = json.loads(run("review", "won.txt", *SMALL, "--json", FLIP).stdout)
    assert reviewed["losing_move"]["move"] == "b3"
    summary = run("check", "won.txt", *SMALL, "--summary", "--json", FLIP).stdout
    assert "(1,1) to (3,3)" in summary


def test_a_saved_review_is_shown_in_either_way_of_counting(run, tmp_path):
    run("review", "won.txt", *SMALL, FLIP, "--out", "out.ttt")
    assert "Review: Move 2, b3 by" in (tmp_path / "out.ttt").read_text()
    assert "Review: Move 2, b1 by" in run("replay", "out.ttt", FLIP).stdout
    assert "Review: Move 2, b3 by" in run("replay", "out.ttt").stdout


def test_variants_count_from_the_bottom_too(run):
    shown = run("shell", "--variant", "qubic", FLIP, input="(1,1,2)\n(1,1,2)\nLIST\n")
    assert "takes e1" in shown.stdout and "PLAYER_CHOICE 1 (1,4,2)" in shown.stdout
    assert "(1,1,2) is already taken" in shown.stderr
    assert "takes d1" in run("shell", "--variant", "connect-four", FLIP, input="d\n").stdout
    assert "board a3 to c1" in run("shell", "--variant", "ultimate", FLIP, input="d4\n").stdout


def test_a_picture_has_row_one_at_the_bottom():
    def rows(**how):
        rulers = tttlang.dumps(Game(), "svg", **how).split('class="rulers"')[1].split("</g>")[0]
        return re.findall(">([0-9])<", rulers)

    assert (rows(flip_rows=True), rows()) == (["3", "2", "1"], ["1", "2", "3"])
