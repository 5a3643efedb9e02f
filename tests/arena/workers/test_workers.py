"""A match plays the same games wherever they run, and whatever is lost on the way."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from arena.helpers import (
    FIRST_FREE,
    GOMOKU,
    NEEDS_DASK,
    SLOW_BOT,
    assert_nothing_is_left,
    brain,
    count_games,
    is_alive,
    match,
    wait_until,
    without_dates,
)

from tttlang.arena import run_match

SLOW_MATCH = ["py:slow.py:choose", "medium", "--games", "60", "--out", "m.ttt"]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    (folder / "slow.py").write_text(SLOW_BOT)
    command = [Path(sys.executable).with_name("ttt"), "match", *SLOW_MATCH]
    subprocess.run([*command, "--seed", "4", "--jobs", "3"], cwd=folder, check=True)
    return without_dates(folder / "m.ttt")


@pytest.fixture
def slow_match(tmp_path, undisturbed):
    """Arguments for a match that takes a while, and the lines of its undisturbed record."""
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    return SLOW_MATCH, undisturbed


@pytest.mark.slow
def test_kill_and_resume(ttt, tmp_path, slow_match):
    arguments, whole = slow_match
    path = tmp_path / "m.ttt"
    with subprocess.Popen(["ttt", "match", *arguments, "--seed", "4"], cwd=tmp_path) as process:
        wait_until(lambda: count_games(path) >= 5)
        process.kill()
    assert count_games(path) < 60
    # A game that was played again would lose this mark. The last game is cut off in a line.
    path.write_text(path.read_text().replace("TAG date", "TAG date kept", 4)[:-9])
    assert "other entrants" in ttt("match", *arguments, "--resume", "--exact").stderr
    assert match(ttt, *arguments, "--resume")["games"] == 60
    assert without_dates(path) == whole and path.read_text().count("kept") == 4


@pytest.mark.slow
def test_a_lost_local_worker_is_replaced(tmp_path, slow_match):
    arguments, whole = slow_match
    with subprocess.Popen(["ttt", "match", *arguments, "--seed", "4"], cwd=tmp_path) as process:
        wait_until(lambda: count_games(tmp_path / "m.ttt") >= 5)
        children = psutil.Process(process.pid).children(recursive=True)  # Past a launcher.
        next(
            child for child in children if "arena.workers.local" in " ".join(child.cmdline())
        ).kill()
    assert process.returncode == 0 and without_dates(tmp_path / "m.ttt") == whole


@pytest.mark.posix("signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_even_a_stuck_entrant_ends_with_the_match(tmp_path, ending):
    command = ["ttt", "match", brain("stuck"), "random", *GOMOKU, "--move-time", "500"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
        family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        process.send_signal(getattr(signal, ending))
        assert "Traceback" not in process.communicate(timeout=60)[1]
    wait_until(lambda: not any(map(is_alive, family)))
    assert_nothing_is_left(tmp_path)


def test_a_script_needs_no_main_guard_to_run_a_match():
    Path("mine.py").write_text(
        "from tttlang.arena import run_match\nprint(run_match(['rules', 'random'], jobs=2).games)"
    )
    assert subprocess.check_output([sys.executable, "mine.py"], text=True) == "20\n"


@pytest.mark.posix("sh")
@pytest.mark.slow
def test_our_own_lack_of_file_descriptors_is_nobodys_loss():
    Path("bot.py").write_text(FIRST_FREE)
    command = f"ulimit -n 20; exec ttt match {'py:bot.py:choose ' * 8}"
    done = subprocess.run(["sh", "-c", command], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no fault of an entrant: too many open files" in done.stderr


@NEEDS_DASK
def test_a_cluster_plays_the_games_that_this_machine_does():
    from distributed import LocalCluster

    Path("bot.py").write_text(FIRST_FREE)
    entrants, local = ["py:bot.py:choose", "random"], {"protocol": "tcp", "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, processes=False, dashboard_address="127.0.0.1:0", **local) as it:
        run_match(entrants, seed=1, out="there.ttt", scheduler=it.scheduler_address)
    assert run_match(entrants, seed=1, out="here.ttt").games == 20
    assert without_dates(Path("there.ttt")) == without_dates(Path("here.ttt"))


@NEEDS_DASK
@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker_plays_the_same_games(tmp_path, slow_match):
    from distributed import LocalCluster

    arguments, whole = slow_match
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        command = [
            "ttt",
            "match",
            *arguments,
            "--seed",
            "4",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command, cwd=tmp_path) as process:
            wait_until(lambda: count_games(tmp_path / "m.ttt") >= 5)
            psutil.Process(cluster.workers[0].pid).kill()
            assert count_games(tmp_path / "m.ttt") < 60
        assert process.returncode == 0 and without_dates(tmp_path / "m.ttt") == whole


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
@pytest.mark.slow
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
