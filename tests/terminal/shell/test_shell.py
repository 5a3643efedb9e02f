import json
import re
import signal

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from pseudo_terminal import CTRL_C, CTRL_D, UP, Terminal
from reference import EXAMPLES, new_game

from tttlang import Record
from tttlang.engine import DEFAULT_ENGINE
from tttlang.session.session import Session
from tttlang.terminal.shell.prompt import Suggester


def saved_game(ttt, path):
    return json.loads(ttt("run", "--json", path).stdout)


def cells(game):
    return [(choice["x"], choice["y"]) for choice in game["choices"]]


def test_short_moves_and_errors_that_change_nothing(ttt):
    typed = (
        "PLAYER_CHOICE 2 a1\nPLAYER_NAME 1 Ada\n7\na1\noops\n2 2\n(3,1)\n0\nsave a.ttt\nexit\nb3"
    )
    done = ttt("shell", input=typed)
    assert done.returncode == 1 and done.stderr.count("error[") == 4 and ">" not in done.stdout
    game = saved_game(ttt, "a.ttt")
    assert cells(game) == [(1, 1), (2, 2), (3, 1)] and game["players"][0]["name"] == "Ada"


def test_a_set_up_that_fails_can_be_mended(ttt):
    done = ttt(input="GAME 2x2\na1\nWIN_LENGTH 2\na1\nb1\na2")
    assert "no-line-fits" in done.stderr and "Player 1 (X) wins" in done.stdout


def test_a_failed_load_leaves_the_game_and_a_pipe_never_overwrites(ttt, tmp_path):
    (tmp_path / "bad.ttt").write_text("GAME 9x9\noops")
    done = ttt("shell", input="b2\nLOAD bad.ttt\nLOAD gone.ttt\nSAVE bad.ttt\nSAVE a.ttt")
    assert "bad.ttt:2:1" in done.stderr and done.stderr.count("error[file]") == 2
    assert cells(saved_game(ttt, "a.ttt")) == [(2, 2)]
    assert (tmp_path / "bad.ttt").read_text() == "GAME 9x9\noops"


def test_a_file_goes_on(ttt):
    done = ttt("shell", EXAMPLES / "gomoku.ttt", input="UNDO\nRESIGN 2\nSAVE a.sgf")
    game = saved_game(ttt, "a.sgf")
    assert done.returncode == 0 and (game["winner"], game["tags"]) == (1, {"event": "Example game"})


def test_resume_brings_back_set_up_and_play_until_saved(ttt):
    ttt("shell", input="GAME 4x4\nPLAYERS 3")
    ttt("shell", "--resume", input="WIN_LENGTH 4\na1\nb1\nUNDO\nTAG k v\nc1")
    ttt("shell", input="HELP")
    ttt("shell", "--resume", input="SAVE a.ttt")
    game = saved_game(ttt, "a.ttt")
    assert (cells(game), game["to_move"], game["tags"]) == ([(1, 1), (3, 1)], 3, {"k": "v"})
    assert ttt("shell", "--resume").returncode == 2


def test_redo_brings_back_a_move_with_its_note_and_variations(ttt):
    typed = "b2|b1|NOTE Slow|VARIATION|a1|END_VARIATION|c3|UNDO|UNDO|# hm|REDO|REDO|REDO|LIST"
    done = ttt("shell", input=typed.replace("|", "\n"))
    assert done.stderr.count("error[") == 1 and "nothing to redo" in done.stderr
    assert done.stdout.endswith(
        "GAME 3x3\nPLAYER_CHOICE 1 (2,2)\nPLAYER_CHOICE 2 (2,1)\nNOTE Slow\nVARIATION\n"
        "  PLAYER_CHOICE 2 (1,1)\nEND_VARIATION\nPLAYER_CHOICE 1 (3,3)\n# hm\n"
    )


def test_a_bad_position_discards_the_rows_and_a_save_closes_variations(ttt, tmp_path):
    typed = "ROW XX|a1|ROW X..|ROW ...|ROW ...|b2|VARIATION|c3|VARIATION|NOTE Next|SAVE a.ttt"
    assert ttt("shell", input=typed.replace("|", "\n")).stderr.count("error[bad-position]") == 1
    assert (tmp_path / "a.ttt").read_text().splitlines()[1:] == [
        *["ROW X..", "ROW ...", "ROW ...", "FIRST_PLAYER 2", "PLAYER_CHOICE 2 (2,2)", "VARIATION"],
        *["  PLAYER_CHOICE 2 (3,3)", "#     NOTE Next", "END_VARIATION"],
    ]


