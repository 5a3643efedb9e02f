"""Clocks, limits, names, logs and openings, as a brain meets them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from arena.helpers import brain, games_in, match

import tttlang
from tttlang import Board, Rules
from tttlang.arena import Entrant, MatchError, run_match

GOMOKU = Rules(Board(7, 7), 5)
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


def sent(path, name):
    return re.findall(rf"  {name} < (.*)", Path(path).read_text())


def records(path="m.ttt"):
    return tttlang.run(Path(path).read_text()).records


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


def test_a_game_clock_runs_out_over_several_moves():
    entrants = [Entrant(brain("slow"), clock=0.5, grace=0.4), "rules"]
    run_match(entrants, Rules(Board(15, 15), 5), games=1, opening_moves=0, seed=1, out="m.ttt")
    game, tags, _ = records()[0]
    assert "ran out of time" in tags["termination"] and 2 <= game.move_count <= 8


def test_the_time_that_a_brain_takes_over_its_settings_is_not_on_its_clock():
    summary = run_match([brain("tables"), "random"], GOMOKU, games=2, move_time=1, about_names=True)
    fake = summary.data()["entrants"][0]
    assert (fake["name"], fake["forfeits"]) == ("Fake 2.1", 0)
    assert len(Path("pids").read_text().splitlines()) == 1


def test_a_brain_that_dies_of_its_settings_is_not_rated_and_one_that_dies_of_about_plays():
    entrants = [f"Fussy={brain('fussy')}", f"Shy={brain('shy')}", "random"]
    data = run_match(entrants, GOMOKU, games=2, keep_going=True).data()
    reason = "it was sent its INFO settings, and crashed with status 1: what is INFO rule 0"
    assert data["left_out"] == [{"name": "Fussy", "reason": reason}]
    assert (data["games"], data["entrants"][0]["forfeits"]) == (2, 0)


def test_the_log_holds_both_sides_of_the_talk_and_stray_lines_cost_nothing():
    Path("bot.py").write_text(
        "def choose(game):\n    print('hmm \\x1b')\n    return help_me(game)\n"
        "def help_me(game):\n"
        "    return game.free_points()[-1] if game.move_count < 4 else {}['key']"
    )
    entrants = [Entrant(brain("chatty"), "Chatty", send_board=True), "Ada=py:bot.py:choose"]
    run_match(entrants, GOMOKU, games=1, log="log")
    log = Path("log/game-0001.log").read_text()
    for line in ("Chatty > a stray line", "Chatty ! a warning", "Chatty < PLAY 0,0", "Ada ! hmm �"):
        assert line in log
    assert "line 3, in choose" in log and log.endswith("KeyError: 'key' (bot.py, line 5))\n")
    assert sent("log/game-0001.log", "Chatty").count("BOARD") == 3 and "TURN" not in log


def test_openings_are_shuffled_turned_and_mirrored():
    Path("book.txt").write_text("a1b1\nb1d2\nc2d2\nb3a1\n")
    run_match(
        ["random"] * 2,
        GOMOKU,
        openings="book.txt",
        shuffle=True,
        transform=True,
        seed=1,
        out="m.ttt",
    )
    starts = [tttlang.Game(Board(7, 7), choices=()) for _ in range(64)]
    for number, record in enumerate(records()):
        for _, point in record.game.choices[:2]:
            starts[number] = starts[number].play(point)
    assert starts[::2] == starts[1::2] and len({game.key for game in starts}) == 32
    kinds = [game.symmetric_key for game in starts[::2]]
    assert kinds == kinds[:4] * 8 and len(set(kinds)) == 4
    assert kinds[0] != tttlang.Game(Board(7, 7)).play("a1").play("b1").symmetric_key


def test_a_folder_is_a_list_of_entrants(ttt):
    os.mkdir("class")
    Path("class/shared.py").write_text("def first(game):\n    return game.free_points()[0].name")
    Path("class/ada.py").write_text("from shared import first\nchoose = first")
    Path("class/bo.PY").write_text("def _near(p): ...\ndef play(game):\n    return 'z9'")
    Path("class/._bo.py").write_bytes(b"\0")
    result = match(ttt, "class", "mcts,playouts=9", "--games", 2)
    found = [(each["name"], each["forfeits"]) for each in result["entrants"]]
    assert found == [("ada", 0), ("bo", 4), ("mcts,playouts=9", 0)]


def test_a_script_needs_no_main_guard_to_run_a_match():
    Path("mine.py").write_text(
        "from tttlang.arena import run_match\nprint(run_match(['rules', 'random'], jobs=2).games)"
    )
    assert subprocess.check_output([sys.executable, "mine.py"], text=True) == "20\n"


@pytest.mark.parametrize(("rule", "number"), [("renju", 4), ("caro", 8)])
def test_the_rule_and_a_starting_position_reach_every_kind_of_entrant(ttt, rule, number):
    rows = "".join(f"ROW {row}\n" for row in ["X.....O", "...X...", *["......."] * 5])
    Path("book.ttt").write_text(f"GAME 7x7\nRULE {rule}\n{rows}FIRST_PLAYER 2\n")
    Path("bot.py").write_text(
        f"def choose(game):\n    assert (game.rule, len(game.position)) == ('{rule}', 3)\n"
        "    return game.free_points()[-1]"
    )
    entrants = [f"Fake={brain('chatty')}", "py:bot.py:choose", "rules", "--gauntlet"]
    arguments = [*entrants, "--rule", rule, "--size", 7, "--openings", "book.ttt", "--notes"]
    match(ttt, *arguments, "--games", 1, "--out", "m.ttt")
    result = match(ttt, *arguments, "--out", "m.ttt", "--resume", "--log", "log")
    assert [each["forfeits"] for each in result["entrants"]] == [0, 0, 0]
    lines = sent("log/game-0002.log", "Fake")
    assert f"INFO rule {number}" in lines
    assert lines[lines.index("BOARD") :][:5] == ["BOARD", "0,0,2", "6,0,1", "3,1,2", "DONE"]
    notes = [move.note for move in records()[1].moves]
    assert re.fullmatch(r"\d+ ms: thinking", notes[0]) and re.fullmatch(r"\d+ ms", notes[1])
    assert {record.game.rule for record in records()} == {rule}
