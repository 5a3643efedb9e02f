import json

import pytest
from pseudo_terminal import Terminal
from reference import EXAMPLES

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_fix_keeps_every_other_byte(ttt, tmp_path, encoding):
    text = "{}\r\nplayer_name 1 René\r\t{}\t# é\n\n{}  \r\nplayer_choice {} c3\nEXIT\n1. START"
    wrong = text.format("game 3*3", "1. player_choice René a1", "PLAYER2_CHOICE b2", "x")
    right = text.format("game 3x3", "player_choice 1 a1", "PLAYER_CHOICE 2 b2", "1")
    (tmp_path / "a.ttt").write_bytes(wrong.encode(encoding))
    done = ttt("check", "--fix", "a.ttt")
    assert done.returncode == 0 and "Fixed 4 lines of a.ttt" in done.stderr
    assert (tmp_path / "a.ttt").read_bytes() == right.encode(encoding)
    assert "Fixed" not in ttt("check", "--fix", "a.ttt").stderr


def test_a_command_line_without_its_command(ttt):
    assert "" != ttt("help").stdout == ttt("--help").stdout
    assert "--against" in ttt("help", "check").stdout
    assert "UNDO [n]" in ttt("help", "undo").stdout
    assert "Crosses (X) wins" in ttt(EXAMPLES / "classic.ttt").stdout
    assert "cannot read gone.ttt" in ttt("gone.ttt").stderr


def test_help_in_play(ttt, tmp_path):
    words = ["play", "--player", "human", "--player", "human"]
    assert "undo takes your move back" in ttt(*words, input="help\n").stdout
    with Terminal(*words, cwd=tmp_path) as terminal:
        terminal.wait_for(lambda text: "to move" in text)
        terminal.send("help\r")
        terminal.wait_for(lambda text: "quit leaves" in text)


def test_help_and_quit_at_the_opening_questions(ttt):
    done = ttt("play", input="help\nH\nhelp\nquit\nweak\n")
    assert done.stdout.count("quit leaves") == 2 and done.returncode == 0
    assert "Try again" not in done.stdout and "to move" not in done.stdout


@pytest.mark.parametrize("moves", ["1. h8 i9\n2. h9 i8\n", "h8 i9, h9\n", "h8i9h9\nh8h9\n"])
def test_fmt_says_once_that_a_move_list_is_no_script(ttt, tmp_path, moves):
    (tmp_path / "a.ttt").write_text(moves)
    done = ttt("fmt", "a.ttt")
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    advised = done.stderr.split("; ttt ")[1].split(" makes ")[0]
    assert (
        ttt(*advised.split()).returncode == 0 and ttt("fmt", "--check", "new.ttt").returncode == 0
    )


@pytest.mark.parametrize(
    ("command", "status", "said", "unsaid"),
    [
        ("convert a.ttt b.pdf --worksheet", 2, ".html", "--to"),
        ("convert a.ttt b.html --handout", 2, ".ttt", "--review"),
        ("analyse a.ttt", 1, "five in a row", "--back"),
        ("analyse --win-length 6", 2, "five in a row", "--back"),
    ],
)
def test_a_refusal_names_only_what_would_help(ttt, tmp_path, command, status, said, unsaid):
    (tmp_path / "a.ttt").write_text("GAME 3x3\nRESIGN 1\n")
    done = ttt(*command.split())
    assert done.returncode == status and said in done.stderr and unsaid not in done.stderr
