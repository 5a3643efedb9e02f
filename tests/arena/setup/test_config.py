"""A whole match in a TOML file."""

import os
from pathlib import Path

import pytest
from arena.helpers import brain, games_in, match, sent

from tttlang import Board
from tttlang.arena import MatchError, run_match
from tttlang.arena.setup.toml_config import read_config

CONFIG = """
size = "7x7"
win-length = 5
games = 8
clock = 20
draw_after = 6
log = "talk"
about_names = true

[each]
increment = 2
threads = 2
options = { style = "calm", pondering = false }

[[entrant]]
command = '{command}'
folder = "work"
nodes = 5000
depth = 7
memory = 64
clock = 10
move_time = 4
options = { style = "wild" }

[[entrant]]
spec = "random"
name = "Dice"
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_configuration_file_holds_a_whole_match(ttt, encoding):
    os.makedirs("set-up/work")
    text = CONFIG.replace("{command}", brain("slow").removeprefix("pbrain:"))
    Path("set-up/match.toml").write_text(text, encoding, newline="\r\n")
    result = match(ttt, "--config", "set-up/match.toml", "--games", 1, "--out", "m.ttt")
    assert [(each["name"], each["draws"]) for each in result["entrants"]] == [
        ("Fake 2.1", 1),
        ("Dice", 1),
    ]
    assert result["entrants"][0]["move_ms"]["mean"] >= 200
    assert Path("set-up/work/pids").exists() and len(games_in(ttt)[0]["choices"]) == 6
    info = [
        line.split()[1:] for line in sent("set-up/talk/game-0001.log", "Fake 2.1") if "INFO" in line
    ]
    assert dict(info) | {"time_left": None} == {
        "timeout_turn": "4000",
        "timeout_match": "10000",
        "time_left": None,
        "rule": "0",
        "max_memory": str(64 << 20),
        "thread_num": "2",
        "max_depth": "7",
        "max_node": "5000",
        "game_type": "1",
        "style": "wild",
        "pondering": "0",
    }
    first, second, third = (int(value) for key, value in info if key == "time_left")
    assert first == 10_000 and 0 < second - first <= 1800 and 0 < third - second <= 1800


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("games = ", "line 1"),
        ("gmaes = 2", "did you mean games"),
        ("games = 'many'", "games is a whole number"),
        ("sprt = 1", "sprt is true or false"),
        ("size = [15]", "size cannot be"),
        ("size = '15 by 15'", "write a size as"),
        (r'out = "a\u0000.ttt"', "out cannot hold a NUL"),
        ('[[entrant]]\ncommand = "a\\u0000"', "entrant 1: command cannot hold a NUL"),
        (
            "[[entrant]]\nspec = 'random'\nfolder = \"\\u0000\"",
            "entrant 1: folder cannot hold a NUL",
        ),
        (f"log = '{'a' * 256}'", "log has a file's or folder's name of over 255"),
        ("rule = 'go'", "the rule is"),
        ("[entrant]\nspec = 'random'", r"\[\[entrant\]\]"),
        ("[[entrant]]\nname = 'A'", "entrant 1: give a command"),
        ("[[entrant]]\nspec = 'random'\ngames = 2", "above the first table"),
        ("[[entrant]]\nspec = 'strong'\nnodes = 2", "nodes is for brains"),
        ("[[entrant]]\ncommand = 'x'\noptions = { a = \"1\\nEND\" }", "options is a table"),
    ],
)
def test_a_bad_configuration_file_is_explained(text, cause):
    Path("m.toml").write_text(text + "\n\n")
    with pytest.raises(MatchError, match=f"m.toml: .*{cause}"):
        run_match(config="m.toml")


@pytest.mark.parametrize(
    ("size", "board"),
    [("15", (15, 15)), ("'15×15'", (15, 15)), ("' 20 X 15 '", (20, 15)), ("'7'", (7, 7))],
)
def test_a_size_is_written_as_on_the_command_line(size, board):
    Path("m.toml").write_text(f"size = {size}", "utf-8")
    assert read_config("m.toml").game == {"board": Board(*board)}
