import json
import os
import shutil
import subprocess

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from pseudo_terminal import Terminal
from reference import EXAMPLES

from tttlang.textio import files


@pytest.fixture
def homework(tmp_path):
    (tmp_path / "class/b/deep").mkdir(parents=True)
    shutil.copy(EXAMPLES / "classic.ttt", tmp_path / "class/ada.ttt")
    (tmp_path / "class/b/deep/BO.TTT").write_text("GAME 3x3\nPLAYER_CHOICE 1 b2\n")
    (tmp_path / "class/cy.ttt").write_text("GAME 3x3\nPLAYER_CHOICE 2 b2\n")
    (tmp_path / "class/._cy.ttt").write_bytes(b"\0\5")
    (tmp_path / "class/notes.txt").write_text("no game")


def test_check_prints_diagnostics_and_one_line(ttt, homework):
    done = ttt("check", "class")
    assert done.stdout == "Checked 3 files: 2 valid games, 1 error, 0 warnings.\n"
    place = f"class{os.sep}cy.ttt:2:15"
    assert done.returncode == 1 and done.stderr.startswith(f"{place}: error[wrong-turn]")


def test_summary_and_require_finished(ttt, homework):
    rows = ttt("check", "class", "--summary", "--require-finished").stdout.splitlines()
    assert [row.replace(os.sep, "/").split()[:2] for row in rows[:3]] == [
        ["class/ada.ttt", "ok"],
        ["class/cy.ttt", "FAIL"],
        ["class/b/deep/BO.TTT", "FAIL"],
    ]
    assert "Crosses (X) wins" in rows[0] and "not played out" in rows[2]


def test_check_as_json(ttt, homework):
    done = ttt("check", "class", "--json")
    (data,) = map(json.loads, done.stdout.splitlines())
    assert (data["source"], data["line"], data["code"]) == (f"class{os.sep}cy.ttt", 2, "wrong-turn")
    assert done.stderr == "ttt: passed over 1 other file (1 .txt)\n"


def test_an_empty_folder_is_no_success(ttt):
    assert ttt("check", ".").returncode == 2


@pytest.mark.posix("a named pipe")
def test_a_long_check_shows_progress(tmp_path):
    os.mkfifo(tmp_path / "slow.ttt")
    with Terminal("check", "slow.ttt", cwd=tmp_path) as terminal:
        with open(tmp_path / "slow.ttt", "w", buffering=1) as feed:
            terminal.wait_for(lambda text: feed.write("GAME 3x3\n") and "slow.ttt" in text)
        assert terminal.finish() == 0 and "slow.ttt" not in terminal.text


def test_fmt_rewrites_in_place_and_check_only_tells(ttt, tmp_path):
    path = tmp_path / "a.ttt"
    path.write_bytes(original := "game 3x3\r\nplayer_name 1 René\r\n".encode("cp1252"))
    path.chmod(0o750)
    mode = path.stat().st_mode
    done = ttt("fmt", "--check", ".")
    assert done.returncode == 1 and "-game 3x3\n+GAME 3x3\n" in done.stdout
    assert path.read_bytes() == original
    assert ttt("fmt", ".").returncode == 0
    assert path.read_bytes() == "GAME 3x3\nPLAYER_NAME 1 René\n".encode()
    assert path.stat().st_mode == mode
    assert ttt("fmt", "--check", ".", EXAMPLES).returncode == 0


def test_fmt_leaves_a_file_with_errors_alone(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("game 3x3\noops\n")
    assert ttt("fmt", "a.ttt").returncode == 1
    assert (tmp_path / "a.ttt").read_text() == "game 3x3\noops\n"


def test_fmt_filters_standard_input(ttt):
    assert ttt("fmt", "-", input="game 3x3").stdout == "GAME 3x3\n"


@pytest.mark.parametrize(
    "data",
    [
        "GAME 3x3\nPLAYER_NAME 1 五目、\n".encode("shift_jis"),
        "GAME 3x3\n# あ\n".encode("shift_jis"),
        "GAME 3x3\nPLAYER_NAME 1 黑\n".encode("gbk"),
        "GAME 3x3\n# привет\n".encode("cp1251"),
        "GAME 3x3\n# \ud800\n".encode("utf-16", "surrogatepass"),
        "GAME 3x3\n# é".encode("utf-16")[:-1],
    ],
)
def test_fmt_leaves_alone_and_names_a_file_that_it_cannot_decode(ttt, tmp_path, data):
    (tmp_path / "a.ttt").write_bytes(data)
    (tmp_path / "b.ttt").write_text("game 3x3")
    done = ttt("fmt", ".")
    assert done.returncode == 2 and "a.ttt is left alone" in done.stderr
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == [data, b"GAME 3x3\n"]


@pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]])
def test_the_file_is_locked_before_it_is_read(ttt, tmp_path, monkeypatch, command):
    (path := tmp_path / "a.ttt").write_text("game 3*3\n" if "--fix" in command else "game 3x3\n")
    lock = files.locked

    def after_another_save(name):
        with path.open("a") as other:
            other.write("# saved just now\n")
        return lock(name)

    monkeypatch.setattr(files, "locked", after_another_save)
    assert ttt(*command, "a.ttt").returncode == 0
    assert path.read_text().upper() == "GAME 3X3\n# SAVED JUST NOW\n"


@pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]])
def test_only_a_file_that_needs_changing_must_be_writable(ttt, tmp_path, monkeypatch, command):
    (tmp_path / "tidy.ttt").write_text("GAME 3x3\n")
    (tmp_path / "a.ttt").write_text("game 3*3\n" if "--fix" in command else "game 3x3\n")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert ttt(*command, "tidy.ttt").returncode == 0
    done = ttt(*command, "a.ttt")
    assert done.returncode == 2 and "a.ttt: permission denied" in done.stderr
    assert ttt("fmt", "--check", "a.ttt").returncode == 1


@pytest.mark.posix("a limit on the size of files")
def test_fmt_names_the_file_when_the_disk_is_full(tmp_path):
    (tmp_path / "a.ttt").write_text("game 3x3\n" * 1000)
    command = ["sh", "-c", "ulimit -f 1; exec ttt fmt a.ttt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "ttt: cannot write a.ttt: file too large\n")
