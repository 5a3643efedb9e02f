"""Which files of a folder `check` and `fmt` take."""

import os
import re
import subprocess

import pytest


@pytest.mark.parametrize(
    "command", [["check", "--summary"], pytest.param(["fmt"], marks=pytest.mark.slow)]
)
@pytest.mark.posix("links and named pipes")
def test_what_is_taken_from_a_folder(ttt, tmp_path, command):
    for name in ("a.ttt", "b.txt", "old/c.ttt", ".git/d.ttt", "env/e.ttt", "env/pyvenv.cfg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("game 3x3\n")
    os.symlink(tmp_path / "old", tmp_path / "link")
    os.mkfifo(tmp_path / "pipe.ttt")

    def names(text):
        return re.findall(r"\./([\w./]+)", text)

    done = ttt(*command, ".", "--exclude", "old/")
    assert names(done.stdout) == ["a.ttt"] and names(done.stderr) == ["b.txt", "pipe.ttt", "link"]
    assert "b.txt: it looks like a script" in done.stderr
    done = ttt(*command, ".", "--include", "*.TXT", "--include", "old/*")
    assert names(done.stdout) == ["b.txt", "old/c.ttt"]


@pytest.mark.slow
@pytest.mark.posix("bash")
def test_check_never_reads_its_own_output(tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 3x3\n")
    for ending in ("> one.jsonl", "| tee two.jsonl", "> three.ttt"):
        line = f"set -o pipefail; ttt check . --json --summary {ending}"
        subprocess.run(["bash", "-c", line], cwd=tmp_path, check=True, capture_output=True)
    assert {path.read_text().count("\n") for path in tmp_path.iterdir()} == {1}


@pytest.mark.parametrize("command", ["check", "fmt"])
def test_only_what_looks_like_a_script_is_named(ttt_in_process, tmp_path, command):
    files = {
        "a.ttt": "GAME 3x3\n",
        "ada.txt": "By Ada\nGAME 3x3\n",
        "manual.md": "Try this:\n```\nGAME 3x3\n```\n",
        "one.py": 'SCRIPT = """\nGAME 3x3\n"""\n',
        "two.py": "",
        "Makefile": "all:\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert ttt_in_process(command, ".").stderr.splitlines() == [
        f"ttt: passed over .{os.sep}ada.txt: it looks like a script, but is not named .ttt",
        "ttt: passed over 4 other files (2 .py, 1 Makefile, 1 .md)",
    ]
    done = ttt_in_process("check", ".", "--against", "a.ttt")
    assert all(name in done.stdout + done.stderr for name in files)
