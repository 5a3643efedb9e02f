"""Python functions as entrants."""

import os
from pathlib import Path

import pytest
from arena.helpers import games_in, limit, match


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


def test_a_folder_is_a_list_of_entrants(ttt):
    os.mkdir("class")
    Path("class/shared.py").write_text("def first(game):\n    return game.free_points()[0].name")
    Path("class/ada.py").write_text("from shared import first\nchoose = first")
    Path("class/bo.PY").write_text("def _near(p): ...\ndef play(game):\n    return 'z9'")
    Path("class/._bo.py").write_bytes(b"\0")
    result = match(ttt, "class", "mcts,playouts=9", "--games", 2)
    found = [(each["name"], each["forfeits"]) for each in result["entrants"]]
    assert found == [("ada", 0), ("bo", 4), ("mcts,playouts=9", 0)]
