"""What is on an entrant's clock, and what is not."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from arena.helpers import GOMOKU_RULES, brain, records, wait_until

from tttlang import Board, Rules
from tttlang.arena import Entrant, run_match


def test_a_game_clock_runs_out_over_several_moves():
    entrants = [Entrant(brain("slow"), clock=0.5, grace=0.4), "rules"]
    run_match(entrants, Rules(Board(15, 15), 5), games=1, opening_moves=0, seed=1, out="m.ttt")
    game, tags, _ = records()[0]
    assert "ran out of time" in tags["termination"] and 2 <= game.move_count <= 8


@pytest.mark.slow
def test_the_time_that_a_brain_takes_over_its_settings_is_not_on_its_clock():
    summary = run_match(
        [brain("tables"), "random"], GOMOKU_RULES, games=2, move_time=1, about_names=True
    )
    fake = summary.data()["entrants"][0]
    assert (fake["name"], fake["forfeits"]) == ("Fake 2.1", 0)
    assert len(Path("pids").read_text().splitlines()) == 1


@pytest.mark.posix("SIGSTOP")
@pytest.mark.slow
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
