"""`ttt audit`, with bots in processes of their own."""

import csv
import json
import sys
from pathlib import Path

import pytest

START = ["--position", "X../.O./..X"]


def audit(ttt, *arguments, status):
    done = ttt("audit", "--json", *arguments)
    assert done.returncode == status, done.stderr
    return {row["entrant"]: row for row in map(json.loads, done.stdout.splitlines())}


def write_bots(**bodies):
    Path("class").mkdir()
    for name, body in bodies.items():
        Path(f"class/{name}.py").write_text(f"import time\ndef choose(game):\n    {body}\n")


def test_a_gradebook_has_each_bot_with_the_cause_of_its_forfeit(ttt):

    write_bots(**{"=taken": "return 'a1'", "broken": "return ("})
    done = ttt("audit", "class", "good=minimax", "--csv", *START)
    rows = {row["entrant"]: row for row in csv.DictReader(done.stdout.splitlines())}
    assert done.returncode == 1 and list(rows) == ["'=taken", "broken", "good"]
    assert [row["ok"] for row in rows.values()] == ["false"] * 2 + ["true"]
    assert "at the start, it made an illegal move" in rows["'=taken"]["fault"]
    assert "SyntaxError" in rows["broken"]["fault"] and rows["broken"]["complete"] == "false"
    assert (rows["good"]["mistakes"], rows["good"]["can_lose"]) == ("0", "false")


def test_the_audit_goes_on_after_a_crash(ttt):
    write_bots(bot="return game.legal_points()[0 // (game.move_count > 0)]")
    (row,) = audit(ttt, "class", *START, status=1).values()
    assert (row["forfeits"], row["complete"], row["can_lose"]) == (1, True, True)
    assert row["positions"] > 6 and "ZeroDivisionError" in row["fault"]
    assert row["forfeit_kind"] == "crash"


@pytest.mark.slow
def test_a_bot_whose_process_keeps_dying_is_given_up(ttt):
    write_bots(bot="__import__('os')._exit(7)")
    (row,) = audit(ttt, "class", status=1).values()
    assert (row["forfeits"], row["complete"]) == (5, False) and "status 7" in row["fault"]


@pytest.mark.slow
def test_a_bot_that_hangs_is_asked_no_more(ttt):
    write_bots(stuck="time.sleep(600)")
    rows = audit(ttt, "class", "minimax", "--move-time", 0.5, *START, status=1)
    assert (rows["stuck"]["positions"], rows["minimax"]["ok"]) == (1, True)
    assert "ran out of time" in rows["stuck"]["fault"]


@pytest.mark.slow
def test_a_brain_is_told_each_position(ttt):
    rows = "XXX..O/OOO..X/XOXOXO/XOXOXO/OXOXOX/OXOXO."
    brain = f"ours=pbrain:{Path(sys.executable).with_name('pbrain-ttt')}"
    row = audit(ttt, brain, "--position", rows, "--win-length", 5, status=0)["ours"]
    assert row["positions"] > 5 and row["complete"]


def test_the_text_is_a_script_that_runs(ttt):
    done = ttt("audit", "random", "minimax", "rules", "--variant", "misere", *START)
    assert done.returncode == 1 and "EXPECT BEST" in done.stdout
    Path("holes.ttt").write_text(done.stdout)
    assert ttt("run", "--strict", "holes.ttt").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--players", 3], "two players"),
        (["--variant", "gomoku"], "--sample N"),
        (["--csv", "--json"], "not both"),
        (["--move-time", -1], "--move-time"),
        (["nobody"], "no bot named"),
    ],
)
def test_refusals_take_one_line(ttt, arguments, words):
    done = ttt("audit", "rules", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


def test_a_sample_of_which_nothing_is_judged_has_no_answer(ttt):
    sample = ["--variant", "gomoku", "--sample", 2, "--solve-time", 0.001]
    row = audit(ttt, "rules", *sample, status=3)["rules"]
    assert (row["positions"], row["unjudged"], row["can_lose"]) == (2, 2, None)