def test_shell_and_play_start_from_a_position(ttt):
    rows = ["--position", "XO./.X./..O"]
    assert "Player 1 (X) wins after 3" in ttt("shell", *rows, input="a3\na2\nc1").stdout
    assert "Player 1 (X) wins after 3" in ttt("play", *rows, input="a3\na2\nc1").stdout
    assert "Player 2 (O) to move" in ttt("play", "--position", "X../.../...").stdout
    for command in ("shell", "play", "gui", "solve", "enumerate"):
        done = ttt(command, "--position", "XO./.?./..O")
        assert done.returncode == 2 and "'?' is nobody's sign" in done.stderr


def test_completion_follows_grammar_and_game():
    session = Session.of_record(Record(new_game(2, 2, 2, moves="a1")), DEFAULT_ENGINE)

    def offered(text):
        found = Suggester(lambda: session).get_completions(Document(text), CompleteEvent())
        return [completion.text for completion in found]

    assert offered("player_c") == ["PLAYER_CHOICE"]
    assert offered("PLAYER_CHOICE ") == ["2"]
    assert offered("PLAYER_CHOICE 2 ") == ["b1", "a2", "b2", "(2,1)", "(1,2)", "(2,2)"]
    assert offered("b") == ["BLOCKED", "b1", "b2"]
    assert offered("WIN_LENGTH 2 ") == ["EXACT"]
    assert offered("RESIGN ") == ["1", "2"]


def prompt_is(wanted):
    return lambda text: text.rstrip().endswith(wanted)


