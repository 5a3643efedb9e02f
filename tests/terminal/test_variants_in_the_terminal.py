"""Variants in `play`, the shell, `replay` and the help."""

import json

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import END, ENTER, LEFT, UP, Terminal

from tttlang import Point
from tttlang.language.named_games import NAMES, script_of
from tttlang.terminal.shell.help import help_text

PEOPLE = ["--player", "human", "--player", "human", "--save", "a.ttt"]


def saved_moves(ttt):
    game = json.loads(ttt("run", "--json", "a.ttt").stdout)
    return " ".join(Point(choice["x"], choice["y"]).name for choice in game["choices"])


def click(terminal, letter, row_start):
    """Click where the column under this letter meets the line that starts so."""
    lines = terminal.text.splitlines()
    letters = next(line for line in lines if line.split()[:2] == ["a", "b"])
    row = next(n for n, line in enumerate(lines) if line.startswith(row_start))
    terminal.click(letters.index(letter), row)


def test_under_gravity_letters_and_digits_are_columns_and_not_commands(ttt):
    typed = "h\nq\nu\nr\n7\nb\nundo\nz\nh1\nhelp\nquit\nb"
    done = ttt("play", "--variant", "connect-four", "--size", "21x3", *PEOPLE, input=typed)
    assert saved_moves(ttt) == "h3 q3 u3 r3 g3"
    for words in ("Type a column such as", "Column z is off", "mid-air", "may take", "in full"):
        assert words in done.stdout


def test_row_first_leaves_three_coordinates_alone(ttt):
    ttt("play", "--variant", "qubic", "--row-first", *PEOPLE, input="(1,2,3)\n1 6")
    assert saved_moves(ttt) == "i2 f1"


@pytest.mark.parametrize("name", ["tic-tac-toe", "connect-four"])
def test_a_named_game_begins_without_questions(ttt, name):
    done = ttt("play", "--variant", name, input="quit")
    assert done.returncode == 0 and "to move" in done.stdout and "Your sign" not in done.stdout


def test_play_takes_a_file_s_rules_and_seats(ttt, tmp_path):
    (tmp_path / "three.ttt").write_text("GAME 5x4\nPLAYERS 3\nRULE GRAVITY\n")
    assert "Move 3: Player 3 (A) takes a2" in ttt("play", "three.ttt", input="a\na\na").stdout
    done = ttt("play", "--variant", "three.ttt", "--first", "human", input="a")
    assert "Move 3: medium bot (A)" in done.stdout
    assert "--variant pente" in ttt("play", "pente").stderr


def test_minimax_is_judged_by_the_moves_that_are_left(ttt, tmp_path):
    (tmp_path / "short.ttt").write_text("GAME 5x5\nMOVE_LIMIT 2\n")
    seats = ["--player", "human", "--player", "minimax"]
    assert "Draw after 2" in ttt("play", "--variant", "short.ttt", *seats, input="a1").stdout
    done = ttt("play", "--variant", "vanishing", *seats)
    assert done.returncode == 2 and "too large for minimax" in done.stderr


def test_the_shell_opens_a_named_game_and_refuses_a_column_without_gravity(ttt):
    done = ttt("shell", "--variant", "qubic", input="(1,2,3)\nok\nSAVE a.ttt")
    assert "layer 4" in done.stdout and "'ok' is not a statement" in done.stderr
    assert saved_moves(ttt) == "i2"


def test_help_lists_and_shows_the_games_and_fits_a_terminal(ttt):
    listed = ttt("help", "games").stdout
    assert all(f"\n  {name} " in f"\n{listed}" for name in NAMES)
    assert script_of("pente") in ttt("shell", input="HELP Pente").stdout
    assert script_of("connect-four").strip() in help_text("connect4")
    assert "loses instead" in help_text("misere") and "GAME 3x3" in help_text("misere")
    assert "RULE GRAVITY" in help_text("gravity") and help_text("chess") is None
    for topic in (None, "games", "rule"):
        assert max(map(len, help_text(topic).splitlines())) < 80


def test_under_gravity_the_cursor_and_the_mouse_choose_columns(ttt, tmp_path):
    arguments = ["play", "--variant", "connect-four", *PEOPLE]
    with Terminal(*arguments, cwd=tmp_path, rows=24, columns=80) as terminal:
        terminal.wait_for(" 6  .  .  . >.<")
        terminal.send(UP + LEFT + ENTER)
        terminal.wait_for(" 5  .  . >.<")
        click(terminal, "g", " 1 ")
        terminal.wait_for("takes g6")
        click(terminal, "g", "    a")
        terminal.wait_for("takes g5")
    assert saved_moves(ttt) == "c6 g6 g5"


@pytest.mark.slow
def test_the_mouse_and_the_cursor_follow_the_small_boards(ttt, tmp_path):
    arguments = ["play", "--variant", "ultimate", *PEOPLE]
    with Terminal(*arguments, cwd=tmp_path, rows=24, columns=80) as terminal:
        terminal.wait_for("[quit]")
        click(terminal, "i", " 7 ")
        terminal.wait_for("small board g1 to i3")
        click(terminal, "a", " 9 ")
        terminal.wait_for("wrong small board")
        click(terminal, "g", " 3 ")
        terminal.wait_for(lambda text: "a7 to c9" in text and ">.<" in text)
        terminal.send(ENTER)
        terminal.wait_for("Move 3")
    assert saved_moves(ttt) == "i7 g3 c7"


@pytest.mark.slow
def test_replay_has_room_for_every_layer_and_its_moves(tmp_path):
    (tmp_path / "a.ttt").write_text("GAME qubic\nPLAYER_CHOICE 1 (4,4,4)\n")
    with Terminal("replay", "a.ttt", cwd=tmp_path, rows=24, columns=80) as terminal:
        terminal.wait_for("q quit")
        terminal.send(END)
        terminal.wait_for(lambda text: all(each in text for each in ("layer 1", "[X]", "1. X p4")))
