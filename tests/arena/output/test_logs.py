"""What --log keeps."""

import os
from pathlib import Path

import pytest
from arena.helpers import GOMOKU_RULES, brain, files_limited_to, sent

from tttlang.arena import Entrant, MatchError, run_match


def test_the_log_holds_both_sides_of_the_talk_and_stray_lines_cost_nothing():
    Path("bot.py").write_text(
        "def choose(game):\n    print('hmm \\x1b')\n    return help_me(game)\n"
        "def help_me(game):\n"
        "    return game.free_points()[-1] if game.move_count < 4 else {}['key']"
    )
    entrants = [Entrant(brain("chatty"), "Chatty", send_board=True), "Ada=py:bot.py:choose"]
    run_match(entrants, GOMOKU_RULES, games=1, log="log")
    log = Path("log/game-0001.log").read_text()
    for line in ("Chatty > a stray line", "Chatty ! a warning", "Chatty < PLAY 0,0", "Ada ! hmm �"):
        assert line in log
    assert "line 3, in choose" in log and log.endswith("KeyError: 'key' (bot.py, line 5))\n")
    assert sent("log/game-0001.log", "Chatty").count("BOARD") == 3 and "TURN" not in log


@pytest.mark.posix("a limit on the size of files")
def test_a_log_that_cannot_be_written_is_named_and_the_old_one_stays():
    os.mkdir("log")
    Path("log/game-0001.log").write_text("old")
    with pytest.raises(MatchError) as caught, files_limited_to(10):
        run_match(["rules", "random"], games=1, log="log")
    assert caught.value.problems == ("cannot write log/game-0001.log: file too large",)
    assert {path.name: path.read_text() for path in Path("log").iterdir()} == {
        "game-0001.log": "old"
    }