def test_a_whole_game_on_a_terminal(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("old")
    with Terminal(cwd=tmp_path, rows=90) as terminal:
        assert "Type a cell" in terminal.wait_for(prompt_is("Player 1 (X)>"))
        terminal.send("5\r")
        assert "[X]" in terminal.wait_for(prompt_is("Player 2 (O)>"))
        terminal.send("nonsense" + CTRL_C)
        terminal.wait_for(lambda text: "nonsense" in text and prompt_is("(O)>")(text))
        terminal.send("\x1b[200~b1\r\na1\rb2\nc3\ra3\x1b[201~")
        assert "cell-taken" in terminal.wait_for(prompt_is("(X)> a3"))
        terminal.send("\r")
        terminal.wait_for(prompt_is("(O)>"))
        terminal.send("resi\t")
        terminal.wait_for("> RESIGN")
        terminal.send(" 2\r")
        terminal.wait_for(prompt_is("game over>"))
        for answer, reply in (("n", "Not saved"), ("y", "Saved a.ttt")):
            assert (tmp_path / "a.ttt").read_text() == "old"
            terminal.send("SAVE a.ttt\r")
            terminal.wait_for(prompt_is("Replace it? [y/N]"))
            terminal.send(f"{answer}\r")
            terminal.wait_for(lambda text, reply=reply: reply in text and prompt_is("over>")(text))
        terminal.send(CTRL_D)
        assert terminal.finish() == 0
    assert saved_game(ttt, "a.ttt")["resigned"] == 2


def test_a_killed_terminal_keeps_game_and_history(tmp_path):
    with Terminal("shell", cwd=tmp_path) as terminal:
        terminal.wait_for("(X)>")
        terminal.send("PLAYER_CHOICE 1 c3\r")
        terminal.wait_for("(O)>")
        terminal.process.kill(signal.SIGKILL)
    with Terminal("shell", "--resume", cwd=tmp_path) as terminal:
        assert " 3  .  . [X]" in terminal.wait_for("(O)>")
        terminal.send(UP)
        terminal.wait_for("(O)> PLAYER_CHOICE 1 c3")
        row = terminal.screen.buffer[terminal.screen.cursor.y]
        assert row[len("Player 2 (O)> ")].fg == "blue"


def test_a_later_game_does_not_replace_one_saved_in_another_format(ttt, tmp_path):
    done = ttt("shell", input="b2\nSAVE a.sgf\na1\nSAVE a.sgf\nGAME 4x4\nc3\nSAVE a.sgf")
    assert done.stderr.count("error[file]") == 1 and "holds 1 game" in done.stderr
    assert cells(saved_game(ttt, "a.sgf")) == [(2, 2), (1, 1)]


def test_a_file_that_changes_during_the_question_is_kept_and_the_user_told(tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 4x4\n")
    with Terminal("shell", cwd=tmp_path) as terminal:
        terminal.wait_for(">")
        terminal.send("b2\rSAVE a.ttt\r")
        terminal.wait_for("Replace it?")
        (tmp_path / "a.ttt").write_text("GAME 5x5\n")
        terminal.send("y\r")
        terminal.wait_for("it has changed since it was read")
    assert (tmp_path / "a.ttt").read_text() == "GAME 5x5\n"


def test_comments_on_the_shells_own_commands_are_saved(ttt, tmp_path):
    ttt("shell", input="b2\nUNDO\nREDO # one\nLIST # two\nSAVE a.ttt # three")
    saved = (tmp_path / "a.ttt").read_text()
    assert saved == "GAME 3x3\nPLAYER_CHOICE 1 (2,2)\n# one\n# two\n# three\n"


def test_an_expected_error_is_saved_with_its_statement_and_is_no_move(ttt, tmp_path):
    typed = "b2|EXPECT ERROR cell-taken # why|5|a1|UNDO|UNDO|SAVE a.ttt"
    done = ttt("shell", input=typed.replace("|", "\n"))
    assert done.returncode == 0 and "Refused with cell-taken, as expected." in done.stdout
    assert (tmp_path / "a.ttt").read_text() == (
        "GAME 3x3\nPLAYER_CHOICE 1 (2,2)\n"
        "EXPECT ERROR cell-taken  # why\nPLAYER_CHOICE 2 (2,2)\nUNDO\n"
    )
    assert cells(saved_game(ttt, "a.ttt")) == []


def test_an_expectation_that_fails_or_still_waits_leaves_no_line(ttt, tmp_path):
    typed = "b2|?|a1|?|SHOW|?|UNDO 2|?|oops|?|12|c3|?|SAVE a.ttt"
    done = ttt("shell", input=typed.replace("|", "\n").replace("?", "EXPECT ERROR off-board"))
    assert done.stderr.count("error[expect-failed]") == 4 and "no statement follows" in done.stderr
    saved = (tmp_path / "a.ttt").read_text()
    assert saved == "GAME 3x3\nPLAYER_CHOICE 1 (2,2)\nPLAYER_CHOICE 2 (3,3)\n"
    assert ttt("shell", input="EXPECT ERROR game-over\nEXIT").returncode == 1


@pytest.mark.parametrize(
    "before", ["SHOW", "HINT", "START", "b|NOTE hm|a|UNDO 2", "EXPECT TURN 1", "RESIGN 1|UNDO"]
)
@pytest.mark.slow
def test_the_set_up_can_be_changed_while_no_move_stands(ttt, before):
    typed = f"NOTE Mine|{before}|PLAYERS 99|PLAYERS 3|FIRST_PLAYER 3|c|WIN_LENGTH 2|SAVE a.ttt"
    done = ttt("shell", "--variant", "connect-four", input=typed.replace("|", "\n"))
    assert re.findall(r"error\[(.*?)\]", done.stderr) == ["out-of-range", "already-started"]
    game = saved_game(ttt, "a.ttt")
    assert (len(game["players"]), game["to_move"], cells(game)) == (3, 1, [(3, 6)])


def test_a_changed_set_up_keeps_a_files_words_and_replays(ttt, tmp_path):
    old = "GAME 3x3\nSTART # go\nEXPECT TURN 1\nPLAYER_CHOICE 1 b2\nNOTE Hm\nTAG k v\nEXIT\n"
    (tmp_path / "a.ttt").write_text(old)
    done = ttt("shell", "a.ttt", input="UNDO\nFIRST_PLAYER 2\na1\nSAVE a.ttt\nquit\noops")
    assert done.returncode == 0 and "warning[already-started]" in done.stderr
    assert (tmp_path / "a.ttt").read_text() == (
        "GAME 3x3\n# START # go\n# EXPECT TURN 1\n# PLAYER_CHOICE 1 b2\n# NOTE Hm\nTAG k v\n"
        "# UNDO\nFIRST_PLAYER 2\nPLAYER_CHOICE 2 (1,1)\nEXIT\n"
    )


def test_piped_input_keeps_its_line_numbers_and_file_names(ttt, tmp_path):
    (tmp_path / "b.ttt").write_text("GAME 4x4\n")
    done = ttt("shell", input="b2\n2,2\nSAVE a\nLOAD b")
    assert done.stderr.startswith("<stdin>:2:1: error[cell-taken]: (2,2) is already taken\n")
    assert (tmp_path / "a").exists() and "Loaded b.ttt" in done.stdout


def test_a_newcomer_sees_what_each_pasted_line_did_in_lines_that_fit(tmp_path):
    with Terminal(cwd=tmp_path, rows=120, columns=44) as terminal:
        terminal.wait_for(prompt_is("(X)>"))
        terminal.send("\x1b[200~b2\nPLAYER_CHOICE 2 b2\nPLAYER_CHOICE 1 a1\n\x1b[201~")
        text = terminal.wait_for(lambda text: "first:" in text and prompt_is("(O)>")(text))
        assert "(X)> b2\n" in text and "(O)> PLAYER_CHOICE 2 b2\nerror[cell-taken]: b2 is" in text
        assert "error[wrong-turn]: it is not the turn of\n  Player 1 (X)\n" in text
        assert "took it in move 1" in text and not re.search(r"stdin|line \d|\d \|", text)
        terminal.send("SAVE mine\rLOAD mine\rquit\r")
        assert terminal.finish() == 0 and "Loaded mine.ttt" in terminal.text
    assert not (tmp_path / "mine").exists()
