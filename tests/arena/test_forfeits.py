"""The kinds of forfeit, retries, and strict matches."""

import json
import os
import time
from pathlib import Path

import pytest
from arena.helpers import records

import tttlang
from tttlang.arena import Entrant, MatchError, rate_records, run_match


def kinds(summary):
    return [
        {kind: count for kind, count in each["forfeit_kinds"].items() if count}
        for each in summary.data()["entrants"]
    ]


@pytest.mark.parametrize(
    ("tags", "kind"),
    [
        ("termination it crashed forfeits: it ran out of time", "time"),
        ("termination it crashed forfeits: it had run out of time in 3 games in a row", "time"),
        (
            "termination it crashed forfeits: it made an illegal move: (1,1) is taken",
            "illegal_move",
        ),
        ("termination it crashed forfeits: it answered 'timeout', which is no move", "no_move"),
        ("termination it crashed forfeits: it crashed: TimeoutError: timeout", "crash"),
        ("termination it crashed forfeits: it closed its output", "crash"),
        ("termination it crashed forfeits: it flooded its output", "flood"),
        ("termination white win by opponent illegal move", "illegal_move"),
        ("termination white win by time forfeit", "time"),
        ("result W+T", "time"),
        ("forfeit_kind flood\nTAG termination it ran out of time", "flood"),
        ("forfeit_kind boredom\nTAG retries many", "unknown"),
    ],
)
def test_a_record_shows_its_kind_of_forfeit(tags, kind):
    script = f"GAME 3x3\nPLAYER_NAME 1 it crashed\nTAG forfeit 1\nTAG {tags}\nRESIGN 1\n"
    assert kinds(rate_records(tttlang.run(script).records)) == [{kind: 1}, {}]


def test_a_forfeit_or_an_absence_fails_only_a_strict_match(ttt):
    Path("bot.py").write_text("def choose(game): return 'z9'")
    Path("m.toml").write_text("strict = true")
    command = ["match", "py:bot.py:choose", "random", "--games", 1, "--out", "m.ttt", "--resume"]
    assert ttt(*command).returncode == 0
    done = ttt(*command, "--config", "m.toml", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["forfeits"] == 1
    command = ["match", "rules", "random", "--games", 1, "--strict"]
    assert ttt(*command).returncode == 0
    assert ttt(*command, "py:none.py:choose", "--keep-going").returncode == 1


def test_a_bot_is_told_why_it_is_asked_again_and_the_count_survives_a_resume():
    def learner(game, error=None):
        if error is None:
            return 1 / 0
        if "ZeroDivisionError" in error:
            return "pass"
        return "z9" if "'pass'" in error else (game.legal_points()[0], error)

    def play(games, retries=3):
        entrants = [learner, lambda game: "z9"]
        return run_match(entrants, games=games, retries=retries, out="m.ttt", resume=True)

    play(1)
    (record,) = records()
    assert record.tags["retries"] == "3 3" and record.tags["forfeit"] == "2"
    told = "The last try made an illegal move: (26,9) is off the 3x3 board"
    assert record.moves[0].note == told
    for summary in (play(2), rate_records(records())):
        assert [each["retries"] for each in summary.data()["entrants"]] == [3, 6]
        assert kinds(summary) == [{}, {"illegal_move": 2}]
        assert "lambda was asked again 6 times." in str(summary)
    with pytest.raises(MatchError, match="other entrants"):
        play(3, retries=2)


@pytest.mark.slow
def test_retries_share_one_clock_and_a_dead_process_gets_none():
    slow = Entrant(lambda game: time.sleep(0.1), move_time=0.3, grace=0)
    summary = run_match([slow, lambda game: os._exit(3)], games=2, retries=100)
    assert kinds(summary) == [{"time": 1}, {"crash": 1}]
    assert summary.data()["entrants"][1]["retries"] == 0
