"""What each released version stored and answered must hold in every later one.

Each has a folder: v1 is 0.1.0, and v2 is 0.2.0. That version wrote all in its files/ but the inputs
that its commands.txt names, and gave the answers: run with it first on the PATH, and with its
folder as the argument, this file records them.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

HERE = Path(__file__).parent
VERSIONS = sorted(HERE.glob("v[0-9]*"))
# How hard a search had to work is no part of its answer.
MAY_CHANGE = ("nodes", "seconds")
# Wording for people may improve. These are the changes made to it, as patterns and replacements.
REWORDED = {
    r"\b([a-z]+[0-9]+) \([0-9]+,[0-9]+\)": r"\1",
    r"player [0-9]+, (Player [0-9]+ \(.\)),": r"\1",
}
GAME = "GAME 3x3\nTAG bot2 rules\nPLAYER_CHOICE 1 (1,1)\nPLAYER_CHOICE 2 (2,2)\n"
THREAT = GAME + "PLAYER_CHOICE 1 (2,1)\n"
REQUESTS = [
    ("opening", {}),
    ("new", {"script": "game 4x4\nplayers 3"}),
    ("run", {"script": GAME}),
    ("run", {"script": GAME + "PLAYER_CHOICE 1 (2,2)\n"}),
    ("play", {"script": GAME, "statement": "PLAYER_CHOICE 1 (2,1)"}),
    ("play", {"script": GAME, "statement": "PLAYER_CHOICE 1 (2,2)"}),
    ("play", {"script": GAME, "statement": "RESIGN 1"}),
    ("bot", {"script": THREAT}),
    ("values", {"script": THREAT, "count": 3}),
    ("review", {"script": THREAT}),
    ("export", {"script": THREAT, "format": "ttt"}),
    ("open", {"name": "a.sgf", "game": 2, "data": b64encode(b"(;B[aa])(;B[hh])").decode()}),
]


def commands(version):
    lines = (version / "commands.txt").read_text().splitlines()
    return [line for line in lines if line[0] != "#"]


def answer(version, command, scratch):
    folder = shutil.copytree(version / "files", scratch / "files")
    shutil.copy(version / "program.py", scratch)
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


def reworded(line, said):
    for pattern, replacement in REWORDED.items():
        if not all(found[0] in said for found in re.finditer(pattern, line)):
            line = re.sub(pattern, replacement, line)
    return line


def without_new_keys(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {
            key: old[key] if key in MAY_CHANGE else without_new_keys(new[key], old[key])
            for key in old
        }
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_keys, new, old))
    return new


@pytest.mark.parametrize(
    ("version", "command"),
    [
        pytest.param(
            version,
            command,
            id=f"{version.name}-{command[:50]}",
            marks=[] if command.startswith(("ttt run", "python ../")) else pytest.mark.slow,
        )
        for version in VERSIONS
        for command in commands(version)
    ],
)
def test_it_gives_what_it_gave(version, command, tmp_path):
    old = json.loads((version / "answers.json").read_text())[command]
    # Typed cells used to ignore --flip-rows, so the same move now has another name.
    typed = command.replace("printf 'i9", "printf 'i7") if "--flip-rows" in command else command
    new = answer(version, typed, tmp_path)
    # What looks like our wording may be a stored note, which must stay as it is.
    said = "".join(new["output"])
    old["output"] = [reworded(line, said) for line in old["output"]]
    for each in (old, new):
        each["output"] = [json.loads(x) if x.startswith('{"') else x for x in each["output"]]
    if "--trace" in command:
        # A trace is for people. It still says all that it said, beside the script's statements.
        lines = iter(new["output"])
        new["output"] = [x for x in old["output"] if any(line.endswith(x) for line in lines)]
    assert without_new_keys(new, old) == old


def ask(printed, path, fields):
    address = urlsplit(printed)
    url = f"http://{address.netloc}/{path}?{address.query}"
    with build_opener(ProxyHandler({})).open(Request(url, json.dumps(fields).encode())) as sent:
        return json.load(sent)


def api_answers(printed):
    return [ask(printed, f"api/{action}", fields) for action, fields in REQUESTS]


def kept_games(printed):
    """These two requests are private and may change. The games that they give back may not."""
    for listed in sorted(ask(printed, "page/recent", {})["recent"], key=lambda each: each["key"]):
        recalled = ask(printed, "page/recall", {"key": listed["key"]})
        yield {name: listed[name] for name in ("key", "name", "title", "words")}
        yield {name: recalled[name] for name in ("script", "name", "game")}


SERVER_ANSWERS = {"v1": api_answers, "v2": kept_games}


def restore_state(version):
    shutil.copytree(version / "files/state", os.environ["XDG_STATE_HOME"], dirs_exist_ok=True)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_the_server_answers_as_it_did(version, start_gui):
    recorded = map(json.loads, (version / "requests.jsonl").read_text().splitlines())
    restore_state(version)
    answers = SERVER_ANSWERS[version.name](start_gui().address)
    for new, old in zip(answers, recorded, strict=True):
        assert without_new_keys(new, old) == old


if __name__ == "__main__":
    version, answers = Path(sys.argv[1]), {}
    for command in commands(version):
        with tempfile.TemporaryDirectory() as scratch:
            answers[command] = answer(version, command, Path(scratch))
    (version / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    with tempfile.TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        restore_state(version)
        start = ["ttt", "gui", "--no-browser"]
        with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as gui:
            try:
                sent = list(SERVER_ANSWERS[version.name](gui.stdout.readline().strip()))
            finally:
                gui.terminate()
    (version / "requests.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in sent))
