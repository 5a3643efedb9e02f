"""The shell, `play` and the page agree, and none of them loses what a file held."""

import json
import subprocess
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import Terminal

from tttlang.session.document import with_cell_names

PEOPLE = ["--player", "human", "--player", "human"]
STUDY = """\
# Homework
GAME 3x3
SEED 1
PLAYER_CHOICE 1 b2  # the centre
EXPECT SOLVED DRAW

# A second try
GAME 4x4
  SEED 5
FIRST_PLAYER RANDOM  # by lot
WIN_LENGTH 4
PLAYER_BOT 2 random  # an easy one
NOTE Against the computer

EXIT
See you next week
"""
FOUL = "GAME 9x9\nRULE RENJU\nFIRST_PLAYER 1\n" + "".join(
    f"ROW {row:.<9}\n" for row in ["", "", "....X", "....X", "..XX", "", "", "", "OO.O.O"]
)


def page_call(gui, action, **fields):
    address = urlsplit(gui.address)
    url = f"http://{address.netloc}/page/{action}?{address.query}"
    with build_opener(ProxyHandler({})).open(Request(url, json.dumps(fields).encode())) as answer:
        return json.load(answer)


@pytest.mark.parametrize(
    "seat", ["PLAYER_BOT 2 random", pytest.param("TAG bot2 random", marks=pytest.mark.slow)]
)
def test_the_same_game_gives_the_same_file(ttt, tmp_path, start_gui, seat):
    script = STUDY.replace("PLAYER_BOT 2 random", seat)
    for name in ("shell.ttt", "play.ttt"):
        (tmp_path / name).write_text(script)
    assert ttt("shell", input="LOAD shell.ttt\na1\nd1\nUNDO\nd4\nSAVE shell.ttt").returncode == 0
    assert ttt("play", "play.ttt", "--save", "play.ttt", input="a1\nd1\nundo\nd4").returncode == 0
    gui, route = start_gui(), []
    for action, x, y in [
        ("run", 0, 0),
        ("play", 1, 1),
        ("play", 4, 1),
        ("undo", 0, 0),
        ("play", 4, 4),
    ]:
        state = page_call(gui, action, script=script, game=2, x=x, y=y, route=route)
        state = page_call(gui, "bot", script=state["script"], game=2)
        script, route = state["script"], [0] * len(state["view"]["choices"])
    saved = (tmp_path / "shell.ttt").read_text()
    assert saved == (tmp_path / "play.ttt").read_text() and script == with_cell_names(saved)
    assert script.startswith(STUDY[: STUDY.index("FIRST")]) and script.endswith(STUDY[-24:])
    assert script.count("PLAYER_CHOICE 2") >= 2 and "TAG bot2 random  # an easy one" in script
    assert "PLAYER_CHOICE 1 d4" in script and "PLAYER_CHOICE 1 d1" not in script


def test_one_games_seed_is_not_given_to_the_next(start_gui):
    gui, script = start_gui(), "GAME 3x3\nSEED 1\nGAME 30x30\nTAG bot1 random"
    moves = [page_call(gui, "bot", script=f"{script}\n#{n}")["view"]["choices"] for n in range(6)]
    assert moves != moves[:1] * 6


def test_the_shell_keeps_what_is_typed_and_a_resume_keeps_the_seed(ttt, tmp_path):
    start = "# Mine\nGAME 9x9\nSEED 3\nWIN_LENGTH 4\nWIN_LENGTH 5\n"
    start += "PLAYER_BOT 2 random\na1  # a corner\n"
    ttt("shell", input=f"{start}i9\nSAVE whole.ttt")
    ttt("shell", input=start)
    ttt("shell", "--resume", input="i9\nSAVE resumed.ttt")
    text = (tmp_path / "whole.ttt").read_text()
    assert text == (tmp_path / "resumed.ttt").read_text()
    assert text.startswith(
        "# Mine\nGAME 9x9\nSEED 3\nWIN_LENGTH 5\n"
        "TAG bot2 random\nPLAYER_CHOICE 1 (1,1)  # a corner\n"
    )


