"""Help at the command line, and the advice that comes with a refusal."""

import pytest
from pseudo_terminal import Terminal
from reference import EXAMPLES


@pytest.mark.slow
def test_a_command_line_without_its_command(ttt):
    assert "" != ttt("help").stdout == ttt("--help").stdout
    assert "--against" in ttt("help", "check").stdout
    assert "UNDO [n]" in ttt("help", "undo").stdout
    assert "Crosses (X) wins" in ttt(EXAMPLES / "classic.ttt").stdout
    assert "cannot read gone.ttt" in ttt("gone.ttt").stderr


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("moves", ["1. h8 i9\n2. h9 i8\n", "h8 i9, h9\n", "h8i9h9\nh8h9\n"])
def test_fmt_says_once_that_a_move_list_is_no_script(ttt, tmp_path, moves):
    (tmp_path / "a.ttt").write_text(moves)
    done = ttt("fmt", "a.ttt")
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    advised = done.stderr.split("; ttt ")[1].split(" makes ")[0]
    assert (
        ttt(*advised.split()).returncode == 0 and ttt("fmt", "--check", "new.ttt").returncode == 0
    )


@pytest.mark.slow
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
