"""The magic and the pictures, in a real Jupyter kernel."""

import os
import re
from base64 import b64decode
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from reference import ROOT

SVG = "{http://www.w3.org/2000/svg}"


class Picture(HTMLParser):
    """The words of an output, its elements, and what each of its boards has on each cell."""

    def __init__(self, html):
        super().__init__()
        self.words, self.tags, self.boards = "", set(), []
        self.feed(html)
        self.words = " ".join(self.words.split())

    def handle_data(self, data):
        self.words += data

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.words += " "
        if tag == "img":
            board = ElementTree.fromstring(b64decode(dict(attributes)["src"].partition(",")[2]))
            texts = [
                (int(it.get("x")), int(it.get("y")), it.text) for it in board.iter(f"{SVG}text")
            ]
            # The rulers' letters and numbers tell where each cell is.
            columns = {x: letter for x, y, letter in texts if y < 20}
            rows = {y: number for x, y, number in texts if x < 20}
            self.boards.append(
                {
                    columns[x] + rows[min(rows, key=lambda row: abs(row - y))]: text
                    for x, y, text in texts
                    if x in columns and y >= 20
                }
            )


class Cell(NamedTuple):
    ok: bool
    pictures: list[Picture]
    text: str
    """Every output as plain text, in order."""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    # With no folders of specs, the kernel is this Python's own, whatever the user has installed.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    home = tmp_path_factory.mktemp("ipython")
    manager.start_kernel(cwd=ROOT, env=os.environ | {"IPYTHONDIR": str(home)})
    client = manager.client()

    def run(code):
        pictures, texts = [], []

        def hear(message):
            content = message["content"]
            data = content.get("data", {})
            pictures.extend([Picture(data["text/html"])] if "text/html" in data else [])
            texts.extend([content.get("text"), data.get("text/plain")])
            texts.extend(content.get("traceback", []))

        reply = client.execute_interactive(code, output_hook=hear, stop_on_error=False, timeout=120)
        text = "\n".join(filter(None, texts))
        return Cell(reply["content"]["status"] == "ok", pictures, text)

    try:
        client.start_channels()
        client.wait_for_ready(120)
        # Before the extension is loaded, to show that values do not need it.
        assert run("from tttlang import *; from tttlang import engine; Record(Game())").pictures
        assert run("%load_ext tttlang") == (True, [], "")
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_cell_draws_each_output_and_each_game(run):
    cell = run(
        "%%ttt result\nGAME 3x3\nTAG round 2\nPLAYER_CHOICE 1 a1\nSHOW\nPLAYER_CHOICE 2 b2\n"
        "PLAYER_CHOICE 1 b1\nHINT\nPLAYER_CHOICE 2 a3\nSOLVE\nPLAYER_CHOICE 1 c1\nGAME 4x4"
    )
    shown, hint, solved, first, second = cell.pictures
    assert cell.ok and shown.boards == [{"a1": "X"}]
    assert hint.boards == [{"a1": "X", "b2": "O", "b1": "X", "c1": "★"}]
    assert "Hint for Player 2 (O): c1" in hint.words
    assert solved.boards[0]["c1"] == "★" and "Player 1 (X) wins" in solved.words
    assert "wins after 5 moves, on the line a1 to c1" in first.words
    assert first.words.endswith("round: 2 1. a1 2. b2 3. b1 4. a3 5. c1")
    assert second.boards == [{}] and "4x4" in second.words
    assert " 1 (X) (X) [X]" in cell.text
    assert run("[game.move_count for game in result.games]").text == "[5, 0]"


def test_an_error_points_at_the_cells_own_line_and_fails_it_without_a_traceback(run):
    cell = run("%%ttt kept\nGAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b2\nGAME 4x4")
    assert not cell.ok
    assert cell.text.startswith(
        "cell:4:17: error[cell-taken]: b2 is already taken\n"
        "  4 | PLAYER_CHOICE 2 b2\n"
        "    |                 ^^\n"
        "  help: Player 1 (X) took it on line 3\n"
    )
    assert cell.text.endswith("\nThe script has 1 error.") and "Traceback" not in cell.text
    abandoned, other = cell.pictures
    assert abandoned.boards == [{"b2": "X"}] and "Abandoned at an error" in abandoned.words
    assert "4x4" in other.words
    assert run("kept.ok, len(kept.games)").text == "(False, 1)"


