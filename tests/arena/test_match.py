import json
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
import pytest
from arena.helpers import (
    GOMOKU,
    NEEDS_DASK,
    SLOW_BOT,
    assert_nothing_is_left,
    brain,
    count_games,
    games_in,
    is_alive,
    match,
    wait_until,
    without_dates,
)
from playwright.sync_api import expect
from pseudo_terminal import CTRL_C, Terminal
from reference import EXAMPLES


def limit(reason):
    return ["--move-time", 0.5] if "out of time" in reason else []


def test_standings_equal_the_record_and_seats_rotate(ttt):
    entrants = ["rules", "random", f"py:{EXAMPLES / 'my_bot.py'}:choose", "random"]
    result = match(ttt, *entrants, "--players", 3, "--size", 5, "--games", 6, "--out", "m.ttt")
    games = games_in(ttt)
    assert len(games) == 24 and result["entrants"][3]["name"] == "random #2"
    seats = Counter((p["name"], p["number"]) for game in games for p in game["players"])
    assert len(seats) == 12 and set(seats.values()) == {6}
    wins = Counter(game["players"][game["winner"] - 1]["name"] for game in games if game["winner"])
    for entrant in result["entrants"]:
        assert (
            entrant["wins"] == wins[entrant["name"]] and entrant["losses"] <= 18 - entrant["wins"]
        )


def test_gauntlet(ttt):
    result = match(ttt, "rules", "random", "medium", "--gauntlet", "--games", 3)
    assert [each["wins"] + each["draws"] + each["losses"] for each in result["entrants"]] == [
        6,
        3,
        3,
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.txt", "\ufeff0,0, 1,-1\r\n\r\nA1b2\r\n"),
        ("o.sgf", "(;B[dd];W[ec])(;B[aa];W[bb])"),
    ],
)
def test_each_opening_is_played_from_every_seat(ttt, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    match(ttt, "rules", "random", *GOMOKU, "--openings", name, "--out", "m.ttt")
    found = [
        (g["players"][0]["name"], [(c["x"], c["y"]) for c in g["choices"][:2]])
        for g in games_in(ttt)
    ]
    starts = [[(4, 4), (5, 3)], [(1, 1), (2, 2)]]
    assert found == [(first, start) for start in starts for first in ("rules", "random")]


def test_a_warning_about_the_openings_is_shown_and_the_match_goes_on(ttt, tmp_path):
    (tmp_path / "o.sgf").write_bytes("(;CA[UTF-8]C[天元];B[dd];W[ec])".encode("gbk"))
    done = ttt("match", "rules", "random", *GOMOKU, "--openings", "o.sgf", "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["games"] == 2
    assert done.stderr.startswith("o.sgf:1:") and done.stderr.count("warning[encoding]") == 1


def test_random_openings_are_paired(ttt):
    match(ttt, "rules", "random", "--size", 9, "--games", 4, "--seed", 1, "--out", "m.ttt")
    a, b, c, d = (game["choices"][:3] for game in games_in(ttt))
    assert a == b != c == d


def test_sprt_stops_early_either_way(ttt):
    for entrants, stronger in ((["rules", "random"], True), (["random", "rules"], False)):
        result = match(ttt, *entrants, "--sprt", "--seed", 1)
        assert result["sprt"]["stronger"] is stronger and result["games"] < 200


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "need 2 to"),
        (["random", "stronk"], "no bot named"),
        (["random", "py:gone.py:choose"], "gone.py"),
        (["random", "py:os:nothing"], "nothing"),
        (["random", "pbrain:./gone", *GOMOKU], "no program"),
        (["random", "pbrain:pbrain-ttt"], "five in a row"),
        (["random", "rules", "--out", "old.ttt"], "--resume"),
        (["random", "rules", "--out", "old.ttt", "--resume"], "not written by ttt match"),
        pytest.param(
            ["random", "rules", "--scheduler", "127.0.0.1:abc"], "cannot reach", marks=NEEDS_DASK
        ),
        (["random", "old.py"], "write old.py as py:old.py:play"),
        (["A=random", "A=rules"], "two entrants are named A"),
        (["random", "rules", "--increment", "1"], "--increment needs --clock"),
        (["random", "rules", "--move-time", "nan"], "--move-time is a number from"),
        (["random", "rules", "--sprt", "--sprt-elo0", "30"], "--sprt-elo must be above"),
        (["random", "rules", "--report", "old.ttt"], "the name of a record"),
        (["random", "rules", "--report", "old.txt"], "not an HTML page"),
        (["random", "py:old.py:play", "--report", "old.py"], "one of the inputs"),
        (["random", "rules", "--report", "gone/r.html"], "cannot write gone/r.html: no such"),
        (["random", "rules", "--out", "gone/m.ttt"], "cannot write gone/m.ttt: no such"),
        (["random", "rules", "--log", "old.ttt"], "--log needs a folder"),
        (["random", "rules", "--openings", "old.txt"], "old.txt:2:1"),
    ],
)
def test_wrong_usage_plays_nothing(ttt, tmp_path, arguments, cause):
    (tmp_path / "old.ttt").write_text("GAME 3x3")
    (tmp_path / "old.txt").write_text("0,0\n5,5")
    (tmp_path / "old.py").write_text("def play(game): ...")
    done = ttt("match", *arguments)
    assert done.returncode and cause in done.stderr and not done.stdout
    assert len(list(tmp_path.iterdir())) == 3
    assert (tmp_path / "old.ttt").read_text() == "GAME 3x3"


