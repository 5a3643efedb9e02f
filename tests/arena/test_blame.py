"""Only what an entrant does itself is held against it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from arena.helpers import GOMOKU, NEEDS_DASK, SLOW_BOT, brain, count_games, match, wait_until

from tttlang.arena import MatchError, run_match

FIRST_FREE = "def choose(game):\n    return game.free_points()[0].name\n"


def test_all_broken_entrants_are_named_and_keep_going_plays_without_them(ttt):
    Path("typo.py").write_text("def choose(game)\n    pass")
    silent = f"Silent=pbrain:{sys.executable} -c input();input()"
    entrants = ["rules", silent, "random", "py:typo.py:choose", f"Picky={brain('refuse')}"]
    arguments = [*entrants, *GOMOKU, "--games", 2, "--start-time", 3, "--out", "m.ttt"]
    done = ttt("match", *arguments, "--log", "log")
    assert (done.returncode, done.stdout) == (2, "") and not Path("m.ttt").exists()
    for words in ("Silent: it did not answer START", '"folder"', "(typo.py, line 1)", "too big"):
        assert words in done.stderr
    assert "def choose(game)" in Path("log/entrant-4.log").read_text()

    result = match(ttt, *(each for each in arguments if each != silent), "--keep-going")
    assert [each["name"] for each in result["entrants"]] == ["rules", "random"]
    assert [each["name"] for each in result["left_out"]] == ["py:typo.py:choose", "Picky"]
    assert result["games"] == 2


def test_a_bot_that_was_left_out_plays_its_games_once_it_is_mended():
    Path("bot.py").write_text("import nothing_at_all")
    entrants, settings = ["rules", "random", "py:bot.py:choose"], {"games": 2, "out": "m.ttt"}
    assert run_match(entrants, keep_going=True, **settings).games == 2
    Path("bot.py").write_text(FIRST_FREE)
    assert run_match(entrants, resume=True, **settings).games == 6


def test_an_entrant_that_stops_starting_stops_the_match_and_loses_nothing_by_it():
    Path("bot.py").write_text("import os\ndef choose(game):\n    os.remove(__file__)\n    1 / 0")
    with pytest.raises(MatchError, match="there is no file") as caught:
        run_match(["py:bot.py:choose", "random"], games=6)
    assert caught.value.summary.games == 1


@pytest.mark.posix("sh")
def test_our_own_lack_of_file_descriptors_is_nobodys_loss():
    Path("bot.py").write_text(FIRST_FREE)
    command = f"ulimit -n 20; exec ttt match {'py:bot.py:choose ' * 8}"
    done = subprocess.run(["sh", "-c", command], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no fault of an entrant: too many open files" in done.stderr


@pytest.mark.posix("SIGSTOP")
def test_time_while_the_whole_match_is_suspended_costs_nothing():
    Path("bot.py").write_text(
        "import time\ndef choose(game):\n    open('thinking', 'w').close()\n"
        "    for _ in range(10): time.sleep(0.01)\n    return game.free_points()[0]"
    )
    times = ["--move-time", "1", "--grace", "0", "--clock", "1.5"]
    command = ["ttt", "match", "py:bot.py:choose", "rules", "--games", "1", *times, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        wait_until(Path("thinking").exists)
        family = [process.pid, *(each.pid for each in psutil.Process(process.pid).children(True))]
        for number in (signal.SIGSTOP, signal.SIGCONT):
            for pid in family:
                os.kill(pid, number)
            time.sleep(2 * (number == signal.SIGSTOP))
        assert json.load(process.stdout)["entrants"][0]["forfeits"] == 0


def test_after_three_time_outs_in_a_row_there_is_no_more_waiting():
    Path("bot.py").write_text("def choose(game):\n    print('asked')\n    while True: pass")
    entrants = ["rules", "Stuck=py:bot.py:choose"]
    summary = run_match(entrants, games=12, move_time=0.3, grace=0, log="log")
    assert sum('Stuck < {"moves' in path.read_text() for path in Path("log").iterdir()) == 3
    assert summary.data()["entrants"][1]["forfeits"] == 12
    assert summary.data()["rests_on_forfeits"] and "rests on forfeits" in str(summary)


def test_a_verdict_that_stands_without_its_forfeits_is_not_doubted():
    Path("bot.py").write_text(
        "import os, random\ndef choose(game):\n"
        "    if not os.path.exists('once'): open('once', 'w'); 1 / 0\n"
        "    return random.choice(game.free_points())"
    )
    data = run_match(["medium", "py:bot.py:choose"], games=60, seed=1).data()
    assert data["entrants"][1]["forfeits"] == 1 and not data["rests_on_forfeits"]


@pytest.fixture
def cluster():
    """A scheduler and a worker of its own, which works in an empty folder and PATH."""
    os.mkdir("elsewhere")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": "elsewhere"}
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", "scheduler.json"]
    dask, found = [sys.executable, "-m", "dask"], Path("elsewhere/scheduler.json")
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *shared], **quiet)
    worker = subprocess.Popen(
        [*dask, "worker", "--nthreads", "1", "--no-nanny", *shared],
        env=os.environ | {"PATH": "/usr/bin:/bin"},
        **quiet,
    )
    try:
        wait_until(lambda: found.exists() and found.read_text().endswith("}"))
        yield json.loads(found.read_text())["address"], {"scheduler": scheduler, "worker": worker}
    finally:
        for process in (worker, scheduler):
            process.kill()
            process.wait()


@pytest.mark.parametrize(
    ("victim", "words"), [("scheduler", "has stopped answering"), ("worker", "no workers left")]
)
@NEEDS_DASK
def test_a_cluster_that_fails_stops_the_match_ready_to_resume(ttt, cluster, victim, words):
    address, processes = cluster
    if victim == "scheduler":
        done = ttt("match", "pbrain:pbrain-ttt", "random", *GOMOKU, "--scheduler", address)
        assert (done.returncode, done.stdout) == (2, "")
        assert "on tcp://127.0.0.1" in done.stderr and "no program pbrain-ttt" in done.stderr
    Path("slow.py").write_text(SLOW_BOT)
    arguments = ["py:slow.py:choose", "rules", "--games", "60", "--out", "m.ttt"]
    command = ["ttt", "match", *arguments, "--scheduler", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: count_games(Path("m.ttt")) >= 3)
        processes[victim].kill()
        said = process.communicate(timeout=90)[1]
    assert process.returncode == 2 and words in said and "--resume" in said
    assert "Traceback" not in said
    result = match(ttt, *arguments, "--resume")
    assert result["games"] == 60 and result["entrants"][0]["forfeits"] == 0
