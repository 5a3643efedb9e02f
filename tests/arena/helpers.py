"""What the arena's tests share."""

import json
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

import tttlang
from tttlang import Board, Rules

NEEDS_DASK = pytest.mark.posix("Dask, which scripts/test-windows does not install")
GOMOKU = ["--size", "7x6", "--win-length", "5"]
GOMOKU_RULES = Rules(Board(7, 7), 5)
FIRST_FREE = "def choose(game):\n    return game.free_points()[0].name\n"
SLOW_BOT = """
import random, time
def choose(game):
    print("thinking")
    time.sleep(0.01)
    return random.choice(game.free_points())
"""


def brain(vice):
    return f"pbrain:{sys.executable} {Path(__file__).with_name('fake_brain.py')} {vice} pids"


def match(ttt, *arguments):
    done = ttt("match", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def games_in(ttt, path="m.ttt"):
    return [json.loads(line) for line in ttt("run", "--json", "--strict", path).stdout.splitlines()]


def without_dates(path):
    return [line for line in path.read_text().splitlines() if not line.startswith("TAG date")]


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_nothing_is_left(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    wait_until(lambda: not any(map(is_alive, pids)))


def count_games(path):
    return path.read_text().count("GAME") if path.exists() else 0


def limit(reason):
    return ["--move-time", 0.5] if "out of time" in reason else []


def sent(path, name):
    return re.findall(rf"  {name} < (.*)", Path(path).read_text())


def records(path="m.ttt"):
    return tttlang.run(Path(path).read_text()).records


@contextmanager
def files_limited_to(size):
    """Makes a write past this many bytes fail, as on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
