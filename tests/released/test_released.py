"""What version 0.1.0 stored and answered must hold in every later one.

That version wrote all in files/ but bots.ttt and untidy.ttt, and gave the answers: run with it
first on the PATH, this file records them.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
COMMANDS = [line for line in (HERE / "commands.txt").read_text().splitlines() if line[0] != "#"]
# How hard a search had to work is no part of its answer.
MAY_CHANGE = ("nodes", "seconds")


def answer(command, scratch):
    folder = shutil.copytree(HERE / "files", scratch / "files")
    shutil.copy(HERE / "program.py", scratch)
    state = shutil.move(folder / "state", scratch)
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"XDG_STATE_HOME": str(state)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=280,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return {"status": done.returncode, "output": done.stdout.splitlines()}


def without_new_keys(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {
            key: old[key] if key in MAY_CHANGE else without_new_keys(new[key], old[key])
            for key in old
        }
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_keys, new, old))
    return new


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[:50])
def test_it_gives_what_it_gave(command, tmp_path):
    old = json.loads((HERE / "answers.json").read_text())[command]
    new = answer(command, tmp_path)
    for each in (old, new):
        each["output"] = [json.loads(x) if x.startswith('{"') else x for x in each["output"]]
    assert without_new_keys(new, old) == old


if __name__ == "__main__":
    answers = {}
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as scratch:
            answers[command] = answer(command, Path(scratch))
    (HERE / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