def test_a_new_file_gets_the_games_that_no_other_file_has(ttt, tmp_path):
    ttt("shell", input="b2\nSAVE a.ttt\nGAME 2x2\nGAME 4x4\na1\nGAME 5x5\nSAVE b.ttt")
    assert (tmp_path / "a.ttt").read_text() == "GAME 3x3\nPLAYER_CHOICE 1 (2,2)\n"
    assert (tmp_path / "b.ttt").read_text() == "GAME 4x4\nPLAYER_CHOICE 1 (1,1)\n\nGAME 5x5\n"


def test_bytes_that_are_no_text_of_ours_stay(ttt, tmp_path):
    (tmp_path / "a.ttt").write_bytes(data := "GAME 3x3\r\n# 五目並べ、あ".encode("shift_jis"))
    ttt("play", "a.ttt", "--save", "a.ttt", input="b2")
    ttt("play", *PEOPLE, "--save", "a.ttt", input="a1")
    assert (
        (tmp_path / "a.ttt")
        .read_bytes()
        .startswith(data + b"\r\nPLAYER_CHOICE 1 (2,2)\r\n\r\nGAME")
    )


def test_play_goes_on_from_any_game_of_a_file(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text(STUDY)
    assert ttt("play", "a.ttt", "--game", 1, "--save", "a.ttt", input="a1").returncode == 0
    played = STUDY.replace("DRAW\n", "DRAW\nPLAYER_CHOICE 2 (1,1)\n")
    assert (tmp_path / "a.ttt").read_text() == played
    assert "has 2 games" in ttt("play", "a.ttt", "--game", 3).stderr


def test_a_second_writer_is_refused_until_the_first_is_killed(ttt, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = ["ttt", "play", *PEOPLE, "--save", "a.ttt"]
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as first:
        print("b2", file=first.stdin)
        next(line for line in first.stdout if "Move 1" in line)
        second = ttt(*command[1:], input="a1")
        assert second.returncode == 2 and "a.ttt: another ttt is writing to it" in second.stderr
        assert "another ttt" in ttt("shell", input="LOAD a.ttt\nc3\nSAVE a.ttt").stderr
        first.kill()
    assert ttt(*command[1:], input="a1").returncode == 0
    assert (tmp_path / "a.ttt").read_text().count("PLAYER_CHOICE") == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.ttt"]


def test_a_file_that_is_edited_during_play_is_spared_and_so_is_the_game(ttt, tmp_path):
    with Terminal("play", *PEOPLE, "--save", "a.ttt", cwd=tmp_path, columns=200) as terminal:
        terminal.wait_for("to move")
        terminal.send("b2\r")
        terminal.wait_for("Move 1")
        (tmp_path / "a.ttt").write_text("GAME 4x4  # by hand")
        terminal.send("a1\r")
        terminal.wait_for("it has changed")
        terminal.send("quit\r")
        assert terminal.finish() == 2
        kept = terminal.text.split("The record is in ")[1].split()[0]
    assert (tmp_path / "a.ttt").read_text() == "GAME 4x4  # by hand"
    assert "after 2 moves" in ttt("run", kept).stdout


def test_a_live_shells_journal_is_its_own(ttt, tmp_path):
    with Terminal("shell", cwd=tmp_path) as terminal:
        terminal.wait_for("(X)>")
        terminal.send("b2\r")
        terminal.wait_for("(O)>")
        done = ttt("shell", "--resume", input="a1")
        assert done.returncode == 2 and "another shell" in done.stderr


@pytest.mark.parametrize("name", ["a.sgf", "a.ttt"])
def test_a_result_does_not_outlive_its_moves(ttt, tmp_path, name):
    moves = ";B[aa];W[ab];B[oo];W[bb];B[mo];W[cb];B[ko];W[db];B[io]"
    (tmp_path / "a.sgf").write_text(f"(;SZ[15]RE[B+1]TE[time]{moves})")
    ttt("convert", "a.sgf", "a.ttt")
    ttt("shell", name, input="e2\nSAVE b.sgf\nSAVE b.ttt")
    saved = (tmp_path / "b.sgf").read_text()
    assert "RE[W+]" in saved and "B+1" not in saved and "time" not in saved
    assert "Recorded" not in ttt("run", "b.ttt").stdout


def test_every_front_end_warns_before_a_foul(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text(FOUL)
    once, twice = (ttt("play", "a.ttt", input="e5\n" * times).stdout for times in (1, 2))
    assert " 5  .  .  X  X  !  ." in once and "! forbidden for Player 1" in once
    assert "e5 is a foul (double-three)" in once and "Move 1" not in once
    assert "Player 2 (O) wins after 1 move" in twice
    with Terminal("shell", "a.ttt", cwd=tmp_path) as terminal:
        terminal.wait_for("(X)>")
        terminal.send("e5\r")
        terminal.wait_for("Play it?")
        terminal.send("n\ra1\r")
        assert "wins after" not in terminal.wait_for("Move 1: Player 1 (X) takes a1")


@pytest.mark.slow
@pytest.mark.parametrize("command", [["play", *PEOPLE], ["replay", "a.ttt"], ["shell"]])
def test_a_terminal_one_column_wide(tmp_path, command):
    (tmp_path / "a.ttt").write_text("GAME 3x3\nNOTE 五目並べ\nPLAYER_CHOICE 1 a1")
    with Terminal(*command, cwd=tmp_path, columns=1) as terminal:
        terminal.wait_for(lambda _: "\x1b[?2004h" in terminal.raw)
        terminal.send("\x04")
        assert terminal.finish() == 0


def test_a_save_that_loses_nothing_asks_nothing(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("# Mine\nGAME 3x3\n")
    ttt("shell", "a.ttt", input="b2")
    done = ttt("shell", "--resume", input="SAVE a.ttt\nSAVE b.pos\na1\nSAVE b.pos")
    assert done.returncode == 0 and (tmp_path / "b.pos").read_text() == "b2a1\n"
    assert "--size 3x3" in done.stdout and "PLAYER_CHOICE" in (tmp_path / "a.ttt").read_text()


def test_what_another_format_holds_is_named_before_it_is_lost(ttt, tmp_path):
    (tmp_path / "a.sgf").write_text(text := "(;B[aa])(;B[hh]TR[aa])")
    done = ttt("shell", input="LOAD a.sgf\na1\nSAVE a.sgf")
    assert "not carried over" in done.stdout and "the other games" in done.stdout
    assert "it holds 2 games" in done.stderr and (tmp_path / "a.sgf").read_text() == text


def test_a_position_keeps_its_stones_and_leaves_the_set_up_open(ttt):
    rows = ["--position", "XX./OO./..."]
    output = ttt("play", *rows, "--sign", "O").stdout
    assert " 1  X  X  ." in output and "medium bot (X), Player 2 (O)" in output
    assert ttt("play", *rows, *PEOPLE, "--sign", "O").returncode == 2
    assert "Ann (X) wins" in ttt("shell", *rows, input="PLAYER_NAME 1 Ann\nc1").stdout


def test_a_result_comes_back_with_its_moves(ttt, tmp_path):
    text = "GAME 3x3\nTAG result B+T\nPLAYER_CHOICE 1 b2\n"
    (tmp_path / "a.ttt").write_text(text)
    ttt("play", "a.ttt", "--save", "a.ttt", input="a1\nundo\n")
    assert (tmp_path / "a.ttt").read_text() == text
    ttt("convert", "a.ttt", "a.sgf")
    for number, (typed, has_result) in enumerate(
        [("a1\nUNDO", True), ("UNDO\nb2", True), ("a1\nUNDO\nREDO", False), ("UNDO\na1", False)]
    ):
        for name in ("a.ttt", "a.sgf"):
            ttt("shell", name, input=f"{typed}\nSAVE {number}{name}")
            assert ("wins on time" in ttt("run", f"{number}{name}").stdout) == has_result
