"""Only what an entrant does itself is held against it."""

import sys
from pathlib import Path

import pytest
from arena.helpers import FIRST_FREE, GOMOKU, brain, match

from tttlang.arena import MatchError, run_match


@pytest.mark.slow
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


def test_a_verdict_that_stands_without_its_forfeits_is_not_doubted():
    Path("bot.py").write_text(
        "import os, random\ndef choose(game):\n"
        "    if not os.path.exists('once'): open('once', 'w'); 1 / 0\n"
        "    return random.choice(game.free_points())"
    )
    data = run_match(["medium", "py:bot.py:choose"], games=60, seed=1).data()
    assert data["entrants"][1]["forfeits"] == 1 and not data["rests_on_forfeits"]
