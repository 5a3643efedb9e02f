"""What Windows does differently. scripts/test-windows runs these there; most hold everywhere."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from arena.helpers import GOMOKU, assert_nothing_is_left, brain, match, wait_until
from reference import EXAMPLES

import tttlang
from tttlang.arena.entrants.launch import windows_words
from tttlang.cli.wildcards import expand_wildcards
from tttlang.textio.files import is_same_file, replacing

only_there = pytest.mark.skipif(os.name != "nt", reason="only Windows behaves so")


def test_fmt_and_fix_rewrite_a_file(ttt, tmp_path):
    (path := tmp_path / "a.ttt").write_bytes(b"game 3*3\r\n")
    assert ttt("check", "--fix", "a.ttt").returncode == ttt("fmt", "a.ttt").returncode == 0
    assert path.read_bytes() == b"GAME 3x3\n" and list(tmp_path.iterdir()) == [path]


@only_there
def test_a_save_waits_for_a_brief_reader_and_names_a_lasting_one(ttt, tmp_path):
    (path := tmp_path / "a.ttt").write_text("game 3x3\n")
    with path.open() as reader:
        assert "cannot write a.ttt: it is open in another program" in ttt("fmt", "a.ttt").stderr
        assert list(tmp_path.iterdir()) == [path]
        with replacing(path) as stream:
            stream.write("new")
            threading.Timer(0.05, reader.close).start()
    assert path.read_text() == "new"


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("check *.ttt", "check a.ttt b[1].ttt"),
        ("check b[1].t?? *.sgf", "check b[1].ttt *.sgf"),
        ("check . --exclude *.ttt --include=*.ttt", "check . --exclude *.ttt --include=*.ttt"),
        ("play --sign * --sign $PATH", "play --sign * --sign $PATH"),
    ],
)
def test_which_words_are_expanded(tmp_path, monkeypatch, words, meant):
    monkeypatch.chdir(tmp_path)
    for name in ("a.ttt", "b[1].ttt"):
        (tmp_path / name).touch()
    assert expand_wildcards(words.split()) == meant.split()


@only_there
def test_wildcards_with_and_without_typer(ttt, tmp_path):
    for name in ("a.ttt", "b.ttt", "c.txt", "d.txt"):
        (tmp_path / name).write_text("GAME 3x3\n")
    for words in (["*.ttt"], ["*.TTT", "--size=3x3"], [".", "--exclude", "*.txt"]):
        assert ttt("check", *words).stdout.startswith("Checked 2 files: 2 valid games")
    assert "cannot read *.sgf: no file matches it" in ttt("check", "*.sgf").stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r'"C:\Program Files\a.exe" --net="b c"', [r"C:\Program Files\a.exe", "--net=b c"]),
        (r"'C:\my bots\a.exe' 'b c\'", [r"C:\my bots\a.exe", "b c\\"]),
        (r"C:\O'Neil\a.exe C:\O'Neil\#1", [r"C:\O'Neil\a.exe", r"C:\O'Neil\#1"]),
    ],
)
def test_a_windows_command_is_split(command, words):
    assert windows_words(command) == words


def test_a_quoted_brain_plays_and_its_children_end_with_it(ttt, tmp_path):
    (folder := tmp_path / "my bots").mkdir()
    script = shutil.copy(Path(__file__).parent / "arena" / "fake_brain.py", folder)
    spec = f'pbrain:"{sys.executable}" "{script}" none pids'
    assert match(ttt, spec, "random", *GOMOKU, "--games=2", "--jobs=62")["games"] == 2
    assert_nothing_is_left(tmp_path)


@only_there
def test_a_brain_and_its_children_end_when_we_are_killed(tmp_path):
    words = ["play", *GOMOKU, "--player", brain("stuck"), "--player", "human"]
    pids = tmp_path / "pids"
    with subprocess.Popen([sys.executable, "-m", "tttlang", *words], cwd=tmp_path) as game:
        wait_until(lambda: pids.exists() and pids.read_text())
        game.kill()
    assert_nothing_is_left(tmp_path)


def test_a_python_bot_may_print_any_character(ttt, tmp_path):
    bot = "def choose(game):\n    print('┼')\n    return game.free_points()[0]\n"
    (tmp_path / "a.py").write_text(bot, "utf-8")
    words = ["match", "py:a.py:choose", "random", "--games=1", "--log=log"]
    assert ttt(*words, env={"PYTHONIOENCODING": "cp1252"}).returncode == 0
    assert "┼" in (tmp_path / "log" / "game-0001.log").read_text("utf-8")


def test_a_backslash_in_a_match_file_is_explained(ttt, tmp_path):
    (tmp_path / "m.toml").write_text('out = "C:\\Users\\m.ttt"\n')
    assert "single quotes" in ttt("match", "--config", "m.toml").stderr


@pytest.mark.parametrize("kind", ["psq", "ttt"])
@pytest.mark.slow
def test_standard_output_has_the_bytes_of_a_file(ttt, tmp_path, kind):
    (tmp_path / "a.ttt").write_text("GAME 15x15\nWIN_LENGTH 5\nPLAYER_NAME 1 五\n", "utf-8")
    ttt("convert", "a.ttt", f"b.{kind}")
    piped = subprocess.check_output(["ttt", "convert", "a.ttt", "-", "--to", kind], cwd=tmp_path)
    assert piped == (tmp_path / f"b.{kind}").read_bytes()


def test_psq_in_a_text_file_has_one_cr_a_line(tmp_path):
    (record,) = tttlang.load(EXAMPLES / "gomoku.ttt")
    tttlang.save(record, tmp_path / "a.psq")
    with open(tmp_path / "b.psq", "w", encoding="utf-8") as stream:
        tttlang.save(record, stream)
    assert (tmp_path / "b.psq").read_bytes() == (tmp_path / "a.psq").read_bytes()


def test_a_reader_that_leaves_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "tttlang", "enumerate"], **pipes) as lister:
        lister.stdout.readline()
        lister.stdout.close()
        assert (lister.stderr.read(), lister.wait()) == (b"", 0)


def test_files_without_numbers_are_not_all_the_same(tmp_path, monkeypatch):
    numberless = os.stat_result((0o100644, 0, 7, 1, 0, 0, 0, 0, 0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda *_, **__: numberless)
        same = is_same_file(tmp_path / "a", tmp_path / "a"), is_same_file(tmp_path / "a", "b")
    assert same == (True, False)
