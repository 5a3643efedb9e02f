"""Failures, as any command reports them."""

import subprocess

import pytest
from reference import EXAMPLES


@pytest.mark.posix("head")
def test_piped_into_head(tmp_path):
    (tmp_path / "many.ttt").write_text("GAME 20x20\n" * 2000)
    done = subprocess.run(
        "ttt run many.ttt | head -1", shell=True, cwd=tmp_path, capture_output=True
    )
    assert done.stderr == b"" and done.stdout.startswith(b"many.ttt, game 1")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.ttt", "no such file"), (".", "folder"), ("a.png", "not a text file")]
)
def test_an_unreadable_file_gets_one_line_and_the_rest_still_run(ttt, tmp_path, name, cause):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    done = ttt("run", name, EXAMPLES / "draw.ttt")
    assert done.returncode == 2 and "Draw" in done.stdout
    assert done.stderr.count("\n") == 1 and cause in done.stderr


def test_diagnostics_past_a_hundred_are_counted(ttt):
    done = ttt("run", "-", input="GAME 3x3\n" + "oops\n" * 130)
    assert done.stderr.count("error[syntax]") == 100 and "30 more diagnostics" in done.stderr


@pytest.mark.posix("a control character in a file's name")
def test_text_cannot_steer_the_terminal(ttt, tmp_path):
    (tmp_path / "\x1b[2J.ttt").write_text("GAME 3x3\nSHOW\n\x1b[2J \u202e\n")
    done = ttt("run", "\x1b[2J.ttt")
    assert "U+001B" in done.stderr and not set(done.stdout + done.stderr) & {"\x1b", "\u202e"}


@pytest.mark.parametrize("arguments", ["--version", "--help", "bots", "run --help"])
@pytest.mark.posix("/dev/full")
def test_a_full_disk_gets_one_line(arguments):
    done = subprocess.run(f"ttt {arguments} >/dev/full", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "ttt: cannot write the output: no space left on device\n",
    )


@pytest.mark.posix("bash")
def test_running_out_of_memory_gets_one_line():
    command = "ulimit -v 600000; ttt solve --size 7 --win-length 5 --memory 30000"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "enough memory" in done.stderr