@pytest.mark.parametrize(
    ("vice", "reason"),
    [
        ("crash", "crashed with status 1: out of ideas"),
        ("hang", "ran out of time"),
        ("flood", "flooded"),
        ("illegal", "illegal move: (100,1) is off"),
        ("nonsense", "ran out of time after saying \ufffd[2Jhello"),
        ("suggest", "flooded"),
        ("dither", "ran out of time"),
    ],
)
def test_a_brain_that_misbehaves_forfeits_one_game(ttt, tmp_path, vice, reason):
    result = match(
        ttt, brain(vice), "random", *GOMOKU, "--games", 3, *limit(reason), "--out", "m.ttt"
    )
    first, *later = games_in(ttt)
    assert reason in first["tags"]["termination"] and first["winner"] == 2
    assert (
        result["entrants"][0]["forfeits"] == 1
        and [game["resigned"] for game in later] == [None] * 2
    )
    assert len((tmp_path / "pids").read_text().splitlines()) == 2
    assert_nothing_is_left(tmp_path)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (bot.py, line 2)"),
        ("while True: pass", "ran out of time"),
        ("while True: print('x' * 999)", "flooded"),
        ("return (0, 0)", "illegal move"),
        ("return 'middle'", "'middle', which is no move"),
        (
            "import random; random.choice([])",
            "IndexError: Cannot choose from an empty sequence (bot.py, line 2)",
        ),
        ("game.play((9, 9))", "off the 5x5 board (bot.py, line 2)"),
        ("import sys; sys.exit()", "SystemExit (bot.py, line 2)"),
        ("import os; os._exit(3)", "status 3"),
    ],
)
def test_a_function_that_misbehaves_forfeits(ttt, tmp_path, body, reason):
    (tmp_path / "bot.py").write_text(f"def choose(game):\n    {body}\n")
    entrants = ["py:bot:choose", "random", "rules", "--players", 3, "--size", 5]
    result = match(ttt, *entrants, "--games", 1, *limit(reason), "--out", "m.ttt")
    assert reason in games_in(ttt)[0]["tags"]["termination"]
    assert [(each["losses"], each["draws"]) for each in result["entrants"]] == [
        (1, 0),
        (0, 1),
        (0, 1),
    ]


def test_a_brain_that_strays_within_the_protocol_plays_ours(ttt, tmp_path):
    arguments = [*GOMOKU, "--exact", "--games", 4, "--opening-moves", 2, "--move-time", 0.05]
    result = match(ttt, brain("chatty"), "pbrain:pbrain-ttt", *arguments)
    assert [each["forfeits"] for each in result["entrants"]] == [0, 0]
    assert_nothing_is_left(tmp_path)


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


def test_a_lost_local_worker_is_replaced(tmp_path, slow_match):
    arguments, whole = slow_match
    with subprocess.Popen(["ttt", "match", *arguments, "--seed", "4"], cwd=tmp_path) as process:
        wait_until(lambda: count_games(tmp_path / "m.ttt") >= 5)
        children = psutil.Process(process.pid).children(recursive=True)  # Past a launcher.
        next(
            child for child in children if "arena.workers.local" in " ".join(child.cmdline())
        ).kill()
    assert process.returncode == 0 and without_dates(tmp_path / "m.ttt") == whole


@NEEDS_DASK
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


def test_live_standings_and_ctrl_c(tmp_path):
    with Terminal("match", "rules", "random", "--games", 5_000_000, cwd=tmp_path) as terminal:
        terminal.wait_for("  random")
        terminal.send(CTRL_C)
        assert terminal.finish() == 130 and "95% interval" in terminal.text


def test_the_report_links_each_replay(ttt, tmp_path, page):
    (tmp_path / "<b>.py").write_text(SLOW_BOT)
    match(ttt, "py:<b>.py:choose", "rules", "--games", 4, "--report", "m.html")
    page.goto((tmp_path / "m.html").as_uri())
    expect(page.locator(".plot circle")).to_have_count(2)
    expect(page.get_by_role("link")).to_have_count(4)
    page.get_by_role("link").nth(3).click()
    expect(page.locator("#players")).to_have_text("X rules · O py:<b>.py:choose")
    expect(page.locator("b")).to_have_count(0)