def test_a_warning_does_not_fail_the_cell(run):
    cell = run("%%ttt\nGAME 3x3\nEXIT\nSHOW")
    assert cell.ok and "cell:4:1: warning[after-exit]" in cell.text


def test_the_solvers_time_can_be_set(run):
    cell = run("%%ttt --solve-time 0.05\nGAME 12x12\nWIN_LENGTH 6\nSOLVE")
    assert not cell.ok and "cell:4:1: error[no-answer]" in cell.text


@pytest.mark.parametrize("line", ["3x3", "class", "a b", "--solve-time 0", "--solve-time nan"])
def test_a_wrong_first_line_runs_nothing(run, line):
    cell = run(f"%%ttt {line}\nGAME 3x3")
    assert (cell.ok, cell.pictures) == (False, []) and cell.text.startswith("UsageError: ")


def test_users_text_stays_text(run):
    text = "<script>alert(1)</script> &amp; {result} $result"
    cell = run(
        f'%%ttt\nGAME 3x3\nPLAYER_NAME 1 "{text}"\nPLAYER_SIGN 1 <\nTAG event "{text}"\n'
        f"NOTE {text}\nPLAYER_CHOICE 1 a1\nNOTE {text}"
    )
    (picture,) = cell.pictures
    assert picture.words.count(text) == 4 and "script" not in picture.tags
    assert picture.boards == [{"a1": "<"}]


def test_a_record_shows_its_notes_and_variations(run):
    (picture,) = run("(record,) = load('examples/annotated.ttt'); record").pictures
    assert "2. b1 A side loses. 2. a1 A corner holds. 3. c3 4. c1" in picture.words
    assert "How to answer a move in the centre." in picture.words


def test_a_solution_is_drawn_on_its_position(run):
    run("game = Game.from_position('XX./OO./X.O')")
    (plain,) = run("engine.solve(game)").pictures
    assert plain.boards[0]["c1"] == "★" and "Player 1 (X) wins" in plain.words
    (full,) = run("engine.solve(game, all_cells=True)").pictures
    assert [full.boards[0][cell] for cell in ("c1", "c2", "b3")] == ["W1", "D", "L2"]
    (over,) = run("engine.solve(game.play('c1'))").pictures
    assert "The game is over" in over.words and "★" not in over.boards[0].values()


def test_a_solution_that_was_made_by_hand_is_shown_as_text(run):
    assert run("engine.Solution(None, None, 0)") == (
        True,
        [],
        "Solution(winner=None, best=None, nodes=0, cells=())",
    )


def test_a_review_shows_the_marks_and_the_move_that_lost(run):
    (picture,) = run("engine.review(next(load('examples/annotated.ttt')).game)").pictures
    assert "Move Player Cell Mark Chance" in picture.words
    assert "2 O b1?? blunder (proven); better: a1 0%" in picture.words
    assert picture.words.endswith("Move 2, b1 by Player 2 (O), lost the game; play a1 instead.")
    last, lost = picture.boards
    assert (len(last), lost) == (7, {"b2": "X", "b1": "O", "a1": "★"})
    (empty,) = run("engine.review(Game())").pictures
    assert empty.boards == [{}]


def test_the_manuals_cells(run):
    page = (ROOT / "docs/library.md").read_text("utf-8")
    cells = [run(code) for code in re.findall(r"^```ipython\n(.*?)^```", page, re.M | re.S)]
    # The last is a Game, which draws itself as SVG and not as one of these HTML pictures.
    assert [(cell.ok, len(cell.pictures)) for cell in cells] == [(True, n) for n in (0, 2, 1, 1, 0)]
