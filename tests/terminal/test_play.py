import json
import re

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import CTRL_C, DOWN, ENTER, LEFT, UP, Terminal

PEOPLE = ["--player", "human", "--player", "human"]


def saved(ttt, path="a.ttt"):
    return [json.loads(line) for line in ttt("run", "--json", path).stdout.splitlines()]


def cells(game):
    return " ".join(f"{'abcde'[c['x'] - 1]}{c['y']}" for c in game["choices"])


def test_piped_games_keep_score_and_say_why_a_cell_is_refused(ttt):
    typed = "7\na1\nup\n9 9\n1 2\nhint\nb1\nundo\nb1\nb2\nc1\ny\nresign\nn"
    done = ttt("play", *PEOPLE, "--save", "a.ttt", input=typed)
    for words in (
        "already taken",
        "not a cell",
        "off the 3x3",
        "Hint for",
        "(X) 1, Player 2 (O) 1",
    ):
        assert words in done.stdout
    first, second = saved(ttt)
    assert (done.returncode, cells(first), second["resigned"]) == (0, "a1 a2 b1 b2 c1", 1)


def test_row_first(ttt):
    ttt("play", *PEOPLE, "--size", "5x3", "--row-first", "--save", "a.ttt", input="1 5\nb3")
    assert cells(saved(ttt)[0]) == "e1 b3"


def test_a_record_goes_on_with_its_bot_and_a_file_keeps_its_earlier_games(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("# keep me\nGAME 4x4")
    ttt("play", "--player", "human", "--player", "rules", "--save", "a.ttt", input="b2")
    ttt("play", "a.ttt", "--save", "a.ttt", input="b1")
    earlier, game = saved(ttt)
    assert earlier["width"] == 4 and cells(game).endswith("b1 b3")
    assert (tmp_path / "a.ttt").read_text().startswith("# keep me\n")


def test_save_spares_a_file_that_is_no_script(ttt, tmp_path):
    (tmp_path / "essay.txt").write_text("Dear all")
    assert ttt("play", *PEOPLE, "--save", "essay.txt", input="b2").returncode != 0
    assert (tmp_path / "essay.txt").read_text() == "Dear all"


def test_a_seed_fixes_sixteen_bots(ttt):
    arguments = [
        "play",
        "--size",
        6,
        "--first",
        "random",
        "--seed",
        5,
        *["--player", "medium"] * 16,
    ]
    first, second = (ttt(*arguments).stdout.split("The record")[0] for _ in range(2))
    assert first == second and "Move 17" in first


@pytest.mark.parametrize(
    "arguments",
    [["--player", "human"], [*PEOPLE, "--player", "stronk"], ["--sign", "XY"], ["--first", "3"]],
)
def test_bad_options(ttt, arguments):
    done = ttt("play", *arguments)
    assert done.returncode == 2 and arguments[-2] in done.stderr


def test_a_newcomer_plays_the_computer_and_leaves_with_a_record(ttt, tmp_path):
    with Terminal("play", cwd=tmp_path, columns=200) as terminal:
        terminal.wait_for("Your sign")
        terminal.send("o\r")
        terminal.wait_for("Level")
        terminal.send("strong\r")
        terminal.wait_for("Player 1 (O) to move")
        terminal.send("".join(f"{digit}\r" for digit in range(1, 10)))
        terminal.wait_for("Another game?")
        terminal.send("n\r")
        assert terminal.finish() == 0
        (game,) = saved(ttt, re.search(r"record is in (\S+)", terminal.text)[1])
    assert game["status"] != "unfinished" and game["winner"] != 1
    assert ("strong bot (X) wins" if game["winner"] else "Draw") in terminal.text


def test_three_people_use_keys_mouse_and_typing(ttt, tmp_path):
    arguments = [*PEOPLE, "--player", "human", "--size", "5x5", "--sign", "🐱", "--save", "a.ttt"]
    with Terminal("play", *arguments, cwd=tmp_path) as terminal:

        def click(row_start, column):
            rows = terminal.text.splitlines()
            terminal.click(
                column, next(n for n, row in enumerate(rows) if row.startswith(row_start))
            )

        terminal.wait_for("(🐱) to move")
        terminal.send(LEFT + ENTER)
        terminal.wait_for("takes b3")
        click(" 3 ", 3 + 4 * 4 + 1)
        terminal.wait_for("takes e3")
        terminal.send(ENTER)
        terminal.wait_for("already taken")
        terminal.send("a1\r")
        terminal.wait_for("Move 3")
        click("[undo]", 2)
        terminal.wait_for("Taken back")
        terminal.send(f"a5\rb2\re5\rd1\r{DOWN}{UP}b4\r")
        terminal.wait_for("Player 1 (🐱) wins")
        assert cells(saved(ttt)[0]) == "b3 e3 a5 b2 e5 d1 b4"


@pytest.mark.slow
def test_two_bots_play_while_we_watch(ttt, tmp_path):
    with Terminal("play", *["--player", "strong"] * 2, "--save", "a.ttt", cwd=tmp_path) as terminal:
        terminal.wait_for("Draw after 9 moves")
    assert saved(ttt)[0]["status"] == "draw"


def test_a_thinking_bot_can_be_interrupted(tmp_path):
    arguments = ["--size", 15, "--win-length", 5, "--player", "mcts:time=1000", "--player", "human"]
    with Terminal("play", *arguments, cwd=tmp_path) as terminal:
        terminal.wait_for("Thinking")
        terminal.send(CTRL_C)
        terminal.wait_for("is paused")
        terminal.send(ENTER)
        terminal.wait_for("Thinking")
        terminal.send("quit\r")
        assert terminal.finish() == 0


def test_a_person_plays_their_own_program_but_a_file_never_starts_it(ttt, tmp_path):
    (tmp_path / "Bot.py").write_text(
        "def choose(game):\n    open('ran', 'w')\n    return ['a1', 'c1'][game.move_count // 2]\n"
    )
    seats = ["--player", "human", "--player", "py:Bot.py:choose"]
    done = ttt("play", *seats, "--save", "a.ttt", input="b2\nundo\nb3\nc3\na2")
    assert cells(saved(ttt)[0]) == "b3 a1 c3 c1 a2"
    assert "did not move" in done.stdout and "IndexError" in done.stdout and "line 3" in done.stdout
    (tmp_path / "ran").unlink()
    assert "to move" in ttt("play", "a.ttt").stdout and not (tmp_path / "ran").exists()
    assert ttt("play", *seats[:3], "py:Bot.py:nothing").returncode == 2


def test_a_person_plays_a_brain(ttt):
    seats = ["--player", "human", "--player", "pbrain:pbrain-ttt"]
    assert "Move 2" in ttt("play", *seats, "--size", 9, "--win-length", 5, input="a1").stdout


def test_saving_into_a_pasted_list_is_refused_in_one_line(ttt, tmp_path):
    (tmp_path / "a.txt").write_text("1. h8 h9\n2. h10\n")
    done = ttt("play", "a.txt", "--save", "a.txt", input="a1\n")
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "another format" in done.stderr
    assert (tmp_path / "a.txt").read_text() == "1. h8 h9\n2. h10\n"
