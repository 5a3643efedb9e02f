from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import END, HOME, LEFT, RIGHT, Terminal
from reference import EXAMPLES

BROKEN = "GAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b2\n"


def test_piped_it_prints_every_position(ttt):
    output = ttt("replay", EXAMPLES / "classic.ttt").stdout
    assert output.count("    a  b  c\n") == 8 and output.endswith("(1,3) to (3,1).\n")


def test_at_and_game(ttt):
    script = "GAME 4x4\noops\n" + (EXAMPLES / "classic.ttt").read_text()
    done = ttt("replay", "-", "--game", 2, "--at", 2, input=script)
    assert done.returncode == 0 and " 1  . [O] .\n 2  .  X  .\n 3  .  .  .\n" in done.stdout
    assert ttt("replay", "-", "--game", 2, "--at", 8, input=script).returncode == 2


def test_an_illegal_move_is_told_after_the_legal_ones(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text(BROKEN)
    done = ttt("replay", "a.ttt")
    assert done.returncode == 1 and "Move 1" in done.stdout and "cell-taken" in done.stderr
    with Terminal("replay", "a.ttt", cwd=tmp_path) as terminal:
        assert "breaks" not in terminal.wait_for("q quit")
        terminal.send(END)
        terminal.wait_for("breaks on line 3: b2 is already taken")
        terminal.send("q")
        assert terminal.finish() == 1


def test_keys(tmp_path):
    with Terminal("replay", EXAMPLES / "classic.ttt", cwd=tmp_path) as terminal:
        terminal.wait_for("The empty board")
        for keys, shown in [
            (RIGHT * 2, ">   2. O b1"),
            (END, "wins after 7 moves"),
            (LEFT, "Move 6:"),
            (HOME, "The empty board"),
        ]:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.send("q")
        assert terminal.finish() == 0


def test_autoplay_follows_the_moves_on_a_board_larger_than_the_window(tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 100x100\nPLAYER_CHOICE 1 a1\nPLAYER_CHOICE 2 cv100")
    with Terminal(
        "replay", "a.ttt", "--delay", 0.01, cwd=tmp_path, rows=20, columns=60
    ) as terminal:
        terminal.wait_for(lambda text: "Move 2" in text and "[O]" in text and "wasd" in text)
        terminal.send("w")
        terminal.wait_for(lambda text: "[O]" not in text and "Move 2" in text)


def test_piped_it_prints_notes_and_variations_and_counts_the_games(ttt):
    done = ttt("replay", "-", input=(EXAMPLES / "annotated.ttt").read_text() + "GAME 3x3\n" * 2)
    assert "| A side loses.\nInstead of move 2:\n  Move 2: Player 2 (O) takes a1" in done.stdout
    assert "  Instead of move 4:\n    Move 4:" in done.stdout and "has 3 games" in done.stderr


def test_variations_other_games_and_playing_on(ttt, tmp_path):
    text = (EXAMPLES / "annotated.ttt").read_text() + "GAME 0x0\nGAME 4x4\n"
    (tmp_path / "a.ttt").write_text(text)
    with Terminal("replay", "a.ttt", cwd=tmp_path, columns=200) as terminal:
        terminal.wait_for(lambda text: "game 1 of 3" in text and "How to answer" in text)
        for keys, shown in [
            ("n", "game 3 of 3: 4x4"),
            ("", "Game 2 cannot be shown. Line"),
            ("p", "game 1 of 3"),
            (RIGHT * 2, "Instead: a1"),
            ("v", "A corner holds."),
            (END + "v", "X blocks at c1"),
            ("b", "O must take a corner"),
            ("bb", "A side loses."),
            ("v" + RIGHT, "takes c3 (in a variation)"),
            ("\r", "Player 2 (O) to move"),
            ("a3\r", "Move 4"),
        ]:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.send("quit\r")
        assert terminal.finish() == 0
        kept = terminal.text.split("The record is in ")[1].split()[0]
    assert ttt("convert", kept, "-", "--to", "pos").stdout == "b2a1c3a3\n"
    assert (tmp_path / "a.ttt").read_text() == text


def test_a_forfeit_is_not_called_a_resignation(ttt):
    tags = "TAG forfeit 2\nTAG termination Player 2 forfeits: it ran out of time"
    output = ttt("replay", "-", input=f"GAME 3x3\n{tags}\nRESIGN 2").stdout
    assert "Player 2 (O) forfeited after 0 moves (it ran out of time)" in output


def test_a_long_note_leaves_a_gomoku_board_whole_on_a_small_terminal(tmp_path):
    notes = "".join(f"NOTE line {n}\n" for n in range(9))
    (tmp_path / "a.ttt").write_text(f"GAME 15x15\n{notes}PLAYER_CHOICE 1 a1\nNOTE x")
    with Terminal("replay", "a.ttt", cwd=tmp_path, rows=24, columns=80) as terminal:
        terminal.wait_for(
            lambda text: all(each in text for each in ("\n  1  .", " 15  .", "line 0"))
        )
        terminal.send("m")
        terminal.wait_for("line 2")
